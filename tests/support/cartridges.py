"""The user's own cartridges, for the tests that need one."""

import os
from functools import cache
from pathlib import Path

import pytest

from cyoa_agent.games.identify import known_edition, load_cartridge, rom_folder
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


def present():
    """By name, the levels of help of each cartridge that is there and has a profile of its own."""
    cartridges = {name: load_cartridge(path) for name, path in _found().items()}
    return {name: each.edition.levels for name, each in cartridges.items() if known_edition(each.sha1)}
