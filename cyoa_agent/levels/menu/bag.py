"""The bag's submenu: a row for each item that can be used now, and one for tossing."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from cyoa_agent.core.decision import Row, RowFigures, Value
from cyoa_agent.core.values import Entries, Entry
from cyoa_agent.core.verbs import RowId
from cyoa_agent.levels import keys
from cyoa_agent.levels.backend import Ride
from cyoa_agent.levels.menu.medicine import ROLES, medicine_row
from cyoa_agent.levels.menu.prompts import hm_moves
from cyoa_agent.levels.menu.reach import Reachability
from cyoa_agent.levels.menu.stacks import give_up, item_counts, list_of
from cyoa_agent.levels.menu.steps import NO_ESCAPE, SUPPLIES, home
from cyoa_agent.levels.menu.talking import object_named, one_time_warning, sides_of, why_no_catch
from cyoa_agent.levels.menu.tasks import (
    Args,
    Context,
    ItemArgs,
    Menu,
    ObjectArgs,
    Result,
    Task,
    done,
    failed,
    routine,
)
from cyoa_agent.levels.menu.walking import approach
from cyoa_agent.levels.menu.wild import cast_row
from cyoa_agent.levels.menu.wording import label
from cyoa_agent.levels.pokemon import MAX_MOVES, ItemKind, Move, PartyPokemon, Tables, refs_of


@dataclass(kw_only=True)
class TeachArgs(ItemArgs):
    default: str
    """The value to use if the player gives none."""


def _forgettable(tables: Tables, pokemon: PartyPokemon) -> list[str]:
    kept = hm_moves(tables)
    return [slot.move.name for slot in pokemon.moves if slot.move.name not in kept]


def _can_learn(pokemon: PartyPokemon, move: Move) -> bool:
    return move.id in pokemon.species.machines and not pokemon.knows(move.name)


def teach_row(ctx: Context, menu: Menu, item: ItemKind, count: int) -> None:
    tables = ctx.tables
    party = ctx.state.party()
    move = item.teaches
    assert move is not None
    members = dict(zip(refs_of(party), party, strict=True))
    knowing = [ref for ref, pokemon in members.items() if pokemon.knows(move.name)]
    able = {ref: _forgettable(tables, m) for ref, m in members.items() if _can_learn(m, move)}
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
    menu.add(row, teach, TeachArgs(item=item.name, default=options[0]))


def teaching_notes(ctx: Context, menu: Menu) -> Iterator[str]:
    """List the moves of each Pokémon that would have to forget one, so that the player can name it now."""
    party = ctx.state.party()
    trainees = {ref for row in menu.rows if row.verb == "teach" for ref in row.figures["can"]}
    full = [
        f"{ref}: {label(*_forgettable(ctx.tables, pokemon))}"
        for ref, pokemon in zip(refs_of(party), party, strict=True)
        if ref in trainees and len(pokemon.moves) == MAX_MOVES
    ]
    if full:
        yield f"To teach over a move, give Name/Move. {'; '.join(full)}."


@routine("teach")
def teach(ctx: Context, task: Task[TeachArgs, Entries | None]) -> Result:
    item = ctx.tables.items_by_name[task.args.item]
    assert item.teaches is not None
    [(ref, _, forgotten)] = task.value or [Entry(task.args.default)]
    slot = ctx.slot_of(ref)
    known = [known.move.name for known in ctx.state.party()[slot].moves]
    ctx.controls.teach(item, slot)
    if len(known) == MAX_MOVES:
        if not forgotten:
            return done("a move must make room")
        ctx.controls.forget(known.index(forgotten))
    ctx.controls.back_out()
    if not ctx.state.party()[slot].knows(item.teaches.name):
        return failed(f"{ref} did not learn {item.teaches.name}")
    if forgotten and len(known) == MAX_MOVES and ctx.state.party()[slot].knows(forgotten):
        return failed(f"{ref} forgot another move than {forgotten}")
    return done("there was room, so nothing was forgotten" if forgotten and len(known) < MAX_MOVES else "")


ItemRow = Callable[[Context, Menu, ItemKind, int], None]
_NOTHING = "nothing"


@dataclass(kw_only=True)
class FluteArgs(ObjectArgs):
    item: str


def _offer(menu: Menu, item: ItemKind, count: int, words: str) -> None:
    menu.add(
        Row("use", item.name, label(count > 1 and f"×{count}", words)),
        use_field_item,
        ItemArgs(item=item.name),
    )


def _repel(ctx: Context, menu: Menu, item: ItemKind, count: int) -> None:
    left = ctx.state.repel_steps()
    words = f"keeps off wild Pokémon below the lead's level for {item.effect.amount} steps"
    _offer(menu, item, count, label(words, left and f"in place of the {left} left"))


def _rope(ctx: Context, menu: Menu, item: ItemKind, count: int) -> None:
    if ctx.state.map().allows_escape:
        _offer(menu, item, count, f"out to {home(ctx)}")
    else:
        menu.deny(RowId("use", item.name), NO_ESCAPE)


def _bicycle(ctx: Context, menu: Menu, item: ItemKind, count: int) -> None:
    state = ctx.state
    if state.flag("forced_bike"):
        menu.deny(RowId("use", item.name), "you cannot get off here")
    elif state.ride() is Ride.BIKE:
        _offer(menu, item, count, "get off")
    elif state.ride() is Ride.FOOT and state.map().allows_bike:
        _offer(menu, item, count, "get on; long walks do so anyway")
    else:
        menu.deny(RowId("use", item.name), "no cycling here")


def _flute(ctx: Context, menu: Menu, item: ItemKind, count: int) -> None:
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


def _town_map(ctx: Context, menu: Menu, item: ItemKind, count: int) -> None:
    row = Row("use", item.name, label(count > 1 and f"×{count}", "read its names"))
    menu.add(row, read_town_map, ItemArgs(item=item.name))


def _always(words: str) -> ItemRow:
    return lambda ctx, menu, item, count: _offer(menu, item, count, words)


OFFERS: dict[str, ItemRow] = {
    "repel": _repel,
    "rope": _rope,
    "bicycle": _bicycle,
    "flute": _flute,
    "finder": _always("tells whether an item is hidden nearby"),
    "coin_case": _always("count your coins"),
    "town_map": _town_map,
}


def allow_row(ctx: Context, menu: Menu) -> None:
    allowed = label(*ctx.harness_state.get(keys.ALLOWED, ())) or _NOTHING
    words = f"what walks may spend, now {allowed}; value: any of {label(*SUPPLIES)}, or {_NOTHING}"
    menu.add(Row("allow", label=words, value=Value("list", options=(*SUPPLIES, _NOTHING))), allow)


@routine("allow")
def allow(ctx: Context, task: Task[Args, Entries]) -> Result:
    named = task.value.names
    ctx.harness_state.set(keys.ALLOWED, [supply for supply in SUPPLIES if supply in named] or None)
    return done()


@routine("gadget")
def use_field_item(ctx: Context, task: Task[ItemArgs]) -> Result:
    """It worked if the item was used up, the player got on or off the bicycle, or a key item showed text."""
    state = ctx.state
    item = ctx.tables.items_by_name[task.args.item]
    before = state.count(item.name), state.ride()
    ctx.controls.use_item(item)
    ctx.controls.back_out()
    consulted = item.key and item.role != "bicycle"
    worked = ctx.last_said() if consulted else (state.count(item.name), state.ride()) != before
    return done(ctx.last_said() if consulted else "") if worked else failed(f"{item.name} did nothing")


@routine("flute", resumes=True)
def flute(ctx: Context, task: Task[FluteArgs]) -> Result:
    place = ctx.atlas.map(task.args.map)
    sleeper = object_named(place, task.args.object_name)
    approach(ctx, task, place, lambda layout: sides_of(ctx, layout, sleeper))
    ctx.controls.use_item(ctx.tables.items_by_name[task.args.item])
    ctx.controls.back_out()
    return done() if ctx.state.in_battle() else failed(f"{sleeper.name} slept on")


@routine("town_map")
def read_town_map(ctx: Context, task: Task[ItemArgs]) -> Result:
    ctx.controls.use_item(ctx.tables.items_by_name[task.args.item])
    names = ctx.controls.read_town_map()
    ctx.controls.back_out()
    return done(label(*dict.fromkeys(names)))


_OFFERS: dict[str, ItemRow] = {
    **dict.fromkeys(ROLES, medicine_row),
    **OFFERS,
    "machine": teach_row,
    "rod": cast_row,
}


def _unusable(ctx: Context, menu: Menu, item: ItemKind, count: int) -> None:
    in_battle = item.role in ("ball", "boost", "doll")
    menu.deny(RowId("use", item.name), "only in battle" if in_battle else "not used from the bag")


def bag_row(ctx: Context, menu: Menu) -> None:
    if not (items := item_counts(ctx)):
        return
    slots = f"{len(ctx.state.items())}/{ctx.state.bag_size}"
    bag = Menu("bag")
    for item, count in items.items():
        _OFFERS.get(item.role, _unusable)(ctx, bag, item, count)
    if any(row.value for row in bag.rows):
        bag.notes.append('The value is who gets the item; "Name 3" uses three.')
    bag.notes += teaching_notes(ctx, bag)
    if spare := [item for item in items if not item.key]:
        words = 'value: a list, as "Item 2, Item"; no count tosses all'
        bag.add(Row("toss", label=words, value=list_of(spare)), toss)
    allow_row(ctx, bag)
    menu.add_submenu("bag", slots, bag)


@routine("toss")
def toss(ctx: Context, task: Task[Args, Entries]) -> Result:
    return give_up(ctx, task.value, "Tossed", ctx.controls.toss)
