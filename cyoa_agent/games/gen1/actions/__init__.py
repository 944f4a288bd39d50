"""The menu level's capabilities. Each is a module with its rows and the button presses behind them.

A module registers its screens and routines with the decorators of `core.registry`, and `overworld_menu`
lists the sections of the overworld menu. See docs/adding-a-capability.md.
"""

import importlib
import pkgutil
from functools import cache


@cache
def load_capabilities() -> None:
    """Import every module of this package, which fills the registry."""
    for module in pkgutil.walk_packages(__path__, f"{__name__}."):
        importlib.import_module(module.name)
