"""The errors that a user can fix."""

from importlib.util import find_spec


class UserError(Exception):
    """A mistake in what the user gave. The message is one line that names the cause and the fix."""


class Signalled(KeyboardInterrupt):
    """A signal has asked the run to stop. A plain `KeyboardInterrupt` may be a player's own doing."""


def require_extra(extra: str, module: str, needed_by: str) -> None:
    if find_spec(module) is None:
        raise UserError(f"{needed_by} needs an extra; run `pip install 'cyoa-agent[{extra}]'`")
