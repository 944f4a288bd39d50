"""The runner, driven from Python with players that are not in the registry."""

import weakref
from pathlib import Path

import pytest

from cyoa_agent.players.base import MAX_RESTARTS, ChapterPlayer, Choice, ContextUnusable
from cyoa_agent.runs.checkpoints import stored_before
from cyoa_agent.runs.create import create_run
from cyoa_agent.runs.runner import FREEZES_BETWEEN_COLLECTIONS, Runner, _gc_frozen
from cyoa_agent.runs.spec import RunSpec
from cyoa_agent.store.stop import Stop, StopReason


class First(ChapterPlayer):
    """Takes the first row. `failures` says how often its context is unusable, by turn."""

    def __init__(self, failures=()):
        self.failures = dict(failures)
        self.chapters = []
        self.texts = {}

    def start_chapter(self, turn):
        self.chapters.append(turn)

    def notices(self, turn, decision):
        return [f"Chapters so far: {len(self.chapters)}."]

    def choose(self, turn):
        self.texts[turn.number] = turn.text
        if self.failures.get(turn.number):
            self.failures[turn.number] -= 1
            raise ContextUnusable("too long", "use a larger context")
        row = turn.decision.rows[0]
        return Choice(row.id, "ADA" if row.id == "name" else None, model=f"model-{turn.number}")


@pytest.fixture
def runner():
    overrides = RunSpec.parse(rom="practice", player="random", max_turns=3)
    with Runner(create_run(Path("runs"), overrides)) as runner:
        yield runner


def test_the_trace_has_the_text_that_was_sent_and_the_model_that_answered(runner):
    player = First(failures={2: 1})
    assert runner.run(player=player) == Stop(reason=StopReason.MAX_TURNS, turn=3)
    records = [runner.reader.turn(number) for number in (1, 2, 3)]
    assert [record.shown.text for record in records] == list(player.texts.values())
    assert "Chapters so far: 2." in records[1].shown.text
    assert [record.shown.chapter for record in records] == [1, 2, 2]
    assert [record.model for record in records] == ["model-1", "model-2", "model-3"]
    assert next(stored_before(runner.reader.folder, runner.last.decision)).decision == runner.last.decision


def test_a_context_that_stays_unusable_pauses_the_run(runner):
    player = First(failures={2: 99})
    stop = runner.run(player=player)
    assert (stop.reason, stop.sentence) == (StopReason.PLAYER, "too long; use a larger context")
    assert player.chapters == [1, *[2] * MAX_RESTARTS]
    assert runner.reader.manifest().stop == stop


def test_garbage_that_was_frozen_does_not_pile_up():
    class Cycle:
        def __init__(self):
            self.itself = self

    alive = weakref.WeakSet()
    for _ in range(2 * FREEZES_BETWEEN_COLLECTIONS):
        alive.add(game := Cycle())
        with _gc_frozen():
            del game
    assert len(alive) <= FREEZES_BETWEEN_COLLECTIONS
