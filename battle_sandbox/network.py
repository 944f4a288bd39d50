"""The layers of a small neural network, for a script that carries its weights as text.

A script starts afresh at each decision, so this module is what keeps the weights decoded between them.
"""

import struct
from collections.abc import Sequence
from functools import lru_cache
from itertools import compress
from operator import mul

from battle_sandbox.limits import MAX_SOURCE_CHARACTERS

ONE = 256
"""Inputs and outputs are whole numbers, in 256ths."""
MAX_INPUT_SUM = 10_000_000
"""Of one call's inputs, without their signs. It keeps each output within its lane."""
_ZERO, _LOWEST, _HIGHEST = "S", "(", "~"
_SCALE_BITS = 5
"""A weight is in 32nds."""
_LANE_BITS = 32
_SIGN_BIT = 24


class Layer:
    """Each row of weights is one long integer with a lane for each output, so one product serves them all."""

    def __init__(self, rows: Sequence[str]) -> None:
        width = len(rows[0])
        biases, *self._rows = (_in_lanes(list(map(_weight, row))) for row in rows)
        self._ones = _in_lanes([1] * width)
        # Lifting every sum above zero keeps it from borrowing from the next lane.
        self._start = ONE * biases + (self._ones << _SIGN_BIT + _SCALE_BITS)
        self._lanes = struct.Struct(f"<{width}i")

    def __call__(self, inputs: Sequence[int], relu: bool = True) -> tuple[int, ...]:
        """Output `j` is its bias plus each `inputs[i] * weight[i][j]`, and with `relu` at least 0."""
        if len(inputs) != len(self._rows):
            raise ValueError(f"this layer was fitted to {len(self._rows)} inputs, and got {len(inputs)}")
        size = sum(map(abs, inputs))
        if type(size) is not int:
            raise ValueError(f"a layer takes whole numbers, such as round({ONE} * x)")
        if size > MAX_INPUT_SUM:
            raise ValueError(
                f"the absolute values of a layer's inputs may add up to {MAX_INPUT_SUM:,} at most"
            )
        ones = self._ones
        sums = sum(map(mul, filter(None, inputs), compress(self._rows, inputs)), self._start) >> _SCALE_BITS
        is_positive = sums >> _SIGN_BIT & ones
        sums &= (is_positive if relu else ones) * (2**_SIGN_BIT - 1)
        if not relu:  # A negative number has all of its high bits set.
            sums |= (ones - is_positive) * (2**_LANE_BITS - 2**_SIGN_BIT)
        return self._lanes.unpack(sums.to_bytes(self._lanes.size, "little"))


def layers(weights: str) -> tuple[Layer, ...]:
    """`#` begins a layer, and `!` divides its rows: the biases, and then one for each input.

    A weight is one character, whose distance from `S` is its value in 32nds. White space is ignored.
    """
    if type(weights) is not str or len(weights) > MAX_SOURCE_CHARACTERS:
        raise ValueError(f"layers() takes a text of at most {MAX_SOURCE_CHARACTERS:,} characters")
    return _decoded(weights)


@lru_cache(maxsize=8)
def _decoded(weights: str) -> tuple[Layer, ...]:
    before, *tables = "".join(weights.split()).split("#")
    if before or not tables:
        raise ValueError("the weights must begin with #, as each layer does")
    return tuple(Layer(_rows(table, number)) for number, table in enumerate(tables, 1))


def _rows(table: str, layer: int) -> list[str]:
    rows = table.split("!")
    if not rows[0]:
        raise ValueError(f"layer {layer} has no biases")
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise ValueError(
                f"row {number} of layer {layer} has {len(row)} weights, and its first has {len(rows[0])}; "
                'if one is a backslash, write r"..."'
            )
    return rows


def _weight(character: str) -> int:
    if not _LOWEST <= character <= _HIGHEST:
        raise ValueError(f"{character!r} is no weight; those are the characters from {_LOWEST} to {_HIGHEST}")
    return ord(character) - ord(_ZERO)


def _in_lanes(numbers: Sequence[int]) -> int:
    return sum(number << _LANE_BITS * lane for lane, number in enumerate(numbers))
