"""Which row an answer selects. Every way of playing reads its answers here."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from cyoa_agent.core.verbs import SIMILAR_VERBS, VERBS, RowId, verb_named
from cyoa_agent.core.vocabulary import (
    InvalidChoice,
    NotPossible,
    NotUnderstood,
    Vocabulary,
    ambiguous,
    not_named_whole,
    spelling,
)
from cyoa_agent.support.names import find, nearest, spaced, without_suffix

if TYPE_CHECKING:
    from cyoa_agent.core.decision import Row, Unavailable, ValueData


_MAX_ID_WORDS = 6
_NUMBER = re.compile(r"#?([0-9]{1,6})[.):]?(?:\s+(.*))?", re.DOTALL)
_LABEL = re.compile(r"\s+(?:—|–|--?)\s+")


class Selection(NamedTuple):
    """A row, and its value as data."""

    row: "Row"
    value: "ValueData | None" = None

    def __str__(self) -> str:
        return f"{self.row.id} {self.value}" if self.text else self.row.id

    @property
    def text(self) -> str | None:
        """The value as turns and the trace spell it."""
        return None if self.value is None else str(self.value)

    @property
    def innermost(self) -> "Selection":
        """What is chosen in the submenu, if the value names that."""
        return self.value if isinstance(self.value, Selection) else self


class NoSuchRow(InvalidChoice):
    """The menu has no such row, not even among those that are unavailable."""


class Elsewhere(NotPossible):
    """The row's target is in another part of the map, and the answer `instead` goes round to it."""

    def __init__(self, refusal: str, instead: str = "") -> None:
        super().__init__(refusal)
        self.instead = instead


@dataclass(frozen=True, slots=True)
class Selector:
    rows: Sequence["Row"]
    unavailable: Sequence["Unavailable"]
    words: Vocabulary
    unseen: bool = False
    """The answer was written before the menu was shown, so a near name does if only one row fits it.

    A row that cannot be undone always needs its own verb and its whole name.
    """

    def select(self, action: str, value: str) -> Selection:
        """`action` is a row's number, id or whole line. Its value may follow it, or be given apart."""
        action, value = action.strip().strip("`"), value.strip()
        if number := _NUMBER.fullmatch(action):
            return self._by_number(int(number[1]), number[2] or "", value)
        action, *label = _LABEL.split(action, maxsplit=1)
        found = self._first(action, value, label, near=False) or self._outside_the_id(action, value)
        if found := found or (self._first(action, value, label, near=True) if self.unseen else None):
            return found
        raise self._no_row(action)

    def select_unopened(self, text: str) -> Selection:
        """From a submenu that the player has not opened. A bare target means the first row that has it."""
        written, _, rest = text.partition(" — ")[0].partition(" ")
        action, given = written, text.split()
        if not find(written, self._ids()):
            splits = ((" ".join(given[:count]), " ".join(given[count:])) for count in (3, 2, 1))
            named = (
                (row_id, after)
                for name, after in splits
                for row_id in self._ids()
                if row_id.target and self.words.spelled(name, [row_id.target])
            )
            action, rest = next(named, (action, rest))
        is_number = re.match("#?[0-9]", action) is not None
        found = replace(self, unseen=not is_number).select(action, rest)
        if found.row.irreversible and (is_number or action != written):
            raise not_named_whole(text, found.row.id)
        return found

    def _first(self, action: str, value: str, label: Sequence[str], near: bool) -> Selection | None:
        """The first reading of the words that works. If some name a row and none works, the first error."""
        errors: list[InvalidChoice] = []
        for name, rest in _splits(action, value):
            try:
                row = self._near(name, rest) if near else self._exact(name)
                if row and (row.value or not rest):
                    # With a value, a shop's row trades. Its own verb is enough, as the value names the goods.
                    trades = row.verb == "shop" and rest and spelling(name) != "shop"
                    if near and (row.irreversible or trades):
                        raise not_named_whole(name, row.id)
                    return self._with_value(row, rest or _value_in_label(row, label))
            except Elsewhere as error:
                if self.unseen and ":" in name and not rest:
                    return self.select(error.instead, "")
                errors.append(error)
            except InvalidChoice as error:
                errors.append(error)
        if errors:
            raise errors[0]
        return None

    def _by_number(self, number: int, rest: str, value: str) -> Selection:
        """In a copied line the id counts, since the number may be another turn's."""
        listed = [row for row in self.rows if row.listed]
        row = listed[number - 1] if 1 <= number <= len(listed) and not self.unseen else None
        if rest:
            try:
                return self.select(rest, value)
            except InvalidChoice:
                if value or not (row and row.value) or self._exact(rest.split()[0]):
                    raise
        if row:
            return self._with_value(row, value or rest)
        if self.unseen:
            raise NotUnderstood(f"{number} is a number in a menu that you had not seen; give the row's id")
        raise NotUnderstood(f"there is no row {number}; the rows are 1 to {len(listed)}")

    def _with_value(self, row: "Row", text: str) -> Selection:
        if row.value is None or not (text or row.value.required):
            return Selection(row)
        if self.unseen and row.value.kind == "row" and (number := _NUMBER.fullmatch(text)) and not number[2]:
            raise NotUnderstood(f"{text} is a number in a menu that you had not seen; give the row's id")
        if not text:
            label = f" ({row.label})" if row.label else ""
            raise NotUnderstood(f"{row.id}{label} needs a value: {row.value.describe()}")
        try:
            return Selection(row, row.value.read(text, replace(self.words, whole=row.irreversible)))
        except InvalidChoice as error:
            raise type(error)(f"{row.id}: {error}") from None

    def _exact(self, name: str) -> "Row | None":
        """The row with this id or alias, however it is spelled."""
        found = self.words.spelled(name, self._ids())
        known: list[Row | Unavailable] = [*self.rows, *self.unavailable]
        found = found or [row.id for row in known if spelling(name) in map(spelling, row.aliases)]
        return self._one(name, found)

    def _near(self, name: str, value: str) -> "Row | None":
        """The one row that fits a bare verb or target, a similar verb, or part of a target."""
        verb, colon, target = name.partition(":")
        verb = spelling(verb)
        if not colon:
            if found := [row_id for row_id in self._ids() if row_id.verb == verb]:
                # After any other verb, the words would be its target.
                return self._one(name, self._offered(found)) if verb == "shop" or not value else None
            target = verb
        verbs = {verb}.union(*(similar for similar in SIMILAR_VERBS if verb in similar))
        names = [(row_id, row_id) for row_id in self._ids()]
        names += [(row.id, alias) for row in self.rows for alias in row.aliases]
        targets = [
            (row_id, own.target) for row_id, own in names if own.target and (own.verb in verbs or not colon)
        ]
        tests: list[Callable[[str], object]] = [
            lambda own: self.words.spelled(target, [own]),
            lambda own: self.words.spelled(target, [without_suffix(own)]),
            lambda own: self.words.abbreviated(target, [own]) if colon else self._is_word_of(target, own),
        ]
        for fits in tests:
            if found := list(dict.fromkeys(row_id for row_id, own in targets if fits(own))):
                return self._one(name, found)
        return None

    def _is_word_of(self, word: str, target: str) -> bool:
        is_whole = word in VERBS or self.words.knows(word)
        return not is_whole and word in map(spelling, spaced(without_suffix(target)).split())

    def _offered(self, found: Sequence[str]) -> Sequence[str]:
        """A bare verb means what is within reach. If nothing is, the first says why."""
        return [row.id for row in self.rows if row.id in found] or found[:1]

    def _one(self, name: str, found: Sequence[str]) -> "Row | None":
        if self.unseen:
            found = self._meant(found)
        if len(found) > 1:
            raise ambiguous(name, found)
        if not found:
            return None
        if row := next((row for row in self.rows if row.id == found[0]), None):
            return row
        blocked = next(blocked for blocked in self.unavailable if blocked.id == found[0])
        refusal = f"{blocked.id} is not possible now ({blocked.reason})"
        if blocked.instead and any(row.id == "travel" for row in self.rows):
            raise Elsewhere(f"{refusal}; `travel {blocked.instead}` goes round", f"travel {blocked.instead}")
        raise NotPossible(refusal + self._nearest(name))

    def _meant(self, found: Sequence[str]) -> Sequence[str]:
        """Of the rows that a name fits, those that can be meant by a player who had not seen the menu.

        What is within reach comes first, even a twin with a suffix. Of such twins, the only new one does.
        """
        offered = [row for row in self.rows if row.id in found]
        has_way_round = any(blocked.instead and blocked.id in found for blocked in self.unavailable)
        if not offered:
            twins = (row for row in self.rows if without_suffix(row.id) in found and not row.irreversible)
            offered = [row for row in twins if row.verb == "go" or not has_way_round]
        new = [row for row in offered if row.figures.get("new")]
        if len(new) == 1 and len({without_suffix(row.id) for row in offered}) == 1:
            offered = new
        return [row.id for row in offered] or (found if has_way_round else found[:1])

    def _outside_the_id(self, action: str, value: str) -> Selection | None:
        """A row that takes no value and was given one, or a row of a menu that one of these rows opens."""
        if value and (row := self._exact(action)):
            return Selection(row)
        text = f"{action} {value}".strip()
        found, errors = [], []
        for row in self.rows:
            if inner := self._as_value_of(row, text):
                try:
                    found.append(self._with_value(row, inner))
                except InvalidChoice as error:
                    errors.append(error)
        if len(found) > 1:
            raise ambiguous(text, list(map(str, found)))
        # A verb that both menus have, such as `take`, was more likely meant for this one.
        if errors and not found and verb_of(text) not in map(verb_of, self._ids()):
            raise errors[0]
        return found[0] if found else None

    def _as_value_of(self, row: "Row", text: str) -> str:
        """The value that would do through this row what the text names in the menu that it opens."""
        if row.verb == "shop" and verb_of(text) in ("buy", "sell"):
            order = text.replace(":", " ", 1)
            return order.partition(" ")[2] if verb_of(text) == "buy" else order
        if row.value and row.value.kind == "row":
            ids = Selector(row.value.rows, row.value.unavailable, self.words)._ids()
            if any(self.words.spelled(name, ids) for name, _ in _splits(text, "")):
                return text
        return ""

    def _no_row(self, action: str) -> NoSuchRow:
        targets = (re.sub(r"\.[0-9]+$", "", name.partition(":")[2]) for name, _ in _splits(action, ""))
        verb = verb_of(action)
        is_plain = ":" not in action and verb_named(verb).is_common and verb not in map(verb_of, self._ids())
        why = "not possible here" if is_plain or any(map(self.words.knows, targets)) else "not understood"
        return NoSuchRow(f"there is no row {action[:60]!r} ({why}){self._nearest(action)}")

    def _ids(self) -> list[RowId]:
        return [*(row.id for row in self.rows), *(blocked.id for blocked in self.unavailable)]

    def _nearest(self, name: str) -> str:
        close = nearest(name, [row.id for row in self.rows if row.listed])
        return f"; nearest rows: {', '.join(close)}" if close else ""


def verb_of(text: str) -> str:
    """The first word of an answer, in the form in which verbs are compared."""
    return spelling(re.split(r"[\s:]", text.strip(), maxsplit=1)[0])


def _splits(action: str, value: str) -> Iterator[tuple[str, str]]:
    """Each way to read the words as an id and a value, the likeliest first."""
    yield action, value
    verb, separator, rest = re.split(r"(\s*:\s*|\s+|$)", action, maxsplit=1)
    if rest and value and ":" not in separator:  # The action repeats the value, or holds the start of it.
        yield verb, value if spelling(rest) == spelling(value) else f"{rest} {value}"
    rest = f"{rest} {value}".strip()
    if rest and not value and ":" not in separator:
        yield verb, rest
    words = rest.split()
    for count in range(min(len(words), _MAX_ID_WORDS), 0, -1):
        yield f"{verb}:{' '.join(words[:count])}", " ".join(words[count:])
    if rest and ":" in separator:
        yield verb, rest


def _value_in_label(row: "Row", label: Sequence[str]) -> str:
    """What follows the dash in `travel — PewterCity` is a value, and not the row's label."""
    return label[0] if label and row.value and row.value.required and label[0] != row.label else ""
