"""The menu level: each row is a whole job. `level.py` lists the rows and plays them."""
