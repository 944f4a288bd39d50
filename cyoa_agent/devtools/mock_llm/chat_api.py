"""The stand-in's side of the Chat Completions API, with OpenRouter's rules for caching Claude.

A `Dialect` holds what one service does differently. A model's id says whose it is.
"""

import json
import re

from cyoa_agent.devtools.mock_llm.exchange import Answer, Bill, ParsedRequest, Rendered, count, sign, text_of
from cyoa_agent.devtools.mock_llm.responses_api import usage
from cyoa_agent.devtools.mock_llm.rules import Rejected, load, price, require, require_name, rules_for
from cyoa_agent.llm.messages import Json

LIFETIME = 300
_STOPS = {"truncated": "length", "refused": "content_filter"}
NO_LIMIT = 64_000
BYOK_FEE = 0.05
"""OpenRouter's share of what the upstream charges to the user's own key."""


def parse(body: Json) -> ParsedRequest:
    model = body["model"]
    require(not body.get("stream"), "the stand-in does not stream chat completions")
    require(body.get("tools") != [], "Invalid 'tools': empty array.")
    rules = rules_for(model)
    if not rules.chat_tools_with_reasoning and body.get("tools"):
        require(body.get("reasoning_effort") == "none", "use the Responses API for tools with reasoning")
    dialect = dialect_of(model)
    limit = next(filter(None, map(body.get, dialect.output_limits)), NO_LIMIT)
    request = ParsedRequest(model, schema=_schema(body), max_output=int(limit), paid_writes=rules.is_claude)
    dialect.apply_settings(body, request)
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


def _schema(body: Json) -> Json | None:
    """The schema that the answer will fit. In JSON mode the model knows only one that its prompt has."""
    wanted = body.get("response_format", {})
    if wanted.get("type") != "json_object":
        return dict(wanted["json_schema"]["schema"]) if "json_schema" in wanted else None
    prompt = "\n".join(text_of(message.get("content")) for message in body["messages"])
    require("json" in prompt.lower(), "Prompt must contain the word 'json' in some form.")
    found = re.search(r'\{"type": ?"object"', prompt)
    return dict(json.JSONDecoder().raw_decode(prompt, found.start())[0]) if found else {"properties": {}}


def _check_message(request: ParsedRequest, message: Json, calls: list[str]) -> list[str]:
    """Check one message, and return the calls that still lack a result."""
    role, text = message["role"], text_of(message.get("content"))
    if role == "tool":
        require(message["tool_call_id"] in calls, "a tool message must answer a preceding tool call")
        require(isinstance(message["content"], str), "a tool message holds only text")
        request.add_text("user", text)
        return [call for call in calls if call != message["tool_call_id"]]
    require(not calls, "each tool call must be followed by a tool message")
    made = message.get("tool_calls", ())
    require(text or made or isinstance(message.get("content"), list), "a message must have content")
    for call in made:
        load(call["function"]["arguments"])
        require_name(call["function"]["name"])
    if role == "user":
        request.add_text("user", text)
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
    shown, hidden = request.split_output(count(message))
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


class Dialect:
    """A plain compatible server, such as llama.cpp."""

    output_limits: tuple[str, ...] = ("max_tokens", "max_completion_tokens")
    """The parameters that it heeds."""

    def blocked(self, choice: Json) -> Json:
        """The choice that a filter has stopped."""
        return choice

    def apply_settings(self, body: Json, request: ParsedRequest) -> None:
        """Reject those that the service does not take, and set how long it thinks."""

    def check_reply(self, message: Json) -> None:
        """Check an earlier reply that a request sends back."""

    def attach(self, message: Json, answer: Answer) -> None:
        """Add its own fields to a reply."""
        message["reasoning"] = answer.reasoning

    def usage(self, request: ParsedRequest, bill: Bill, shown: int, hidden: int) -> Json:
        return usage(bill, shown + hidden, "prompt_tokens", "completion_tokens")

    def error(self, rejected: Rejected) -> object:
        return {"error": {"message": rejected.message, "code": rejected.status, **rejected.details}}


class OpenAI(Dialect):
    def apply_settings(self, body: Json, request: ParsedRequest) -> None:
        require("max_tokens" not in body, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens'.")

    def attach(self, message: Json, answer: Answer) -> None:
        message |= {"refusal": None, "annotations": []}


class OpenRouter(Dialect):
    def apply_settings(self, body: Json, request: ParsedRequest) -> None:
        allowed = body.get("reasoning_effort") != "none" or rules_for(body["model"]).effort_none
        require(allowed, "Reasoning is mandatory for this endpoint and cannot be disabled.")

    def usage(self, request: ParsedRequest, bill: Bill, shown: int, hidden: int) -> Json:
        usd, byok = price(request.model, bill, shown + hidden), "byok" in request.account
        return super().usage(request, bill, shown, hidden) | {
            "cost": usd * BYOK_FEE if byok else usd,
            "is_byok": byok,
            "cost_details": {"upstream_inference_cost": usd},
        }


class Gemini(Dialect):
    def apply_settings(self, body: Json, request: ParsedRequest) -> None:
        """Google's docs give the rule. The error's words are made up."""
        if body.get("reasoning_effort") == "none":
            require(re.match(r"gemini-2\.5-flash", body["model"]), "This model must think.")
        request.hidden_thinking = 600

    def blocked(self, choice: Json) -> Json:
        return {"index": 0, "finish_reason": "content_filter: PROHIBITED_CONTENT"}

    def check_reply(self, message: Json) -> None:
        for call in message.get("tool_calls", ()):
            signed = call.get("extra_content") == _thought_signature(call)
            require(signed, "Function call is missing a thought_signature in functionCall parts.")

    def attach(self, message: Json, answer: Answer) -> None:
        for call in message.get("tool_calls", ()):
            call["extra_content"] = _thought_signature(call)

    def usage(self, request: ParsedRequest, bill: Bill, shown: int, hidden: int) -> Json:
        return super().usage(request, bill, shown, 0) | {"total_tokens": bill.prompt + shown + hidden}

    def error(self, rejected: Rejected) -> object:
        return [super().error(rejected)]


class DeepSeek(Dialect):
    """From api-docs.deepseek.com/guides/thinking_mode, and UKGovernmentBEIS/inspect_ai#4916."""

    output_limits = ("max_tokens",)

    def apply_settings(self, body: Json, request: ParsedRequest) -> None:
        """The amounts are made up. Its default effort is `high`."""
        kind = body.get("response_format", {}).get("type")
        require(kind != "json_schema", "This response_format type is unavailable now")
        if body.get("thinking", {}).get("type") != "disabled":
            request.hidden_thinking = 50 if body.get("reasoning_effort") in ("minimal", "low") else 1_000

    def check_reply(self, message: Json) -> None:
        kept = "reasoning_content" in message or not message.get("tool_calls")
        require(kept, "The reasoning_content in the thinking mode must be passed back to the API.")

    def attach(self, message: Json, answer: Answer) -> None:
        message["reasoning_content"] = answer.reasoning

    def usage(self, request: ParsedRequest, bill: Bill, shown: int, hidden: int) -> Json:
        return {
            "prompt_tokens": bill.prompt,
            "prompt_cache_hit_tokens": bill.read,
            "prompt_cache_miss_tokens": bill.prompt - bill.read,
            "completion_tokens": shown + hidden,
            "total_tokens": bill.prompt + shown + hidden,
        }


class OllamaThinker(Dialect):
    output_limits = ("max_tokens",)

    def apply_settings(self, body: Json, request: ParsedRequest) -> None:
        """GPT-OSS ignores a request not to think (docs.ollama.com/capabilities/thinking)."""
        least = "low" if body["model"].startswith("gpt-oss") else "none"
        request.hidden_thinking = 0 if body.get("reasoning_effort") == least else 3_000


_DIALECTS = {
    r"/": OpenRouter(),
    r"^(qwen3|gpt-oss).*:": OllamaThinker(),
    r"^gemini-": Gemini(),
    r"^deepseek-": DeepSeek(),
    r"^(gpt-[5-9]|o\d)": OpenAI(),
}


def dialect_of(model: str) -> Dialect:
    return next((each for pattern, each in _DIALECTS.items() if re.search(pattern, model)), Dialect())


def _thought_signature(call: Json) -> Json:
    return {"google": {"thought_signature": sign(call["id"])}}
