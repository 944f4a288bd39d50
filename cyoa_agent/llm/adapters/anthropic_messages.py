"""Anthropic's Messages API."""

from collections import defaultdict
from collections.abc import Iterable

import anthropic
import httpx2

from cyoa_agent.llm import errors
from cyoa_agent.llm.adapters import unstreamed
from cyoa_agent.llm.messages import Call, Json, Message, Part, Prompt, Reply, Stop, parse_arguments
from cyoa_agent.llm.model import Model
from cyoa_agent.llm.usage import Usage

_STOPS: dict[str, Stop] = {
    "max_tokens": "truncated",
    "schema_enforcement_failed": "truncated",
    "refusal": "refused",
    "model_context_window_exceeded": "overflow",
}
_DELTAS = {"text_delta": "text", "thinking_delta": "thinking", "signature_delta": "signature"}


class MessagesAdapter:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._client = anthropic.Anthropic(
            api_key=model.key or "none", base_url=model.base_url, max_retries=0, timeout=model.timeout
        )
        self.cache_seconds: float | None = 3600 if model.tier.cache_ttl == "1h" else 300

    def body(self, prompt: Prompt) -> Json:
        """Two breakpoints: after the system prompt, which outlives chapters, and on the last block."""
        model = self._model
        for_an_hour = {"type": "ephemeral", "ttl": "1h"}
        body: Json = {
            "model": model.id,
            "max_tokens": model.max_output,
            "system": [{"type": "text", "text": prompt.system, "cache_control": for_an_hour}],
            "messages": [_message(message) for message in prompt.messages],
            "cache_control": {"type": "ephemeral", "ttl": model.tier.cache_ttl},
        }
        if model.effort and model.effort != "none":
            body["thinking"] = {"type": "adaptive", "display": "summarized"}
            body["output_config"] = {"effort": "low" if model.effort == "minimal" else model.effort}
        elif model.effort:
            body["thinking"] = {"type": "disabled"}
        if prompt.schema:
            body.setdefault("output_config", {})["format"] = {"type": "json_schema", "schema": prompt.schema}
        else:  # Thinking models refuse a forced call, so `tool_choice` stays at auto.
            body["tools"] = [
                {"name": tool.name, "description": tool.description, "input_schema": tool.schema}
                for tool in prompt.tools
            ]
        return body

    def renewal(self, body: Json) -> Json | None:
        return {**body, "max_tokens": 0} if "tools" in body else None

    def send(self, body: Json) -> Reply:
        try:
            if not body["max_tokens"]:
                return _reply(self._client.messages.create(**body).to_dict(), {})
            with self._client.messages.create(**body, stream=True) as stream:
                if whole := unstreamed(stream.response):
                    return _reply(whole, {})
                return _assemble_stream(event.to_dict() for event in stream)
        except anthropic.APIStatusError as error:
            raise errors.from_response(error.status_code, error.body, error.response.headers) from None
        except (anthropic.APIConnectionError, httpx2.HTTPError) as error:
            raise errors.from_connection(error) from None
        except (ValueError, LookupError, TypeError, AttributeError):
            raise errors.ProviderError(
                "the response is not the Messages API's", "retry", maybe_billed=True
            ) from None

    def close(self) -> None:
        self._client.close()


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


def _assemble_stream(events: Iterable[Json]) -> Reply:
    """Build a reply from a stream. The SDK's helper accepts a truncated stream or call as complete."""
    message: Json = {}
    arguments: dict[int, str] = defaultdict(str)
    whole = False
    for event in events:
        match event["type"]:
            case "message_start":
                message = {**event["message"], "content": []}
            case "content_block_start":
                message["content"].append(event["content_block"])
            case "content_block_delta" if event["delta"]["type"] == "input_json_delta":
                arguments[event["index"]] += event["delta"]["partial_json"]
            case "content_block_delta" if key := _DELTAS.get(event["delta"]["type"]):
                block = message["content"][event["index"]]
                block[key] = block.get(key, "") + event["delta"][key]
            case "message_delta":
                message["stop_reason"] = event["delta"]["stop_reason"]
                message["usage"] |= {key: count for key, count in event["usage"].items() if count is not None}
            case "message_stop":
                whole = True
    if not whole:
        raise errors.cut_short()
    return _reply(message, arguments)


def _reply(message: Json, arguments: dict[int, str]) -> Reply:
    calls = []
    for index, block in enumerate(message["content"]):
        if block["type"] == "tool_use":
            calls.append(
                Call(block["id"], block["name"], parse_arguments(arguments.get(index) or block["input"]))
            )
            block["input"] = calls[-1].arguments or {}
    blocks = [block for block in message["content"] if block["type"] != "text" or block["text"].strip()]
    usage = message["usage"]
    names = ("input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens", "output_tokens")
    return Reply(
        raw=blocks,
        calls=tuple(calls),
        text="\n".join(block["text"] for block in blocks if block["type"] == "text"),
        reasoning="\n".join(block["thinking"] for block in blocks if block["type"] == "thinking"),
        stop=_STOPS.get(message["stop_reason"], "done"),
        usage=Usage(*(usage.get(name) or 0 for name in names)),
        hour_writes=(usage.get("cache_creation") or {}).get("ephemeral_1h_input_tokens") or 0,
    )
