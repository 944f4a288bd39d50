"""Using a move, and choosing one to copy with Mimic."""

from dataclasses import dataclass

from cyoa_agent.core.decision import Row, RowFigures
from cyoa_agent.games.gen1.actions.battle.buttons import command, refused
from cyoa_agent.games.gen1.actions.battle.record import DRIVES_AWAY, count_turn
from cyoa_agent.games.gen1.actions.battle.situation import Situation
from cyoa_agent.games.gen1.actions.battle.wording import attack_label
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.menu import Menu
from cyoa_agent.games.gen1.actions.core.registry import routine, screen
from cyoa_agent.games.gen1.actions.core.task import Args, Result, SlotArgs, Task, done
from cyoa_agent.games.gen1.actions.core.wording import move_label
from cyoa_agent.games.gen1.state.battle import BattlePokemon, active_pokemon
from cyoa_agent.games.gen1.sync.console import Wait

_PP_IN_RECORD = 25


@dataclass(kw_only=True)
class FightArgs(Args):
    slot: int | None = None
    """The move's, unless the game will not ask for one."""


def add_moves(ctx: ActionContext, menu: Menu, now: Situation) -> None:
    assert now.own is not None
    if now.view.kind == "ghost":
        menu.deny("fight", "your Pokémon are too scared to move")
    elif why := _no_choice(now, now.own):
        menu.add(Row("fight", label=why), fight, FightArgs())
    elif any(attack.usable for attack in now.view.attacks[now.view.active]):
        _add_each(menu, now, now.own)
    elif _struggles(ctx, now):
        menu.add(Row("fight", label="Struggle, as no move can be used; recoil"), fight, FightArgs())
    else:
        menu.deny("fight", "no move can be used, and the game allows no Struggle while one is disabled")


def _no_choice(now: Situation, own: BattlePokemon) -> str:
    """Why the game will not ask for a move."""
    if own.status in ("sleep", "freeze"):
        return f"pass the turn, {'asleep' if own.status == 'sleep' else 'frozen'}"
    if own.conditions & {"biding", "trapping"}:
        return "go on with the same move"
    return "pass the turn, held by the foe" if "trapping" in now.seen.conditions else ""


def _struggles(ctx: ActionContext, now: Situation) -> bool:
    """While a move is disabled, the game mistakes the PP Ups of the others for PP."""
    pps = ctx.reader.read("own_fighter", 4, _PP_IN_RECORD)
    return now.disabled < 0 or not any(pp for slot, pp in enumerate(pps) if slot != now.disabled)


def _add_each(menu: Menu, now: Situation, own: BattlePokemon) -> None:
    """Mimic can leave a move in two slots. It gets one row."""
    attacks = now.view.attacks[now.view.active]
    usable = {attack.move.name: slot for slot, attack in enumerate(attacks) if attack.usable}
    for slot, attack in enumerate(attacks):
        name = attack.move.name
        if usable.get(name) == slot:
            label = attack_label(attack, own.moves[slot].move, now.view.foe)
            figures = RowFigures(
                min_damage=attack.min_damage,
                max_damage=attack.max_damage,
                ko_chance=attack.ko_chance,
                hit_chance=attack.hit_chance,
                effectiveness=attack.effectiveness,
            )
            row = Row("fight", name, label, figures=figures, irreversible=now.view.foe.one_time)
            menu.add(row, fight, FightArgs(slot=slot))
        elif name not in usable:
            menu.deny(f"fight:{name}", "disabled" if slot == now.disabled else "no PP")


@routine("fight")
def fight(ctx: ActionContext, task: Task[FightArgs]) -> Result:
    count_turn(ctx, "foe" if task.action.partition(":")[2] in DRIVES_AWAY else "player")
    command(ctx, "fight")
    if task.args.slot is not None:
        ctx.pick_move(task.args.slot)
    return refused(ctx) if ctx.wait == Wait("moves") else done()


@screen("moves", "mimic")
def mimic(ctx: ActionContext) -> Menu:
    """The one place where the game shows the foe's moves."""
    menu = Menu("menu", "Mimic: which of the foe's moves should take its place for this battle?")
    slots = {known.move: slot for slot, known in enumerate(active_pokemon(ctx.reader, "foe").moves)}
    for move, slot in slots.items():
        menu.add(Row("copy", move.name, move_label(ctx, move)), copy_move, SlotArgs(slot=slot))
    return menu


@routine("copy_move")
def copy_move(ctx: ActionContext, task: Task[SlotArgs]) -> Result:
    ctx.meet(moves=(known.move.name for known in active_pokemon(ctx.reader, "foe").moves))
    ctx.pick_move(task.args.slot)
    return done()
