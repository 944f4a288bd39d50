"""The system prompt, put together from templates."""

import re

from battle_sandbox.shipped import example
from cyoa_agent.llm.head import chapter_head
from cyoa_agent.vfs.templates import template, template_names

__all__ = ["chapter_head", "system_prompt"]

MOST_CHARACTERS_A_TOKEN = 4.5


def system_prompt(
    game: str = "Pokémon Red", goal: str = "hall-of-fame", *, answers: str = "tools", min_tokens: int = 0
) -> str:
    """The prompt for one cartridge. Guides are added while it is too short for the service to cache."""
    values = {"game": game, "goal": goal, "script": example("simple").strip()}
    parts = [template("system.md"), template(f"answers/{answers}.md")]
    for guide in template_names("guide"):
        if sum(map(len, parts)) < min_tokens * MOST_CHARACTERS_A_TOKEN:
            parts.append(template(f"guide/{guide}"))
    text = "\n\n".join(part.strip() for part in parts)
    return re.sub(r"\{\{\s*(\w+)\s*\}\}", lambda name: values.get(name[1], name[0]), text)
