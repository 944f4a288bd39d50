"""The rows that a player queued behind its choice: which one runs next, and when the queue must stop."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from cyoa_agent.decision import Decision, InvalidChoice, Member, Outcome, Row, Value
from cyoa_agent.decision.render import is_low_on_pp
from cyoa_agent.decision.selecting import NoSuchRow, verb_of
from cyoa_agent.decision.trip import Trip
from cyoa_agent.decision.turn import QueueStop, QueueStopReason, Step
from cyoa_agent.decision.vocabulary import Ambiguous
from cyoa_agent.llm.messages import Json
from cyoa_agent.players.base import Choice

OPTIONAL = "?"
"""Ends a queued row that is skipped if it cannot be taken."""
HELD = frozenset({"forget", "skip", "keep", "evolve"})
"""These say which prompt they answer, so an optional one waits for it as long as the queue runs."""
ANSWERS = HELD | {"yes", "no", "name"}
REMEDIES = frozenset({"heal", "mend", "bag", "party"})
"""The rows with which a queue goes on although the party is badly hurt."""
BADLY_HURT_BELOW_HP = 1 / 3


@dataclass(frozen=True, slots=True)
class Queue:
    """What is left of the player's last answer. It is committed with each record, as a player's state is."""

    rows: Sequence[str] = ()
    """As the player wrote them."""
    known: Sequence[str] = ()
    """What was wrong with the party when the player answered, and so is no news to it."""

    def state(self) -> Json:
        return {"rows": list(self.rows), "known": list(self.known)} if self.rows else {}

    def after(self, choice: Choice, decision: Decision) -> "Queue":
        """The queue once that choice has been made."""
        if choice.source == "script":
            return self
        troubles = _troubles(decision.view.party)
        if choice.source == "queue":
            troubles = {name: text for name, text in troubles.items() if name in self.known}
        return Queue(choice.then, list(troubles))

    def choose(self, decision: Decision, steps: Sequence[Step]) -> Choice | QueueStop | None:
        """The next row, or why the player has to be asked. None if the queue has run to its end."""
        rows = _without_answered(self.rows, steps[-1].outcome) if self.rows else []
        if not rows:
            return None
        if stop := _mishap(decision, steps):
            return _stop(*stop, rows)
        if decision.kind != "overworld":
            return _answer(decision, rows)
        news = [text for name, text in _troubles(decision.view.party).items() if name not in self.known]
        found = _next_row(decision, rows)
        if news and isinstance(found, Choice) and not _is_remedy(found):
            return _stop("hurt", " and ".join(news), rows)
        if isinstance(found, Choice):
            row = next(row for row in decision.rows if row.id == found.action)
            if row.figures.get("wasteful"):
                return _stop("warning", f"{row.id} cannot be undone ({row.label})", rows)
        return found


def _stop(reason: QueueStopReason, detail: str, rows: Sequence[str]) -> QueueStop | None:
    """Answers that were only held in case are not worth a report."""
    return QueueStop(reason, detail, tuple(rows)) if not all(map(_is_held, rows)) else None


def _is_remedy(choice: Choice) -> bool:
    return choice.action in REMEDIES or (choice.action == "travel" and Trip.of(choice.value or "").heal_first)


def _is_optional(row: str) -> bool:
    return row.endswith(OPTIONAL)


def _is_held(row: str) -> bool:
    return _is_optional(row) and verb_of(row) in HELD


def _choice(decision: Decision, row: str, rest: Sequence[str]) -> Choice:
    chosen, value = decision.select(row.removesuffix(OPTIONAL), unseen=True)
    return Choice(chosen.id, value, source="queue", then=tuple(rest))


def _without_answered(rows: Sequence[str], outcome: Outcome) -> list[str]:
    """Drop the next rows if the harness has just given those same answers itself."""
    left = list(rows)
    for given in (row for each in outcome.chain() for row in each.automatic):
        first = next((row for row in left if not _is_held(row)), "")
        if first.removesuffix(OPTIONAL).strip().lower() == given.lower():
            left.remove(first)
    return left


def _mishap(decision: Decision, steps: Sequence[Step]) -> tuple[QueueStopReason, str] | None:
    """What went wrong since the last row was taken. The script's battles are part of that row."""
    start = max(index for index, step in enumerate(steps) if not step.scripted)
    outcomes = [outcome for step in steps[start:] for outcome in step.outcome.chain()]
    if any(change.kind == "blackout" for outcome in outcomes for change in outcome.changes):
        return "blackout", "you blacked out"
    if failed := next((outcome for outcome in outcomes if outcome.status == "failed"), None):
        return "failed", f"{failed.action} failed"
    # At a battle or a prompt, an interrupted action is only waiting to go on.
    last = list(steps[-1].outcome.chain())[-1]
    if decision.kind == "overworld" and last.status == "interrupted" and not _was_a_scene(steps[-1]):
        if last.action == (chosen := steps[start].outcome.action):
            return "interrupted", f"{last.action} did not finish"
        return "interrupted", f"after {chosen}, your earlier {last.action} could not go on ({last.detail})"
    return None


def _was_a_scene(step: Step) -> bool:
    """Whether the story moved on, with no battle. The next row then shows whether the player foresaw it."""
    outcome = step.outcome
    has_moved = any(change.kind == "story" for change in outcome.changes)
    return has_moved and not (step.scripted or outcome.resumed or outcome.battles)


def _next_row(decision: Decision, rows: Sequence[str]) -> Choice | QueueStop | None:
    """In the overworld: the first row that is neither optional and absent, nor already done."""
    held: list[str] = []
    for index, row in enumerate(rows):
        if _is_held(row):
            held.append(row)
            continue
        try:
            return _choice(decision, row, [*held, *rows[index + 1 :]])
        except InvalidChoice as error:
            if isinstance(error, Ambiguous) or not (_is_optional(row) or _has_arrived(decision, row)):
                return QueueStop(_reason(error), str(error), (*held, *rows[index:]))
    return None


def _answer(decision: Decision, rows: Sequence[str]) -> Choice | QueueStop | None:
    """At a battle, a prompt or an open menu: the next row, or failing that, an answer that was held."""
    in_order = [index for index, row in enumerate(rows) if not _is_held(row)]
    required = next((index for index in in_order if not _is_optional(rows[index])), len(rows))
    candidates = [index for index in in_order if index <= required]
    candidates += [index for index in range(required) if _is_held(rows[index])]
    for index in candidates:
        passed = (rows[earlier] for earlier in in_order if earlier < index)
        if verb_of(rows[index]) in ("yes", "no") and any(verb_of(row) not in ANSWERS for row in passed):
            continue  # It was meant for a later row's question.
        try:
            return _choice(decision, rows[index], [*rows[:index], *rows[index + 1 :]])
        except InvalidChoice as error:
            if index == required and not isinstance(error, NoSuchRow):
                return QueueStop(_reason(error), str(error), tuple(rows))
    if decision.kind == "battle":
        return _stop("battle", "this battle needs your choice", rows)
    return _stop("question", "it has no answer to this", rows)


def _reason(error: InvalidChoice) -> QueueStopReason:
    if isinstance(error, Ambiguous):
        return "ambiguous"
    return "missing" if isinstance(error, NoSuchRow) else "refused"


def _has_arrived(decision: Decision, row: str) -> bool:
    """Whether the row is a `travel` to the place where the player already is."""
    here = Row("travel", value=Value("option", options=(decision.view.place,)))
    try:
        replace(decision, rows=(here,), unavailable=()).select(row)
    except InvalidChoice:
        return False
    return verb_of(row) == "travel"


def _troubles(party: Sequence[Member]) -> dict[str, str]:
    """What makes a party badly hurt, with a sentence for each. A weak member that faints does not."""
    if not party:
        return {}
    best = max(party, key=lambda member: member.level)
    if not best.hp:
        return {"fainted": f"{best.name} has fainted"}
    troubles = {}
    if best.hp < best.max_hp * BADLY_HURT_BELOW_HP:
        troubles["hp"] = f"{best.name} is low on HP"
    elif sum(m.hp for m in party) < sum(m.max_hp for m in party) * BADLY_HURT_BELOW_HP:
        troubles["hp"] = "the party is low on HP"
    if is_low_on_pp(best):
        troubles["pp"] = f"{best.name} is low on PP"
    return troubles
