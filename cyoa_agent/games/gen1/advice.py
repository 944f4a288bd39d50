"""Advice: lines of text beside a decision. It only looks, and presses nothing."""

from collections.abc import Callable, Iterable, Iterator

from cyoa_agent.core.levels import ADVICE
from cyoa_agent.games.gen1.rom.cartridge import Cartridge
from cyoa_agent.games.gen1.state.battle import battle_kind, visible_foe
from cyoa_agent.games.gen1.state.ram import RamReader
from cyoa_agent.levels.advice import catch_advice, level_cap_advice
from cyoa_agent.levels.backend import Screen
from cyoa_agent.levels.menu.tasks import Context
from cyoa_agent.levels.pokemon import Species
from cyoa_agent.support.errors import UserError

_SEPARATE_LEVELS = 0xFF
"""Begins a trainer's team in which each Pokémon has a level of its own."""
_DVS_OFFSET = 12
"""In the record of a Pokémon that is in battle."""
_SHINY_DV = 10


def level_cap(ctx: Context, reader: RamReader) -> Iterator[str]:
    if not (ctx.at(Screen.OVERWORLD) and (party := reader.party())):
        return
    won = reader.badges()
    if badge := next((badge for badge in reader.cartridge.profile.badges if badge not in won), None):
        cap = _top_level(reader.cartridge, *reader.cartridge.profile.leaders[badge])
        above = [pokemon.nickname for pokemon in party if pokemon.level > cap]
        yield level_cap_advice(cap, badge, above)


def _top_level(cartridge: Cartridge, leader: str, number: int) -> int:
    teams = cartridge.teams_of(cartridge.trainer_classes.index(leader) + 1)
    team = cartridge.data[teams:][:512].split(b"\0")[number - 1]
    return max(team[1::2]) if team[0] == _SEPARATE_LEVELS else team[0]


def _wild_foe(ctx: Context, reader: RamReader) -> Species | None:
    """The foe, if it is wild and can be seen. Its data is right only at the battle's menu."""
    if ctx.at(Screen.BATTLE) and battle_kind(reader) in ("wild", "safari"):
        return visible_foe(reader).species
    return None


def catch_fit(ctx: Context, reader: RamReader) -> Iterator[str]:
    if not (foe := _wild_foe(ctx, reader)):
        return
    cartridge, party = reader.cartridge, [pokemon.species for pokemon in reader.party()]
    types = [cartridge.type_names[n] for n in foe.types if not any(n in own.types for own in party)]
    moves = [
        move.name
        for move in cartridge.moves.values()
        if move.name in reader.cartridge.profile.needed_moves
        and move.id in foe.machines
        and not any(move.id in own.machines for own in party)
    ]
    beats = [sum(own.base.values()) < sum(foe.base.values()) for own in party]
    yield catch_advice(foe.name, new_types=types, new_moves=moves, beats=beats, is_owned=reader.owns(foe))


def would_be_shiny(dvs: bytes) -> bool:
    """Gold and Silver's rule: Defense, Speed and Special DVs of 10, and bit 1 of the Attack DV set."""
    attack, *others = (*divmod(dvs[0], 16), *divmod(dvs[1], 16))
    return bool(attack & 2) and set(others) == {_SHINY_DV}


def shiny(ctx: Context, reader: RamReader) -> Iterator[str]:
    if foe := _wild_foe(ctx, reader):
        is_shiny = would_be_shiny(reader.read("foe_fighter", 2, _DVS_OFFSET))
        yield f"This {foe.name} would {'be SHINY' if is_shiny else 'not be shiny'} in later games"


GEN1_ADVICE: dict[str, Callable[[Context, RamReader], Iterator[str]]] = {
    "level-cap": level_cap,
    "catch": catch_fit,
    "shiny": shiny,
}


def check_advice(cartridge: Cartridge, names: Iterable[str]) -> None:
    for name in names:
        if name not in ADVICE:
            raise UserError(f"there is no advice {name[:40]!r}; use {', '.join(ADVICE)}")
        if name == "level-cap" and not cartridge.profile.leaders:
            raise UserError(f"{cartridge.profile.title} lists no leaders' teams; leave out level-cap")
