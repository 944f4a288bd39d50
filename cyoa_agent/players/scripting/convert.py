"""From a decision to the sandbox's plain data, and from a script's action back to a row."""

from battle_sandbox.data import Action, FoeData, ItemData, MemberData, MoveData, Situation, Use
from cyoa_agent.decision import Attack, Battle, Decision, KnownMove, Member, Row, View


def is_scriptable(decision: Decision) -> bool:
    """Safari and ghost battles are not: they have rows of their own, which scripts know nothing of."""
    battle = decision.view.battle
    return (
        decision.kind == "battle"
        and battle is not None
        and battle.kind in ("wild", "trainer")
        and any(row.verb in ("fight", "switch") for row in decision.rows)
    )


def situation(decision: Decision, battle: Battle) -> Situation:
    """What a script sees. What is legal comes from the rows alone."""
    view, foe = decision.view, battle.foe
    rows = {row.id: row for row in decision.rows}
    slots = {member.ref: member.slot for member in view.party}
    party = [_member(member, battle.attacks.get(member.slot)) for member in view.party]
    can_choose_move = "fight" not in rows
    if can_choose_move and not battle.must_switch:
        for move in party[battle.active]["moves"]:
            move["usable"] = f"fight:{move['name']}" in rows
    return Situation(
        turn=battle.turn,
        is_wild=battle.kind == "wild",
        is_boss=battle.boss,
        opponent=battle.opponent,
        foes_left=battle.foes_left,
        escape_chance=battle.escape_chance,
        must_switch=battle.must_switch,
        can_choose_move=can_choose_move,
        active=battle.active,
        switches=[slot for ref, slot in slots.items() if f"switch:{ref}" in rows],
        party=party,
        foe=FoeData(
            species=foe.species,
            level=foe.level,
            hp=foe.hp,
            max_hp=foe.max_hp,
            hp_frac=foe.hp_frac,
            types=list(foe.types),
            status=foe.status,
            is_legendary=foe.is_legendary,
            is_owned=foe.is_owned,
            is_one_time=foe.one_time,
            is_wanted=foe.wanted,
            catch_chances=dict(battle.catch_chances),
        ),
        bag=[
            {
                **item,
                "uses": _uses(rows.get(f"use:{item['name']}") or rows.get(f"throw:{item['name']}"), slots),
            }
            for item in bag_data(view)
        ],
    )


def party_data(view: View) -> list[MemberData]:
    """The party, with no foe to aim at."""
    return [_member(member, None) for member in view.party]


def bag_data(view: View) -> list[ItemData]:
    """The bag, with the stacks of one item added up and no use yet legal."""
    items: dict[str, ItemData] = {}
    for item in view.bag:
        items.setdefault(item.name, {"name": item.name, "count": 0, "role": item.role, "uses": []})
        items[item.name]["count"] += item.count
    return list(items.values())


def answer(action: Action, decision: Decision) -> tuple[str, str | None]:
    """The row's id and value for any action but `ask`."""
    ref = None if action.slot is None else decision.view.party[action.slot].ref
    match action.verb:
        case "switch":
            return f"switch:{ref}", None
        case "use" if any(row.id == f"throw:{action.name}" for row in decision.rows):
            return f"throw:{action.name}", None
        case "use":
            return f"use:{action.name}", f"{ref}/{action.move}" if action.move else ref
    return f"{action.verb}:{action.name}" if action.name else action.verb, None


def _member(member: Member, attacks: tuple[Attack, ...] | None) -> MemberData:
    return {
        "slot": member.slot,
        "name": member.name,
        "species": member.species,
        "level": member.level,
        "hp": member.hp,
        "max_hp": member.max_hp,
        "types": list(member.types),
        "status": member.status,
        "moves": [_move(attack) for attack in attacks or map(_unaimed, member.moves)],
    }


def _unaimed(move: KnownMove) -> Attack:
    return Attack(move, move.pp > 0, 1.0, 0, 0, move.accuracy, 0.0)


def _move(attack: Attack) -> MoveData:
    move = attack.move
    return {
        "name": move.name,
        "type": move.type,
        "power": move.power,
        "accuracy": move.accuracy,
        "pp": move.pp,
        "max_pp": move.max_pp,
        "effectiveness": attack.effectiveness,
        "min_damage": attack.min_damage,
        "max_damage": attack.max_damage,
        "hit_chance": attack.hit_chance,
        "ko_chance": attack.ko_chance,
        "usable": move.pp > 0,
    }


def _uses(row: Row | None, slots: dict[str, int]) -> list[Use]:
    if row is None:
        return []
    if row.value is None:
        return [(None, "")]
    targets = (option.partition("/") for option in row.value.options)
    return [(slots[ref], move) for ref, _, move in targets if ref in slots]
