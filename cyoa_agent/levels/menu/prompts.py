"""The questions that the game asks outside the overworld and a battle: yes or no, names, moves, trades."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from cyoa_agent.core.decision import Row, RowFigures, Value
from cyoa_agent.core.verbs import RowId
from cyoa_agent.core.view import Member
from cyoa_agent.emulator.inputs import B
from cyoa_agent.levels import keys
from cyoa_agent.levels.backend import Interrupted, Screen, Topic, UnexpectedScreen
from cyoa_agent.levels.menu.party import stranding
from cyoa_agent.levels.menu.tasks import Context, Menu, check
from cyoa_agent.levels.menu.wording import label, move_label
from cyoa_agent.levels.pokemon import Move, PartyPokemon, Tables
from cyoa_agent.support.names import camel, number_duplicates

_WAIT_FRAMES = 120


def question(ctx: Context) -> Menu:
    menu = Menu("question")
    menu.add(Row("yes"), pick, 0)
    menu.add(Row("no"), pick, 1)
    return menu


def unknown_menu(ctx: Context) -> Menu:
    """A row for each entry on the screen."""
    menu = Menu("menu")
    entries = ctx.controls.entries()
    names = number_duplicates([camel(entry) or "Entry" for entry in entries])
    for index, name in enumerate(names):
        if name not in ("Cancel", "Quit", "Exit"):
            menu.add(Row("choose", name), pick, index)
    menu.add(Row("leave"), cancel)
    return menu


def pick(ctx: Context, index: int) -> None:
    ctx.controls.pick(index)


def wait(ctx: Context) -> None:
    ctx.console.idle(_WAIT_FRAMES)


def cancel(ctx: Context) -> None:
    ctx.controls.press(B)


def topic_menu(ctx: Context) -> Menu:
    """The game asks again after each topic. A row reads and then leaves, so that one decision does."""
    menu, topics = Menu("menu"), ctx.controls.topics()
    menu.add(Row("read", label="all of them"), read_topics, range(len(topics)))
    for index, topic in enumerate(topics):
        menu.add(Row("read", camel(topic)), read_topics, [index])
    menu.add(Row("leave"), cancel)
    return menu


def read_topics(ctx: Context, indexes: Iterable[int]) -> None:
    kind = ctx.console.wait.kind
    for index in indexes:
        ctx.controls.read_topic(index)
        ctx.expect(kind)
    ctx.controls.press(B)


_MAX_PERSON_NAME = 7
_MAX_NICKNAME = 10


def _name_row(ctx: Context, longest: int) -> Row:
    upper = "".join(ctx.facts.keyboard)
    value = Value("name", options=("".join(dict.fromkeys(upper + upper.lower())),), high=longest)
    return Row("name", label=f"value: up to {longest} letters, no digits", value=value)


def person(ctx: Context) -> Menu:
    menu = Menu("naming", f"Name {'yourself' if ctx.console.wait.topic is Topic.PLAYER else 'your rival'}.")
    menu.add(_name_row(ctx, _MAX_PERSON_NAME), enter_name)
    for index, preset in enumerate(ctx.controls.entries()[1:], 1):
        menu.add(Row("name", preset.split()[0]), pick, index)
    return menu


def gender(ctx: Context) -> Menu:
    menu = Menu("menu", "It changes only how you look and how some people address you.")
    for index, entry in enumerate(ctx.controls.entries()):
        menu.add(Row("choose", entry), pick, index)
    return menu


def nickname(ctx: Context) -> Menu:
    species = ctx.controls.named_species().name
    menu = Menu("naming", f"Give {species} a nickname?")
    menu.add(_name_row(ctx, _MAX_NICKNAME), enter_name)
    menu.add(Row("keep", label=f"call it {species}"), pick, 1)
    menu.add(Row("keep", "always", "and never ask again"), keep_always)
    return menu


def keep_always(ctx: Context) -> None:
    ctx.harness_state.set(keys.NO_NICKNAMES, True)
    ctx.controls.answer(yes=False)


def keyboard(ctx: Context) -> Menu:
    """The game has gone straight to its keyboard, as the name rater does."""
    menu = Menu("naming", "Type a new name.")
    is_person = ctx.controls.is_naming_person()
    menu.add(_name_row(ctx, _MAX_PERSON_NAME if is_person else _MAX_NICKNAME), enter_name)
    if not is_person:
        menu.add(Row("keep", label="keep the present name"), enter_name)
    return menu


def enter_name(ctx: Context, wanted: str = "") -> None:
    typed = ctx.controls.type_name(wanted)
    check(typed == wanted, f"the keyboard took {typed!r}")


def hm_moves(tables: Tables) -> set[str]:
    """The moves that cannot be forgotten."""
    return {item.teaches.name for item in tables.items.values() if item.key and item.teaches}


def _figures(ctx: Context, move: Move) -> RowFigures:
    return RowFigures(
        move=move.name,
        power=move.power,
        type=ctx.tables.type_names[move.type],
        accuracy=round(move.accuracy / 255, 2),
        pp=move.pp,
        effect=move.effect.replace("_", " "),
    )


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
            menu.add(row, forget, slot, index, new.name)
    skip = Row("skip", label=f"do not learn {new.name}", figures={**_figures(ctx, new), "slot": slot})
    menu.add(skip, skip_move, new.name)
    return menu


def _member_after(ctx: Context, slot: int) -> PartyPokemon:
    """After a prompt of the last battle the game runs on through the credits, and then has no party."""
    if ctx.at(Screen.INTRO):
        raise UnexpectedScreen
    return ctx.state.party()[slot]


def forget(ctx: Context, slot: int, index: int, move: str) -> None:
    ctx.controls.forget(index)
    learned = _member_after(ctx, slot).moves[index].move.name == move
    check(learned, f"{move} was not learned")


def skip_move(ctx: Context, move: str) -> None:
    ctx.meet(moves=[move])
    ctx.controls.answer(False)
    check(ctx.console.wait.topic is Topic.ABANDON, "the game did not offer to abandon the move")
    ctx.controls.answer(True)


def evolution(ctx: Context) -> Menu:
    """The game is paused at the start of the animation, during which B would cancel."""
    slot = ctx.controls.learner()
    into = ctx.controls.evolving_into().name
    menu = Menu("question", f"Let {ctx.party_members()[slot].ref} evolve into {into}?")
    menu.add(Row("yes", label="evolve", aliases=(RowId("evolve"),)), evolve, slot, into, True)
    if not ctx.controls.is_evolution_forced():
        menu.add(Row("no", label="it tries again at its next level"), evolve, slot, into, False)
    return menu


def evolve(ctx: Context, slot: int, into: str, allow: bool) -> None:
    if allow:
        ctx.console.proceed()
        ctx.controls.advance()
    else:
        ctx.controls.press(B)
    evolved = _member_after(ctx, slot).species.name == into
    check(evolved == allow, "it evolved" if evolved else "it did not evolve")


def items_wanted(ctx: Context) -> Menu:
    menu = Menu("menu")
    for index, item in enumerate(ctx.controls.wanted_items()):
        stays_full = ctx.state.is_bag_full() and ctx.state.count(item.name) > 1
        warning = "the bag has no room for a reward" if stays_full else ""
        menu.add(Row("give", item.name, warning), hand_over, index, item.name)
    menu.add(Row("leave"), cancel)
    return menu


def hand_over(ctx: Context, index: int, item: str) -> None:
    had = ctx.state.count(item)
    ctx.controls.pick(index)
    ctx.confirm()
    if not ctx.at(Screen.YES_NO) and ctx.state.count(item) == had:
        check(ctx.at(Screen.OVERWORLD), f"{item} was not taken")
        raise Interrupted(f"{item} was turned down")


def _described(member: Member, *more: object) -> str:
    return label(f"{member.species} L{member.level}", *more)


def trade_menu(ctx: Context) -> Menu:
    """If no member is of the wanted species, all are offered, so that the trader can say what is wrong."""
    wants, gives = (species.name for species in ctx.controls.trade())
    menu = Menu("party", f"Trade which {wants} for {gives}?")
    members, party = ctx.party_members(), ctx.state.party()
    for member in [member for member in members if member.species == wants] or members:
        row = Row("trade", member.ref, _described(member, member.species != wants and "will be refused"))
        others = party[: member.slot] + party[member.slot + 1 :]
        if member.species == wants and (warning := stranding(ctx, [party[member.slot]], others)):
            words = f"{row.label}. {warning} To confirm, give the value: anyway"
            row = replace(row, label=words, value=Value("option", options=("anyway",)))
        menu.add(row, trade, member.slot, member.species == wants)
    menu.add(Row("leave"), cancel)
    return menu


def trade(ctx: Context, slot: int, is_wanted: bool, _anyway: str = "") -> None:
    given = ctx.state.party()[slot]
    ctx.controls.pick(slot)
    if not is_wanted:
        raise Interrupted("that is not the Pokémon asked for")
    check(given not in ctx.state.party(), "no trade was made")


def _all_but_eggs(ctx: Context, menu: Menu, verb: str) -> Iterator[Member]:
    for member, pokemon in zip(ctx.party_members(), ctx.state.party(), strict=True):
        if pokemon.is_egg:
            menu.deny(RowId(verb, member.ref), "it has yet to hatch")
        else:
            yield member


def daycare_menu(ctx: Context) -> Menu:
    menu = Menu("party", "It gains 1 experience a step, and may forget moves. Fetching it costs money.")
    refused_moves = set() if ctx.facts.daycare_takes_hms else hm_moves(ctx.tables)
    for member in _all_but_eggs(ctx, menu, "give"):
        refused = any(move.name in refused_moves for move in member.moves)
        words = _described(member, refused and "knows an HM move, so it will be refused")
        menu.add(Row("give", member.ref, words, irreversible=True), daycare, member.slot)
    menu.add(Row("leave"), cancel)
    return menu


def daycare(ctx: Context, slot: int) -> str:
    size = len(ctx.state.party())
    ctx.controls.pick(slot)
    if len(ctx.state.party()) == size:
        raise Interrupted("it was refused")
    return "it stays here until you fetch it"


def member_menu(ctx: Context) -> Menu:
    """Someone, such as a move's tutor, asks for a member of the party."""
    menu = Menu("party")
    for member in ctx.party_members():
        menu.add(Row("choose", member.ref, _described(member)), pick, member.slot)
    menu.add(Row("leave"), cancel)
    return menu


def rater_menu(ctx: Context) -> Menu:
    naming = _name_row(ctx, _MAX_NICKNAME)
    menu = Menu("party", f"Rename whom? {naming.label.capitalize()}.")
    for member in _all_but_eggs(ctx, menu, "rename"):
        words = _described(member, member.traded and "traded, so it will be refused")
        menu.add(Row("rename", member.ref, words, naming.value), rename, member.slot)
    menu.add(Row("leave"), cancel)
    return menu


def rename(ctx: Context, slot: int, name: str) -> None:
    ctx.controls.pick(slot)
    if not ctx.at(Screen.YES_NO):
        raise Interrupted("a traded Pokémon keeps its name")
    ctx.controls.answer(yes=True)
    enter_name(ctx, name)
