"""From a wait to a decision, and from a choice to an outcome."""
