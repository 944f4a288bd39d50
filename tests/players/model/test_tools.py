"""Reading the arguments of a tool call."""

import pytest

from cyoa_agent.core.values import MAX_QUEUED, read_queue
from cyoa_agent.core.vocabulary import InvalidChoice
from cyoa_agent.players.model.tools import read_arguments
from cyoa_agent.store.trace import CHOOSE


def queue_of(then):
    return read_queue(read_arguments(CHOOSE, {"action": "heal", "then": then})["then"].splitlines())


@pytest.mark.parametrize(
    "then",
    [
        ["shop:Clerk Potion 5, Antidote 2", "heal"],
        [" shop:Clerk\nPotion 5, Antidote 2", "", None, "heal\x1b"],
        [{"action": "shop:Clerk", "value": "Potion 5, Antidote 2"}, {"action": "heal"}],
        [["shop:Clerk", ["Potion 5", "Antidote 2"]], ["heal"]],
        '["shop:Clerk Potion 5, Antidote 2", "heal"]',
        "shop:Clerk Potion 5, Antidote 2; heal",
    ],
)
def test_a_queue_is_read_in_any_shape_that_models_send(then):
    assert queue_of(then) == ("shop:Clerk Potion 5, Antidote 2", "heal")


@pytest.mark.parametrize("then", [None, "", [], "[]"])
def test_no_queue(then):
    assert queue_of(then) == ()


@pytest.mark.parametrize("then", [["heal"] * (MAX_QUEUED + 1), ["heal " * 100]])
def test_a_queue_that_is_too_long_is_refused_and_not_cut(then):
    with pytest.raises(InvalidChoice, match="a queue holds"):
        queue_of(then)
