"""The two APIs that go through the openai SDK.

Responses is OpenAI's own, and is used with nothing stored on the server. Chat Completions is what OpenRouter,
Gemini, DeepSeek, Ollama and llama.cpp speak.
"""

import json
import logging
import re
from dataclasses import replace
from functools import partial

import openai

from cyoa_agent.llm import errors
from cyoa_agent.llm.adapters.base import Adapter, Receipt, amount, plain_text, read_calls, unstreamed
from cyoa_agent.llm.messages import Json, Message, Part, Prompt, Reply, Stop, as_object, digest, well_formed
from cyoa_agent.llm.model import Model
from cyoa_agent.llm.providers import caches_at_breakpoints, claude_version, provider_of
from cyoa_agent.llm.usage import Usage

_ENDS = ("response.completed", "response.incomplete", "response.failed")
logger = logging.getLogger(__name__)
_BLOCKED = re.compile(r"content_filter|safety|recitation|blocklist|prohibited_content|spii", re.IGNORECASE)
"""Finish reasons. Gemini gives its filter's name, with or without `content_filter: ` before it."""
_STANDARD = ("role", "content", "tool_calls", "refusal", "annotations", "audio", "function_call")
_STANDARD_IN_CALL = ("id", "type", "function", "index")
_TEXT_FIELDS = ("reasoning", "reasoning_content")
_NO_EFFORT = re.compile(r"reasoning.effort|support think|think(ing)? (value|level)")
_UNWANTED = re.compile(r"unsupported|not (supported|permitted|allowed)|unknown|unrecogni[sz]ed|unexpected")


class OpenAIAdapter(Adapter):
    sdk = openai
    _client: openai.OpenAI

    def __init__(self, model: Model) -> None:
        # The SDK removes these two headers unless it has them as arguments.
        organization, project = map(model.headers.get, ("Openai-Organization", "Openai-Project"))
        super().__init__(model, partial(openai.OpenAI, organization=organization, project=project))

    def _read_bill(self, response: Json, prompt: str, output: str, receipt: Receipt) -> None:
        """Put the response's usage and charge on the receipt, if it has either."""
        usage, pricing = as_object(response.get("usage")), self._model.pricing
        tokens, usd = _tokens(usage, prompt, output), amount(usage.get("cost"))
        if usage.get("is_byok"):  # With the user's own upstream key, OpenRouter's `cost` is only its fee.
            upstream = amount(as_object(usage.get("cost_details")).get("upstream_inference_cost")) or None
            if not upstream and tokens and pricing:
                upstream = pricing.charge(tokens).cost_usd
            usd = None if upstream is None else (usd or 0) + upstream
        if tokens or usd is not None:
            receipt.seen, receipt.final = Reply([], usage=tokens, billed_usd=usd), True


def _tokens(usage: Json, prompt: str, output: str) -> Usage | None:
    """These APIs count cached tokens within the prompt; `Usage` counts them apart."""
    counts = usage | as_object(usage.get(f"{prompt}_details"))

    def count(name: str) -> int:
        return int(amount(counts.get(name)) or 0)

    if not count(prompt):
        return None
    read = count("cached_tokens") or count("prompt_cache_hit_tokens")  # The second is DeepSeek's.
    written = count("cache_write_tokens")
    generated = max(count(output), count("total_tokens") - count(prompt))  # Gemini's thinking is only there.
    return Usage(max(0, count(prompt) - read - written), read, written, generated)


class ResponsesAdapter(OpenAIAdapter):
    cache_seconds: float | None = 1800
    _summaries = True
    _streams = True
    """OpenAI denies these two to an organisation that it has not verified."""

    def body(self, prompt: Prompt) -> Json:
        model = self._model
        system: Json = {"type": "input_text", "text": prompt.system}
        if caches_at_breakpoints(model.id):
            system["prompt_cache_breakpoint"] = {"mode": "explicit"}
        items: list[Json] = []
        for message in prompt.messages:
            items += message.raw if isinstance(message, Reply) else map(_input_item, message)
        body: Json = {
            "model": model.id,
            "max_output_tokens": model.max_output,
            "input": [{"role": "developer", "content": [system]}, *items],
            "store": False,
            "prompt_cache_key": f"cyoa-{digest(prompt.system)}",
        }
        if model.tier.temperature is not None:
            body["temperature"] = model.tier.temperature
        if self._effort:
            body["reasoning"] = {"effort": self._effort, **({"summary": "auto"} if self._summaries else {})}
            body["include"] = ["reasoning.encrypted_content"]
        if prompt.schema:
            body["text"] = {"format": {"type": "json_schema", "name": "answer", "schema": prompt.schema}}
        elif prompt.tools:
            function = {"type": "function", "strict": False}
            body["tools"] = [function | tool.definition("parameters") for tool in prompt.tools]
        return body

    def _adapt(self, body: Json, complaint: str) -> bool:
        if "summar" in complaint and "summary" in body.get("reasoning", {}):
            self._summaries = False
        elif '"param": "stream"' in complaint and self._streams:
            self._streams = False
        else:
            return super()._adapt(body, complaint)
        return True

    def _exchange(self, body: Json, receipt: Receipt) -> Reply:
        response = self._request(body, receipt)
        self._read_bill(response, "input_tokens", "output_tokens", receipt)
        if response.get("error") or response.get("status") == "failed":
            raise errors.from_response(200, response.get("error"), {})
        return _read_response(well_formed(response), receipt.seen or Reply([]), len(body["input"]))

    def _request(self, body: Json, receipt: Receipt) -> Json:
        if not self._streams:
            return dict(self._client.responses.create(**body).to_dict(warnings=False))
        with self._client.responses.create(**body, stream=True) as stream:
            if whole := unstreamed(stream.response):
                return whole
            for event in stream:
                if event.type == "error":
                    return {"error": event.to_dict(warnings=False)}
                if event.type in _ENDS:
                    end: Json = event.to_dict(warnings=False)
                    return dict(end["response"])
                receipt.generating |= event.type.endswith((".delta", ".done"))
        raise errors.cut_short()


def _input_item(part: Part) -> Json:
    content: list[Json] = [{"type": "input_text", "text": part.text}]
    if part.image:
        content.append({"type": "input_image", "image_url": part.image_url, "detail": "auto"})
    if not part.call_id:
        return {"role": "user", "content": content}
    output = content if part.image else part.text
    return {"type": "function_call_output", "call_id": part.call_id, "output": output}


def _read_response(response: Json, bill: Reply, position: int) -> Reply:
    output = [item for item in response["output"] if isinstance(item, dict)]
    uses = [item for item in output if item.get("type") == "function_call"]
    calls = read_calls(
        ((use.get("call_id"), use.get("name"), use.get("arguments")) for use in uses), position
    )
    for use, call in zip(uses, calls, strict=True):
        as_sent = call.arguments and isinstance(use.get("arguments"), str)
        arguments = use["arguments"] if as_sent else call.arguments_text
        use.update(call_id=call.id, name=call.name, arguments=arguments)
    said = [item.get("content") for item in output if item.get("type") == "message"]
    parts = [part for content in said if isinstance(content, list) for part in content]
    refusals = [part for part in parts if as_object(part).get("type") == "refusal"]
    unfinished = (response.get("incomplete_details") or {}).get("reason")
    stop: Stop = "truncated" if response.get("status") == "incomplete" else "done"
    return replace(
        bill,
        raw=_sendable(output),
        calls=calls,
        text=plain_text(said),
        reasoning=plain_text([item.get("summary") for item in output if item.get("type") == "reasoning"]),
        stop="refused" if refusals or unfinished == "content_filter" else stop,
        refusal=plain_text([part.get("refusal") for part in refusals] or unfinished),
        model=plain_text(response.get("model")),
    )


def _sendable(output: list[Json]) -> list[Json]:
    """With nothing stored, reasoning can go back only with its content, and before what it led to."""
    items = [
        item
        for item in output
        if item.get("type") == "function_call"
        or (item.get("type") == "message" and plain_text(item.get("content")))
        or (item.get("type") == "reasoning" and plain_text(item.get("encrypted_content")))
    ]
    while items and items[-1]["type"] == "reasoning":
        items.pop()
    return items


class ChatAdapter(OpenAIAdapter):
    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._sets_breakpoints = model.provider == "openrouter" and claude_version(model.id) is not None
        # Some of OpenAI's own models refuse `max_tokens`. Other services may ignore its successor.
        is_openais = model.provider == provider_of(model.id) == "openai"
        self._limit = "max_completion_tokens" if is_openais else "max_tokens"
        self._is_deepseek = "deepseek" in (model.provider, provider_of(model.id)) and not model.local
        self._takes_schema = not self._is_deepseek
        self._unwanted: set[str] = set()
        """The fields that the service attaches to a reply, and then refuses in a request."""
        self.cache_seconds = 300 if self._sets_breakpoints or model.provider == "openai" else None

    def body(self, prompt: Prompt) -> Json:
        model = self._model
        system = prompt.system
        wanted: Json = {}
        if prompt.schema and self._takes_schema:
            wanted = {"type": "json_schema", "json_schema": {"name": "answer", "schema": prompt.schema}}
        elif prompt.schema:  # JSON mode needs the word JSON in the prompt, and reads no schema.
            wanted = {"type": "json_object"}
            system += f"\n\nAnswer in JSON that fits this schema: {json.dumps(prompt.schema)}"
        marked = [{"type": "text", "text": system, "cache_control": {"type": "ephemeral"}}]
        first = {"role": "system", "content": marked if self._sets_breakpoints else system}
        messages = [each for message in prompt.messages for each in self._messages(message)]
        body: Json = {"model": model.id, self._limit: model.max_output, "messages": [first, *messages]}
        if model.tier.temperature is not None:
            body["temperature"] = model.tier.temperature
        if self._is_deepseek and self._effort == "none":  # Its efforts have no `none`.
            body["extra_body"] = {"thinking": {"type": "disabled"}}
        elif self._effort:
            body["reasoning_effort"] = self._effort
        if model.provider == "llamacpp" and self._effort == "none":  # Its older builds read only this.
            body["extra_body"] = {"chat_template_kwargs": {"enable_thinking": False}}
        if model.provider == "openrouter":  # A session stays with one host, and so with its cache.
            body["extra_body"] = {"session_id": f"cyoa-{digest(prompt.system)}"}
        if self._sets_breakpoints:
            body["extra_body"]["cache_control"] = {"type": "ephemeral"}
        if wanted:
            body["response_format"] = wanted
        elif prompt.tools:
            body["tools"] = [
                {"type": "function", "function": t.definition("parameters")} for t in prompt.tools
            ]
        return body

    def _adapt(self, body: Json, complaint: str) -> bool:
        if super()._adapt(body, complaint):
            return True
        has_schema = "json_schema" in body.get("response_format", ())
        has_our_effort = "reasoning_effort" in body and not self._model.tier.effort
        attached = {name for each in body["messages"] if each["role"] == "assistant" for name in each}
        named = {name for name in attached - {*_STANDARD} if name.lower() in re.findall(r"\w+", complaint)}
        if has_schema and not self._model.local and re.search("response_format|json_schema", complaint):
            self._takes_schema = False
        elif "max_completion_tokens" in complaint and "max_tokens" in body:
            self._limit = "max_completion_tokens"
        elif has_our_effort and _NO_EFFORT.search(complaint):
            if self._effort != "none":
                logger.warning("%s refuses an effort, so it plays at its own default", self._model.name)
            self._effort = None
        elif named and _UNWANTED.search(complaint):
            self._unwanted |= named
        else:
            return False
        return True

    def _exchange(self, body: Json, receipt: Receipt) -> Reply:
        # The SDK's own types would trip over the odd shapes that `_read_choice` can make sense of.
        response = well_formed(
            self._client.chat.completions.with_raw_response.create(**body).http_response.json()
        )
        if isinstance(response, list):
            raise errors.from_response(200, response, {})
        choice = (response.get("choices") or [{}])[0]
        self._read_bill(response, "prompt_tokens", "completion_tokens", receipt)
        error = response.get("error") or choice.get("error")
        if error or choice.get("finish_reason") == "error":
            message = choice.get("message") or {}
            receipt.generating = any(message.get(name) for name in ("content", "tool_calls", *_TEXT_FIELDS))
            if self._model.provider == "openrouter" and receipt.seen and not receipt.generating:
                stated, usage = receipt.seen.billed_usd, receipt.seen.usage
                receipt.seen = receipt.seen if stated or (usage and usage.output) else None
            raise errors.from_response(200, error, {})
        reply = _read_choice(choice, receipt.seen or Reply([]), len(body["messages"]))
        return replace(reply, model=plain_text(response.get("model")))

    def _messages(self, message: Message) -> list[Json]:
        """A tool's result cannot hold an image here, so that goes in the user's message after it."""
        if isinstance(message, Reply):
            return [{key: each[key] for key in each if key not in self._unwanted} for each in message.raw]
        results = [
            {"role": "tool", "tool_call_id": p.call_id, "content": p.text} for p in message if p.call_id
        ]
        content = [block for part in message for block in _content(part)]
        if not content:
            return results
        if self._sets_breakpoints or any(part.image for part in message):
            return [*results, {"role": "user", "content": content}]
        return [*results, {"role": "user", "content": "\n\n".join(block["text"] for block in content)}]


def _content(part: Part) -> list[Json]:
    text: list[Json] = [] if part.call_id else [{"type": "text", "text": part.text}]
    return [*text, {"type": "image_url", "image_url": {"url": part.image_url}}] if part.image else text


def _read_choice(choice: Json, bill: Reply, position: int) -> Reply:
    """Whatever else the service attached goes back with it: DeepSeek and Gemini refuse a call without."""
    finish = plain_text(choice.get("finish_reason"))
    if _BLOCKED.search(finish):  # There may be no message at all.
        return replace(bill, stop="refused", refusal=finish)
    stop: Stop = "truncated" if finish == "length" else "done"
    message = (choice.get("message") or {}) if finish else choice["message"]
    text = plain_text(message.get("content"))
    listed = message.get("tool_calls")
    candidates = listed if isinstance(listed, list) else [listed]
    uses = [use for use in map(as_object, candidates) if isinstance(use.get("function"), dict)]
    found = ((use.get("id"), use["function"].get("name"), use["function"].get("arguments")) for use in uses)
    calls = read_calls(found, position)
    raw: Json = {"role": "assistant", "content": text or None}
    for call, use in zip(calls, uses, strict=True):
        function = {"name": call.name, "arguments": call.arguments_text}
        sent = {"id": call.id, "type": "function", "function": function}
        raw.setdefault("tool_calls", []).append(sent | _attached(use, _STANDARD_IN_CALL))
    raw |= _attached(message, _STANDARD)
    raw |= {name: plain_text(raw[name]) for name in _TEXT_FIELDS if name in raw}
    return replace(
        bill,
        raw=[raw],
        calls=calls,
        text=text,
        reasoning=raw.get("reasoning") or raw.get("reasoning_content") or "",
        stop="refused" if message.get("refusal") else stop,
        refusal=plain_text(message.get("refusal")),
    )


def _attached(item: Json, standard: tuple[str, ...]) -> Json:
    return {name: value for name, value in item.items() if name not in standard and value is not None}
