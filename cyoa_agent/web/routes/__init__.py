"""The viewer's routes."""
