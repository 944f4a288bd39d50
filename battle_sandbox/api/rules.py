"""Which actions are legal in a situation, and why the others are not."""

from battle_sandbox.api.objects import Item, Member, Move
from battle_sandbox.data import Action, ItemData, MemberData, Situation, Use
from battle_sandbox.names import fold, suggestion

GUARDS = {
    "one_time": "this Pokémon can be met only once",
    "wanted": "you went looking for this Pokémon",
    "master_ball": "the script would throw the Master Ball",
}
"""What goes to the player unless the script has called `battle.allow` with its name."""


class Illegal(Exception):
    """The game does not allow the action."""


def guards(now: Situation, action: Action) -> list[str]:
    """The guards that an action must have been allowed."""
    foe = now["foe"]
    applies = {
        "one_time": now["is_wild"] and (foe["is_one_time"] or foe["is_legendary"]),
        "wanted": now["is_wild"] and foe["is_wanted"],
        "master_ball": action.verb == "use" and fold(action.name) == "masterball",
    }
    return [name for name in GUARDS if applies[name] and action.verb != "ask"]


def first_healthy(now: Situation) -> Action:
    return switch(now, min(now["switches"]))


def fight(now: Situation, move: object) -> Action:
    if not now["can_choose_move"]:
        return Action("fight")
    if move is None:
        raise Illegal("fight() got None; best_move is None when no move can do damage, so check it first")
    if not isinstance(move, Move | str):
        raise Illegal(f"fight() takes a move or its name, not {_describe(move)}")
    me = now["party"][now["active"]]
    known = next((each for each in me["moves"] if fold(each["name"]) == fold(str(move))), None)
    if known is None:
        names = [each["name"] for each in me["moves"]]
        raise Illegal(f"{me['name']} does not know {_describe(move)}{suggestion(str(move), names)}")
    if not known["usable"]:
        why = "is disabled" if known["pp"] else "has no PP left"
        raise Illegal(f"{known['name']} {why}; check move.usable")
    return Action("fight", known["name"])


def switch(now: Situation, who: object) -> Action:
    member = _member(now, who, now["switches"])
    if member["slot"] in now["switches"]:
        return Action("switch", member["name"], member["slot"])
    if not member["hp"]:
        raise Illegal(f"{member['name']} has fainted; check member.hp")
    why = "is already in battle" if member["slot"] == now["active"] else "cannot come in now"
    raise Illegal(f"{member['name']} {why}; choose from battle.bench")


def run(now: Situation) -> Action:
    if not now["is_wild"]:
        raise Illegal("there is no running from a trainer; check battle.is_wild")
    return Action("run")


def find_item(now: Situation, item: object) -> ItemData | None:
    wanted = fold(str(item))
    return next((each for each in now["bag"] if fold(each["name"]) == wanted), None)


def use_item(now: Situation, item: object, target: object) -> Action:
    if not isinstance(item, Item | str):
        raise Illegal(f"use_item() takes an item or its name, not {_describe(item)}")
    stack = find_item(now, item)
    if stack is None:
        near = suggestion(str(item), [each["name"] for each in now["bag"]], 0.6)
        raise Illegal(f"the bag has no {_describe(item)}; check battle.has() first{near}")
    name = stack["name"]
    if stack["role"] == "ball" and not now["is_wild"]:
        raise Illegal(f"{name} cannot be thrown at a trainer's Pokémon; check battle.is_wild")
    uses = _narrow(now, stack, target)
    if not uses:
        raise Illegal(f"{name} would have no effect {_on(now, stack, target)}; check battle.can_use() first")
    slot, move = min(uses, key=lambda use: _pp_left(now, use))
    return Action("use", name, slot, move)


def _narrow(now: Situation, stack: ItemData, target: object) -> list[Use]:
    """The legal uses that fit the target. None means the active Pokémon, or for a revive any other."""
    uses = stack["uses"]
    if not uses or uses[0][0] is None or (target is None and stack["role"] == "revive"):
        return uses
    if isinstance(target, Move):
        return [use for use in uses if use[0] == now["active"] and use[1] in ("", str(target))]
    slots = [slot for slot, _ in uses if slot is not None]
    slot = now["active"] if target is None else _member(now, target, slots)["slot"]
    return [use for use in uses if use[0] == slot]


def _on(now: Situation, stack: ItemData, target: object) -> str:
    if stack["role"] not in ("heal", "cure", "pp") and not stack["uses"]:
        return "now"
    return f"on {now['party'][now['active']]['name'] if target is None else target}"


def _pp_left(now: Situation, use: Use) -> int:
    slot, name = use
    moves = [] if slot is None else now["party"][slot]["moves"]
    return next((move["pp"] for move in moves if move["name"] == name), 0)


def _member(now: Situation, who: object, preferred: list[int]) -> MemberData:
    party = now["party"]
    slot = who.slot if isinstance(who, Member) else who
    if type(slot) is int:
        if not 0 <= slot < len(party):
            raise Illegal(f"there is no slot {slot}; the party's slots are 0 to {len(party) - 1}")
        return party[slot]
    if not isinstance(who, str):
        raise Illegal(f"expected a member of battle.party or its slot, not {_describe(who)}")
    named = [each for each in party if fold(who) in (fold(each["name"]), fold(each["species"]))]
    if not named:
        near = suggestion(who, [each["name"] for each in party])
        raise Illegal(f"the party has no {_describe(who)}{near}")
    return max(named, key=lambda each: each["slot"] in preferred)


def _describe(value: object) -> str:
    return repr(value)[:40]
