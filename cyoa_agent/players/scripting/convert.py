"""Turns a battle decision into the sandbox's input, and answers the questions that a script asks of it.

Every field of the view's `Battle`, `Foe`, `Member`, `Matchup`, `Attack`, `KnownMove` and `Item` reaches
scripts under its own name, apart from the exceptions listed here. So a new field needs no change here.
"""

import json
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import fields
from functools import lru_cache
from operator import attrgetter
from typing import Any

from battle_sandbox.data import Action, Fields, ScriptInput
from battle_sandbox.names import fold
from cyoa_agent.core.decision import Decision, Unavailable
from cyoa_agent.core.levels import is_by_challenge
from cyoa_agent.core.view import (
    Attack,
    Battle,
    BattleChange,
    Foe,
    Item,
    KnownMove,
    Matchup,
    Member,
    SpeciesFacts,
)


def _field_names(view_class: type[Any], omit: Container[str] = ()) -> list[str]:
    return [field.name for field in fields(view_class) if field.name not in omit]


def _field_reader(view_class: type[Any], omit: Container[str] = ()) -> Callable[[object], Fields]:
    """A shallow `dataclasses.asdict`. The real one is too slow to call at every decision."""
    names = _field_names(view_class, omit)
    values = attrgetter(*names)
    return lambda instance: dict(zip(names, values(instance), strict=True))


_battle_fields = _field_reader(
    Battle,
    omit={
        "number", "kind", "boss", "active", "foe", "attacks", "catch_chances", "matchups", "other_foe",
        "other_attacks", "what_if", "faint_is_final",
    },
)  # fmt: skip
_foe_fields = _field_reader(Foe, omit={"one_time", "wanted"})
_member_fields = _field_reader(Member, omit={"ref", "moves"})
_matchup_fields = _field_reader(Matchup)
_item_fields = _field_reader(Item, omit={"key"})
_species_fields = _field_reader(SpeciesFacts, omit={"number", "owned"})

_KNOWN_MOVE_FIELDS = _field_names(KnownMove)
_ATTACK_FIELDS = _field_names(Attack, omit={"move", "usable"})
_MOVE_COLUMNS = ["usable", *_KNOWN_MOVE_FIELDS, *_ATTACK_FIELDS]
_move_values = attrgetter(*(f"move.{name}" for name in _KNOWN_MOVE_FIELDS), *_ATTACK_FIELDS)
_as_json = lru_cache(maxsize=4)(json.dumps)


def is_scriptable(decision: Decision) -> bool:
    """Whether a script may take this decision. Safari and ghost battles have rows that scripts lack."""
    battle = decision.view.battle
    return (
        decision.kind == "battle"
        and battle is not None
        and battle.kind in ("wild", "trainer")
        and any(row.verb in ("fight", "switch") for row in decision.rows)
    )


def script_input(decision: Decision) -> ScriptInput:
    """What a script sees of a scriptable decision, and what it may do."""
    view, battle = decision.view, decision.view.battle
    assert battle is not None
    can_choose_move = not any(row.verb == "fight" and not row.target for row in decision.rows)
    forbidden = {row.id.target for row in decision.unavailable if _forbids_item(row)}
    party, stakes = [], {"faint_is_final": True} if battle.faint_is_final else {}
    for member in view.party:
        others = battle.other_attacks.get(member.slot, ())
        tables = _move_tables(decision, member.slot, battle.attacks[member.slot], others)
        matchup = battle.matchups.get(member.slot) or Matchup()
        party.append({**_member_fields(member), **tables, **_matchup_fields(matchup), **stakes})
    derived = {"is_wild": battle.kind == "wild", "is_boss": battle.boss, "can_choose_move": can_choose_move}
    return ScriptInput(
        battle=_battle_fields(battle) | derived,
        active=battle.active,
        party=party,
        move_columns=_MOVE_COLUMNS,
        foe=_foe(battle, battle.foe),
        other_foe=_foe(battle, battle.other_foe) if battle.other_foe else None,
        bag=_bag([stack for stack in view.bag if stack.name not in forbidden]),
        legal=list(map(tuple, _legal_actions(decision))),
        type_chart=_as_json(view.dex.type_chart),
    )


def answer(decision: Decision, question: list[Any], last_round: Callable[[], str] = str) -> Any:
    """To what a script asks while it runs. Raises `ValueError` for what is no question."""
    view, battle = decision.view, decision.view.battle
    assert battle is not None and battle.what_if is not None
    match question:
        case ["last_round"]:
            return last_round()
        case ["species", name]:
            return next((_species(each) for each in view.dex.species if fold(each.name) == name), None)
        case ["foe_moves" | "what_if" as topic, int(slot), changes]:
            now, after = battle.matchups[slot], battle.what_if(slot, map(BattleChange._make, changes))
            if topic == "foe_moves":
                return _move_table(after.foe_attacks, None)
            slept = now.turns_asleep if after.status == "sleep" else 0
            state = {"hp": after.hp, "status": after.status, "turns_asleep": slept}
            state["turns_confused"] = now.turns_confused
            tables = _move_tables(decision, slot, after.attacks, after.other_attacks)
            return _matchup_fields(after.matchup) | state | tables
    raise ValueError(question)


def _species(facts: SpeciesFacts) -> Fields:
    fields = _species_fields(facts) | {"is_owned": facts.owned, "abilities": list(facts.abilities)}
    return dict(json.loads(json.dumps(fields)))  # Its tuples become lists.


def _move_tables(
    decision: Decision, slot: int, attacks: Sequence[Attack], others: Sequence[Attack]
) -> Fields:
    """`others` are against the second foe, if there is one."""
    battle, offered = decision.view.battle, None
    if battle and slot == battle.active and not battle.must_switch:
        names = {row.target for row in decision.rows if row.verb == "fight"}
        offered = None if "" in names else names
    tables = {"moves": _move_table(attacks, offered)}
    return tables | {"other_moves": _move_table(others, offered)} if others else tables


def _move_table(attacks: Sequence[Attack], offered: Container[str] | None) -> list[tuple[Any, ...]]:
    """The member who is choosing may use the moves that are `offered`. Others go by PP."""
    return [
        (each.move.pp > 0 if offered is None else each.move.name in offered, *_move_values(each))
        for each in attacks
    ]


def _foe(battle: Battle, foe: Foe) -> Fields:
    renamed = {"is_one_time": foe.one_time, "is_wanted": foe.wanted}
    return _foe_fields(foe) | renamed | {"catch_chances": dict(battle.catch_chances)}


def _forbids_item(row: Unavailable) -> bool:
    """Such an item is left out of the bag, so that a script which checks `has` does not try it."""
    return row.id.verb in ("use", "throw") and is_by_challenge(row.reason)


def _bag(stacks: Sequence[Item]) -> list[Fields]:
    """The bag, with the stacks of one item added up."""
    items: dict[str, Fields] = {}
    for stack in stacks:
        if stack.name in items:
            items[stack.name]["count"] += stack.count
        else:
            items[stack.name] = _item_fields(stack)
    return list(items.values())


def _legal_actions(decision: Decision) -> Iterator[Action]:
    """An action for each row, and for each target of an item."""
    members = {member.ref: member for member in decision.view.party}
    for row in decision.rows:
        row_id = str(row.id)
        match row.verb:
            case "fight":
                yield Action("fight", row.target, row_id)
                for slot, option in enumerate(row.value.options if row.value else ()):
                    yield Action("fight", row.target, row_id, option, slot)
            case "run":
                yield Action("run", row=row_id)
            case "switch":
                member = members[row.target]
                yield Action("switch", member.name, row_id, slot=member.slot)
            case "use" | "throw" if row.value is None:
                yield Action("use", row.target, row_id)
            case "use" if row.value:
                for option in row.value.options:
                    ref, _, move = option.partition("/")
                    if ref in members:
                        yield Action("use", row.target, row_id, option, members[ref].slot, move)
