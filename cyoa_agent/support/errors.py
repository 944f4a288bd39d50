"""The errors that a user can fix."""

from importlib.util import find_spec
from pathlib import Path


class UserError(Exception):
    """A mistake in what the user gave. The message is one line that names the cause and the fix."""


class Interrupted(KeyboardInterrupt):
    """A signal has asked the run to stop. A plain `KeyboardInterrupt` may be a player's own doing."""


class ManifestLost(UserError):
    """A run has a trace, but neither `run.json` nor its backup. The command line rebuilds it."""

    def __init__(self, folder: Path) -> None:
        super().__init__(f"{folder / 'run.json'} is damaged; `cyoa show` on that run rebuilds it")
        self.folder = folder


def require_extra(extra: str, module: str, needed_by: str) -> None:
    if find_spec(module) is None:
        raise UserError(f"{needed_by} needs an extra; run `pip install 'cyoa-agent[{extra}]'`")
