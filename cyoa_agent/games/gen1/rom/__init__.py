"""Maps, species, moves and items, parsed from the ROM."""
