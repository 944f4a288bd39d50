"""Giving an NPC an item or a Pokémon: drinks, fossils, trades, the Day Care and the Name Rater."""

from dataclasses import dataclass, replace

from cyoa_agent.core.decision import Row, Value
from cyoa_agent.core.view import Member
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.menu import Menu
from cyoa_agent.games.gen1.actions.core.prompts import PickArgs, cancel
from cyoa_agent.games.gen1.actions.core.registry import routine, screen
from cyoa_agent.games.gen1.actions.core.task import Result, SlotArgs, Task, done, failed, interrupted
from cyoa_agent.games.gen1.actions.core.wording import label
from cyoa_agent.games.gen1.actions.party.learn_move import hm_moves
from cyoa_agent.games.gen1.actions.party.naming import MAX_NICKNAME, enter_name, name_row
from cyoa_agent.games.gen1.actions.party.refs import party_members
from cyoa_agent.games.gen1.actions.party.stranding import stranding_without

_TRADED = "traded, so it will be refused"


@dataclass(kw_only=True)
class TradeArgs(SlotArgs):
    fits: bool
    """Whether it is of the species that the trader wants."""


@screen("hand_over")
def items_wanted(ctx: ActionContext) -> Menu:
    menu = Menu("menu")
    reader = ctx.reader
    for index, number in enumerate(reader.read("offered_items", reader.byte("cursor_last") + 1)):
        item = ctx.cartridge.items[number].name
        stays_full = len(reader.items()) >= ctx.profile.sizes.bag and reader.count(item) > 1
        menu.add(
            Row("give", item, "the bag has no room for a reward" if stays_full else ""),
            hand_over,
            PickArgs(index=index),
        )
    menu.add(Row("leave"), cancel)
    return menu


@routine("hand_over")
def hand_over(ctx: ActionContext, task: Task[PickArgs]) -> Result:
    item = ctx.cartridge.items[ctx.reader.byte("offered_items", task.args.index)].name
    had = ctx.reader.count(item)
    ctx.pick(task.args.index)
    ctx.confirm()
    return done() if ctx.at("yes_no") or ctx.reader.count(item) < had else failed(f"{item} was not taken")


def _described(member: Member, *more: object) -> str:
    return label(f"{member.species} L{member.level}", *more)


@screen("party", "trade")
def trade_menu(ctx: ActionContext) -> Menu:
    """If no member is of the wanted species, all are offered, so that the trader can say what is wrong."""
    wants, gives = (
        ctx.cartridge.species[ctx.reader.byte(role)].name for role in ("trade_wants", "trade_gives")
    )
    menu = Menu("party", f"Trade which {wants} for {gives}?")
    party = party_members(ctx)
    for member in [member for member in party if member.species == wants] or party:
        row = Row("trade", member.ref, _described(member, member.species != wants and "will be refused"))
        if member.species == wants and (warning := stranding_without(ctx, member.slot)):
            words = f"{row.label}. {warning} To confirm, give the value: anyway"
            row = replace(row, label=words, value=Value("option", options=("anyway",)))
        menu.add(row, trade, TradeArgs(slot=member.slot, fits=member.species == wants))
    menu.add(Row("leave"), cancel)
    return menu


@routine("trade")
def trade(ctx: ActionContext, task: Task[TradeArgs]) -> Result:
    given = ctx.reader.party()[task.args.slot]
    ctx.pick(task.args.slot)
    if not task.args.fits:
        return interrupted("that is not the Pokémon asked for")
    return failed("no trade was made") if given in ctx.reader.party() else done()


@screen("party", "daycare")
def daycare_menu(ctx: ActionContext) -> Menu:
    menu = Menu("party", "It gains 1 experience a step, and may forget moves. Fetching it costs money.")
    refused_moves = hm_moves(ctx.cartridge)
    for member in party_members(ctx):
        refused = any(move.name in refused_moves for move in member.moves)
        words = _described(member, refused and "knows an HM move, so it will be refused")
        menu.add(Row("give", member.ref, words, irreversible=True), daycare, SlotArgs(slot=member.slot))
    menu.add(Row("leave"), cancel)
    return menu


@routine("daycare")
def daycare(ctx: ActionContext, task: Task[SlotArgs]) -> Result:
    size = len(ctx.reader.party())
    ctx.pick(task.args.slot)
    if len(ctx.reader.party()) == size:
        return interrupted("it was refused")
    return done("it stays here until you fetch it")


@screen("party", "rater")
def rater_menu(ctx: ActionContext) -> Menu:
    menu = Menu("party")
    keys = name_row(ctx, MAX_NICKNAME)
    menu.prompt = f"Rename whom? {keys.label.capitalize()}."
    for member in party_members(ctx):
        row = Row("rename", member.ref, _described(member, member.traded and _TRADED), keys.value)
        menu.add(row, rename, SlotArgs(slot=member.slot))
    menu.add(Row("leave"), cancel)
    return menu


@routine("rename")
def rename(ctx: ActionContext, task: Task[SlotArgs]) -> Result:
    ctx.pick(task.args.slot)
    if not ctx.at("yes_no"):
        return interrupted("a traded Pokémon keeps its name")
    ctx.answer(yes=True)
    return enter_name.run(ctx, task)
