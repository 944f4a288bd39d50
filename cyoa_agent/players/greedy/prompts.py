"""The answers of `greedy` outside the overworld: questions, new moves, and battles that no script takes."""

from cyoa_agent.core.decision import Decision, Row
from cyoa_agent.core.view import Battle, MoveFacts, View
from cyoa_agent.players.base import Choice
from cyoa_agent.players.greedy.moves import best_to_forget, lacking, learners, pp_uses

_MAX_AGREED = 4
"""Questions in a row. After that it says no, since some are asked again until one does."""
_GOOD_ODDS = 0.5


def answer(decision: Decision, asked: int) -> Row | None:
    """None if it has no rule for this menu."""
    rows = {row.id: row for row in decision.rows if not (row.value and row.value.required)}
    if decision.kind == "battle" and decision.view.battle:
        return _in_battle(list(rows.values()), decision.view.battle, decision.view)
    if decision.kind == "learn-move":
        return _about_a_move(decision)
    gifts = [row.id for row in rows.values() if row.verb == "give" and not row.irreversible]
    names = [row.id for row in rows.values() if row.verb == "name"]
    eager = ["yes", *gifts] if asked <= _MAX_AGREED or asked % 2 == 0 else []
    liked = [*eager, "keep:always", "keep", *names, "stay", "no", "leave"]
    return next((row for row_id in liked for row in rows.values() if row.id == row_id), None)


def refill(decision: Decision) -> Choice | None:
    """An item for a Pokémon in battle that has no PP. Struggle may not even hurt the foe."""
    view = decision.view
    active = view.party[view.battle.active] if view.battle and view.party else None
    if not active or any(move.pp for move in active.moves):
        return None
    return next((Choice(row.id, whom) for row, whom in pp_uses(decision.rows, active, view)), None)


def _about_a_move(decision: Decision) -> Row | None:
    old = {row.target: row for row in decision.rows if row.verb == "forget"}
    skip = next((row for row in decision.rows if row.verb == "skip"), None)
    if not (skip and old):
        return skip
    new, view = skip.figures, decision.view
    move = MoveFacts(new["move"], new["type"], new["power"], new["accuracy"], new["pp"], new["effect"])
    gain, name = best_to_forget(move, old, view.party[new["slot"]], view)
    return old[name] if gain > 1 else skip


def _in_battle(rows: list[Row], battle: Battle, view: View) -> Row | None:
    """Catch what is wanted, and else hit hardest. Failing that, run or send in the strongest."""
    foe, machines = battle.foe, lacking(view)
    is_wanted = foe.wanted and (not machines or foe.species in learners(machines, view))
    levels = {member.ref: member.level for member in view.party}

    def rank(row: Row) -> tuple[int, float]:
        figures = row.figures
        match row.verb:
            case "throw" if is_wanted or (foe.one_time and figures["catch_chance"] > _GOOD_ODDS):
                return 5, figures["catch_chance"] - row.irreversible
            case "fight":
                damage = figures.get("min_damage", 0) + figures.get("max_damage", 0)
                return (4 if damage or not row.target else 1), damage * figures.get("hit_chance", 1)
            case "run":
                return 3, 0
            case "switch":
                slot = next(member.slot for member in view.party if member.ref == row.target)
                can_hurt = any(attack.usable and attack.max_damage for attack in battle.attacks.get(slot, ()))
                return (2 if can_hurt else 0), levels[row.target]
        return -1, 0

    best = max(rows, key=rank, default=None)
    return best if best and rank(best)[0] >= 0 else None
