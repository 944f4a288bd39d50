"""The wording of the advice that is the same in every game."""

from collections.abc import Iterable, Sequence
from itertools import groupby


def route_text(presses: Iterable[str]) -> str:
    """`Up 3, Left`."""
    runs = ((word, len(list(run))) for word, run in groupby(presses))
    return ", ".join(word if count == 1 else f"{word} {count}" for word, count in runs)


def level_cap_advice(cap: int, badge: str, above: Sequence[str]) -> str:
    words = f"; above it: {', '.join(above)}" if above else ""
    return f"Level cap: {cap}, the strongest Pokémon of the {badge} Badge's leader{words}"


def catch_advice(
    species: str, *, new_types: Sequence[str], new_moves: Sequence[str], beats: Sequence[bool], is_owned: bool
) -> str:
    """`beats` says, for each member of the party, whether the species has higher base stats."""
    facts = [
        f"adds {'/'.join(new_types)}" if new_types else "adds no type",
        *([f"could learn {', '.join(new_moves)}, which none of yours can"] if new_moves else []),
        f"base stats above {sum(beats)} of your {len(beats)}",
        *(["already owned"] if is_owned else []),
    ]
    return f"If caught, {species}: {'; '.join(facts)}"
