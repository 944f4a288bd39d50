"""Counting battles and their turns, and noting how each ends."""

from typing import Any, Literal

from cyoa_agent.decision import BattleResult
from cyoa_agent.gen1.actions.core.context import ActionContext
from cyoa_agent.gen1.actions.core.registry import on_event
from cyoa_agent.gen1.state.battle import battle_kind, battle_type, side


def present(ctx: ActionContext) -> dict[str, Any]:
    """The `number`, `kind`, `opponent` and `boss` of the battle in progress."""
    battle: dict[str, Any] = ctx.harness_state.get("battle")
    return battle


def goes_on(ctx: ActionContext, battle: dict[str, Any]) -> bool:
    """Whether that battle is still in progress. A trainer may begin another before the player can move."""
    return bool(present(ctx)) and present(ctx)["number"] == battle["number"]


def count_turn(ctx: ActionContext) -> None:
    ctx.harness_state.set("battle_turn", ctx.harness_state.get("battle_turn", 1) + 1)


@on_event("battle_start")
def _begin(ctx: ActionContext) -> None:
    reader, harness_state = ctx.reader, ctx.harness_state
    if battle_type(reader) == "tutorial":
        return
    kind, number = battle_kind(reader), harness_state.get("battles", 0) + 1
    if kind == "trainer":
        opponent = ctx.cartridge.trainer_classes[reader.byte("foe_class") - 1]
    else:
        opponent = "Ghost" if kind == "ghost" else side(reader, "foe").species.name
    boss = kind == "trainer" and opponent in ctx.facts.get("bosses", ())
    harness_state.set("battles", number)
    harness_state.set("battle", {"number": number, "kind": kind, "opponent": opponent, "boss": boss})


@on_event("foe_move")
def _see_move(ctx: ActionContext) -> None:
    if move := ctx.cartridge.moves.get(ctx.reader.byte("foe_move")):
        ctx.meet(moves=[move.name])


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
    harness_state, battle = ctx.harness_state, present(ctx)
    if not battle:
        return
    ctx.battles.append(BattleResult(result=result, **battle))
    harness_state.set("battle", None)
    harness_state.set("battle_turn", None)
    if result == "lost" and battle["boss"]:
        lost = harness_state.get("bosses_lost", {})
        harness_state.set("bosses_lost", {**lost, battle["opponent"]: lost.get(battle["opponent"], 0) + 1})
