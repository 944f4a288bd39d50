"""Replacing a move with a new one, and evolving. Both happen in battle and outside it."""

from dataclasses import dataclass

from cyoa_agent.core.decision import Row, RowFigures
from cyoa_agent.emulator.inputs import B
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.menu import Menu
from cyoa_agent.games.gen1.actions.core.registry import auto_answer, routine, screen
from cyoa_agent.games.gen1.actions.core.task import MoveArgs, Result, SlotArgs, Task, done, failed
from cyoa_agent.games.gen1.actions.core.wording import move_label
from cyoa_agent.games.gen1.actions.party.refs import party_members
from cyoa_agent.games.gen1.rom.cartridge import Cartridge
from cyoa_agent.games.gen1.rom.tables import Move


def hm_moves(cartridge: Cartridge) -> set[str]:
    """The moves that cannot be forgotten."""
    return {item.teaches.name for item in cartridge.items.values() if item.key and item.teaches}


@dataclass(kw_only=True)
class ForgetArgs(SlotArgs):
    index: int
    """The slot of the move to forget."""
    move: str
    """The move to learn."""


@dataclass(kw_only=True)
class EvolveArgs(SlotArgs):
    into: str
    allow: bool = False


def _figures(ctx: ActionContext, move: Move) -> RowFigures:
    return {"move": move.name, "power": move.power, "type": ctx.cartridge.type_names[move.type]}


@screen("yes_no", "learn")
def fifth_move(ctx: ActionContext) -> Menu:
    slot = ctx.reader.byte("learner")
    new = ctx.cartridge.moves[ctx.reader.byte("move_to_learn")]
    ref = party_members(ctx)[slot].ref
    menu = Menu("learn-move", f"{ref} can learn {new.name} ({move_label(ctx, new)}) in place of a move.")
    unforgettable = hm_moves(ctx.cartridge)
    for index, known in enumerate(ctx.reader.party()[slot].moves):
        move = known.move
        if move.name in unforgettable:
            menu.deny(f"forget:{move.name}", "an HM's move cannot be forgotten")
        else:
            row = Row("forget", move.name, move_label(ctx, move), figures=_figures(ctx, move))
            menu.add(row, forget, ForgetArgs(slot=slot, index=index, move=new.name))
    skip = Row("skip", label=f"do not learn {new.name}", figures={**_figures(ctx, new), "slot": slot})
    menu.add(skip, skip_move, MoveArgs(move=new.name))
    return menu


@routine("forget")
def forget(ctx: ActionContext, task: Task[ForgetArgs]) -> Result:
    ctx.answer(True)
    ctx.expect("forget")
    ctx.pick(task.args.index)
    learned = ctx.reader.party()[task.args.slot].moves[task.args.index].move.name == task.args.move
    return done() if learned else failed(f"{task.args.move} was not learned")


@routine("skip_move")
def skip_move(ctx: ActionContext, task: Task[MoveArgs]) -> Result:
    ctx.meet(moves=[task.args.move])
    if ctx.answer(False).topic != "abandon":
        return failed("the game did not offer to abandon the move")
    ctx.answer(True)
    return done()


@auto_answer("forget")
@auto_answer("yes_no", "abandon")
def back_to_the_question(ctx: ActionContext) -> None:
    """Declining either of these prompts leads back to the question whether to learn the move."""
    ctx.press(B)


@screen("evolving")
def evolution(ctx: ActionContext) -> Menu:
    """The game is paused at the start of the animation, during which B would cancel."""
    slot = ctx.reader.byte("learner")
    into = ctx.cartridge.species[ctx.reader.byte("evolving_into")]
    menu = Menu("question", f"Let {party_members(ctx)[slot].ref} evolve into {into.name}?")
    menu.add(
        Row("yes", label="evolve", aliases=("evolve",)),
        evolve,
        EvolveArgs(slot=slot, into=into.name, allow=True),
    )
    if not ctx.reader.optional_byte("evolution_forced"):
        menu.add(
            Row("no", label="it tries again at its next level"), evolve, EvolveArgs(slot=slot, into=into.name)
        )
    return menu


def watch_forced_evolution(ctx: ActionContext) -> None:
    """For a routine that has used a stone or made a trade: go on to the next real wait."""
    if ctx.at("evolving") and ctx.reader.optional_byte("evolution_forced"):
        ctx.console.proceed()
        ctx.advance()


@routine("evolve")
def evolve(ctx: ActionContext, task: Task[EvolveArgs]) -> Result:
    if allow := task.args.allow:
        ctx.console.proceed()
        ctx.advance()
    else:
        ctx.press(B)
    evolved = ctx.reader.party()[task.args.slot].species.name == task.args.into
    return done() if evolved == allow else failed("it evolved" if evolved else "it did not evolve")
