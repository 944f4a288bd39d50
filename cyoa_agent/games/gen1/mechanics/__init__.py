"""The game's battle arithmetic, as pure functions."""
