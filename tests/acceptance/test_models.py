"""Long runs through the real SDKs against the stand-in, which answers as a recorded run did."""

from contextlib import contextmanager
from itertools import cycle

import pytest

from cyoa_agent.llm.usage import Usage
from tests.support.marks import split
from tests.support.stand_in import MODELS, Rig, cyoa


def weighted(usage):
    """The prompt in full-price tokens, at fixed weights so that systems can be compared."""
    return usage.input + 0.1 * usage.cache_read + 1.25 * usage.cache_write


@contextmanager
def standing_in(recorded, rom, home, monkeypatch):
    with Rig(home, recorded, rom) as rig:
        for name, value in rig.environment.items():
            monkeypatch.setenv(name, value)
        yield rig


def a_decision(records):
    """The mean usage of these turns: weighted, prompt and output tokens."""
    usage = sum((charge.usage for each in records for charge in each.usage.values()), Usage())
    return weighted(usage) / len(records), usage.prompt / len(records), usage.output / len(records)


@pytest.mark.acceptance
@pytest.mark.parametrize("model", ["sonnet", MODELS["responses"], MODELS["chat"]])
def test_a_model_wins_the_first_badge_and_leaves_a_note_and_an_issue(red, walked, home, monkeypatch, model):
    with standing_in(walked("red", 1, "boulder"), red, home, monkeypatch) as rig:
        result = rig.play(model)
        rig.assert_as_recorded(result)
        assert (result.json["status"], result.json["badges"]) == ("reached", 1)
        assert len({each.shown.chapter for each in rig.reader().records() if each.shown}) > 1
        assert "Noted at turn" in cyoa("cat", "run", "/notes/route.md").out
        assert "A report from the stand-in" in cyoa("issues", "run").out


def by_quarter(rig, result):
    """Check the limits on a decision in each quarter of the run, and give its weighted tokens there."""
    turns = [each for each in rig.reader().records() if each.shown]
    quarters = [a_decision(turns[len(turns) * n // 4 : len(turns) * (n + 1) // 4]) for n in range(4)]
    print(a_decision(turns), quarters, result.json["tokens"], result.json["cost_usd"])
    assert all(weighted <= 2600 and prompt <= 14_000 for weighted, prompt, _ in quarters)
    return [weighted for weighted, _, _ in quarters]


@pytest.mark.parametrize("api", split(MODELS, acceptance=["responses"]))  # A golden run has "messages".
def test_a_whole_game_stays_cheap_to_its_end(red, walked, home, monkeypatch, api):
    with standing_in(walked("red", 1), red, home, monkeypatch) as rig:
        result = rig.play(MODELS[api], "--max-cost", 20)
        rig.assert_as_recorded(result)
        quarters = by_quarter(rig, result)
        heads = [chapter["head"] for chapter in rig.entries("chapter")]
    assert weighted(Usage(**result.json["tokens"])) <= 550_000
    assert max(quarters) <= 2300
    # The head grows with what is untried until it meets its limit, in the game's last quarter.
    less_notes = [len(head[head.index("# Where you stand") :]) for head in heads[1:]]
    assert max(less_notes) <= 3500 and less_notes[-1] <= 1.02 * less_notes[-3]


@pytest.mark.soak
@pytest.mark.parametrize("api", ["messages", "responses"])
def test_a_decision_costs_no_more_after_two_thousand_turns(stand_in, api):
    """In and out of one door of the practice game, so that nothing changes but the run's length."""
    start = next(turn for turn, (action, _) in stand_in.actor.choices.items() if action == "go:Meadow")
    opening = {turn: choice for turn, choice in stand_in.actor.choices.items() if turn < start}
    doors = zip(range(start, 2001), cycle([("go:Clinic", None), ("go:Willowby", None)]))
    stand_in.actor.choices = opening | dict(doors)
    result = stand_in.play(MODELS[api], "--max-cost", 50, "--patience", 0, turns=2000)
    assert (result.json["turns"], stand_in.service.rejected) == (2000, [])
    _, second, _, last = by_quarter(stand_in, result)
    assert last <= 1.03 * second
