"""Keeping the party fit to go on."""

from cyoa_agent.core.decision import Decision
from cyoa_agent.core.goals import ace_of
from cyoa_agent.core.view import Member
from cyoa_agent.players.base import Choice

_HURT = 0.5
_FEW_ATTACKS = 14
_FULL_BAG = 18
_NEAR = 60
"""Steps to a Pokémon Center that are worth walking to save a potion."""


def attacks_left(member: Member) -> int:
    return sum(move.pp for move in member.moves if move.power)


def upkeep(decision: Decision) -> Choice | None:
    if not decision.view.party:
        return None
    ace, rows = ace_of(decision.view), {row.verb: row for row in decision.rows}
    hurt = ace.hp < ace.max_hp * _HURT or ace.status in ("poison", "burn", "freeze")
    spent = attacks_left(ace) < _FEW_ATTACKS
    heal = rows.get("heal")
    if hurt and "mend" in rows and not (heal and (spent or heal.figures["steps"] <= _NEAR)):
        return Choice("mend", summary=f"{ace.name} is hurt; use the bag.")
    if heal and (hurt or spent):
        return Choice("heal", summary=f"{ace.name} is {'hurt' if hurt else 'short of PP'}.")
    return None


def make_room(decision: Decision, keep: tuple[str, ...]) -> Choice | None:
    bag = decision.view.bag
    junk = [item.name for item in bag if not item.key and item.name not in keep]
    if junk and len(bag) >= _FULL_BAG:
        return Choice("bag", f"toss {', '.join(junk)}", summary="Make room in the bag.")
    return None
