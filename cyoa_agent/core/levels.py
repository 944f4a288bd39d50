"""The names of the levels of help, and of the kinds of advice."""

LEVELS = ("menu", "navigator", "buttons")
ADVICE = ("route", "level-cap", "catch", "shiny")
HIDDEN_FACTS = frozenset({"level-cap", "shiny"})
"""The advice that uses what no player can see: a leader's team, or a wild Pokémon's DVs."""
