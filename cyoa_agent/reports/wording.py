"""Row ids, names and players in plain words, for people who do not know the harness."""

import re
from collections.abc import Iterable

from cyoa_agent.core.goals import is_condition
from cyoa_agent.core.selecting import verb_of
from cyoa_agent.core.values import Trip
from cyoa_agent.core.verbs import RowId, Where, verb_named
from cyoa_agent.runs.queue import OPTIONAL
from cyoa_agent.store.redaction import Redactor
from cyoa_agent.support.names import spaced, without_suffix

_POSSESSIVE = re.compile(
    r"\b(Agatha|Bill|Blue|Bruno|Captain|Champion|Copycat|Diglett|Fuji|Grandpa|Lance|Lorelei|Oak|Psychic|Rater"
    r"|Red|Warden)s(?= [A-Z])"
)
_SPELLINGS = {
    "Hall Of Fame": "Hall of Fame",
    "Farfetchd": "Farfetch'd",
    "Nidoran F": "Nidoran♀",
    "Nidoran M": "Nidoran♂",
}
_TRACEBACK = re.compile(
    r"Traceback \(most recent call last\):.*(\n[ \t].*)*\n?|[ \t]*File \".*\", line \d+.*\n?"
)

_ON_WHOM = {"teach": "to", "use": "on"}


def written(name: str) -> str:
    """`OaksLab` as `Oak's Lab`: an id with its spaces, and the apostrophe or sign that it left out."""
    words = _POSSESSIVE.sub(r"\1's", spaced(name))
    return re.sub(rf"\b({'|'.join(_SPELLINGS)})\b", lambda found: _SPELLINGS[found[0]], words)


def milestone_words(name: str) -> str:
    """`hall-of-fame` as `Hall of Fame`, and the condition `has PokeFlute` with its names written out."""
    return written(name) if is_condition(name) else written(name.replace("-", " ").title())


def shareable(text: str, redactor: Redactor | None = None) -> str:
    """Without tracebacks, keys, addresses or folders. The player's own files keep their paths."""
    return (redactor or Redactor()).text(_TRACEBACK.sub("", text)).strip()


def sentence(text: str) -> str:
    """With one mark at its end, whether or not it had any."""
    return text if re.search(r"[.!?…][\"”']?$", text) else f"{text}."


def shortened(text: str, length: int) -> str:
    """Cut after a whole word, with an ellipsis in place of any mark there."""
    if len(text) <= length:
        return text
    return re.sub(r"(\s+\S*)?$", "", text[:length], count=1).rstrip(" .,;:!?…") + "…"


def without_title(issue: str) -> str:
    """A player's issue from its second line on, since the first is its title."""
    return issue.lstrip("# \t\r\n").partition("\n")[2].strip()


def plain_choice(action: str, value: str | None = None) -> str:
    """`go:MtMoonB1F.2` as `Go to Mt Moon B1F`. A verb that is not in the table is spelled out as it is."""
    row = RowId.parse(action)
    verb, target, meaning = row.verb, written(row.subject), row.meaning
    if value and verb == "travel":
        return _plain_trip(Trip.parse(value))
    if value and verb in ("bag", "party") and re.match(r"(lead|teach|use):[^,;]+$", value):
        return _plain_menu_entry(value)
    if value and verb != "name":
        value = re.sub(r" (\d+)$", r" to level \1", value) if verb == "train" else value
        value = written(re.sub(r"(?<=\w)\.\d+\b", "", value).replace(":", " "))
    if value and not target and meaning.with_value:
        return meaning.with_value.format(value)
    spelled = written(verb[:1].upper() + verb[1:].replace("_", " "))
    words = (meaning.with_target.format(target) if target else meaning.alone) or f"{spelled} {target}".strip()
    return f"{words}: {value}" if value else words


def _plain_trip(trip: Trip) -> str:
    target = trip.target and f", for {written(without_suffix(trip.target))}"
    place = written(without_suffix(trip.place))
    return f"{'Heal, then travel' if trip.heal_first else 'Travel'} to {place}{target}"


def _plain_menu_entry(value: str) -> str:
    """`teach:TM08 Ivysaur/Tackle` as `Teach TM08 to Ivysaur (Tackle)`."""
    entry, _, whom = value.partition(" ")
    member, _, move = whom.partition("/")
    link = _ON_WHOM.get(RowId.parse(entry).verb, "")
    words = [
        plain_choice(entry),
        member and link,
        written(without_suffix(member)),
        move and f"({written(move)})",
    ]
    return " ".join(filter(None, words))


def plain_queued(row: str) -> str:
    """A row of a queue, which is an id and then its value."""
    action, _, value = row.removesuffix(OPTIONAL).strip().partition(" ")
    words = plain_choice(action, value.strip())
    return f"{words}, if it can" if row.endswith(OPTIONAL) else words


def planned(rows: Iterable[str]) -> list[str]:
    """A queue without the answers that are there only in case the game asks."""
    in_case = {
        row for row in rows if verb_named(verb_of(row)).where is Where.PROMPT and row.endswith(OPTIONAL)
    }
    return [row for row in rows if row not in in_case]


def short_name(player: str) -> str:
    """`openrouter:anthropic/claude-sonnet-5.5` without its service and maker."""
    return player.split(":", 1)[-1].rpartition("/")[2]


def listed(names: Iterable[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last
