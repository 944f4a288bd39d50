"""Leaving the map by an exit, and travelling to a place visited before."""

from cyoa_agent.cartridge.geometry import DIRECTIONS
from cyoa_agent.decision import Row, Value
from cyoa_agent.menus.driver import Driver
from cyoa_agent.menus.menu import Menu
from cyoa_agent.menus.overworld import Survey, label
from cyoa_agent.menus.registry import routine, section
from cyoa_agent.menus.task import Result, Task, done, interrupted
from cyoa_agent.menus.walking import leave_by, walk_to
from cyoa_agent.world.exits import Exit, exits_of
from cyoa_agent.world.layout import Layout

_REFUSED = "turned back, and nothing has changed since"


@section(20)
def exits(driver: Driver, menu: Menu) -> None:
    survey, atlas = Survey(driver), driver.atlas
    layout, tried = survey.layout, atlas.tried(survey.layout.map)
    for way, sides in layout.exits.items():
        walk = survey.walk(sides)
        if walk is None:
            menu.deny(f"go:{way.name}", survey.obstacle(sides))
        elif not layout.is_open(way):
            locked = way.kind == "elevator"
            menu.deny(f"go:{way.name}", "the panel needs a key" if locked else survey.blocker(way.squares[0]))
        else:
            unseen, untaken = way.landing.map not in atlas.visited(), f"go:{way.name}" not in tried
            refused = atlas.is_refused(layout.map, way)
            news = _REFUSED if refused else "new" if unseen else "not taken yet" if untaken else ""
            figures = walk.figures(new=(unseen or untaken) and not refused, refused=refused)
            row = Row("go", way.name, label(_kind(driver, layout, way), *walk.words(), news), figures=figures)
            menu.add(row, "go", map=layout.map.id, exit=way.name)


def _kind(driver: Driver, layout: Layout, way: Exit) -> str:
    if way.direction:
        return way.direction.compass
    if way.kind != "warp":
        return "one-way drop" if way.kind == "hole" else "elevator"
    return "door" if layout.map.tileset.outdoors else ""


@routine("go", resumes=True)
def go(driver: Driver, task: Task) -> Result:
    place = driver.cartridge.map(task.args["map"])
    leave_by(
        driver,
        task,
        place,
        next(way for way in exits_of(driver.cartridge, place) if way.name == task.args["exit"]),
    )
    return done()


@section(60)
def travel_row(driver: Driver, menu: Menu) -> None:
    here, names = driver.reader.byte("map"), driver.facts["map_names"]
    if places := tuple(names[number] for number in driver.atlas.visited() if number != here):
        row = Row(
            "travel",
            label="to a place you have visited; value: its name",
            value=Value("option", options=places),
        )
        menu.add(row, "travel")


@routine("travel", resumes=True)
def travel(driver: Driver, task: Task) -> Result:
    """Where walls or ledges divide the place, it is to the part that the player last stood in."""
    place = driver.cartridge.map(task.value or "")
    if "square" not in task.args:
        task.args["square"] = driver.atlas.last_square(place)
    last = (task.args["square"][0], task.args["square"][1])

    def same_part(layout: Layout) -> int:
        ways_in = driver.router.landings(place.id)
        here = [driver.reader.square()] if driver.reader.byte("map") == place.id else []
        near = layout.terrain.of_squares([last, *(d.of(last) for d in DIRECTIONS)])
        return layout.terrain.of_squares(s for s in [*ways_in, *here] if layout.flood(s).reached & near)

    def anywhere(layout: Layout) -> int:
        return layout.terrain.land | layout.terrain.water

    if "part" not in task.args:
        if driver.router.route({place.id: anywhere}) is None:
            return interrupted("no open way leads there through places that you have visited")
        task.args["part"] = driver.router.route({place.id: same_part}) is not None
    walk_to(driver, task, {place.id: same_part if task.args["part"] else anywhere})
    return done()
