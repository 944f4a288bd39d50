"""A run as text that a diff shows.

For the practice game, that is each turn's text, choice, buttons and `state_hash`, and then the requests
to the model. Nintendo's text may not be committed, so other games have only the buttons and `state_hash`.
"""

import difflib
import json
import re
from itertools import groupby, islice, takewhile
from pathlib import Path

import yaml

from tests.golden.workspace import pixel_hash

EXPECTED = Path(__file__).with_name("expected")
REQUESTS = "requests.json"
"""What the stand-in was sent, kept in the run's folder."""
HASH_LENGTH = 12
DIFF_LINES = 40
_REPEATED_BUTTONS = re.compile(r"(?<!\S)((?:\w+ ){2,8}?)\1+")
_REPEATED_SENTENCE = re.compile(r"( [A-Z][^.\n]{10,80}\.)\1{2,}")
_SIGNATURE = re.compile(r"(rs_|msg_)?[0-9a-f]{16}")
"""The stand-in makes these from the whole prompt, and checks them itself. One edit would change them all."""


def read_trace(folder):
    """The records as plain JSON. Rounding keeps the order of a sum from mattering."""
    lines = (folder / "trace.jsonl").read_bytes().splitlines()
    return [json.loads(line, parse_float=lambda text: round(float(text), 9)) for line in lines]


def transcript(folder, *, with_text):
    """A fork's begins at the turn where it leaves its parent."""
    parent = json.loads((folder / "run.json").read_bytes())["parent"]
    trace = [record for record in read_trace(folder) if not parent or record["turn"] >= parent["turn"]]
    lines = []
    for turn, group in groupby(trace, key=lambda record: record["turn"]):
        records = list(group)
        if with_text:
            lines += [f"## turn {turn}", *(line for each in records for line in _decision(each, folder)), ""]
        else:
            buttons = " / ".join(_buttons(record) for record in records)
            lines.append(f"turn {turn}: {records[-1]['state_hash'][:HASH_LENGTH]} {buttons}".rstrip())
    if with_text and (folder / REQUESTS).exists():
        turns = {record["turn"]: record["shown"]["text"] for record in trace if "shown" in record}
        lines += request_lines(json.loads((folder / REQUESTS).read_bytes()), turns)
    return "\n".join(lines).rstrip() + "\n"


def _decision(record, folder):
    shown, outcome = record.get("shown", {}), record["outcome"]
    yield from (f"| {line}".rstrip() for line in shown.get("text", "").splitlines())
    if picture := shown.get("screenshot"):
        yield f"picture: {pixel_hash((folder / picture).read_bytes())[:HASH_LENGTH]}"
    choice = filter(None, [outcome["action"], outcome.get("value"), f"({outcome['status']})"])
    yield f"{record['by']}: {' '.join(choice)}"
    if record.get("then"):
        yield f"  then: {', '.join(record['then'])}"
    yield f"  buttons: {_buttons(record)}"
    yield f"  state_hash: {record['state_hash'][:HASH_LENGTH]}"


def _buttons(record):
    """The input log's line, with `(L2 8)x3` for `L2 8 L2 8 L2 8`."""

    def shortened(found):
        return f"({found[1].strip()})x{len(found[0]) // len(found[1])} "

    return _REPEATED_BUTTONS.sub(shortened, record["inputs"] + " ").strip() or "none"


def request_lines(requests, turns):
    """Each request as YAML, with only what differs from the one before. `turns` has each turn's text."""
    before = {}
    for number, request in enumerate(requests, 1):
        path, _, body = request.partition(" ")
        now = {"path": path, **json.loads(body)}
        changes = {name: "<removed>" for name in before if name not in now}
        for name, value in now.items():
            if name in ("messages", "input"):
                kept = _same_at_start(before.get(name, []), value)
                changes[name] = [f"<the first {kept} as before>", *value[kept:]] if kept else value
            elif name not in before or json.dumps(before[name]) != json.dumps(value):
                changes[name] = value
        text = yaml.dump(
            _brief(changes, turns), Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=2**30
        )
        yield from (f"## request {number}", *text.splitlines(), "")
        before = now


def _same_at_start(old, new):
    """How many items are the same, down to the order of their keys, which matters to a service's cache."""
    pairs = zip(map(json.dumps, old), map(json.dumps, new), strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))


def _brief(value, turns):
    if isinstance(value, dict):
        return {name: _brief(each, turns) for name, each in value.items()}
    if isinstance(value, list):
        return [_brief(each, turns) for each in value]
    if not isinstance(value, str):
        return value
    if _SIGNATURE.fullmatch(value):
        return "<signature>"
    for turn, text in turns.items():
        value = value.replace(text, f"<the text of turn {turn}>")
    return _REPEATED_SENTENCE.sub(lambda found: f"{found[1]} <x{len(found[0]) // len(found[1])}>", value)


class _Dumper(yaml.SafeDumper):
    def represent_scalar(self, tag, value, style=None):
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)


def path_of(case):
    return EXPECTED / f"{case}.txt"


def difference(expected, actual):
    """The turn or request in which two transcripts first differ, and the start of their diff. Or nothing."""
    if expected == actual:
        return ""
    old, new = expected.splitlines(), actual.splitlines()
    same = _same_at_start(old, new)
    so_far = "\n".join(max(old, new, key=len)[: same + 1])
    place = ["its start", *re.findall(r"^(?:## )?((?:turn|request) \d+)(?::|$)", so_far, re.MULTILINE)][-1]
    diff = difflib.unified_diff(old, new, "expected", "actual", lineterm="")
    return "\n".join([f"It first differs at {place}.", *islice(diff, DIFF_LINES)])
