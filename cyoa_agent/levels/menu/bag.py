"""The bag's submenu: a row for each item that can be used now, and one for tossing."""

from cyoa_agent.core.decision import Row, RowFigures, Value
from cyoa_agent.core.values import Entries, Entry
from cyoa_agent.core.verbs import RowId
from cyoa_agent.levels.backend import Ride
from cyoa_agent.levels.menu.held_items import equip_row
from cyoa_agent.levels.menu.medicine import MEDICINES, medicine_row
from cyoa_agent.levels.menu.orders import allow_row
from cyoa_agent.levels.menu.prompts import hm_moves
from cyoa_agent.levels.menu.reach import Reachability
from cyoa_agent.levels.menu.stacks import give_up, item_counts, list_of, spare_items
from cyoa_agent.levels.menu.steps import NO_ESCAPE, home, use_ahead
from cyoa_agent.levels.menu.talking import object_named, one_time_warning, sides_of, why_no_catch
from cyoa_agent.levels.menu.tasks import Context, Menu, ObjectArgs, Task, check, routine
from cyoa_agent.levels.menu.walking import approach
from cyoa_agent.levels.menu.wild import cast_row
from cyoa_agent.levels.menu.wording import label
from cyoa_agent.levels.pokemon import MAX_MOVES, ItemKind, Move, PartyPokemon, Tables
from cyoa_agent.support.formatting import counted

_CONSULTED = {
    "finder": "tells whether an item is hidden nearby",
    "coin_case": "count your coins",
    "town_map": "read its names",
}
"""What the key items that only show something are for."""


def _forgettable(tables: Tables, pokemon: PartyPokemon) -> list[str]:
    kept = hm_moves(tables)
    return [slot.move.name for slot in pokemon.moves if slot.move.name not in kept]


def _teach_row(ctx: Context, menu: Menu, item: ItemKind, move: Move, count: int) -> None:
    tables, members = ctx.tables, ctx.party_by_ref()
    knowing = [ref for ref, pokemon in members.items() if pokemon.knows(move.name)]
    learners = (ref for ref in members if move.id in members[ref].species.machines and ref not in knowing)
    able = {ref: _forgettable(tables, members[ref]) for ref in learners}
    able = {ref: moves for ref, moves in able.items() if moves or len(members[ref].moves) < MAX_MOVES}
    if not able:
        menu.deny(RowId("teach", item.name), f"nobody {'else ' if knowing else ''}can learn {move.name}")
        return
    unable = [ref for ref in members if ref not in able and ref not in knowing]
    whom = f"only for {label(*able)}"
    if len(unable) < len(able) and not knowing:
        whom = f"for all but {label(*unable)}" if unable else "for all"
    kind = tables.type_names[move.type] + (f" {move.power}" if move.power > 1 else "")
    words = f"{label(count > 1 and f'×{count}', move.name, kind)}; {whom}"
    options = (*able, *(f"{ref}/{old}" for ref, moves in able.items() for old in moves))
    figures: RowFigures = {"move": move.name, "can": tuple(able), "cannot": tuple(unable)}
    row = Row("teach", item.name, words, Value("member", len(able) > 1, options), figures)
    menu.add(row, teach, item, move.name, Entry(options[0]))


def _full_movesets(ctx: Context, menu: Menu) -> str:
    """The moves of each Pokémon that would have to forget one, so that the player can name it now."""
    trainees = {ref for row in menu.rows if row.verb == "teach" for ref in row.figures["can"]}
    return "; ".join(
        f"{ref}: {label(*_forgettable(ctx.tables, pokemon))}"
        for ref, pokemon in ctx.party_by_ref().items()
        if ref in trainees and len(pokemon.moves) == MAX_MOVES
    )


def teach(ctx: Context, item: ItemKind, move: str, default: Entry, value: Entries | None = None) -> str:
    [(ref, _, forgotten)] = value or [default]
    slot = ctx.slot_of(ref)
    known = [known.move.name for known in ctx.state.party()[slot].moves]
    ctx.controls.teach(item, slot)
    if len(known) == MAX_MOVES:
        if not forgotten:
            return "a move must make room"
        ctx.controls.forget(known.index(forgotten))
    ctx.controls.back_out()
    check(ctx.state.party()[slot].knows(move), f"{ref} did not learn {move}")
    if forgotten and len(known) < MAX_MOVES:
        return "there was room, so nothing was forgotten"
    check(not ctx.state.party()[slot].knows(forgotten), f"{ref} forgot another move than {forgotten}")
    return ""


class FluteArgs(ObjectArgs):
    item: str


def _flute_row(ctx: Context, menu: Menu, item: ItemKind) -> None:
    sleeper = next((t for t in ctx.state.objects() if t.appearance == ctx.facts.sleeper), None)
    if sleeper is None:
        menu.deny(RowId("use", item.name), "nothing here to wake")
        return
    reach = Reachability(ctx)
    sides = sides_of(ctx, reach.layout, sleeper)
    if walk := reach.walk(sides) or reach.way_round(sides):
        words = label(f"play it beside {sleeper.name}", *walk.words(), one_time_warning(ctx))
        figures = walk.figures(wasteful=bool(why_no_catch(ctx)))
        row = Row("use", item.name, words, figures=figures, irreversible=True)
        menu.add(row, flute, FluteArgs(item=item.name, map=reach.layout.map.id, object_name=sleeper.name))
    else:
        menu.deny(RowId("use", item.name), reach.obstacle(sides))


@routine("flute", resumes=True)
def flute(ctx: Context, task: Task[FluteArgs]) -> None:
    place = ctx.atlas.map(task.args.map)
    sleeper = object_named(place, task.args.object_name)
    approach(ctx, task, place, lambda layout: sides_of(ctx, layout, sleeper))
    if ctx.facts.obstacles_ask:
        use_ahead(ctx, task.args.item)
    else:
        ctx.controls.use_item(ctx.tables.items_by_name[task.args.item])
        ctx.controls.back_out()
    check(ctx.state.in_battle(), f"{sleeper.name} slept on")


def _why_unusable(ctx: Context, item: ItemKind) -> str:
    place, ride = ctx.state.map(), ctx.state.ride()
    match item.role:
        case "rope":
            return "" if place.allows_escape else NO_ESCAPE
        case "bicycle" if ctx.state.flag("forced_bike"):
            return "you cannot get off here"
        case "bicycle":
            return "" if ride is Ride.BIKE or (ride is Ride.FOOT and place.allows_bike) else "no cycling here"
        case "repel" if ctx.facts.repels_linger and ctx.state.repel_steps():
            return f"the last one has {counted(ctx.state.repel_steps(), 'step')} left"
        case "ball" | "boost" | "doll":
            return "only in battle"
        case "gadget":
            return "the menu has no row for it"
    return "" if item.role == "repel" or item.role in _CONSULTED else "not used from the bag"


def _effect(ctx: Context, item: ItemKind) -> str:
    match item.role:
        case "repel":
            left = ctx.state.repel_steps()
            words = f"keeps off wild Pokémon below the lead's level for {item.effect.amount} steps"
            return label(words, left and f"in place of the {left} left")
        case "rope":
            return f"out to {home(ctx)}"
        case "bicycle":
            return "get off" if ctx.state.ride() is Ride.BIKE else "get on; long walks do so anyway"
    return _CONSULTED[item.role]


def use_field_item(ctx: Context, item: ItemKind) -> str:
    """It worked if the item was used up, the player got on or off the bicycle, or a key item showed text."""
    state = ctx.state
    before = state.count(item.name), state.ride()
    ctx.controls.use_item(item)
    ctx.controls.back_out()
    consulted = item.key and item.role != "bicycle"
    worked = ctx.last_said() if consulted else (state.count(item.name), state.ride()) != before
    check(worked, f"{item.name} did nothing")
    return ctx.last_said() if consulted else ""


def read_town_map(ctx: Context, item: ItemKind) -> str:
    ctx.controls.use_item(item)
    names = ctx.controls.read_town_map()
    ctx.controls.back_out()
    return label(*dict.fromkeys(names))


def _item_row(ctx: Context, menu: Menu, item: ItemKind, count: int) -> None:
    if item.role in MEDICINES:
        medicine_row(ctx, menu, item, count)
    elif item.teaches:
        _teach_row(ctx, menu, item, item.teaches, count)
    elif item.role == "rod":
        cast_row(ctx, menu, item.name)
    elif item.role == "flute":
        _flute_row(ctx, menu, item)
    elif reason := _why_unusable(ctx, item):
        menu.deny(RowId("use", item.name), reason)
    else:
        row = Row("use", item.name, label(count > 1 and f"×{count}", _effect(ctx, item)))
        menu.add(row, read_town_map if item.role == "town_map" else use_field_item, item)


def bag_row(ctx: Context, menu: Menu) -> None:
    """An empty bag is not listed, though it takes standing orders."""
    bag, items = Menu("bag"), item_counts(ctx)
    for item, count in items.items():
        if item.role != "case" and (item.role or not item.held):
            _item_row(ctx, bag, item, count)
        equip_row(ctx, bag, item, count)
    if any(row.value for row in bag.rows):
        bag.notes.append('The value is who gets the item; "Name 3" uses three.')
    if movesets := _full_movesets(ctx, bag):
        bag.notes.append(f"To teach over a move, give Name/Move. {movesets}.")
    if spare := spare_items(ctx, "toss"):
        words = 'value: a list, as "Item 2, Item"; no count tosses all'
        bag.add(Row("toss", label=words, value=list_of(spare)), give_up, "Tossed", ctx.controls.toss)
    allow_row(ctx, bag)
    used, size = ctx.state.bag_used(), ctx.state.bag_size
    menu.add_submenu("bag", f"{used}/{size}", bag, listed=bool(items), room=size - used)
