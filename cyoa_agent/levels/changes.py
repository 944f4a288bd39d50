"""What was gained, lost and said between two decisions."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from cyoa_agent.core.outcome import Change, Speech
from cyoa_agent.levels import keys
from cyoa_agent.levels.backend import MENU, Message
from cyoa_agent.levels.menu.tasks import Context
from cyoa_agent.levels.pokemon import PartyPokemon, Stack, shown_name
from cyoa_agent.levels.world.maps import MapObject


@dataclass(frozen=True)
class Holdings:
    """What the player has at one decision."""

    party: tuple[PartyPokemon, ...] = ()
    boxed: tuple[PartyPokemon, ...] = ()
    items: Counter[str] = field(default_factory=Counter)
    stored: Counter[str] = field(default_factory=Counter)
    money: int = 0
    coins: int = 0
    badges: tuple[str, ...] = ()
    events: int = 0
    places: tuple[str, ...] = ()


def holdings(ctx: Context) -> Holdings:
    state = ctx.state
    return Holdings(
        party=state.party(),
        boxed=tuple(pokemon for box in state.boxes() for pokemon in box),
        items=_counts(state.items()),
        stored=_counts(state.items("stored_items")),
        money=state.money(),
        coins=state.coins(),
        badges=state.badges(),
        events=state.events(),
        places=tuple(ctx.atlas.map(number).name for number in ctx.known_world.visited()),
    )


def _counts(stacks: Iterable[Stack]) -> Counter[str]:
    counts = Counter[str]()
    for stack in stacks:
        counts[stack.item.name] += stack.count
    return counts


def changes_between(ctx: Context, old: Holdings, new: Holdings) -> Iterator[Change]:
    if ctx.news.blacked_out:
        yield Change("blackout", "", -1, "You blacked out, and woke where you last healed")
    yield from (
        Change("badge", badge, 1, f"Won the {badge} Badge") for badge in new.badges if badge not in old.badges
    )
    yield from _pokemon_changes(old, new)
    for name in dict.fromkeys([*old.items, *new.items]):
        if amount := new.items[name] - old.items[name]:
            taught = ctx.tables.items_by_name[name].teaches
            words = f"{name} ({taught.name})" if taught else name
            times = f" ×{abs(amount)}" if abs(amount) > 1 else ""
            if new.stored[name] - old.stored[name] == -amount:
                verb = "Withdrew" if amount > 0 else "Stored"
            else:
                verb = "Gained" if amount > 0 else ctx.news.parted_with.get(name, "Used or gave up")
            yield Change("item", name, amount, f"{verb} {words}{times}")
    if amount := new.money - old.money:
        verb = "Gained" if amount > 0 else "Lost" if ctx.news.blacked_out else "Paid"
        yield Change("money", "", amount, f"{verb} ₽{abs(amount):,}")
    if amount := new.coins - old.coins:
        yield Change("coins", "", amount, f"{'Gained' if amount > 0 else 'Spent'} {abs(amount)} coins")
    yield from (Change("place", place, 1, "") for place in new.places[len(old.places) :])
    if fresh := _new_story_flags(ctx, new.events):
        yield Change("story", "", fresh, "")


def _new_story_flags(ctx: Context, events: int) -> int:
    """How many story flags were set for the first time: flipping a switch back and forth is no progress."""
    ever = int(ctx.harness_state.get(keys.EVENTS, "0"), 16)
    ctx.harness_state.set(keys.EVENTS, f"{ever | events:x}")
    return (events & ~ever).bit_count()


def _pokemon_changes(old: Holdings, new: Holdings) -> Iterator[Change]:
    before = [*old.party, *old.boxed]
    for pokemon in [*new.party, *new.boxed]:
        matches = [known for known in before if known.identity == pokemon.identity]
        if not matches:
            where = "" if pokemon in new.party else ", sent to the PC"
            yield Change(
                "pokemon", pokemon.species.name, 1, f"Gained {pokemon.species.name} L{pokemon.level}{where}"
            )
            continue
        before.remove(matches[0])
        yield from _growth(matches[0], pokemon)
    yield from (Change("pokemon", m.species.name, -1, f"Gave up {shown_name(m)}") for m in before)


def _growth(old: PartyPokemon, new: PartyPokemon) -> Iterator[Change]:
    name = shown_name(new)
    if new.level > old.level:
        yield Change("level", name, new.level - old.level, f"{name} grew to L{new.level}")
    if new.species is not old.species:
        yield Change("evolution", new.species.name, 1, f"{shown_name(old)} evolved into {new.species.name}")
    for slot in new.moves:
        if not old.knows(slot.move.name):
            yield Change("move", slot.move.name, 1, f"{name} learned {slot.move.name}")


def speech_of(ctx: Context, message: Message) -> Speech:
    speaker = ctx.speaker_of(message)
    is_person = speaker and speaker.appearance not in ctx.facts.verbs
    stock = message.speaker == MENU or bool(speaker and _has_stock_lines(ctx, message.map, speaker))
    name = speaker.name if speaker and is_person else ""
    return Speech(name, message.text, message.in_battle, stock, message.after_battle)


def _has_stock_lines(ctx: Context, map_id: int, speaker: MapObject) -> bool:
    """Whether it is a nurse, a clerk or an item. A player who presses the buttons needs to read even them."""
    if ctx.harness_state.get(keys.ASSIST, "menu") != "menu":
        return False
    if speaker.item:
        return True
    is_here = map_id == ctx.state.map_id()
    script = ctx.state.role_of(speaker) if is_here else ctx.atlas.role_of(ctx.atlas.map(map_id), speaker)
    return script in ("nurse", "mart")
