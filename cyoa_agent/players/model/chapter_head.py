"""A chapter's head: a summary that replaces the dropped messages, even if the player has kept no notes."""

from collections.abc import Mapping, Sequence

from cyoa_agent.core.untried import untried_lines
from cyoa_agent.core.view import Member
from cyoa_agent.store.vfs.filesystem import Filesystem, issue_title
from cyoa_agent.store.vfs.game_files import items_line, member_line
from cyoa_agent.store.vfs.paths import ISSUES, NOTES, PLAN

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
    while (
        budget := MAX_CHARACTERS - _FILES_HEADING - len(_joined(sections))
    ) < MIN_UNTRIED_CHARACTERS and choices:
        del choices[0]
    sections[_UNTRIED] = untried_lines(filesystem.view, budget)
    advice = {"From an advisor who read your last chapter": [hint] if hint else []}
    return _joined({"Your files": _notes(filesystem), **sections, **advice})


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
