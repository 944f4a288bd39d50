"""One decision of a real battle, put to a script: either a row, or why the player must choose."""

from dataclasses import dataclass, field, replace

from battle_sandbox.data import Result, Situation
from battle_sandbox.host.process import Sandbox
from cyoa_agent.decision import Battle, Decision, InvalidChoice
from cyoa_agent.players.scripting.convert import answer, situation

PATIENCE = 30
"""Decisions in a row that a script may take without bringing a foe's HP to a new low."""


@dataclass(frozen=True, slots=True)
class ScriptBattleState:
    """What a script has done in one battle, as plain data."""

    number: int = 0
    begun: bool = False
    memory: str = ""
    idle: int = 0
    given_up: bool = False
    lows: dict[str, float] = field(default_factory=dict)
    """The lowest share of HP seen of each foe that is still standing."""


@dataclass(frozen=True, slots=True)
class Advice:
    """A row to take. Or none, with the `error` that the script made or another `reason`."""

    stint: ScriptBattleState
    action: str = ""
    value: str | None = None
    reason: str = ""
    error: str = ""
    printed: str = ""


def consult(sandbox: Sandbox, source: str, decision: Decision, stint: ScriptBattleState) -> Advice:
    """`decision` must be scriptable. `stint` is the last advice's, from whichever battle."""
    battle = decision.view.battle
    assert battle is not None
    if stint.number != battle.number:
        stint = ScriptBattleState(battle.number)
    stint = _with_progress(stint, battle)
    if stint.given_up or stint.idle >= PATIENCE:
        reason = f"The script made no progress in {PATIENCE} decisions, so the rest of this battle is yours."
        return Advice(replace(stint, given_up=True), reason=reason)
    result = _run(sandbox, source, situation(decision, battle), stint)
    advice = Advice(replace(stint, begun=True, memory=result.memory), printed=result.printed)
    if result.action is None:
        return replace(advice, error=result.error)
    if result.guard:
        return replace(advice, reason=f"The script leaves this to you: {result.action.name}.")
    if result.action.verb == "ask":
        return replace(advice, reason=f"The script asks you: {result.action.name or 'it gave no reason'}")
    try:
        row, value = decision.select(*answer(result.action, decision))
    except InvalidChoice as error:
        return replace(advice, reason=f"The script chose {result.action}, but {error}.")
    return replace(advice, stint=replace(advice.stint, idle=stint.idle + 1), action=row.id, value=value)


def _run(sandbox: Sandbox, source: str, now: Situation, stint: ScriptBattleState) -> Result:
    result = sandbox.decide(source, now, stint.memory)
    if "KeyError" in result.error and not stint.begun and now["turn"] > 1:
        # Armed in mid-battle, it has missed the turn on which it would have set up its memory.
        return sandbox.decide(source, {**now, "turn": 1})
    return result


def _with_progress(stint: ScriptBattleState, battle: Battle) -> ScriptBattleState:
    prefix = f"{battle.foes_left} "
    foe = f"{prefix}{battle.foe.species} {battle.foe.level}"
    share = round(battle.foe.hp_frac, 3)
    if share >= stint.lows.get(foe, 2):
        return stint
    standing = {name: low for name, low in stint.lows.items() if name.startswith(prefix)}
    return replace(stint, idle=0, lows={**standing, foe: share})
