"""The games: identifying a cartridge, a backend for each generation, and the scenarios."""
