"""Leaving the map by an exit, and travelling to a place visited before or to one next to it."""

from functools import partial

from cyoa_agent.cartridge.geometry import DIRECTIONS
from cyoa_agent.cartridge.maps import Map
from cyoa_agent.decision import Row, Value
from cyoa_agent.menus.driver import Driver
from cyoa_agent.menus.menu import Menu
from cyoa_agent.menus.overworld import Survey, Walk, label
from cyoa_agent.menus.registry import routine, section
from cyoa_agent.menus.safari import cannot_pay, toll_words
from cyoa_agent.menus.task import Result, Task, done, interrupted
from cyoa_agent.menus.walking import leave_by, walk_to
from cyoa_agent.support.names import leads_to
from cyoa_agent.world.exits import Exit, bearing, exits_of
from cyoa_agent.world.layout import Layout

_REFUSED = "turned back, and nothing has changed since"


@section(20)
def exits(driver: Driver, menu: Menu) -> None:
    survey = Survey(driver)
    layout, tried = survey.layout, driver.atlas.tried(survey.layout.map)
    for way, sides in (layout.with_gates_open().exits | layout.exits).items():
        if reason := _why_shut(driver, survey, way):
            menu.deny(f"go:{way.name}", reason)
        elif walk := survey.walk(sides) or (f"go:{way.name}" not in tried and survey.way_round(sides)):
            menu.add(_exit_row(driver, layout, way, walk), "go", map=layout.map.id, exit=way.name)
        else:
            menu.deny(f"go:{way.name}", survey.obstacle(sides))


def _why_shut(driver: Driver, survey: Survey, way: Exit) -> str:
    """What stops a player who has come right up to an exit."""
    layout = survey.layout
    if way not in layout.exits:
        return survey.gate()
    if layout.is_open(way):
        return ""
    if way.kind == "elevator":
        return "the panel needs a key"
    if way.name in layout.situation.barred:
        return driver.facts.get("barred_exits", {}).get(layout.map.name, {}).get(way.name) or cannot_pay(
            driver
        )
    return survey.blocker(way.squares[0])


def _exit_row(driver: Driver, layout: Layout, way: Exit, walk: Walk) -> Row:
    atlas, place = driver.atlas, layout.map
    landing, refused = atlas.landing(way), atlas.is_refused(place, way)
    unseen, untaken = landing.map not in atlas.visited(), f"go:{way.name}" not in atlas.tried(place)
    words = label(
        _kind(layout, way),
        bearing(way, layout.exits),
        *walk.words(),
        landing.map != way.landing.map
        and f"a current carries you on to {driver.cartridge.map(landing.map).name}",
        toll_words(driver, place, way.name),
        _REFUSED if refused else "new" if unseen else "not taken yet" if untaken else "",
    )
    return Row(
        "go", way.name, words, figures=walk.figures(new=(unseen or untaken) and not refused, refused=refused)
    )


def _kind(layout: Layout, way: Exit) -> str:
    if way.direction:
        return way.direction.compass
    if way.kind != "warp":
        return "one-way drop" if way.kind == "hole" else "elevator"
    pad = layout.cartridge.profile.facts.get("pad_tiles", {}).get(layout.map.tileset.id)
    if layout.terrain.tile(way.squares[0]) == pad:
        return "teleport pad"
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
    if places := [names[number] for number in driver.atlas.visited() if number != here]:
        seen = [*(row.id for row in menu.rows if row.verb == "go"), *(row for _, row in _leads(driver))]
        onward = (name for name in map(leads_to, seen) if name != names[here])
        value = Value("option", options=tuple(dict.fromkeys([*places, *onward])))
        menu.add(
            Row("travel", label="value: any place visited, or seen as a new exit", value=value), "travel"
        )


def _leads(driver: Driver) -> list[tuple[int, str]]:
    """The map and row of each exit elsewhere that the player has seen and has not taken, shut or not."""
    here = driver.reader.byte("map")
    return [
        (number, row)
        for number in driver.atlas.visited()
        for row, _ in driver.atlas.leads(number)
        if number != here and row.startswith("go:")
    ]


def _nearest_way_in(driver: Driver, place: Map) -> tuple[int, str] | None:
    """The map and name of the nearest exit seen to lead to a place not yet visited."""
    cartridge, found = driver.cartridge, []
    starts = {number for number, row in _leads(driver) if leads_to(row) == place.name}
    for number in sorted({*starts, driver.reader.byte("map")}):
        for way in exits_of(cartridge, cartridge.map(number)):
            if leads_to(way.name) == place.name and (
                route := driver.router.route({number: partial(_at, way)})
            ):
                found.append((route.cost, number, way.name))
    return min(found)[1:] if found else None


def _at(way: Exit, layout: Layout) -> int:
    return layout.terrain.of_squares(layout.exits.get(way, ()) if layout.is_open(way) else ())


@routine("travel", resumes=True)
def travel(driver: Driver, task: Task) -> Result:
    """Where walls or ledges divide the place, it is to the part that the player last stood in."""
    place = driver.cartridge.map(task.value or "")
    if not task.args.keys() & {"exit", "square"} and place.id not in driver.atlas.visited():
        if not (way_in := _nearest_way_in(driver, place)):
            return interrupted(_no_way(driver, place))
        task.args["map"], task.args["exit"] = way_in
    if "exit" in task.args:
        return go(driver, task)
    if "square" not in task.args:
        task.args["square"] = driver.atlas.last_square(place)
    last = (task.args["square"][0], task.args["square"][1])

    ways_in = driver.router.landings(place.id)

    def same_part(layout: Layout) -> int:
        here = [driver.reader.square()] if driver.reader.byte("map") == place.id else []
        near = layout.terrain.of_squares([last, *(d.of(last) for d in DIRECTIONS)])
        return layout.terrain.of_squares(s for s in [*ways_in, *here] if layout.flood(s).reached & near)

    def anywhere(layout: Layout) -> int:
        return layout.terrain.land | layout.terrain.water

    if "part" not in task.args:
        if driver.router.route({place.id: anywhere}) is None:
            return interrupted(_no_way(driver, place))
        task.args["part"] = driver.router.route({place.id: same_part}) is not None
    walk_to(driver, task, {place.id: same_part if task.args["part"] else anywhere})
    return done()


def _no_way(driver: Driver, place: Map) -> str:
    in_zone = place.name in driver.facts.get("safari", {}).get("zone", ())
    if in_zone and "pay" not in driver.atlas.abilities() and not driver.reader.flag("in_safari"):
        return cannot_pay(driver)
    return "no open way leads there through places that you have visited"
