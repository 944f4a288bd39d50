"""The decisions of a battle: each turn's menu, and who comes in after a faint."""

from statistics import fmean

from cyoa_agent.games.gen1.actions.battle.fighting import add_moves
from cyoa_agent.games.gen1.actions.battle.items import add_items, add_safari
from cyoa_agent.games.gen1.actions.battle.situation import Situation, situation
from cyoa_agent.games.gen1.actions.battle.switching import add_run, add_switches
from cyoa_agent.games.gen1.actions.battle.wording import percent, prompt
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.menu import Menu
from cyoa_agent.games.gen1.actions.core.registry import screen
from cyoa_agent.games.gen1.mechanics.odds import flight_chance


def _menu(now: Situation) -> Menu:
    menu = Menu("battle", prompt(now), now.view)
    if now.view.foe.one_time:
        menu.notes.append("A one-time encounter: if it faints or you run, it is gone for good.")
    elif now.view.foe.wanted:
        menu.notes.append("This is a Pokémon that you were looking for.")
    return menu


@screen("battle")
def turn(ctx: ActionContext) -> Menu:
    now = situation(ctx)
    menu = _menu(now)
    if now.view.kind == "safari":
        moods = bool(ctx.reader.byte("foe_eating")), bool(ctx.reader.byte("foe_angry"))
        flight = fmean(flight_chance(guess.stats.speed, *moods) for guess in now.target.guesses)
        menu.notes.append(f"Its chance to flee each turn: {percent(flight)}.")
        add_safari(ctx, menu, now)
    else:
        add_moves(ctx, menu, now)
        add_switches(menu, now)
        add_items(ctx, menu, now)
    add_run(menu, now)
    return menu


@screen("yes_no", "use_next")
@screen("party", "replace")
def after_faint(ctx: ActionContext) -> Menu:
    """In the wild the game first offers one try at running."""
    now = situation(ctx, must_switch=True)
    menu = _menu(now)
    add_switches(menu, now)
    if ctx.at("yes_no") or now.view.kind == "trainer":
        add_run(menu, now)
    else:
        menu.deny("run", "the escape failed")
    return menu
