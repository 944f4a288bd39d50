"""Talking to people, picking things up, using what stands about, and reading signs."""

from collections.abc import Callable

from cyoa_agent.cartridge.maps import Map, Thing
from cyoa_agent.decision import Row
from cyoa_agent.menus.driver import Driver
from cyoa_agent.menus.menu import Menu
from cyoa_agent.menus.overworld import Survey, label
from cyoa_agent.menus.registry import routine, section
from cyoa_agent.menus.task import Halt, Result, Task, done, failed, interrupted
from cyoa_agent.menus.walking import approach, press_a
from cyoa_agent.world.layout import Approaches, Layout

Claim = Callable[[Driver, Thing], bool]
CLAIMS: list[Claim] = []
_MOST_TRIES = 30


def claims(claim: Claim) -> Claim:
    """Register a test for the things that another capability makes its own rows for."""
    CLAIMS.append(claim)
    return claim


def thing_named(place: Map, name: str) -> Thing:
    return next(thing for thing in place.things if thing.name == name)


def script_of(driver: Driver, thing: Thing) -> str:
    """`nurse`, `mart` or another of the profile's `text_scripts`, if a thing on this map runs one."""
    return driver.cartridge.script_of(driver.reader.map(), thing, driver.reader.pointer("text_pointers"))


def sides_of(driver: Driver, layout: Layout, thing: Thing) -> Approaches:
    """Where to stand to use a thing, which may have moved, or gone."""
    square = driver.reader.things().get(thing) if layout.map.id == driver.reader.byte("map") else thing.square
    return layout.beside(thing, square) if square else {}


def use_thing(driver: Driver, task: Task, place: Map, thing: Thing) -> None:
    """Walk up to a thing, press A, and read on to the game's next wait."""
    for _ in range(_MOST_TRIES):
        if driver.reader.byte("map") == place.id and thing not in driver.reader.things():
            raise Halt(interrupted(f"{thing.name} is no longer there"))
        approach(driver, task, place, lambda layout: sides_of(driver, layout, thing))
        if press_a(driver):
            driver.atlas.note_tried(place, thing.name)
            return
        if thing.kind == "sprite":  # The game can misplace even one who stands, until it next turns them.
            driver.console.idle(8 if thing.walks else 16)
            driver.advance()
    raise Halt(failed(f"{thing.name} did not answer"))


def _verb(driver: Driver, thing: Thing) -> str:
    verbs: dict[str, str] = driver.facts.get("verbs", {})
    return (
        verbs.get(f"{driver.reader.map().name}.{thing.look}")
        or verbs.get(thing.look)
        or {"sprite": "talk", "sign": "read" if thing.look == "Sign" else "use", "fixture": "use"}[thing.kind]
    )


@section(30)
def things(driver: Driver, menu: Menu) -> None:
    survey, reader = Survey(driver), driver.reader
    place, readable, lying = survey.layout.map, [], []
    tried, bag_full = driver.atlas.tried(place), len(reader.items()) >= driver.cartridge.profile.sizes["bag"]
    for thing, square in reader.things().items():
        if any(claim(driver, thing) for claim in CLAIMS) or (place.floors and thing.kind == "sign"):
            continue
        verb, sides = _verb(driver, thing), survey.layout.beside(thing, square)
        direct, new = survey.walk(sides), thing.name not in tried
        walk = direct or (survey.way_round(sides) if verb == "take" else None)
        if verb == "read":
            readable += [thing.name] if walk else []
        elif walk is None:
            menu.deny(f"{verb}:{thing.name}", survey.obstacle(sides))
        else:
            news = new and {"talk": "not spoken to", "use": "not tried"}.get(verb)
            words = label(*walk.words(), news, verb == "take" and bag_full and "the bag is full")
            figures = walk.figures(new=new or (verb == "take" and not bag_full))
            menu.add(Row(verb, thing.name, words, figures=figures), "use", map=place.id, thing=thing.name)
            is_choice = f"{place.name}.{thing.look}" in driver.facts.get("one_of", ())
            if verb == "take" and not is_choice and direct:
                lying.append(thing.name)
    if len(lying) > 1 and not bag_full:
        row = Row("take", label=f"all {len(lying)} within reach", figures={"new": True})
        menu.add(row, "use_each", map=place.id, things=lying)
    if readable:
        unread = [name for name in readable if name not in tried]
        words = f"signs: {len(unread)} unread" if unread else "signs again"
        row = Row("read", label=words, figures={"new": bool(unread)})
        menu.add(row, "use_each", map=place.id, things=unread or readable)


@routine("use", resumes=True)
def use(driver: Driver, task: Task) -> Result:
    place = driver.cartridge.map(task.args["map"])
    _use(driver, task, place, thing_named(place, task.args["thing"]))
    return done()


def _use(driver: Driver, task: Task, place: Map, thing: Thing) -> None:
    had = driver.reader.items()
    use_thing(driver, task, place, thing)
    left_lying = driver.at("overworld") and thing in driver.reader.things() and driver.reader.items() == had
    if _verb(driver, thing) == "take" and left_lying and len(had) >= driver.cartridge.profile.sizes["bag"]:
        raise Halt(interrupted("the bag is full; use, toss, sell or store something first"))


@routine("use_each", resumes=True)
def use_each(driver: Driver, task: Task) -> Result:
    """The nearest first. One that a ledge has since put out of reach is left."""
    place, names = driver.cartridge.map(task.args["map"]), task.args["things"]
    while names:
        driver.expect("overworld")
        if driver.reader.byte("map") != place.id:
            return interrupted("you were taken elsewhere")
        survey, present = Survey(driver), {thing.name for thing in driver.reader.things()}
        names[:] = [name for name in names if name in present]
        walks = [
            (survey.walk(sides_of(driver, survey.layout, thing_named(place, name))), name) for name in names
        ]
        if not any(walk for walk, _ in walks):
            return done(f"{len(names)} now out of reach" if names else "")
        _, name = min((walk, name) for walk, name in walks if walk)
        _use(driver, task, place, thing_named(place, name))
        names.remove(name)
    return done()
