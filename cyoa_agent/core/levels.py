"""The names of the levels of help, of the kinds of advice, and of the challenges."""

LEVELS = ("menu", "navigator", "buttons")
ADVICE = ("route", "level-cap", "catch", "shiny")
HIDDEN_FACTS = frozenset({"level-cap", "shiny"})
"""The advice that uses what no player can see: a leader's team, or a wild Pokémon's DVs."""
CHALLENGES = NUZLOCKE, LEVEL_CAP, NO_ITEMS = ("nuzlocke", "level-cap", "no-items")


def is_by_challenge(reason: str) -> bool:
    """Whether a row is not possible because of a challenge, and not of the game."""
    return reason.partition(":")[0] in CHALLENGES
