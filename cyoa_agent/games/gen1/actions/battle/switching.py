"""Sending in another Pokémon, and running away."""

from cyoa_agent.core.decision import Row, RowFigures
from cyoa_agent.games.gen1.actions.battle.buttons import command, refused
from cyoa_agent.games.gen1.actions.battle.record import count_turn, current_battle, goes_on
from cyoa_agent.games.gen1.actions.battle.situation import Situation
from cyoa_agent.games.gen1.actions.battle.wording import damage_words, percent
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.menu import Menu
from cyoa_agent.games.gen1.actions.core.prompts import PickArgs, pick
from cyoa_agent.games.gen1.actions.core.registry import routine, screen
from cyoa_agent.games.gen1.actions.core.task import Result, SlotArgs, Task, done, failed
from cyoa_agent.games.gen1.actions.party.refs import party_members
from cyoa_agent.games.gen1.state.battle import active_pokemon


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
        menu.add(Row("switch", member.ref, label), switch, SlotArgs(slot=member.slot))


def add_run(menu: Menu, now: Situation) -> None:
    if now.view.kind == "trainer":
        menu.deny("run", "a trainer's battle")
    else:
        chance = now.view.escape_chance
        figures: RowFigures = {"escape_chance": chance}
        menu.add(Row("run", label=percent(chance), figures=figures, irreversible=now.view.foe.one_time), run)


@screen("yes_no", "shift")
def shift(ctx: ActionContext) -> Menu:
    """In the Shift style a trainer names the next Pokémon, and no more, before sending it out."""
    coming = active_pokemon(ctx.reader, "foe").species.name
    active = ctx.reader.byte("battle_active")
    menu = Menu("question", f"{current_battle(ctx)['opponent']} is about to send out {coming}.")
    party = party_members(ctx)
    menu.add(Row("stay", label=f"keep {party[active].ref} out"), pick, PickArgs(index=1))
    for member in party:
        if member.hp and member.slot != active:
            menu.add(Row("switch", member.ref, "costs no turn"), switch, SlotArgs(slot=member.slot))
    return menu


@routine("switch")
def switch(ctx: ActionContext, task: Task[SlotArgs]) -> Result:
    slot = task.args.slot
    battle = current_battle(ctx)
    if ctx.at("battle"):
        count_turn(ctx)
        command(ctx, "party")
    elif ctx.at("yes_no"):
        ctx.answer(True)
    ctx.expect("party")
    ctx.pick(slot)
    if ctx.at("switch_stats"):
        ctx.pick(0)
    if goes_on(ctx, battle) and ctx.reader.byte("battle_active") != slot:
        return refused(ctx)
    return done()


@routine("run")
def run(ctx: ActionContext, task: Task) -> Result:
    attempts = ctx.reader.byte("run_attempts")
    battle = current_battle(ctx)
    if ctx.at("yes_no"):
        ctx.answer(False)
    else:
        count_turn(ctx)
        command(ctx, "run")
    if not goes_on(ctx, battle):
        return done()
    tried = ctx.reader.byte("run_attempts") != attempts
    return done("could not escape") if tried else failed("no attempt to run was made")
