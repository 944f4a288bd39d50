"""What a model reads before the turns: the system prompt, made from templates, and the chapter's head.

The head is a summary that replaces the dropped messages, even if the player has kept no notes.
"""

import re
from collections.abc import Iterator, Mapping, Sequence

from battle_sandbox.host import EXAMPLES, example, stub
from cyoa_agent.core.shuffle import Shuffle
from cyoa_agent.core.untried import untried_lines
from cyoa_agent.core.view import Member
from cyoa_agent.store.vfs.filesystem import Filesystem, issue_title
from cyoa_agent.store.vfs.game_files import items_line, member_line
from cyoa_agent.store.vfs.paths import ISSUES, NOTES, PLAN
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
    queues: bool = True,
    challenges: Sequence[str] = (),
    shuffle: Shuffle | None = None,
) -> str:
    """The prompt for one cartridge. Guides are added while it is too short for the service to cache.

    Only the `menu` assist level has scripts and guides. At the others, images make the prompt long enough.
    """
    by_menu = assist == "menu"
    level = assist if has_profile else "unprofiled"
    queue = ["queue.md"] if queues else []
    rules = ["system.md", ROWS, *queue] if by_menu else [f"levels/{level}.md"]
    rules += _special_rules(challenges, shuffle)
    parts = [templates.text(name) for name in (*rules, f"answers/{answers}.md")]
    if by_menu and answers == "tools":
        parts.append(templates.text("scripting.md"))
    for reference in _references(templates, game) if by_menu else ():
        if sum(map(len, parts)) >= min_tokens * MAX_CHARACTERS_PER_TOKEN:
            break
        parts.append(reference)
    text = "\n\n".join(part.strip() for part in parts)
    return _fill_placeholders(text, game=game, goal=goal, script=example("simple").strip())


def short_prompt(
    game: str,
    goal: str,
    templates: Templates = CURRENT,
    challenges: Sequence[str] = (),
    shuffle: Shuffle | None = None,
) -> str:
    """For a small model, which is slow to read, and copies any example that it is shown."""
    names = ["short.md", *_special_rules(challenges, shuffle)]
    return _fill_placeholders(
        "\n\n".join(templates.text(name).strip() for name in names), game=game, goal=goal
    )


def _special_rules(challenges: Sequence[str], shuffle: Shuffle | None) -> list[str]:
    """The templates that say how this run differs from the usual game."""
    shuffled = ("world", *shuffle.parts) if shuffle else ()
    return [*(f"shuffle/{name}.md" for name in shuffled), *(f"challenges/{name}.md" for name in challenges)]


def _references(templates: Templates, game: str) -> Iterator[str]:
    yield from (templates.guide(guide, game) for guide in templates.names("guide"))
    for name in EXAMPLES[1:]:
        yield f"# Another script: {name}\n```python\n{example(name).strip()}\n```"
    yield f"# The types in a script\n```python\n{stub().strip()}\n```"


def helper_prompt(role: str, game: str, templates: Templates = CURRENT) -> str:
    return _fill_placeholders(templates.text(f"aides/{role}.md").strip(), game=game)


def _fill_placeholders(text: str, **values: str) -> str:
    """Replace each known `{{ name }}`. Jinja would reject or drop the other braces in a user's template."""
    return re.sub(r"\{\{\s*(\w+)\s*\}\}", lambda name: values.get(name[1], name[0]), text)


SUMMARIES = 8
"""How many of the player's last choices a head shows."""
MAX_SUMMARY_CHARACTERS = 140
MAX_NOTE_CHARACTERS = 4_500
MAX_CHARACTERS = 3_500
"""Of a head, without the player's files and an advisor's hint."""
MIN_UNTRIED_CHARACTERS = 1_300
"""The oldest of the last choices are left out to keep this much for what is untried."""
MAX_BOXED = 12
MAX_ISSUE_TITLES = 5
_FILES_HEADING = 40
"""Room for the headings over the player's files."""
_UNTRIED = "Untried, on maps you have visited"
_CHOICES = "Your last choices"


def chapter_head(filesystem: Filesystem, summaries: Sequence[tuple[int, str]] = (), hint: str = "") -> str:
    choices = [f"T{turn} {text[:MAX_SUMMARY_CHARACTERS]}" for turn, text in summaries[-SUMMARIES:]]
    sections = {"Where you stand": _status(filesystem), _UNTRIED: [""], _CHOICES: choices}
    room = MAX_CHARACTERS - _FILES_HEADING
    while choices and room - len(_joined(sections)) < MIN_UNTRIED_CHARACTERS:
        del choices[0]
    sections[_UNTRIED] = untried_lines(filesystem.view, room - len(_joined(sections)))
    advice = {"From an advisor who read your last chapter": [hint] if hint else []}
    return _joined({"Your files": _notes(filesystem), **sections, **advice})


def short_head(filesystem: Filesystem, hint: str = "") -> str:
    """A small model keeps no files, so a plan is one that a person wrote for it."""
    plan = filesystem.files.get(PLAN, "").strip()
    is_written = plan != CURRENT.text("start/plan.md").strip()
    sections = {"Your plan": plan[:MAX_NOTE_CHARACTERS] if is_written else "", "Advice": hint}
    return _joined({title: [text] for title, text in sections.items() if text}) or "Play on."


def _joined(sections: Mapping[str, Sequence[str]]) -> str:
    return "\n\n".join("\n".join([f"# {title}", *lines]) for title, lines in sections.items() if lines)


def _notes(filesystem: Filesystem) -> list[str]:
    """The plan, then as many notes as fit, whole; the rest by name."""
    plan = filesystem.files.get(PLAN, "").strip()
    cut = f"\n[cut here; read {PLAN} for the rest, and shorten it]" if len(plan) > MAX_NOTE_CHARACTERS else ""
    lines = [f"## {PLAN}\n{plan[:MAX_NOTE_CHARACTERS]}{cut}"]
    budget = MAX_NOTE_CHARACTERS - len(plan)
    named = []
    for path, text in filesystem.stored(NOTES).items():
        note = f"## {path}\n{text.strip()}"
        if len(note) <= budget:
            lines.append(note)
            budget -= len(note)
        else:
            named.append(path)
    return [*lines, f"## Not shown\n{', '.join(named)}"] if named else lines


def _status(filesystem: Filesystem) -> list[str]:
    view = filesystem.view
    boxed = [member_line(member) for box in view.boxes for member in box]
    issues = [issue_title(path, text) for path, text in filesystem.stored(ISSUES).items()]
    facts = {
        "Party": "; ".join(map(_with_moves, view.party)),
        "Boxed": _at_most(MAX_BOXED, boxed, ", ", "/game/pc.md"),
        "Badges": ", ".join(view.badges),
        "Key items": items_line([item for item in view.bag if item.key]),
        "Other items": items_line([item for item in view.bag if not item.key]),
        "Key items in the PC": items_line([item for item in view.stored_items if item.key]),
        "Field moves": "; ".join(f"{move}: {', '.join(refs)}" for move, refs in view.field_moves.items()),
        "Boss battles lost": ", ".join(f"{boss} ×{count}" for boss, count in view.bosses_lost.items()),
        "Battle script": filesystem.script_status(),
        "Issues you have filed": _at_most(MAX_ISSUE_TITLES, issues, "; ", f"{ISSUES}/"),
    }
    return [f"{name}: {text}" for name, text in facts.items() if text]


def _with_moves(member: Member) -> str:
    return f"{member_line(member)} ({', '.join(move.name for move in member.moves)})"


def _at_most(count: int, texts: Sequence[str], between: str, rest: str) -> str:
    more = [f"{len(texts) - count} more in {rest}"] if len(texts) > count else []
    return between.join([*texts[:count], *more])
