import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from cyoa_agent.games.gen1.cartridge import Gen1Cartridge
from cyoa_agent.games.identify import load_cartridge
from tests.support.commands import course, reader
from tests.support.stand_in import cyoa

ROOT = Path(__file__).parents[2]


@pytest.mark.skipif(not shutil.which("sdcc"), reason="needs sdcc")
def test_the_source_yields_the_committed_cartridge_and_profile(practice, tmp_path):
    version = subprocess.run(["sdcc", "--version"], capture_output=True, text=True, check=True).stdout
    if " 4.2.0 " not in version:
        pytest.skip("needs sdcc 4.2.0, as in Debian 12; another version writes other code")
    subprocess.run([sys.executable, ROOT / "practice" / "build.py", tmp_path], check=True)
    for name in ("practice.gb", "practice.json", "versions.yaml"):
        assert (tmp_path / name).read_bytes() == practice.with_name(name).read_bytes()


def test_the_practice_cartridge_plays_the_same_under_another_name_and_hash(
    practice, whole, home, monkeypatch
):
    """So no code treats it specially, and what it shows in CI holds for the real cartridges."""
    profile = load_cartridge(practice).profile

    class Disguised(Gen1Cartridge):
        @classmethod
        def recognise(cls, data, path, sha1):
            identity = {"name": "other", "title": "Other", "sha1": sha1, "notice": ""}
            return cls(data, path, profile.model_copy(update=identity))

    monkeypatch.setattr("cyoa_agent.games.gen1.cartridge.Gen1Cartridge", Disguised)
    rom = bytearray(practice.read_bytes())
    rom[-1] ^= 1  # Padding.
    (home / "other.gb").write_bytes(rom)
    assert cyoa("play", "--rom", "other.gb", "--name", "other", "--json").json["cartridge"] == "other"
    assert course(reader("other")) == course(whole)
