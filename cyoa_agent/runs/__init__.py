"""The play loop, and starting, resuming and forking a run."""
