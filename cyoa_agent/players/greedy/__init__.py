"""The baseline that finishes a game by general rules. docs/greedy.md states them."""
