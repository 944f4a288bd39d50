"""Looking for wild Pokémon, to catch them or to train on them."""
