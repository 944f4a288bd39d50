"""The rows of a battle."""

from typing import Literal

from cyoa_agent.core.decision import Row, RowFigures, Value
from cyoa_agent.core.values import Entries
from cyoa_agent.core.verbs import RowId
from cyoa_agent.levels import keys
from cyoa_agent.levels.backend import Failed, Interrupted, Screen, Topic, Wait
from cyoa_agent.levels.battle_model import Situation
from cyoa_agent.levels.menu import battle_record as record
from cyoa_agent.levels.menu.medicine import BATTLE_MEDICINES, slots_of, uses_of
from cyoa_agent.levels.menu.prompts import pick
from cyoa_agent.levels.menu.stacks import item_counts
from cyoa_agent.levels.menu.tasks import Context, Menu
from cyoa_agent.levels.menu.wording import (
    attack_label,
    damage_words,
    double_attack_label,
    label,
    move_label,
    percent,
    prompt,
)
from cyoa_agent.levels.pokemon import ItemKind
from cyoa_agent.support.names import fold, number_duplicates


def _check_taken(ctx: Context, is_taken: object) -> None:
    """If the game turned down a row that was offered, go back to the battle menu, and fail."""
    if not is_taken:
        said = ctx.last_said()
        record.see_ability(ctx)
        ctx.controls.back_out()
        _allow_for_ability(ctx, said)
        raise Failed(f"the game refused: {said}")


def _allow_for_ability(ctx: Context, said: str) -> None:
    """A foe's ability is hidden until it bars the way, so that refusal is no fault of the row's."""
    if ctx.battle_model.abilities_named(said):
        raise Interrupted(said)


def _add_moves(ctx: Context, menu: Menu, now: Situation) -> None:
    if now.view.kind == "ghost":
        menu.deny(RowId("fight"), "your Pokémon are too scared to move")
    elif now.no_choice:
        menu.add(Row("fight", label=now.no_choice), fight, None, "")
    elif any(attack.usable for attack in now.view.attacks[now.view.active]):
        _add_each(menu, now)
    elif now.can_struggle:
        menu.add(Row("fight", label="Struggle, as no move can be used; recoil"), fight, None, "")
    else:
        why = "no move can be used, and the game allows no Struggle while one is disabled"
        menu.deny(RowId("fight"), why)


def _add_each(menu: Menu, now: Situation) -> None:
    """Mimic can leave a move in two slots. It gets one row."""
    attacks = now.view.attacks[now.view.active]
    usable = {attack.move.name: slot for slot, attack in enumerate(attacks) if attack.usable}
    for slot, attack in enumerate(attacks):
        name = attack.move.name
        if usable.get(name) == slot:
            figures = RowFigures(
                min_damage=attack.min_damage,
                max_damage=attack.max_damage,
                ko_chance=attack.ko_chance,
                hit_chance=attack.hit_chance,
                effectiveness=attack.effectiveness,
            )
            words, targets = _aim(now, slot)
            value = Value("option", required=False, options=tuple(targets)) if targets else None
            row = Row("fight", name, words, value, figures, irreversible=now.view.foe.one_time)
            menu.add(row, fight_target, slot, name, targets, now.view.ally is None)
        elif name not in usable:
            menu.deny(RowId("fight", name), now.barred.get(slot, "no PP"))


def _aim(now: Situation, slot: int) -> tuple[str, dict[str, int]]:
    """A move's label, and by name the targets to choose from, which only a double battle has."""
    battle, move = now.view, now.moves[slot]
    aims = [(battle.attacks[battle.active][slot], battle.foe)]
    if battle.other_foe:
        aims.append((battle.other_attacks[battle.active][slot], battle.other_foe))
    ally = [] if battle.ally is None else [now.party[battle.ally].ref]
    names = number_duplicates([*(foe.species for _, foe in aims), *ally])
    if battle.other_foe and move.reach != "unaimed":
        words = double_attack_label(move, dict(zip(names, aims, strict=False)))
    else:
        words = attack_label(aims[0][0], move, battle.foe)
    if move.reach == "chosen" and len(names) > 1:
        whom = f"value: {names[0]} (the default) or {' or '.join(names[1:])}"
        return f"{words}; {whom}", dict(zip(names, now.targets, strict=True))
    both = battle.other_foe and move.reach in ("foes", "all") and "hits both"
    also = label(both, ally and move.reach == "all" and f"hits {ally[0]} too")
    return f"{words}; {also}" if also else words, {}


def fight_target(
    ctx: Context, slot: int, move: str, targets: dict[str, int], is_single: bool, name: str = ""
) -> None:
    """A Pokémon may faint, flinch, sleep or be held first. A double battle may wait for a partner."""
    fight(ctx, slot, move, targets[name] if name else next(iter(targets.values()), None))
    if is_single and not any(fold(move) in fold(message.text) for message in ctx.console.dialogue.peek()):
        raise Interrupted("the move was not used")


def fight(ctx: Context, slot: int | None, move: str, target: int | None = None) -> None:
    """There is no slot if the game will not ask for a move."""
    record.count_turn(ctx, "foe" if move in record.DRIVES_AWAY else "player")
    ctx.controls.fight(slot, target)
    _check_taken(ctx, ctx.console.wait != Wait(Screen.MOVES))


def mimic(ctx: Context) -> Menu:
    """The one place where the game shows the foe's moves."""
    menu = Menu("menu", "Mimic: which of the foe's moves should take its place for this battle?")
    slots = {move: slot for slot, move in enumerate(ctx.battle_model.foe_moves())}
    for move, slot in slots.items():
        menu.add(Row("copy", move.name, move_label(ctx, move)), copy_move, slot)
    return menu


def copy_move(ctx: Context, slot: int) -> None:
    ctx.meet(moves=(move.name for move in ctx.battle_model.foe_moves()))
    ctx.controls.pick_move(slot)


def _add_switches(menu: Menu, now: Situation) -> None:
    for member in now.party:
        if member.slot == now.view.active:
            continue
        if why := now.benched.get(member.slot) if member.hp else "fainted":
            menu.deny(RowId("switch", member.ref), why)
            continue
        attacks = (attack for attack in now.view.attacks[member.slot] if attack.usable and attack.max_damage)
        best = max(attacks, key=lambda attack: attack.max_damage * attack.hit_chance, default=None)
        words = f"{best.move.name} {damage_words(best, now.view.foe)}" if best else "cannot hurt it"
        menu.add(Row("switch", member.ref, words), switch, member.slot)


def _add_run(menu: Menu, now: Situation) -> None:
    if now.view.kind == "trainer":
        menu.deny(RowId("run"), "a trainer's battle")
    elif now.no_escape:
        menu.deny(RowId("run"), now.no_escape)
    else:
        chance = now.view.escape_chance
        assert chance is not None
        figures: RowFigures = {"escape_chance": chance}
        menu.add(Row("run", label=percent(chance), figures=figures, irreversible=now.view.foe.one_time), run)


def shift(ctx: Context) -> Menu:
    """In the Shift style a trainer names the next Pokémon, and no more, before sending it out."""
    coming = ctx.battle_model.foe()[0].name
    active = ctx.battle_model.active_slot()
    menu = Menu("question", f"{record.current_battle(ctx)['opponent']} is about to send out {coming}.")
    party, eggs = ctx.party_members(), [pokemon.is_egg for pokemon in ctx.state.party()]
    menu.add(Row("stay", label=f"keep {party[active].ref} out"), pick, 1)
    for member in party:
        if member.hp and member.slot != active and not eggs[member.slot]:
            menu.add(Row("switch", member.ref, "costs no turn"), switch, member.slot)
    return menu


def switch(ctx: Context, slot: int) -> None:
    battle = record.current_battle(ctx)
    if ctx.at(Screen.BATTLE):
        record.count_turn(ctx)
    ctx.controls.switch(slot)
    _check_taken(ctx, not record.goes_on(ctx, battle) or ctx.battle_model.has_sent_in(slot))


def run(ctx: Context) -> str:
    attempts = ctx.battle_model.run_attempts()
    battle = record.current_battle(ctx)
    if ctx.at(Screen.BATTLE):
        record.count_turn(ctx)
    ctx.controls.run()
    if not record.goes_on(ctx, battle):
        return ""
    if ctx.battle_model.run_attempts() == attempts:
        _allow_for_ability(ctx, ctx.last_said())
        raise Failed("no attempt to run was made")
    return "could not escape"


def _add_items(ctx: Context, menu: Menu, now: Situation) -> None:
    counts = item_counts(ctx)
    for item, count in counts.items():
        if item.role in BATTLE_MEDICINES:
            _add_medicine(ctx, menu, now, item, count)
        elif item.role in ("boost", "doll", "flute"):
            does, obstacle = _untargeted_effect(ctx, now, item)
            if obstacle:
                menu.deny(RowId("use", item.name), obstacle)
            else:
                ends_it = item.role == "doll" and now.view.foe.one_time
                row = Row("use", item.name, f"×{count}, {does}", irreversible=ends_it)
                menu.add(row, use_in_battle, item)
    for item, count in counts.items():
        if item.role == "ball":
            _add_ball(ctx, menu, now, item.name, count)


def _add_ball(ctx: Context, menu: Menu, now: Situation, ball: str, count: int) -> None:
    if not now.catchable:
        why = "a trainer's battle" if now.view.kind == "trainer" else "it dodges balls"
        menu.deny(RowId("throw", ball), why)
    elif not now.view.has_room:
        menu.deny(RowId("throw", ball), "the party and the box are full; change box at a PC")
    else:
        item, chance = ctx.tables.items_by_name[ball], now.view.catch_chances[ball]
        words = f"×{count}, catch {percent(chance)}"
        figures = RowFigures(catch_chance=chance)
        row = Row("throw", ball, words, figures=figures, irreversible=item.effect.irreversible)
        if now.view.kind == "safari":
            menu.add(row, safari_throw, "ball")
        else:
            menu.add(row, use_in_battle, item)


def _add_medicine(ctx: Context, menu: Menu, now: Situation, item: ItemKind, count: int) -> None:
    options, active = uses_of(ctx, item), now.party[now.view.active].ref
    is_confused = "confused" in now.view.matchups[now.view.active].conditions
    if item.effect.ends_confusion and is_confused and active not in options:
        options = (active, *options)
    if not options:
        menu.deny(RowId("use", item.name), "nobody needs it")
        return
    default = active if active in options else options[0] if len(options) == 1 else ""
    unit = "PP" if item.role == "pp" else "HP"
    amount = item.effect.amount is not None and f"{item.effect.amount or 'all'} {unit}"
    whom = f"on {default}" if len(options) == 1 else f"value: {', '.join(options)}"
    value = Value("member", required=not default, options=options)
    words = label(f"×{count}", amount, whom)
    row = Row("use", item.name, words, value, irreversible=item.effect.irreversible)
    menu.add(row, use_medicine, item, default)


def _untargeted_effect(ctx: Context, now: Situation, item: ItemKind) -> tuple[str, str]:
    """What an item that takes no target does, and why it would have no effect now, if so."""
    if item.role == "doll":
        return "escape for certain", "a trainer's battle" if now.view.kind == "trainer" else ""
    if item.role == "flute":
        statuses = [now.view.foe.status, *(member.status for member in now.party)]
        return "wakes both sides", "nobody is asleep" if "sleep" not in statuses else ""
    return ctx.battle_model.boost_effect(item)


def use_medicine(ctx: Context, item: ItemKind, default: str, value: Entries | None = None) -> None:
    [whom] = value or Entries.parse(default)
    use_in_battle(ctx, item, *slots_of(ctx, whom))


def use_in_battle(ctx: Context, item: ItemKind, slot: int | None = None, move: int | None = None) -> None:
    before = ctx.state.count(item.name)
    record.count_turn(ctx)
    ctx.controls.use_in_battle(item, slot, move)
    is_spent = item.key or ctx.console.wait.topic is Topic.NICKNAME or ctx.state.count(item.name) < before
    _check_taken(ctx, is_spent and not ctx.at(Screen.LIST))


def safari_throw(ctx: Context, what: Literal["ball", "rock", "bait"]) -> None:
    """Bait ends anger and a rock ends eating. Whether the new mood outlasts the turn is luck."""
    balls = ctx.state.safari_left()[1]
    # The last ball ends the game.
    record.count_turn(ctx, "player" if (what, balls) == ("ball", 1) else "foe")
    ctx.controls.throw_on_safari(what)
    if what == "ball":
        thrown = ctx.state.safari_left()[1] < balls
    else:
        thrown = ctx.battle_model.safari_mood() != ("angry" if what == "bait" else "eating")
    _check_taken(ctx, thrown or not ctx.harness_state.get(keys.BATTLE))


def hand_back(ctx: Context) -> None:
    """Nothing is pressed. The battle script sees this row's outcome, and takes the decision."""


def _menu(now: Situation) -> Menu:
    menu = Menu("battle", prompt(now), now.view)
    if now.view.kind in ("wild", "trainer"):
        menu.add(Row("script", irreversible=now.view.foe.one_time, listed=False), hand_back)
    if now.view.foe.one_time:
        menu.notes.append("A one-time encounter: if it faints or you run, it is gone for good.")
    elif now.view.foe.wanted:
        menu.notes.append("This is a Pokémon that you were looking for.")
    return menu


def battle_menu(ctx: Context) -> Menu:
    now = record.situation(ctx)
    menu = _menu(now)
    if now.view.kind == "safari":
        menu.notes.append(f"Its chance to flee each turn: {percent(now.flight_chance)}.")
        _add_ball(ctx, menu, now, "SafariBall", ctx.state.safari_left()[1])
        menu.add(Row("bait", label="halves the chance to catch; it flees less"), safari_throw, "bait")
        menu.add(Row("rock", label="doubles the chance to catch; it flees more"), safari_throw, "rock")
    else:
        _add_moves(ctx, menu, now)
        _add_switches(menu, now)
        _add_items(ctx, menu, now)
    _add_run(menu, now)
    return menu


def after_faint(ctx: Context) -> Menu:
    """In the wild the game first offers one try at running."""
    now = record.situation(ctx, must_switch=True)
    menu = _menu(now)
    _add_switches(menu, now)
    if ctx.at(Screen.YES_NO) or now.view.kind == "trainer":
        _add_run(menu, now)
    elif now.party[now.view.active].hp:
        menu.deny(RowId("run"), "BatonPass calls for another Pokémon")
    else:
        menu.deny(RowId("run"), "the escape failed")
    return menu
