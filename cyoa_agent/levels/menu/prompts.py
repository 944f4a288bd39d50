"""The questions that the game asks outside the overworld and a battle: yes or no, names, moves, trades."""

from dataclasses import dataclass, replace

from cyoa_agent.core.decision import Row, RowFigures, Value
from cyoa_agent.core.verbs import RowId
from cyoa_agent.core.view import Member
from cyoa_agent.emulator.inputs import B
from cyoa_agent.levels import keys
from cyoa_agent.levels.backend import Screen, Topic
from cyoa_agent.levels.menu.party import stranding_without
from cyoa_agent.levels.menu.tasks import (
    Args,
    Context,
    Menu,
    MoveArgs,
    Result,
    SlotArgs,
    Task,
    done,
    failed,
    interrupted,
    routine,
)
from cyoa_agent.levels.menu.wording import label, move_label
from cyoa_agent.levels.pokemon import Move, Tables
from cyoa_agent.support.names import camel, number_duplicates

_WAIT_FRAMES = 120


@dataclass(kw_only=True)
class PickArgs(Args):
    index: int


def question(ctx: Context) -> Menu:
    menu = Menu("question")
    menu.add(Row("yes"), pick, PickArgs(index=0))
    menu.add(Row("no"), pick, PickArgs(index=1))
    return menu


def unknown_menu(ctx: Context) -> Menu:
    """A row for each entry on the screen."""
    menu = Menu("menu")
    entries = ctx.controls.entries()
    names = number_duplicates([camel(entry) or "Entry" for entry in entries])
    for index, name in enumerate(names):
        if name not in ("Cancel", "Quit"):
            menu.add(Row("choose", name), pick, PickArgs(index=index))
    menu.add(Row("leave"), cancel)
    return menu


@routine("pick")
def pick(ctx: Context, task: Task[PickArgs]) -> Result:
    ctx.controls.pick(task.args.index)
    return done()


@routine("wait")
def wait(ctx: Context, task: Task) -> Result:
    ctx.console.idle(_WAIT_FRAMES)
    return done()


@routine("cancel")
def cancel(ctx: Context, task: Task) -> Result:
    ctx.controls.press(B)
    return done()


@dataclass(kw_only=True)
class TopicArgs(Args):
    topics: list[int]


def topic_menu(ctx: Context) -> Menu:
    """The game asks again after each topic. A row reads and then leaves, so that one decision does."""
    menu, topics = Menu("menu"), ctx.controls.topics()
    menu.add(Row("read", label="all of them"), read_topics, TopicArgs(topics=list(range(len(topics)))))
    for index, topic in enumerate(topics):
        menu.add(Row("read", camel(topic)), read_topics, TopicArgs(topics=[index]))
    menu.add(Row("leave"), cancel)
    return menu


@routine("read_topics")
def read_topics(ctx: Context, task: Task[TopicArgs]) -> Result:
    kind = ctx.console.wait.kind
    for index in task.args.topics:
        ctx.controls.read_topic(index)
        ctx.expect(kind)
    ctx.controls.press(B)
    return done()


_MAX_PERSON_NAME = 7
MAX_NICKNAME = 10


def name_row(ctx: Context, longest: int) -> Row:
    upper = "".join(ctx.facts.keyboard)
    value = Value("name", options=("".join(dict.fromkeys(upper + upper.lower())),), high=longest)
    return Row("name", label=f"value: up to {longest} letters, no digits", value=value)


def person(ctx: Context) -> Menu:
    menu = Menu("naming", f"Name {'yourself' if ctx.console.wait.topic is Topic.PLAYER else 'your rival'}.")
    menu.add(name_row(ctx, _MAX_PERSON_NAME), enter_name)
    for index, preset in enumerate(ctx.controls.entries()[1:], 1):
        menu.add(Row("name", preset.split()[0]), pick, PickArgs(index=index))
    return menu


def nickname(ctx: Context) -> Menu:
    species = ctx.controls.named_species().name
    menu = Menu("naming", f"Give {species} a nickname?")
    menu.add(name_row(ctx, MAX_NICKNAME), enter_name)
    menu.add(Row("keep", label=f"call it {species}"), pick, PickArgs(index=1))
    menu.add(Row("keep", "always", "and never ask again"), keep_always)
    return menu


@routine("keep_always")
def keep_always(ctx: Context, task: Task) -> Result:
    ctx.harness_state.set(keys.NO_NICKNAMES, True)
    ctx.controls.answer(yes=False)
    return done()


def keyboard(ctx: Context) -> Menu:
    """The game has gone straight to its keyboard, as the name rater does."""
    menu = Menu("naming", "Type a new name.")
    is_person = ctx.controls.is_naming_person()
    menu.add(name_row(ctx, _MAX_PERSON_NAME if is_person else MAX_NICKNAME), enter_name)
    if not is_person:
        menu.add(Row("keep", label="keep the present name"), enter_name)
    return menu


@routine("name")
def enter_name(ctx: Context, task: Task[Args, str | None]) -> Result:
    wanted = task.value or ""
    typed = ctx.controls.type_name(wanted)
    return done() if typed == wanted else failed(f"the keyboard took {typed!r}")


def hm_moves(tables: Tables) -> set[str]:
    """The moves that cannot be forgotten."""
    return {item.teaches.name for item in tables.items.values() if item.key and item.teaches}


@dataclass(kw_only=True)
class ForgetArgs(SlotArgs):
    index: int
    """The slot of the move to forget."""
    move: str
    """The move to learn."""


@dataclass(kw_only=True)
class EvolveArgs(SlotArgs):
    into: str
    allow: bool = False


def _figures(ctx: Context, move: Move) -> RowFigures:
    return {"move": move.name, "power": move.power, "type": ctx.tables.type_names[move.type]}


def fifth_move(ctx: Context) -> Menu:
    slot = ctx.controls.learner()
    new = ctx.controls.move_to_learn()
    ref = ctx.party_members()[slot].ref
    menu = Menu("learn-move", f"{ref} can learn {new.name} ({move_label(ctx, new)}) in place of a move.")
    unforgettable = hm_moves(ctx.tables)
    for index, known in enumerate(ctx.state.party()[slot].moves):
        move = known.move
        if move.name in unforgettable:
            menu.deny(RowId("forget", move.name), "an HM's move cannot be forgotten")
        else:
            row = Row("forget", move.name, move_label(ctx, move), figures=_figures(ctx, move))
            menu.add(row, forget, ForgetArgs(slot=slot, index=index, move=new.name))
    skip = Row("skip", label=f"do not learn {new.name}", figures={**_figures(ctx, new), "slot": slot})
    menu.add(skip, skip_move, MoveArgs(move=new.name))
    return menu


@routine("forget")
def forget(ctx: Context, task: Task[ForgetArgs]) -> Result:
    ctx.controls.forget(task.args.index)
    learned = ctx.state.party()[task.args.slot].moves[task.args.index].move.name == task.args.move
    return done() if learned else failed(f"{task.args.move} was not learned")


@routine("skip_move")
def skip_move(ctx: Context, task: Task[MoveArgs]) -> Result:
    ctx.meet(moves=[task.args.move])
    if ctx.controls.answer(False).topic is not Topic.ABANDON:
        return failed("the game did not offer to abandon the move")
    ctx.controls.answer(True)
    return done()


def evolution(ctx: Context) -> Menu:
    """The game is paused at the start of the animation, during which B would cancel."""
    slot = ctx.controls.learner()
    into = ctx.controls.evolving_into()
    menu = Menu("question", f"Let {ctx.party_members()[slot].ref} evolve into {into.name}?")
    menu.add(
        Row("yes", label="evolve", aliases=(RowId("evolve"),)),
        evolve,
        EvolveArgs(slot=slot, into=into.name, allow=True),
    )
    if not ctx.controls.is_evolution_forced():
        menu.add(
            Row("no", label="it tries again at its next level"), evolve, EvolveArgs(slot=slot, into=into.name)
        )
    return menu


def watch_forced_evolution(ctx: Context) -> None:
    """For a routine that has used a stone or made a trade: go on to the next real wait."""
    if ctx.at(Screen.EVOLVING) and ctx.controls.is_evolution_forced():
        ctx.console.proceed()
        ctx.controls.advance()


@routine("evolve")
def evolve(ctx: Context, task: Task[EvolveArgs]) -> Result:
    if allow := task.args.allow:
        ctx.console.proceed()
        ctx.controls.advance()
    else:
        ctx.controls.press(B)
    evolved = ctx.state.party()[task.args.slot].species.name == task.args.into
    return done() if evolved == allow else failed("it evolved" if evolved else "it did not evolve")


_TRADED = "traded, so it will be refused"


@dataclass(kw_only=True)
class TradeArgs(SlotArgs):
    fits: bool
    """Whether it is of the species that the trader wants."""


def items_wanted(ctx: Context) -> Menu:
    menu = Menu("menu")
    state = ctx.state
    for index, item in enumerate(kind.name for kind in ctx.controls.wanted_items()):
        stays_full = state.is_bag_full() and state.count(item) > 1
        menu.add(
            Row("give", item, "the bag has no room for a reward" if stays_full else ""),
            hand_over,
            PickArgs(index=index),
        )
    menu.add(Row("leave"), cancel)
    return menu


@routine("hand_over")
def hand_over(ctx: Context, task: Task[PickArgs]) -> Result:
    item = ctx.controls.wanted_items()[task.args.index].name
    had = ctx.state.count(item)
    ctx.controls.pick(task.args.index)
    ctx.confirm()
    return done() if ctx.at(Screen.YES_NO) or ctx.state.count(item) < had else failed(f"{item} was not taken")


def _described(member: Member, *more: object) -> str:
    return label(f"{member.species} L{member.level}", *more)


def trade_menu(ctx: Context) -> Menu:
    """If no member is of the wanted species, all are offered, so that the trader can say what is wrong."""
    wants, gives = (species.name for species in ctx.controls.trade())
    menu = Menu("party", f"Trade which {wants} for {gives}?")
    party = ctx.party_members()
    for member in [member for member in party if member.species == wants] or party:
        row = Row("trade", member.ref, _described(member, member.species != wants and "will be refused"))
        if member.species == wants and (warning := stranding_without(ctx, member.slot)):
            words = f"{row.label}. {warning} To confirm, give the value: anyway"
            row = replace(row, label=words, value=Value("option", options=("anyway",)))
        menu.add(row, trade, TradeArgs(slot=member.slot, fits=member.species == wants))
    menu.add(Row("leave"), cancel)
    return menu


@routine("trade")
def trade(ctx: Context, task: Task[TradeArgs]) -> Result:
    given = ctx.state.party()[task.args.slot]
    ctx.controls.pick(task.args.slot)
    if not task.args.fits:
        return interrupted("that is not the Pokémon asked for")
    return failed("no trade was made") if given in ctx.state.party() else done()


def daycare_menu(ctx: Context) -> Menu:
    menu = Menu("party", "It gains 1 experience a step, and may forget moves. Fetching it costs money.")
    refused_moves = hm_moves(ctx.tables)
    for member in ctx.party_members():
        refused = any(move.name in refused_moves for move in member.moves)
        words = _described(member, refused and "knows an HM move, so it will be refused")
        menu.add(Row("give", member.ref, words, irreversible=True), daycare, SlotArgs(slot=member.slot))
    menu.add(Row("leave"), cancel)
    return menu


@routine("daycare")
def daycare(ctx: Context, task: Task[SlotArgs]) -> Result:
    size = len(ctx.state.party())
    ctx.controls.pick(task.args.slot)
    if len(ctx.state.party()) == size:
        return interrupted("it was refused")
    return done("it stays here until you fetch it")


def rater_menu(ctx: Context) -> Menu:
    menu = Menu("party")
    keys = name_row(ctx, MAX_NICKNAME)
    menu.prompt = f"Rename whom? {keys.label.capitalize()}."
    for member in ctx.party_members():
        row = Row("rename", member.ref, _described(member, member.traded and _TRADED), keys.value)
        menu.add(row, rename, SlotArgs(slot=member.slot))
    menu.add(Row("leave"), cancel)
    return menu


@routine("rename")
def rename(ctx: Context, task: Task[SlotArgs, str]) -> Result:
    ctx.controls.pick(task.args.slot)
    if not ctx.at(Screen.YES_NO):
        return interrupted("a traded Pokémon keeps its name")
    ctx.controls.answer(yes=True)
    return enter_name.run(ctx, task)
