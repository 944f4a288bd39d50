"""Naming the player, the rival and Pokémon."""

from cyoa_agent.console.console import Stall
from cyoa_agent.console.inputs import DOWN, LEFT, RIGHT, SELECT, START, UP, A
from cyoa_agent.decision import Row, Value
from cyoa_agent.menus.driver import Driver
from cyoa_agent.menus.menu import Menu
from cyoa_agent.menus.registry import routine, screen
from cyoa_agent.menus.task import Result, Task, done, failed

_PERSON, NICKNAME = 7, 10
_MOST_PRESSES = 30


def name_row(driver: Driver, longest: int) -> Row:
    keys = "".join(driver.facts["keyboard"])
    value = Value("name", options=("".join(dict.fromkeys(keys + keys.lower())),), high=longest)
    return Row("name", label=f"value: up to {longest} letters, no digits", value=value)


@screen("names", "player")
@screen("names", "rival")
def person(driver: Driver) -> Menu:
    menu = Menu("naming", f"Name {'yourself' if driver.wait.topic == 'player' else 'your rival'}.")
    menu.add(name_row(driver, _PERSON), "name")
    for index, preset in enumerate(driver.menu_entries()[1:], 1):
        menu.add(Row("name", preset.split()[0]), "pick", index=index)
    return menu


@screen("yes_no", "nickname")
def nickname(driver: Driver) -> Menu:
    species = driver.cartridge.species[driver.reader.byte("named_species")].name
    menu = Menu("naming", f"Give {species} a nickname?")
    menu.add(name_row(driver, NICKNAME), "name")
    menu.add(Row("keep", label=f"call it {species}"), "pick", index=1)
    return menu


@screen("keyboard")
def keyboard(driver: Driver) -> Menu:
    """The game has gone straight to its keyboard, as the name rater does."""
    menu = Menu("naming", "Type a new name.")
    is_person = driver.reader.byte("keyboard_subject") < 2
    menu.add(name_row(driver, _PERSON if is_person else NICKNAME), "name")
    if not is_person:
        menu.add(Row("keep", label="keep the present name"), "name")
    return menu


@routine("name")
def name(driver: Driver, task: Task) -> Result:
    if not driver.at("keyboard"):
        driver.pick(0)
    driver.expect("keyboard")
    wanted, lower = task.value or "", False
    for character in wanted:
        if character.isalpha() and character.islower() != lower:
            driver.press(SELECT)
            lower = not lower
        _type(driver, character.upper())
    typed = driver.reader.name("typed")
    driver.press(START)
    return done() if typed == wanted else failed(f"the keyboard took {typed!r}")


def _type(driver: Driver, key: str) -> None:
    """The cursor's row counts from 1, and its column is every second tile from 1."""
    row, column = next(
        (n, keys.index(key)) for n, keys in enumerate(driver.facts["keyboard"], 1) if key in keys
    )
    for _ in range(_MOST_PRESSES):
        down, right = row - driver.reader.byte("keyboard_row"), column - driver.reader.byte("menu_left") // 2
        if not down and not right:
            driver.press(A)
            return
        driver.press((DOWN if down > 0 else UP) if down else (RIGHT if right > 0 else LEFT))
    raise Stall(f"the keyboard's cursor never reached {key!r}")
