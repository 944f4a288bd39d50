"""Sending in another Pokémon, and running away."""

from cyoa_agent.decision import Row
from cyoa_agent.menus.battle.buttons import command, refused
from cyoa_agent.menus.battle.record import count_turn, goes_on, present
from cyoa_agent.menus.battle.situation import Situation
from cyoa_agent.menus.battle.wording import damage_words, percent
from cyoa_agent.menus.driver import Driver
from cyoa_agent.menus.members import party_members
from cyoa_agent.menus.menu import Menu
from cyoa_agent.menus.registry import routine, screen
from cyoa_agent.menus.task import Result, Task, done, failed
from cyoa_agent.state.battle import side


def add_switches(menu: Menu, now: Situation) -> None:
    for member in now.party:
        if member.slot == now.view.active:
            continue
        if not member.hp:
            menu.deny(f"switch:{member.ref}", "fainted")
            continue
        attacks = (attack for attack in now.view.attacks[member.slot] if attack.usable and attack.max_damage)
        best = max(attacks, key=lambda attack: attack.max_damage * attack.hit_chance, default=None)
        label = f"{best.move.name} {damage_words(best, now.view.foe)}" if best else "cannot hurt it"
        menu.add(Row("switch", member.ref, label), "switch", slot=member.slot)


def add_run(menu: Menu, now: Situation) -> None:
    if now.view.kind == "trainer":
        menu.deny("run", "a trainer's battle")
    else:
        chance = now.view.escape_chance
        menu.add(Row("run", label=percent(chance), figures={"escape_chance": chance}), "run")


@screen("yes_no", "shift")
def shift(driver: Driver) -> Menu:
    """In the Shift style a trainer names the next Pokémon, and no more, before sending it out."""
    coming, active = side(driver.reader, "foe").species.name, driver.reader.byte("battle_active")
    menu = Menu("question", f"{present(driver)['opponent']} is about to send out {coming}.")
    party = party_members(driver)
    menu.add(Row("stay", label=f"keep {party[active].ref} out"), "pick", index=1)
    for member in party:
        if member.hp and member.slot != active:
            menu.add(Row("switch", member.ref, "costs no turn"), "switch", slot=member.slot)
    return menu


@routine("switch")
def switch(driver: Driver, task: Task) -> Result:
    slot, battle = task.args["slot"], present(driver)
    if driver.at("battle"):
        count_turn(driver)
        command(driver, "party")
    elif driver.at("yes_no"):
        driver.answer(True)
    driver.expect("party")
    driver.pick(slot)
    if driver.at("switch_stats"):
        driver.pick(0)
    if goes_on(driver, battle) and driver.reader.byte("battle_active") != slot:
        return refused(driver)
    return done()


@routine("run")
def run(driver: Driver, task: Task) -> Result:
    attempts, battle = driver.reader.byte("run_attempts"), present(driver)
    if driver.at("yes_no"):
        driver.answer(False)
    else:
        count_turn(driver)
        command(driver, "run")
    if not goes_on(driver, battle):
        return done()
    tried = driver.reader.byte("run_attempts") != attempts
    return done("could not escape") if tried else failed("no attempt to run was made")
