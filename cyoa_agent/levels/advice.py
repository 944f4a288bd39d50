"""Advice: lines of text beside a decision. It only looks, and presses nothing."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from cyoa_agent.levels.buttons import ButtonsBackend
from cyoa_agent.levels.navigator import NavigatorBackend
from cyoa_agent.levels.pokemon import shown_name
from cyoa_agent.support.errors import UserError


def _route(backend: NavigatorBackend) -> Iterator[str]:
    """The presses from here to each exit that can be reached."""
    if backend.is_free() and (routes := [f"{way}: {_counted(presses)}" for way, presses in backend.routes()]):
        yield f"Routes: {' · '.join(routes)}"


def _counted(presses: Iterable[str]) -> str:
    """`Up 3, Left`."""
    runs = ((word, len(list(run))) for word, run in groupby(presses))
    return ", ".join(word if count == 1 else f"{word} {count}" for word, count in runs)


def _level_cap(backend: NavigatorBackend) -> Iterator[str]:
    if not (backend.is_free() and (party := backend.state.party())):
        return
    caps, won = backend.level_caps(), backend.state.badges()
    if badge := next((badge for badge in caps if badge not in won), None):
        above = [shown_name(pokemon) for pokemon in party if pokemon.level > caps[badge]]
        words = f"; above it: {', '.join(above)}" if above else ""
        yield f"Level cap: {caps[badge]}, the strongest Pokémon of the {badge} Badge's leader{words}"


def _catch(backend: NavigatorBackend) -> Iterator[str]:
    for foe, _ in backend.wild_foes():
        party = [pokemon.species for pokemon in backend.state.party() if not pokemon.is_egg]
        types = [backend.tables.type_names[n] for n in foe.types if not any(n in own.types for own in party)]
        learnable = foe.machines.difference(*(own.machines for own in party))
        moves = [move.name for move in backend.field_moves if move.id in learnable]
        beaten = sum(sum(own.base.values()) < sum(foe.base.values()) for own in party)
        facts = [
            f"adds {'/'.join(types)}" if types else "adds no type",
            *([f"could learn {', '.join(moves)}, which none of yours can"] if moves else []),
            f"base stats above {beaten} of your {len(party)}",
            *(["already owned"] if backend.state.owns(foe) else []),
        ]
        yield f"If caught, {foe.name}: {'; '.join(facts)}"


def _shiny(backend: NavigatorBackend) -> Iterator[str]:
    for foe, is_shiny in backend.wild_foes():
        yield f"This {foe.name} {backend.shiny_words[is_shiny]}"


_ADVICE: dict[str, Callable[[NavigatorBackend], Iterator[str]]] = {
    "route": _route,
    "level-cap": _level_cap,
    "catch": _catch,
    "shiny": _shiny,
}


def check_advice(backend: ButtonsBackend, names: Iterable[str]) -> None:
    title = backend.cartridge.title
    for name in names:
        if not isinstance(backend, NavigatorBackend):
            raise UserError(f"advice needs a profile, and {title} has none")
        if name not in _ADVICE:
            raise UserError(f"there is no advice {name[:40]!r}; use {', '.join(_ADVICE)}")
        if name == "level-cap" and not backend.level_caps():
            raise UserError(f"{title} lists no leaders' teams; leave out level-cap")


def advise(backend: ButtonsBackend, names: Iterable[str]) -> list[str]:
    if not isinstance(backend, NavigatorBackend):
        return []
    return [line for name in names for line in _ADVICE[name](backend)]
