"""What the navigator and buttons levels share in every game: rows, the grid's picture and annotations."""
