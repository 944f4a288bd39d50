"""Several Gymnasium environments at once, and the options of `reset`."""

from contextlib import closing

import gymnasium
import pytest

from cyoa_agent.support.errors import UserError

pytestmark = pytest.mark.usefixtures("home")
ID, SETTINGS = "cyoa_agent.gym:cyoa/Adventure-v0", {"rom": "practice", "max_turns": 2}


def observations(mode, **vector_kwargs):
    """Past the end of an episode, and into the next."""
    with closing(gymnasium.make_vec(ID, 2, mode, vector_kwargs, **SETTINGS)) as envs:
        seen = [envs.reset(seed=1)[0], *(envs.step([0, 1])[0] for _ in range(4))]
        assert all(each in envs.observation_space for each in seen)
        return seen


@pytest.mark.parametrize("vector_kwargs", [{}, {"context": "spawn"}], ids=["default", "spawn"])
def test_asynchronous_environments_give_the_real_observations(vector_kwargs):
    expected = observations("sync")
    assert len({text for each in expected for text in each}) > 2
    assert observations("async", **vector_kwargs) == expected


def test_reset_refuses_an_option_that_it_would_ignore():
    with gymnasium.make(ID, **SETTINGS) as env:
        assert env.reset(seed=1, options={})[0] == env.reset(seed=1)[0]
        with pytest.raises(UserError, match="takes no options, and got 'scenario'"):
            env.reset(options={"scenario": "brock"})
