"""Exits, people and objects on the map."""
