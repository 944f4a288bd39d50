"""Whoever answers a turn: a model, a script, a baseline or a person."""
