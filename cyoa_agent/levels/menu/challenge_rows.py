"""Applying `--challenge` to a finished menu: a row that it forbids is listed as not possible.

Scripts and queues choose among the same rows, so this binds them too.
"""

from collections.abc import Collection
from dataclasses import replace

from cyoa_agent.core.decision import Row
from cyoa_agent.core.levels import LEVEL_CAP, NO_ITEMS, NUZLOCKE
from cyoa_agent.core.values import Entries
from cyoa_agent.core.verbs import RowId
from cyoa_agent.core.view import Battle
from cyoa_agent.levels.backend import Interrupted
from cyoa_agent.levels.menu import pc
from cyoa_agent.levels.menu.healing import heal_at
from cyoa_agent.levels.menu.tasks import AnyTask, Context, MapArgs, Menu, Task, routine
from cyoa_agent.levels.menu.wording import label
from cyoa_agent.levels.pokemon import refs_of

_GONE = f"{NUZLOCKE}: gone for good"
_ON_A_MEMBER = ("switch", "lead", "trade", "give")
"""The verbs whose target is a party member that must not be gone."""


def enforce(ctx: Context, menu: Menu) -> Menu:
    if not ctx.challenges.names:
        return menu
    if menu.battle:
        menu.battle = _as_allowed(ctx, menu.battle)
    _revise(ctx, menu)
    if menu.kind == "overworld":
        menu.notes += _standing(ctx, menu)
        _heal_the_living(ctx, menu)
    elif menu.battle and _is_first_encounter(ctx, menu.battle):
        menu.notes.append(f"Nuzlocke: this is your one chance of a catch in {ctx.challenges.place}.")
        _list_the_script(menu)
    return menu


def _list_the_script(menu: Menu) -> None:
    """A script leaves this battle to a player who did not ask for it, so the way back is shown, last."""
    row = next((row for row in menu.rows if row.id == "script"), None)
    if row and len(menu.listed) > 1:  # A lone row is taken unasked.
        menu.rows.remove(row)
        menu.rows.append(replace(row, listed=True, label="let your battle script, if any, have this battle"))


def _revise(ctx: Context, menu: Menu) -> None:
    """Replace each row with its ruling, or deny it if that is a reason. Submenus too."""
    if _gone(ctx):  # `uses_of` leaves them out, which is why nobody needs a revive.
        revives = {RowId("use", item.name) for item in ctx.state.carried("revive")}
        menu.unavailable = [replace(e, reason=_GONE) if e.id in revives else e for e in menu.unavailable]
    rows, menu.rows = menu.rows, []
    for row in rows:
        if row.value and (submenu := menu.submenus.get(row.id)):
            _revise(ctx, submenu)
            left = tuple(each for each in submenu.rows if each.id != "leave")
            row = replace(row, value=replace(row.value, rows=left, unavailable=tuple(submenu.unavailable)))
        if isinstance(ruling := _ruling(ctx, menu, row), str):
            menu.deny(row.id, ruling, aliases=row.aliases)
        else:
            menu.rows.append(ruling)


def _gone(ctx: Context) -> list[str]:
    return [ref for ref, pokemon in ctx.party_by_ref().items() if ctx.challenges.is_gone(pokemon)]


def _is_led_by_the_gone(ctx: Context, battle: Battle) -> bool:
    """Only a Center's nurse can be refused. After any other healing the game may send one of them out."""
    return battle.kind != "safari" and ctx.challenges.is_gone(ctx.state.party()[battle.active])


def _is_first_encounter(ctx: Context, battle: Battle) -> bool:
    can_be_caught = battle.kind in ("wild", "safari") and any(battle.catch_chances.values())
    return can_be_caught and ctx.challenges.counts_encounters and not ctx.challenges.why_no_catch()


def _as_allowed(ctx: Context, battle: Battle) -> Battle:
    """What a script sees. The first encounter counts as wanted, so that none flees from it unasked."""
    battle = replace(battle, faint_is_final=NUZLOCKE in ctx.challenges.names)
    if _is_led_by_the_gone(ctx, battle):
        battle = replace(battle, must_switch=True)
    if battle.kind != "trainer" and ctx.challenges.why_no_catch():
        chances = dict.fromkeys(battle.catch_chances, 0.0)
        return replace(battle, foe=replace(battle.foe, wanted=False), catch_chances=chances)
    return (
        replace(battle, foe=replace(battle.foe, wanted=True)) if _is_first_encounter(ctx, battle) else battle
    )


def _ruling(ctx: Context, menu: Menu, row: Row) -> Row | str:
    """The row, with only the values that are allowed, or else why it is not possible."""
    challenges, verb, target = ctx.challenges, row.verb, row.target
    if verb in _ON_A_MEMBER and target in _gone(ctx):
        return _GONE
    if verb in ("throw", "hunt", "fish") and (why := challenges.why_no_catch()):
        return why
    if battle := menu.battle:
        if verb not in ("switch", "run", "script") and _is_led_by_the_gone(ctx, battle):
            return f"{NUZLOCKE}: {ctx.party_members()[battle.active].ref} is gone, and must be switched out"
        return f"{NO_ITEMS}: none in battle" if verb == "use" and NO_ITEMS in challenges.names else row
    if verb == "talk" and (obj := next((each for each in ctx.state.objects() if each.name == target), None)):
        return challenges.why_no_leader(ctx.state.map(), obj) or row
    if verb in ("withdraw", "swap"):
        boxed = [pokemon for box in ctx.state.boxes() for pokemon in box]
        gone = [ref for ref, each in zip(refs_of(boxed), boxed, strict=True) if challenges.is_gone(each)]
        return _without(row, gone) or f"{NUZLOCKE}: all in the boxes are gone for good"
    if verb == "train":
        return _training(ctx, row)
    return (_without(row, _gone(ctx)) or _GONE) if verb == "order" else row


def _without(row: Row, refs: Collection[str]) -> Row | None:
    """None if the row has no other option."""
    assert row.value is not None
    options = tuple(option for option in row.value.options if option not in refs)
    return replace(row, value=replace(row.value, options=options)) if options else None


def _training(ctx: Context, row: Row) -> Row | str:
    if (cap := ctx.challenges.cap) is None:
        return _without(row, _gone(ctx)) or _GONE
    assert row.value is not None
    capped = [ref for ref, pokemon in ctx.party_by_ref().items() if pokemon.level >= cap]
    row = replace(row, value=replace(row.value, high=cap))
    return _without(row, [*capped, *_gone(ctx)]) or f"{LEVEL_CAP}: nobody is below L{cap}"


def _standing(ctx: Context, menu: Menu) -> list[str]:
    challenges, notes = ctx.challenges, []
    if gone := _gone(ctx):
        notes.append(f"Nuzlocke: gone for good: {label(*gone)}.")
    if challenges.counts_encounters and any(row.verb in ("hunt", "fish") for row in menu.rows):
        notes.append(f"Nuzlocke: your encounter in {challenges.place} is still to come.")
    if cap := challenges.cap:
        above = challenges.above_cap()
        notes.append(f"Level cap: {cap}{f'; above it: {label(*above)}' if above else ''}.")
    return notes


def _heal_the_living(ctx: Context, menu: Menu) -> None:
    """Put another routine behind `heal`, even while nobody is gone, since one may be lost on the way."""
    for index, row in enumerate(menu.rows):
        if row.id == "heal" and NUZLOCKE in ctx.challenges.names:
            leaves = label(*_gone(ctx)) and f"leaves {label(*_gone(ctx))} in the PC"
            menu.rows[index] = replace(row, label="; ".join(filter(None, [row.label, leaves])))
            menu.reroute(row.id, heal_the_living)


@routine("heal_the_living", resumes=True, resume_when_hurt=True)
def heal_the_living(ctx: Context, task: Task[MapArgs]) -> str:
    left = heal_the_living_at(ctx, task, task.args.map)
    return f"left {label(*left)} in the PC" if left else ""


def heal_the_living_at(ctx: Context, task: AnyTask, center: int) -> list[str]:
    """`heal_at`, after leaving in the PC whoever is gone. Gives their names."""
    left = list[str]()
    computer = ctx.challenges.computer_in(ctx.atlas.map(center))
    while True:
        if computer and (gone := _gone(ctx)):
            args = pc.BoxArgs(map=center, object_name=computer.name)
            task.notes.confirmed = True  # Their field moves go with them, and the player has no say in that.
            errand = Task(task.action, Entries.parse(", ".join(gone)), pc.deposit, args, notes=task.notes)
            pc.deposit.run(ctx, errand)
            left += gone
        try:
            heal_at(ctx, task, center)
            return left
        except Interrupted:
            if not (computer and _gone(ctx)):  # Otherwise poison has taken one on the way to the nurse.
                raise
