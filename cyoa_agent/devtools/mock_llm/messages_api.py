"""The stand-in's side of Anthropic's Messages API."""

import json
import re
from itertools import groupby

from cyoa_agent.devtools.mock_llm.exchange import Answer, Bill, ParsedRequest, Rendered, count, sign, text_of
from cyoa_agent.devtools.mock_llm.rules import Rejected, require, require_known, require_name, rules_for
from cyoa_agent.llm.messages import Json

_PARAMETERS = """model max_tokens messages system tools tool_choice thinking output_config cache_control
stream metadata stop_sequences service_tier diagnostics"""
_REPLY_BLOCKS = ("text", "thinking", "redacted_thinking", "tool_use")
_DISTRUSTED = re.compile(r"^.*\bBring \S+ up to date.*$", re.MULTILINE)
"""An instruction, which Claude does not follow if it finds it inside a tool's result."""
_LIFETIMES = {"5m": 300, "1h": 3600}
_STOPS = {"truncated": "max_tokens", "refused": "refusal"}


def parse(body: Json) -> ParsedRequest:
    _check_settings(body)
    request = ParsedRequest(body["model"], max_output=body["max_tokens"], look_back=20)
    request.schema = body.get("output_config", {}).get("format", {}).get("schema")
    for block in [*body.get("tools", ()), *_blocks(body.get("system", []))]:
        request.add(block, _lifetime(block))
    request.add_settings([body.get(name) for name in ("tool_choice", "thinking", "output_config")])
    require(body["messages"] and body["messages"][-1]["role"] == "user", "prefill is not supported")
    calls: list[str] = []
    for role, messages in groupby(body["messages"], lambda message: message["role"]):
        contents = [_blocks(message["content"]) for message in messages]
        require(all(contents), "messages: all messages must have non-empty content")
        blocks = [block for content in contents for block in content]
        calls = _add_reply(request, blocks) if role == "assistant" else _add_user(request, blocks, calls)
    if lifetime := _lifetime(body):
        request.set_final_breakpoint(lifetime)
    lifetimes = [block.lifetime for block in request.blocks if block.lifetime]
    require(len(lifetimes) <= 4, "a maximum of 4 blocks with cache_control may be provided")
    require(lifetimes == sorted(lifetimes, reverse=True), "a 1h cache_control must not come after a 5m one")
    return request


def _check_settings(body: Json) -> None:
    require_known(body, _PARAMETERS)
    require(body["max_tokens"] or not body.get("stream"), "max_tokens: 0 cannot be streamed")
    rules = rules_for(body["model"])
    if not rules.is_claude:
        raise Rejected(f"model: {body['model']}", 404, "not_found_error")
    thinking = body.get("thinking", {}).get("type")
    require(not thinking or thinking in rules.thinking_types, f"thinking cannot be {thinking} on this model")
    forced = body.get("tool_choice", {}).get("type") in ("any", "tool")
    require(rules.forced_calls or not forced, "tool_choice: a forced call is not supported on this model")


def _blocks(content: str | list[Json]) -> list[Json]:
    return [{"type": "text", "text": content}] if isinstance(content, str) else content


def _lifetime(block: Json) -> float | None:
    return _LIFETIMES[block["cache_control"].get("ttl", "5m")] if block.get("cache_control") else None


def _add_blocks(request: ParsedRequest, blocks: list[Json]) -> None:
    previous = ""
    for block in blocks:
        kind = block["type"]
        require(kind != "text" or block["text"].strip(), "messages: text content blocks must be non-empty")
        request.add(block, _lifetime(block), same_position=kind == previous and kind.startswith("tool_"))
        previous = kind


def _add_reply(request: ParsedRequest, blocks: list[Json]) -> list[str]:
    require(blocks[-1]["type"] != "thinking", "the final block in an assistant message cannot be thinking")
    for block in blocks:
        if block["type"] == "thinking":
            require("cache_control" not in block, "a thinking block cannot carry cache_control")
            bound = block["signature"] == sign(request.content, block["thinking"])
            require(
                bound, "Invalid signature in thinking block. The block is bound to a different conversation"
            )
        require(block["type"] in _REPLY_BLOCKS, "messages: unknown type of content block")
        if block["type"] == "tool_use":
            require_name(block["name"])
        require(isinstance(block.get("input", {}), dict), "tool_use.input: should be a valid dictionary")
    _add_blocks(request, blocks)
    calls = [block["id"] for block in blocks if block["type"] == "tool_use"]
    require(len(set(calls)) == len(calls), "tool_use ids must be unique")
    request.transcript.append(("assistant", " ".join([*calls, text_of(blocks)])))
    return calls


def _add_user(request: ParsedRequest, blocks: list[Json], calls: list[str]) -> list[str]:
    results = [block for block in blocks if block["type"] == "tool_result"]
    answered = sorted(block["tool_use_id"] for block in results)
    require(
        answered == sorted(calls), "each tool_use needs one tool_result in the next message, and no other"
    )
    require(results == blocks[: len(results)], "tool_result blocks must come before any text")
    require(not any("is_error" in b and "status" in b for b in results), "give is_error or status, not both")
    _add_blocks(request, blocks)
    for block in blocks:
        request.add_text("user", block.get("text") or _DISTRUSTED.sub("", text_of(block.get("content"))))
    return []


def render(request: ParsedRequest, answer: Answer, bill: Bill) -> Rendered:
    """Each block is given as it starts in a stream, with its deltas, and whole."""
    parts: list[tuple[Json, list[Json], Json]] = []
    if answer.reasoning:
        fields = {"thinking": answer.reasoning, "signature": sign(request.content, answer.reasoning)}
        deltas = [{"type": f"{name}_delta", name: text} for name, text in fields.items()]
        parts.append(({"type": "thinking", "thinking": "", "signature": ""}, deltas, fields))
    if answer.text:
        deltas = [{"type": "text_delta", "text": answer.text}]
        parts.append(({"type": "text", "text": ""}, deltas, {"text": answer.text}))
    for call_id, name, arguments in answer.numbered_calls("toolu"):
        halves = arguments[: len(arguments) // 2], arguments[len(arguments) // 2 :]
        deltas = [{"type": "input_json_delta", "partial_json": half} for half in halves]
        start = {"type": "tool_use", "id": call_id, "name": name, "input": {}}
        parts.append((start, deltas, {"input": _object(arguments)}))
    content = [start | rest for start, _, rest in parts]
    output = sum(request.split_output(sum(map(count, content))))
    stop: Json = {"stop_reason": _STOPS.get(answer.stop, "tool_use" if answer.calls else "end_turn")}
    if answer.stop == "refused":
        stop["stop_details"] = {"type": "refusal", "category": "general_harms"}
    message = {"id": f"msg_{request.content}", "type": "message", "role": "assistant", "model": request.model}
    events: list[Json] = [
        {"type": "message_start", "message": {**message, "content": [], "usage": _usage(bill, 1)}}
    ]
    for index, (start, deltas, _) in enumerate(parts):
        events.append({"type": "content_block_start", "index": index, "content_block": start})
        events += [{"type": "content_block_delta", "index": index, "delta": delta} for delta in deltas]
        events.append({"type": "content_block_stop", "index": index})
    events.append({"type": "message_delta", "delta": stop, "usage": {"output_tokens": output}})
    whole = {**message, **stop, "content": content, "usage": _usage(bill, output)}
    return Rendered(whole, [*events, {"type": "message_stop"}], output)


def _object(arguments: str) -> object:
    try:
        return json.loads(arguments)
    except ValueError:
        return {}


def _usage(bill: Bill, output: int) -> Json:
    return {
        "input_tokens": bill.prompt - bill.read - bill.written,
        "cache_read_input_tokens": bill.read,
        "cache_creation_input_tokens": bill.written,
        "cache_creation": {
            "ephemeral_5m_input_tokens": bill.written - bill.hour_writes,
            "ephemeral_1h_input_tokens": bill.hour_writes,
        },
        "output_tokens": output,
    }


def error(rejected: Rejected, model: str) -> Json:
    return {"type": "error", "error": {"type": rejected.kind, "message": rejected.message}}
