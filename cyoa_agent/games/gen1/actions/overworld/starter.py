"""Choosing the first Pokémon."""

from dataclasses import dataclass

from cyoa_agent.core.decision import Row
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.menu import Menu
from cyoa_agent.games.gen1.actions.core.registry import handles_object, routine
from cyoa_agent.games.gen1.actions.core.task import Args, Result, Task, done, failed
from cyoa_agent.games.gen1.actions.overworld.objects import object_named, use_object
from cyoa_agent.games.gen1.rom.maps import MapObject
from cyoa_agent.games.gen1.rom.tables import Species


@dataclass(kw_only=True)
class StarterArgs(Args):
    object_name: str


def _on_offer(ctx: ActionContext) -> dict[str, Species]:
    """The species in each ball, while the player is asked to choose one."""
    starters = ctx.profile.starters
    reader = ctx.reader
    choosing = reader.map().name == starters.map and reader.flag("choosing_starter") and not reader.party()
    return ctx.cartridge.starters if choosing else {}


@handles_object
def is_starter(ctx: ActionContext, obj: MapObject) -> bool:
    return obj.name in _on_offer(ctx)


def starter_rows(ctx: ActionContext, menu: Menu) -> None:
    cartridge = ctx.cartridge
    for ball, species in _on_offer(ctx).items():
        if any(row.target == species.name for row in menu.rows):  # A randomiser can offer one twice.
            continue
        types = "/".join(cartridge.type_names[number] for number in species.types)
        row = Row("starter", species.name, f"{types}; the choice is final", figures={"new": True})
        menu.add(row, choose_starter, StarterArgs(object_name=ball))


@routine("starter", resumes=True)
def choose_starter(ctx: ActionContext, task: Task[StarterArgs]) -> Result:
    place = ctx.cartridge.map(ctx.profile.starters.map)
    use_object(ctx, task, place, object_named(place, task.args.object_name))
    ctx.answer(yes=True)
    if not ctx.reader.byte("party"):
        return failed("no Pokémon was given")
    given = ctx.cartridge.species[ctx.reader.byte("named_species")].name  # The game asks for its nickname.
    is_right = given == ctx.cartridge.starters[task.args.object_name].name
    return done() if is_right else failed(f"{given} was given instead")
