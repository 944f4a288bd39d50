"""Reports of scripted battles: a summary for the player's next turn, and a file for each battle.

A file opens with an overview of how the battle went, and how it ended.
"""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from cyoa_agent.core.goals import count_of
from cyoa_agent.core.outcome import BattleResult, Outcome
from cyoa_agent.core.render import member_text, outcome_text
from cyoa_agent.core.turn import Step
from cyoa_agent.core.verbs import RowId, Where, verb_named
from cyoa_agent.core.view import Battle, View
from cyoa_agent.llm.messages import Json
from cyoa_agent.store.append_log import AppendLog
from cyoa_agent.support.formatting import counted

_USEFUL_ROLES = ("heal", "cure", "revive", "boost")
_MAX_FAINTS = 6
_ENDINGS = {"": "Not over", "caught": "Caught it", "fled": "One side fled"}
_MAX_NAMED = 4
_SUMMARIES = {
    "lost": "lost to",
    "caught": "caught",
    "won": "beat",
    "you fled": "fled from",
    "it fled": "was left by",
    "fled": "one side fled against",
}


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


def _overview(entries: Sequence[Json]) -> list[str]:
    """Empty for a battle that the first release logged."""
    if "bag" not in entries[0]:
        return []
    rounds = [Round(*each["round"]) for each in entries if "round" in each]
    result = entries[-1].get("result", "")
    last = rounds[-1]
    turns = counted(last.turn - (not last.hp), "turn")
    ending = f"{_ENDINGS.get(result) or result.capitalize()} after {turns}"
    if result == "lost":
        waiting = last.foes_left - bool(last.foe_percent)
        ending += f", to {last.foe} at {last.foe_percent}% HP, with {waiting} more to come"
    beaten = [before.foe for before, after in pairwise(rounds) if after.foes_left < before.foes_left]
    beaten += [last.foe] * (result == "won" and last.foe_percent > 0)
    faints = list(_faints(rounds, last.standing if result == "lost" else entries[-1].get("fainted", ())))
    if len(faints) > _MAX_FAINTS:
        faints[_MAX_FAINTS - 1 : -1] = [f"{len(faints) - _MAX_FAINTS} more"]
    used = Counter(_items(RowId.parse(each.action) for each in rounds))
    left = Counter[str](entries[0]["bag"]) - used
    parts = {
        "Knocked out": ", ".join(beaten),
        "Fainted": "; ".join(faints),
        "Used": ", ".join(_with_counts(used.items())),
        "Left in the bag": ", ".join(_with_counts(left.items())) if result == "lost" else "",
    }
    return [f"{ending}.", *(f"{label}: {text}." for label, text in parts.items() if text)]


def _faints(rounds: Sequence[Round], fainted_at_end: Container[str]) -> Iterator[str]:
    """A member that has just one thing to do is played by the harness, and so has no round of its own."""
    at_end = [ref for ref in rounds[-1].standing if ref not in fainted_at_end]
    survivors = [*(each.standing for each in rounds[1:]), at_end]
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


def _with_counts(counts: Iterable[tuple[str, int]]) -> list[str]:
    return [name if count == 1 else f"{name} ×{count}" for name, count in counts]


def summary(steps: Sequence[Step]) -> str:
    """What the script did since the player's last turn, if anything."""
    scripted = [step.outcome for step in steps if step.scripted]
    if not scripted:
        return ""
    battles, others = _by_ender(steps)
    trainers = {battle.opponent for battle in battles if battle.kind == "trainer"}
    parts = [
        f"{words} {_named(opponents, trainers)}"
        for ending, words in _SUMMARIES.items()
        if (opponents := [battle.opponent for battle in battles if battle.ending == ending])
    ]
    if not parts:
        parts.append(f"chose {_named(outcome.action for outcome in scripted)}")
    elif items := items_used(scripted):
        parts.append(f"used {_named(items)}")
    told = Counter(f"Battle with {battle.opponent}: {battle.ending}" for battle in others)
    return ". ".join([f"Script: {'; '.join(parts)}", *_with_counts(told.items())]) + "."


def _by_ender(steps: Sequence[Step]) -> tuple[list[BattleResult], list[BattleResult]]:
    """The battles in which the script took the last action, perhaps before a prompt, and the others."""
    battles: list[BattleResult] = []
    others: list[BattleResult] = []
    by_script = False
    for step in steps:
        if step.scripted or verb_named(step.outcome.action.verb).where is not Where.PROMPT:
            by_script = step.scripted
        (battles if by_script else others).extend(step.outcome.all_battles)
    return battles, others


def items_used(outcomes: Iterable[Outcome]) -> list[str]:
    return _items(outcome.action for outcome in outcomes if outcome.status != "failed")


def _items(rows: Iterable[RowId]) -> list[str]:
    return [row.target for row in rows if row.verb in ("use", "throw")]


def _named(names: Iterable[str], first: Container[str] = ()) -> str:
    """The commonest names with their counts, those in `first` at the front."""
    counts = sorted(Counter(names).most_common(), key=lambda pair: pair[0] not in first)
    others = sum(count for _, count in counts[_MAX_NAMED:])
    return ", ".join(_with_counts(counts[:_MAX_NAMED])) + (f" and {others} more" if others else "")


def _entry(number: int, outcome: Outcome, step: int, lines: list[str]) -> Json:
    entry: Json = {"battle": number, "step": step}
    ended = next((each for each in outcome.all_battles if each.number == number), None)
    if heard := " ".join(each.text for each in outcome.heard if each.in_battle and not each.after_battle):
        lines.append(f'   "{heard}"')
    if ended:
        entry |= {"result": ended.ending, "fainted": list(ended.fainted)}
        lines.append(f"\nResult: {ended.ending}.")
    return entry | {"text": "\n".join(lines)}


class MemoryLog(list[Json]):
    """In place of an `AppendLog`, for a session that stores nothing. An offset is an index."""

    @property
    def size(self) -> int:
        return len(self)

    def read(self, offset: int = 0) -> Iterator[Json]:
        return iter(self[offset:])


Log = AppendLog | MemoryLog


class Reports(Mapping[str, str]):
    """The files of `/battles/`, newest first, read from the log of battles when they are asked for."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._read_to = 0
        self._battles: dict[int, list[Json]] = {}
        self._by_name: dict[str, list[Json]] = {}

    def add_round(self, view: View, battle: Battle, outcome: Outcome, step: int, remarks: list[str]) -> None:
        """Log one decision. `step` is its index in the battle's report."""
        me, foe = view.party[battle.active], battle.foe
        foe_name = f"{foe.species} L{foe.level}"
        foe_text = f"{foe_name} {foe.hp_frac:.0%} {foe.status or ''}".strip()
        lines = [f"{battle.turn}. {member_text(me)} vs {foe_text}: {outcome_text(outcome)}"]
        lines += [f"   {line}" for remark in remarks for line in remark.splitlines()]
        entry = _entry(battle.number, outcome, step, lines)
        before = Round(
            turn=battle.turn,
            me=me.ref,
            hp=me.hp,
            max_hp=me.max_hp,
            foe=foe_name,
            foe_percent=round(100 * foe.hp_frac),
            foes_left=battle.foes_left,
            action="" if outcome.status == "failed" else outcome.action,
            standing=[member.ref for member in view.party if member.hp],
        )
        entry["round"] = list(before)
        if not step:
            entry["name"] = f"{battle.number:04}-{battle.opponent}.md"
            entry["title"] = f"# Battle {battle.number}: {battle.opponent} ({battle.kind}), {view.place}\n"
            useful = (item.name for item in view.bag if item.role in _USEFUL_ROLES)
            entry["bag"] = {name: count_of(view, name) for name in useful}
        self._log.append(entry)

    def add_ending(self, number: int, outcome: Outcome, step: int) -> None:
        """Log a prompt, such as a nickname or a move to learn, if that battle ended after it."""
        if any(each.number == number for each in outcome.all_battles):
            self._log.append(_entry(number, outcome, step, [f"Then: {outcome_text(outcome)}"]))

    def _current(self) -> dict[str, list[Json]]:
        if (size := self._log.size) != self._read_to:
            for entry in self._log.read(self._read_to):
                # A decision that was never committed is logged again, and the later entry counts.
                self._battles.setdefault(entry["battle"], [])[entry["step"] :] = [entry]
            self._read_to = size
            self._by_name = {entries[0]["name"]: entries for entries in reversed(self._battles.values())}
        return self._by_name

    def __getitem__(self, name: str) -> str:
        entries = self._current()[name]
        opening = [*lines, ""] if (lines := _overview(entries)) else []
        return "\n".join([entries[0]["title"], *opening, *(each["text"] for each in entries)]) + "\n"

    def last_heard(self, view: View, number: int, steps: int) -> str:
        """What the game said after the last of a battle's `steps` decisions, if that is the view's."""
        if not (view.battle and view.battle.number == number and self._current()):
            return ""
        lines = [
            line
            for each in self._battles.get(number, [])[steps - 1 : steps]
            for line in each["text"].splitlines()
        ]
        return lines[-1][4:-1] if lines and lines[-1].startswith('   "') else ""

    def overviews(self) -> list[list[str]]:
        return [_overview(entries) for entries in self._current().values()]

    def lessons(self, steps: Sequence[Step]) -> Iterator[str]:
        """The overview of each boss battle that was lost in these steps, if it has a report."""
        for battle in (each for step in steps for each in step.outcome.all_battles):
            if battle.boss and battle.result == "lost" and self._current():
                entries = self._battles.get(battle.number)
                if entries and (lines := _overview(entries)):
                    yield f"Against {battle.opponent}: {' '.join(lines)}"

    def __iter__(self) -> Iterator[str]:
        return iter(self._current())

    def __len__(self) -> int:
        return len(self._current())
