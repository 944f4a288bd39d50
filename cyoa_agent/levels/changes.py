"""What was gained and lost between two decisions."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from cyoa_agent.core.outcome import Change
from cyoa_agent.levels.backend import PlayerState
from cyoa_agent.levels.pokemon import PartyPokemon, Stack, Tables, shown_name


class Holdings:
    """What the player has at one decision."""

    def __init__(self, state: PlayerState, places: Iterable[str]) -> None:
        self.party = state.party()
        self.boxed = tuple(pokemon for box in state.boxes() for pokemon in box)
        self.items = _counts(state.items())
        self.stored = _counts(state.items("stored_items"))
        self.money = state.money()
        self.coins = state.coins()
        self.badges = state.badges()
        self.places = tuple(places)


def _counts(stacks: Iterable[Stack]) -> Counter[str]:
    counts = Counter[str]()
    for stack in stacks:
        counts[stack.item.name] += stack.count
    return counts


def changes_between(
    old: Holdings | None, new: Holdings, tables: Tables, blacked_out: bool, parted_with: Mapping[str, str]
) -> Iterator[Change]:
    """`parted_with` has, by item, the verb for how it left the bag, where that is known."""
    known_places = old.places if old else ()
    if old is None or not known_places:  # What a new game or a battery save starts with was not gained.
        old = new
    if blacked_out:
        yield Change("blackout", "", -1, "You blacked out, and woke where you last healed")
    yield from (
        Change("badge", badge, 1, f"Won the {badge} Badge") for badge in new.badges if badge not in old.badges
    )
    yield from _pokemon_changes(old, new)
    for name in dict.fromkeys([*old.items, *new.items]):
        if amount := new.items[name] - old.items[name]:
            taught = tables.items_by_name[name].teaches
            words = f"{name} ({taught.name})" if taught else name
            times = f" ×{abs(amount)}" if abs(amount) > 1 else ""
            if new.stored[name] - old.stored[name] == -amount:
                verb = "Withdrew" if amount > 0 else "Stored"
            else:
                verb = "Gained" if amount > 0 else parted_with.get(name, "Used or gave up")
            yield Change("item", name, amount, f"{verb} {words}{times}")
    if amount := new.money - old.money:
        verb = "Gained" if amount > 0 else "Lost" if blacked_out else "Paid"
        net = " on balance" if "Sold" in parted_with.values() and new.items - old.items else ""
        yield Change("money", "", amount, f"{verb} ₽{abs(amount):,}{net}")
    if amount := new.coins - old.coins:
        yield Change("coins", "", amount, f"{'Gained' if amount > 0 else 'Spent'} {abs(amount)} coins")
    yield from (Change("place", place, 1, "") for place in new.places[len(known_places) :])


def _pokemon_changes(old: Holdings, new: Holdings) -> Iterator[Change]:
    before = [*old.party, *old.boxed]
    for pokemon in [*new.party, *new.boxed]:
        matches = [known for known in before if known.identity == pokemon.identity]
        if matches:
            before.remove(matches[0])
        if not matches or matches[0].is_egg != pokemon.is_egg:
            where = "" if pokemon in new.party else ", sent to the PC"
            yield Change(
                "pokemon", pokemon.species.name, 1, f"Gained {pokemon.species.name} L{pokemon.level}{where}"
            )
        else:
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
