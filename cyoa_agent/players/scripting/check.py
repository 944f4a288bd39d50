"""Checking a script in mock battles, and reporting what it did there."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple

from battle_sandbox.data import Action, NameUse, SandboxResult
from battle_sandbox.host import EXAMPLES, Sandbox, example
from cyoa_agent.core.view import Battle, Item, Member, View
from cyoa_agent.players.scripting.convert import answer, script_input
from cyoa_agent.players.scripting.mock_battles import mock_round, party_battles, standard_battles
from cyoa_agent.store.files import plain_path
from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.vfs.paths import SCRIPT
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.formatting import command_line
from cyoa_agent.support.names import find
from cyoa_agent.support.userfiles import read_text

ARMED = "Armed: this script now fights your battles."


class MockBattleResult(NamedTuple):
    """A mock battle, with the script's result at each decision up to the first error."""

    name: str
    results: list[SandboxResult]

    @property
    def error(self) -> str:
        return self.results[-1].error

    @property
    def printed(self) -> str:
        return "".join(result.printed for result in self.results)


class CheckReport(NamedTuple):
    played: list[MockBattleResult]
    warnings: tuple[str, ...]

    @property
    def verdict(self) -> Literal["arms", "refused", "stopped"]:
        if self.played[-1].results[-1].stopped:
            return "stopped"
        return "refused" if self.errors else "arms"

    @property
    def passed(self) -> bool:
        return not self.errors

    @property
    def errors(self) -> dict[str, list[str]]:
        """Each error, with the battles that it happened in. One found only in the source has none."""
        errors: dict[str, list[str]] = {}
        for each in self.played:
            if each.error:
                errors.setdefault(each.error, []).append(each.name)
        met = {_line_and_field(error) for error in errors}
        unmet = (
            error for error in self.played[0].results[0].lint_errors if _line_and_field(error) not in met
        )
        return errors | {error: [] for error in unmet}

    @property
    def names(self) -> tuple[NameUse, ...]:
        return self.played[0].results[0].names

    @property
    def first_error(self) -> str:
        return next(iter(self.errors)).splitlines()[0]

    def text(self, printed: bool = False) -> str:
        """Errors, warnings, and what the script did in each battle, with what it printed if asked."""
        lines = [self._error_line(error, names) for error, names in list(self.errors.items())[:4]]
        lines += [f"Warning: {warning}" for warning in self.warnings]
        if any(result.action for each in self.played for result in each.results):
            lines.append("In the test battles:")
            for each in self.played:
                did = ", then ".join(str(result.action or "ERROR") for result in each.results)
                lines.append(f"- {each.name}: {did}")
                output = each.printed if printed or each.error else ""
                lines += [f"    | {line}" for line in output[: None if printed else 200].splitlines()]
        return "\n".join(lines)

    def _error_line(self, error: str, names: list[str]) -> str:
        where = "" if len(names) in (0, len(self.played)) else f" ({'; '.join(names[:3])})"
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
                    "name": each.name,
                    "actions": [str(result.action) for result in each.results if result.action],
                    "error": each.error or None,
                    "printed": each.printed,
                }
                for each in self.played
            ],
        }


def _line_and_field(error: str) -> tuple[str, ...]:
    return error.partition(":")[0], *re.findall(r"has (?:no|a field) '(\w+)'", error)[:1]


class _Choice(NamedTuple):
    """An action that the script took of its own accord, and where."""

    name: str
    view: View
    battle: Battle
    action: Action


def check(
    source: str, sandbox: Sandbox, party: Sequence[Member] = (), bag: Sequence[Item] = ()
) -> CheckReport:
    """Run a script through the standard mock battles, and through some built from this party and bag."""
    played: list[MockBattleResult] = []
    choices: list[_Choice] = []
    for name, decisions in (standard_battles() | party_battles(party, bag)).items():
        results: list[SandboxResult] = []
        for decision in decisions:
            memory = results[-1].memory if results else ""
            data, lint = script_input(decision), not played and not results
            answerer = partial(answer, decision, last_round=partial(mock_round, decision))
            result = sandbox.decide(source, data, memory, lint=lint, answer=answerer)
            results.append(result)
            if result.error:
                break
            if result.action and not result.guard and decision.view.battle:
                choices.append(_Choice(name, decision.view, decision.view.battle, result.action))
        played.append(MockBattleResult(name, results))
        if result.stopped:  # Each stop may cost a second and a restart.
            break
    errors = "".join(each.error for each in played)
    misspelled = [
        each for each in played[0].results[0].lint_warnings if each.partition(": ")[2] not in errors
    ]
    return CheckReport(played, (*misspelled, *(() if errors else _poor_play(choices))))


def _poor_play(choices: list[_Choice]) -> Iterator[str]:
    if wasted := next(filter(None, map(_wasted_move, choices)), ""):
        yield wasted
    if _never_heals(choices):
        yield "it never heals, even at a tenth of its HP with potions in the bag"
    asks = sum(each.action.verb == "ask" for each in choices)
    if asks * 2 > len(choices):
        yield f"it asks in {asks} of {len(choices)} decisions, and each ask costs the player a turn"
    if any(each.action.verb == "run" and each.battle.foe.is_legendary for each in choices):
        yield "it runs from a legendary Pokémon, which is then gone for good"


def _never_heals(choices: list[_Choice]) -> bool:
    """Whether it used no potion, and somewhere fought on at low HP with one in the bag."""
    cornered = False
    for _, view, battle, action in choices:
        potions = {item.name for item in view.bag if item.role == "heal"}
        if action.verb == "use" and action.name in potions:
            return False
        me = view.party[battle.active]
        may_win = any(attack.usable and attack.ko_chance for attack in battle.attacks[battle.active])
        cornered |= bool(potions) and me.hp * 8 < me.max_hp and action.verb == "fight" and not may_win
    return cornered


def _wasted_move(choice: _Choice) -> str:
    """A warning if the action is an attack that the foe is immune to, while another would do damage."""
    name, _, battle, action = choice
    attacks = battle.attacks[battle.active] if action.verb == "fight" else ()
    used = next((attack for attack in attacks if attack.move.name == action.name), None)
    best = max((each for each in attacks if each.usable), key=lambda each: each.max_damage, default=None)
    if used and best and used.move.power and not used.effectiveness and best.max_damage:
        return f"({name}) {used.move.name} has no effect on {battle.foe.species}, and {best.move.name} has"
    return ""


def how_to_arm(folder: RunFolder) -> str:
    file = plain_path(folder, SCRIPT)
    command = folder.command("write", SCRIPT, "--from", file)
    return f"The imported battle script is disarmed. Read it, and if you trust it, arm it with: {command}"


def read_script(word: str | Path) -> str:
    """The source in a file or, if there is no such file, of the example with that name."""
    name = find(str(word), EXAMPLES)
    return example(name) if name and not Path(word).is_file() else read_text(word)


def load_script(word: str | Path) -> str:
    """The source that `--script` names. Raises `UserError` unless it passes the mock battles."""
    source = read_script(word)
    with Sandbox() as sandbox:
        report = check(source, sandbox)
    if not report.passed:
        command = command_line("cyoa", "script", "test", word)
        raise UserError(f"the script would not be armed ({report.first_error}); see `{command}`")
    return source
