"""The system prompts, put together from templates."""

import re
from collections.abc import Iterator

from battle_sandbox.host import EXAMPLES, example, stub
from cyoa_agent.store.vfs.templates import CURRENT, ROWS, Templates

MAX_CHARACTERS_PER_TOKEN = 4.5
MIN_CONTEXT_FOR_QUEUES = 6000
"""A smaller context has no room for the section that teaches queues."""


def system_prompt(
    game: str = "Pokémon Red",
    goal: str = "hall-of-fame",
    *,
    answers: str = "tools",
    min_tokens: int = 0,
    assist: str = "menu",
    has_profile: bool = True,
    templates: Templates = CURRENT,
    context: int | None = None,
) -> str:
    """The prompt for one cartridge. Guides are added while it is too short for the service to cache.

    Only the `menu` assist level has scripts and guides. At the others, images make the prompt long enough.
    """
    by_menu = assist == "menu"
    level = assist if has_profile else "unprofiled"
    queue = ["queue.md"] if context is None or context >= MIN_CONTEXT_FOR_QUEUES else []
    rules = ["system.md", ROWS, *queue] if by_menu else [f"levels/{level}.md"]
    parts = [templates.text(name) for name in (*rules, f"answers/{answers}.md")]
    if by_menu and answers == "tools":
        parts.append(templates.text("scripting.md"))
    for reference in _references(templates) if by_menu else ():
        if sum(map(len, parts)) >= min_tokens * MAX_CHARACTERS_PER_TOKEN:
            break
        parts.append(reference)
    text = "\n\n".join(part.strip() for part in parts)
    return _fill_placeholders(text, game=game, goal=goal, script=example("simple").strip())


def _references(templates: Templates) -> Iterator[str]:
    yield from (templates.text(f"guide/{guide}") for guide in templates.names("guide"))
    for name in EXAMPLES[1:]:
        yield f"# Another script: {name}\n```python\n{example(name).strip()}\n```"
    yield f"# The types in a script\n```python\n{stub().strip()}\n```"


def helper_prompt(role: str, game: str, templates: Templates = CURRENT) -> str:
    return _fill_placeholders(templates.text(f"aides/{role}.md").strip(), game=game)


def _fill_placeholders(text: str, **values: str) -> str:
    """Replace each known `{{ name }}`. Jinja would reject or drop the other braces in a user's template."""
    return re.sub(r"\{\{\s*(\w+)\s*\}\}", lambda name: values.get(name[1], name[0]), text)
