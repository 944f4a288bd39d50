"""Reports of scripted battles: a summary for the player's next turn, and a file for each battle."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence

from cyoa_agent.decision import Battle, Decision, Outcome
from cyoa_agent.decision.render import member_text, outcome_text
from cyoa_agent.decision.turn import Step
from cyoa_agent.llm.messages import Json
from cyoa_agent.store.append_log import AppendLog

_MAX_NAMED = 4


def summary(steps: Sequence[Step]) -> str:
    """What the script did since the player's last turn, if anything."""
    scripted = [step.outcome for step in steps if step.scripted]
    if not scripted:
        return ""
    battles = [battle for step in steps for battle in step.outcome.all_battles]
    trainers = {battle.opponent for battle in battles if battle.kind == "trainer"}
    parts = [
        f"{result} {_named(opponents, trainers)}"
        for result, kind in _RESULTS
        if (opponents := [battle.opponent for battle in battles if battle.ending == kind])
    ]
    if not parts:
        parts.append(f"chose {_named(outcome.action for outcome in scripted)}")
    elif items := items_used(scripted):
        parts.append(f"used {_named(items)}")
    return f"Script: {'; '.join(parts)}."


_RESULTS = (
    ("lost to", "lost"),
    ("caught", "caught"),
    ("beat", "won"),
    ("fled from", "you fled"),
    ("was left by", "it fled"),
    ("one side fled against", "fled"),
)


def items_used(outcomes: Iterable[Outcome]) -> list[str]:
    taken = (outcome.action.partition(":") for outcome in outcomes if outcome.status != "failed")
    return [item for verb, _, item in taken if verb in ("use", "throw")]


def _named(names: Iterable[str], first: Container[str] = ()) -> str:
    """The commonest names with their counts, those in `first` at the front."""
    counts = sorted(Counter(names).most_common(), key=lambda pair: pair[0] not in first)
    words = [name if count == 1 else f"{name} ×{count}" for name, count in counts[:_MAX_NAMED]]
    others = sum(count for _, count in counts[_MAX_NAMED:])
    return ", ".join(words) + (f" and {others} more" if others else "")


def report_entry(
    decision: Decision, battle: Battle, outcome: Outcome, step: int, remarks: Iterable[str]
) -> Json:
    """One decision's entry in the log of battles. `step` is its index in the battle's report."""
    foe, view = battle.foe, decision.view
    foe_text = f"{foe.species} L{foe.level} {foe.hp_frac:.0%} {foe.status or ''}".strip()
    lines = [
        f"{battle.turn}. {member_text(view.party[battle.active])} vs {foe_text}: {outcome_text(outcome)}"
    ]
    lines += [f"   {line}" for remark in remarks for line in remark.splitlines()]
    if heard := " ".join(speech.text for speech in outcome.heard if speech.in_battle):
        lines.append(f'   "{heard}"')
    ended = (each for each in outcome.all_battles if each.number == battle.number)
    lines += [f"\nResult: {each.ending}." for each in ended]
    entry: Json = {"battle": battle.number, "step": step, "text": "\n".join(lines)}
    if not step:
        entry["name"] = f"{battle.number:04}-{battle.opponent}.md"
        entry["title"] = f"# Battle {battle.number}: {battle.opponent} ({battle.kind}), {view.place}\n"
    return entry


class Reports(Mapping[str, str]):
    """The files of `/battles/`, newest first, read from the log when they are asked for."""

    def __init__(self, log: AppendLog) -> None:
        self._log = log
        self._read_to = 0
        self._battles: dict[int, list[Json]] = {}
        self._by_name: dict[str, list[Json]] = {}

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
        return "\n".join([entries[0]["title"], *(each["text"] for each in entries)]) + "\n"

    def __iter__(self) -> Iterator[str]:
        return iter(self._current())

    def __len__(self) -> int:
        return len(self._current())
