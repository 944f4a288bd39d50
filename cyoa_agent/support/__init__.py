"""Errors, names and users' files: what every layer needs."""
