"""The values that players give with a row, as data, and reading them from a player's words.

`str()` of a value is its one spelling in turns and in the trace, and its type's `parse` reads that back.
"""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple, Self

from cyoa_agent.core.vocabulary import NotPossible, NotUnderstood, Vocabulary, spelling
from cyoa_agent.support.names import fold

MAX_QUEUED = 50
MAX_QUEUED_CHARACTERS = 300

_HEAL = "heal, "
_HEAL_WORDS = re.compile(
    r"^heal(?:\s+first)?(?:[\s,;+]+(?:and|then|to)\b)*[\s,;+]+|[\s,;+]+heal(?:\s+first)?$", re.IGNORECASE
)
_TILE = re.compile(r"[(\[]?\s*(-?[0-9]{1,3})\s*[,; ]\s*(-?[0-9]{1,3})\s*[)\]]?(?![0-9]):?")
_COUNT = (
    r"\(?(?P<goal>(?:(?:up to|to|until|->|→)\s*)?(?:(?:level|lvl|lv|l)\.?\s*)?)(?P<times>[x×]\.?\s*)?"
    r"(?P<number>[0-9]{1,6})(?P<times_after>\s*times|x)?\)?\.?"
)
_WORDS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_NUMBERS = {word: n for n, word in enumerate(f"{_WORDS} seventeen eighteen nineteen twenty".split(), 1)}
_BEFORE = re.compile(r"^(?:(?:to|on|for|the|all|my)\s+)+", re.IGNORECASE)
_BETWEEN = re.compile(r",?\s+(?:forget(?:ting)?|replac(?:e|ing)|over|instead of)[\s:]+", re.IGNORECASE)
"""With `_BEFORE`, the small words in `to Squirtle forgetting Tackle`."""


class Entry(NamedTuple):
    """An item, a Pokémon or a species in a list."""

    name: str
    number: int | None = None
    """A count, or a level."""
    move: str = ""
    """Of a Pokémon: the move that an item restores or replaces."""

    def __str__(self) -> str:
        return self.name + (f"/{self.move}" if self.move else "") + (f" {self.number}" if self.number else "")

    @classmethod
    def parse(cls, text: str) -> Self:
        whom, _, number = text.partition(" ")
        name, _, move = whom.partition("/")
        return cls(name, int(number) if number else None, move)


class Entries(tuple[Entry, ...]):
    def __str__(self) -> str:
        return ", ".join(map(str, self))

    @classmethod
    def parse(cls, text: str) -> Self:
        return cls(map(Entry.parse, filter(None, text.split(", "))))

    @property
    def names(self) -> list[str]:
        """Each once."""
        return list(dict.fromkeys(entry.name for entry in self))


class Orders(NamedTuple):
    """What to buy and to sell at a shop."""

    buy: Entries
    sell: Entries

    def __str__(self) -> str:
        return ", ".join(filter(None, [str(self.buy), f"sell {self.sell}" if self.sell else ""]))

    @classmethod
    def parse(cls, text: str) -> Self:
        buy, _, sell = text.partition("sell ")
        return cls(Entries.parse(buy), Entries.parse(sell))


class Tile(NamedTuple):
    """A square on the screen, perhaps with words to label it."""

    square: tuple[int, int]
    words: str = ""

    def __str__(self) -> str:
        return f"{self.square[0]},{self.square[1]} {self.words}".strip()

    @classmethod
    def parse(cls, text: str) -> Self:
        square, _, words = text.partition(" ")
        x, y = square.split(",")
        return cls((int(x), int(y)), words)


class Trip(NamedTuple):
    """A place, perhaps someone in it, and whether to heal first: `heal, PewterGym/Brock`."""

    place: str
    target: str = ""
    """A person or an object. It is checked on arrival, since the place may not have been seen yet."""
    heal_first: bool = False

    def __str__(self) -> str:
        return (_HEAL if self.heal_first else "") + "/".join(filter(None, [self.place, self.target]))

    @classmethod
    def parse(cls, text: str) -> Self:
        place, _, target = text.removeprefix(_HEAL).partition("/")
        return cls(place, target, text.startswith(_HEAL))


def read_text(text: str, max_length: int) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())[:max_length].strip()


def read_tile(text: str, options: Sequence[str], max_words: int = 0) -> Tile:
    """The tile that a text begins with, and that many characters of the rest."""
    found = _TILE.match(text)
    if not found:
        raise NotUnderstood(f"give a tile as X,Y, such as {options[0]}")
    tile = Tile((int(found[1]), int(found[2])))
    if str(tile) not in options:
        close = sorted(options, key=lambda option: math.dist(Tile.parse(option).square, tile.square))
        raise NotPossible(f"{tile} is not possible here; nearest: {' '.join(close[:4])}")
    return Tile(tile.square, read_text(text[found.end() :], max_words))


def read_name(text: str, keyboard: str, max_length: int) -> str:
    if quoted := re.fullmatch(r"""(["'`])(.+)\1""", text):
        text = quoted[2]
    if len(text) > max_length:
        raise NotPossible(f"a name has at most {max_length} characters")
    if odd := sorted(set(text) - set(keyboard)):
        others = "".join(c for c in keyboard if not c.isalpha() and c != " ")
        raise NotPossible(f"the keyboard has no {odd[0]!r}, only letters, spaces and {others}")
    return text


def _in_digits(word: str) -> str:
    return str(_NUMBERS.get(word.lower(), word))


def read_count(text: str, low: int, high: int, is_level: bool = False) -> int:
    """Only a level may be written as a goal (`to 12`), and only a count as a multiple (`x5`)."""
    found = re.fullmatch(_COUNT, _in_digits(text.strip()), re.IGNORECASE)
    if not found:
        raise NotUnderstood(f"{text[:40]!r} is not a whole number from {low} to {high}")
    if is_level and (found["times"] or found["times_after"]):
        raise NotUnderstood(f"{text[:40]!r} is not a level; give the level to reach")
    if found["goal"] and not is_level:
        raise NotUnderstood(f"{text[:40]!r} is not a count; give how many, and not the number to end with")
    if not low <= int(found["number"]) <= high:
        raise NotPossible(f"{found['number']} is not possible; give a number from {low} to {high}")
    return int(found["number"])


def read_option(text: str, options: Sequence[str], words: Vocabulary) -> str:
    if not words.spelled(text, options):
        text = _BETWEEN.sub("/", _BEFORE.sub("", text))
    return words.pick(text, options)


def read_list(
    text: str, options: Sequence[str], low: int, high: int, words: Vocabulary, is_level: bool = False
) -> Entries:
    items = []
    for entry in filter(None, map(str.strip, re.split(r"[,;\n]|\s(?:and|&|\+)\s", text))):
        name, count = _name_and_count(entry, options, words)
        name = read_option(name, options, words) if options else fold(name)
        if count and not high:
            raise NotUnderstood(f"{entry[:40]!r} takes no number; write each name as it is shown")
        items.append(Entry(name, read_count(count, low, high, is_level) if count else None))
    if not items or not all(entry.name for entry in items):
        raise NotUnderstood("give names, each with an optional number, and commas between them")
    return Entries(items)


def _name_and_count(entry: str, options: Sequence[str], words: Vocabulary) -> tuple[str, str]:
    """The number in `TM 27` is part of the name."""
    if not words.spelled(entry, options) and not words.knows(entry):
        if len(parts := entry.split()) > 1:  # A Pokémon may be called Seven.
            entry = " ".join(part if words.spelled(part, options) else _in_digits(part) for part in parts)
        if after := re.fullmatch(rf"(.+?)(?:[\s:=]+|(?=×))({_COUNT})", entry, re.IGNORECASE):
            return after[1], after[2]
        if before := re.fullmatch(r"([0-9]+)\s*[xX×]?\s+(.+)", entry):
            # In `2 X Attack`, the X belongs to the name.
            whole = entry.removeprefix(before[1]).strip()
            return whole if words.spelled(whole, options) else before[2], before[1]
    return entry, ""


def read_orders(
    text: str, stock: Sequence[str], sellable: Sequence[str], high: int, words: Vocabulary
) -> Orders:
    """`buy` and `sell` each hold until the next of them."""
    parts = re.split(r"(?:\b(?:and|then)\s+)*\b(buy|sell)\b:?", f"buy {text}", flags=re.IGNORECASE)
    orders: dict[str, list[Entry]] = {"buy": [], "sell": []}
    for verb, wares in zip(map(str.lower, parts[1::2]), parts[2::2], strict=True):
        if wares.strip(" ,;"):
            options = stock if verb == "buy" else sellable
            if not options:
                raise NotPossible("you have nothing that a mart buys")
            orders[verb] += read_list(wares, options, 1, high, replace(words, whole=True))
    if not any(orders.values()):
        raise NotUnderstood("name what to buy or sell")
    return Orders(Entries(orders["buy"]), Entries(orders["sell"]))


class Destinations(NamedTuple):
    """What a trip may name, besides a place."""

    known: tuple[Trip, ...] = ()
    """Each person or object that needs no place, being the only one known by its name."""
    exits: tuple[str, ...] = ()
    """The exits seen on any map whose names have a suffix. Each may stand for the place."""
    costly: tuple[str, ...] = ()
    """The places that it costs money to enter, or that have no way back. Each needs its whole name."""
    near: tuple[str, ...] = ()
    """The places close by. Part of a name that fits one of them, such as `Gym`, means that one."""


def read_trip(text: str, places: Sequence[str], more: Destinations, words: Vocabulary) -> Trip:
    """`[heal,] PLACE[/NAME]`, or a name alone."""
    rest, heals = _HEAL_WORDS.subn("", text.strip())
    place, _, target = (part.strip() for part in rest.removeprefix("go:").partition("/"))
    name = "" if target or words.spelled(place, places) else spelling(place.removeprefix("the "))
    trip = next((each for each in more.known if spelling(each.target) == name), None)
    if trip is None:
        exits = words.spelled(place, more.exits) if "." in place else []
        is_near = not words.spelled(place, places) and len(words.abbreviated(place, more.near)) == 1
        options = exits or (more.near if is_near else places)
        trip = Trip(read_option(place, options, words), _read_target(target) if target else "")
        if trip.place in more.costly:
            read_option(place, [trip.place], replace(words, whole=True))
    return trip._replace(heal_first=bool(heals))


def _read_target(text: str) -> str:
    """A name as ids spell it. A row's id, such as `talk:Lass.2`, gives its target."""
    name = text.rpartition(":")[2]
    suffix = re.search(r"\.[0-9]+$", name)
    parts = re.findall(r"[A-Za-z0-9]+", name[: suffix.start()] if suffix else name)
    if not parts:
        raise NotUnderstood(f"{text[:40]!r} is not a name; give PLACE/NAME, or the place alone")
    return "".join(part[0].upper() + part[1:] for part in parts)[:40] + (suffix[0] if suffix else "")


def read_queue(rows: Iterable[str]) -> tuple[str, ...]:
    """The rows to take after a choice, each as one printable line. They are matched when their time comes."""
    rows = [rows] if isinstance(rows, str) else rows
    queue = tuple(filter(None, (read_text(row, MAX_QUEUED_CHARACTERS + 2) for row in rows)))
    if len(queue) > MAX_QUEUED or any(len(row) > MAX_QUEUED_CHARACTERS for row in queue):
        raise NotPossible(f"a queue holds up to {MAX_QUEUED} rows of {MAX_QUEUED_CHARACTERS} characters each")
    return queue
