"""The player's filesystem: guides, facts about the game, and its own notes."""
