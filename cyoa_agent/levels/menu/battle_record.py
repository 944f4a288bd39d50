"""What the harness records of battles: how each began and ended, its turns, and what the foe showed."""

import re
from typing import Any, Literal

from cyoa_agent.core.outcome import BattleResult
from cyoa_agent.levels import keys
from cyoa_agent.levels.backend import Ride
from cyoa_agent.levels.battle_model import Revealed, Situation, sleeper
from cyoa_agent.levels.keys import BattleInProgress
from cyoa_agent.levels.menu.talking import note_win
from cyoa_agent.levels.menu.tasks import Context
from cyoa_agent.support.harness_state import Key

DRIVES_AWAY = frozenset({"Roar", "Whirlwind"})
"""They share Teleport's effect, but it is their target that flees."""
_OF_ONE_BATTLE: tuple[Key[Any], ...] = (
    keys.BATTLE, keys.BATTLE_TURN, keys.FOE_MOVES, keys.FOE_LAST_MOVES, keys.FOE_ABILITIES, keys.TURNS_ASLEEP,
    keys.TURNS_CONFUSED,
)  # fmt: skip
_SLEEP = re.compile(
    r"(?:^| made )(Enemy |Foe |Wild )?(.{1,10}) "
    r"(?:(is fast asleep)|fell asleep|started sleeping|went to sleep|sleep!|woke up)"
)
_CONFUSION = re.compile(
    r"^(Enemy |Foe |Wild )?(.{1,10}?)(?: (is confused)| became confused|.s confused no more| snapped out)"
)
_COUNTED = {keys.TURNS_ASLEEP: _SLEEP, keys.TURNS_CONFUSED: _CONFUSION}
"""A pattern's groups are the foe's prefix, the name, and the words that count a turn. Others start afresh."""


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
        number = ctx.harness_state.get(keys.BATTLES, 0) + 1
        boss = kind == "trainer" and opponent in ctx.facts.bosses
        battle = BattleInProgress(number=number, kind=kind, opponent=opponent, boss=boss)
        ctx.harness_state.set(keys.BATTLES, number)
        ctx.harness_state.set(keys.BATTLE, battle)


def see_move(ctx: Context) -> None:
    if move := ctx.battle_model.foe_move():
        ctx.meet(moves=[move.name])
        if move.effect == "switch_and_teleport":
            ctx.leaver = "player" if move.name in DRIVES_AWAY else "foe"
        seen, foe = ctx.harness_state.get(keys.FOE_MOVES, {}), ctx.battle_model.foe_identity()
        if move.name not in (known := seen.get(foe, [])):
            ctx.harness_state.set(keys.FOE_MOVES, seen | {foe: [*known, move.name]})
        last = ctx.harness_state.get(keys.FOE_LAST_MOVES, {})
        ctx.harness_state.set(keys.FOE_LAST_MOVES, last | {foe: move.name})


def _turns(ctx: Context, key: Key[dict[str, int]]) -> dict[str, int]:
    """From the game's messages, since its own counter holds the turns that are left, which are hidden."""
    turns = dict(ctx.harness_state.get(key, {}))
    for message in ctx.console.dialogue.peek():
        if message.in_battle and (found := _COUNTED[key].search(message.text)):
            who = sleeper(found[2], is_foe=bool(found[1]))
            turns[who] = turns.get(who, 0) + 1 if found[3] else 0
    return turns


def note_sleepers(ctx: Context) -> None:
    """Call it just before the game's messages are taken."""
    if ctx.harness_state.get(keys.BATTLE):
        for key in _COUNTED:
            ctx.harness_state.set(key, _turns(ctx, key) or None)


def see_ability(ctx: Context) -> None:
    if ctx.harness_state.get(keys.BATTLE) and (named := ctx.battle_model.abilities_named(ctx.last_said())):
        ctx.harness_state.set(keys.FOE_ABILITIES, ctx.harness_state.get(keys.FOE_ABILITIES, {}) | named)


def note_catch(ctx: Context) -> None:
    _close(ctx, "caught")


def end_battle(ctx: Context) -> None:
    if not any(pokemon.hp and not pokemon.is_egg for pokemon in ctx.state.party()):
        _close(ctx, "lost")
    else:
        _close(ctx, "fled" if ctx.battle_model.is_foe_standing() else "won")
    ctx.harness_state.set(keys.WANTED, None)


def _close(ctx: Context, result: Literal["won", "lost", "caught", "fled"]) -> None:
    harness_state = ctx.harness_state
    battle = harness_state.get(keys.BATTLE)
    if not battle:
        return
    leaver = "foe" if ctx.battle_model.has_foe_fled() else ctx.leaver
    fled_by = leaver if result == "fled" else None
    fainted = tuple(ref for ref, pokemon in ctx.party_by_ref().items() if not pokemon.hp)
    ctx.news.battles.append(BattleResult(result=result, fled_by=fled_by, fainted=fainted, **battle))
    ctx.console.dialogue.end_battle()
    for key in _OF_ONE_BATTLE:
        harness_state.set(key, None)
    if result == "won" and battle["kind"] == "trainer":
        note_win(ctx, battle["opponent"])
    if result == "lost" and battle["boss"]:
        lost = harness_state.get(keys.BOSSES_LOST, {})
        harness_state.set(keys.BOSSES_LOST, {**lost, battle["opponent"]: lost.get(battle["opponent"], 0) + 1})


def situation(ctx: Context, must_switch: bool = False) -> Situation:
    turn, wanted = ctx.harness_state.get(keys.BATTLE_TURN, 1), ctx.harness_state.get(keys.WANTED, [])
    moves, abilities = ctx.harness_state.get(keys.FOE_MOVES), ctx.harness_state.get(keys.FOE_ABILITIES)
    turns = _turns(ctx, keys.TURNS_ASLEEP), _turns(ctx, keys.TURNS_CONFUSED)
    shown = Revealed(moves or {}, abilities or {}, ctx.harness_state.get(keys.FOE_LAST_MOVES, {}), *turns)
    return ctx.battle_model.situation(current_battle(ctx), turn, shown, wanted, must_switch)


def note_level(ctx: Context) -> None:
    state, battle = ctx.state, ctx.harness_state.get(keys.BATTLE)
    if (battle and battle["kind"] == "trainer") or ctx.battle_model.is_scripted():
        return
    key, where = keys.WILD_LEVELS(state.map_id()), "water" if state.ride() is Ride.SURF else "land"
    met = ctx.harness_state.get(key, {})
    levels = [*met.get(where, ()), ctx.battle_model.foe()[1]]
    ctx.harness_state.set(key, {**met, where: [min(levels), max(levels)]})


def levels_met(ctx: Context, on_water: bool) -> list[int]:
    """The lowest and the highest level of the wild Pokémon met on this map, each once."""
    met = ctx.harness_state.get(keys.WILD_LEVELS(ctx.state.map_id()), {})
    return list(dict.fromkeys(met.get("water" if on_water else "land", ())))
