"""Runs and tests battle scripts on plain data."""
