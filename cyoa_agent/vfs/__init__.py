"""The player's filesystem."""
