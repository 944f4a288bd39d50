"""A run as a table of short hashes, which holds none of the game's text, and how two such tables differ.

A line covers one turn and the battle script's decisions after it. Only fields that format 1 was released
with are hashed, so a field that is added to the record changes no digest.
"""

import hashlib
import json
from copy import deepcopy
from itertools import groupby
from pathlib import Path

from tests.golden.workspace import pixel_hash

DIGESTS = Path(__file__).with_name("digests")
REQUESTS = "requests.json"
"""What the stand-in was sent, kept in the run's folder."""
HASH_LENGTH = 4
SHOWN = ("turn", "kind", "rows", "unavailable", "chapter", "screenshot")
CHOICE = ("decision", "by", "model", "kind", "summary", "reasoning", "tool_calls", "usage", "helped")
TOTALS = (
    *("turns", "scripted", "frames", "play_seconds", "blackouts", "bosses_lost", "failed_actions"),
    *("stalls", "player_presses", "harness_presses", "milestones"),
)


def _fields(data, names):
    return {name: data[name] for name in names if name in data}


def _states(record, folder):
    """A model's `chapter` is an offset into a log whose timestamps vary in length, so take what is there."""
    states = deepcopy(_fields(record, ("states", "dropped")))
    model = states.get("states", {}).get("model", {})
    if "chapter" in model:
        with (folder / "logs" / "messages.jsonl").open("rb") as log:
            log.seek(model["chapter"])
            model["chapter"] = _fields(json.loads(log.readline()), ("type", "head"))
    return states


def _columns(record, folder):
    shown = record.get("shown", {})
    picture = shown.get("screenshot")
    return {
        "text": shown.get("text"),
        "rows": _fields(shown, SHOWN),
        "picture": picture and pixel_hash((folder / picture).read_bytes()),
        "buttons": record["inputs"],
        "state_hash": record["state_hash"],
        "outcome": record["outcome"],
        "memory": record.get("memory"),
        "states": _states(record, folder),
        "choice": _fields(record, CHOICE),
        "totals": _fields(record, ("before", "after", "spoken")) | _fields(record["totals"], TOTALS),
    }


def read_trace(folder):
    """The records as plain JSON. Rounding keeps the order of a sum from mattering."""
    lines = (folder / "trace.jsonl").read_bytes().splitlines()
    return [json.loads(line, parse_float=lambda text: round(float(text), 9)) for line in lines]


def contents(folder):
    """What is hashed: by the name of a line, such as `turn 7`, the value of each column."""
    parent = json.loads((folder / "run.json").read_bytes())["parent"]
    first_turn = parent["turn"] if parent else 0
    lines = {}
    for turn, records in groupby(read_trace(folder), key=lambda record: record["turn"]):
        if turn >= first_turn:
            played = [_columns(record, folder) for record in records]
            lines[f"turn {turn}"] = {column: [each[column] for each in played] for column in played[0]}
    if (folder / REQUESTS).exists():
        lines |= request_lines(json.loads((folder / REQUESTS).read_bytes()))
    return lines


def request_lines(requests):
    return {f"request {number}": {"bytes": request} for number, request in enumerate(requests, 1)}


def digest(lines):
    return {name: {column: _hash(value) for column, value in line.items()} for name, line in lines.items()}


def _hash(value):
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:HASH_LENGTH]


def save(case, table):
    """A line that starts with `#` names the columns of the lines below it."""
    text = []
    for columns, lines in groupby(table.items(), key=lambda item: list(item[1])):
        text.append(f"# {' '.join(columns)}\n")
        text += [f"{name}: {' '.join(hashes.values())}\n" for name, hashes in lines]
    (DIGESTS / f"{case}.txt").write_text("".join(text), encoding="utf-8", newline="\n")


def load(case):
    table = {}
    for line in (DIGESTS / f"{case}.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("#"):
            columns = line.split()[1:]
        else:
            name, _, hashes = line.partition(":")
            table[name] = dict(zip(columns, hashes.split(), strict=True))
    return table


def differences(expected, lines):
    """Where each column first differs from the expected digest, earliest first."""
    actual = digest(lines)
    differing = {}
    for name in actual:
        for column, value in expected.get(name, {}).items():
            if actual[name].get(column) != value:
                differing.setdefault(column, []).append(name)
    found = []
    earliest = next((names[0] for names in differing.values()), None)
    for column, names in differing.items():
        sentence = f"{names[0]}: `{column}` differs ({len(names)} in all)"
        if names[0] == earliest:
            sentence += (
                f", and is now {_shortened(json.dumps(lines[earliest].get(column), ensure_ascii=False))}"
            )
        found.append(sentence)
    if missing := [name for name in expected if name not in actual]:
        found.append(f"{missing[0]} is missing ({len(missing)} in all)")
    if extra := [name for name in actual if name not in expected]:
        found.append(f"{extra[0]} is new ({len(extra)} in all)")
    return found


def _shortened(text, length=1200):
    return text if len(text) <= length else f"{text[: length // 2]} ... {text[-length // 2 :]}"
