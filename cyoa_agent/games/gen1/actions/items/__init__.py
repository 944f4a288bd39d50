"""The bag, and using what is in it."""
