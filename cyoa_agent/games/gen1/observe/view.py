"""Gathering all that the player may know into a `View`."""

from cyoa_agent.core.view import Battle, Item, View
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.party.refs import members_of
from cyoa_agent.games.gen1.observe.ascii_map import draw
from cyoa_agent.games.gen1.observe.dex import dex_of
from cyoa_agent.games.gen1.observe.unexplored import Places
from cyoa_agent.games.gen1.state import keys
from cyoa_agent.games.gen1.state.ram import Stack


class ViewBuilder:
    def __init__(self, ctx: ActionContext) -> None:
        self._ctx = ctx
        self._places = Places(ctx)

    def view(self, battle: Battle | None) -> View:
        ctx, reader, harness_state = self._ctx, self._ctx.reader, self._ctx.harness_state
        if not ctx.known_world.visited():
            return View()
        cartridge, player_id, party = ctx.cartridge, reader.word("player_id"), reader.party()
        members = members_of(cartridge, party, player_id)
        met = tuple(harness_state.get(keys.MET_MOVES, [])), tuple(harness_state.get(keys.MET_ITEMS, []))
        field_moves = {
            move: tuple(
                member.ref for member, pokemon in zip(members, party, strict=True) if pokemon.knows(move)
            )
            for move in ctx.profile.field_moves
        }
        return View(
            place=reader.map().name,
            position=reader.square(),
            money=reader.money(),
            coins=reader.coins(),
            badges=reader.badges(),
            party=members,
            bag=_items(reader.items()),
            stored_items=_items(reader.items("stored_items")),
            boxes=tuple(members_of(cartridge, box, player_id) for box in reader.boxes()),
            current_box=reader.box_number(),
            field_moves={move: refs for move, refs in field_moves.items() if refs},
            places=self._places.all(),
            map_text=self._map_text(),
            dex=dex_of(cartridge, reader.pokedex("seen"), reader.pokedex("owned"), *met),
            bosses_lost=dict(harness_state.get(keys.BOSSES_LOST, {})),
            milestones=reader.milestones(),
            battle=battle,
        )

    def _map_text(self) -> str:
        """A battle borrows the memory that holds the map's blocks, so then it is the map as last seen."""
        known_world, reader = self._ctx.known_world, self._ctx.reader
        if self._ctx.at("overworld"):
            return draw(known_world.here(), reader.square(), tuple(reader.objects().items()))
        return draw(known_world.remembered(reader.map(), frozenset(), 0), reader.square(), ())


def _items(stacks: tuple[Stack, ...]) -> tuple[Item, ...]:
    return tuple(Item(item.name, count, item.role, item.key) for item, count in stacks)
