"""Switching a PC on and off, for the two capabilities that use it."""

from cyoa_agent.cartridge.maps import Thing
from cyoa_agent.console.inputs import B
from cyoa_agent.menus.driver import Driver
from cyoa_agent.menus.registry import reflex
from cyoa_agent.menus.talking import claims, thing_named, use_thing
from cyoa_agent.menus.task import Task

PROGRAMS = ("pc_boxes", "pc_items")
"""The menus that the first entries of a PC's main menu lead to."""


@claims
def is_computer(driver: Driver, thing: Thing) -> bool:
    return thing.kind == "fixture" and thing.look in driver.facts.get("computers", ())


def switch_on(driver: Driver, task: Task, program: str = "pc") -> None:
    """Walk to the task's PC and open a program. A PC that has only one opens on it."""
    place = driver.cartridge.map(task.args["map"])
    use_thing(driver, task, place, thing_named(place, task.args["thing"]))
    if driver.at("pc") and program in PROGRAMS:
        driver.pick(PROGRAMS.index(program))
    driver.expect(program)


def switch_off(driver: Driver) -> None:
    driver.back_out("list", "pc", *PROGRAMS)


@reflex("pc")
@reflex("pc_items")
@reflex("pc_boxes")
@reflex("pc_member")
@reflex("pc_box")
def close(driver: Driver) -> None:
    """A task that ends early leaves the PC on."""
    driver.press(B)
