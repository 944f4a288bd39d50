"""Gathering all that the player may know into a `View`."""

from cyoa_agent.decision import Battle, Item, View
from cyoa_agent.game.dex import dex_of
from cyoa_agent.game.drawing import draw
from cyoa_agent.game.leads import Places
from cyoa_agent.menus.driver import Driver
from cyoa_agent.menus.members import members_of
from cyoa_agent.state.reader import Stack


class Viewer:
    def __init__(self, driver: Driver) -> None:
        self._driver = driver
        self._places = Places(driver.atlas)

    def view(self, battle: Battle | None) -> View:
        driver, reader, journal = self._driver, self._driver.reader, self._driver.journal
        if not driver.atlas.visited():
            return View()
        cartridge, player_id, party = driver.cartridge, reader.word("player_id"), reader.party()
        members = members_of(cartridge, party, player_id)
        met = tuple(journal.get("met:moves", ())), tuple(journal.get("met:items", ()))
        field_moves = {
            move: tuple(
                member.ref for member, monster in zip(members, party, strict=True) if monster.knows(move)
            )
            for move in driver.facts.get("field_moves", ())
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
            bosses_lost=dict(journal.get("bosses_lost", {})),
            milestones=reader.milestones(),
            battle=battle,
        )

    def _map_text(self) -> str:
        """A battle borrows the memory that holds the map's blocks, so then it is the map as last seen."""
        atlas, reader = self._driver.atlas, self._driver.reader
        if self._driver.at("overworld"):
            return draw(atlas.here(), reader.square(), tuple(reader.things().items()))
        return draw(atlas.remembered(reader.map(), frozenset(), 0), reader.square(), ())


def _items(stacks: tuple[Stack, ...]) -> tuple[Item, ...]:
    return tuple(Item(item.name, count, item.role, item.key) for item, count in stacks)
