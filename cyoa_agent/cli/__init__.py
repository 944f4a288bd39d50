"""Commands and terminal output."""

from cyoa_agent.cli.app import main

__all__ = ["main"]
