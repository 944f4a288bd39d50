"""The version follows the code: in a checkout, and in a wheel built from one, from an sdist or from a zip."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from cyoa_agent.support.version import harness_of

ROOT = Path(__file__).parents[2]
MODULE = "cyoa_agent/support/version.py"
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}


def run(folder, *command):
    return subprocess.run(
        command, cwd=folder, env=ENVIRONMENT, capture_output=True, text=True, check=True
    ).stdout.strip()


def version(folder):
    code = f"import runpy; print(runpy.run_path({str(folder / MODULE)!r})['harness_version']())"
    return run(folder, sys.executable, "-c", code)


def commit(folder):
    run(folder, "git", "add", ".")
    run(folder, "git", "-c", "user.name=A", "-c", "user.email=a@example.org", "commit", "-m", "Change")
    return run(folder, "git", "rev-parse", "HEAD")[:7]


@pytest.fixture
def checkout(tmp_path):
    """The project's build settings, with little of its code, and no tag."""
    folder = tmp_path / "checkout"
    for name in (MODULE, "battle_sandbox/__init__.py", "vfs_templates/system.md"):
        (folder / name).parent.mkdir(parents=True)
        shutil.copy(ROOT / name, folder / name)
    for name in ("pyproject.toml", "README.md", "LICENSE", "NOTICE", ".gitignore"):
        shutil.copy(ROOT / name, folder / name)
    run(folder, "git", "init")
    commit(folder)
    return folder


def test_an_edit_and_a_commit_each_change_the_version_and_only_code_changes_the_harness(checkout):
    first = version(checkout)
    (checkout / "cyoa_agent/new.py").write_text("x = 1\n")
    edited = version(checkout)
    head = commit(checkout)
    committed = version(checkout)
    (checkout / "README.md").write_text("Other words.")
    commit(checkout)
    versions = [first, edited, committed, version(checkout)]
    assert len(set(versions)) == 4 and f"+g{head}." in committed
    assert [harness_of(each) == harness_of(edited) for each in versions] == [False, True, True, True]


@pytest.mark.parametrize("has_git", [True, False])
def test_a_wheel_built_through_an_sdist_has_the_version_of_its_source(checkout, tmp_path, has_git):
    with_git = version(checkout)
    if not has_git:
        (checkout / ".git").rename(tmp_path / "history")
    run(checkout, sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path / "dist")
    [wheel] = (tmp_path / "dist").glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    installed = version(tmp_path / "site")
    assert installed == version(checkout) == wheel.name.split("-")[1]
    assert harness_of(installed) == harness_of(with_git) and (installed == with_git) == has_git
