"""A language model as the player."""
