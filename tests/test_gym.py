"""The Gymnasium environment: its turns, its options, and several at once."""

from contextlib import closing

import gymnasium
import pytest

import cyoa_agent
from cyoa_agent.support.errors import UserError

pytestmark = pytest.mark.usefixtures("home")
ID, SETTINGS = "cyoa_agent.gym:cyoa/Adventure-v0", {"rom": "practice", "max_turns": 2}


def observations(mode, **vector_kwargs):
    """Past the end of an episode, and into the next."""
    with closing(gymnasium.make_vec(ID, 2, mode, vector_kwargs, **SETTINGS)) as envs:
        steps = [envs.reset(seed=1), *(envs.step([0, 1]) for _ in range(4))]
        assert all(step[0] in envs.observation_space for step in steps)
        return [(*step[0], *step[-1]["view"]) for step in steps]


@pytest.mark.parametrize("vector_kwargs", [{}, {"context": "spawn"}], ids=["default", "spawn"])
def test_asynchronous_environments_give_the_real_observations(vector_kwargs):
    expected = observations("sync")
    assert len({text for each in expected for text in each[:2]}) > 2
    assert observations("async", **vector_kwargs) == expected


def test_reset_refuses_an_option_that_it_would_ignore():
    with gymnasium.make(ID, **SETTINGS) as env:
        assert env.reset(seed=1, options={})[0] == env.reset(seed=1)[0]
        with pytest.raises(UserError, match="takes no options, and got 'scenario'"):
            env.reset(options={"scenario": "brock"})


@pytest.mark.parametrize(
    "options",
    [{"script": "simple", "max_turns": 40}, {"scenario": "practice-starter", "max_turns": 6}],
    ids=["script", "scenario"],
)
def test_it_shows_the_turns_of_a_stored_run_and_stores_nothing(options, home):
    records = list(cyoa_agent.play("greedy", rom="practice", seed=7, **options).records())
    assert "script" not in options or any(record.scripted for record in records)
    files = set(home.rglob("*"))
    with gymnasium.make(ID, rom="practice", **options) as env:
        text, total, ends = env.reset(seed=7)[0], 0, []
        for record in (record for record in records if record.shown):
            assert text == record.shown.text
            text, reward, *ends, info = env.step(f"{record.outcome.action} {record.outcome.value or ''}")
            total += reward
    assert any(ends)
    assert (info["view"].place, info["view"].money) == (records[-1].after.place, records[-1].after.money)
    assert total == len(records[-1].totals.milestones) - len(records[0].totals.milestones)
    assert set(home.rglob("*")) == files


def test_a_wrong_action_uses_up_a_step_and_gets_the_turn_again():
    with gymnasium.make(ID, **SETTINGS) as env:
        first = env.reset(seed=1)[0]
        for is_last in (False, True):
            text, reward, terminated, truncated, info = env.step("dance")
            assert text == f"{first}\nError: {info['mistake']}"
            assert (reward, terminated, truncated) == (0, False, is_last)


def test_an_option_that_needs_a_stored_run_is_refused():
    with pytest.raises(TypeError, match="no option 'model'"):
        gymnasium.make(ID, model="haiku", **SETTINGS)
