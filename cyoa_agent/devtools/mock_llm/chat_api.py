"""The stand-in's side of the Chat Completions API, with OpenRouter's rules for caching Claude."""

from cyoa_agent.devtools.mock_llm.chat_dialects import dialect_of
from cyoa_agent.devtools.mock_llm.exchange import (
    Answer,
    Bill,
    ParsedRequest,
    Rejected,
    Rendered,
    count,
    load,
    require,
    require_name,
    split_output,
    text_of,
)
from cyoa_agent.devtools.mock_llm.rules import rules_for
from cyoa_agent.llm.messages import Json

LIFETIME = 300
_STOPS = {"truncated": "length", "refused": "content_filter"}


def parse(body: Json) -> ParsedRequest:
    model = body["model"]
    require(not body.get("stream"), "the stand-in does not stream chat completions")
    rules = rules_for(model)
    if not rules.chat_tools_with_reasoning and body.get("tools"):
        require(body.get("reasoning_effort") == "none", "use the Responses API for tools with reasoning")
    request = ParsedRequest(model, min_cached_tokens=rules.min_cached_tokens, paid_writes=rules.is_claude)
    dialect = dialect_of(model)
    request.max_output, request.hidden_thinking = dialect.output_limit(body), dialect.hidden_thinking(body)
    dialect.check_settings(body)
    request.schema = dialect.schema(body)
    for tool in body.get("tools", ()):
        request.add(tool["function"])
    calls: list[str] = []
    for message in body["messages"]:
        calls = _check_message(request, message, calls)
        if message["role"] == "assistant":
            dialect.check_reply(message)
        content = message.get("content")
        marked = isinstance(content, list) and any("cache_control" in part for part in content)
        request.add(message, LIFETIME if marked or not rules.is_claude else None)
        if message["role"] == "system":
            request.system_tokens = request.tokens
    require(not calls, "each tool call must be followed by a tool message")
    if body.get("cache_control"):
        request.set_final_breakpoint(LIFETIME)
    return request


def _check_message(request: ParsedRequest, message: Json, calls: list[str]) -> list[str]:
    """Check one message, and return the calls that still lack a result."""
    role, text = message["role"], text_of(message.get("content"))
    if role == "tool":
        require(message["tool_call_id"] in calls, "a tool message must answer a preceding tool call")
        require(isinstance(message["content"], str), "a tool message holds only text")
        request.hear(text)
        return [call for call in calls if call != message["tool_call_id"]]
    require(not calls, "each tool call must be followed by a tool message")
    made = message.get("tool_calls", ())
    require(text or made or isinstance(message.get("content"), list), "a message must have content")
    for call in made:
        load(call["function"]["arguments"])
        require_name(call["function"]["name"])
    if role == "user":
        request.hear(text)
    elif role == "assistant":
        request.transcript.append((role, " ".join([*(call["id"] for call in made), text]).strip()))
    return [call["id"] for call in made]


def render(request: ParsedRequest, answer: Answer, bill: Bill) -> Rendered:
    message: Json = {"role": "assistant", "content": answer.text or None}
    if answer.calls:
        message["tool_calls"] = [
            {"id": call_id, "type": "function", "function": {"name": name, "arguments": arguments}}
            for call_id, name, arguments in answer.numbered_calls("call")
        ]
    dialect = dialect_of(request.model)
    dialect.attach(message, answer)
    shown, hidden = split_output(request, count(message))
    stop = _STOPS.get(answer.stop, "tool_calls" if answer.calls else "stop")
    choice = {"index": 0, "message": message, "finish_reason": stop}
    whole = {
        "id": f"chatcmpl-{request.content}",
        "object": "chat.completion",
        "model": request.model,
        "choices": [dialect.blocked(choice) if answer.stop == "refused" else choice],
        "usage": dialect.usage(request, bill, shown, hidden),
    }
    return Rendered(whole, [], shown + hidden)


def error(rejected: Rejected, model: str) -> object:
    return dialect_of(model).error(rejected)
