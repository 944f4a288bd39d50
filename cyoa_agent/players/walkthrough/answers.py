"""The walkthrough's answers to whatever comes up between its steps, and keeping the party fit to go on."""

from cyoa_agent.core.decision import Decision, Row
from cyoa_agent.core.goals import ace_of
from cyoa_agent.core.turn import Turn
from cyoa_agent.players.base import Choice
from cyoa_agent.players.walkthrough.plan import Plan

_MAX_MOVES = 4
_HURT = 0.5
_FEW_ATTACKS = 14
_PLAYER_NAME = "RED"
"""For a game that suggests none."""
_NEAR = 60
"""Steps to a Pokémon Center that are worth walking to save a potion."""


def answer(decision: Decision, plan: Plan) -> Choice:
    match decision.kind:
        case "battle":
            return _battle(decision)
        case "naming":
            return _name(decision, plan)
        case "learn-move":
            return _learn(decision, plan)
    row = next((row for row in decision.rows if row.id in ("yes", "leave")), decision.rows[0])
    return Choice(row.id, summary="Agree." if row.id == "yes" else "Move on.")


def refusal(turn: Turn, plan: Plan) -> Choice | None:
    heard = [speech.text for step in turn.steps for speech in step.outcome.all_heard]
    if turn.decision.kind == "question" and heard and any(words in heard[-1] for words in plan.declines):
        return Choice("no", summary="Decline.")
    return None


def _name(decision: Decision, plan: Plan) -> Choice:
    if plan.nickname and decision.view.place and "starter" not in decision.view.milestones:
        return Choice("name", plan.nickname, summary="Name the starter.")
    ids = [row.id for row in decision.rows if not row.value]
    if not ids:
        return Choice("name", _PLAYER_NAME, summary="That name will do.")
    return Choice("keep:always" if "keep:always" in ids else ids[0], summary="That name will do.")


def with_move_to_forget(value: str, decision: Decision, plan: Plan) -> str:
    """Add the worst move to `teach:TM NAME`, if one must go and the new one is better."""
    action, _, ref = value.partition(" ")
    bag = (row.value.rows for row in decision.rows if row.id == "bag" and row.value)
    row = next((row for rows in bag for row in rows if row.id == action and row.verb == "teach"), None)
    member = next((member for member in decision.view.party if member.ref == ref), None)
    if not (row and row.value and member and len(member.moves) == _MAX_MOVES):
        return value
    known = [move.name for move in member.moves if f"{ref}/{move.name}" in row.value.options]
    worst = max([row.figures["move"], *known], key=plan.rank)
    return f"{value}/{worst}" if worst in known else value


def _learn(decision: Decision, plan: Plan) -> Choice:
    """Drop the worst of the five. `skip` drops the new one."""

    def rank(row: Row) -> int:
        move = row.target or row.figures.get("move", "")
        return plan.rank(move) + (row.verb == "skip" and move not in plan.moves)

    rows = (row for row in decision.rows if row.verb in ("forget", "skip"))
    return Choice(max(rows, key=rank).id, summary="Keep the four best moves.")


def _battle(decision: Decision) -> Choice:
    """For the decisions that no script takes: catch what is wanted, flee ghosts, and else hit hardest."""
    battle = decision.view.battle
    assert battle is not None
    foe, rows = battle.foe, decision.rows
    balls = [row for row in rows if row.verb == "throw" and (row.target != "MasterBall" or foe.is_legendary)]
    if balls and (foe.wanted or foe.is_legendary):
        ball = max(balls, key=lambda row: battle.catch_chances[row.target])
        return Choice(ball.id, summary=f"Catch {foe.species}.")
    attacks = [row for row in rows if row.verb == "fight"]
    if any(row.verb == "run" for row in rows) and (battle.kind != "wild" or (attacks and foe.wanted)):
        return Choice("run", summary="Nothing to gain here.")
    if attacks:
        best = max(
            attacks, key=lambda row: row.figures.get("max_damage", 0) * row.figures.get("hit_chance", 1)
        )
        return Choice(best.id, summary=f"Hit {foe.species} as hard as possible.")
    levels = {member.ref: member.level for member in decision.view.party}
    return Choice(max(rows, key=lambda row: levels.get(row.target, 0)).id, summary="Send in the strongest.")


def upkeep(decision: Decision, plan: Plan) -> Choice | None:
    if not (plan.upkeep and decision.view.party):
        return None
    ace, rows = ace_of(decision.view), {row.verb: row for row in decision.rows}
    hurt = ace.hp < ace.max_hp * _HURT or ace.status in ("poison", "burn", "freeze")
    spent = sum(move.pp for move in ace.moves if move.power) < _FEW_ATTACKS
    heal = rows.get("heal")
    if hurt and "mend" in rows and not (heal and (spent or heal.figures["steps"] <= _NEAR)):
        return Choice("mend", summary=f"{ace.name} is hurt; use the bag.")
    if heal and (hurt or spent):
        return Choice("heal", summary=f"{ace.name} is {'hurt' if hurt else 'short of PP'}.")
    return None


def make_room(decision: Decision, plan: Plan) -> Choice | None:
    bag = decision.view.bag
    junk = [item.name for item in bag if not item.key and item.name not in plan.items]
    if plan.upkeep and junk and len(bag) >= plan.full_bag:
        return Choice("bag", f"toss {', '.join(junk)}", summary="Make room in the bag.")
    return None
