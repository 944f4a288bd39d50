"""The overworld's menu, made of every capability's section, and the words that its rows share."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple

from cyoa_agent.cartridge.geometry import Square
from cyoa_agent.decision.view import CUT_OFF
from cyoa_agent.menus.driver import Driver
from cyoa_agent.menus.menu import Menu
from cyoa_agent.menus.registry import SECTIONS, screen
from cyoa_agent.world.flood import Flood, Move
from cyoa_agent.world.layout import Layout
from cyoa_agent.world.routes import Detour
from cyoa_agent.world.switches import thrown_now
from cyoa_agent.world.works import Work, clearing_works, lever_works

STUCK = "the boulder is stuck; leaving this floor puts it back"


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
        targets = self.layout.terrain.of_squares(squares)
        path = self.layout.flood(self._start).path(targets)
        if path is None:
            onward = ((work, work.layout.flood(work.square).path(targets)) for work in self._levers)
            walks = (Walk(work.steps + len(rest), ("switch",)) for work, rest in onward if rest is not None)
            return min(walks, default=None)
        return Walk(len(path), tuple(dict.fromkeys(m.kind for m, _ in path if m.kind in ("Cut", "Surf"))))

    def way_round(self, squares: Iterable[Square]) -> Walk | None:
        """A walk to another part of this map, through exits that the player has taken before."""
        targets = self.layout.terrain.of_squares(squares)
        for part in self._other_parts:
            if found := part.region.layout.flood(part.region.square).nearest(targets):
                return Walk(part.cost + found[0], (f"way of {part.through}",))
        return None

    @cached_property
    def _other_parts(self) -> list[Detour]:
        return self._driver.router.detours()

    @cached_property
    def _levers(self) -> list[Work]:
        thrown, known = thrown_now(self._driver.reader), self._driver.atlas.known_switches()
        return list(lever_works(self.layout, self._start, thrown, known))

    @cached_property
    def clearings(self) -> dict[str, Work]:
        """For each boulder that the player can push out of a way, the quickest work that ends with that."""
        if "Strength" not in self.layout.situation.abilities:
            return {}
        works = clearing_works(self.layout, self._start, thrown_now(self._driver.reader))
        return dict(sorted({work.pushes[-1].boulder: work for work in reversed(works)}.items()))

    def obstacle(self, squares: Iterable[Square]) -> str:
        """Why none of these squares can be reached."""
        targets = self.layout.terrain.of_squares(squares)
        for name, work in self.clearings.items():
            if work.layout.flood(work.square).reached & targets:
                return f"a boulder blocks the way; see push:{name}"
        self._past_obstacles = self._past_obstacles or self.layout.flood_past_obstacles(self._start)
        path = self._past_obstacles.path(targets) or []
        reasons = (self._reason(move, self.layout.terrain.square(bit)) for move, bit in path)
        return "; then ".join([*dict.fromkeys(filter(None, reasons))][:2]) or CUT_OFF

    def _reason(self, move: Move, square: Square) -> str:
        match move.kind:
            case "no Cut":
                return f"a tree blocks the way; {self.needs('Cut')}"
            case "no Surf":
                return f"across water; {self.needs('Surf')}"
            case "no unlock":
                return f"a locked door; needs the {self._driver.facts['locked_doors']['key']}"
            case "gate":
                return self.gate()
            case "current":
                return "the current is too strong"
            case "uphill":
                return "one-way ledge"
            case "blocked":
                return self.blocker(square)
        return ""

    def gate(self) -> str:
        return str(self._driver.facts["gates"][self.layout.map.name]["reason"])

    def blocker(self, square: Square) -> str:
        things = self._driver.reader.things().items()
        thing = next(thing for thing, at in things if at == square and thing.kind == "sprite")
        if not self.layout.is_boulder(thing):
            return f"{thing.name} is in the way"
        if "Strength" not in self.layout.situation.abilities:
            return f"a boulder blocks the way; {self.needs('Strength')}"
        if thing.name in self.clearings:
            return "a boulder blocks the way"
        return (
            "a boulder blocks the way; it cannot be pushed aside from here"
            if square == thing.square
            else STUCK
        )

    def needs(self, move: str) -> str:
        atlas = self._driver.atlas
        if atlas.field_move_user(move) is not None:
            return f"{move} cannot be used here"
        known = any(member.knows(move) for member in self._driver.reader.party())
        return f"{move} needs the {atlas.missing_badge(move)} Badge" if known else f"needs {move}"
