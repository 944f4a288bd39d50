"""Reading a `LiveState` from an emulator that replays a run, with no hooks and at any frame."""

import re
from contextlib import suppress
from dataclasses import replace

from cyoa_agent.core.live_state import LiveBattle, LiveFoe, LiveMember, LiveState
from cyoa_agent.emulator.base import Emulator
from cyoa_agent.emulator.pyboy import PyBoyEmulator
from cyoa_agent.games.gen1.rom.cartridge import Cartridge
from cyoa_agent.games.gen1.state import battle as state
from cyoa_agent.games.gen1.state.ram import SCREEN_HEIGHT, SCREEN_WIDTH, TEXT_BOX_ROW, RamReader
from cyoa_agent.levels.foe import BAR_PIXELS
from cyoa_agent.levels.pokemon import PARTY_LIMIT, shown_name
from cyoa_agent.support.names import fold

_HALF_WRITTEN = (LookupError, ValueError, ZeroDivisionError)
"""What reading may raise between two waits, while the game is in the middle of a write."""
_IN_BATTLE = (1, 2)
"""Wild, and against a trainer. The byte has another value during a blackout."""
_FOE_NAME_ROWS = (0, 1)
_PORTRAIT_COLUMN = bytes(range(21, 28))
"""A portrait is 7 by 7 tiles, numbered by column. The middle one stays in place when it is mirrored."""
_NOT_A_WORD = re.compile(r"[\W_]+")


def read_live_state(cartridge: Cartridge, emulator: Emulator) -> LiveState | None:
    """None at a frame whose memory makes no sense. During a new game's opening, the place means nothing."""
    assert isinstance(emulator, PyBoyEmulator)
    with suppress(*_HALF_WRITTEN):
        return _read(RamReader(cartridge, emulator))
    return None


def _read(reader: RamReader) -> LiveState | None:
    place = reader.cartridge.profile.map_name(reader.byte("map"))
    if not place or not reader.byte("player_name") or reader.byte("party") > PARTY_LIMIT:
        return None
    party = [
        LiveMember(shown_name(each), each.species.name, each.level, each.hp, each.max_hp, each.status)
        for each in reader.party()
    ]
    battle = None
    if reader.byte("in_battle") in _IN_BATTLE and state.battle_type(reader) != "tutorial":
        if own := _own(reader, party):
            party[reader.byte("battle_active")] = own
        battle = LiveBattle(state.trainer_class(reader), own, _foe(reader))
    tiles = reader.read("tile_map", SCREEN_WIDTH * SCREEN_HEIGHT)
    text = reader.cartridge.decode
    return LiveState(
        place=place,
        position=reader.square(),
        money=reader.money(),
        badges=reader.badges(),
        owned=reader.pokedex("owned").bit_count(),
        party=tuple(each for each in party if each.name and 0 <= each.hp <= each.max_hp > 0),
        battle=battle,
        message=_NOT_A_WORD.sub(" ", text(tiles[SCREEN_WIDTH * TEXT_BOX_ROW :])).strip(),
        labels=_NOT_A_WORD.sub(" ", text(tiles[: SCREEN_WIDTH * TEXT_BOX_ROW])).strip(),
        has_portrait=any(_PORTRAIT_COLUMN in tiles[x::SCREEN_WIDTH] for x in range(SCREEN_WIDTH)),
    )


def _own(reader: RamReader, party: list[LiveMember]) -> LiveMember | None:
    """The party's record of the active Pokémon lags a round behind the battle's own."""
    with suppress(*_HALF_WRITTEN):
        member, active = party[reader.byte("battle_active")], state.active_pokemon(reader, "own")
        if active.max_hp == member.max_hp:
            return replace(member, hp=min(active.hp, member.max_hp), status=active.combatant.status)
        return member
    return None


def _foe(reader: RamReader) -> LiveFoe | None:
    """Memory holds the last battle's foe at first, and then the next one early, so the screen decides."""
    with suppress(*_HALF_WRITTEN):
        species, pixels, _, foe, *_ = state.visible_foe(reader)
        named = fold("".join(map(reader.screen_row, _FOE_NAME_ROWS))).replace(".", "")
        if fold(species.name) in named:
            return LiveFoe(species.name, foe.level, min(pixels / BAR_PIXELS, 1), foe.status)
    return None
