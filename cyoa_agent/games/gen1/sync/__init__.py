"""Keeping in step with the game: hooks say when it waits for input, and what it has said."""
