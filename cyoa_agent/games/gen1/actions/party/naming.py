"""Naming the player, the rival and Pokémon."""

from cyoa_agent.core.decision import Row, Value
from cyoa_agent.emulator.inputs import DOWN, LEFT, RIGHT, SELECT, START, UP, A
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.menu import Menu
from cyoa_agent.games.gen1.actions.core.prompts import PickArgs, pick
from cyoa_agent.games.gen1.actions.core.registry import routine, screen
from cyoa_agent.games.gen1.actions.core.task import Result, Task, done, failed
from cyoa_agent.games.gen1.state import keys
from cyoa_agent.games.gen1.sync.console import Stall

_MAX_PERSON_NAME = 7
MAX_NICKNAME = 10
_MAX_PRESSES = 30


def name_row(ctx: ActionContext, longest: int) -> Row:
    upper = "".join(ctx.profile.keyboard)
    value = Value("name", options=("".join(dict.fromkeys(upper + upper.lower())),), high=longest)
    return Row("name", label=f"value: up to {longest} letters, no digits", value=value)


@screen("names", "player")
@screen("names", "rival")
def person(ctx: ActionContext) -> Menu:
    menu = Menu("naming", f"Name {'yourself' if ctx.wait.topic == 'player' else 'your rival'}.")
    menu.add(name_row(ctx, _MAX_PERSON_NAME), enter_name)
    for index, preset in enumerate(ctx.menu_entries()[1:], 1):
        menu.add(Row("name", preset.split()[0]), pick, PickArgs(index=index))
    return menu


@screen("yes_no", "nickname")
def nickname(ctx: ActionContext) -> Menu:
    species = ctx.cartridge.species[ctx.reader.byte("named_species")].name
    menu = Menu("naming", f"Give {species} a nickname?")
    menu.add(name_row(ctx, MAX_NICKNAME), enter_name)
    menu.add(Row("keep", label=f"call it {species}"), pick, PickArgs(index=1))
    menu.add(Row("keep", "always", "and never ask again"), keep_always)
    return menu


@routine("keep_always")
def keep_always(ctx: ActionContext, task: Task) -> Result:
    ctx.harness_state.set(keys.NO_NICKNAMES, True)
    ctx.answer(yes=False)
    return done()


@screen("keyboard")
def keyboard(ctx: ActionContext) -> Menu:
    """The game has gone straight to its keyboard, as the name rater does."""
    menu = Menu("naming", "Type a new name.")
    is_person = (ctx.reader.optional_byte("keyboard_subject") or 0) < 2
    menu.add(name_row(ctx, _MAX_PERSON_NAME if is_person else MAX_NICKNAME), enter_name)
    if not is_person:
        menu.add(Row("keep", label="keep the present name"), enter_name)
    return menu


@routine("name")
def enter_name(ctx: ActionContext, task: Task) -> Result:
    if not ctx.at("keyboard"):
        ctx.pick(0)
    ctx.expect("keyboard")
    wanted = task.value or ""
    lower = False
    for character in wanted:
        if character.isalpha() and character.islower() != lower:
            ctx.press(SELECT)
            lower = not lower
        _type(ctx, character.upper())
    typed = ctx.reader.name("typed")
    ctx.press(START)
    return done() if typed == wanted else failed(f"the keyboard took {typed!r}")


def _type(ctx: ActionContext, key: str) -> None:
    """The cursor's row counts from 1, and its column is every second tile from 1."""
    row, column = next((n, line.index(key)) for n, line in enumerate(ctx.profile.keyboard, 1) if key in line)
    for _ in range(_MAX_PRESSES):
        down = row - ctx.reader.byte("keyboard_row")
        right = column - ctx.reader.byte("menu_left") // 2
        if not down and not right:
            ctx.press(A)
            return
        ctx.press((DOWN if down > 0 else UP) if down else (RIGHT if right > 0 else LEFT))
    raise Stall(f"the keyboard's cursor never reached {key!r}")
