"""A player that follows goals in a YAML file, choosing only among the rows that it is offered."""
