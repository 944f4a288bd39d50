"""The overworld's menu, made of every capability's section, and the words that its rows share."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from cyoa_agent.cartridge.geometry import Square
from cyoa_agent.menus.driver import Driver
from cyoa_agent.menus.menu import Menu
from cyoa_agent.menus.registry import SECTIONS, screen
from cyoa_agent.world.flood import Flood, Move
from cyoa_agent.world.layout import Layout

CUT_OFF = "no way from this part of the map"


@screen("overworld")
def overworld(driver: Driver) -> Menu:
    menu = Menu("overworld")
    for order in sorted(SECTIONS):
        SECTIONS[order](driver, menu)
    return menu.submenus.get(driver.journal.get("submenu"), menu)


class Walk(NamedTuple):
    steps: int
    uses: tuple[str, ...]

    def words(self) -> list[str]:
        return [f"{self.steps} step{'' if self.steps == 1 else 's'}", *(f"by {move}" for move in self.uses)]

    def figures(self, **more: Any) -> dict[str, Any]:
        return {"steps": self.steps, **more}


def label(*words: object) -> str:
    return ", ".join(str(word) for word in words if word)


class Survey:
    """How far things are from where the player stands, and what is in the way of the rest."""

    def __init__(self, driver: Driver) -> None:
        self._driver = driver
        self.layout: Layout = driver.atlas.here()
        self._start = driver.reader.square()
        self._past_obstacles: Flood | None = None

    def walk(self, squares: Iterable[Square]) -> Walk | None:
        path = self.layout.flood(self._start).path(self.layout.terrain.of_squares(squares))
        if path is None:
            return None
        return Walk(len(path), tuple(dict.fromkeys(m.kind for m, _ in path if m.kind in ("Cut", "Surf"))))

    def obstacle(self, squares: Iterable[Square]) -> str:
        """Why none of these squares can be reached."""
        self._past_obstacles = self._past_obstacles or self.layout.flood_past_obstacles(self._start)
        path = self._past_obstacles.path(self.layout.terrain.of_squares(squares)) or []
        reasons = (self._reason(move, self.layout.terrain.square(bit)) for move, bit in path)
        return "; then ".join([*dict.fromkeys(filter(None, reasons))][:2]) or CUT_OFF

    def _reason(self, move: Move, square: Square) -> str:
        match move.kind:
            case "no Cut":
                return f"a tree blocks the way; {self.needs('Cut')}"
            case "no Surf":
                return f"across water; {self.needs('Surf')}"
            case "no unlock":
                return "a locked door"
            case "uphill":
                return "one-way ledge"
            case "blocked":
                return self.blocker(square)
        return ""

    def blocker(self, square: Square) -> str:
        things = self._driver.reader.things().items()
        thing = next(thing for thing, at in things if at == square and thing.kind == "sprite")
        if thing.look == self._driver.facts.get("boulder"):
            return f"a boulder blocks the way; {self.needs('Strength')}"
        return f"{thing.name} is in the way"

    def needs(self, move: str) -> str:
        atlas = self._driver.atlas
        if atlas.field_move_user(move) is not None:
            return f"use {move}" if move == "Strength" else f"{move} cannot be used here"
        known = any(member.knows(move) for member in self._driver.reader.party())
        return f"{move} needs the {atlas.missing_badge(move)} Badge" if known else f"needs {move}"
