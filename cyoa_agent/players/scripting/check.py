"""Checking a script in mock battles, reporting what it did there, and arming it if it passes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple

from battle_sandbox.data import Action, SandboxResult
from battle_sandbox.host import EXAMPLES, Sandbox, example
from cyoa_agent.core.decision import Decision
from cyoa_agent.core.view import Battle, Item, Member, View
from cyoa_agent.players.scripting.convert import script_input
from cyoa_agent.players.scripting.mock_battles import MockBattle, party_battles, standard_battles
from cyoa_agent.store.files import plain_path
from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.vfs.paths import SCRIPT
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.formatting import command_line
from cyoa_agent.support.names import find
from cyoa_agent.support.userfiles import read_text

Verdict = Literal["arms", "refused", "stopped"]
ARMED = "Armed: this script now fights your battles."


class MockBattleResult(NamedTuple):
    """A mock battle, with the script's result at each decision up to the first error."""

    battle: MockBattle
    results: tuple[SandboxResult, ...]

    @property
    def error(self) -> str:
        return self.results[-1].error

    @property
    def did(self) -> str:
        return ", then ".join(str(result.action or "ERROR") for result in self.results)


class CheckReport(NamedTuple):
    played: tuple[MockBattleResult, ...]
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
                errors.setdefault(each.error, []).append(each.battle.name)
        return errors

    def text(self, printed: bool = False) -> str:
        """Errors, warnings, and what the script did in each battle, with what it printed if asked."""
        lines = [self._error_line(error, names) for error, names in list(self.errors.items())[:4]]
        lines += [f"Warning: {warning}" for warning in self.warnings]
        if any(result.action for each in self.played for result in each.results):
            lines.append("In the test battles:")
            for each in self.played:
                lines.append(f"- {each.battle.name}: {each.did}")
                output = "".join(result.printed for result in each.results) if printed or each.error else ""
                lines += [f"    | {line}" for line in output[: None if printed else 200].splitlines()]
        return "\n".join(lines)

    def _error_line(self, error: str, names: list[str]) -> str:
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
                    "name": each.battle.name,
                    "actions": [str(result.action) for result in each.results if result.action],
                    "error": each.error or None,
                    "printed": "".join(result.printed for result in each.results),
                }
                for each in self.played
            ],
        }


def check(
    source: str, sandbox: Sandbox, party: Sequence[Member] = (), bag: Sequence[Item] = ()
) -> CheckReport:
    """Run a script through the standard mock battles, and through some built from this party and bag."""
    played: list[MockBattleResult] = []
    for battle in standard_battles() + party_battles(party, bag):
        results: list[SandboxResult] = []
        for decision in battle.decisions:
            memory = results[-1].memory if results else ""
            is_first = not played and not results
            results.append(sandbox.decide(source, script_input(decision), memory, lint=is_first))
            if results[-1].error:
                break
        played.append(MockBattleResult(battle, tuple(results)))
        if results[-1].stopped:  # Each stop may cost a second and a restart.
            break
    return CheckReport(tuple(played), tuple(_warnings(played)))


def _warnings(played: list[MockBattleResult]) -> Iterator[str]:
    errors = "".join(each.error for each in played)
    yield from (
        warning for warning in played[0].results[0].lint_warnings if warning.partition(": ")[2] not in errors
    )
    if errors:
        return
    taken = [
        (each.battle.name, decision, result.action)
        for each in played
        for decision, result in zip(each.battle.decisions, each.results, strict=True)
        if result.action and not result.guard
    ]
    for name, decision, action in taken:
        if wasted := _wasted_move(_battle_of(decision), action):
            yield f"({name}) {wasted}"
            break
    if _never_heals(taken):
        yield "it never heals, even at a tenth of its HP with potions in the bag"
    asks = sum(action.verb == "ask" for _, _, action in taken)
    if asks * 2 > len(taken):
        yield f"it asks in {asks} of {len(taken)} decisions, and each ask costs the player a turn"
    if any(action.verb == "run" and _battle_of(decision).foe.is_legendary for _, decision, action in taken):
        yield "it runs from a legendary Pokémon, which is then gone for good"


def _never_heals(taken: Sequence[tuple[str, Decision, Action]]) -> bool:
    """Whether it used no potion, and somewhere fought on at low HP with one in the bag."""
    cornered = False
    for _, decision, action in taken:
        potions = {item.name for item in decision.view.bag if item.role == "heal"}
        if action.verb == "use" and action.name in potions:
            return False
        battle = _battle_of(decision)
        me = decision.view.party[battle.active]
        cornered |= (
            bool(potions) and me.hp * 8 < me.max_hp and action.verb == "fight" and not _may_win(battle)
        )
    return cornered


def _may_win(battle: Battle) -> bool:
    return any(attack.usable and attack.ko_chance for attack in battle.attacks[battle.active])


def _battle_of(decision: Decision) -> Battle:
    assert decision.view.battle is not None
    return decision.view.battle


def _wasted_move(battle: Battle, action: Action) -> str:
    """A warning if the action is an attack that the foe is immune to, while another would do damage."""
    if action.verb != "fight":
        return ""
    attacks = battle.attacks[battle.active]
    used = next((attack for attack in attacks if attack.move.name == action.name), None)
    best = max((each for each in attacks if each.usable), key=lambda each: each.max_damage, default=None)
    if used and best and used.move.power and not used.effectiveness and best.max_damage:
        return f"{used.move.name} has no effect on {battle.foe.species}, and {best.move.name} has"
    return ""


@dataclass(frozen=True, slots=True)
class ActiveScript:
    source: str = ""
    """The armed script, if any."""
    error: str = ""
    """Why the script in the file is not armed, if it is not."""

    def after_write(self, source: str, report: CheckReport | None) -> "ActiveScript":
        """`report` is None for an empty file, which disarms."""
        if report is None or report.passed:
            return ActiveScript(source if report else "")
        return ActiveScript(self.source, f"the file failed its test: {first_error(report)}")

    def status(self) -> str:
        if not self.error:
            return "armed" if self.source else "none"
        return f"{'an earlier version is armed' if self.source else 'not armed'}; {self.error}"

    def answer(self, report: CheckReport | None) -> str:
        """What the writer is told about the write that led to this state."""
        if report is None:
            return "The script is empty, so none is in force and battles are yours."
        if report.passed:
            return f"{ARMED}\n{report.text()}"
        force = "The last script that passed stays in force" if self.source else "No script is in force"
        return f"Not armed. {force}.\n{report.text()}"


IMPORTED = ActiveScript("", "it came with an imported run, and only the run's owner can arm it")
"""The sandbox is no security boundary, so a stranger's script does not run until its new owner says so."""


def how_to_arm(folder: RunFolder) -> str:
    file = plain_path(folder, SCRIPT)
    command = folder.command("write", SCRIPT, "--from", file)
    return f"The imported battle script is disarmed. Read it, and if you trust it, arm it with: {command}"


class ScriptChecker:
    """Checks scripts with a view's party and bag, and caches the reports until the view changes."""

    def __init__(self, sandbox: Sandbox) -> None:
        self._sandbox = sandbox
        self._view: View | None = None
        self._reports: dict[str, CheckReport] = {}

    def test(self, source: str, view: View) -> CheckReport | None:
        if not source.strip():
            return None
        if view is not self._view:
            self._view = view
            self._reports = {}
        if source not in self._reports:
            self._reports[source] = check(source, self._sandbox, view.party, view.bag)
        return self._reports[source]


def read_script(word: str | Path) -> str:
    """The source in a file or, if there is no such file, of the example with that name."""
    name = find(str(word), EXAMPLES)
    return example(name) if name and not Path(word).is_file() else read_text(word)


def check_script(source: str, name: str = "FILE") -> None:
    """Raise `UserError` unless the script passes the mock battles."""
    with Sandbox() as sandbox:
        report = check(source, sandbox)
    if not report.passed:
        command = command_line("cyoa", "script", "test", name)
        raise UserError(f"the script would not be armed ({first_error(report)}); see `{command}`")


def load_script(word: str | Path) -> str:
    """The source that `--script` names, checked."""
    source = read_script(word)
    check_script(source, str(word))
    return source


def first_error(report: CheckReport) -> str:
    return next(iter(report.errors)).splitlines()[0]
