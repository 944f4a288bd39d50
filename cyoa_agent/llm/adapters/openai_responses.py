"""OpenAI's Responses API, with nothing stored on the server."""

from dataclasses import replace

from cyoa_agent.llm import errors
from cyoa_agent.llm.adapters.openai_sdk import OpenAIAdapter
from cyoa_agent.llm.adapters.sdk import Receipt, unstreamed
from cyoa_agent.llm.cache_watch import digest
from cyoa_agent.llm.messages import (
    Json,
    Message,
    Part,
    Prompt,
    Reply,
    Stop,
    arguments_text,
    plain_text,
    read_calls,
    well_formed,
)
from cyoa_agent.llm.providers import caches_at_breakpoints

_ENDS = ("response.completed", "response.incomplete", "response.failed")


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
        items = [item for message in prompt.messages for item in _items(message)]
        body: Json = {
            "model": model.id,
            "max_output_tokens": model.max_output,
            "input": [{"role": "developer", "content": [system]}, *items],
            "store": False,
            "prompt_cache_key": f"cyoa-{digest(prompt.system)}",
        }
        self._put_effort(body)
        if prompt.schema:
            body["text"] = {"format": {"type": "json_schema", "name": "answer", "schema": prompt.schema}}
        else:
            function = {"type": "function", "strict": False}
            body["tools"] = [
                {**function, "name": tool.name, "description": tool.description, "parameters": tool.schema}
                for tool in prompt.tools
            ]
        return body

    def _put_effort(self, body: Json) -> None:
        if self._effort:
            body["reasoning"] = {"effort": self._effort, **({"summary": "auto"} if self._summaries else {})}
            body["include"] = ["reasoning.encrypted_content"]

    def _adapt(self, body: Json, complaint: str) -> bool:
        if "summar" in complaint and body.get("reasoning", {}).pop("summary", None):
            self._summaries = False
            return True
        if '"param": "stream"' in complaint and self._streams:
            self._streams = False
            return True
        return super()._adapt(body, complaint)

    def _exchange(self, body: Json, receipt: Receipt) -> Reply:
        response: Json
        if self._streams:
            response = self._stream(body, receipt)
        else:
            response = self._client.responses.create(**body).to_dict(warnings=False)
        receipt.seen = self._read_bill(response, "input_tokens", "output_tokens")
        receipt.final = receipt.seen is not None
        if response.get("error") or response.get("status") == "failed":
            raise errors.from_response(200, response.get("error"), {})
        return _reply(well_formed(response), receipt.seen or Reply([]), len(body["input"]))

    def _stream(self, body: Json, receipt: Receipt) -> Json:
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


def _items(message: Message) -> list[Json]:
    return message.raw if isinstance(message, Reply) else [_item(part) for part in message]


def _item(part: Part) -> Json:
    content: list[Json] = [{"type": "input_text", "text": part.text}]
    if part.image:
        content.append({"type": "input_image", "image_url": part.image_url, "detail": "auto"})
    if not part.call_id:
        return {"role": "user", "content": content}
    output = content if part.image else part.text
    return {"type": "function_call_output", "call_id": part.call_id, "output": output}


def _reply(response: Json, bill: Reply, position: int) -> Reply:
    output = [item for item in response["output"] if isinstance(item, dict)]
    uses = [item for item in output if item.get("type") == "function_call"]
    calls = read_calls(
        ((use.get("call_id"), use.get("name"), use.get("arguments")) for use in uses), position
    )
    for use, call in zip(uses, calls, strict=True):
        as_sent = call.arguments and isinstance(use.get("arguments"), str)
        arguments = use["arguments"] if as_sent else arguments_text(call)
        use.update(call_id=call.id, name=call.name, arguments=arguments)
    said = [item.get("content") for item in output if item.get("type") == "message"]
    parts = [part for content in said if isinstance(content, list) for part in content]
    refusals = [part for part in parts if isinstance(part, dict) and part.get("type") == "refusal"]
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
