"""Anthropic's Messages API."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

import anthropic

from cyoa_agent.llm import errors
from cyoa_agent.llm.adapters.base import Adapter, Receipt, amount, plain_text, read_calls, unstreamed
from cyoa_agent.llm.messages import Json, Message, Part, Prompt, Reply, Stop, as_object, well_formed
from cyoa_agent.llm.model import Model
from cyoa_agent.llm.usage import Usage

CHARACTERS_PER_TOKEN = 3
_STOPS: dict[str, Stop] = {
    "max_tokens": "truncated",
    "schema_enforcement_failed": "truncated",
    "refusal": "refused",
    "model_context_window_exceeded": "overflow",
}
_DELTAS = {"text_delta": "text", "thinking_delta": "thinking", "signature_delta": "signature"}


class MessagesAdapter(Adapter):
    sdk = anthropic
    renews = True
    _client: anthropic.Anthropic

    def __init__(self, model: Model) -> None:
        super().__init__(model, anthropic.Anthropic)
        self.cache_seconds = 3600 if model.tier.cache_ttl == "1h" else 300

    def body(self, prompt: Prompt) -> Json:
        """Two breakpoints: after the system prompt, which outlives chapters, and on the last block."""
        model = self._model
        for_an_hour = {"type": "ephemeral", "ttl": "1h"}
        body: Json = {
            "model": model.id,
            "max_tokens": 0 if prompt.renewal else model.max_output,
            "system": [{"type": "text", "text": prompt.system, "cache_control": for_an_hour}],
            "messages": [_message(message) for message in prompt.messages],
            "cache_control": {"type": "ephemeral", "ttl": model.tier.cache_ttl},
        }
        if self._effort == "none":
            body["thinking"] = {"type": "disabled"}
        elif self._effort:
            body["thinking"] = {"type": "adaptive", "display": "summarized"}
            body["output_config"] = {"effort": self._effort}
        if prompt.schema:
            body.setdefault("output_config", {})["format"] = {"type": "json_schema", "schema": prompt.schema}
        elif prompt.tools:  # Thinking models refuse a forced call, so `tool_choice` stays at auto.
            body["tools"] = [tool.definition("input_schema") for tool in prompt.tools]
        return body

    def _exchange(self, body: Json, receipt: Receipt) -> Reply:
        if not body["max_tokens"]:
            message = self._client.messages.create(**body).to_dict(warnings=False)
        else:
            with self._client.messages.create(**body, stream=True) as stream:
                events = (event.to_dict(warnings=False) for event in stream)
                message = unstreamed(stream.response) or _assemble_stream(events, receipt)
        if message.get("error"):
            raise errors.from_response(200, message, {})
        receipt.seen = _bill(message)
        receipt.final = bool(receipt.seen.usage)
        return _reply(well_formed(message), receipt.seen, len(body["messages"]))


def _message(message: Message) -> Json:
    if isinstance(message, Reply):
        return {"role": "assistant", "content": message.raw}
    return {"role": "user", "content": [block for part in message for block in _blocks(part)]}


def _blocks(part: Part) -> list[Json]:
    blocks: list[Json] = [{"type": "text", "text": part.text}]
    if part.image:
        source = {"type": "base64", "media_type": "image/png", "data": part.image}
        blocks.append({"type": "image", "source": source})
    if not part.call_id:
        return blocks
    result = {
        "type": "tool_result",
        "tool_use_id": part.call_id,
        "content": blocks if part.image else part.text,
    }
    return [{**result, "is_error": True} if part.error else result]


def _assemble_stream(events: Iterable[Json], receipt: Receipt) -> Json:
    """Build a message from a stream. The SDK's helper accepts a truncated stream or call as complete."""
    message: Json = {}
    arguments: dict[int, str] = defaultdict(str)
    whole, characters = False, 0
    for event in events:
        match event["type"]:
            case "message_start":
                message = {**event["message"], "content": []}
            case "content_block_start":
                message["content"].append(event["content_block"])
            case "content_block_delta" if event["delta"]["type"] == "input_json_delta":
                arguments[event["index"]] += event["delta"]["partial_json"]
                message["content"][event["index"]]["input"] = arguments[event["index"]] or {}
                characters += len(event["delta"]["partial_json"])
            case "content_block_delta" if key := _DELTAS.get(event["delta"]["type"]):
                block = message["content"][event["index"]]
                block[key] = plain_text(block.get(key)) + event["delta"][key]
                characters += 0 if key == "signature" else len(event["delta"][key])
            case "message_delta":
                usage = as_object(event.get("usage"))
                counts = {key: count for key, count in usage.items() if count is not None}
                message |= {**event["delta"], "usage": {**(message.get("usage") or {}), **counts}}
                receipt.final = "output_tokens" in counts
            case "message_stop":
                whole = True
        receipt.seen = _bill(message, 0 if receipt.final else characters // CHARACTERS_PER_TOKEN)
    if not whole:
        raise errors.cut_short()
    return message


def _bill(message: Json, least_output: int = 0) -> Reply:
    """An empty reply with the message's usage. A stream counts its output only at the end."""
    usage = message.get("usage") or {}
    names = ("input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens", "output_tokens")
    fresh, read, written, output = (int(amount(usage.get(name)) or 0) for name in names)
    for_an_hour = amount((usage.get("cache_creation") or {}).get("ephemeral_1h_input_tokens")) or 0
    counted = Usage(fresh, read, written, max(output, least_output))
    return Reply([], usage=counted if counted.prompt else None, hour_writes=min(int(for_an_hour), written))


def _reply(message: Json, bill: Reply, position: int) -> Reply:
    given = message["content"]
    blocks = [{"type": "text", "text": given}] if isinstance(given, str) else given
    content: list[Json] = [block for block in blocks if _can_go_back(block)]
    uses = [block for block in content if block["type"] == "tool_use"]
    calls = read_calls(((use.get("id"), use.get("name"), use.get("input")) for use in uses), position)
    for use, call in zip(uses, calls, strict=True):
        use.update(id=call.id, name=call.name, input=call.arguments or {})
    reasoning = plain_text([block.get("thinking") for block in content])
    while content and content[-1]["type"] not in ("text", "tool_use"):
        content.pop()  # A message cannot end in thinking.
    return replace(
        bill,
        raw=content,
        calls=calls,
        text=plain_text([block for block in content if block["type"] == "text"]),
        reasoning=reasoning,
        stop=_STOPS.get(plain_text(message.get("stop_reason")), "done"),
        refusal=plain_text(as_object(message.get("stop_details")).get("category")),
        model=plain_text(message.get("model")),
    )


def _can_go_back(block: object) -> bool:
    """The API refuses empty text, and a kind of block that it does not know."""
    match block:
        case {"type": "text", "text": str(text)}:
            return bool(text.strip())
        case {"type": "tool_use" | "redacted_thinking"} | {"type": "thinking", "thinking": str()}:
            return True
    return False
