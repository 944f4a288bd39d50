"""Training party members on wild Pokémon. The battles are ordinary ones, and the task goes on after each."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from cyoa_agent.decision import Row, Value
from cyoa_agent.decision.values import entries
from cyoa_agent.gen1.actions.core.context import ActionContext
from cyoa_agent.gen1.actions.core.menu import Menu
from cyoa_agent.gen1.actions.core.registry import routine
from cyoa_agent.gen1.actions.core.task import Result, Task, TaskEnded, UnexpectedScreen, done, interrupted
from cyoa_agent.gen1.actions.items.medicine import TOP_LEVEL
from cyoa_agent.gen1.actions.party.menu import put_first
from cyoa_agent.gen1.actions.party.refs import refs_of, shown_name, slot_of
from cyoa_agent.gen1.actions.wild.pacing import PacingArgs, ground_of, keep_fit, pace, reachable_habitat

MAX_BATTLES = 100
MAX_FRUITLESS = 4
"""Battles in a row that give the pupil no experience. Running away is thus how a player calls it off."""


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
    pupils = [(ref, m) for ref, m in zip(refs_of(party), party, strict=True) if m.level < TOP_LEVEL]
    if not pupils or ctx.reader.flag("in_safari") or not (habitat := reachable_habitat(ctx)):
        return
    example = f"{pupils[0][0]} {min(TOP_LEVEL, pupils[0][1].level + 2)}"
    words = f'on wild Pokémon here, healing as needed; value: who, to what level, as "{example}"'
    value = Value("list", options=tuple(ref for ref, _ in pupils), high=TOP_LEVEL)
    menu.add(
        Row("train", label=words, value=value), train, TrainArgs(map=ctx.reader.byte("map"), habitat=habitat)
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


def _train(ctx: ActionContext, task: Task[TrainArgs], pupil: int, level: int) -> None:
    args = task.args
    while (pokemon := ctx.reader.party()[args.order.index(pupil)]).level < level:
        if args.battles >= MAX_BATTLES:
            raise TaskEnded(interrupted(f"stopped after {MAX_BATTLES} battles"))
        if args.fruitless >= MAX_FRUITLESS:
            raise TaskEnded(
                interrupted(f"{shown_name(pokemon)} gained nothing from {MAX_FRUITLESS} battles running")
            )
        _lead_with(ctx, task, [pupil])
        keep_fit(ctx, task, ground_of(task))
        try:
            pace(ctx, task)
        except UnexpectedScreen:
            args.experience = ctx.reader.party()[0].experience
            raise


@routine("train", resumes=True, resume_when_hurt=True)
def train(ctx: ActionContext, task: Task[TrainArgs]) -> Result:
    """The party's order is put back at the end."""
    if task.args.goals is None:
        _begin(ctx, task)
    _count_battle(ctx, task)
    try:
        for pupil, level in task.args.goals or ():
            _train(ctx, task, pupil, level)
        battles = task.args.battles
        result = done(f"{battles} battle{'s' * (battles > 1)}" if battles else "no battle was needed")
    except TaskEnded as halt:
        result = halt.result
    if ctx.at("overworld"):
        _lead_with(ctx, task, sorted(task.args.order))
    return result
