"""A run's battle script, which the session asks before the player, and running it on one decision."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from battle_sandbox.data import Action, SandboxResult, ScriptInput
from battle_sandbox.host import Sandbox
from cyoa_agent.core.decision import Decision
from cyoa_agent.core.outcome import Outcome
from cyoa_agent.core.turn import Step
from cyoa_agent.core.view import Battle, View
from cyoa_agent.llm.messages import Json
from cyoa_agent.players.base import Choice
from cyoa_agent.players.scripting.check import IMPORTED, ActiveScript, ScriptChecker
from cyoa_agent.players.scripting.convert import is_scriptable, script_input
from cyoa_agent.players.scripting.reports import Log, MemoryLog, Reports, closing_entry, report_entry, summary
from cyoa_agent.store.files import RunFiles, Write
from cyoa_agent.store.folder import RunLogs
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.schema import Manifest
from cyoa_agent.store.vfs.filesystem import Filesystem
from cyoa_agent.store.vfs.paths import SCRIPT

MAX_IDLE_DECISIONS = 30
"""Decisions in a row that a script may take without bringing a foe's HP to a new low."""


@dataclass(frozen=True, slots=True)
class ScriptBattleState:
    """A script's state within one battle. The field names are stored in runs."""

    number: int = 0
    """The `Battle.number` that this is about."""
    begun: bool = False
    """Whether the script has run in this battle."""
    memory: str = ""
    idle: int = 0
    """Decisions since a foe's HP last reached a new low."""
    given_up: bool = False
    lows: dict[str, float] = field(default_factory=dict)
    """The lowest fraction of HP seen of each foe that is still standing."""


@dataclass(frozen=True, slots=True)
class ScriptResult:
    """The id of the row to take, in `action`. If that is empty, the script's `error` or another `reason`."""

    state: ScriptBattleState
    action: str = ""
    value: str | None = None
    reason: str = ""
    error: str = ""
    printed: str = ""
    explanation: str = ""
    """Why the row is not the action that the script took."""

    @property
    def remarks(self) -> list[str]:
        """For the battle's report."""
        return [*(f"| {line}" for line in self.printed.splitlines()), *filter(None, [self.explanation])]


def run_script(sandbox: Sandbox, source: str, decision: Decision, state: ScriptBattleState) -> ScriptResult:
    """`decision` must be scriptable. `state` is the last result's, even if that was in another battle."""
    battle = decision.view.battle
    assert battle is not None
    if state.number != battle.number:
        state = ScriptBattleState(battle.number)
    state = _with_progress(state, battle)
    if state.given_up or state.idle >= MAX_IDLE_DECISIONS:
        reason = (
            f"The script made no progress in {MAX_IDLE_DECISIONS} decisions, "
            "so the rest of this battle is yours."
        )
        return ScriptResult(replace(state, given_up=True), reason=reason)
    result = _execute(sandbox, source, script_input(decision), state)
    action, printed = result.action, result.printed
    state = replace(state, begun=True, memory=result.memory)
    if action is None:
        return ScriptResult(state, error=result.error, printed=printed)
    if result.guard:
        return ScriptResult(state, reason=f"The script leaves this to you: {action.name}.", printed=printed)
    if action.verb == "ask":
        reason = f"The script asks you: {action.name or 'it gave no reason'}"
        return ScriptResult(state, reason=reason, printed=printed)
    state, explanation = replace(state, idle=state.idle + 1), _explanation(decision, action, result.replaced)
    return ScriptResult(state, action.row, action.value, printed=printed, explanation=explanation)


def _explanation(decision: Decision, action: Action, replaced: bool) -> str:
    if not replaced:
        return ""
    if action.verb == "switch":
        return f"After a faint only switch or ask works, so {action.name}, the first healthy, came in."
    label = next(row.label for row in decision.rows if row.id == action.row)
    return f"The script's move could not be chosen (can_choose_move was False): {label}."


def _execute(sandbox: Sandbox, source: str, data: ScriptInput, state: ScriptBattleState) -> SandboxResult:
    result = sandbox.decide(source, data, state.memory)
    if result.missing_key and not state.begun and data["battle"]["turn"] > 1:
        # A script armed in mid-battle has missed turn 1, on which it may set up `battle.memory`.
        return sandbox.decide(source, {**data, "battle": data["battle"] | {"turn": 1}})
    return result


def _with_progress(state: ScriptBattleState, battle: Battle) -> ScriptBattleState:
    """The state, with `idle` reset if the foe's HP is at a new low."""
    prefix = f"{battle.foes_left} "
    foe = f"{prefix}{battle.foe.species} {battle.foe.level}"
    hp_frac = round(battle.foe.hp_frac, 3)
    if foe in state.lows and hp_frac >= state.lows[foe]:
        return state
    standing = {name: low for name, low in state.lows.items() if name.startswith(prefix)}
    return replace(state, idle=0, lows={**standing, foe: hp_frac})


logger = logging.getLogger(__name__)

MAX_DIALOGUE = 3_000
"""How many speeches the player can look up."""


@dataclass(frozen=True, slots=True)
class _State:
    active: ActiveScript = field(default_factory=ActiveScript)
    battle: ScriptBattleState = field(default_factory=ScriptBattleState)
    notices: tuple[str, ...] = ()
    """For the player's next turn."""
    reported: tuple[int, int] = (0, 0)
    """The last battle that has a report, and how many decisions are in it."""
    disarmings: int = 0
    """How much of the log of disarmings `active` accounts for."""


@dataclass(frozen=True, slots=True)
class _Attempt:
    """The script's try at the present decision, which counts only once the decision has an outcome."""

    decision: Decision
    state: _State
    was_armed: bool
    remarks: list[str]
    """For the battle's report."""
    notices: tuple[str, ...] = ()


class BattleScript:
    """Its state changes only in `on_outcome`, so a turn that is asked again is shown the same."""

    disarms = True
    """Whether an error in battle switches the script off."""

    def __init__(
        self,
        state: Mapping[str, Any],
        files: RunFiles | None = None,
        logs: RunLogs | None = None,
        sandbox: Sandbox | None = None,
    ) -> None:
        """With no run's `files` and `logs`, the script is `state["source"]`, and reports stay in memory."""
        self._files = files
        self.sandbox = sandbox or Sandbox()
        self._checker = ScriptChecker(self.sandbox)
        self._state = _State(
            ActiveScript(state.get("source", ""), state.get("trouble", "")),
            ScriptBattleState(**state.get("stint", {})),
            tuple(state.get("notices", ())),
            tuple(state.get("reported", (0, 0))),
            state.get("disarmings", 0),
        )
        if files is not None and files.is_just_imported and self._state.active != ActiveScript():
            self._state = replace(self._state, active=IMPORTED)
        self._attempt: _Attempt | None = None
        self.result = ScriptResult(self._state.battle)
        """What it made of the last decision that it was offered."""
        self._battles: Log = logs.open("battles") if logs else MemoryLog()
        self._disarmings: Log = logs.open("disarmings") if logs else MemoryLog()
        self.reports = Reports(self._battles)

    def filesystem(self, history: RunReader, manifest: Manifest) -> Filesystem:
        """The player's filesystem, in which this script tests writes to its file and reports its battles."""
        filesystem = Filesystem(
            {} if self._files is None else self._files,
            dialogue=lambda: history.dialogue(MAX_DIALOGUE),
            battles=self.reports,
            on_script=lambda source: "Saved, but no script fights at this level of help.",
            script_status=lambda: "",
            templates=history.templates(manifest),
        )
        if manifest.settings.assist == "menu":
            filesystem.on_script = lambda source: self._answer_write(source, filesystem.view)
            filesystem.script_status = lambda: self._active_now(filesystem.view).status()
        return filesystem

    def choose(self, decision: Decision) -> Choice | None:
        """The script's choice, or None if the player has to make it."""
        state = self._after_writes(self._state, decision.view, by_player=False)
        result = ScriptResult(state.battle)
        if state.active.source and is_scriptable(decision):
            result = run_script(self.sandbox, state.active.source, decision, state.battle)
            state = replace(state, battle=result.state)
        self.result = result
        was_armed = bool(state.active.source)
        if result.action:
            self._attempt = _Attempt(decision, state, was_armed, result.remarks)
            return Choice(result.action, result.value, reasoning=result.printed, source="script")
        if result.error and self.disarms:
            state = self._disarm(state, result.error)
        remarks, notices = [*result.remarks, self.remark(result)], (*state.notices, _reason(result))
        self._attempt = _Attempt(decision, replace(state, notices=()), was_armed, remarks, notices)
        return None

    def remark(self, result: ScriptResult) -> str:
        """What the battle's report says of a decision that the script did not make."""
        return f"The player chose. {_reason(result)}".strip()

    def notices(self, steps: Sequence[Step]) -> list[str]:
        """For the turn that `choose` left to the player: what the script has done, and why it stopped."""
        reasons = self._attempt.notices if self._attempt else ()
        lines = (summary(steps), *self.reports.lessons(steps), *reasons)
        return [line for line in lines if line]

    def postpone_notices(self) -> None:
        """The decision that `choose` left to the player is taken from its queue, so no turn shows them."""
        assert self._attempt
        attempt = self._attempt
        *notices, reason = attempt.notices
        if attempt.was_armed and not attempt.state.active.source:  # Any other reason is stale by then.
            notices.append(reason)
        self._attempt = replace(attempt, state=replace(attempt.state, notices=tuple(notices)))

    def on_outcome(self, outcome: Outcome) -> None:
        """The decision last given to `choose` was carried out, by whoever chose."""
        assert self._attempt
        attempt, self._attempt = self._attempt, None
        decision = attempt.decision
        state = self._after_writes(attempt.state, decision.view, by_player=True)
        battle = decision.view.battle
        number, count = state.reported
        if battle and decision.kind == "battle" and (attempt.was_armed or number == battle.number):
            step = count if number == battle.number else 0
            self._battles.append(report_entry(decision, battle, outcome, step, attempt.remarks))
            state = replace(state, reported=(battle.number, step + 1))
        elif closing := closing_entry(number, outcome, count):
            self._battles.append(closing)
        self._state = replace(state, disarmings=self._disarmings.size)

    def state(self) -> Json:
        state = self._state
        return {
            "source": state.active.source,
            "trouble": state.active.error,
            "stint": asdict(state.battle),
            "notices": list(state.notices),
            "reported": list(state.reported),
            "disarmings": state.disarmings,
        }

    @property
    def awaits_owner(self) -> bool:
        """Whether the file holds an imported script, which the run's new owner has not armed."""
        active = self._state.active
        for write in self._pending_writes():
            if write.path == SCRIPT:
                active = IMPORTED if _stays_disarmed(active, write) else ActiveScript()
        return active == IMPORTED

    def close(self) -> None:
        self.sandbox.close()

    def _pending_writes(self) -> Sequence[Write]:
        return () if self._files is None else self._files.pending()

    def _disarm(self, state: _State, error: str) -> _State:
        """The log tells other processes, such as `cyoa write`, before this turn is committed."""
        cause = f"it was disarmed in battle: {error.splitlines()[0]}"
        entry = {"source": state.active.source, "trouble": cause}
        if entry not in self._disarmings.read(state.disarmings):
            self._disarmings.append(entry)
            logger.warning("The battle script is off: %s", cause)
        return replace(state, active=ActiveScript("", cause))

    def _after_writes(self, state: _State, view: View, by_player: bool) -> _State:
        """Other people's writes count before a decision. The player's are made in it, so count after."""
        for write in self._pending_writes():
            if write.path == SCRIPT and _is_in_turn(write) == by_player:
                if _stays_disarmed(state.active, write):
                    state = replace(state, active=IMPORTED)
                    continue
                active = state.active.after_write(write.content, self._checker.test(write.content, view))
                state = replace(
                    state, active=active, battle=state.battle if active.error else ScriptBattleState()
                )
                if write.by == "person" or (active.error and not by_player):
                    state = replace(state, notices=(f"A person changed the script. Now: {active.status()}.",))
        return state

    def _active_now(self, view: View) -> ActiveScript:
        """What will be in force once the present turn is committed."""
        state = self._after_writes(self._state, view, by_player=False)
        for entry in self._disarmings.read(state.disarmings):
            if entry["source"] == state.active.source:
                state = replace(state, active=ActiveScript("", entry["trouble"]))
        return self._after_writes(state, view, by_player=True).active

    def _answer_write(self, source: str, view: View) -> str:
        if (active := self._active_now(view)) == IMPORTED:
            return f"Saved, but {active.status()}. To start a script of your own, write an empty one first."
        return active.answer(self._checker.test(source, view))


def _is_in_turn(write: Write) -> bool:
    return write.by == "player" and not write.imported


def _stays_disarmed(active: ActiveScript, write: Write) -> bool:
    """A stranger's code is not even tested. A player that edits it cannot vouch for it."""
    is_owners = write.outside or write.by != "player"
    return bool(write.content.strip()) and (write.imported or (active == IMPORTED and not is_owners))


def _reason(result: ScriptResult) -> str:
    """Why the player has to choose."""
    if not result.error:
        return result.reason
    return f"The script failed and is disarmed, so battles are yours until you mend {SCRIPT}. {result.error}"
