"""Keeping Python's garbage collector from holding up a turn."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def short_collections() -> Iterator[None]:
    """Collect only what is made within this. To look over the loaded libraries takes a tenth of a second."""
    if gc.get_freeze_count():  # The program that called has frozen its own, and it is not for us to thaw.
        yield
        return
    gc.freeze()
    try:
        yield
    finally:
        gc.unfreeze()
