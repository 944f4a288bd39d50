"""Advice: lines of text beside a decision. It only looks, and presses nothing."""

from collections.abc import Callable, Iterable, Iterator
from itertools import takewhile

from cyoa_agent.core.values import Tile
from cyoa_agent.games.gen3.memory import Memory
from cyoa_agent.games.gen3.pokemon import Pokemon
from cyoa_agent.games.gen3.terrain import Gen3Grid
from cyoa_agent.games.gen3.view import shown_name
from cyoa_agent.levels.advice import catch_advice, level_cap_advice, route_text
from cyoa_agent.levels.grid import Step
from cyoa_agent.support.errors import UserError


def routes_of(memory: Memory, grid: Gen3Grid) -> Iterable[tuple[str, list[str]]]:
    """An exit's name has the tile that its presses end on."""
    routes: dict[tuple[int, int | None], tuple[str, list[str]]] = {}
    for path in grid.search(grid.is_on_map):
        last = path[-1]
        if last.warp or not grid.is_on_map(last.end):
            way = grid.warps[last.warp] if last.warp else (grid.location(last.end).map, None)
            name = f"{memory.profile.map_name(way[0]) or 'Exit'} ({_tiles_to_walk_to(grid, path)})"
            routes.setdefault(way, (name, [step.direction.name.capitalize() for step in path]))
    return routes.values()


def route(memory: Memory, grid: Gen3Grid | None) -> Iterator[str]:
    if grid and (routes := [f"{way}: {route_text(presses)}" for way, presses in routes_of(memory, grid)]):
        yield f"Routes: {' · '.join(routes)}"


def _tiles_to_walk_to(terrain: Gen3Grid, path: list[Step]) -> str:
    """The path's end. A walk stays on the screen, so a path that leaves it also names its last tile there."""
    shown = list(takewhile(lambda step: terrain.is_on_screen(step.end), path))
    end = str(Tile(path[-1].end))
    return end if shown == path else f"first {Tile(shown[-1].end)}, later {end}"


def level_cap(memory: Memory, terrain: Gen3Grid | None) -> Iterator[str]:
    gym = next((gym for gym in memory.profile.gyms if gym.badge not in memory.badges()), None)
    if terrain and gym and (party := memory.party()):
        cap = max(memory.rom.trainer(gym.trainer).levels)
        yield level_cap_advice(cap, gym.badge, [shown_name(each) for each in party if each.level > cap])


def _wild_foes(memory: Memory) -> list[Pokemon]:
    is_wild = memory.in_battle() and memory.battle_kind() in ("wild", "safari")
    return [foe for foe in memory.fighters(foes=True) if foe.hp] if is_wild else []


def catch_fit(memory: Memory, _: Gen3Grid | None) -> Iterator[str]:
    for foe in (each.species for each in _wild_foes(memory)):
        party = [each.species for each in memory.party() if not each.is_egg]
        yield catch_advice(
            foe.name,
            new_types=[kind for kind in foe.types if not any(kind in own.types for own in party)],
            new_moves=[move for move in foe.hms if not any(move in own.hms for own in party)],
            beats=[sum(own.base.values()) < sum(foe.base.values()) for own in party],
            is_owned=foe in memory.dex(owned=True),
        )


def shiny(memory: Memory, _: Gen3Grid | None) -> Iterator[str]:
    for foe in _wild_foes(memory):
        yield f"This {foe.species.name} is {'SHINY' if foe.is_shiny else 'not shiny'}"


_ADVICE: dict[str, Callable[[Memory, Gen3Grid | None], Iterator[str]]] = {
    "route": route,
    "level-cap": level_cap,
    "catch": catch_fit,
    "shiny": shiny,
}


def check_advice(names: Iterable[str]) -> None:
    for name in names:
        if name not in _ADVICE:
            raise UserError(f"there is no advice {name[:40]!r}; use {', '.join(_ADVICE)}")


def advise(memory: Memory, terrain: Gen3Grid | None, names: Iterable[str]) -> list[str]:
    """`terrain` is None unless the player is free to walk."""
    return [line for name in names for line in _ADVICE[name](memory, terrain)]
