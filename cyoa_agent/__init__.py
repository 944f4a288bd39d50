"""A language model plays Pokémon Red as a Choose Your Own Adventure."""

import os
import sys


def _leave_out_working_folder() -> None:
    """`python -m cyoa_agent` puts it first on the path, where a battle script `random.py` would be run."""
    module = sys.orig_argv[-len(sys.argv)].removeprefix("-m") if sys.argv[:1] == ["-m"] else ""
    if module.partition(".")[0] != __name__ or sys.flags.safe_path:
        return
    if sys.path[0] == os.path.dirname(__path__[0]):  # noqa: PTH120  A checkout that may not be installed.
        import battle_sandbox  # noqa: F401
        import vfs_templates  # noqa: F401
    del sys.path[0]


_leave_out_working_folder()

import logging  # noqa: E402
from typing import TYPE_CHECKING, Any  # noqa: E402

if TYPE_CHECKING:
    from cyoa_agent.api import Run, play
    from cyoa_agent.core.turn import Turn
    from cyoa_agent.games.game import Game
    from cyoa_agent.players.base import Choice, Player

__all__ = ["Choice", "Game", "Player", "Run", "Turn", "play"]
_MODULES = {
    "Choice": "players.base",
    "Game": "games.game",
    "Player": "players.base",
    "Run": "api",
    "Turn": "core.turn",
    "play": "api",
}

logging.getLogger(__name__).addHandler(logging.NullHandler())


def __getattr__(name: str) -> Any:
    """Import the harness only when it is wanted, so that `cyoa --help` is instant."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    import importlib

    return getattr(importlib.import_module(f"{__name__}.{_MODULES[name]}"), name)
