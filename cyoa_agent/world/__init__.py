"""Walkable regions, routes and puzzles."""
