"""Playing or helping a run from another process: `cyoa turn`, `cyoa write` and MCP."""
