"""Reading runs after the fact: comparisons, events, search and replays."""
