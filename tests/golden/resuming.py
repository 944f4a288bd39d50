"""Resuming a copy of a stopped run, and comparing what it then does with a run that was never stopped."""

import json
import shutil

from tests.golden import digest

WAYS = ("with-checkpoints", "without-checkpoints", "from-checkpoints-alone")
GAME = ("buttons", "state_hash", "outcome", "memory")


def copy_for(way, stopped, folder):
    """`from-checkpoints-alone` empties the records, so a resume that skips the checkpoint cannot succeed."""
    shutil.copytree(stopped, folder)
    if way == "without-checkpoints":
        shutil.rmtree(folder / "checkpoints")
    if way == "from-checkpoints-alone":
        trace = folder / "trace.jsonl"
        records = [json.loads(line) for line in trace.read_bytes().splitlines()]
        for record in records:
            memory = {key: value for key, value in record.get("memory", {}).items() if key == "console"}
            record.update(inputs="", memory=memory, states={}, dropped={})
        trace.write_bytes(b"".join(json.dumps(record).encode() + b"\n" for record in records))
    return folder


def resume_differences(workspace, folder, unbroken, *options, answers_from=None, same_prompt=True):
    """Resume the run. Returns how its new decisions and requests differ from those of the unbroken run.

    Unless `same_prompt`, the run began with an older prompt, so only what happens in the game is compared.
    """
    before = digest.read_trace(folder)
    first = len(before)
    if answers_from:
        with workspace.stand_in(answers_from) as (url, requests):
            report = workspace.cyoa("resume", folder, *options, "--base-url", url)
    else:
        report = workspace.cyoa("resume", folder, *options)
    actual, expected = digest.decisions(folder, first), digest.decisions(unbroken, first)
    assert actual, f"the resumed run made no decision: {report['reason']}"
    if not same_prompt:
        expected = {name: {column: line[column] for column in GAME} for name, line in expected.items()}
    elif answers_from:
        for lines in (actual, expected):  # The new stand-in's cache is cold, so the first answer costs more.
            next(line for line in lines.values() if "usage" in line["choice"])["choice"].pop("usage")
        sent = json.loads((unbroken / digest.REQUESTS).read_bytes())
        already_sent = sum(each["requests"] for record in before for each in record.get("usage", {}).values())
        expected |= digest.request_lines(sent[already_sent:])
        actual |= digest.request_lines(requests)
    return digest.differences(digest.digest(expected), actual)
