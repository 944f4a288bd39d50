"""Keeping the party fit and the bag useful. `greedy` does any of these that is due before it explores."""

import math
from collections.abc import Iterator, Sequence

from cyoa_agent.core.decision import Decision, Row
from cyoa_agent.core.goals import ace_of
from cyoa_agent.core.values import Entries, Entry, Orders
from cyoa_agent.core.view import Item, Member, View
from cyoa_agent.players.base import Choice
from cyoa_agent.players.greedy.memory import Experience, inside
from cyoa_agent.players.greedy.moves import facts_of, lacking, learners, pp_uses, pupil, strength

_HURT, _SPENT = 0.6, 0.3
"""The shares of its HP and of its PP below which the strongest Pokémon is seen to."""
_HURT_AND_ALONE = 0.75
"""The share of its HP when no nurse can be reached."""
_INDOORS, _NEAR = 15, 60
"""Steps to a nurse that are worth any healing, and that are worth saving a potion."""
_STACKS = {"heal": 3, "ball": 2, "repel": 2, "revive": 2, "cure": 2, "pp": 2, "rope": 1}
"""How many stacks to keep of each role, the most useful role first."""
_STOCK = {"ball": 6, "cure": 3, "heal": 12, "repel": 12, "revive": 5}
"""How many to buy of each role, in this order."""
_RESERVE = 500
"""The money to keep for fees, and as much again for each badge."""
_TOYS = ("rod", "finder", "town_map", "coin_case")
_ROOM_TO_MAKE = 3


def chores(decision: Decision, memory: Experience) -> Iterator[Choice]:
    view = decision.view
    if not view.party:
        return
    rows = {str(row.id): row for row in decision.rows}
    bag, pc = inside(rows.get("bag")), inside(rows.get("pc"))
    samples = memory.samples()
    missing = samples - {item.name for item in view.bag}
    yield from _use_finds(bag, view)
    yield from _use_pc(pc, view)
    room = room_in_bag(decision)
    kept, junk = _sort_out(view.bag, view, samples)
    to_spare = 0 if missing == samples and (kept or junk) else 1  # Something else makes way for the first.
    for row in decision.rows:
        if row.verb == "shop":
            yield from _shop(row, view, junk, room, samples)
        elif row.verb == "buy" and row.target in missing and room > to_spare:
            yield Choice(row.id, summary="Someone may want one.")
    if not room and (spare := junk[:_ROOM_TO_MAKE] or kept[-1:]):
        yield Choice("bag", f"toss {', '.join(item.name for item in spare)}", summary="Make room in the bag.")
    yield from _heal(rows, bag, view)
    if (ace := ace_of(view)).slot and ace.hp:
        yield Choice("party", f"lead:{ace.ref}", summary="The strongest goes first.")
    if any(row.verb == "allow" for row in bag) and not memory.is_supplied:
        memory.is_supplied = True
        yield Choice("bag", "allow cures, repels, ropes", summary="Let walks use supplies.")


def room_in_bag(decision: Decision) -> int:
    rooms = (row.figures["room"] for row in decision.rows if row.verb == "bag" and "room" in row.figures)
    return next(rooms, _ROOM_TO_MAKE)


def _use_finds(bag: Sequence[Row], view: View) -> Iterator[Choice]:
    ace = ace_of(view)
    boosters = {item.name for item in view.bag if item.role in ("candy", "vitamin", "stone")}
    for row in bag:
        if row.verb == "teach" and (whom := pupil(row, view)):
            yield Choice("bag", f"{row.id} {whom}", summary=f"Teach {row.figures['move']}.")
        elif row.verb == "use" and row.target in boosters and row.value and ace.ref in row.value.options:
            yield Choice("bag", f"{row.id} {ace.ref}", summary=f"Strengthen {ace.name}.")


def boxed_learner(view: View) -> Member | None:
    """One that can learn from an HM that nobody in the party can."""
    machines = [m for m in lacking(view) if not any(p.species in learners([m], view) for p in view.party)]
    able = learners(machines, view)
    return next((member for box in view.boxes for member in box if member.species in able), None)


def storable(view: View) -> list[str]:
    """The key items that need not be carried: HMs that have been taught, and what it has no use for."""
    machines = lacking(view)
    keys = (item for item in view.bag if item.key and item.name not in machines)
    return [item.name for item in keys if item.role in ("machine", *_TOYS)]


def _use_pc(pc: Sequence[Row], view: View) -> Iterator[Choice]:
    rows = {str(row.id): row for row in pc}
    if "store" in rows and (names := storable(view)):
        yield Choice("pc", f"store {', '.join(names)}", summary="Make room in the bag.")
    if "take" in rows and (names := [i.name for i in view.stored_items if i.name in lacking(view)]):
        yield Choice("pc", f"take {', '.join(names)}", summary="Nobody knows its move any more.")
    if learner := boxed_learner(view):
        needed = {ace_of(view).ref, *(refs[0] for refs in view.field_moves.values())}
        spare = min(view.party, key=lambda member: (member.ref in needed, member.level))
        action = "withdraw" if "withdraw" in rows else f"swap:{spare.ref}"
        yield Choice("pc", f"{action} {learner.ref}", summary=f"{learner.name} can learn an HM's move.")


def _sort_out(bag: Sequence[Item], view: View, samples: set[str]) -> tuple[list[Item], list[Item]]:
    """What is worth keeping, the best first, and the junk, the cheapest first. Key items are in neither."""
    facts = {item.name: item for item in view.dex.items}
    loose = [item for item in bag if not item.key and item.name in facts]
    loose.sort(key=lambda item: -(facts[item.name].price or math.inf))  # What no shop sells is rare.
    spares = [item for item in loose if item.name in samples]
    places = {item: (-1 if item is spares[-1] else 1, len(_STACKS)) for item in spares}
    for order, (role, most) in enumerate(_STACKS.items()):
        useful = (i for i in loose if i.role == role and i.name not in samples and _is_useful(i.name, view))
        places |= {item: (rank, order) for rank, item in enumerate(useful) if rank < most}
    junk = sorted((i for i in loose if i not in places), key=lambda item: facts[item.name].price * item.count)
    return sorted(places, key=places.__getitem__), junk


def _is_useful(name: str, view: View) -> bool:
    """Of the cures, only those for poison, which hurts with every step."""
    return any(i.name == name and (i.role != "cure" or "poison" in i.cures) for i in view.dex.items)


def _shop(row: Row, view: View, junk: Sequence[Item], room: int, samples: set[str]) -> Iterator[Choice]:
    if row.figures.get("new"):
        yield Choice(row.id, summary="See what is for sale.")
    worths = {item.name: item.price // 2 for item in view.dex.items}
    sold = [item for item in junk if row.value and item.name in row.value.sellable]
    money = view.money + sum(worths[item.name] * item.count for item in sold)
    bought = list(_purchases(row.figures.get("prices", {}), view, money, room + len(sold), samples))
    if sold or bought:
        orders = Orders(Entries(Entry(i.name, i.count) for i in bought), Entries(Entry(i.name) for i in sold))
        yield Choice(row.id, str(orders), summary="Sell the junk, and stock up.")


def suppliers(role: str, decision: Decision, memory: Experience) -> dict[str, int]:
    """The places where it would buy an item of a role, each with that item's price."""
    view, samples = decision.view, memory.samples()
    room = room_in_bag(decision) + len(_sort_out(view.bag, view, samples)[1])
    return {
        place: notes.prices[item.name]
        for place, notes in memory.places.items()
        if notes.prices
        for item in _purchases(notes.prices, view, view.money, room, samples)
        if item.role == role
    }


def _purchases(
    prices: dict[str, int], view: View, money: int, room: int, samples: set[str]
) -> Iterator[Item]:
    facts = {item.name: item for item in view.dex.items}
    budget = money - _RESERVE * (1 + len(view.badges))
    for role, wanted in _STOCK.items():
        if role == "ball" and lacking(view):
            budget = max(budget, money // 2)
        wares = [name for name in prices if _is_useful(name, view) and facts[name].role == role]
        if not (wares := [name for name in wares if 0 < prices[name] * wanted <= max(budget, 0) * 2]):
            continue
        name = max(wares, key=prices.__getitem__)
        held = [item for item in view.bag if item.role == role and facts[item.name].price >= prices[name]]
        have, is_new = sum(item.count for item in held), all(item.name != name for item in held)
        count = min(wanted - have, budget // prices[name])
        stack = Item(name, count, role)
        fits = not is_new or (room > 1 and stack in _sort_out([*view.bag, stack], view, samples)[0])
        if count > 0 and 2 * have <= wanted and fits:
            yield stack
            budget, room = budget - count * prices[name], room - is_new


def _share_of_pp(member: Member, view: View) -> float:
    """Stronger moves count for more."""
    weights = {move.name: strength(move, member) ** 2 / max(1, move.pp) for move in facts_of(member, view)}
    whole = sum(weights.get(move.name, 0) * move.max_pp for move in member.moves)
    return sum(weights.get(move.name, 0) * move.pp for move in member.moves) / whole if whole else 1


def _heal(rows: dict[str, Row], bag: Sequence[Row], view: View) -> Iterator[Choice]:
    ace, heal, mend = ace_of(view), rows.get("heal"), rows.get("mend")
    steps = heal.figures["steps"] if heal and heal.figures["needed"] else math.inf
    is_hurt = ace.hp < ace.max_hp * (_HURT if heal else _HURT_AND_ALONE) or ace.status is not None
    is_spent = _share_of_pp(ace, view) < _SPENT
    by_nurse = Choice("heal", summary=f"{ace.name} needs a rest.")
    if steps <= _INDOORS or (is_hurt and steps <= _NEAR) or (is_spent and heal):
        yield by_nurse
    if is_hurt and mend and mend.value and ace.ref in mend.value.options:
        yield Choice("mend", ace.ref, summary=f"{ace.name} is hurt.")
    if is_hurt and heal:
        yield by_nurse
    for row, whom in pp_uses(bag, ace, view) if is_spent else ():
        yield Choice("bag", f"{row.id} {whom}", summary=f"{ace.name} is short of PP.")
