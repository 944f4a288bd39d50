"""Judging a Pokémon's moves, and who should learn what a machine teaches."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from cyoa_agent.core.decision import Row
from cyoa_agent.core.goals import ace_of
from cyoa_agent.core.values import Entry
from cyoa_agent.core.view import Member, MoveFacts, View

_MAX_MOVES = 4
_EFFECTS = {"attack twice": 2, "twineedle": 2, "two to five attacks": 3, "recoil": 0.8, "fly": 0.7}
_EFFECTS |= dict.fromkeys(("charge", "hyper beam", "skull bash", "sky attack", "solar beam"), 0.45)
_EFFECTS |= dict.fromkeys(("explode", "dream eater", "rage", "focus punch", "future sight", "snore"), 0)
"""How much of its power a move with such an effect is worth in a turn."""
_WORTH_A_MACHINE = 1.04
_WORTH_KEEPING_FOR_GOOD = 80
"""The least power of an HM's move that the strongest Pokémon learns of its own accord."""


@lru_cache(maxsize=4)
def _defenders(chart: tuple[tuple[str, str, float], ...]) -> list[dict[str, float]]:
    """For each type, what attacks of the other types do to it."""
    types = dict.fromkeys(defending for _, defending, _ in chart)
    return [{attack: factor for attack, other, factor in chart if other == each} for each in types] or [{}]


def strength(move: MoveFacts, member: Member) -> float:
    bonus = 1.5 if move.type in member.types else 1
    return move.power * move.accuracy * bonus * _EFFECTS.get(move.effect, 1) * min(1, 0.55 + 0.03 * move.pp)


def worth(moves: Sequence[MoveFacts], member: Member, view: View) -> float:
    """The best attack on the average type. The others count a little, since the best runs out of PP."""
    attacks = _attacks(moves, member)
    return _best_on_average(attacks, view) + sum(power for _, power in attacks) / 8


def _attacks(moves: Sequence[MoveFacts], member: Member) -> list[tuple[str, float]]:
    return [(move.type, strength(move, member)) for move in moves]


def _best_on_average(attacks: Sequence[tuple[str, float]], view: View) -> float:
    defenders = _defenders(view.dex.type_chart)
    best = (max((power * taken.get(kind, 1) for kind, power in attacks), default=0) for taken in defenders)
    return sum(best) / len(defenders)


def facts_of(member: Member, view: View) -> list[MoveFacts]:
    known = {move.name for move in member.moves}
    return [move for move in view.dex.moves if move.name in known]


def pp_uses(rows: Iterable[Row], member: Member, view: View) -> Iterator[tuple[Row, str]]:
    """Each row and value that restores its PP, or that of one of its two best moves."""
    restoring = {item.name for item in view.bag if item.role == "pp"}
    best = sorted(facts_of(member, view), key=lambda move: -strength(move, member))
    values = [member.ref, *(f"{member.ref}/{move.name}" for move in best[:2])]
    for row in rows:
        if row.verb == "use" and row.target in restoring and row.value:
            yield from ((row, value) for value in values if value in row.value.options)


def understudy(view: View) -> Member | None:
    """The one whose moves add most to those of the strongest, if any add."""
    ace = ace_of(view)
    own = _attacks(facts_of(ace, view), ace)

    def coverage(member: Member) -> float:
        return _best_on_average([*own, *_attacks(facts_of(member, view), member)], view)

    best = max(view.party, key=coverage)
    return best if coverage(best) > coverage(ace) else None


def best_to_forget(new: MoveFacts, names: Iterable[str], member: Member, view: View) -> tuple[float, str]:
    """Of these moves, the one to replace, after the worth of the moves then over their worth now."""
    known = facts_of(member, view)
    after = {name: worth([new, *(m for m in known if m.name != name)], member, view) for name in names}
    name = max(after, key=after.__getitem__)
    return after[name] / max(1, worth(known, member, view)), name


def lacking(view: View) -> dict[str, str]:
    """The HMs that the player owns and whose moves nobody in the party knows, each with its move."""
    owned = {item.name for item in (*view.bag, *view.stored_items) if item.key}
    known = {move.name for member in view.party for move in member.moves}
    taught = {item.name: item.teaches for item in view.dex.items if item.teaches and item.name in owned}
    return {name: move for name, move in taught.items() if move not in known}


def learners(machines: Iterable[str], view: View) -> list[str]:
    """The species seen that can learn from one of them."""
    wanted = set(machines)
    return [species.name for species in view.dex.species if wanted.intersection(species.machines)]


def is_needed(move: str, view: View) -> bool:
    """Whether something that the player has not tried waits for this field move."""
    obstacles = (lead.blocked_by for place in view.places for lead in place.leads if lead.blocked_by)
    return any(need.name == move for obstacle in obstacles for need in obstacle.requirements())


def pupil(row: Row, view: View) -> Entry | None:
    """For a `teach` row: the strongest if it gains by the move, or anyone for an HM nobody knows."""
    ace, is_hm = ace_of(view), any(item.key and item.name == row.target for item in view.bag)
    move = next(move for move in view.dex.moves if move.name == row.figures["move"])
    options = [Entry.parse(option) for option in row.value.options] if row.value else []
    lessons = {}
    for member in view.party:
        if member.ref in row.figures["can"]:
            names = [option.move for option in options if option.name == member.ref and option.move]
            gain, old = best_to_forget(move, names if len(member.moves) == _MAX_MOVES else [""], member, view)
            lessons[member.ref] = gain, Entry(member.ref, move=old)
    gain, own = lessons.pop(ace.ref, (0, None))
    if gain > _WORTH_A_MACHINE and (not is_hm or move.power >= _WORTH_KEEPING_FOR_GOOD):
        return own
    if row.target not in lacking(view):
        return None
    return max(lessons.values())[1] if lessons else own if is_needed(move.name, view) else None
