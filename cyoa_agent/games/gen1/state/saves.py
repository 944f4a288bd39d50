"""Battery saves from other emulators and flash carts."""

import stat
from pathlib import Path

from cyoa_agent.games.diagnose import is_advance_save
from cyoa_agent.games.gen1.rom.cartridge import Cartridge
from cyoa_agent.games.gen1.rom.maps import TILESET_HEADER_SIZE
from cyoa_agent.games.gen1.rom.reader import chunks
from cyoa_agent.games.gen1.state.ram import BOX_RECORD, NAME_SIZE, PARTY_RECORD
from cyoa_agent.levels.pokemon import PARTY_LIMIT
from cyoa_agent.support.errors import UserError

MAX_FILE_BYTES = 1 << 20
"""Flash carts pad a save to the size of their own memory, and emulators append a clock."""
_FIX = "give the .sav or .srm file that is written when you choose SAVE in the game"
_ONLY = "only saves of the English Red, Blue and Yellow can be played"
_MOVES_IN_RECORD = slice(8, 12)
_HEADER_BLOCKS, _HEADER_SCRIPT = slice(0, 5), slice(7, 9)
_TILESET_POINTERS = 7
"""The bytes of a tileset's header that say where its blocks, graphics and collisions are."""


def read_save(path: str | Path, cartridge: Cartridge) -> bytes:
    """The cartridge's RAM from a file, without what follows it. Raises `UserError` if it is unplayable."""
    title, layout = cartridge.profile.title, cartridge.profile.save
    if layout is None:
        raise UserError(f"{title} keeps no battery save; leave out --save, or play Red, Blue or Yellow")
    whole = _read(path)
    data = whole[: layout.size]
    if len(data) < layout.size:
        raise UserError(f"{path} has {len(data):,} bytes and a battery save has {layout.size:,}; {_FIX}")
    is_damaged = layout.checksum_of(data) != data[layout.checksum]
    if is_damaged and is_advance_save(whole):
        raise UserError(f"{path} is a save of a Game Boy Advance game, not of {title}; name that with --rom")
    if len(set(data[layout.summed_from : layout.checksum])) == 1:
        raise UserError(f"{path} is blank, as it is until the game is first saved; {_FIX}")
    if is_damaged:
        raise UserError(f"{path} has a wrong checksum, so it is damaged or not a save of {title}; {_FIX}")
    memory = bytearray(0x10000)
    for source, start, end in layout.copies:
        memory[start:end] = data[source : source + end - start]
    if problem := _problem(cartridge, bytes(memory)):
        raise UserError(f"{path} {problem}")
    return data


def _read(path: str | Path) -> bytes:
    try:
        file = Path(path).expanduser()
        info = file.stat()
        if not stat.S_ISREG(info.st_mode):
            raise UserError(f"{path} is not a file; {_FIX}")
        if info.st_size > MAX_FILE_BYTES:
            raise UserError(f"{path} is too large for a battery save ({info.st_size:,} bytes); {_FIX}")
        return file.read_bytes()
    except (OSError, RuntimeError, ValueError) as error:
        raise UserError(f"cannot read {path}: {getattr(error, 'strerror', error)}; check the path") from None


def _problem(cartridge: Cartridge, memory: bytes) -> str:
    """Why a save with a valid checksum is unplayable (another version's, or glitched). Else empty."""
    title, ram, sizes = cartridge.profile.title, cartridge.profile.ram, cartridge.sizes
    if cartridge.terminator not in memory[ram["player_name"] :][:NAME_SIZE]:
        return f"holds no player's name, so it is not a save of {title}; {_FIX}"
    if not _tileset_fits(cartridge, memory):
        return (
            f"was saved by another version than {title}, or by a translation; {_ONLY}, "
            "each on its own cartridge"
        )
    if not _map_fits(cartridge, memory):
        return (
            f"was saved by another version, at a place where {title} differs; {_ONLY}, "
            "so try another of them, or save in a Pokémon Center"
        )
    teams = ((ram["party"], PARTY_LIMIT, PARTY_RECORD), (ram["box"], sizes.box, BOX_RECORD))
    if not all(_are_pokemon(cartridge, memory[start:], limit, size) for start, limit, size in teams):
        return f"holds a Pokémon or a move that {title} does not have; release it and save again"
    stores = ((ram["bag"], sizes.bag), (ram["stored_items"], sizes.stored_items))
    if not all(_are_items(cartridge, memory[start:], limit) for start, limit in stores):
        return f"holds an item that {title} does not have; toss it and save again"
    return ""


def _tileset_fits(cartridge: Cartridge, memory: bytes) -> bool:
    """Whether the saved tileset's pointers match this ROM's. With others, the player cannot take a step."""
    ram = cartridge.profile.ram
    start = cartridge.profile.rom.tilesets + TILESET_HEADER_SIZE * memory[ram["map_header"]]
    return cartridge.read(start, _TILESET_POINTERS) == memory[ram["tileset_header"] :][:_TILESET_POINTERS]


def _map_fits(cartridge: Cartridge, memory: bytes) -> bool:
    """Whether the saved map's pointers match this ROM's. The game would run whatever they point to."""
    ram = cartridge.profile.ram
    if (number := memory[ram["map"]]) not in cartridge.map_ids.values():
        return False
    built, saved = cartridge.map(number).record.header, memory[ram["map_header"] :]
    return all(built[part] == saved[part] for part in (_HEADER_BLOCKS, _HEADER_SCRIPT))


def _are_pokemon(cartridge: Cartridge, team: bytes, limit: int, size: int) -> bool:
    records = chunks(team[2 + limit :][: team[0] * size], size)
    return team[0] <= limit and all(
        record[0] in cartridge.species and set(record[_MOVES_IN_RECORD]) <= {0, *cartridge.moves}
        for record in records
    )


def _are_items(cartridge: Cartridge, store: bytes, limit: int) -> bool:
    return store[0] <= limit and set(store[1 : 2 * store[0] : 2]) <= set(cartridge.items)
