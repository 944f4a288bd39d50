"""The party's menu: its order, and the field moves that are used for their own sake."""

from collections.abc import Sequence

from cyoa_agent.decision import Row, Value
from cyoa_agent.decision.menu import entries
from cyoa_agent.menus.driver import Driver
from cyoa_agent.menus.field_moves import fly_to, use_field_move
from cyoa_agent.menus.gadgets import NO_ESCAPE, can_escape, home
from cyoa_agent.menus.members import refs_of, slot_of
from cyoa_agent.menus.menu import Menu
from cyoa_agent.menus.overworld import label
from cyoa_agent.menus.registry import routine, section
from cyoa_agent.menus.task import Halt, Result, Task, done, failed
from cyoa_agent.world.routes import fly_landings

_SHARE = 5
"""Softboiled hands over a fifth of its user's most HP."""


@section(72)
def party_row(driver: Driver, menu: Menu) -> None:
    members, party = driver.reader.party(), Menu("party")
    refs = refs_of(members)
    if "menu.member" not in driver.cartridge.profile.hooks:
        return
    for ref in refs[1:]:
        party.add(Row("lead", ref), "order", refs=[ref])
    if len(refs) > 1:
        words = "value: names, first to last; the rest follow"
        party.add(Row("order", label=words, value=Value("list", options=tuple(refs))), "order")
    for move in driver.facts.get("field_moves", ()):
        if any(member.knows(move) for member in members):
            _offer_move(driver, party, move)
    if party.rows:
        moves = [row.id for row in party.rows if row.verb == "use"]
        menu.add_submenu("party", f"value: none to look, or {label(refs[1:] and 'lead:Name', *moves)}", party)


def _offer_move(driver: Driver, menu: Menu, move: str) -> None:
    if reason := _hindrance(driver, move):
        menu.deny(f"use:{move}", reason)
    elif move == "Fly":
        menu.add(
            Row("use", move, "value: a town you have visited", Value("option", True, _towns(driver))), "fly"
        )
    elif move == "Softboiled":
        words = "give a fifth of its HP to another; value: whom"
        menu.add(Row("use", move, words, Value("option", True, _patients(driver))), "softboiled")
    else:
        effects = {"Flash": "light the cave", "Strength": "lets you push boulders on this floor"}
        menu.add(Row("use", move, effects.get(move) or f"to {home(driver)}"), "field_move", move=move)


def _hindrance(driver: Driver, move: str) -> str:
    reader, place = driver.reader, driver.reader.map()
    if badge := driver.atlas.missing_badge(move):
        return f"needs the {badge} Badge"
    match move:
        case "Fly" | "Teleport" if not place.tileset.outdoors:
            return "only outdoors"
        case "Fly":
            return "" if _towns(driver) else "you know no town"
        case "Teleport":
            return ""
        case "Dig":
            return "" if can_escape(driver.cartridge, place) else NO_ESCAPE
        case "Flash":
            return "" if reader.byte("darkness") else "it is not dark"
        case "Strength" if not any(thing.look == driver.facts.get("boulder") for thing in reader.things()):
            return "no boulder here"
        case "Strength":
            return "already in use" if reader.flag("strength_active") else ""
        case "Softboiled" if _donor(driver) is None:
            return "its user has too little HP"
        case "Softboiled":
            return "" if _patients(driver) else "nobody else is hurt"
    return "walking uses it where needed"


def _towns(driver: Driver) -> tuple[str, ...]:
    visited = driver.reader.bits("towns_visited", 2)
    towns = (spot.map for spot in fly_landings(driver.cartridge) if visited >> spot.map & 1)
    return tuple(driver.facts["map_names"][town] for town in towns)


def _donor(driver: Driver) -> int | None:
    party = driver.reader.party()
    able = [slot for slot, m in enumerate(party) if m.knows("Softboiled") and m.hp > m.max_hp // _SHARE]
    return max(able, key=lambda slot: party[slot].hp, default=None)


def _patients(driver: Driver) -> tuple[str, ...]:
    party, donor = driver.reader.party(), _donor(driver)
    return tuple(
        ref
        for slot, ref in enumerate(refs_of(party))
        if slot != donor and 0 < party[slot].hp < party[slot].max_hp
    )


def put_first(driver: Driver, slots: Sequence[int]) -> None:
    """Bring these members to the front, in this order. The rest keep their order behind them."""
    before = driver.reader.party()
    present = list(range(len(before)))
    wanted = list(dict.fromkeys([*slots, *present]))
    for place, slot in enumerate(wanted):
        if (source := present.index(slot)) != place:
            _swap(driver, source, place)
            present[source], present[place] = present[place], slot
    driver.back_out()
    if [member.identity for member in driver.reader.party()] != [before[slot].identity for slot in wanted]:
        raise Halt(failed("the party's order did not change as asked"))


def _swap(driver: Driver, one: int, other: int) -> None:
    """From the overworld or the open party, which it leaves open."""
    if driver.at("party"):
        driver.pick(one)
        driver.expect("member")
        driver.pick(driver.reader.byte("cursor_last") - 1)  # Switch comes just before Cancel.
    else:
        driver.open_member(one, "switch")
    driver.expect("party")
    driver.pick(other)


@routine("order")
def order(driver: Driver, task: Task) -> Result:
    refs = task.args.get("refs") or [ref for ref, _ in entries(task.value or "")]
    put_first(driver, [slot_of(driver, ref) for ref in refs])
    return done()


@routine("field_move")
def field_move(driver: Driver, task: Task) -> Result:
    move, reader = task.args["move"], driver.reader
    use_field_move(driver, move)
    effects = {"Flash": not reader.byte("darkness"), "Strength": reader.flag("strength_active")}
    worked = effects.get(move, reader.byte("map") == reader.byte("home_map"))
    return done() if worked else failed(f"{move} did nothing")


@routine("fly")
def fly(driver: Driver, task: Task) -> Result:
    fly_to(driver, driver.cartridge.map_ids[task.value or ""])
    return done()


@routine("softboiled")
def softboiled(driver: Driver, task: Task) -> Result:
    donor, patient = _donor(driver), slot_of(driver, task.value or "")
    assert donor is not None
    had = driver.reader.party()[patient].hp
    driver.open_member(donor, "Softboiled")
    driver.expect("party")
    driver.pick(patient)
    driver.back_out()
    return done() if driver.reader.party()[patient].hp > had else failed("no HP was given")
