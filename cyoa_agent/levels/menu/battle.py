"""Battles: their rows, and the record of how each began and ended."""

from dataclasses import dataclass
from typing import Literal

from cyoa_agent.core.decision import Row, RowFigures, Value
from cyoa_agent.core.outcome import BattleResult
from cyoa_agent.core.values import Entries
from cyoa_agent.core.verbs import RowId
from cyoa_agent.core.view import Member
from cyoa_agent.levels import keys
from cyoa_agent.levels.backend import Screen, Situation, Topic, Wait
from cyoa_agent.levels.keys import BattleInProgress
from cyoa_agent.levels.menu.medicine import helps
from cyoa_agent.levels.menu.prompts import PickArgs, pick
from cyoa_agent.levels.menu.stacks import item_counts
from cyoa_agent.levels.menu.talking import note_win
from cyoa_agent.levels.menu.tasks import (
    Args,
    Context,
    ItemArgs,
    Menu,
    Result,
    SlotArgs,
    Task,
    done,
    failed,
    routine,
)
from cyoa_agent.levels.menu.wording import attack_label, damage_words, move_label, percent, prompt
from cyoa_agent.levels.pokemon import ItemKind

DRIVES_AWAY = frozenset({"Roar", "Whirlwind"})
"""They share Teleport's effect, but it is their target that flees."""


def current_battle(ctx: Context) -> BattleInProgress:
    """The battle in progress. There must be one."""
    battle = ctx.harness_state.get(keys.BATTLE)
    assert battle is not None
    return battle


def goes_on(ctx: Context, battle: BattleInProgress) -> bool:
    """Whether that battle is still in progress. A trainer may begin another before the player can move."""
    current = ctx.harness_state.get(keys.BATTLE)
    return current is not None and current["number"] == battle["number"]


def count_turn(ctx: Context, leaver: Literal["player", "foe"] = "player") -> None:
    """`leaver` is who flees if the player's action, and not the foe's, ends the battle undecided."""
    ctx.leaver = leaver
    ctx.harness_state.set(keys.BATTLE_TURN, ctx.harness_state.get(keys.BATTLE_TURN, 1) + 1)


def begin_battle(ctx: Context) -> None:
    if opening := ctx.battle_model.opening():
        kind, opponent = opening
        number, boss = (
            ctx.harness_state.get(keys.BATTLES, 0) + 1,
            kind == "trainer" and opponent in ctx.facts.bosses,
        )
        ctx.harness_state.set(keys.BATTLES, number)
        ctx.harness_state.set(
            keys.BATTLE, BattleInProgress(number=number, kind=kind, opponent=opponent, boss=boss)
        )


def see_move(ctx: Context) -> None:
    if move := ctx.battle_model.foe_move():
        ctx.meet(moves=[move.name])
        if move.effect == "switch_and_teleport":
            ctx.leaver = "player" if move.name in DRIVES_AWAY else "foe"
        if move.name not in (known := seen_moves(ctx)):
            by_foe = ctx.harness_state.get(keys.FOE_MOVES, {})
            ctx.harness_state.set(
                keys.FOE_MOVES, {**by_foe, ctx.battle_model.foe_identity(): [*known, move.name]}
            )


def seen_moves(ctx: Context) -> tuple[str, ...]:
    """The moves that the present foe has used."""
    by_foe = ctx.harness_state.get(keys.FOE_MOVES)
    return tuple(by_foe.get(ctx.battle_model.foe_identity(), ())) if by_foe else ()


def note_catch(ctx: Context) -> None:
    _close(ctx, "caught")


def end_battle(ctx: Context) -> None:
    if not any(pokemon.hp for pokemon in ctx.state.party()):
        _close(ctx, "lost")
    else:
        _close(ctx, "fled" if ctx.battle_model.is_foe_standing() else "won")


def _close(ctx: Context, result: Literal["won", "lost", "caught", "fled"]) -> None:
    harness_state = ctx.harness_state
    battle = harness_state.get(keys.BATTLE)
    if not battle:
        return
    ctx.news.battles.append(
        BattleResult(result=result, fled_by=ctx.leaver if result == "fled" else None, **battle)
    )
    ctx.console.dialogue.end_battle()
    harness_state.set(keys.BATTLE, None)
    harness_state.set(keys.BATTLE_TURN, None)
    harness_state.set(keys.FOE_MOVES, None)
    if result == "won" and battle["kind"] == "trainer":
        note_win(ctx, battle["opponent"])
    if result == "lost" and battle["boss"]:
        lost = harness_state.get(keys.BOSSES_LOST, {})
        harness_state.set(keys.BOSSES_LOST, {**lost, battle["opponent"]: lost.get(battle["opponent"], 0) + 1})


def _refused(ctx: Context) -> Result:
    """The game turned down a row that was offered. Go back to the battle menu."""
    said = ctx.last_said()
    ctx.controls.back_out()
    return failed(f"the game refused: {said}")


@dataclass(kw_only=True)
class FightArgs(Args):
    slot: int | None = None
    """The move's, unless the game will not ask for one."""


def add_moves(ctx: Context, menu: Menu, now: Situation) -> None:
    assert now.own is not None
    if now.view.kind == "ghost":
        menu.deny(RowId("fight"), "your Pokémon are too scared to move")
    elif why := _no_choice(now, now.own):
        menu.add(Row("fight", label=why), fight, FightArgs())
    elif any(attack.usable for attack in now.view.attacks[now.view.active]):
        _add_each(menu, now)
    elif now.can_struggle:
        menu.add(Row("fight", label="Struggle, as no move can be used; recoil"), fight, FightArgs())
    else:
        menu.deny(
            RowId("fight"), "no move can be used, and the game allows no Struggle while one is disabled"
        )


def _no_choice(now: Situation, own: Member) -> str:
    """Why the game will not ask for a move."""
    if own.status in ("sleep", "freeze"):
        return f"pass the turn, {'asleep' if own.status == 'sleep' else 'frozen'}"
    if {"biding", "trapping"}.intersection(now.view.matchups[own.slot].conditions):
        return "go on with the same move"
    return "pass the turn, held by the foe" if "trapping" in now.view.foe.conditions else ""


def _add_each(menu: Menu, now: Situation) -> None:
    """Mimic can leave a move in two slots. It gets one row."""
    attacks = now.view.attacks[now.view.active]
    usable = {attack.move.name: slot for slot, attack in enumerate(attacks) if attack.usable}
    for slot, attack in enumerate(attacks):
        name = attack.move.name
        if usable.get(name) == slot:
            label = attack_label(attack, now.moves[slot], now.view.foe)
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
            menu.deny(RowId("fight", name), "disabled" if slot == now.disabled else "no PP")


@routine("fight")
def fight(ctx: Context, task: Task[FightArgs]) -> Result:
    count_turn(ctx, "foe" if task.action.target in DRIVES_AWAY else "player")
    ctx.controls.fight(task.args.slot)
    return _refused(ctx) if ctx.console.wait == Wait(Screen.MOVES) else done()


def mimic(ctx: Context) -> Menu:
    """The one place where the game shows the foe's moves."""
    menu = Menu("menu", "Mimic: which of the foe's moves should take its place for this battle?")
    slots = {move: slot for slot, move in enumerate(ctx.battle_model.foe_moves())}
    for move, slot in slots.items():
        menu.add(Row("copy", move.name, move_label(ctx, move)), copy_move, SlotArgs(slot=slot))
    return menu


@routine("copy_move")
def copy_move(ctx: Context, task: Task[SlotArgs]) -> Result:
    ctx.meet(moves=(move.name for move in ctx.battle_model.foe_moves()))
    ctx.controls.pick_move(task.args.slot)
    return done()


def add_switches(menu: Menu, now: Situation) -> None:
    for member in now.party:
        if member.slot == now.view.active:
            continue
        if not member.hp:
            menu.deny(RowId("switch", member.ref), "fainted")
            continue
        attacks = (attack for attack in now.view.attacks[member.slot] if attack.usable and attack.max_damage)
        best = max(attacks, key=lambda attack: attack.max_damage * attack.hit_chance, default=None)
        label = f"{best.move.name} {damage_words(best, now.view.foe)}" if best else "cannot hurt it"
        menu.add(Row("switch", member.ref, label), switch, SlotArgs(slot=member.slot))


def add_run(menu: Menu, now: Situation) -> None:
    if now.view.kind == "trainer":
        menu.deny(RowId("run"), "a trainer's battle")
    else:
        chance = now.view.escape_chance
        figures: RowFigures = {"escape_chance": chance}
        menu.add(Row("run", label=percent(chance), figures=figures, irreversible=now.view.foe.one_time), run)


def shift(ctx: Context) -> Menu:
    """In the Shift style a trainer names the next Pokémon, and no more, before sending it out."""
    coming = ctx.battle_model.foe()[0].name
    active = ctx.battle_model.active_slot()
    menu = Menu("question", f"{current_battle(ctx)['opponent']} is about to send out {coming}.")
    party = ctx.party_members()
    menu.add(Row("stay", label=f"keep {party[active].ref} out"), pick, PickArgs(index=1))
    for member in party:
        if member.hp and member.slot != active:
            menu.add(Row("switch", member.ref, "costs no turn"), switch, SlotArgs(slot=member.slot))
    return menu


@routine("switch")
def switch(ctx: Context, task: Task[SlotArgs]) -> Result:
    slot = task.args.slot
    battle = current_battle(ctx)
    if ctx.at(Screen.BATTLE):
        count_turn(ctx)
    ctx.controls.switch(slot)
    if goes_on(ctx, battle) and ctx.battle_model.active_slot() != slot:
        return _refused(ctx)
    return done()


@routine("run")
def run(ctx: Context, task: Task) -> Result:
    attempts = ctx.battle_model.run_attempts()
    battle = current_battle(ctx)
    if ctx.at(Screen.BATTLE):
        count_turn(ctx)
    ctx.controls.run()
    if not goes_on(ctx, battle):
        return done()
    tried = ctx.battle_model.run_attempts() != attempts
    return done("could not escape") if tried else failed("no attempt to run was made")


_MEDICINE = ("heal", "cure", "revive", "pp")


@dataclass(kw_only=True)
class BattleItemArgs(ItemArgs):
    on: str | None = None
    """The value to use if the player gives none."""


@dataclass(kw_only=True)
class SafariThrowArgs(Args):
    what: Literal["ball", "rock", "bait"]


def add_items(ctx: Context, menu: Menu, now: Situation) -> None:
    counts = item_counts(ctx)
    for item, count in counts.items():
        if item.role in _MEDICINE:
            _add_medicine(ctx, menu, now, item, count)
        elif item.role in ("boost", "doll", "flute"):
            does, obstacle = _untargeted_effect(ctx, now, item)
            if obstacle:
                menu.deny(RowId("use", item.name), obstacle)
            else:
                ends_it = item.role == "doll" and now.view.foe.one_time
                row = Row("use", item.name, f"×{count}, {does}", irreversible=ends_it)
                menu.add(row, use_in_battle, BattleItemArgs(item=item.name))
    for item, count in counts.items():
        if item.role == "ball":
            _add_ball(ctx, menu, now, item.name, count)


def add_safari(ctx: Context, menu: Menu, now: Situation) -> None:
    _add_ball(ctx, menu, now, "SafariBall", ctx.state.safari_left()[1])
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


def _add_ball(ctx: Context, menu: Menu, now: Situation, ball: str, count: int) -> None:
    if not now.catchable:
        menu.deny(
            RowId("throw", ball), "a trainer's battle" if now.view.kind == "trainer" else "it dodges balls"
        )
    elif not now.view.has_room:
        menu.deny(RowId("throw", ball), "the party and the box are full; change box at a PC")
    else:
        chance = now.view.catch_chances[ball]
        words, is_rare = (
            f"×{count}, catch {percent(chance)}",
            ctx.tables.items_by_name[ball].effect.irreversible,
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


def _add_medicine(ctx: Context, menu: Menu, now: Situation, item: ItemKind, count: int) -> None:
    party, active = ctx.state.party(), now.party[now.view.active].ref
    patients = [member for member in now.party if helps(item, party[member.slot])]
    options = tuple(option for member in patients for option in _uses(item, member))
    if not options:
        menu.deny(RowId("use", item.name), "nobody needs it")
        return
    default = active if active in options else options[0] if len(options) == 1 else None
    amount = (
        f"{item.effect.amount or 'all'} {'PP' if item.role == 'pp' else 'HP'}, "
        if item.effect.amount is not None
        else ""
    )
    whom = f"on {default}" if len(options) == 1 else f"value: {', '.join(options)}"
    value = Value("member", required=default is None, options=options)
    menu.add(
        Row("use", item.name, f"×{count}, {amount}{whom}", value, irreversible=item.effect.irreversible),
        use_in_battle,
        BattleItemArgs(item=item.name, on=default),
    )


def _untargeted_effect(ctx: Context, now: Situation, item: ItemKind) -> tuple[str, str]:
    """What an item that takes no target does, and why it would have no effect now, if so."""
    if item.role == "doll":
        return "escape for certain", "a trainer's battle" if now.view.kind == "trainer" else ""
    if item.role == "flute":
        statuses = [now.view.foe.status, *(member.status for member in now.party)]
        return "wakes both sides", "nobody is asleep" if "sleep" not in statuses else ""
    return ctx.battle_model.boost_effect(item)


@routine("battle_item")
def use_in_battle(ctx: Context, task: Task[BattleItemArgs, Entries | None]) -> Result:
    item, slot, move = ctx.tables.items_by_name[task.args.item], None, None
    before = ctx.state.count(item.name)
    for ref, _, name in task.value or Entries.parse(task.args.on or ""):
        slot = ctx.slot_of(ref)
        move = [known.move.name for known in ctx.state.party()[slot].moves].index(name) if name else None
    count_turn(ctx)
    ctx.controls.use_in_battle(item, slot, move)
    is_spent = item.key or ctx.console.wait.topic is Topic.NICKNAME or ctx.state.count(item.name) < before
    return done() if is_spent and not ctx.at(Screen.LIST) else _refused(ctx)


@routine("safari_throw")
def safari_throw(ctx: Context, task: Task[SafariThrowArgs]) -> Result:
    """Bait ends anger and a rock ends eating. Whether the new mood outlasts the turn is luck."""
    what = task.args.what
    state = ctx.state
    balls = state.safari_left()[1]
    count_turn(ctx, "player" if (what, balls) == ("ball", 1) else "foe")  # The last ball ends the game.
    ctx.controls.throw_on_safari(what)
    if what == "ball":
        thrown = state.safari_left()[1] < balls
    else:
        thrown = ctx.battle_model.safari_mood() != ("angry" if what == "bait" else "eating")
    return done() if thrown or not ctx.harness_state.get(keys.BATTLE) else _refused(ctx)


def situation(ctx: Context, must_switch: bool = False) -> Situation:
    turn, wanted = ctx.harness_state.get(keys.BATTLE_TURN, 1), ctx.harness_state.get(keys.WANTED, [])
    return ctx.battle_model.situation(current_battle(ctx), turn, seen_moves(ctx), wanted, must_switch)


def _menu(now: Situation) -> Menu:
    menu = Menu("battle", prompt(now), now.view)
    if now.view.foe.one_time:
        menu.notes.append("A one-time encounter: if it faints or you run, it is gone for good.")
    elif now.view.foe.wanted:
        menu.notes.append("This is a Pokémon that you were looking for.")
    return menu


def battle_menu(ctx: Context) -> Menu:
    now = situation(ctx)
    menu = _menu(now)
    if now.view.kind == "safari":
        menu.notes.append(f"Its chance to flee each turn: {percent(now.flight_chance)}.")
        add_safari(ctx, menu, now)
    else:
        add_moves(ctx, menu, now)
        add_switches(menu, now)
        add_items(ctx, menu, now)
    add_run(menu, now)
    return menu


def after_faint(ctx: Context) -> Menu:
    """In the wild the game first offers one try at running."""
    now = situation(ctx, must_switch=True)
    menu = _menu(now)
    add_switches(menu, now)
    if ctx.at(Screen.YES_NO) or now.view.kind == "trainer":
        add_run(menu, now)
    else:
        menu.deny(RowId("run"), "the escape failed")
    return menu
