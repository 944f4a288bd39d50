"""Maps, and the ways through them that the player knows."""
