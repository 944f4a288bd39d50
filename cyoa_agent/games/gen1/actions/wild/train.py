"""Training party members on wild Pokémon. The battles are ordinary ones, and the task goes on after each."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from cyoa_agent.core.decision import Row, Value
from cyoa_agent.core.values import entries
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.menu import Menu
from cyoa_agent.games.gen1.actions.core.registry import routine
from cyoa_agent.games.gen1.actions.core.task import (
    Result,
    Task,
    TaskEnded,
    UnexpectedScreen,
    done,
    interrupted,
)
from cyoa_agent.games.gen1.actions.items.medicine import MAX_LEVEL
from cyoa_agent.games.gen1.actions.party.menu import put_first
from cyoa_agent.games.gen1.actions.party.refs import refs_of, shown_name, slot_of
from cyoa_agent.games.gen1.actions.wild.pacing import (
    PacingArgs,
    end_if_called_off,
    ground_of,
    heal_if_needed,
    levels_met,
    pace,
    reachable_habitat,
)

MAX_BATTLES = 100
MAX_FRUITLESS = 4
"""Battles in a row that give the trainee no experience. So a player cancels training by running away."""


@dataclass(kw_only=True)
class TrainArgs(PacingArgs):
    goals: Sequence[Sequence[int]] | None = None
    """The original slot of each Pokémon to train, and its target level."""
    order: list[int] = field(default_factory=list)
    """The party as it now stands, by original slots, which outlast a change of lead or of species."""
    battles: int = 0
    fruitless: int = 0
    """Battles in a row that gave no experience."""
    experience: int | None = None
    """The lead's, before the battle in progress."""


def train_row(ctx: ActionContext, menu: Menu) -> None:
    party = ctx.reader.party()
    trainees = [(ref, m) for ref, m in zip(refs_of(party), party, strict=True) if m.level < MAX_LEVEL]
    if not trainees or ctx.reader.flag("in_safari") or not (habitat := reachable_habitat(ctx)):
        return
    value = Value("list", options=tuple(ref for ref, _ in trainees), high=MAX_LEVEL, is_level=True)
    menu.add(
        Row("train", label=levels_met(ctx, habitat), value=value),
        train,
        TrainArgs(map=ctx.reader.byte("map"), habitat=habitat),
    )


def _begin(ctx: ActionContext, task: Task[TrainArgs]) -> None:
    party = ctx.reader.party()
    goals = [(slot_of(ctx, ref), level) for ref, level in entries(task.value or "")]
    task.args.goals = [(slot, level or party[slot].level + 1) for slot, level in goals]
    task.args.order = list(range(len(party)))


def _lead_with(ctx: ActionContext, task: Task[TrainArgs], members: list[int]) -> None:
    """Members that were caught on the way join the end of the order."""
    order = task.args.order
    order += range(len(order), len(ctx.reader.party()))
    put_first(ctx, [order.index(member) for member in members])
    task.args.order = list(dict.fromkeys([*members, *order]))


def _count_battle(ctx: ActionContext, task: Task[TrainArgs]) -> None:
    if (before := task.args.experience) is not None:
        task.args.experience = None
        gained = ctx.reader.party()[0].experience > before
        task.args.battles += 1
        task.args.fruitless = 0 if gained else task.args.fruitless + 1


def _train(ctx: ActionContext, task: Task[TrainArgs], trainee: int, level: int) -> None:
    args = task.args
    while (pokemon := ctx.reader.party()[args.order.index(trainee)]).level < level:
        end_if_called_off(task)
        if args.battles >= MAX_BATTLES:
            raise TaskEnded(interrupted(f"stopped after {MAX_BATTLES} battles"))
        if args.fruitless >= MAX_FRUITLESS:
            raise TaskEnded(
                interrupted(f"{shown_name(pokemon)} gained nothing from {MAX_FRUITLESS} battles running")
            )
        _lead_with(ctx, task, [trainee])
        heal_if_needed(ctx, task, ground_of(task))
        try:
            pace(ctx, task)
        except UnexpectedScreen:
            args.experience = ctx.reader.party()[0].experience
            raise


@routine("train", resumes=True, resume_when_hurt=True)
def train(ctx: ActionContext, task: Task[TrainArgs]) -> Result:
    """Train each Pokémon in turn as the lead, and then restore the party's order."""
    if task.args.goals is None:
        _begin(ctx, task)
    _count_battle(ctx, task)
    try:
        for trainee, level in task.args.goals or ():
            _train(ctx, task, trainee, level)
        battles = task.args.battles
        result = done(f"{battles} battle{'s' if battles > 1 else ''}" if battles else "no battle was needed")
    except TaskEnded as ended:
        result = ended.result
    if ctx.at("overworld"):
        _lead_with(ctx, task, sorted(task.args.order))
    return result
