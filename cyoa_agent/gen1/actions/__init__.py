"""A module per capability, each with its rows and the buttons behind them.

A module registers what it adds with the decorators of `registry`, and is found by being here.
"""

import importlib
import pkgutil
from functools import cache


@cache
def load_capabilities() -> None:
    for module in pkgutil.walk_packages(__path__, f"{__name__}."):
        importlib.import_module(module.name)
