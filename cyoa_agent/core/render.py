"""The text of a turn. A model pays for every character, so each fact is said once."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from textwrap import shorten

from cyoa_agent.core.decision import Decision, Row
from cyoa_agent.core.outcome import Change, Outcome, Speech
from cyoa_agent.core.turn import Step, Turn
from cyoa_agent.core.view import KnownMove, Member
from cyoa_agent.support.grouping import grouped
from cyoa_agent.support.names import fold, spaced, without_suffix

LOW_PP = 8
"""With this few attacks left, or a quarter of them, a Pokémon's line shows its attacking PP."""
SAME_TYPE_BONUS = 1.5
CROWD = 2
"""This many people out of reach for one reason are counted, and not named."""
OPENING_CHARACTERS = 50
"""How much is repeated of speech that the chapter has already shown."""
SHORT_SPEECH_CHARACTERS = 240
SHORT_LIST = 8
"""A short turn names this many values of a row, and this many key items."""
MAY_GIVE = frozenset({"talk", "take", "read", "yes"})
"""After these verbs a turn says so if nothing was gained, since speech often suggests otherwise."""


def turn_text(turn: Turn) -> str:
    """The turn as a player reads it. Speech shown since turn `turn.chapter` is cut short."""
    decision, stop = turn.decision, turn.queue_stop
    lines = [
        header(turn.number, decision),
        _labelled("Last", _last(turn)),
        _labelled("Heard", _heard(turn)),
        *turn.notices,
        f"Queue stopped: {stop.detail}. Not run: {'; '.join(stop.dropped)}" if stop else "",
        _labelled("Party", _party(decision)),
        *decision.notes,
        decision.prompt,
        *(_row_text(number, row) for number, row in enumerate(decision.rows, 1)),
        _labelled("Not now", _unavailable(decision)),
    ]
    return "\n".join(filter(None, lines))


def short_turn_text(turn: Turn) -> str:
    """The turn for a small model. It has not been told how rows work, so each names its values."""
    decision, view = turn.decision, turn.view
    key_items = [item.name for item in view.bag if item.key][-SHORT_LIST:]
    lines = [
        f"Turn {turn.number} · {spaced(view.place) or decision.kind}",
        _labelled("Last", _last(turn) if _has_news(turn) else ""),
        _labelled("Heard", ending(_heard(turn))),
        *turn.notices,
        _labelled("Party", _party(decision)),
        _labelled("Carrying", "" if view.battle else ", ".join(key_items)),
        *decision.notes,
        decision.prompt,
        *map(_short_row_text, decision.rows),
    ]
    return "\n".join(filter(None, lines))


def ending(speech: str) -> str:
    """Of a long speech, the end, where people say what they want."""
    cut = speech[-SHORT_SPEECH_CHARACTERS:]
    return speech if cut == speech else f"…{cut.partition(' ')[2]}"


def _has_news(turn: Turn) -> bool:
    outcomes = (outcome for step in turn.steps for outcome in step.outcome.chain())
    return any(each.status != "done" or each.detail or changes_text(each.changes) for each in outcomes)


def _short_row_text(row: Row) -> str:
    values = row.value.options if row.value and row.value.required and row.value.kind != "name" else ()
    named = ", ".join(values[:SHORT_LIST]) + (", …" if len(values) > SHORT_LIST else "")
    words = "; ".join(filter(None, [row.label, _labelled("values", named)]))
    return f"- {row.id} ({words})" if words else f"- {row.id}"


def header(number: int, decision: Decision) -> str:
    view = decision.view
    parts = [f"Turn {number}", decision.kind]
    if view.place:
        badges = len(view.badges)
        parts += [spaced(view.place), f"₽{view.money:,}", f"{badges} badge{'' if badges == 1 else 's'}"]
    return " · ".join(parts)


def _row_text(number: int, row: Row) -> str:
    return f"{number}. {row.id} — {row.label}" if row.label else f"{number}. {row.id}"


def _unavailable(decision: Decision) -> str:
    """Rows that share a verb and a reason name the verb once, and crowds and twins are only counted."""
    groups = grouped(decision.unavailable, lambda row: (row.id.removesuffix(row.id.target), row.reason))
    entries = []
    for (verb, reason), rows in groups.items():
        targets = [row.id.target for row in rows]
        is_crowd = verb == "talk:" and len(targets) >= CROWD
        entries.append((f"{len(targets)} people" if is_crowd else verb + _twins_counted(targets), reason))
    return by_reason(entries)


def _twins_counted(targets: Iterable[str]) -> str:
    twins = grouped(targets, without_suffix)
    return ", ".join(same[0] if len(same) == 1 else f"{name} ×{len(same)}" for name, same in twins.items())


def _party(decision: Decision) -> str:
    """Outside battles, those behind the lead go by their names alone, and full HP is left out."""
    in_full = decision.view.battle is not None
    return "; ".join(member_text(each, in_full or not each.slot) for each in decision.view.party)


def member_text(member: Member, in_full: bool = True) -> str:
    words = [member.species]
    if fold(member.name) != fold(member.species):
        words = [member.name, member.species] if in_full else [member.name]
    words.append(f"L{member.level}")
    if in_full or member.hp < member.max_hp:
        words.append(f"{member.hp}/{member.max_hp}")
    if not member.hp:
        return " ".join([*words, "fainted"])
    if member.status:
        words.append(member.status)
    pp, max_pp = _attack_pp(member)
    if pp < max_pp and (pp <= LOW_PP or pp * 4 <= max_pp):
        words.append(f"(attack PP {pp}/{max_pp})")
    elif (best := _best_move(member)) and best.pp * 4 <= best.max_pp:
        words.append(f"({best.name} PP {best.pp}/{best.max_pp})")
    return " ".join(words)


def _best_move(member: Member) -> KnownMove | None:
    """The attack that does most on average, whatever the foe."""

    def worth(move: KnownMove) -> float:
        return move.power * move.accuracy * (SAME_TYPE_BONUS if move.type in member.types else 1)

    return max((move for move in member.moves if move.power), key=worth, default=None)


def _attack_pp(member: Member) -> tuple[int, int]:
    attacks = [move for move in member.moves if move.power]
    return sum(move.pp for move in attacks), sum(move.max_pp for move in attacks)


def is_low_on_pp(member: Member) -> bool:
    pp, max_pp = _attack_pp(member)
    return pp < max_pp and pp <= LOW_PP


def outcome_text(outcome: Outcome) -> str:
    """`talk:Boy done`, with the reason where there is one."""
    action = f"{outcome.action} {outcome.value}" if outcome.value else outcome.action
    detail = f": {outcome.detail.rstrip('.')}" if outcome.detail else ""
    return f"{action} {outcome.status}{detail}"


def speech_key(speech: Speech) -> str:
    return hashlib.blake2b(speech.text.encode(), digest_size=6).hexdigest()


def spoken_whole(turn: Turn) -> list[str]:
    """The keys of the speech that this turn shows whole and a later one may cut short."""
    long = (speech for speech in _speeches(turn) if len(speech.text) > OPENING_CHARACTERS)
    return [speech_key(speech) for speech in long if not speech.in_battle and not _was_shown(turn, speech)]


def changes_text(changes: Iterable[Change]) -> list[str]:
    """A sentence for each change. Prize money is summed, and of many levels only the last is named."""
    shown = [change for change in changes if change.text]
    money = [change for change in shown if change.kind == "money" and change.amount > 0]
    levels = {change.subject: change for change in shown if change.kind == "level"}
    texts = [
        change.text
        for change in shown
        if (change.kind != "level" or levels[change.subject] is change)
        and (len(money) == 1 or change not in money)
    ]
    if len(money) > 1:
        texts.append(f"Gained ₽{sum(change.amount for change in money):,}")
    return _counted(texts)


def _labelled(label: str, text: str) -> str:
    return f"{label}: {text}" if text else ""


def _counted(texts: Iterable[str]) -> list[str]:
    counts = Counter(text.rstrip(".") for text in texts)
    return [text if count == 1 else f"{text} (×{count})" for text, count in counts.items()]


def steps_text(steps: Sequence[Step], if_no_change: Sequence[str] = ()) -> str:
    """What the player's actions came to, with the battles that no script reports, and what changed."""
    outcomes = [outcome for step in steps for outcome in step.outcome.chain()]
    sentences = _actions(steps)
    if not any(step.scripted for step in steps):
        battles = (battle for outcome in outcomes for battle in outcome.battles)
        sentences += _counted(f"Battle with {battle.opponent}: {battle.ending}" for battle in battles)
        if automatic := _counted(row for outcome in outcomes for row in outcome.automatic):
            sentences.append(f"Answered for you: {', '.join(automatic)}")
    sentences += changes_text(change for outcome in outcomes for change in outcome.changes) or if_no_change
    return " ".join(text if text[-1] in "!?" else f"{text}." for text in sentences)


def _last(turn: Turn) -> str:
    verbs = {step.outcome.action.verb for step in turn.steps if not step.scripted}
    heard_news = any(not _was_shown(turn, speech) for speech in _speeches(turn))
    seems_to_give = not heard_news and verbs & MAY_GIVE and turn.decision.kind == "overworld"
    return steps_text(turn.steps, ["Gained nothing"] if seems_to_give else [])


def _actions(steps: Sequence[Step]) -> list[str]:
    """The latest outcome of each of the player's actions, however often a battle interrupted it."""
    latest: list[Outcome] = []
    places: dict[str, int] = {}
    for step in steps:
        for outcome in step.outcome.chain():
            is_choice = outcome is step.outcome
            if not outcome.action or (is_choice and step.scripted and outcome.status != "failed"):
                continue
            if outcome.action in places and not (is_choice and step.queued):
                latest[places[outcome.action]] = outcome
            else:
                places[outcome.action] = len(latest)
                latest.append(outcome)
    return [outcome_text(outcome) for outcome in latest]


def _speeches(turn: Turn) -> list[Speech]:
    """The speech to show. Of a scripted battle, only the last round is, and only while the battle lasts."""
    fought = any(step.scripted for step in turn.steps)
    return [
        speech
        for step in turn.steps
        for speech in step.outcome.all_heard
        if not (speech.in_battle and fought) or (step is turn.steps[-1] and turn.decision.view.battle)
        if not speech.stock or step.outcome.failed or _is_the_question(turn, speech)
    ]


def _is_the_question(turn: Turn, speech: Speech) -> bool:
    """Whether the rows make no sense without it."""
    asks = turn.decision.kind in ("question", "menu") and not turn.decision.prompt
    return asks and turn.steps[-1].outcome.all_heard[-1:] == (speech,)


def _was_shown(turn: Turn, speech: Speech) -> bool:
    if speech.in_battle or len(speech.text) <= OPENING_CHARACTERS or _is_the_question(turn, speech):
        return False
    return turn.chapter <= turn.spoken.get(speech_key(speech), 0) < turn.number


def _heard(turn: Turn) -> str:
    speeches = _speeches(turn)
    # A long action may pass the same guard ten times.
    once = [speech for at, speech in enumerate(speeches) if speech.in_battle or speech not in speeches[:at]]

    def quotation(speech: Speech) -> tuple[str, bool, str]:
        """Outside a battle, namesakes on two maps are kept apart, and so are messages with no speaker."""
        apart = "" if speech.in_battle else speech.place if speech.speaker else speech.text
        return speech.speaker, _was_shown(turn, speech), apart

    parts: list[str] = []
    for (speaker, again, _), group in groupby(once, quotation):
        text = " ".join(speech.text for speech in group)
        words = f'"{shorten(text, OPENING_CHARACTERS, placeholder="…")}" (again)' if again else f'"{text}"'
        named = speaker and not text.lower().startswith(f"{speaker.lower()}:")
        if parts and not speaker:  # Or it would read as more from the last one named.
            parts.append("·")
        parts.append(f"{speaker}: {words}" if named else words)
    return " ".join(parts)


def by_reason(entries: Iterable[tuple[str, str]]) -> str:
    """Names, each with why it is out of reach. Those with no reason come first; a reason is given once."""
    groups = grouped(sorted(entries, key=lambda entry: bool(entry[1])), lambda entry: entry[1])
    names = {why: ", ".join(name for name, _ in group) for why, group in groups.items()}
    return " · ".join(f"{text} ({why})" if why else text for why, text in names.items())
