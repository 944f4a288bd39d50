"""The PC's boxes and stored items."""
