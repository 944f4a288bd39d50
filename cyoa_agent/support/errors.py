"""The error that a user can fix."""


class UserError(Exception):
    """A mistake in what the user gave. The message is one line that names the cause and the fix."""
