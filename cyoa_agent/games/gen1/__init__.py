"""Everything that knows the memory and the rules of Pokémon Red, Blue and Yellow."""
