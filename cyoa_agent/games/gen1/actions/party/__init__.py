"""The party: its order, its moves and its names."""
