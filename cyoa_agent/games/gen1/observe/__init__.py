"""From the game's state to what the player is told: the view, changes, speech and advice."""
