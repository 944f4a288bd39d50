"""The package installs only where its emulators have wheels, and says so elsewhere."""

import platform
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

from cyoa_agent.emulator.mgba import MgbaEmulator
from cyoa_agent.support.errors import UserError

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
@pytest.mark.parametrize(("minor", "is_supported"), [(10, False), (11, True), (14, True), (15, False)])
def test_pip_and_make_take_the_same_pythons(tmp_path, minor, is_supported):
    assert "pyboy==2.8.1" in PROJECT["dependencies"], "see for which Pythons the new PyBoy has wheels"
    assert (f"3.{minor}.1" in SpecifierSet(PROJECT["requires-python"])) == is_supported
    (tmp_path / "python.py").write_text(
        f"import sys; sys.version_info = (3, {minor}, 1)\n"
        "exec(sys.argv[2]) if sys.argv[1] == '-c' else sys.exit('made a venv')"
    )
    make = ["make", f"PYTHON={sys.executable} {tmp_path / 'python.py'}", f"VENV={tmp_path / 'venv'}"]
    said = subprocess.run(make, cwd=ROOT, capture_output=True, text=True).stderr
    assert ("made a venv" in said, "needs Python 3.11 to 3.14" in said) == (is_supported, not is_supported)


@pytest.mark.parametrize(
    ("system", "machine"), [("win32", "AMD64"), ("linux", "aarch64"), ("darwin", "x86_64")]
)
def test_without_a_wheel_the_gba_extra_builds_nothing_and_a_cartridge_says_why(monkeypatch, system, machine):
    [marker] = [Requirement(each).marker for each in PROJECT["optional-dependencies"]["gba"]]
    assert marker.evaluate({"sys_platform": "linux", "platform_machine": "x86_64"})
    assert marker.evaluate({"sys_platform": "darwin", "platform_machine": "arm64"})
    assert not marker.evaluate({"sys_platform": system, "platform_machine": machine})
    with (
        monkeypatch.context() as patch,
        pytest.raises(UserError, match=f"no wheel for {system} on {machine}"),
    ):
        patch.setattr(sys, "platform", system)
        patch.setattr(platform, "machine", lambda: machine)
        MgbaEmulator(b"")
