"""Walking, which most actions begin with."""
