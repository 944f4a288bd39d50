"""Where the services that speak Chat Completions differ. A model's id says whose it is."""

import json
import re

from cyoa_agent.devtools.mock_llm.exchange import (
    Answer,
    Bill,
    ParsedRequest,
    Rejected,
    require,
    sign,
    text_of,
)
from cyoa_agent.devtools.mock_llm.prices import BYOK_FEE, price
from cyoa_agent.devtools.mock_llm.responses_api import usage
from cyoa_agent.devtools.mock_llm.rules import rules_for
from cyoa_agent.llm.messages import Json

NO_LIMIT = 64_000


class Dialect:
    """A plain compatible server, such as llama.cpp."""

    def check_settings(self, body: Json) -> None:
        """Reject what the service does not take."""

    def schema(self, body: Json) -> Json | None:
        """The schema that the answer will fit. In JSON mode the model knows only one that its prompt has."""
        wanted = body.get("response_format", {})
        if wanted.get("type") != "json_object":
            return dict(wanted["json_schema"]["schema"]) if "json_schema" in wanted else None
        prompt = "\n".join(text_of(message.get("content")) for message in body["messages"])
        require("json" in prompt.lower(), "Prompt must contain the word 'json' in some form.")
        found = re.search(r'\{"type": ?"object"', prompt)
        return dict(json.JSONDecoder().raw_decode(prompt, found.start())[0]) if found else {"properties": {}}

    def blocked(self, choice: Json) -> Json:
        """The choice that a filter has stopped."""
        return choice

    def output_limit(self, body: Json) -> int:
        return int(body.get("max_tokens") or body.get("max_completion_tokens") or NO_LIMIT)

    def hidden_thinking(self, body: Json) -> int:
        """The tokens that it thinks before any answer, and does not show."""
        return 0

    def check_reply(self, message: Json) -> None:
        """Check an earlier reply that a request sends back."""

    def attach(self, message: Json, answer: Answer) -> None:
        """Add its own fields to a reply."""
        message["reasoning"] = answer.reasoning

    def usage(self, request: ParsedRequest, bill: Bill, shown: int, hidden: int) -> Json:
        return usage(bill, shown + hidden, "prompt_tokens", "completion_tokens")

    def error(self, rejected: Rejected) -> object:
        return {"error": {"message": str(rejected), "code": rejected.status, **rejected.details}}


class OpenAI(Dialect):
    def output_limit(self, body: Json) -> int:
        require("max_tokens" not in body, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens'.")
        return super().output_limit(body)

    def attach(self, message: Json, answer: Answer) -> None:
        message |= {"refusal": None, "annotations": []}


class OpenRouter(Dialect):
    def check_settings(self, body: Json) -> None:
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
    def check_settings(self, body: Json) -> None:
        """Google's docs give the rule. The error's words are made up."""
        if body.get("reasoning_effort") == "none":
            require(re.match(r"gemini-2\.5-flash", body["model"]), "This model must think.")

    def blocked(self, choice: Json) -> Json:
        return {"index": 0, "finish_reason": "content_filter: PROHIBITED_CONTENT"}

    def hidden_thinking(self, body: Json) -> int:
        return 600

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

    def check_settings(self, body: Json) -> None:
        kind = body.get("response_format", {}).get("type")
        require(kind != "json_schema", "This response_format type is unavailable now")

    def hidden_thinking(self, body: Json) -> int:
        """The amounts are made up. Its default effort is `high`."""
        if body.get("thinking", {}).get("type") == "disabled":
            return 0
        return 50 if body.get("reasoning_effort") in ("minimal", "low") else 1_000

    def output_limit(self, body: Json) -> int:
        return int(body.get("max_tokens") or NO_LIMIT)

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
    def output_limit(self, body: Json) -> int:
        return int(body.get("max_tokens") or NO_LIMIT)

    def hidden_thinking(self, body: Json) -> int:
        """GPT-OSS ignores a request not to think (docs.ollama.com/capabilities/thinking)."""
        least = "low" if body["model"].startswith("gpt-oss") else "none"
        return 0 if body.get("reasoning_effort") == least else 3_000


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
