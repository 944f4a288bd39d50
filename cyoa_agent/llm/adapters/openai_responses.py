"""OpenAI's Responses API, with nothing stored on the server."""

from cyoa_agent.llm import errors
from cyoa_agent.llm.adapters import unstreamed
from cyoa_agent.llm.adapters.openai_sdk import OpenAIAdapter, as_provider_errors, read_usage
from cyoa_agent.llm.cache_watch import digest
from cyoa_agent.llm.messages import Call, Json, Message, Part, Prompt, Reply, Stop, parse_arguments
from cyoa_agent.llm.providers import caches_at_breakpoints

_ENDS = ("response.completed", "response.incomplete", "response.failed")


class ResponsesAdapter(OpenAIAdapter):
    cache_seconds: float | None = 1800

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
        if model.effort:
            body["reasoning"] = {"effort": model.effort, "summary": "auto"}
            body["include"] = ["reasoning.encrypted_content"]
        if prompt.schema:
            body["text"] = {"format": {"type": "json_schema", "name": "answer", "schema": prompt.schema}}
        else:
            function = {"type": "function", "strict": False}
            body["tools"] = [
                {**function, "name": tool.name, "description": tool.description, "parameters": tool.schema}
                for tool in prompt.tools
            ]
        return body

    def send(self, body: Json) -> Reply:
        with as_provider_errors(), self._client.responses.create(**body, stream=True) as stream:
            if whole := unstreamed(stream.response):
                return _reply(whole)
            ends: list[Json] = [
                event.to_dict(warnings=False) for event in stream if event.type in (*_ENDS, "error")
            ]
            if not ends:
                raise errors.cut_short()
            if ends[0]["type"] == "error" or ends[0]["response"].get("error"):
                raise errors.from_response(200, ends[0].get("response", ends[0]), {})
            return _reply(ends[0]["response"])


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


def _reply(response: Json) -> Reply:
    output = response["output"]
    said = [part for item in output if item["type"] == "message" for part in item["content"]]
    thought = [part for item in output if item["type"] == "reasoning" for part in item.get("summary") or ()]
    unfinished = (response.get("incomplete_details") or {}).get("reason")
    stop: Stop = "truncated" if response.get("status") == "incomplete" else "done"
    if unfinished == "content_filter" or any(part["type"] == "refusal" for part in said):
        stop = "refused"
    return Reply(
        # With nothing stored, reasoning can be sent back only if it came with its content.
        raw=[item for item in output if item["type"] != "reasoning" or item.get("encrypted_content")],
        calls=tuple(
            Call(item["call_id"], item["name"], parse_arguments(item["arguments"]))
            for item in output
            if item["type"] == "function_call"
        ),
        text="\n".join(part["text"] for part in said if part["type"] == "output_text"),
        reasoning="\n".join(part["text"] for part in thought),
        stop=stop,
        usage=read_usage(response.get("usage"), "input_tokens", "output_tokens"),
    )
