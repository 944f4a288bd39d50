"""Where the player can go: terrain, paths, routes between maps, and puzzles."""
