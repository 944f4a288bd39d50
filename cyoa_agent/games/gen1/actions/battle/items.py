"""Items and balls in battle, and what is thrown in the Safari Zone."""

from dataclasses import dataclass
from typing import Literal

from cyoa_agent.core.decision import Row, Value
from cyoa_agent.core.view import STAGES, Member
from cyoa_agent.games.gen1.actions.battle.buttons import Command, command, refused
from cyoa_agent.games.gen1.actions.battle.record import count_turn
from cyoa_agent.games.gen1.actions.battle.situation import Situation
from cyoa_agent.games.gen1.actions.battle.wording import percent
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.menu import Menu
from cyoa_agent.games.gen1.actions.core.registry import routine
from cyoa_agent.games.gen1.actions.core.task import Args, ItemArgs, Result, Task, done
from cyoa_agent.games.gen1.actions.items.medicine import helps
from cyoa_agent.games.gen1.actions.items.stacks import item_counts
from cyoa_agent.games.gen1.actions.party.refs import slot_of
from cyoa_agent.games.gen1.rom.tables import ItemKind
from cyoa_agent.games.gen1.state import keys

_MEDICINE = ("heal", "cure", "revive", "pp")
_SAFARI_CORNERS: dict[str, Command] = {"ball": "fight", "rock": "item", "bait": "party"}
_BOOSTS = {
    "accuracy": ("sure_aim", "moves cannot miss"),
    "critical": ("focused", "makes critical hits rarer"),
    "guard": ("mist", "guards stats"),
}
_PATCHED_BOOSTS = {
    ("accuracy", "weak_x_accuracy"): "most moves cannot miss",
    ("critical", "focus_energy"): "makes critical hits likelier",
    ("critical", "flat_criticals"): "makes critical hits likelier",
}


@dataclass(kw_only=True)
class BattleItemArgs(ItemArgs):
    on: str | None = None
    """The value to use if the player gives none."""


@dataclass(kw_only=True)
class SafariThrowArgs(Args):
    what: Literal["ball", "rock", "bait"]


def add_items(ctx: ActionContext, menu: Menu, now: Situation) -> None:
    counts = item_counts(ctx)
    for item, count in counts.items():
        if item.role in _MEDICINE:
            _add_medicine(menu, now, item, count)
        elif item.role in ("boost", "doll", "flute"):
            does, obstacle = _untargeted_effect(ctx, now, item)
            if obstacle:
                menu.deny(f"use:{item.name}", obstacle)
            else:
                ends_it = item.role == "doll" and now.view.foe.one_time
                row = Row("use", item.name, f"×{count}, {does}", irreversible=ends_it)
                menu.add(row, use_in_battle, BattleItemArgs(item=item.name))
    for item, count in counts.items():
        if item.role == "ball":
            _add_ball(ctx, menu, now, item.name, count)


def add_safari(ctx: ActionContext, menu: Menu, now: Situation) -> None:
    _add_ball(ctx, menu, now, "SafariBall", ctx.reader.byte("safari_balls"))
    menu.add(
        Row("bait", label="halves the chance to catch; it flees less"),
        safari_throw,
        SafariThrowArgs(what="bait"),
    )
    menu.add(
        Row("rock", label="doubles the chance to catch; it flees more"),
        safari_throw,
        SafariThrowArgs(what="rock"),
    )


def _add_ball(ctx: ActionContext, menu: Menu, now: Situation, ball: str, count: int) -> None:
    if not now.catchable:
        menu.deny(f"throw:{ball}", "a trainer's battle" if now.view.kind == "trainer" else "it dodges balls")
    elif not now.view.has_room:
        menu.deny(f"throw:{ball}", "the party and the box are full; change box at a PC")
    else:
        chance = now.view.catch_chances[ball]
        words, is_rare = (
            f"×{count}, catch {percent(chance)}",
            ctx.cartridge.items_by_name[ball].effect.irreversible,
        )
        row = Row("throw", ball, words, figures={"catch_chance": chance}, irreversible=is_rare)
        if now.view.kind == "safari":
            menu.add(row, safari_throw, SafariThrowArgs(what="ball"))
        else:
            menu.add(row, use_in_battle, BattleItemArgs(item=ball))


def _uses(item: ItemKind, member: Member) -> list[str]:
    """The values of a medicine's row, for a member whom it helps."""
    if item.role != "pp" or item.effect.all_moves:
        return [member.ref]
    return [f"{member.ref}/{move.name}" for move in member.moves if move.pp < move.max_pp]


def _add_medicine(menu: Menu, now: Situation, item: ItemKind, count: int) -> None:
    patients = [member for member in now.party if helps(item, now.party_pokemon[member.slot])]
    options = tuple(option for member in patients for option in _uses(item, member))
    if not options:
        menu.deny(f"use:{item.name}", "nobody needs it")
        return
    default = now.active.ref if now.active.ref in options else options[0] if len(options) == 1 else None
    amount = (
        f"{item.effect.amount or 'all'} {'PP' if item.role == 'pp' else 'HP'}, "
        if item.effect.amount is not None
        else ""
    )
    whom = f"on {default}" if len(options) == 1 else f"value: {', '.join(options)}"
    value = Value("option", required=default is None, options=options)
    menu.add(
        Row("use", item.name, f"×{count}, {amount}{whom}", value, irreversible=item.effect.irreversible),
        use_in_battle,
        BattleItemArgs(item=item.name, on=default),
    )


def _untargeted_effect(ctx: ActionContext, now: Situation, item: ItemKind) -> tuple[str, str]:
    """What an item that takes no target does, and why it would have no effect now, if so."""
    assert now.own is not None
    if item.role == "doll":
        return "escape for certain", "a trainer's battle" if now.view.kind == "trainer" else ""
    if item.role == "flute":
        statuses = [now.seen.status, *(member.status for member in now.party)]
        return "wakes both sides", "nobody is asleep" if "sleep" not in statuses else ""
    stat = item.effect.raises
    if stat in _BOOSTS:
        condition, does = _BOOSTS[stat]
        patched = (_PATCHED_BOOSTS.get((stat, patch)) for patch in ctx.cartridge.patches)
        does = next(filter(None, patched), does)
        return does, "already in effect" if condition in now.own.conditions else ""
    return f"own {stat} +1", "it can go no higher" if now.own.stages[STAGES.index(stat)] == 6 else ""


@routine("battle_item")
def use_in_battle(ctx: ActionContext, task: Task[BattleItemArgs]) -> Result:
    name = task.args.item
    reader = ctx.reader
    before = reader.count(name)
    count_turn(ctx)
    command(ctx, "item")
    ctx.pick_item(name)
    if target := task.value or task.args.on:
        _give(ctx, *target.split("/"))
    kept = ctx.cartridge.items_by_name[name].key or ctx.wait.topic == "nickname"
    return done() if not ctx.at("list") and (kept or reader.count(name) < before) else refused(ctx)


def _give(ctx: ActionContext, ref: str, move: str = "") -> None:
    slot = slot_of(ctx, ref)
    ctx.expect("party")
    ctx.pick(slot)
    if move:
        ctx.pick_move([known.move.name for known in ctx.reader.party()[slot].moves].index(move))


@routine("safari_throw")
def safari_throw(ctx: ActionContext, task: Task[SafariThrowArgs]) -> Result:
    """Bait ends anger and a rock ends eating. Whether the new mood outlasts the turn is luck."""
    what = task.args.what
    reader = ctx.reader
    balls = reader.byte("safari_balls")
    count_turn(ctx, "player" if (what, balls) == ("ball", 1) else "foe")  # The last ball ends the game.
    command(ctx, _SAFARI_CORNERS[what])
    if what == "ball":
        thrown = reader.byte("safari_balls") < balls
    else:
        thrown = not reader.byte("foe_angry" if what == "bait" else "foe_eating")
    return done() if thrown or not ctx.harness_state.get(keys.BATTLE) else refused(ctx)
