"""Buying coins, playing the slots, and exchanging coins for prizes."""

import math
from dataclasses import dataclass

from cyoa_agent.core.decision import Row, Value
from cyoa_agent.emulator.inputs import A, B
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.menu import Menu
from cyoa_agent.games.gen1.actions.core.prompts import cancel
from cyoa_agent.games.gen1.actions.core.registry import auto_answer, handles_object, routine, screen
from cyoa_agent.games.gen1.actions.core.task import Args, Result, Task, done, failed, interrupted
from cyoa_agent.games.gen1.actions.core.wording import label
from cyoa_agent.games.gen1.actions.items.stacks import no_room, room_for
from cyoa_agent.games.gen1.actions.movement.reachability import Reachability
from cyoa_agent.games.gen1.actions.overworld.objects import object_named, use_object
from cyoa_agent.games.gen1.profile.sections import GameCorner
from cyoa_agent.games.gen1.rom.maps import Map, MapObject
from cyoa_agent.games.gen1.rom.reader import from_bcd
from cyoa_agent.games.gen1.state.pokemon import PARTY_LIMIT

MAX_SPINS = 50
_MAX_BET = 3
_PRIZES = 3


@dataclass(kw_only=True)
class PrizeArgs(Args):
    index: int
    refusal: str
    """Why the game will refuse, if it will."""


@handles_object
def is_slot_machine(ctx: ActionContext, obj: MapObject) -> bool:
    return obj.appearance == "Slots"


def game_corner_rows(ctx: ActionContext, menu: Menu) -> None:
    corner = ctx.profile.game_corner
    reader = ctx.reader
    if not corner or reader.map().name != corner.map:
        return
    if not any(stack.item.role == "coin_case" for stack in reader.items()):
        menu.deny("play:Slots", "needs a coin case")
        return
    coins = reader.coins()
    lot = corner.lot
    price = corner.price
    menu.notes.append(f"Coins: {coins:,}")
    room = math.ceil((corner.case_full - coins) / lot)
    if most := min(room, reader.money() // price):
        words = f"{lot} for ₽{price:,}; value: how many times"
        menu.add(Row("buy", "Coins", words, Value("count", required=False, high=most)), buy_coins)
    else:
        menu.deny("buy:Coins", f"{lot} cost ₽{price:,}" if room else "the coin case is full")
    if coins:
        words = f"{_MAX_BET} coins a spin; value: spins, up to {MAX_SPINS}"
        menu.add(Row("play", "Slots", words, Value("count", required=False, high=MAX_SPINS)), play_slots)
    else:
        menu.deny("play:Slots", "no coins")


@routine("buy_coins")
def buy_coins(ctx: ActionContext, task: Task) -> Result:
    place = ctx.reader.map()
    for _ in range(int(task.value or 1)):
        had = ctx.reader.coins()
        use_object(ctx, task, place, object_named(place, _corner(ctx).seller))
        ctx.answer(yes=True)
        if ctx.reader.coins() == had:
            return failed("no coins were sold")
    return done()


def _corner(ctx: ActionContext) -> GameCorner:
    assert ctx.profile.game_corner is not None, "only a game with a Game Corner offers these rows"
    return ctx.profile.game_corner


def _nearest_first(ctx: ActionContext, place: Map) -> list[MapObject]:
    reach = Reachability(ctx)
    machines = [obj for obj in place.objects if is_slot_machine(ctx, obj)]
    walks = {obj: reach.walk(reach.layout.beside(obj, obj.square)) for obj in machines}
    steps = {obj: walk.steps for obj, walk in walks.items() if walk}
    return sorted(steps, key=steps.__getitem__)


@routine("slots")
def play_slots(ctx: ActionContext, task: Task) -> Result:
    """Play at the nearest machine that works. The reels are stopped at once, with no attempt at timing."""
    place = ctx.reader.map()
    spins = 0
    wanted = int(task.value or 1)
    for machine in _nearest_first(ctx, place):
        use_object(ctx, task, place, machine)
        if not ctx.at("overworld"):
            break
    ctx.answer(yes=True)
    while ctx.at("bet"):
        ctx.pick(max(0, _MAX_BET - ctx.reader.coins()))
        stop_wheels(ctx)
        spins += 1
        if ctx.at("yes_no"):
            ctx.answer(yes=spins < wanted)
    return done() if spins == wanted else interrupted(f"out of coins after {spins} of {wanted} spins")


@auto_answer("wheels")
def stop_wheels(ctx: ActionContext) -> None:
    while ctx.at("wheels"):
        ctx.press(A)


@auto_answer("bet")
@auto_answer("vending")
def walk_away(ctx: ActionContext) -> None:
    ctx.press(B)


@screen("prizes")
def prizes(ctx: ActionContext) -> Menu:
    reader = ctx.reader
    cartridge = ctx.cartridge
    menu = Menu("menu", f"You have {reader.coins():,} coins.")
    no_place = len(reader.party()) == PARTY_LIMIT and len(reader.box()) == cartridge.profile.sizes.box
    for index, number in enumerate(reader.read("prizes", _PRIZES)):
        price = from_bcd(reader.read("prize_prices", 2, 2 * index))
        if reader.byte("prize_counter") == _corner(ctx).item_counter:
            item = cartridge.items[number]
            name = item.name
            words = item.teaches.name if item.teaches else ""
            refusal = "" if room_for(ctx, item) else no_room(ctx, item)
        else:
            name = cartridge.species[number].name
            words = ""
            refusal = "the party and the box are full" if no_place else ""
        refusal = "too few coins" if price > reader.coins() else refusal
        row = Row("buy", name, label(words, f"{price:,} coins", refusal), figures={"coins": price})
        menu.add(row, take_prize, PrizeArgs(index=index, refusal=refusal))
    menu.add(Row("leave"), cancel)
    return menu


@routine("prize")
def take_prize(ctx: ActionContext, task: Task[PrizeArgs]) -> Result:
    """A prize that the player cannot afford is a row too: otherwise its price would never be shown."""
    had = ctx.reader.coins()
    ctx.pick(task.args.index)
    ctx.answer(yes=True)
    if task.args.refusal:
        return interrupted(task.args.refusal)
    paid = ctx.wait.topic == "nickname" or ctx.reader.coins() < had  # A Pokémon is paid for once named.
    return done() if paid else failed("no prize was given")
