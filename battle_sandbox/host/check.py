"""The test before a script is armed, and its report."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from battle_sandbox.data import ItemData, MemberData, Result, Situation
from battle_sandbox.host.process import Sandbox
from battle_sandbox.host.test_battles import Trial, made_up, with_party

Verdict = Literal["arms", "refused", "stopped"]


class Played(NamedTuple):
    """A trial, with the script's result at each decision up to the first error."""

    trial: Trial
    results: tuple[Result, ...]

    @property
    def error(self) -> str:
        return self.results[-1].error

    @property
    def did(self) -> str:
        return ", then ".join(str(result.action or "ERROR") for result in self.results)


class Report(NamedTuple):
    played: tuple[Played, ...]
    warnings: tuple[str, ...]

    @property
    def verdict(self) -> Verdict:
        if any(each.results[-1].stopped for each in self.played):
            return "stopped"
        return "refused" if self.errors else "arms"

    @property
    def passed(self) -> bool:
        return self.verdict == "arms"

    @property
    def errors(self) -> dict[str, list[str]]:
        """Each error, with the battles that it happened in."""
        errors: dict[str, list[str]] = {}
        for each in self.played:
            if each.error:
                errors.setdefault(each.error, []).append(each.trial.name)
        return errors

    def text(self, printed: bool = False) -> str:
        """Errors, warnings, and what the script did in each battle, with what it printed if asked."""
        lines = [self._blame(error, names) for error, names in list(self.errors.items())[:4]]
        lines += [f"Warning: {warning}" for warning in self.warnings]
        if any(result.action for each in self.played for result in each.results):
            lines.append("In the test battles:")
            for each in self.played:
                lines.append(f"- {each.trial.name}: {each.did}")
                output = "".join(result.printed for result in each.results) if printed or each.error else ""
                lines += [f"    | {line}" for line in output[: None if printed else 200].splitlines()]
        return "\n".join(lines)

    def _blame(self, error: str, names: list[str]) -> str:
        where = "" if len(names) == len(self.played) else f" ({'; '.join(names[:3])})"
        stopped = self.verdict == "stopped" and error == self.played[-1].error
        return f"{'Stopped' if stopped else 'Error'}{where}: {error}"

    def to_json(self) -> dict[str, Any]:
        return {
            "armed": self.passed,
            "verdict": self.verdict,
            "errors": list(self.errors),
            "warnings": list(self.warnings),
            "battles": [
                {
                    "name": each.trial.name,
                    "actions": [str(result.action) for result in each.results if result.action],
                    "error": each.error or None,
                    "printed": "".join(result.printed for result in each.results),
                }
                for each in self.played
            ],
        }


def check(
    source: str, sandbox: Sandbox, party: Sequence[MemberData] = (), bag: Sequence[ItemData] = ()
) -> Report:
    """Run a script through the made-up battles, and through some of this party and bag."""
    played: list[Played] = []
    for trial in made_up() + with_party(party, bag):
        results: list[Result] = []
        for now in trial.decisions:
            memory = results[-1].memory if results else ""
            results.append(sandbox.decide(source, now, memory, review=not played and not results))
            if results[-1].error:
                break
        played.append(Played(trial, tuple(results)))
        if results[-1].stopped:  # Each stop may cost a second and a restart.
            break
    return Report(tuple(played), tuple(_warnings(played)))


def _warnings(played: list[Played]) -> Iterator[str]:
    errors = "".join(each.error for each in played)
    yield from (doubt for doubt in played[0].results[0].doubts if doubt.partition(": ")[2] not in errors)
    if errors:
        return
    steps = [
        (each.trial.name, *step)
        for each in played
        for step in zip(each.trial.decisions, each.results, strict=True)
    ]
    for name, now, result in steps:
        if wasted := _wasted_move(now, result):
            yield f"({name}) {wasted}"
            break
    actions = [(now, result.action) for _, now, result in steps if result.action and not result.guard]
    healing = {item["name"] for now, _ in actions for item in now["bag"] if item["role"] == "heal"}
    if not any(action.verb == "use" and action.name in healing for _, action in actions):
        yield "it never heals, even at a tenth of its HP with potions in the bag"
    asks = sum(action.verb == "ask" for _, action in actions)
    if asks * 2 > len(actions):
        yield f"it asks in {asks} of {len(actions)} decisions, and each ask costs the player a turn"
    if any(now["is_wild"] and now["foe"]["is_legendary"] and action.verb == "run" for now, action in actions):
        yield "it runs from a legendary Pokémon, which is then gone for good"


def _wasted_move(now: Situation, result: Result) -> str:
    if result.action is None or result.action.verb != "fight":
        return ""
    moves = now["party"][now["active"]]["moves"]
    used = next((move for move in moves if move["name"] == result.action.name), None)
    better = max(
        (move for move in moves if move["usable"]), key=lambda move: move["max_damage"], default=None
    )
    if used and better and used["power"] and not used["effectiveness"] and better["max_damage"]:
        return f"{used['name']} has no effect on {now['foe']['species']}, and {better['name']} has"
    return ""
