"""Counting battles and their turns, and noting how each ends."""

from typing import Literal

from cyoa_agent.core.outcome import BattleResult
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.registry import on_event
from cyoa_agent.games.gen1.actions.overworld.people import note_win
from cyoa_agent.games.gen1.state import keys
from cyoa_agent.games.gen1.state.battle import active_pokemon, battle_kind, battle_type, foe_identity
from cyoa_agent.games.gen1.state.keys import BattleInProgress

DRIVES_AWAY = frozenset({"Roar", "Whirlwind"})
"""They share Teleport's effect, but it is their target that flees."""


def current_battle(ctx: ActionContext) -> BattleInProgress:
    """The battle in progress. There must be one."""
    battle = ctx.harness_state.get(keys.BATTLE)
    assert battle is not None
    return battle


def goes_on(ctx: ActionContext, battle: BattleInProgress) -> bool:
    """Whether that battle is still in progress. A trainer may begin another before the player can move."""
    current = ctx.harness_state.get(keys.BATTLE)
    return current is not None and current["number"] == battle["number"]


def count_turn(ctx: ActionContext, leaver: Literal["player", "foe"] = "player") -> None:
    """`leaver` is who flees if the player's action, and not the foe's, ends the battle undecided."""
    ctx.leaver = leaver
    ctx.harness_state.set(keys.BATTLE_TURN, ctx.harness_state.get(keys.BATTLE_TURN, 1) + 1)


@on_event("battle_start")
def _begin(ctx: ActionContext) -> None:
    reader = ctx.reader
    harness_state = ctx.harness_state
    if battle_type(reader) == "tutorial":
        return
    kind = battle_kind(reader)
    number = harness_state.get(keys.BATTLES, 0) + 1
    if kind == "trainer":
        opponent = ctx.cartridge.trainer_classes[reader.byte("foe_class") - 1]
    else:
        opponent = "Ghost" if kind == "ghost" else active_pokemon(reader, "foe").species.name
    boss = kind == "trainer" and opponent in ctx.profile.bosses
    harness_state.set(keys.BATTLES, number)
    harness_state.set(keys.BATTLE, BattleInProgress(number=number, kind=kind, opponent=opponent, boss=boss))


@on_event("foe_move")
def _see_move(ctx: ActionContext) -> None:
    if move := ctx.cartridge.moves.get(ctx.reader.byte("foe_move")):
        ctx.meet(moves=[move.name])
        if move.effect == "switch_and_teleport":
            ctx.leaver = "player" if move.name in DRIVES_AWAY else "foe"
        if move.name not in (known := seen_moves(ctx)):
            by_foe = ctx.harness_state.get(keys.FOE_MOVES, {})
            ctx.harness_state.set(keys.FOE_MOVES, {**by_foe, foe_identity(ctx.reader): [*known, move.name]})


def seen_moves(ctx: ActionContext) -> tuple[str, ...]:
    """The moves that the present foe has used."""
    by_foe = ctx.harness_state.get(keys.FOE_MOVES)
    return tuple(by_foe.get(foe_identity(ctx.reader), ())) if by_foe else ()


@on_event("caught")
def _caught(ctx: ActionContext) -> None:
    _close(ctx, "caught")


@on_event("battle_end")
def _end(ctx: ActionContext) -> None:
    if not any(pokemon.hp for pokemon in ctx.reader.party()):
        _close(ctx, "lost")
    else:
        _close(ctx, "fled" if ctx.reader.word("foe_fighter", 1) else "won")


def _close(ctx: ActionContext, result: Literal["won", "lost", "caught", "fled"]) -> None:
    harness_state = ctx.harness_state
    battle = harness_state.get(keys.BATTLE)
    if not battle:
        return
    ctx.battles.append(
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
