"""What a small model would forget: what it tried in vain, whom it heard, and who beat it."""

from dataclasses import dataclass, field

from cyoa_agent.core.render import ending
from cyoa_agent.core.turn import BADLY_HURT_BELOW_HP
from cyoa_agent.core.values import Trip
from cyoa_agent.core.view import View
from cyoa_agent.store.trace import Record

TRIES_KEPT = 3
LEVELS_AFTER_A_LOSS = 2


def aim(place: str, action: str, value: str | None = None) -> str:
    """What a row is after, the same whether it is taken on the spot or by a trip: `Hall`, `Hall/Marla`."""
    verb, _, target = action.partition(":")
    if verb in ("go", "travel"):
        return target or value or ""
    return str(Trip(place, verb if verb == "train" else target or verb))


def _excuses(record: Record) -> bool:
    """Whether a try brought more than levels, or a battle left the party in no state to go on with it."""
    changes = record.outcome.all_changes
    if any(each.kind == "blackout" or (each.is_progress and each.kind != "level") for each in changes):
        return True
    is_hurt = any(each.hp < each.max_hp * BADLY_HURT_BELOW_HP for each in record.after.party[:1])
    return is_hurt and bool(record.outcome.all_battles)


@dataclass(slots=True)
class Trail:
    """It is made from the records alone. Times are turns."""

    misses: dict[str, list[int]] = field(default_factory=dict)
    """By `aim`, the last tries that brought nothing."""
    heard: dict[str, int] = field(default_factory=dict)
    """By `aim`, when each person last spoke."""
    gains: dict[str, tuple[int, str]] = field(default_factory=dict)
    """By item, when it was last gained, and the end of what was said."""
    milestone_turn: int = 0
    victors: dict[str, str] = field(default_factory=dict)
    """The trainers who have beaten the player and are still unbeaten, each with the place."""
    loss_turn: int = 0
    level: int = 0
    """To be reached after the last blackout."""
    ground: str = ""
    """The place of the last wild battle."""
    place: str = ""
    underway: str = ""
    """The `aim` of the last choice in the overworld, while it counts as a miss."""

    def apply(self, record: Record) -> None:
        outcome, turn = record.outcome, record.turn
        if record.before and record.kind == "overworld":
            self.underway = key = aim(self.place, outcome.action, outcome.value)
            self.misses[key] = [*self.misses.get(key, ()), turn][-TRIES_KEPT:]
        if self.underway and _excuses(record):
            if earlier := self.misses.pop(self.underway)[:-1]:
                self.misses[self.underway] = earlier
            self.underway = ""
        speeches = [speech for speech in outcome.all_heard if not speech.in_battle]
        self.heard |= {str(Trip(s.place, s.speaker)): turn for s in speeches if s.speaker and s.place}
        for change in outcome.all_changes:
            if change.kind == "item" and change.amount > 0:
                self.gains[change.subject] = turn, ending(" ".join(speech.text for speech in speeches))
        self.milestone_turn = max((each.turn for each in record.totals.milestones.values()), default=0)
        self._note_battles(record)
        self.place = record.after.place

    def _note_battles(self, record: Record) -> None:
        blacked_out = any(change.kind == "blackout" for change in record.outcome.all_changes)
        if blacked_out:
            best = max((member.level for member in record.after.party), default=0)
            self.loss_turn, self.level = record.turn, best + LEVELS_AFTER_A_LOSS
        for battle in record.outcome.all_battles:
            if battle.kind == "wild":
                self.ground = self.place
            elif battle.result == "won":
                self.victors.pop(battle.opponent, None)
            elif battle.result == "lost" and blacked_out:
                self.victors[battle.opponent] = self.place

    def newest_key_item(self, view: View) -> str:
        """Of those in the bag. Empty if there is none."""
        carried = (item.name for item in view.bag if item.key and item.name in self.gains)
        return max(carried, key=self.gains.__getitem__, default="")

    def changed(self, view: View) -> int:
        """When the player last got something that may open a way, or that people may speak of."""
        return max(self.milestone_turn, self.gains.get(self.newest_key_item(view), (0, ""))[0])
