"""The game's arithmetic, as pure functions."""
