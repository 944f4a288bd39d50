"""A script's network, against plain sums of products."""

import random

import pytest

from battle_sandbox.network import MAX_INPUT_SUM, layers
from cyoa_agent.players.scripting.check import check


def text_of(rows):
    return "#" + "!".join("".join(chr(ord("S") + weight) for weight in row) for row in rows)


def plain(rows, inputs):
    columns = zip(*rows, strict=True)
    return [sum(w * x for w, x in zip(column, [256, *inputs], strict=True)) // 32 for column in columns]


@pytest.mark.parametrize("seed", range(20))
def test_a_layer_gives_what_plain_products_do(seed):
    dice = random.Random(seed)
    width, inputs = (
        dice.randint(1, 40),
        [dice.choice([0, dice.randint(-9000, 9000)]) for _ in range(seed * 5)],
    )
    rows = [[dice.randint(-43, 43) for _ in range(width)] for _ in range(len(inputs) + 1)]
    [layer] = layers(text_of(rows))
    assert list(layer(inputs, relu=False)) == plain(rows, inputs)
    assert list(layer(inputs)) == [max(0, value) for value in plain(rows, inputs)]


@pytest.mark.parametrize("size", [MAX_INPUT_SUM, -MAX_INPUT_SUM])
def test_the_largest_sums_stay_in_their_lanes(size):
    rows = [[43, -43, 0, -43, 43], [43, -43, 0, 43, -43]]
    [layer] = layers(text_of(rows))
    assert list(layer([size], relu=False)) == plain(rows, [size])


@pytest.mark.parametrize(
    ("weights", "inputs", "says"),
    [
        ("SS!TT", [1], "must begin with #"),
        ("", [1], "must begin with #"),
        (["#S!T"], [1], "takes a text"),
        ("#" + "S" * 50_000, [], "at most 48,000 characters"),
        ("#SS!T", [1], "row 2 of layer 1 has 1 weights, and its first has 2"),
        ("#S!T#", [1], "layer 2 has no biases"),
        ("#S!é", [1], "'é' is no weight"),
        ("#S!T", [1, 2], "fitted to 1 inputs, and got 2"),
        ("#S!T", [0.5], "whole numbers"),
        ("#S!T", [MAX_INPUT_SUM + 1], "10,000,000 at most"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_weights_and_inputs_are_named(weights, inputs, says):
    with pytest.raises(ValueError, match=says):
        layers(weights)[0](inputs)


def test_a_script_can_use_the_layers_but_not_change_those_that_are_kept(sandbox):
    start = "from battle_sandbox.network import layers\nfirst, second = layers('#SS!\\n  cC #S!s!s')\n"
    assert check(start + "assert second(first([512])) == (256,)\nbattle.ask()", sandbox).passed
    for line, says in [("first.rows = []", "cannot be set"), ("first._rows.clear()", "not available")]:
        assert says in check(start + line, sandbox).first_error
