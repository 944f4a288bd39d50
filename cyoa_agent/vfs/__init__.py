"""The player's filesystem: guides, facts about the game, and its own notes."""

from cyoa_agent.vfs.filesystem import Entry, Filesystem, issue_title
from cyoa_agent.vfs.paths import PLAN, SCRIPT, FileError

__all__ = [
    "PLAN",
    "SCRIPT",
    "Entry",
    "FileError",
    "Filesystem",
    "issue_title",
]
