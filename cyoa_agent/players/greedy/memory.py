"""What `greedy` remembers, as plain data, and how it learns that from each turn."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

from cyoa_agent.core.decision import Decision, Row
from cyoa_agent.core.goals import ace_of
from cyoa_agent.core.outcome import Outcome
from cyoa_agent.core.turn import Turn
from cyoa_agent.core.verbs import RowId
from cyoa_agent.core.view import View
from cyoa_agent.llm.messages import Json
from cyoa_agent.players.greedy.moves import understudy

GIVE_UP = 3
"""The misses after which a row waits for something to change. A refusal counts as this many."""
PLACE_VERBS = ("starter", "push", "search")
"""The verbs of rows that can be new, but that `View.places` does not list as leads."""
_MAX_LEVEL = 100
_NOTES = "at "
_GAINS = ("item", "pokemon", "coins")


@dataclass
class Notes:
    """About one place."""

    seen: int = 0
    """The last turn there."""
    news_turn: int = 0
    """The last turn there that showed progress."""
    size: int = 0
    """The longest walk to an exit, in steps."""
    offers: list[str] = field(default_factory=list)
    """`train`, `pc`, `buy:ITEM`, and `new` for a tool or a row of `PLACE_VERBS`."""
    prices: dict[str, int] = field(default_factory=dict)
    """Of what its shops sell."""
    wild: list[str] = field(default_factory=list)
    """The species met there. A vain hunt forgets those it did not meet, as some are met only once."""
    wild_level: int = 0
    """The highest level met there."""
    final: list[str] = field(default_factory=list)
    """The rows that cannot be undone."""
    asked: dict[str, bool] = field(default_factory=dict)
    """The people and things that it has tried, by row, and whether each asked a question to no end."""
    tries: dict[str, list[int]] = field(default_factory=dict)
    """By row: the turn of the last try, and the misses since it last brought news."""
    shut: dict[str, list[int]] = field(default_factory=dict)
    """The same for trips that found no way to a row."""
    defeats: dict[str, int] = field(default_factory=dict)
    """The rows that ended in a blackout and have not succeeded since, and how often."""


@dataclass
class Underway:
    """A choice in the overworld, and what has come of it. Battles and questions may be turns in between."""

    place: str
    """Empty for a chore, which is the same anywhere."""
    row: str
    is_fresh: bool
    start: str
    is_trip: bool = False
    stayed: bool = True
    done: bool = False
    asked: int = 0
    served: bool = False
    """Whoever it spoke to gave something, or asked for a Pokémon, and so was not waiting for an item."""
    fought: bool = False
    met: list[str] = field(default_factory=list)
    news: bool = False
    blacked_out: bool = False


def inside(row: Row | None) -> Sequence[Row]:
    """The rows of the menu that a row opens."""
    return row.value.rows if row and row.value else ()


def tools_in(row: Row | None) -> list[Row]:
    """If it is the bag, its rows for using an item on something here."""
    in_bag = inside(row) if row and row.verb == "bag" else ()
    return [each for each in in_bag if each.verb == "use" and "steps" in each.figures]


def _is_worth_a_trip(row: Row) -> bool:
    if row.verb == "pc":
        return any(each.verb == "deposit" for each in inside(row))
    return row.verb == "train" or (row.verb == "buy" and "price" in row.figures)


@dataclass
class Experience:
    turn: int = 0
    news_turn: int = 0
    """The last turn that showed any progress."""
    means: list[str] = field(default_factory=list)
    """All that it has that might open a way: badges, key items, field moves and samples."""
    past_means: list[str] = field(default_factory=list)
    """All that has ever been among them."""
    means_turn: int = 0
    """The last turn that brought one for the first time."""
    level: int = 0
    """The level to reach before going back to where it lost."""
    second_level: int = 0
    """The same for the second Pokémon, once levels alone have not helped the strongest."""
    is_supplied: bool = False
    """It has let walks use what is in the bag."""
    chores: dict[str, list[int]] = field(default_factory=dict)
    """As `Notes.tries`."""
    dead_ends: int = 0
    """The trips that have found no way since it last got anywhere."""
    position: list[int] = field(default_factory=list)
    attempt: Underway | None = None
    places: dict[str, Notes] = field(default_factory=dict)

    @classmethod
    def load(cls, state: Json) -> Self:
        """What another release stored is dropped, since the turn alone is enough to go on."""
        if not (own := state.get("memory")):
            return cls()
        notes = {key.removeprefix(_NOTES): Notes(**state[key]) for key in state if key.startswith(_NOTES)}
        return cls(**own | {"attempt": own["attempt"] and Underway(**own["attempt"]), "places": notes})

    def state(self) -> Json:
        """Each place has a key of its own, since a run stores only the keys that changed."""
        own = vars(self) | {"attempt": self.attempt and vars(self.attempt), "places": None}
        return {"memory": own} | {_NOTES + name: vars(notes) for name, notes in self.places.items()}

    def at(self, place: str) -> Notes:
        return self.places.setdefault(place, Notes())

    def samples(self) -> set[str]:
        """The items that are sold by themselves, and not in a shop. Someone may want one."""
        offers = (RowId.parse(offer) for notes in self.places.values() for offer in notes.offers)
        return {offer.target for offer in offers if offer.verb == "buy"}

    def observe(self, turn: Turn) -> None:
        decision, attempt = turn.decision, self.attempt
        self.turn = turn.number
        if attempt:
            for step in turn.steps:
                self._note_outcome(attempt, step.outcome)
            attempt.asked += decision.kind in ("question", "menu") and not attempt.fought
            attempt.served |= decision.kind == "party"
        if decision.kind == "overworld":
            if attempt and attempt.place:
                self._settle(attempt, decision)
            elif attempt:
                self._settle_chore(attempt)
            self._note_place(decision)
            if attempt and attempt.news:
                self.at(decision.view.place).news_turn = self.turn
            self._note_means(decision.view)
            self.attempt, self.position = None, list(decision.view.position)

    def _note_outcome(self, attempt: Underway, outcome: Outcome) -> None:
        changes, battles = outcome.all_changes, outcome.all_battles
        attempt.done = [*outcome.chain()][-1].status == "done"
        attempt.stayed &= not (battles or changes or outcome.all_heard)
        attempt.fought |= bool(battles)
        attempt.served |= any(change.kind in _GAINS and change.amount > 0 for change in changes)
        attempt.blacked_out |= any(change.kind == "blackout" for change in changes)
        won = any(battle.kind == "trainer" and battle.result == "won" for battle in battles)
        if won or any(change.is_progress for change in changes):
            attempt.news, self.news_turn = True, self.turn
        attempt.met = sorted(
            {*attempt.met, *(battle.opponent for battle in battles if battle.kind == "wild")}
        )

    def _settle_chore(self, attempt: Underway) -> None:
        """One that is due again at once has missed, even if it was done."""
        turn, misses = self.chores.get(attempt.row, (0, 0))
        if attempt.done:
            misses = misses + 1 if turn == self.turn - 1 else 0
        else:
            misses += 1 if attempt.fought else GIVE_UP
        self.chores = {chore: tried for chore, tried in self.chores.items() if tried[1]}
        self.chores[attempt.row] = [self.turn, misses]

    def _settle(self, attempt: Underway, decision: Decision) -> None:
        view, notes, row_id = decision.view, self.at(attempt.place), RowId.parse(attempt.row)
        row = next((row for row in decision.rows if row.id == row_id and view.place == attempt.place), None)
        stayed = attempt.stayed and (view.place, list(view.position)) == (attempt.start, self.position)
        found_no_way = attempt.is_trip and stayed and not attempt.done
        self.dead_ends = self.dead_ends + found_no_way if view.place == attempt.start else 0
        if row and row.verb in ("use", "take") and attempt.is_trip and attempt.done:
            return  # The trip only stands before it, so it has not been tried.
        is_in_vain = row and not (attempt.is_trip or attempt.news or attempt.fought)
        tries = notes.shut if found_no_way else notes.tries
        misses = tries.get(row_id, [0, 0])[1]
        if found_no_way or is_in_vain or (row and row.figures.get("refused")) or not attempt.is_fresh:
            misses += GIVE_UP
        else:
            misses = 0 if (attempt.served if row_id.verb == "hunt" else attempt.news) else misses + 1
        tries[row_id] = [self.turn, misses]
        if attempt.place == attempt.start:
            is_vain_hunt = row_id.verb == "hunt" and attempt.met and not attempt.served
            notes.wild = attempt.met if is_vain_hunt else sorted({*notes.wild, *attempt.met})
        if attempt.blacked_out and attempt.fought:
            self._note_defeat(notes, row_id, view)
        elif attempt.done or (view.place == attempt.place and not found_no_way):
            notes.defeats.pop(row_id, None)
        if row and row.verb in ("talk", "use") and attempt.done and "trainer" not in row.figures:
            notes.asked[row.id] = (notes.asked.get(row.id) or attempt.asked > 0) and not attempt.served

    def _note_defeat(self, notes: Notes, row_id: RowId, view: View) -> None:
        if row_id.verb in ("train", "hunt"):
            notes.tries[row_id] = [self.turn, GIVE_UP]
        elif row_id.target:
            notes.defeats[row_id] = notes.defeats.get(row_id, 0) + 1
            level = ace_of(view).level
            if notes.defeats[row_id] % GIVE_UP == 0 and understudy(view):
                self.second_level = (max(self.second_level, level // 3) + level) // 2
            else:
                self.level = min(level + 2 + level // 20, _MAX_LEVEL)

    def _note_place(self, decision: Decision) -> None:
        notes, offers = self.at(decision.view.place), list[str]()
        for row in decision.rows:
            if row.verb == "go":
                notes.size = max(notes.size, row.figures.get("steps", 0))
            elif _is_worth_a_trip(row):
                offers.append(row.id)
            elif (row.verb in PLACE_VERBS and row.figures.get("new")) or tools_in(row):
                offers.append("new")
            notes.wild_level = row.figures.get("wild_level", notes.wild_level)
            notes.prices = notes.prices | row.figures.get("prices", {})
        notes.final = [row.id for row in decision.rows if row.irreversible]
        lasting = (offer for offer in notes.offers if offer != "new")
        notes.offers, notes.seen = sorted({*lasting, *offers}), self.turn

    def _note_means(self, view: View) -> None:
        """One that it has had before is only news, or each drink bought would make it ask everyone again."""
        samples = self.samples()
        items = [item.name for item in (*view.bag, *view.stored_items) if item.key or item.name in samples]
        means = {*view.badges, *view.milestones, *view.field_moves, *items}
        if means.difference(self.past_means):
            self.means_turn, self.past_means = self.turn, sorted(means.union(self.past_means))
        elif means.difference(self.means):
            self.news_turn = self.turn
        self.means = sorted(means)
