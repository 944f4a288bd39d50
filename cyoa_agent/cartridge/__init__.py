"""Identifying a ROM, its profile, and its tables."""
