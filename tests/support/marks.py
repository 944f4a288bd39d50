"""Sharing the cases of a slow test between `make acceptance` and `make soak`."""

import pytest


def split(cases, acceptance):
    """Parameters for `parametrize`: those in `acceptance` have that mark, and the others have `soak`."""
    assert set(acceptance) <= set(cases)
    return [
        pytest.param(
            *(case if isinstance(case, tuple) else [case]),
            marks=pytest.mark.acceptance if case in acceptance else pytest.mark.soak,
        )
        for case in cases
    ]
