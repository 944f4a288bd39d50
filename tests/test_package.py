"""What is installed, rather than what is in the checkout."""

import ast
import json
import os
import re
import subprocess
import sys
import tarfile
import tomllib
import zipfile
from collections import Counter
from importlib.metadata import packages_distributions
from pathlib import Path

import httpx2
import pytest

import cyoa_agent

ROOT = Path(__file__).parents[1]
PACKAGES = ("cyoa_agent", "battle_sandbox", "vfs_templates")


def run(*command, **how):
    done = subprocess.run([*map(str, command)], capture_output=True, encoding="utf-8", check=False, **how)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """The wheel is built from the sdist."""
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl")), next(folder.glob("*.tar.gz"))


def test_the_library_exports_little():
    assert cyoa_agent.__all__ == ["Choice", "Game", "ModelPlayer", "Player", "Run", "Turn", "play"]
    with cyoa_agent.Game.open("practice", seed=1) as game:
        assert game.choose(game.decision().rows[-1].id).status == "done"


def test_the_wheel_and_the_sdist_carry_every_file(built):
    files = (path for package in PACKAGES for path in (ROOT / package).rglob("*") if path.is_file())
    wanted = {path.relative_to(ROOT).as_posix() for path in files if "__pycache__" not in path.parts}
    with zipfile.ZipFile(built[0]) as wheel, tarfile.open(built[1]) as sdist:
        assert wanted - set(wheel.namelist()) == set()
        sources = {name.partition("/")[2] for name in sdist.getnames()}
    assert (wanted | {"LICENSE", "practice/build.py"}) - sources == set()
    assert [name for name in sources if name.endswith((".gb", ".sav"))] == [
        "cyoa_agent/games/gen1/profile/data/practice/practice.gb"
    ]


def distribution(requirement):
    """The normalized name in a requirement such as `PyYAML>=6`."""
    return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")


def imported_modules():
    for path in (path for package in PACKAGES for path in (ROOT / package).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


def test_the_declared_dependencies_are_the_imported_ones_and_all_are_pinned():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    declared = set(map(distribution, project["dependencies"]))
    third_party = set(imported_modules()) - set(PACKAGES) - sys.stdlib_module_names
    providers = packages_distributions()
    imported = {distribution(providers.get(module, [module])[0]) for module in third_party}
    extras = {distribution(each) for extra in project["optional-dependencies"].values() for each in extra}
    of_users = [
        each for name, extra in project["optional-dependencies"].items() if name != "dev" for each in extra
    ]
    assert declared <= imported <= declared | set(map(distribution, of_users))

    pins = (ROOT / "constraints.txt").read_text("utf-8").splitlines()
    pinned = {distribution(line) for line in pins if "==" in line}
    assert declared | extras <= pinned


def test_help_loads_nothing_heavy():
    code = "import sys; from cyoa_agent.cli.app import run; run(['--help']); print(*sys.modules)"
    loaded = run(sys.executable, "-c", code).splitlines()[-1]
    assert not {"pyboy", "anthropic", "openai", "networkx", "matplotlib", "pydantic"} & set(loaded.split())


@pytest.mark.acceptance
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_plays_both_games(built, red, tmp_path, source):
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    scripts = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    clean = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "CYOA_ROM")}
    run(scripts / "pip", "install", built[0] if source == "wheel" else f"git+{ROOT.as_uri()}", env=clean)
    how = {"cwd": tmp_path, "env": clean | {"XDG_DATA_HOME": str(tmp_path)}}
    report = json.loads(run(scripts / "cyoa", "play", "--json", **how))
    assert (report["cartridge"], report["status"]) == ("practice", "finished")
    report = json.loads(run(scripts / "cyoa", "play", "--rom", red, "--until", "boulder", "--json", **how))
    assert (report["status"], report["badges"]) == ("reached", 1)

    page = (ROOT / "docs" / "python.md").read_text("utf-8")
    (tmp_path / "first.py").write_text(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], "utf-8")
    assert run(scripts / "python", "first.py", **how).splitlines()[-1].startswith("5 ")
    runs = json.loads(run(scripts / "cyoa", "compare", "--json", **how))["runs"]
    [own] = [each for each in runs if each["player"] == "first.py:First"]
    assert (own["turns"], own["baseline"]) == (5, False)
    command = [scripts / "cyoa", "serve", "--port", "0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **how
    ) as viewer:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+", viewer.stdout.readline())[0]
            for path in ("/", "/compare", f"/runs/{own['run']}"):
                assert "first.py:First" in httpx2.get(url + path, trust_env=False, timeout=60).text
        finally:
            viewer.terminate()


def test_no_two_public_classes_share_a_name():
    """Those that a battle script sees are left out: they mirror the view's on purpose."""
    mirrors = (ROOT / "battle_sandbox/battle.py", ROOT / "battle_sandbox/objects.py")
    files = [path for name in PACKAGES for path in (ROOT / name).rglob("*.py") if path not in mirrors]
    nodes = (node for path in files for node in ast.parse(path.read_bytes()).body)
    names = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef) and node.name[0] != "_")
    assert len(names) > 100 and [name for name, count in names.items() if count > 1] == []
