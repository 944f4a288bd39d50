"""Red through the real SDKs against the stand-in, which answers as the walkthrough did."""

from contextlib import contextmanager

import pytest

from cyoa_agent.llm.usage import Usage
from tests.llm.rig import MODELS, Rig, cyoa

pytestmark = pytest.mark.acceptance


@contextmanager
def standing_in(recorded, red, home, monkeypatch):
    with Rig(home, recorded, red) as rig:
        for name, value in rig.environment.items():
            monkeypatch.setenv(name, value)
        yield rig


def a_decision(records):
    """The mean usage of these turns: weighted, prompt and output tokens."""
    usage = sum((charge.usage for record in records for charge in record.usage.values()), Usage())
    return usage.weighted / len(records), usage.prompt / len(records), usage.output / len(records)


@pytest.mark.parametrize("model", ["sonnet", MODELS["responses"], MODELS["chat"]])
def test_a_model_wins_the_first_badge_and_leaves_a_note_and_an_issue(red, walked, home, monkeypatch, model):
    with standing_in(walked(red, 1, "boulder"), red, home, monkeypatch) as rig:
        result = rig.play(model)
        rig.assert_as_recorded(result)
        assert (result.json["status"], result.json["badges"]) == ("reached", 1)
        assert len({record.shown.chapter for record in rig.reader().records() if record.shown}) > 1
        assert "Noted at turn" in cyoa("cat", "run", "/notes/route.md").out
        assert "A report from the stand-in" in cyoa("issues", "run").out


@pytest.mark.parametrize("api", MODELS)
def test_a_whole_game_stays_cheap_to_its_end(red, walked, home, monkeypatch, api):
    with standing_in(walked(red, 1), red, home, monkeypatch) as rig:
        result = rig.play(MODELS[api], "--max-cost", 20)
        rig.assert_as_recorded(result)
        turns = [record for record in rig.reader().records() if record.shown]
    quarters = [a_decision(turns[len(turns) * n // 4 : len(turns) * (n + 1) // 4]) for n in range(4)]
    print(api, a_decision(turns), quarters, result.json["tokens"], result.json["cost_usd"])
    for weighted, prompt, _ in (a_decision(turns), quarters[-1]):
        assert weighted <= 3000 and prompt <= 18_000
