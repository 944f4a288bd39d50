"""A local tier with no settings finds out what works."""

import json
import re
from dataclasses import replace

import pytest

from cyoa_agent.devtools.mock_llm.exchange import Answer
from cyoa_agent.devtools.mock_llm.rules import Rejected
from cyoa_agent.devtools.mock_llm.service import Response
from cyoa_agent.llm.messages import Call, calls_in_text
from tests.support.stand_in import calls, choose

PROSE = Answer(text="I would like to heal.")


def answer_tools_with(rig, monkeypatch, change):
    """Change the stand-in's answer to each request that has tools."""
    answer = type(rig.actor).answer
    monkeypatch.setattr(
        type(rig.actor),
        "answer",
        lambda self, request: change(answer(self, request)) if request.has_tools else answer(self, request),
    )


def modes(rig):
    return [(each["turn"], "tools" if each["tool_bytes"] else "schema") for each in rig.entries("chapter")]


@pytest.mark.parametrize("model", ["ollama:small", "llamacpp:small"])
def test_it_takes_the_servers_context_and_so_nothing_is_cut(rig, model):
    rig.service.context, rig.actor.file_calls = 2048, False
    assert "context of 2,048 tokens is too short; restart" in rig.play(model, turns=1).json["reason"]
    assert rig.service.requests == 0
    rig.service.context = 7000
    rig.assert_as_recorded(rig.resume(turns=8), 8)
    assert len(modes(rig)) > 1 and not any(served.was_cut for served in rig.service.served)
    assert rig.service.last_body["max_tokens"] == 7000 // 8


def test_a_server_that_is_still_loading_is_asked_again(rig, monkeypatch):
    rig.service.context, loading, describe = 8000, [Response(503, b"{}")], rig.service.describe
    monkeypatch.setattr(
        rig.service, "describe", lambda *asked: loading.pop() if loading else describe(*asked)
    )
    rig.assert_as_recorded(rig.play("llamacpp:small", turns=1), 1)
    assert rig.service.last_body["max_tokens"] == 1000


CALL = '{"name": "read_file", "arguments": {"path": "/"}}'


@pytest.mark.parametrize(
    ("text", "count"),
    [
        (f"<think>\n\n</think>\nFirst this.\n<tool_call>\n{CALL}\n</tool_call>\n<tool_call>{CALL}", 2),
        (f"```json\n{CALL}\n```", 1),
        (f"[TOOL_CALLS][{CALL}, {CALL}]", 2),
        ("<|python_tag|>" + CALL.replace("arguments", "parameters"), 1),
        (json.dumps({"function": {"name": "read_file", "arguments": '{"path": "/"}'}}), 1),
        (f"I could call {CALL}, but I won't.", 0),
        (f"<think><tool_call>{CALL}</tool_call></think>No.", 0),
        (f"<think><tool_call>{CALL}</tool_call>", 0),
        ('{"name": "ADA"}', 0),
        ("", 0),
    ],
    ids=range(10),
)
def test_a_call_in_text_is_one_that_was_made_and_not_one_that_was_mentioned(text, count):
    assert calls_in_text(text) == (Call("", "read_file", {"path": "/"}),) * count


def test_a_model_whose_calls_come_as_text_plays_with_its_files(rig, monkeypatch):
    def as_text(answer):
        written = [json.dumps({"name": name, "arguments": arguments}) for name, arguments in answer.calls]
        return replace(answer, calls=(), text=answer.text or f"<tool_call>{written[0]}</tool_call>")

    answer_tools_with(rig, monkeypatch, as_text)
    rig.actor.canned[2] = [
        Answer(text=f"<tool_call>{CALL[:-3]}</tool_call>"),
        calls(("read_file", {"path": "/"})),
    ]
    rig.play("llamacpp:small", turns=1)
    rig.assert_as_recorded(rig.resume(turns=3), 3)
    assert modes(rig) == [(1, "tools")] and rig.reader().files()["/plan.md"].startswith("The plan")
    [error] = rig.errors()
    assert "call read_file(path) again" in error
    sent = rig.service.last_body["messages"][1:]
    assert [each["role"] for each in sent] == ["user", "assistant"] * (len(sent) // 2) + ["user"]
    assert any(each["content"].startswith("/guide/") for each in sent)


def refuse(answer):
    raise Rejected("registry.ollama.ai/library/small:latest does not support tools")


@pytest.mark.parametrize(
    ("change", "wasted"), [(lambda answer: PROSE, 2), (refuse, 1)], ids=["prose", "refused"]
)
def test_a_model_that_never_calls_is_held_to_the_rows_for_the_whole_run(rig, monkeypatch, change, wasted):
    answer_tools_with(rig, monkeypatch, change)
    rig.actor.queues = {}
    rig.play(rig.tier("ollama:small", chapter_tokens=500), turns=2)
    assert rig.resume(turns=8).json["turns"] == 8
    assert rig.service.requests == wasted + 8
    first, *later = (mode for _, mode in modes(rig))
    assert first == "tools" and len(later) > 1 and set(later) == {"schema"}
    shapes = rig.service.last_body["response_format"]["json_schema"]["schema"]["anyOf"]
    admitted = {row for shape in shapes for row in shape["properties"]["action"]["enum"]}
    assert admitted == {row.id for row in rig.reader().turn(8).shown.rows}
    assert not any("then" in shape["properties"] or shape["additionalProperties"] for shape in shapes)
    paused = rig.play(rig.tier("ollama:small", answers="tools"), turns=1, name="told").json
    assert paused["turns"] == 0 and "answers: json_schema" in paused["reason"]


def test_a_model_that_can_call_gets_its_tools_back_after_a_chapter(rig, monkeypatch):
    rig.actor.file_calls, rig.actor.scripts, wrong = False, {}, [calls(choose("fly:Moon"))] * 5
    rig.play(rig.tier("ollama:small", chapter_tokens=500), turns=1)
    answer_tools_with(rig, monkeypatch, lambda answer: wrong.pop() if wrong else answer)
    rig.resume(turns=2)
    assert rig.resume(turns=8).json["turns"] == 8
    assert modes(rig)[:2] == [(1, "tools"), (2, "schema")] and modes(rig)[2][1] == "tools"


@pytest.mark.parametrize("model", ["ollama:small", "llamacpp:small"])
def test_a_small_model_gets_the_short_prompt_and_keeps_it_when_resumed(rig, model):
    rig.service.context, rig.service.parameters, rig.actor.queues = 4096, 3_075_098_624, {}
    rig.play(model, turns=3)
    rig.assert_as_recorded(rig.resume(turns=6), 6)
    assert modes(rig) == [(1, "schema")] and rig.service.requests == 6
    body = rig.service.last_body
    system = body["messages"][0]["content"]
    assert len(system) < 600 and not re.search(r"[{}]|\w:\w", system), "it has an example to copy"
    assert body["reasoning_effort"] == "none" and "tools" not in body
    shapes = body["response_format"]["json_schema"]["schema"]["anyOf"]
    assert {name for shape in shapes for name in shape["properties"]} == {"action"}  # No row takes a value.
    shown = rig.reader().turn(6).shown
    assert body["messages"][-1]["content"] == shown.text
    admitted = {row for shape in shapes for row in shape["properties"]["action"]["enum"]}
    assert admitted == set(re.findall(r"^- (\S+)", shown.text, re.MULTILINE))
    assert rig.reader().files()["/battle-script.py"]


@pytest.mark.parametrize(
    ("parameters", "settings", "mode"),
    [
        (8e9, {}, "tools"),
        (8e9, {"prompt": "short"}, "schema"),
        (3e9, {"prompt": "full"}, "tools"),
        (3e9, {"answers": "tools"}, "tools"),
        (3e9, {"context": 8192}, "schema"),
    ],
)
def test_a_tiers_word_outranks_the_models_size(rig, parameters, settings, mode):
    rig.service.context, rig.service.parameters = 16_384, int(parameters)
    rig.assert_as_recorded(rig.play(rig.tier("llamacpp:any", **settings), turns=1), 1)
    assert modes(rig) == [(1, mode)]


def test_the_short_prompt_with_tools_is_refused(rig):
    result = rig.play(rig.tier("ollama:any", prompt="short", answers="tools"), turns=1)
    assert result.code and "remove `answers`" in result.out + result.err and not rig.service.requests


def test_a_model_that_always_takes_the_first_row_is_led_out_of_its_loops(rig, monkeypatch):
    """Offered every row, it would walk in and out of the Workshop for ever."""

    def first_row(self, request):
        row = re.search(r"^- (\S+)(?:.*values: (\w+))?", request.transcript[-1][1], re.MULTILINE)
        return Answer(text=json.dumps({"action": row[1], "value": "Al" if row[1] == "name" else row[2]}))

    monkeypatch.setattr(type(rig.actor), "answer", first_row)
    rig.play(rig.tier("ollama:any", prompt="short"), turns=30)
    assert "scout" in rig.reader().last().totals.milestones
    systems = {each["system"] for each in rig.entries("chapter")}
    assert len(rig.entries("chapter")) > 1 and len(systems) == 1


def test_any_model_is_told_of_a_row_that_is_left_out_and_may_still_name_it(rig):
    again = [calls(choose("talk:Gardener"))]
    rig.actor.canned |= dict.fromkeys(range(2, 6), again)
    rig.actor.canned |= {6: [calls(choose("go:Workshop"))], 7: [calls(choose("go:Willowby"))], 8: again}
    rig.play(turns=8)
    records = [rig.reader().turn(turn) for turn in (2, 3, 4, 5, 8)]
    assert {(each.outcome.action, each.outcome.status) for each in records} == {("talk:Gardener", "done")}
    assert [". talk:Gardener" in each.shown.text for each in records] == [True, True, True, False, True]
    assert "in a loop: talk:Gardener" in records[3].shown.text


def test_a_short_turns_trip_is_a_row_of_its_schema_and_is_played_as_travel(rig):
    rig.actor.queues = {}
    answers = ["name:WREN", "go:Workshop", "talk:Keeper", "starter:Cindle", "keep", "travel:Meadow"]
    rig.actor.canned |= {
        turn: [Answer(text=json.dumps({"action": action}))] for turn, action in enumerate(answers, 1)
    }
    rig.play(rig.tier("ollama:any", prompt="short"), turns=len(answers))
    record = rig.reader().turn(len(answers))
    assert "- travel:Meadow (new)" in record.shown.text
    assert (record.outcome.action, record.outcome.value, record.after.place) == ("travel", "Meadow", "Meadow")
    (shape,) = rig.service.last_body["response_format"]["json_schema"]["schema"]["anyOf"]
    assert shape["properties"] == {"action": {"enum": [row.id for row in record.shown.rows]}}
