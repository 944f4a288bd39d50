"""The Chat Completions API, as OpenRouter, Ollama and llama.cpp speak it."""

import json

from cyoa_agent.llm import errors
from cyoa_agent.llm.adapters.openai_sdk import OpenAIAdapter, as_provider_errors, read_usage
from cyoa_agent.llm.cache_watch import digest
from cyoa_agent.llm.messages import Call, Json, Message, Part, Prompt, Reply, Stop, parse_arguments
from cyoa_agent.llm.model import Model
from cyoa_agent.llm.providers import claude_version

_STOPS: dict[str, Stop] = {"length": "truncated", "content_filter": "refused"}


class ChatAdapter(OpenAIAdapter):
    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._sets_breakpoints = model.provider == "openrouter" and claude_version(model.id) is not None
        self.cache_seconds: float | None = (
            300 if self._sets_breakpoints or model.provider == "openai" else None
        )

    def body(self, prompt: Prompt) -> Json:
        model = self._model
        marked = [{"type": "text", "text": prompt.system, "cache_control": {"type": "ephemeral"}}]
        system = {"role": "system", "content": marked if self._sets_breakpoints else prompt.system}
        messages = [each for message in prompt.messages for each in self._messages(message)]
        limit = "max_completion_tokens" if model.provider == "openai" else "max_tokens"
        body: Json = {"model": model.id, limit: model.max_output, "messages": [system, *messages]}
        if model.effort:
            body["reasoning_effort"] = model.effort
        if model.provider == "openrouter":  # A session stays with one host, and so with its cache.
            body["extra_body"] = {"session_id": f"cyoa-{digest(prompt.system)}"}
        if self._sets_breakpoints:
            body["extra_body"]["cache_control"] = {"type": "ephemeral"}
        if prompt.schema:
            named = {"name": "answer", "schema": prompt.schema}
            body["response_format"] = {"type": "json_schema", "json_schema": named}
        else:
            functions = (
                {"name": t.name, "description": t.description, "parameters": t.schema} for t in prompt.tools
            )
            body["tools"] = [{"type": "function", "function": function} for function in functions]
        return body

    def send(self, body: Json) -> Reply:
        with as_provider_errors():
            response: Json = self._client.chat.completions.create(**body).to_dict(warnings=False)
            choice = (response.get("choices") or [{}])[0]
            if error := response.get("error") or choice.get("error"):
                raise errors.from_response(200, error, {})
            if choice.get("finish_reason") == "error":
                raise errors.cut_short()
            return _reply(choice, response.get("usage"), len(body["messages"]))

    def _messages(self, message: Message) -> list[Json]:
        """A tool's result cannot hold an image here, so that goes in the user's message after it."""
        if isinstance(message, Reply):
            return message.raw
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


def _reply(choice: Json, usage: Json | None, position: int) -> Reply:
    message = choice["message"]
    calls: list[Call] = []
    for call in message.get("tool_calls") or ():
        call_id = call.get("id")
        if not call_id or any(
            earlier.id == call_id for earlier in calls
        ):  # Local servers omit or repeat ids.
            call_id = f"call_{position}_{len(calls)}"
        function = call["function"]
        calls.append(Call(call_id, function.get("name") or "", parse_arguments(function.get("arguments"))))
    text = message.get("content") or ""
    raw: Json = {"role": "assistant", "content": text or None}
    if calls:
        raw["tool_calls"] = [_sent_back(call) for call in calls]
    if message.get("reasoning_details"):
        raw["reasoning_details"] = message["reasoning_details"]
    return Reply(
        raw=[raw],
        calls=tuple(calls),
        text=text,
        reasoning=message.get("reasoning") or message.get("reasoning_content") or "",
        stop="refused" if message.get("refusal") else _STOPS.get(choice.get("finish_reason", ""), "done"),
        usage=read_usage(usage, "prompt_tokens", "completion_tokens"),
        billed_usd=(usage or {}).get("cost"),
    )


def _sent_back(call: Call) -> Json:
    """Servers parse old calls for their templates, and fail on arguments that are not JSON."""
    arguments = json.dumps(call.arguments or {}, ensure_ascii=False)
    return {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": arguments}}
