"""What one run of a script may use."""

OPERATIONS = 100_000
"""Passes through a loop or a comprehension, and calls of the script's own functions."""
DEPTH = 100
CPU_SECONDS = 1
WALL_SECONDS = 3
"""Longer than `CPU_SECONDS`, so that a busy machine does not stop an innocent script."""
MEGABYTES = 256
SOURCE_CHARACTERS = 16_000
PRINTED_CHARACTERS = 2_000
MEMORY_CHARACTERS = 16_000
"""`battle.memory`, as it is stored between decisions."""
