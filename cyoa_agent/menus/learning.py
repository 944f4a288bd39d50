"""A fifth move, and evolution. Both come in battle and out of it."""

from cyoa_agent.cartridge.tables import Move
from cyoa_agent.console.inputs import B
from cyoa_agent.decision import Row
from cyoa_agent.menus.battle.wording import effect_words
from cyoa_agent.menus.driver import Driver
from cyoa_agent.menus.members import party_members
from cyoa_agent.menus.menu import Menu
from cyoa_agent.menus.registry import reflex, routine, screen
from cyoa_agent.menus.task import Result, Task, done, failed


def move_label(driver: Driver, move: Move) -> str:
    power = f"power {move.power}" if move.power > 1 else ""
    accuracy = f"accuracy {move.accuracy / 255:.0%}" if move.accuracy < 255 else ""
    parts = (driver.cartridge.type_names[move.type], power, accuracy, f"{move.pp} PP", effect_words(move))
    return ", ".join(filter(None, parts))


def _figures(driver: Driver, move: Move) -> dict[str, object]:
    return {"move": move.name, "power": move.power, "type": driver.cartridge.type_names[move.type]}


@screen("yes_no", "learn")
def fifth_move(driver: Driver) -> Menu:
    slot, new = driver.reader.byte("learner"), driver.cartridge.moves[driver.reader.byte("move_to_learn")]
    ref = party_members(driver)[slot].ref
    menu = Menu("learn-move", f"{ref} can learn {new.name} ({move_label(driver, new)}) in place of a move.")
    hidden = {item.teaches for item in driver.cartridge.items.values() if item.key}
    for index, known in enumerate(driver.reader.party()[slot].moves):
        move = known.move
        if move in hidden:
            menu.deny(f"forget:{move.name}", "an HM's move cannot be forgotten")
        else:
            row = Row("forget", move.name, move_label(driver, move), figures=_figures(driver, move))
            menu.add(row, "forget", slot=slot, index=index, move=new.name)
    skip = Row("skip", label=f"do not learn {new.name}", figures={**_figures(driver, new), "slot": slot})
    menu.add(skip, "skip_move", move=new.name)
    return menu


@routine("forget")
def forget(driver: Driver, task: Task) -> Result:
    driver.answer(True)
    driver.expect("forget")
    driver.pick(task.args["index"])
    learned = driver.reader.party()[task.args["slot"]].knows(task.args["move"])
    return done() if learned else failed(f"{task.args['move']} was not learned")


@routine("skip_move")
def skip(driver: Driver, task: Task) -> Result:
    driver.meet(moves=[task.args["move"]])
    if driver.answer(False).topic != "abandon":
        return failed("the game did not offer to abandon the move")
    driver.answer(True)
    return done()


@reflex("forget")
@reflex("yes_no", "abandon")
def back_to_the_question(driver: Driver) -> None:
    """Declining these prompts leads round to the first."""
    driver.press(B)


@screen("evolving")
def evolution(driver: Driver) -> Menu:
    """The game stands at the start of the animation, during which B would cancel."""
    slot, into = driver.reader.byte("learner"), driver.cartridge.species[driver.reader.byte("evolving_into")]
    menu = Menu("question", f"Let {party_members(driver)[slot].ref} evolve into {into.name}?")
    menu.add(Row("yes", label="evolve"), "evolve", slot=slot, into=into.name, allow=True)
    if not driver.reader.byte("evolution_forced"):
        menu.add(Row("no", label="it tries again at its next level"), "evolve", slot=slot, into=into.name)
    return menu


def watch_forced_evolution(driver: Driver) -> None:
    """For a routine that has used a stone or made a trade: go on to the next real wait."""
    if driver.at("evolving") and driver.reader.byte("evolution_forced"):
        driver.console.proceed()
        driver.advance()


@routine("evolve")
def evolve(driver: Driver, task: Task) -> Result:
    if allow := task.args.get("allow", False):
        driver.console.proceed()
        driver.advance()
    else:
        driver.press(B)
    evolved = driver.reader.party()[task.args["slot"]].species.name == task.args["into"]
    return done() if evolved == allow else failed("it evolved" if evolved else "it did not evolve")
