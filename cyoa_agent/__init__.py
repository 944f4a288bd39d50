"""A language model plays Pokémon Red as a Choose Your Own Adventure."""
