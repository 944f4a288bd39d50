"""The stand-in is only worth its figures if it refuses and caches as the services do."""

import json
from copy import deepcopy

import pytest

from cyoa_agent.devtools.mock_llm.responder import ReplayResponder
from cyoa_agent.devtools.mock_llm.service import Service

TURN = "Turn 1 · overworld\n1. go:North — new"
MARK = {"type": "ephemeral"}


def text(words, **more):
    return {"type": "text", "text": words, **more}


def request(system="s" * 3000, **more):
    messages = [{"role": "user", "content": [text(TURN)]}]
    return {"model": "claude-sonnet-5-5", "max_tokens": 99, "system": system, "messages": messages, **more}


@pytest.fixture
def service():
    return Service(ReplayResponder({1: ("go:North", None)}, file_calls=False), clock=lambda: 0)


def post(service, body, path="/v1/messages", key="key"):
    response = service.respond(path, key, json.dumps(body).encode(), {})
    return response.status, json.loads(response.content)


def bill(service, body):
    assert post(service, body)[0] == 200
    return service.served[-1].bill


def followed(service):
    """A request that goes on from the stand-in's own reply."""
    body = request(tools=[{"name": "choose_action", "input_schema": {"type": "object"}}])
    content = post(service, body)[1]["content"]
    result = {"type": "tool_result", "tool_use_id": content[-1]["id"], "content": TURN}
    body["messages"] += [{"role": "assistant", "content": content}, {"role": "user", "content": [result]}]
    return body


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda body: body.update(temperature=0), "temperature"),
        (lambda body: body.update(tool_choice={"type": "any"}), "forced call"),
        (lambda body: body.update(thinking={"type": "disabled"}), "cannot be disabled"),
        (lambda body: body.update(system="changed"), "different conversation"),
        (lambda body: body["messages"].pop(), "prefill"),
        (lambda body: body["messages"][2].update(content="no result"), "needs one tool_result"),
        (lambda body: body["messages"][2]["content"].insert(0, text("x")), "before any text"),
        (lambda body: body["messages"][2]["content"].append(text(" ")), "non-empty"),
        (
            lambda body: body["messages"][2]["content"].extend([text("x", cache_control=MARK)] * 5),
            "maximum of 4",
        ),
        (lambda body: body["messages"][2]["content"][0].update(content="Turn 1 · x\n1. heal"), "lacks"),
        (lambda body: body.pop("model"), "malformed"),
    ],
)
def test_it_refuses_what_the_messages_api_refuses(service, spoil, said):
    body = followed(service)
    assert post(service, body)[0] == 200
    spoil(body)
    status, answer = post(service, body)
    assert status == 400 and said in answer["error"]["message"]


def test_it_refuses_what_openai_refuses(service):
    turn, call = {"role": "user", "content": TURN}, {"type": "function_call", "call_id": "c"}
    body = {"model": "gpt-6.2-sol", "input": [turn]}
    assert post(service, body, "/v1/responses")[0] == 200
    assert post(service, body, "/v1/responses", key="")[0] == 401
    assert post(service, {**body, "input": [turn, call]}, "/v1/responses")[0] == 400
    chat = {"model": "gpt-6.2-sol", "messages": [turn], "tools": [{"function": {}}]}
    assert "Responses API" in post(service, chat, "/v1/chat/completions")[1]["error"]["message"]


def test_only_an_exact_prefix_up_to_a_breakpoint_is_read(service):
    marked = request(cache_control=MARK)
    assert bill(service, request()).written == 0
    first = bill(service, marked)
    assert (first.read, first.written) == (0, first.prompt) and 1000 < first.prompt < 1040
    assert bill(service, marked).read == first.prompt
    assert bill(service, {**marked, "system": "t" + "s" * 2999}).read == 0
    assert bill(service, {**marked, "model": "claude-opus-5-5"}).read == 0
    assert bill(service, {**marked, "output_config": {"effort": "high"}}).read == 0
    assert bill(service, request("short", cache_control=MARK)).written == 0


@pytest.mark.parametrize(("blocks", "found"), [(19, True), (20, False)])
def test_a_breakpoint_looks_back_twenty_positions(service, blocks, found):
    body = request(cache_control=MARK)
    longer = deepcopy(body)
    longer["messages"][0]["content"] += [text("x")] * blocks
    bill(service, body)
    assert bool(bill(service, longer).read) == found


def test_an_entry_lasts_five_minutes_from_its_last_use(service):
    for now, found in [(0, False), (299, True), (598, True), (899, False)]:
        service.clock = lambda now=now: now
        assert bool(bill(service, request(cache_control=MARK)).read) == found
