"""Checking the species, moves and items that a script names against those of a cartridge."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches

from battle_sandbox.data import NameUse
from battle_sandbox.names import fold
from cyoa_agent.core.goals import Names

_KINDS = ("species", "move", "item")
_A_SLIP, _A_HINT = 0.82, 0.6
"""How alike two names are if one is a slip for the other, and if it is worth suggesting."""
_TYPES = ("electric", "poison", "psychic", "dragon", "fighting", "flying", "water")
"""Those that are nearly a name."""


def misspellings(uses: Iterable[NameUse], names: Names, game: str, only_slips: bool = False) -> Iterator[str]:
    """A warning for each. With `only_slips`, a name that is unlike any known one may be another game's."""
    known = {kind: {fold(name): name for name in names[kind]} for kind in _KINDS}
    known[""] = {key: name for kind in _KINDS for key, name in known[kind].items()}
    for line, text, kind, is_exact in sorted(uses):
        key, is_sure = fold(text), bool(kind) and not only_slips
        if name := known[kind].get(key):
            if is_exact and name != text:
                yield f"line {line}: {text!r} never equals a name as the game writes it; write {name!r}"
        elif kind or (text[0].isupper() and key not in _TYPES):
            near = get_close_matches(key, known[kind], 1, _A_HINT if is_sure else _A_SLIP)
            if near or is_sure:
                hint = "".join(f"; nearest: {known[kind][each]}" for each in near)
                yield f"line {line}: {game} has no {kind or 'species, move or item'} {text!r}{hint}"
