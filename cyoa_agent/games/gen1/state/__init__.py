"""Reading the game's RAM, and the state that the harness keeps beside it."""
