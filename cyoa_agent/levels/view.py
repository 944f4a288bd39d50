"""Gathering all that the player may know into a `View`, with its map and its dex."""

import string
from dataclasses import replace

from cyoa_agent.core.view import ALL, Battle, Dex, Item, ItemFacts, MoveFacts, SpeciesFacts, View
from cyoa_agent.core.vocabulary import Vocabulary, spelling
from cyoa_agent.levels import keys
from cyoa_agent.levels.backend import Atlas, PlayerState, Screen
from cyoa_agent.levels.menu.tasks import Context
from cyoa_agent.levels.menu.wording import effect_words
from cyoa_agent.levels.pokemon import Evolution, ItemKind, Move, Species, Stack, Tables, members_of
from cyoa_agent.levels.untried import Places
from cyoa_agent.levels.world.layout import Layout
from cyoa_agent.levels.world.maps import MapObject, Square
from cyoa_agent.levels.world.terrain import shifted
from cyoa_agent.support.caching import owned_cache

_LEGEND = (
    '@ you, . floor, " grass, ~ water, T tree, + locked door, _ ledge, * spinner, # wall; '
    "x across and y down, from 0"
)


@owned_cache(maxsize=32, via="atlas")
def _terrain_rows(layout: Layout) -> list[list[str]]:
    terrain = layout.terrain
    ledges = 0
    for move in terrain.step_rules:
        ledges |= shifted(move.sources, move.shift // 2) if move.kind == "ledge" else 0
    cells = ["#"] * (terrain.stride * layout.map.height)
    layers = zip(
        '._~"T+',
        (terrain.land, ledges, terrain.water, terrain.grass, terrain.trees, terrain.doors),
        strict=True,
    )
    for symbol, squares in [*layers, ("*", terrain.of_squares(layout.map.spinners))]:
        for index, bit in enumerate(reversed(f"{squares:b}")):
            if bit == "1":
                cells[index] = symbol
    return [cells[start : start + layout.map.width] for start in range(0, len(cells), terrain.stride)]


@owned_cache(maxsize=4, via="atlas")
def draw(layout: Layout, player: Square, objects: tuple[tuple[MapObject, Square], ...]) -> str:
    """Exits are capital letters, and people and things small ones."""
    rows, legend = [list(row) for row in _terrain_rows(layout)], []
    capitals = string.ascii_uppercase.replace("T", "")
    symbols: list[tuple[str, str, tuple[Square, ...]]]
    symbols = [(capitals[n % 25], way.row_id, way.squares) for n, way in enumerate(layout.exits)]
    symbols += [(string.ascii_lowercase[n % 26], obj.name, (at,)) for n, (obj, at) in enumerate(objects)]
    for symbol, name, squares in [*symbols, ("@", "you", (player,))]:
        legend.append(f"{symbol} {name} ({squares[0][0]},{squares[0][1]})")
        for x, y in filter(layout.terrain.bit, squares):
            rows[y][x] = symbol
    return "\n".join([*map("".join, rows), "", _LEGEND, "; ".join(legend)])


@owned_cache(maxsize=4)
def dex_of(tables: Tables, seen: int, owned: int, moves: tuple[str, ...], items: tuple[str, ...]) -> Dex:
    met = sorted(
        (s for s in tables.species.values() if (seen | owned) >> s.number - 1 & 1), key=lambda s: s.number
    )
    kinds = [tables.items_by_name[name] for name in items]
    known = {*moves, *(kind.teaches.name for kind in kinds if kind.teaches)}
    names = tables.type_names
    return Dex(
        species=tuple(_species(tables, species, bool(owned >> species.number - 1 & 1)) for species in met),
        moves=tuple(_move(tables, move) for move in tables.moves.values() if move.name in known),
        items=tuple(map(_item, kinds)),
        type_chart=tuple((names[a], names[b], tenths / 10) for a, b, tenths in tables.type_chart),
    )


@owned_cache(maxsize=512)
def _species(tables: Tables, species: Species, owned: bool) -> SpeciesFacts:
    machines = (
        item.name for item in tables.items.values() if item.teaches and item.teaches.id in species.machines
    )
    return SpeciesFacts(
        name=species.name,
        number=species.number,
        types=tuple(tables.type_names[number] for number in species.types),
        base_stats=species.base,
        owned=owned,
        evolutions=tuple(_evolution(tables, evolution) for evolution in species.evolutions),
        learnset=tuple((level, tables.moves[move].name) for level, move in species.learnset),
        machines=tuple(machines),
        abilities={name: tables.abilities.get(name, "") for name in species.abilities},
    )


def _evolution(tables: Tables, evolution: Evolution) -> str:
    item = f"with {tables.items[evolution.item].name}" if evolution.item else evolution.how
    return f"{tables.species[evolution.into].name} {f'at L{evolution.level}' if evolution.level else item}"


def _move(tables: Tables, move: Move) -> MoveFacts:
    accuracy, effect = round(move.accuracy / 255, 2), move.effect.replace("_", " ")
    return MoveFacts(
        move.name, tables.type_names[move.type], move.power, accuracy, move.pp, effect, effect_words(move)
    )


def _item(kind: ItemKind) -> ItemFacts:
    move = kind.teaches.name if kind.teaches else ""
    facts = [f"teaches {move}"] if move else []
    if kind.effect.amount is not None:
        unit = {"heal": "HP", "pp": "PP", "repel": "steps"}[kind.role]
        facts.append(f"{kind.effect.amount or 'all'} {unit}")
    if cures := kind.effect.cures:
        facts.append(f"cures {', '.join(cures)}")
    if raises := kind.effect.raises:
        facts.append(f"raises {raises}")
    return ItemFacts(
        kind.name, kind.price, kind.role, "; ".join(facts) or kind.description, move, tuple(cures)
    )


@owned_cache()
def vocabulary_of(atlas: Atlas, tables: Tables) -> Vocabulary:
    items = tables.items_by_name
    names = [
        *atlas.map_ids,
        *items,
        *(species.name for species in tables.species.values()),
        *(move.name for move in tables.moves.values()),
    ]
    taught = {name: item.teaches.name for name, item in items.items() if item.teaches}
    aliases = {name: (move, f"{name} {move}") for name, move in taught.items()}
    return Vocabulary(frozenset(map(spelling, names)), aliases)


def player_view(state: PlayerState, tables: Tables) -> View:
    """What the player has. It lacks the maps, the dex and the battle."""
    player_id = state.player_id()
    return View(
        position=state.square(),
        money=state.money(),
        coins=state.coins(),
        badges=state.badges(),
        party=members_of(tables, state.party(), player_id),
        bag=_items(state.items()),
        stored_items=_items(state.items("stored_items")),
        boxes=tuple(members_of(tables, box, player_id) for box in state.boxes()),
        current_box=state.box_number(),
        milestones=state.milestones(),
    )


class ViewBuilder:
    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self._places = Places(ctx)

    def view(self, battle: Battle | None) -> View:
        ctx, state, harness_state = self._ctx, self._ctx.state, self._ctx.harness_state
        if not ctx.known_world.visited():
            return View()
        tables, party = ctx.tables, state.party()
        view = player_view(state, tables)
        met = tuple(harness_state.get(keys.MET_MOVES, [])), tuple(harness_state.get(keys.MET_ITEMS, []))
        field_moves = {
            move: tuple(
                member.ref for member, pokemon in zip(view.party, party, strict=True) if pokemon.knows(move)
            )
            for move in ctx.facts.field_moves
        }
        return replace(
            view,
            place=state.map().name,
            field_moves={move: refs for move, refs in field_moves.items() if refs},
            places=self._places.all(),
            map_text=self._map_text(),
            dex=dex_of(tables, state.pokedex("seen"), state.pokedex("owned"), *met),
            bosses_lost=dict(harness_state.get(keys.BOSSES_LOST, {})),
            battle=battle,
        )

    def _map_text(self) -> str:
        """A battle borrows the memory that holds the map's blocks, so then it is the map as last seen."""
        known_world, state = self._ctx.known_world, self._ctx.state
        if self._ctx.at(Screen.OVERWORLD):
            return draw(known_world.here(), state.square(), tuple(state.objects().items()))
        return draw(known_world.remembered(state.map(), frozenset(), 0), state.square(), ())


def _items(stacks: tuple[Stack, ...]) -> tuple[Item, ...]:
    return tuple(_stack(*stack) for stack in stacks)


@owned_cache(maxsize=4)
def _stack(item: ItemKind, count: int) -> Item:
    effect, role = item.effect, item.role
    return Item(
        name=item.name,
        count=count,
        role=role,
        key=item.key,
        heals=(effect.amount or ALL) * (role == "heal"),
        restores_pp=(effect.amount or ALL) * (role == "pp"),
        revives=effect.share if role == "revive" else 0.0,
        cures=(*effect.cures, *["confusion"] * effect.ends_confusion),
        raises=effect.raises.replace(" ", "_") if role == "boost" else "",
    )
