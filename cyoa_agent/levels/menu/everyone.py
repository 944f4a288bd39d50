"""`everyone` and `trainers`: dealing with all the people of a place, whose names need not be known."""

from collections.abc import Callable
from dataclasses import field

from cyoa_agent.core.decision import Row
from cyoa_agent.core.verbs import RowId
from cyoa_agent.emulator.inputs import B
from cyoa_agent.levels.backend import Interrupted, Screen, Topic, TurnedBack, UnexpectedScreen
from cyoa_agent.levels.menu.reach import Reachability
from cyoa_agent.levels.menu.steps import decline
from cyoa_agent.levels.menu.talking import (
    has_open_question,
    interact,
    is_beaten,
    note_declined,
    role_of,
    sides_of,
    talk_words,
)
from cyoa_agent.levels.menu.tasks import Context, MapArgs, Menu, Task, routine
from cyoa_agent.levels.menu.wording import label
from cyoa_agent.levels.world.known_world import is_person
from cyoa_agent.levels.world.maps import Map, MapObject

Test = Callable[[Context, Map, MapObject], bool]


class RoundArgs(MapArgs):
    met: list[str] = field(default_factory=list)
    declined: list[str] = field(default_factory=list)
    """Those who asked a question."""
    barred: list[str] = field(default_factory=list)
    """Those on the way to whom the player was turned back."""


def _is_challenger(ctx: Context, place: Map, obj: MapObject) -> bool:
    return obj.trainer and not is_beaten(ctx, place, obj)


def _has_news(ctx: Context, place: Map, obj: MapObject) -> bool:
    is_new = talk_words(ctx, place, obj)[1]
    return is_new and not (_is_challenger(ctx, place, obj) or has_open_question(ctx, place, obj))


def _within_reach(ctx: Context, reach: Reachability, test: Test) -> list[MapObject]:
    """A boss and a one-time Pokémon are never among them: each is a decision of its own."""
    return [
        obj
        for obj, square in ctx.state.objects().items()
        if is_person(ctx.facts, obj) and not (obj.species or obj.appearance in ctx.facts.bosses)
        if test(ctx, reach.layout.map, obj) and not role_of(ctx, obj)
        if reach.can_reach(reach.layout.beside(obj, square))
    ]


def round_rows(ctx: Context, menu: Menu) -> None:
    """Each is listed only if it stands for several rows."""
    reach = Reachability(ctx)
    args = RoundArgs(map=reach.layout.map.id)
    for verb, test, routine_ in (
        ("everyone", _has_news, everyone),
        ("trainers", _is_challenger, trainers),
    ):
        count = len(_within_reach(ctx, reach, test))
        row = Row(verb, aliases=(RowId("talk", verb),), listed=count > 1)
        menu.add(row, routine_, args)


def _leave_menu(ctx: Context) -> bool:
    """Whether someone offered a list of wares or of topics, which the player can ask for again."""
    is_offer = ctx.at(Screen.BIKE_SHOP, Screen.TOPICS) or ctx.console.wait.topic is Topic.BADGES
    if is_offer:
        ctx.controls.press(B)
    return is_offer


def _go_round(ctx: Context, task: Task[RoundArgs], test: Test) -> str:
    """The nearest first. Who is left is worked out each time, since a battle may open a door."""
    args, place = task.args, ctx.atlas.map(task.args.map)
    while True:
        ctx.expect(Screen.OVERWORLD)
        if ctx.state.map_id() != place.id:
            raise Interrupted("you were taken elsewhere")
        reach = Reachability(ctx)
        left = [obj for obj in _within_reach(ctx, reach, test) if obj.name not in args.met]
        if not left:
            remarks = {"said no to": args.declined, "was turned back before": args.barred}
            return "; ".join(f"{words} {label(*names)}" for words, names in remarks.items() if names)
        obj = min(left, key=lambda each: reach.walk(sides_of(ctx, reach.layout, each)) or ())
        try:
            interact(ctx, task, place, obj)
        except TurnedBack:
            args.barred.append(obj.name)
        except UnexpectedScreen:
            if ctx.state.in_battle() or not decline(ctx):  # A gatekeeper asks for a fee on the way.
                raise
            args.barred.append(obj.name)
        args.met.append(obj.name)
        if _leave_menu(ctx) or decline(ctx):
            args.declined.append(obj.name)
            note_declined(ctx, place, obj)


@routine("everyone", resumes=True)
def everyone(ctx: Context, task: Task[RoundArgs]) -> str:
    return _go_round(ctx, task, _has_news) or ("" if task.args.met else "nobody new is within reach")


@routine("trainers", resumes=True)
def trainers(ctx: Context, task: Task[RoundArgs]) -> str:
    return _go_round(ctx, task, _is_challenger) or "none is left within reach"
