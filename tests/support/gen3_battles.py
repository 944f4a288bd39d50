"""Starting FireRed's battles at once, and changing the Pokémon in them."""

import struct

from tests.support.firered import scene
from tests.support.gen3 import START_WILD_BATTLE, write

TWINS, COUPLE, LASS = 484, 485, 116
_SCRIPT, _NO_WORDS = 0x0203FE00, 0x0203FE40
_FIELDS = {
    "species": (0x00, "H"),
    "stats": (0x02, "5H"),
    "moves": (0x0C, "4H"),
    "ivs": (0x14, "I"),
    "stages": (0x19, "7b"),
    "ability": (0x20, "B"),
    "types": (0x21, "2B"),
    "pp": (0x24, "4B"),
    "hp": (0x28, "H"),
    "level": (0x2A, "B"),
    "friendship": (0x2B, "B"),
    "max_hp": (0x2C, "H"),
    "item": (0x2E, "H"),
    "status": (0x4C, "I"),
    "status2": (0x50, "I"),
}


def mon(species, level, *moves, **more):
    return {"species": species, "level": level, "moves": moves, **more}


def put(game, symbol, layout, *values, offset=0):
    write(game, game.cartridge.profile.symbols[symbol] + offset, struct.pack(f"<{layout}", *values))


def poke(game, battler, **fields):
    """The player's battlers are 0 and 2."""
    for name, value in fields.items():
        offset, layout = _FIELDS[name]
        values = value if isinstance(value, list | tuple) else [value]
        put(game, "gBattleMons", layout, *values, offset=88 * battler + offset)


def set_move(game, battler, name):
    """In all four slots, since a foe has chosen its slot before the player is asked."""
    [number] = [move.id for move in game.cartridge.tables.moves.values() if move.name == name]
    poke(game, battler, moves=[number] * 4, pp=[30] * 4)


def set_ability(game, battler, name):
    poke(game, battler, ability=game.cartridge.ability_names.index(name))


def begin(game, foe, level=None):
    """`foe` is a trainer's number, or a wild species."""
    if level:
        [number] = [each.id for each in game.cartridge.tables.species.values() if each.name == foe]
        script = struct.pack("<BHB2x", 0xB6, number, level) + START_WILD_BATTLE
    else:
        script = struct.pack("<BBHHI", 0x5C, 3, foe, 0, _NO_WORDS)
    at = game.cartridge.profile.addresses
    write(game, _SCRIPT, script + b"\x6b\x02")
    write(game, _NO_WORDS, b"\xff")
    write(game, at.script, struct.pack("<BBxxII", 0, 1, 0, _SCRIPT))
    write(game, at.script_status, b"\0")
    write(game, at.controls_locked, b"\1")
    game.idle(1)
    game.idle(10)  # The foe makes its choice while the menu is up.
    return game


def battle(party, foe, level=None, **facts):
    return begin(scene("Route1", (12, 20), party=party, after="pokedex", **facts), foe, level)
