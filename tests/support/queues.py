"""Answering with a queue in a scene, and rows as models mangle them."""

import re
from typing import NamedTuple

from cyoa_agent.core.turn import QueueStop, Step
from cyoa_agent.players.base import Choice
from cyoa_agent.runs.queue import Queue

VERBS = ["talk", "use", "take", "read", "shop", "search", "starter", "teach", "throw", "go", "give", "fight"]


class Played(NamedTuple):
    taken: list[str]
    """The queued rows that ran, with their values."""
    stop: QueueStop | None


def answer(game, action, *then, script=None, watch=None):
    """Choose a row and run its queue. `script` gives a row for a battle, or None to leave it alone.

    `watch` is told of each queued row: as it was written, and the view before it.
    """
    choice, queue, steps, taken = Choice(action, then=then), Queue(), [], []
    while True:
        decision, written = game.decision(), list(queue.rows)
        queue = queue.after(choice, decision)
        steps.append(Step(game.choose(choice.action, choice.value), scripted=choice.source == "script"))
        if choice.source == "queue":
            taken.append(" ".join(filter(None, [choice.action, choice.value])))
            for row in choice.then:
                written.remove(row)
            if watch:
                watch(written, decision.view, steps[-1].outcome)
        decision = game.decision()
        if script and decision.kind == "battle" and (row := script(decision)):
            choice = Choice(row, source="script")
        elif not isinstance(choice := queue.choose(decision, steps), Choice):
            return Played(taken, choice)


def hardest_hit(decision):
    """A script for `answer`."""
    return max(decision.rows, key=lambda row: row.figures.get("max_damage", 0)).id


def answers_to(rows, dice):
    """A correct answer for each row, and for each row of the menus that they open."""
    for row in rows:
        value = row.value
        if value and value.kind == "row":
            yield from (f"{row.id} {inner}" for inner in answers_to(value.rows, dice))
        elif value and value.kind in ("option", "member", "trip", "list", "orders"):
            yield f"{row.id} {dice.choice(value.options)}"
            if value.sellable:
                yield f"{row.id} sell {dice.choice(value.sellable)}"
        elif not (value and value.required):
            yield from (row.id, *row.aliases)


def mangled(text, dice):
    """With a name cut short or in part, a verb dropped or changed, a number for an id, or just as it is."""
    for _ in range(dice.choice([0, 1, 1, 1, 2])):
        parts = re.split(r"([ :/])", text)
        at = 2 * dice.randrange((len(parts) + 1) // 2)
        word = parts[at]
        pieces = re.findall(r"[A-Z][a-z]*|[0-9]+|[a-z]+", word) or [word]
        parts[at] = dice.choice(
            [
                word[: dice.randint(1, max(1, len(word) - 1))],
                dice.choice(pieces),
                " ".join(pieces).lower(),
                "",
                dice.choice(VERBS) if word.islower() else dice.choice(pieces),
                str(dice.randint(1, 6)) if word.islower() else word + "s",
            ]
        )
        text = "".join(parts).strip(" :") or text
    return text


def holds_whole(text, *names):
    """Whether the text has one of the names in full, whatever its case and spacing."""

    def letters(words):
        return re.sub(r"[^a-z0-9]", "", words.lower()).replace("tm0", "tm")

    return any(letters(name) in letters(text) for name in names)
