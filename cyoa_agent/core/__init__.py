"""The plain data that players see, and its text."""
