"""Switching a PC on and off, for the two capabilities that use it."""

from cyoa_agent.emulator.inputs import B
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.registry import auto_answer, handles_object
from cyoa_agent.games.gen1.actions.core.task import ObjectArgs, Task
from cyoa_agent.games.gen1.actions.overworld.objects import object_named, use_object
from cyoa_agent.games.gen1.rom.maps import MapObject

PROGRAMS = ("pc_boxes", "pc_items")
"""The menus that the first entries of a PC's main menu lead to."""


@handles_object
def is_computer(ctx: ActionContext, obj: MapObject) -> bool:
    return obj.kind == "hidden_object" and obj.appearance in ctx.profile.computers


def switch_on(ctx: ActionContext, task: Task[ObjectArgs], program: str = "pc") -> None:
    """Walk to the task's PC and open a program. A PC that has only one opens on it."""
    place = ctx.cartridge.map(task.args.map)
    use_object(ctx, task, place, object_named(place, task.args.object_name))
    if program in PROGRAMS and ctx.at("pc", *PROGRAMS):
        ctx.console.dialogue.enter_menu(with_last=True)
    if ctx.at("pc") and program in PROGRAMS:
        ctx.pick(PROGRAMS.index(program))
    ctx.expect(program)


def switch_off(ctx: ActionContext) -> None:
    ctx.back_out("list", "pc", *PROGRAMS)


@auto_answer("pc")
@auto_answer("pc_items")
@auto_answer("pc_boxes")
@auto_answer("pc_member")
@auto_answer("pc_box")
def close(ctx: ActionContext) -> None:
    """Log off a PC that a task left on when it ended early."""
    ctx.press(B)
