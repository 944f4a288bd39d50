"""`--shuffle`: a copy of the ROM with other doors, items and Pokémon. docs/shuffles.md has the rules.

A stored run holds only the seed, so what a seed gives must never change. Tests pin some digests.
"""
