"""The levels of help below the menu, and advice: other sources of rows and notes behind the same game."""
