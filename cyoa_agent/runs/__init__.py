"""The play loop and the run folder."""
