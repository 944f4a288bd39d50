"""FireRed and Emerald, at the navigator and buttons levels. Their memory is read between frames."""
