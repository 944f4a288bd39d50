"""The resource limits of one execution of a script."""

MAX_OPERATIONS = 100_000
"""Passes through a loop or a comprehension, and calls of the script's own functions."""
MAX_DEPTH = 100
MAX_CPU_SECONDS = 1
MAX_WALL_SECONDS = 3
"""Longer than `MAX_CPU_SECONDS`, so that a busy machine does not stop an innocent script."""
MAX_MEGABYTES = 256
MAX_SOURCE_CHARACTERS = 16_000
MAX_PRINTED_CHARACTERS = 2_000
MAX_MEMORY_CHARACTERS = 16_000
"""`battle.memory`, as it is stored between decisions."""
