"""Any player, with a battle script that takes its battle decisions."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from battle_sandbox.host.process import Sandbox
from cyoa_agent.decision import Decision, Outcome, View
from cyoa_agent.decision.turn import Turn
from cyoa_agent.players.base import SCRIPT_PATH, Choice, Json, Player, PlayerContext
from cyoa_agent.players.scripting.convert import is_scriptable
from cyoa_agent.players.scripting.decide import ScriptBattleState, ScriptResult, run_script
from cyoa_agent.players.scripting.install import ActiveScript, ScriptChecker, check_script, load_script
from cyoa_agent.players.scripting.reports import Reports, report_entry, summary

__all__ = ["Scripted", "check_script", "load_script", "wrap"]


@dataclass(frozen=True, slots=True)
class _State:
    arming: ActiveScript = field(default_factory=ActiveScript)
    stint: ScriptBattleState = field(default_factory=ScriptBattleState)
    notices: tuple[str, ...] = ()
    """For the player's next turn."""
    reported: tuple[int, int] = (0, 0)
    """The last battle that has a report, and how many decisions are in it."""
    disarmings: int = 0
    """How much of the log of disarmings `arming` accounts for."""


class Scripted:
    """Its state changes only when a decision is made, so a turn that is asked again is shown the same."""

    def __init__(self, inner: Player, seat: PlayerContext, state: Mapping[str, Any]) -> None:
        self._inner, self._seat = inner, seat
        self._sandbox = Sandbox()
        self._tester = ScriptChecker(self._sandbox)
        self._state = _State(
            ActiveScript(state.get("source", ""), state.get("trouble", "")),
            ScriptBattleState(**state.get("stint", {})),
            tuple(state.get("notices", ())),
            tuple(state.get("reported", (0, 0))),
            state.get("disarmings", 0),
        )
        self._to_report: tuple[Decision, list[str]] | None = None
        self._battles, self._disarmings = seat.log("battles"), seat.log("disarmings")
        seat.filesystem.on_script = self._answer_write
        seat.filesystem.script_status = lambda: self._arming_now().status()
        seat.filesystem.battles = Reports(self._battles)
        if seat.options.assist != "menu":
            seat.filesystem.on_script = lambda source: "Saved, but no script fights at this level of help."
            seat.filesystem.script_status = lambda: ""

    def choose(self, turn: Turn) -> Choice:
        decision = turn.decision
        state = self._after_writes(self._state, decision.view, by_player=False)
        advice = ScriptResult(state.stint)
        if state.arming.source and is_scriptable(decision):
            advice = run_script(self._sandbox, state.arming.source, decision, state.stint)
            state = replace(state, stint=advice.state)
        reported = bool(state.arming.source)
        remarks = [f"| {line}" for line in advice.printed.splitlines()]
        if advice.action:
            choice = Choice(advice.action, advice.value, reasoning=advice.printed, scripted=True)
            if meanwhile := getattr(self._inner, "meanwhile", None):  # A model keeps its prompt cache warm.
                meanwhile()
        else:
            if advice.error:
                state = self._disarm(state, advice.error)
                advice = replace(advice, reason=_disarmed(advice.error))
            choice = self._ask(turn, [summary(turn.steps), *state.notices, advice.reason])
            state = replace(state, notices=())
            remarks.append(f"The player chose. {advice.reason}".strip())
        state = self._after_writes(state, decision.view, by_player=True)
        self._state = replace(state, disarmings=self._disarmings.size)
        battle = decision.view.battle
        wanted = battle and decision.kind == "battle" and (reported or state.reported[0] == battle.number)
        self._to_report = (decision, remarks) if wanted else None
        return choice

    def saw(self, outcome: Outcome) -> None:
        """Take note of what came of the last choice. Call this before `state`."""
        if self._to_report is None:
            return
        (decision, remarks), self._to_report = self._to_report, None
        if battle := decision.view.battle:
            number, count = self._state.reported
            step = count if number == battle.number else 0
            self._battles.append(report_entry(decision, battle, outcome, step, remarks))
            self._state = replace(self._state, reported=(battle.number, step + 1))

    def state(self) -> Json:
        state = self._state
        return {
            "source": state.arming.source,
            "trouble": state.arming.error,
            "stint": asdict(state.stint),
            "notices": list(state.notices),
            "reported": list(state.reported),
            "disarmings": state.disarmings,
        }

    def close(self) -> None:
        self._sandbox.close()

    def _ask(self, turn: Turn, notices: list[str]) -> Choice:
        turn = replace(turn, notices=(*turn.notices, *filter(None, notices)))
        choice = self._inner.choose(turn)
        return replace(choice, shown=choice.shown or turn)

    def _disarm(self, state: _State, error: str) -> _State:
        """The log tells other processes, such as `cyoa write`, before this turn is committed."""
        trouble = f"it was disarmed in battle: {error.splitlines()[0]}"
        entry = {"source": state.arming.source, "trouble": trouble}
        if entry not in self._disarmings.read(state.disarmings):
            self._disarmings.append(entry)
            self._seat.warn(f"The battle script is off: {trouble}")
        return replace(state, arming=ActiveScript("", trouble))

    def _after_writes(self, state: _State, view: View, by_player: bool) -> _State:
        """Other people's writes count before a decision. The player's are made in it, so count after."""
        for write in self._seat.files.pending():
            if write.path == SCRIPT_PATH and (write.by == "player") == by_player:
                arming = state.arming.after_write(write.content, self._tester.test(write.content, view))
                state = replace(
                    state, arming=arming, stint=state.stint if arming.error else ScriptBattleState()
                )
                if write.by == "person" or (arming.error and not by_player):
                    state = replace(state, notices=(f"A person changed the script. Now: {arming.status()}.",))
        return state

    def _arming_now(self) -> ActiveScript:
        """What will be in force once the present turn is committed."""
        view = self._seat.filesystem.view
        state = self._after_writes(self._state, view, by_player=False)
        for entry in self._disarmings.read(state.disarmings):
            if entry["source"] == state.arming.source:
                state = replace(state, arming=ActiveScript("", entry["trouble"]))
        return self._after_writes(state, view, by_player=True).arming

    def _answer_write(self, source: str) -> str:
        return self._arming_now().answer(self._tester.test(source, self._seat.filesystem.view))


def _disarmed(error: str) -> str:
    return f"The script failed and is disarmed, so battles are yours until you mend {SCRIPT_PATH}. {error}"


def wrap(inner: Player, seat: PlayerContext, state: Mapping[str, Any]) -> Scripted:
    return Scripted(inner, seat, state)
