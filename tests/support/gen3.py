"""Playing FireRed and Emerald in tests, and setting a scene with the game's own script commands."""

import struct
from functools import cache

from cyoa_agent.core.levels import ADVICE
from cyoa_agent.games.game import Game
from tests.support.cartridges import find_rom
from tests.support.programs import needs_mgba

GAMES = ["firered", "emerald"]
TO_THE_OVERWORLD = {"firered": "A Start A A Down A A", "emerald": "A A Start A A"}
TO_THE_FIRST_BATTLE = {
    "firered": "9,2 8,6 4,9 12,4 12,1 8,5 Up A A B 6,8",
    "emerald": "5,2 Up 8,2 5,2 Up A A Up A 7,1 8,8 8,9 12,9 14,8 2,4 2,2 5,5 Up A 1,1 2,6 2,9 11,5 11,2 "
    "Up Up Up 7,15 Up A A A",
}
_FREE_RAM = 0x0203FE00
_REPEL_STEPS = {"firered": 0x4020, "emerald": 0x4021}


def answers(words):
    """A tile is walked to, and any other word is pressed."""
    return [("walk", word) if "," in word else (f"press:{word}", None) for word in words.split()]


def play(game, words):
    return [game.choose(*answer) for answer in answers(words)]


def rom_of(name):
    needs_mgba()
    return find_rom(name)


@cache
def _in_the_overworld(name):
    with Game.open(rom_of(name), assist="navigator", advice=ADVICE) as game:
        play(game, TO_THE_OVERWORLD[name])
        return game.checkpoint()


def new_game(name):
    return Game.restore(rom_of(name), _in_the_overworld(name), [])


def write(game, address, data):
    ram = game.backend.console.emulator.ewram if address >> 24 == 2 else game.backend.console.emulator.iwram
    ram[address & 0xFFFFFF : (address & 0xFFFFFF) + len(data)] = data


def start_script(game, *commands):
    at = game.cartridge.profile.addresses
    write(game, _FREE_RAM, b"".join(commands) + b"\x02")
    write(game, at.script, struct.pack("<BBxxII", 0, 1, 0, _FREE_RAM))
    write(game, at.script_status, b"\0")
    write(game, at.controls_locked, b"\1")


def run_script(game, *commands):
    start_script(game, *commands)
    return game.choose("wait")


def give_pokemon(species, level):
    return struct.pack("<BHB11x", 0x79, species, level)


def set_move(member, slot, move):
    return struct.pack("<3BH", 0x7B, member, slot, move)


def give_item(item, count):
    return struct.pack("<BHH", 0x44, item, count)


def give_money(amount):
    return struct.pack("<BIx", 0x90, amount)


def set_flag(flag):
    return struct.pack("<BH", 0x29, flag)


def repel(game):
    return struct.pack("<BHH", 0x16, _REPEL_STEPS[game.cartridge.profile.name], 9999)


def wild_pokemon(species, level):
    return struct.pack("<BHB2x", 0xB6, species, level)


START_WILD_BATTLE = b"\xb7"


def warp(game, place, square):
    maps = game.cartridge.profile.maps
    [where] = [(group, names.index(place)) for group, names in enumerate(maps) if place in names]
    return struct.pack("<4BHHB", 0x39, *where, 0xFF, *square, 0x27)
