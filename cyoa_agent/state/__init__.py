"""Snapshots of memory, and what the player has seen."""
