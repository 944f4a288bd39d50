"""The party's submenu: reordering it, and using a field move directly."""

from collections.abc import Sequence
from dataclasses import dataclass

from cyoa_agent.core.decision import Row, Value
from cyoa_agent.core.values import entries
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.menu import Menu
from cyoa_agent.games.gen1.actions.core.registry import routine
from cyoa_agent.games.gen1.actions.core.task import Args, MoveArgs, Result, Task, TaskEnded, done, failed
from cyoa_agent.games.gen1.actions.core.wording import label
from cyoa_agent.games.gen1.actions.movement.field_moves import NO_ESCAPE, fly_to, home, use_field_move
from cyoa_agent.games.gen1.actions.party.refs import refs_of, slot_of
from cyoa_agent.games.gen1.world.routes import can_escape, fly_landings

_SOFTBOILED_SHARE = 5
"""Softboiled hands over a fifth of its user's max HP."""


@dataclass(kw_only=True)
class OrderArgs(Args):
    refs: list[str] | None = None
    """Who goes first. Without it, the row's value says."""


def party_row(ctx: ActionContext, menu: Menu) -> None:
    members = ctx.reader.party()
    party = Menu("party")
    refs = refs_of(members)
    if not ctx.profile.has_hook("menu.member"):
        return
    for ref in refs[1:]:
        party.add(Row("lead", ref), order, OrderArgs(refs=[ref]))
    if len(refs) > 1:
        words = "value: names, first to last; the rest follow"
        party.add(Row("order", label=words, value=Value("list", options=tuple(refs))), order, OrderArgs())
    for move in ctx.profile.field_moves:
        if any(member.knows(move) for member in members):
            _offer_move(ctx, party, move)
    if party.rows:
        moves = [row.id for row in party.rows if row.verb == "use"]
        menu.add_submenu("party", label(*moves), party)


def _offer_move(ctx: ActionContext, menu: Menu, move: str) -> None:
    if reason := _why_unusable(ctx, move):
        menu.deny(f"use:{move}", reason)
    elif move == "Fly":
        menu.add(Row("use", move, "value: a town you have visited", Value("option", True, _towns(ctx))), fly)
    elif move == "Softboiled":
        words = "give a fifth of its HP to another; value: whom"
        menu.add(Row("use", move, words, Value("option", True, _patients(ctx))), softboiled)
    else:
        effects = {"Flash": "light the cave", "Strength": "lets you push boulders on this floor"}
        menu.add(Row("use", move, effects.get(move) or f"to {home(ctx)}"), field_move, MoveArgs(move=move))


def _why_unusable(ctx: ActionContext, move: str) -> str:
    reader = ctx.reader
    place = ctx.reader.map()
    if badge := ctx.known_world.missing_badge(move):
        return f"needs the {badge} Badge"
    match move:
        case "Fly" | "Teleport" if not place.tileset.outdoors:
            return "only outdoors"
        case "Fly":
            return "" if _towns(ctx) else "you know no town"
        case "Teleport":
            return ""
        case "Dig":
            return "" if can_escape(ctx.cartridge, place) else NO_ESCAPE
        case "Flash":
            return "" if reader.byte("darkness") else "it is not dark"
        case "Strength" if not any(obj.appearance == ctx.profile.boulder for obj in reader.objects()):
            return "no boulder here"
        case "Strength":
            return "already in use" if reader.flag("strength_active") else ""
        case "Softboiled" if _donor(ctx) is None:
            return "its user has too little HP"
        case "Softboiled":
            return "" if _patients(ctx) else "nobody else is hurt"
    return "walking uses it where needed"


def _towns(ctx: ActionContext) -> tuple[str, ...]:
    visited = ctx.reader.towns_visited()
    towns = (location.map for location in fly_landings(ctx.cartridge) if visited >> location.map & 1)
    return tuple(ctx.profile.map_name(town) for town in towns)


def _donor(ctx: ActionContext) -> int | None:
    party = ctx.reader.party()
    able = [
        slot for slot, m in enumerate(party) if m.knows("Softboiled") and m.hp > m.max_hp // _SOFTBOILED_SHARE
    ]
    return max(able, key=lambda slot: party[slot].hp, default=None)


def _patients(ctx: ActionContext) -> tuple[str, ...]:
    party = ctx.reader.party()
    donor = _donor(ctx)
    return tuple(
        ref
        for slot, ref in enumerate(refs_of(party))
        if slot != donor and 0 < party[slot].hp < party[slot].max_hp
    )


def put_first(ctx: ActionContext, slots: Sequence[int]) -> None:
    """Bring these members to the front, in this order. The rest keep their order behind them."""
    before = ctx.reader.party()
    present = list(range(len(before)))
    wanted = list(dict.fromkeys([*slots, *present]))
    for place, slot in enumerate(wanted):
        if (source := present.index(slot)) != place:
            _swap(ctx, source, place)
            present[source], present[place] = present[place], slot
    ctx.back_out()
    if [member.identity for member in ctx.reader.party()] != [before[slot].identity for slot in wanted]:
        raise TaskEnded(failed("the party's order did not change as asked"))


def _swap(ctx: ActionContext, one: int, other: int) -> None:
    """From the overworld or the open party, which it leaves open."""
    if ctx.at("party"):
        ctx.pick(one)
        ctx.expect("member")
        ctx.pick(ctx.reader.byte("cursor_last") - 1)  # Switch comes just before Cancel.
    else:
        ctx.open_member(one, "switch")
    ctx.expect("party")
    ctx.pick(other)


@routine("order")
def order(ctx: ActionContext, task: Task[OrderArgs]) -> Result:
    refs = task.args.refs or [ref for ref, _ in entries(task.value or "")]
    put_first(ctx, [slot_of(ctx, ref) for ref in refs])
    return done()


@routine("field_move")
def field_move(ctx: ActionContext, task: Task[MoveArgs]) -> Result:
    move = task.args.move
    reader = ctx.reader
    use_field_move(ctx, move)
    effects = {"Flash": not reader.byte("darkness"), "Strength": reader.flag("strength_active")}
    worked = effects.get(move, reader.byte("map") == reader.byte("home_map"))
    return done() if worked else failed(f"{move} did nothing")


@routine("fly")
def fly(ctx: ActionContext, task: Task) -> Result:
    fly_to(ctx, ctx.cartridge.map_ids[task.value or ""])
    return done()


@routine("softboiled")
def softboiled(ctx: ActionContext, task: Task) -> Result:
    donor = _donor(ctx)
    patient = slot_of(ctx, task.value or "")
    assert donor is not None
    had = ctx.reader.party()[patient].hp
    ctx.open_member(donor, "Softboiled")
    ctx.expect("party")
    ctx.pick(patient)
    ctx.back_out()
    return done() if ctx.reader.party()[patient].hp > had else failed("no HP was given")
