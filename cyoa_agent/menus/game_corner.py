"""Buying coins, playing the slots, and exchanging coins for prizes."""

import math

from cyoa_agent.cartridge.maps import Map, Thing
from cyoa_agent.cartridge.rom import from_bcd
from cyoa_agent.console.inputs import A, B
from cyoa_agent.decision import Row, Value
from cyoa_agent.menus.driver import Driver
from cyoa_agent.menus.inventory import no_room, room_for
from cyoa_agent.menus.menu import Menu
from cyoa_agent.menus.overworld import Survey, label
from cyoa_agent.menus.registry import reflex, routine, screen, section
from cyoa_agent.menus.talking import claims, thing_named, use_thing
from cyoa_agent.menus.task import Result, Task, done, failed, interrupted
from cyoa_agent.state.monsters import PARTY_LIMIT

MOST_SPINS = 50
_TOP_BET = 3
_PRIZES = 3


@claims
def is_slot_machine(driver: Driver, thing: Thing) -> bool:
    return thing.look == "Slots"


@section(37)
def corner_rows(driver: Driver, menu: Menu) -> None:
    corner, reader = driver.facts.get("game_corner"), driver.reader
    if not corner or reader.map().name != corner["map"]:
        return
    if not any(stack.item.role == "coin_case" for stack in reader.items()):
        menu.deny("play:Slots", "needs a coin case")
        return
    coins, lot, price = reader.coins(), corner["lot"], corner["price"]
    menu.notes.append(f"Coins: {coins:,}")
    room = math.ceil((corner["case_full"] - coins) / lot)
    if most := min(room, reader.money() // price):
        words = f"{lot} for ₽{price:,}; value: how many times"
        menu.add(Row("buy", "Coins", words, Value("count", required=False, high=most)), "buy_coins")
    else:
        menu.deny("buy:Coins", f"{lot} cost ₽{price:,}" if room else "the coin case is full")
    if coins:
        words = f"{_TOP_BET} coins a spin; value: spins, up to {MOST_SPINS}"
        menu.add(Row("play", "Slots", words, Value("count", required=False, high=MOST_SPINS)), "slots")
    else:
        menu.deny("play:Slots", "no coins")


@routine("buy_coins")
def buy_coins(driver: Driver, task: Task) -> Result:
    place = driver.reader.map()
    for _ in range(int(task.value or 1)):
        had = driver.reader.coins()
        use_thing(driver, task, place, thing_named(place, driver.facts["game_corner"]["seller"]))
        driver.answer(yes=True)
        if driver.reader.coins() == had:
            return failed("no coins were sold")
    return done()


def _nearest_first(driver: Driver, place: Map) -> list[Thing]:
    survey, machines = Survey(driver), [thing for thing in place.things if is_slot_machine(driver, thing)]
    walks = {thing: survey.walk(survey.layout.beside(thing, thing.square)) for thing in machines}
    steps = {thing: walk.steps for thing, walk in walks.items() if walk}
    return sorted(steps, key=steps.__getitem__)


@routine("slots")
def play_slots(driver: Driver, task: Task) -> Result:
    """At the nearest machine that works. The reels are stopped at once, without looking."""
    place, spins, wanted = driver.reader.map(), 0, int(task.value or 1)
    for machine in _nearest_first(driver, place):
        use_thing(driver, task, place, machine)
        if not driver.at("overworld"):
            break
    driver.answer(yes=True)
    while driver.at("bet"):
        driver.pick(max(0, _TOP_BET - driver.reader.coins()))
        stop_wheels(driver)
        spins += 1
        if driver.at("yes_no"):
            driver.answer(yes=spins < wanted)
    return done() if spins == wanted else interrupted(f"out of coins after {spins} of {wanted} spins")


@reflex("wheels")
def stop_wheels(driver: Driver) -> None:
    while driver.at("wheels"):
        driver.press(A)


@reflex("bet")
@reflex("vending")
def walk_away(driver: Driver) -> None:
    driver.press(B)


@screen("prizes")
def prizes(driver: Driver) -> Menu:
    reader, cartridge = driver.reader, driver.cartridge
    menu = Menu("menu", f"You have {reader.coins():,} coins.")
    no_place = len(reader.party()) == PARTY_LIMIT and len(reader.box()) == cartridge.profile.sizes["box"]
    for index, number in enumerate(reader.read("prizes", _PRIZES)):
        price = from_bcd(reader.read("prize_prices", 2, 2 * index))
        if reader.byte("prize_counter") == driver.facts["game_corner"]["item_counter"]:
            item = cartridge.items[number]
            name, words = item.name, item.teaches.name if item.teaches else ""
            refusal = "" if room_for(driver, item) else no_room(driver, item)
        else:
            name, words = cartridge.species[number].name, ""
            refusal = "the party and the box are full" if no_place else ""
        refusal = "too few coins" if price > reader.coins() else refusal
        row = Row("buy", name, label(words, f"{price:,} coins", refusal), figures={"coins": price})
        menu.add(row, "prize", index=index, refusal=refusal)
    menu.add(Row("leave"), "cancel")
    return menu


@routine("prize")
def take_prize(driver: Driver, task: Task) -> Result:
    """A prize beyond the player's means is a row too: otherwise its price would never be shown."""
    driver.pick(task.args["index"])
    driver.answer(yes=True)
    return interrupted(task.args["refusal"]) if task.args["refusal"] else done()
