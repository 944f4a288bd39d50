"""Where the services that speak Chat Completions differ. A model's id says whose it is."""

import re

from cyoa_agent.devtools.mock_llm.exchange import Answer, Bill, ParsedRequest, Rejected, require, sign
from cyoa_agent.devtools.mock_llm.prices import BYOK_FEE, price
from cyoa_agent.devtools.mock_llm.responses_api import usage
from cyoa_agent.llm.messages import Json

NO_LIMIT = 64_000


class Dialect:
    """A plain compatible server, such as llama.cpp."""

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
    def usage(self, request: ParsedRequest, bill: Bill, shown: int, hidden: int) -> Json:
        usd, byok = price(request.model, bill, shown + hidden), "byok" in request.account
        return super().usage(request, bill, shown, hidden) | {
            "cost": usd * BYOK_FEE if byok else usd,
            "is_byok": byok,
            "cost_details": {"upstream_inference_cost": usd},
        }


class Gemini(Dialect):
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
        return 0 if body.get("reasoning_effort") == "none" else 3_000


_DIALECTS = {
    r"/": OpenRouter(),
    r"^qwen3.*:": OllamaThinker(),
    r"^gemini-": Gemini(),
    r"^deepseek-": DeepSeek(),
    r"^(gpt-[5-9]|o\d)": OpenAI(),
}


def dialect_of(model: str) -> Dialect:
    return next((each for pattern, each in _DIALECTS.items() if re.search(pattern, model)), Dialect())


def _thought_signature(call: Json) -> Json:
    return {"google": {"thought_signature": sign(call["id"])}}
