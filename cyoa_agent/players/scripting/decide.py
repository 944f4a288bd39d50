"""Runs a script on one decision of a real battle, for a row or the reason why the player must choose."""

from dataclasses import dataclass, field, replace

from battle_sandbox.data import Action, SandboxResult, ScriptInput
from battle_sandbox.host import Sandbox
from cyoa_agent.core.decision import Decision
from cyoa_agent.core.view import Battle
from cyoa_agent.players.scripting.convert import script_input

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
