"""The rows that a player queued behind its choice: which one runs next, and when the queue must stop.

A queued row may not do all that a chosen one may, because the player wrote it before seeing the decision.
In those checks, `steps` is the last row that the player or its queue chose, and the script's decisions since.
"""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace

from cyoa_agent.core.decision import Decision, Row, Value
from cyoa_agent.core.outcome import Outcome
from cyoa_agent.core.render import is_low_on_pp
from cyoa_agent.core.selecting import NoSuchRow, Selection, verb_of
from cyoa_agent.core.turn import BADLY_HURT_BELOW_HP, QueueStop, QueueStopReason, Step
from cyoa_agent.core.values import Entries, Trip
from cyoa_agent.core.verbs import Where, verb_named
from cyoa_agent.core.view import Member
from cyoa_agent.core.vocabulary import Ambiguous, InvalidChoice, spelling
from cyoa_agent.llm.messages import Json
from cyoa_agent.players.base import Choice
from cyoa_agent.support.names import without_suffix

OPTIONAL = "?"
"""Ends a queued row that is skipped if it cannot be taken."""
Refusal = tuple[QueueStopReason, str]


@dataclass(frozen=True, slots=True)
class Queue:
    """What is left of the player's last answer. It is committed with each record, as a player's state is."""

    rows: Sequence[str] = ()
    """As the player wrote them."""
    known: Sequence[str] = ()
    """What was wrong with the party when the player answered, and so is no news to it."""
    battle: int | None = None
    """The battle in which the last row was taken. Battle rows that are left over go to no other."""
    seen: int | None = None
    """The battle in which the player answered."""

    def state(self) -> Json:
        battles = {name: number for name in ("battle", "seen") if (number := getattr(self, name)) is not None}
        return {"rows": list(self.rows), "known": list(self.known), **battles} if self.rows else {}

    def after(self, choice: Choice, decision: Decision) -> "Queue":
        """The queue once that choice has been made."""
        if choice.source == "script":
            return self
        troubles, battle = _troubles(decision.view.party), _battle_number(decision)
        if choice.source == "player":
            return Queue(choice.then, list(troubles), battle, battle)
        if battle is None and decision.kind != "overworld":  # A prompt may come in the middle of a battle.
            battle = self.battle
        return Queue(choice.then, [name for name in troubles if name in self.known], battle, self.seen)

    def choose(self, decision: Decision, steps: Sequence[Step]) -> Choice | QueueStop | None:
        """The next row, or why the player has to be asked. None if the queue has run to its end."""
        rows = _without_answered(self.rows, steps[-1].outcome, decision) if self.rows else []
        if not rows:
            return None
        chosen = {step.outcome.action for step in steps if not step.scripted}
        steps = steps[max(index for index, step in enumerate(steps) if not step.scripted) :]
        if stop := _mishap(decision, steps, chosen):
            return _stop(*stop, rows)
        is_free = decision.kind == "overworld"
        found = _next_row(decision, rows) if is_free else self._answer(decision, steps, rows)
        if not isinstance(found, Choice):
            return found
        news = [text for name, text in _troubles(decision.view.party).items() if name not in self.known]
        if is_free and news and not _is_remedy(found):
            return _stop("hurt", " and ".join(news), rows)
        has_seen = self.seen is not None and self.seen == _battle_number(decision)
        if stop := risk_of(decision.select(found.action, found.value).innermost, decision, steps, has_seen):
            return QueueStop(*stop, tuple(rows))
        return found

    def _answer(
        self, decision: Decision, steps: Sequence[Step], rows: Sequence[str]
    ) -> Choice | QueueStop | None:
        """At a battle, a prompt or an open menu: the next row, or failing that, an answer that was held."""
        in_order = [index for index, row in enumerate(rows) if not _is_held(row)]
        required = next((index for index in in_order if not _is_optional(rows[index])), len(rows))
        for index in (index for index in in_order if index <= required):
            if self._is_meant_for(decision, steps, rows[index:]):
                try:
                    held = filter(_is_held, rows[:index])
                    return _choice(decision, rows[index], [*held, *rows[index + 1 :]])
                except InvalidChoice as error:
                    if index == required and not isinstance(error, NoSuchRow):
                        return QueueStop(_reason(error), str(error), tuple(rows))
            if _where(rows[index:]) is Where.OVERWORLD:
                break  # What follows was meant for whatever that row brings.
        for index in (index for index in range(required) if _is_held(rows[index])):
            try:
                return _choice(decision, rows[index], [*rows[:index], *rows[index + 1 :]])
            except InvalidChoice:
                continue
        if decision.kind == "battle":
            return _stop("battle", "this battle needs your choice", rows)
        return _stop("question", "it has no answer to this", rows)

    def _is_meant_for(self, decision: Decision, steps: Sequence[Step], rows: Sequence[str]) -> bool:
        """Whether the first of these rows was written for this battle or prompt, and not for another."""
        verb, where = verb_of(rows[0]), _where(rows)
        if decision.kind != "battle":
            return verb_named(verb).waits or verb == "stop" or is_foreseen(decision, steps)
        if where in (Where.OVERWORLD, Where.PROMPT):
            return False
        if self.battle is not None:
            return self.battle == _battle_number(decision)
        is_for_the_bag = verb == "use" and where is None
        return decision.view.battle is not None and not is_for_the_bag and is_foreseen(decision, steps)


def _battle_number(decision: Decision) -> int | None:
    """The lower levels of help do not count battles, and so give 0 for each."""
    if battle := decision.view.battle:
        return battle.number
    return 0 if decision.kind == "battle" else None


def _stop(reason: QueueStopReason, detail: str, rows: Sequence[str]) -> QueueStop | None:
    """Answers that were only held in case are not worth a report."""
    return QueueStop(reason, detail, tuple(rows)) if not all(map(_is_held, rows)) else None


def _is_remedy(choice: Choice) -> bool:
    heals_first = choice.action == "travel" and Trip.parse(choice.value or "").heal_first
    return heals_first or verb_named(choice.action).heals


def _where(rows: Sequence[str]) -> Where | None:
    """What the first row was written for. A `use` is for a battle if the rows behind it are."""
    if (verb := verb_of(rows[0])) != "use":
        return verb_named(verb).where
    later = next((verb_of(row) for row in rows if verb_of(row) != "use" and not _is_held(row)), "")
    return Where.BATTLE if verb_named(later).where is Where.BATTLE else None


def _is_optional(row: str) -> bool:
    return row.endswith(OPTIONAL)


def _is_held(row: str) -> bool:
    return _is_optional(row) and verb_named(verb_of(row)).waits


def _choice(decision: Decision, row: str, rest: Sequence[str]) -> Choice:
    found = decision.select(row.removesuffix(OPTIONAL), unseen=True)
    return Choice(found.row.id, found.text, source="queue", then=tuple(rest))


def _would_select(text: str, row: Row, decision: Decision) -> bool:
    try:
        replace(decision, rows=(row,), unavailable=(), unlisted=()).select(
            text.removesuffix(OPTIONAL), unseen=True
        )
    except InvalidChoice:
        return False
    return True


def _without_answered(rows: Sequence[str], outcome: Outcome, decision: Decision) -> list[str]:
    """Drop the next rows if the harness has just given those same answers itself."""
    left = list(rows)
    for given in (row for each in outcome.chain() for row in each.automatic):
        first = next((row for row in left if not _is_held(row)), "")
        if first and _would_select(first, Row(given.verb, given.target), decision):
            left.remove(first)
    return left


def _mishap(decision: Decision, steps: Sequence[Step], chosen: Container[str]) -> Refusal | None:
    """What went wrong in the last row's steps, of which the script's battles are part.

    `chosen` has the rows of this answer. An earlier answer's row that cannot go on is no mishap of this one.
    """
    outcomes = [outcome for step in steps for outcome in step.outcome.chain()]
    if any(change.kind == "blackout" for outcome in outcomes for change in outcome.changes):
        return "blackout", "you blacked out"
    if failed := next((outcome for outcome in outcomes if outcome.status == "failed"), None):
        return "failed", f"{failed.action} failed"
    # At a battle or a prompt, an interrupted action is only waiting to go on.
    last = outcomes[-1]
    is_cut_short = not _is_done(last)
    if (
        decision.kind == "overworld"
        and is_cut_short
        and last.action in chosen
        and not _was_a_scene(steps[-1])
    ):
        return "interrupted", f"{last.action} did not finish"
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
            if _where(rows[index:]) is Where.BATTLE:
                raise NoSuchRow(f"{row[:60]!r} is for a battle, and there is none")
            return _choice(decision, row, [*held, *rows[index + 1 :]])
        except InvalidChoice as error:
            if isinstance(error, Ambiguous) or not (_is_optional(row) or _is_needless(decision, row)):
                return QueueStop(_reason(error), str(error), (*held, *rows[index:]))
    return None


def _reason(error: InvalidChoice) -> QueueStopReason:
    if isinstance(error, Ambiguous):
        return "ambiguous"
    return "missing" if isinstance(error, NoSuchRow) else "refused"


def _is_needless(decision: Decision, row: str) -> bool:
    """A `travel` to where the player is, an `onward` at a fork or a dead end, or a `take` with no item."""
    if spelling(row) == "take":
        return not any(each.verb == "take" for each in decision.rows)
    if spelling(row) == "onward":
        return any(each.id == "onward" for each in decision.rows)
    here = Row("travel", value=Value("option", options=(decision.view.place,)))
    return verb_of(row) == "travel" and _would_select(row, here, decision)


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


def is_foreseen(decision: Decision, steps: Sequence[Step]) -> bool:
    """Whether the rows behind the last one can have been written for this battle or prompt.

    They were if it is what that row set out for, or if the row is only a walk, on which anything may come.
    """
    cause = _cause(steps)
    if cause is None:  # A battle has ended, and the game asks about an evolution or a nickname.
        return steps[0].outcome.status == "done" or not _aim(steps[0].outcome)
    challenger = decision.view.battle.opponent if decision.view.battle else None
    return cause.status == "done" or _aim(cause) in ("", challenger)


def _is_done(outcome: Outcome) -> bool:
    """A round of a battle is over, even if the move was not used."""
    return outcome.status == "done" or outcome.action.meaning.where is Where.BATTLE


def _cause(steps: Sequence[Step]) -> Outcome | None:
    """The action during or after which the present battle or prompt began."""
    cause: Outcome | None = steps[0].outcome
    for step in steps:
        *earlier, last = step.outcome.chain()
        if earlier:
            cause = last
        elif step.outcome.battles and (step.scripted or last.action.meaning.where is Where.BATTLE):
            cause = None
    return cause


def _aim(outcome: Outcome) -> str:
    """Whom an action sets out to meet, or its verb if that has no name. Empty for a mere walk."""
    verb = outcome.action.verb
    if verb in ("talk", "travel"):
        return outcome.action.subject or without_suffix(Trip.parse(outcome.value or "").target)
    return verb if verb in ("hunt", "fish", "bag", "use", "everyone", "trainers") else ""


def risk_of(chosen: Selection, decision: Decision, steps: Sequence[Step], has_seen: bool) -> Refusal | None:
    """Why the player must make this choice itself. `has_seen` says that it answered in this battle."""
    row = chosen.row
    if row.figures.get("wasteful"):
        return "warning", f"{row.id} cannot be undone ({row.label})"
    if row.irreversible and row.id == "yes":
        return "warning", "this cannot be undone, so answer it yourself"
    if row.verb in ("release", "trade") and (name := _with_namesake(chosen, decision)):
        return "ambiguous", f"you have more than one {name}, so choose that yourself"
    if not (battle := decision.view.battle):
        return None
    is_sought = battle.foe.one_time or battle.foe.wanted
    if row.verb == "throw" and row.irreversible and not is_sought:
        return "battle", f"{row.id} is kept for a Pokémon that you went looking for"
    if has_seen:
        return None
    if is_sought and row.verb != "throw":
        why = "can be met only once" if battle.foe.one_time else "is what you went looking for"
        return "battle", f"this Pokémon {why}, so the battle is yours"
    if row.verb == "throw" and (cause := _cause(steps)) and not _is_done(cause):
        return "battle", "this is not a Pokémon that you went looking for"
    return None


def _with_namesake(chosen: Selection, decision: Decision) -> str:
    """A name in the choice that another Pokémon shares. Which of them gets the suffix was not seen."""
    row, value = chosen
    if isinstance(value, Entries) and row.value:
        named, offered = value.names, list(row.value.options)
    else:
        named, offered = [row.target], [other.target for other in decision.rows]
    stems = list(map(without_suffix, offered))
    return next((stem for stem in map(without_suffix, named) if stems.count(stem) > 1), "")
