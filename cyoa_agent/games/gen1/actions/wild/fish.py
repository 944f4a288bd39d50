"""Fishing until a wanted Pokémon bites."""

from cyoa_agent.core.decision import Row
from cyoa_agent.core.values import entries
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.menu import Menu
from cyoa_agent.games.gen1.actions.core.registry import routine
from cyoa_agent.games.gen1.actions.core.task import Result, Task, UnexpectedScreen
from cyoa_agent.games.gen1.actions.core.wording import label
from cyoa_agent.games.gen1.actions.items.rods import can_fish, cast_until_bite, go_to_shore, shore
from cyoa_agent.games.gen1.actions.wild.hunt import NEW, SeekArgs, ball_warning, seek, species_value
from cyoa_agent.games.gen1.actions.wild.pacing import heal_if_needed


def _rods(ctx: ActionContext) -> list[str]:
    return [rod for rod in ctx.profile.rods if ctx.reader.count(rod)]


def fish_row(ctx: ActionContext, menu: Menu) -> None:
    if (rods := _rods(ctx)) and can_fish(ctx):
        words = label(f"with the {rods[-1]}", ball_warning(ctx))
        menu.add(
            Row("fish", label=words, value=species_value(ctx, *rods)),
            fish,
            SeekArgs(map=ctx.reader.byte("map")),
        )


@routine("fish", resumes=True, resume_when_hurt=True)
def fish(ctx: ActionContext, task: Task[SeekArgs]) -> Result:
    words = [word for word, _ in entries(task.value or NEW)]
    rods = _rods(ctx)
    rod = next((word for word in words if word in rods), rods[-1])

    def search() -> None:
        heal_if_needed(ctx, task, shore)
        go_to_shore(ctx, task)
        cast_until_bite(ctx, rod)
        raise UnexpectedScreen

    return seek(ctx, task, [word for word in words if word not in rods] or [NEW], search)
