"""The title screen, and saving."""
