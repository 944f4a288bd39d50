"""Talking to LLM providers: tiers, API adapters, errors and prices. It knows nothing of the game."""
