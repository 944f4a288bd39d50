"""A row for each switch or hole that a boulder can be pushed to, and for each boulder that bars a way."""

from cyoa_agent.cartridge.maps import Thing
from cyoa_agent.console.console import Stall
from cyoa_agent.decision import Row
from cyoa_agent.menus.driver import Driver
from cyoa_agent.menus.mechanisms import carry_out
from cyoa_agent.menus.menu import Menu
from cyoa_agent.menus.overworld import STUCK, Survey, Walk, label
from cyoa_agent.menus.registry import routine, section
from cyoa_agent.menus.talking import claims
from cyoa_agent.menus.task import Result, Task, done, failed, interrupted
from cyoa_agent.world.boulders import plan_to_goal
from cyoa_agent.world.layout import Layout
from cyoa_agent.world.switches import BoulderGoal, boulder_goals, thrown_now
from cyoa_agent.world.works import Work, clearing_works, goal_work, open_goals

_MOST_PLANS = 100
_MOST_NAMED = 3


@claims
def is_boulder(driver: Driver, thing: Thing) -> bool:
    return thing.look == driver.facts.get("boulder")


@section(42)
def push_rows(driver: Driver, menu: Menu) -> None:
    survey = Survey(driver)
    layout, start = survey.layout, driver.reader.square()
    if not layout.situation.boulders:
        return
    thrown, tried = thrown_now(driver.reader), driver.atlas.tried(layout.map)

    def offer(name: str, words: str, work: Work, **args: object) -> None:
        walk = Walk(work.steps, ())
        row = Row(
            "push", name, label(words, *walk.words()), figures=walk.figures(new=f"push:{name}" not in tried)
        )
        menu.add(row, "push", map=layout.map.id, name=name, **args)

    for goal in open_goals(layout, thrown):
        if "Strength" not in layout.situation.abilities:
            menu.deny(f"push:{goal.name}", survey.needs("Strength"))
        elif work := goal_work(layout, start, thrown, goal):
            offer(goal.name, f"a boulder {'down' if goal.takes else 'onto'} it", work)
        else:
            stuck = plan_to_goal(layout.with_boulders_back(), start, goal)
            menu.deny(f"push:{goal.name}", STUCK if stuck else "no boulder can be pushed there from here")
    for name, work in survey.clearings.items():
        opened = _opened(driver, layout, work)
        squares = [square for sides in opened.values() for square in sides]
        offer(name, f"opens the way to {', '.join([*opened][:_MOST_NAMED])}", work, opens=squares)


def _opened(driver: Driver, layout: Layout, work: Work) -> dict[str, list[tuple[int, int]]]:
    """The exits and things that some pushes bring within reach, each with where to stand for it."""
    things = ((thing, at) for thing, at in driver.reader.things().items() if not is_boulder(driver, thing))
    places = {way.name: sides for way, sides in layout.exits.items()}
    places.update((thing.name, layout.beside(thing, at)) for thing, at in things)
    before, after = layout.flood(driver.reader.square()).reached, work.layout.flood(work.square).reached
    squares = {name: layout.terrain.of_squares(sides) for name, sides in places.items()}
    return {name: list(places[name]) for name, bits in squares.items() if bits & after and not bits & before}


@routine("push", resumes=True)
def push(driver: Driver, task: Task) -> Result:
    place, name = driver.cartridge.map(task.args["map"]), task.args["name"]
    goal = next((goal for goal in boulder_goals(driver.cartridge, place) if goal.name == name), None)
    finished = False
    for _ in range(_MOST_PLANS):
        driver.expect("overworld")
        if driver.reader.byte("map") != place.id:
            return interrupted("you were taken elsewhere")
        if _is_done(driver, task, goal):
            driver.atlas.note_tried(place, f"push:{name}")
            return done(_effect(goal))
        if finished:
            return failed("the boulder was pushed, to no effect")
        if not (work := _work(driver, task, goal)):
            return interrupted(STUCK)
        finished = carry_out(driver, task, work)
    raise Stall("the boulder never got there")


def _effect(goal: BoulderGoal | None) -> str:
    if goal is None:
        return "the way is clear"
    return "the boulder fell to the floor below" if goal.takes else "a barrier on this floor is gone"


def _opens(task: Task, layout: Layout, start: tuple[int, int]) -> bool:
    squares = layout.terrain.of_squares((x, y) for x, y in task.args["opens"])
    return bool(layout.flood(start).reached & squares)


def _is_done(driver: Driver, task: Task, goal: BoulderGoal | None) -> bool:
    layout = driver.atlas.here()
    if goal:
        return goal not in open_goals(layout, thrown_now(driver.reader))
    return _opens(task, layout, driver.reader.square())


def _work(driver: Driver, task: Task, goal: BoulderGoal | None) -> Work | None:
    layout, start, thrown = driver.atlas.here(), driver.reader.square(), thrown_now(driver.reader)
    if goal:
        return goal_work(layout, start, thrown, goal)
    return next((w for w in clearing_works(layout, start, thrown) if _opens(task, w.layout, w.square)), None)
