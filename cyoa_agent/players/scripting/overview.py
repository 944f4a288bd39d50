"""The lines that open a battle's report: how it went, and how it ended."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from cyoa_agent.core.decision import Decision
from cyoa_agent.core.outcome import Outcome
from cyoa_agent.core.verbs import RowId
from cyoa_agent.core.view import Battle

_USEFUL_ROLES = ("heal", "cure", "revive", "boost")
_MAX_FAINTS = 6
_ENDINGS = {"": "Not over", "caught": "Caught it", "fled": "One side fled"}


class Round(NamedTuple):
    """One decision of a battle, as things stood before it. The log of battles stores it as a list."""

    turn: int
    me: str
    hp: int
    max_hp: int
    foe: str
    foe_percent: int
    foes_left: int
    action: str
    """Empty if the game refused it."""
    standing: Sequence[str]
    """The refs of the members that have HP."""

    @classmethod
    def of(cls, decision: Decision, battle: Battle, outcome: Outcome) -> "Round":
        me, foe = decision.view.party[battle.active], battle.foe
        return cls(
            turn=battle.turn,
            me=me.ref,
            hp=me.hp,
            max_hp=me.max_hp,
            foe=f"{foe.species} L{foe.level}",
            foe_percent=round(100 * foe.hp_frac),
            foes_left=battle.foes_left,
            action="" if outcome.status == "failed" else outcome.action,
            standing=[member.ref for member in decision.view.party if member.hp],
        )

    @property
    def item(self) -> str:
        row = RowId.parse(self.action)  # As the log of battles has it.
        return row.target if row.verb in ("use", "throw") else ""


def useful_items(decision: Decision) -> dict[str, int]:
    counts: Counter[str] = Counter()
    for item in decision.view.bag:
        if item.role in _USEFUL_ROLES:
            counts[item.name] += item.count
    return dict(counts)


def overview(rounds: Sequence[Round], result: str, bag: dict[str, int]) -> list[str]:
    """`result` is empty until the battle ends. `bag` has the useful items at the first round."""
    last = rounds[-1]
    turns = last.turn - (not last.hp)
    ending = f"{_ENDINGS.get(result) or result.capitalize()} after {turns} turn{'s' * (turns != 1)}"
    if result == "lost":
        waiting = last.foes_left - bool(last.foe_percent)
        ending += f", to {last.foe} at {last.foe_percent}% HP, with {waiting} more to come"
    beaten = [before.foe for before, after in pairwise(rounds) if after.foes_left < before.foes_left]
    beaten += [last.foe] * (result == "won" and last.foe_percent > 0)
    faints = list(_faints(rounds, result == "lost"))
    if len(faints) > _MAX_FAINTS:
        faints[_MAX_FAINTS - 1 : -1] = ["more"]
    used = Counter(each.item for each in rounds if each.item)
    parts = {
        "Knocked out": ", ".join(beaten),
        "Fainted": "; ".join(faints),
        "Used": _counted(used.items()),
        "Left in the bag": _counted((Counter(bag) - used).items()) if result == "lost" else "",
    }
    return [f"{ending}.", *(f"{label}: {text}." for label, text in parts.items() if text)]


def _faints(rounds: Sequence[Round], lost: bool) -> Iterator[str]:
    """A member that has just one thing to do is played by the harness, and so has no round of its own."""
    survivors = [*(each.standing for each in rounds[1:]), () if lost else rounds[-1].standing]
    for each, after in zip(rounds, survivors, strict=True):
        fallen = [ref for ref in each.standing if ref not in after]
        for ref in sorted(fallen, key=lambda ref: ref != each.me):
            if each.action == f"switch:{ref}":
                yield f"{ref} on coming in against {each.foe} (turn {each.turn})"
            elif ref == each.me:
                how = f"{each.action or 'refused action'} at {each.hp}/{each.max_hp} HP"
                yield f"{ref} to {each.foe} (turn {each.turn}, {how})"
            else:
                yield f"{ref} after that, with no choice to make"


def _counted(counts: Iterable[tuple[str, int]]) -> str:
    return ", ".join(name if count == 1 else f"{name} ×{count}" for name, count in counts)
