"""Looking for wild Pokémon until a wanted one appears."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from cyoa_agent.core.decision import Row, Value
from cyoa_agent.core.values import entries
from cyoa_agent.games.gen1.actions.battle.record import current_battle
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.menu import Menu
from cyoa_agent.games.gen1.actions.core.registry import on_event, routine
from cyoa_agent.games.gen1.actions.core.task import Result, Task, UnexpectedScreen, done, interrupted
from cyoa_agent.games.gen1.actions.core.wording import label
from cyoa_agent.games.gen1.actions.items.stacks import with_count
from cyoa_agent.games.gen1.actions.wild.pacing import (
    PacingArgs,
    WildArgs,
    end_if_called_off,
    ground_of,
    heal_if_needed,
    pace,
    reachable_habitat,
)
from cyoa_agent.games.gen1.state import keys

NEW = "new"
MAX_ENCOUNTERS = 30
_WILD = 1


@dataclass(kw_only=True)
class SeekArgs(WildArgs):
    met: list[str] = field(default_factory=list)
    """The species of each encounter so far."""


@dataclass(kw_only=True)
class HuntArgs(PacingArgs, SeekArgs):
    pass


def species_value(ctx: ActionContext, *more: str) -> Value:
    """Any species may be named, so that the options tell nothing of what lives here."""
    return Value("list", False, (NEW, *more, *(species.name for species in ctx.cartridge.species.values())))


def ball_warning(ctx: ActionContext) -> str:
    reader = ctx.reader
    armed = reader.flag("in_safari") or any(stack.item.role == "ball" for stack in reader.items())
    return "" if armed else "no balls"


def hunt_row(ctx: ActionContext, menu: Menu) -> None:
    if ctx.reader.party() and (habitat := reachable_habitat(ctx)):
        row = Row("hunt", label=ball_warning(ctx), value=species_value(ctx))
        menu.add(row, hunt, HuntArgs(map=ctx.reader.byte("map"), habitat=habitat))


def _is_wanted(ctx: ActionContext, name: str, wanted: list[str]) -> bool:
    """`name` may be Ghost, which is no species."""
    species = next((species for species in ctx.cartridge.species.values() if species.name == name), None)
    new = species is not None and not ctx.reader.owns(species)
    return name in wanted or (NEW in wanted and new)


def seek(ctx: ActionContext, task: Task[SeekArgs], wanted: list[str], search: Callable[[], None]) -> Result:
    """Call `search` until a wanted Pokémon appears. Any other battle only interrupts the task."""
    met = task.args.met
    end_if_called_off(task)
    try:
        while len(met) < MAX_ENCOUNTERS:
            search()
    except UnexpectedScreen:
        if ctx.reader.byte("in_battle") != _WILD:
            raise
        met.append(current_battle(ctx)["opponent"])
        ctx.harness_state.set(keys.WANTED, wanted)
        if not _is_wanted(ctx, met[-1], wanted):
            raise
        return done(f"{met[-1]} appeared")
    return interrupted(f"met only {label(*(with_count(*pair) for pair in Counter(met).most_common()))}")


@routine("hunt", resumes=True, resume_when_hurt=True)
def hunt(ctx: ActionContext, task: Task[HuntArgs]) -> Result:
    def search() -> None:
        heal_if_needed(ctx, task, ground_of(task))
        pace(ctx, task)

    return seek(ctx, task, [name for name, _ in entries(task.value or NEW)], search)


@on_event("battle_end")
def clear_wanted(ctx: ActionContext) -> None:
    ctx.harness_state.set(keys.WANTED, None)
