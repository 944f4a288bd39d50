"""The user's own cartridges, for the tests that need one."""

import os
from functools import cache
from pathlib import Path

import pytest

from cyoa_agent.games.identify import load_cartridge, rom_folder
from cyoa_agent.support.errors import UserError

FOLDER = rom_folder()
NAMED = [Path(os.environ["CYOA_ROM"])] if os.environ.get("CYOA_ROM") else []


@cache
def _found():
    found = {}
    for path in [*sorted(FOLDER.glob("*")), *NAMED]:
        try:
            found[load_cartridge(path).edition.name] = path
        except UserError:
            continue
    return found


def find_rom(name):
    if name not in _found():
        pytest.skip(f"needs your own Pokémon {name.title()} cartridge in {FOLDER}")
    return _found()[name]
