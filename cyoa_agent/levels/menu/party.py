"""The party's submenu, and asking before the last Pokémon that knows a needed field move is given up."""

from collections.abc import Iterable, Sequence

from cyoa_agent.core.decision import Row, Value
from cyoa_agent.core.values import Entries
from cyoa_agent.core.verbs import RowId
from cyoa_agent.levels import keys
from cyoa_agent.levels.backend import Interrupted, Screen
from cyoa_agent.levels.menu.held_items import unequip_rows
from cyoa_agent.levels.menu.steps import NO_ESCAPE, fly_to, home, use_field_move
from cyoa_agent.levels.menu.talking import object_named
from cyoa_agent.levels.menu.tasks import (
    AnyTask,
    Args,
    Context,
    Menu,
    ObjectArgs,
    Task,
    check,
    load_task,
    routine,
)
from cyoa_agent.levels.menu.walking import approach
from cyoa_agent.levels.menu.wording import label
from cyoa_agent.levels.pokemon import PartyPokemon, refs_of, shown_name
from cyoa_agent.levels.world.maps import MapObject
from cyoa_agent.levels.world.routes import fly_landings

_CONFIRM = "confirm"


class ConfirmedArgs(Args):
    task: keys.TaskData


def stranding(ctx: Context, leaving: Sequence[PartyPokemon], staying: Iterable[PartyPokemon]) -> str:
    """A warning if a needed field move leaves with those Pokémon. Otherwise empty."""
    kept = {slot.move.name for pokemon in staying for slot in pokemon.moves}
    lost = [
        f"{move} ({shown_name(user)})"
        for move in ctx.facts.needed_moves
        if move not in kept and (user := next((pokemon for pokemon in leaving if pokemon.knows(move)), None))
    ]
    return f"Nobody else knows {' or '.join(lost)}, and you may be stranded without it." if lost else ""


def confirm(ctx: Context, task: AnyTask, warning: str) -> None:
    """Call this first in a routine that starts in the overworld.

    Given a warning, it ends the task and asks the player. `yes` runs the routine again, past this call.
    """
    if warning and not task.notes.confirmed:
        task.notes.confirmed = True
        ctx.harness_state.set(keys.CONFIRM, keys.Confirmation(warning=warning, task=task.to_data()))
        ctx.harness_state.set(keys.SUBMENU, _CONFIRM)
        raise Interrupted("not yet done")


def confirmation_submenu(ctx: Context, menu: Menu) -> None:
    if asked := ctx.harness_state.get(keys.CONFIRM):
        asking = menu.submenus[_CONFIRM] = Menu("question", f"{asked['warning']} Go ahead?")
        is_release = asked["task"]["routine"] == "release"
        asking.add(Row("yes", irreversible=is_release), confirmed, ConfirmedArgs(task=asked["task"]))
        asking.add(Row("no"), declined)


@routine("confirmed", resumes=True, resume_when_hurt=True)
def confirmed(ctx: Context, task: Task[ConfirmedArgs]) -> str | None:
    ctx.harness_state.set(keys.CONFIRM, None)
    asked = load_task(task.args.task)
    try:
        return asked.routine.run(ctx, asked)
    finally:
        task.args.task = asked.to_data()  # If this task is interrupted, that one's progress is stored in it.


def declined(ctx: Context) -> None:
    ctx.harness_state.set(keys.CONFIRM, None)


_SOFTBOILED_SHARE = 5
"""Softboiled hands over a fifth of its user's max HP."""


def party_row(ctx: Context, menu: Menu) -> None:
    members = ctx.state.party()
    party = Menu("party")
    refs = refs_of(members)
    for ref in refs[1:]:
        party.add(Row("lead", ref), order, Entries.parse(ref))
    if len(refs) > 1:
        words = "value: names, first to last; the rest follow"
        party.add(Row("order", label=words, value=Value("list", options=tuple(refs))), order)
    unequip_rows(ctx, party)
    for move in ctx.facts.field_moves:
        if any(member.knows(move) for member in members):
            _offer_move(ctx, party, move)
    if party.rows:
        moves = [row.id for row in party.rows if row.verb == "use"]
        menu.add_submenu("party", label(*moves), party)


def _offer_move(ctx: Context, menu: Menu, move: str) -> None:
    if door := _door_for(ctx, move):
        args = DoorArgs(map=ctx.state.map_id(), object_name=door.name, move=move)
        menu.add(Row("use", move, f"in front of {door.name}"), use_at_door, args)
    elif reason := _why_unusable(ctx, move):
        menu.deny(RowId("use", move), reason)
    elif move == "Fly":
        menu.add(Row("use", move, "value: a town you have visited", Value("option", True, _towns(ctx))), fly)
    elif move == "Softboiled":
        words = "give a fifth of its HP to another; value: whom"
        menu.add(Row("use", move, words, Value("option", True, _patients(ctx))), softboiled)
    else:
        effects = {"Flash": "light the cave", "Strength": "lets you push boulders on this floor"}
        menu.add(Row("use", move, effects.get(move) or f"to {home(ctx, move)}"), field_move, move)


class DoorArgs(ObjectArgs):
    move: str


def _door_for(ctx: Context, move: str) -> MapObject | None:
    """A shut door that the move opens. It is offered once the player has read the door's riddle."""
    layout = ctx.known_world.here()
    for obj in layout.map.objects:
        if ctx.facts.move_doors.get(f"{layout.map.name}.{obj.name}") == move:
            is_shut = not layout.terrain.bit(obj.square) & layout.terrain.land
            is_known = obj.name in ctx.known_world.tried(layout.map) and not ctx.known_world.missing_badge(
                move
            )
            return obj if is_shut and is_known else None
    return None


@routine("use_at_door", resumes=True)
def use_at_door(ctx: Context, task: Task[DoorArgs]) -> str:
    place = ctx.atlas.map(task.args.map)
    door = object_named(place, task.args.object_name)
    approach(ctx, task, place, lambda layout: layout.beside(door, door.square))
    use_field_move(ctx, task.args.move)
    check(not _door_for(ctx, task.args.move), f"{door.name} stayed shut")
    return "the door is open"


def _why_unusable(ctx: Context, move: str) -> str:
    state = ctx.state
    place = ctx.state.map()
    if badge := ctx.known_world.missing_badge(move):
        return f"needs the {badge} Badge"
    match move:
        case "Fly" | "Teleport" if not place.outdoors:
            return "only outdoors"
        case "Fly":
            return "" if _towns(ctx) else "you know no town"
        case "Teleport":
            return ""
        case "Dig":
            return "" if place.allows_escape else NO_ESCAPE
        case "Flash":
            return "" if state.is_dark() else "it is not dark"
        case "Strength" if not any(obj.appearance == ctx.facts.boulder for obj in state.objects()):
            return "no boulder here"
        case "Strength" if not ctx.facts.obstacles_ask:
            return "already in use" if state.flag("strength_active") else ""
        case "Softboiled" if not _donor(ctx):
            return "its user has too little HP"
        case "Softboiled":
            return "" if _patients(ctx) else "nobody else is hurt"
    return "walking uses it where needed"


def _towns(ctx: Context) -> tuple[str, ...]:
    visited = ctx.state.towns_visited()
    towns = (location.map for location in fly_landings(ctx.atlas) if visited >> location.map & 1)
    return tuple(town.name for town in map(ctx.atlas.map, towns) if town.region == ctx.state.map().region)


def _donor(ctx: Context) -> str:
    """Who would use Softboiled, if anyone can."""
    able = {
        ref: pokemon.hp
        for ref, pokemon in ctx.party_by_ref().items()
        if pokemon.knows("Softboiled") and pokemon.hp > pokemon.max_hp // _SOFTBOILED_SHARE
    }
    return max(able, key=able.__getitem__, default="")


def _patients(ctx: Context) -> tuple[str, ...]:
    hurt = (ref for ref, pokemon in ctx.party_by_ref().items() if 0 < pokemon.hp < pokemon.max_hp)
    return tuple(ref for ref in hurt if ref != _donor(ctx))


def put_first(ctx: Context, slots: Sequence[int]) -> None:
    """Bring these members to the front, in this order. The rest keep their order behind them."""
    before = ctx.state.party()
    present = list(range(len(before)))
    wanted = list(dict.fromkeys([*slots, *present]))
    for place, slot in enumerate(wanted):
        if (source := present.index(slot)) != place:
            ctx.controls.swap(source, place)
            present[source], present[place] = present[place], slot
    ctx.controls.back_out()
    check(
        [member.identity for member in ctx.state.party()] == [before[slot].identity for slot in wanted],
        "the party's order did not change as asked",
    )


def order(ctx: Context, first: Entries) -> None:
    put_first(ctx, [ctx.slot_of(ref) for ref in first.names])


def field_move(ctx: Context, move: str) -> None:
    state, destination = ctx.state, home(ctx, move)
    use_field_move(ctx, move)
    effects = {"Flash": not state.is_dark(), "Strength": state.flag("strength_active")}
    worked = effects.get(move, state.map().name == destination)
    check(worked, f"{move} did nothing")


def fly(ctx: Context, town: str) -> None:
    fly_to(ctx, ctx.atlas.map_ids[town])


def softboiled(ctx: Context, ref: str) -> None:
    patient = ctx.slot_of(ref)
    had = ctx.state.party()[patient].hp
    ctx.controls.use_field_move("Softboiled", ctx.slot_of(_donor(ctx)))
    ctx.expect(Screen.PARTY)
    ctx.controls.pick(patient)
    ctx.controls.back_out()
    check(ctx.state.party()[patient].hp > had, "no HP was given")
