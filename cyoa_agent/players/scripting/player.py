"""A run's battle script, which the session asks before the player, and running it on one decision."""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

from battle_sandbox.data import Action
from battle_sandbox.host import Sandbox
from cyoa_agent.core.decision import Decision
from cyoa_agent.core.outcome import Outcome
from cyoa_agent.core.turn import Step
from cyoa_agent.core.view import Battle, View
from cyoa_agent.llm.messages import Json
from cyoa_agent.players.base import Choice
from cyoa_agent.players.scripting.check import ARMED, CheckReport, check
from cyoa_agent.players.scripting.convert import answer, is_scriptable, script_input
from cyoa_agent.players.scripting.reports import Log, MemoryLog, Reports, summary
from cyoa_agent.store.files import RunFiles, Write
from cyoa_agent.store.folder import RunLogs
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.schema import Manifest
from cyoa_agent.store.vfs.filesystem import Filesystem
from cyoa_agent.store.vfs.paths import SCRIPT

logger = logging.getLogger(__name__)

MAX_IDLE_DECISIONS = 30
"""Decisions in a row that a script may take without bringing a foe's HP to a new low."""
MAX_PASSES = 300
"""The same for rounds with no move to choose, as under Wrap, which are no fault of the script."""
MAX_DIALOGUE = 3_000
"""How many speeches the player can look up."""
_IMPORTED = "it came with an imported run, and only the run's owner can arm it"
"""The sandbox is no security boundary, so a stranger's script does not run until its new owner says so."""


class ScriptBattleState(NamedTuple):
    """A script's state within one battle. The field names are stored in runs."""

    number: int = 0
    """The `Battle.number` that this is about."""
    begun: bool = False
    """Whether the script has run in this battle."""
    memory: str = ""
    idle: int = 0
    """Decisions since a foe's HP last reached a new low."""
    passes: int = 0
    """Rounds with no move to choose since then, which `idle` leaves out."""
    given_up: bool = False
    """Until the next foe, or the row `script`."""
    handed_back: bool = False
    """The player has taken the row `script`, so the script may fight a one-time or hunted Pokémon."""
    lows: Mapping[str, float] = {}
    """The lowest fraction of HP seen of each foe that is still standing."""


class ScriptResult(NamedTuple):
    """The id of the row to take, in `action`. If that is empty, the script's `error` or another `reason`."""

    state: ScriptBattleState
    action: str = ""
    value: str | None = None
    reason: str = ""
    error: str = ""
    printed: str = ""
    explanation: str = ""
    """Why the row is not the action that the script took."""


def run_script(
    sandbox: Sandbox,
    source: str,
    decision: Decision,
    state: ScriptBattleState,
    last_round: Callable[[], str] = str,
) -> ScriptResult:
    """`decision` must be scriptable. `state` is the last result's, even if that was in another battle."""
    battle = decision.view.battle
    assert battle is not None
    if state.number != battle.number:
        state = ScriptBattleState(battle.number)
    state = _with_progress(state, battle)
    if state.given_up or state.idle >= MAX_IDLE_DECISIONS or state.passes >= MAX_PASSES:
        reason = "The script has made no progress for long, so this foe is yours. `script` hands it back."
        return ScriptResult(state._replace(given_up=True), reason=reason)
    data, answerer = script_input(decision), partial(answer, decision, last_round=last_round)
    if state.handed_back:
        data["allowed"] = ["one_time", "wanted"]
    result = sandbox.decide(source, data, state.memory, answer=answerer)
    if result.missing_key and not state.begun and battle.turn > 1:
        # A script armed in mid-battle has missed turn 1, on which it may set up `battle.memory`.
        result = sandbox.decide(source, {**data, "battle": data["battle"] | {"turn": 1}}, answer=answerer)
    action, printed = result.action, result.printed
    state = state._replace(begun=True, memory=result.memory)
    if action is None:
        return ScriptResult(state, error=result.error, printed=printed)
    if result.guard:
        return ScriptResult(state, reason=f"The script leaves this to you: {action.name}.", printed=printed)
    if action.verb == "ask":
        reason = f"The script asks you: {action.name or 'it gave no reason'}"
        return ScriptResult(state, reason=reason, printed=printed)
    is_pass = action.row == "fight"
    state = state._replace(idle=state.idle + (not is_pass), passes=state.passes + is_pass)
    explanation = _why_replaced(decision, action) if result.replaced else ""
    return ScriptResult(state, action.row, action.value, printed=printed, explanation=explanation)


def _why_replaced(decision: Decision, action: Action) -> str:
    if action.verb == "switch":
        return f"After a faint only switch or ask works, so {action.name}, the first healthy, came in."
    if action.row != "fight":
        return f"The game does not allow that switch or escape now, so the script used {action.name}."
    label = next(row.label for row in decision.rows if row.id == action.row)
    return f"The script's move could not be chosen (can_choose_move was False): {label}."


def _with_progress(state: ScriptBattleState, battle: Battle) -> ScriptBattleState:
    """The state, with `idle` reset if the foe's HP is at a new low."""
    prefix = f"{battle.foes_left} "
    foe = f"{prefix}{battle.foe.species} {battle.foe.level}"
    hp_frac = round(battle.foe.hp_frac, 3)
    if foe in state.lows and hp_frac >= state.lows[foe]:
        return state
    standing = {name: low for name, low in state.lows.items() if name.startswith(prefix)}
    given_up = state.given_up and foe in state.lows
    return state._replace(idle=0, passes=0, given_up=given_up, lows={**standing, foe: hp_frac})


@dataclass
class _State:
    """As a run stores it. Copies share their fields' values, so none is changed in place."""

    source: str = ""
    """The armed script, if any."""
    trouble: str = ""
    """Why the script in the file is not armed, if it is not."""
    stint: Json = field(default_factory=ScriptBattleState()._asdict)
    """The `ScriptBattleState` of the last battle."""
    notices: list[str] = field(default_factory=list)
    """For the player's next turn."""
    reported: list[int] = field(default_factory=lambda: [0, 0])
    """The last battle that has a report, and how many decisions are in it."""
    disarmings: int = 0
    """How much of the log of disarmings `source` accounts for."""

    def disarm(self, why: str) -> None:
        self.source, self.trouble = "", why

    def hand_back(self, battle: Battle) -> None:
        stint = ScriptBattleState(**self.stint)
        if stint.number != battle.number:
            stint = ScriptBattleState(battle.number)
        self.stint = stint._replace(idle=0, passes=0, given_up=False, handed_back=True)._asdict()
        if not self.source:
            self.notices = [f"No script is armed, so the battle is still yours. Write {SCRIPT} first."]

    def status(self) -> str:
        if not self.trouble:
            return "armed" if self.source else "none"
        return f"{'an earlier version is armed' if self.source else 'not armed'}; {self.trouble}"


class _Attempt(NamedTuple):
    """The script's try at the present decision, which counts only once the decision has an outcome."""

    decision: Decision
    state: _State
    was_armed: bool
    notices: list[str]
    """For the turn, if the decision is left to the player."""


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
        self._checked_with: View | None = None
        self._checks: dict[str, CheckReport] = {}
        self._state = _State(**state)
        if files is not None and files.is_just_imported and (self._state.source or self._state.trouble):
            self._state.disarm(_IMPORTED)
        self._attempt: _Attempt | None = None
        self.result = ScriptResult(ScriptBattleState())
        """What it made of the last decision that it was offered."""
        self._disarmings: Log = logs.open("disarmings") if logs else MemoryLog()
        self.reports = Reports(logs.open("battles") if logs else MemoryLog())

    def filesystem(self, history: RunReader, manifest: Manifest) -> Filesystem:
        """The player's filesystem, in which this script tests writes to its file and reports its battles."""
        filesystem = Filesystem(
            {} if self._files is None else self._files,
            dialogue=lambda: history.dialogue(MAX_DIALOGUE),
            battles=self.reports,
            on_script=lambda source: "Saved, but no script fights at this level of help.",
            script_status=lambda: "",
            templates=history.templates(manifest),
            title=manifest.cartridge.title,
        )
        if manifest.settings.assist == "menu":
            filesystem.on_script = lambda source: self._answer_write(source, filesystem.view)
            filesystem.script_status = lambda: self._once_committed(filesystem.view).status()
        return filesystem

    def choose(self, decision: Decision) -> Choice | None:
        """The script's choice, or None if the player has to make it."""
        state = self._after_writes(self._state, decision.view, by_player=False)
        was_armed = bool(state.source)
        result = ScriptResult(ScriptBattleState(**state.stint))
        if was_armed and is_scriptable(decision):
            last_round = partial(self.reports.last_heard, decision.view, *state.reported)
            result = run_script(self.sandbox, state.source, decision, result.state, last_round)
            state.stint = result.state._asdict()
        self.result = result
        if result.action:
            self._attempt = _Attempt(decision, state, was_armed, [])
            return Choice(result.action, result.value, reasoning=result.printed, source="script")
        if result.error and self.disarms:
            self._disarm(state, result.error)
        notices = [*state.notices, _reason(result)]
        self._attempt = _Attempt(decision, replace(state, notices=[]), was_armed, notices)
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
        _, state, was_armed, notices = self._attempt
        is_disarmed = was_armed and not state.source  # Any other reason is stale by the next turn.
        state.notices = notices if is_disarmed else notices[:-1]

    def on_outcome(self, outcome: Outcome) -> None:
        """The decision last given to `choose` was carried out, by whoever chose."""
        assert self._attempt
        decision, state, was_armed, _ = self._attempt
        state = self._after_writes(state, decision.view, by_player=True)
        battle, result = decision.view.battle, self.result
        if battle and outcome.action == "script":
            state.hand_back(battle)
        number, count = state.reported
        if battle and decision.kind == "battle" and (was_armed or number == battle.number):
            step = count if number == battle.number else 0
            remarks = [f"| {line}" for line in result.printed.splitlines()]
            remarks.append(result.explanation if result.action else self.remark(result))
            self.reports.add_round(decision.view, battle, outcome, step, remarks)
            state.reported = [battle.number, step + 1]
        else:
            self.reports.add_ending(number, outcome, count)
        state.disarmings = self._disarmings.size
        self._state, self._attempt = state, None

    def state(self) -> Json:
        return dict(vars(self._state))

    @property
    def awaits_owner(self) -> bool:
        """Whether the file holds an imported script, which the run's new owner has not armed."""
        imported = self._state.trouble == _IMPORTED
        for write in self._pending_writes():
            imported = _stays_imported(imported, write)
        return imported

    def close(self) -> None:
        self.sandbox.close()

    def _pending_writes(self) -> list[Write]:
        return [] if self._files is None else [each for each in self._files.pending() if each.path == SCRIPT]

    def _check(self, source: str, view: View) -> CheckReport:
        """With the view's party and bag. Reports are cached until the view changes."""
        if view is not self._checked_with:
            self._checked_with, self._checks = view, {}
        if source not in self._checks:
            self._checks[source] = check(source, self.sandbox, view.party, view.bag)
        return self._checks[source]

    def _disarm(self, state: _State, error: str) -> None:
        """The log tells other processes, such as `cyoa write`, before this turn is committed."""
        cause = f"it was disarmed in battle: {error.splitlines()[0]}"
        entry = {"source": state.source, "trouble": cause}
        if entry not in self._disarmings.read(state.disarmings):
            self._disarmings.append(entry)
            logger.warning("The battle script is off: %s", cause)
        state.disarm(cause)

    def _after_writes(self, state: _State, view: View, by_player: bool) -> _State:
        """A copy. Other people's writes count before a decision. The player's are made in it, so after."""
        state = replace(state)
        for write in self._pending_writes():
            if (write.by == "player" and not write.imported) != by_player:
                continue
            if _stays_imported(state.trouble == _IMPORTED, write):
                state.disarm(_IMPORTED)
                continue
            source = write.content if write.content.strip() else ""
            if source and not self._check(source, view).passed:
                state.trouble = f"the file failed its test: {self._check(source, view).first_error}"
            else:
                state.source, state.trouble, state.stint = source, "", ScriptBattleState()._asdict()
            if write.by == "person" or (state.trouble and not by_player):
                state.notices = [f"A person changed the script. Now: {state.status()}."]
        return state

    def _once_committed(self, view: View) -> _State:
        """What will be in force after the present turn."""
        state = self._after_writes(self._state, view, by_player=False)
        for entry in self._disarmings.read(state.disarmings):
            if entry["source"] == state.source:
                state.disarm(entry["trouble"])
        return self._after_writes(state, view, by_player=True)

    def _answer_write(self, source: str, view: View) -> str:
        state = self._once_committed(view)
        if state.trouble == _IMPORTED:
            return f"Saved, but {state.status()}. To start a script of your own, write an empty one first."
        if not source.strip():
            return "The script is empty, so none is in force and battles are yours."
        report = self._check(source, view)
        if report.passed:
            return f"{ARMED}\n{report.text()}"
        force = "The last script that passed stays in force" if state.source else "No script is in force"
        return f"Not armed. {force}.\n{report.text()}"


def _stays_imported(was_imported: bool, write: Write) -> bool:
    """A stranger's code is not even tested. A player that edits it cannot vouch for it."""
    is_owners = write.outside or write.by != "player"
    return bool(write.content.strip()) and (write.imported or (was_imported and not is_owners))


def _reason(result: ScriptResult) -> str:
    """Why the player has to choose."""
    if not result.error:
        return result.reason
    return f"The script failed and is disarmed, so battles are yours until you mend {SCRIPT}. {result.error}"
