"""A game as a sequence of decisions, behind one protocol and one factory."""
