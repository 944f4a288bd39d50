"""The stand-in's side of OpenAI's Responses API."""

from cyoa_agent.devtools.mock_llm.exchange import Answer, Bill, ParsedRequest, Rendered, count, sign, text_of
from cyoa_agent.devtools.mock_llm.rules import Rejected, require, require_known, require_name, rules_for
from cyoa_agent.llm.messages import Json

_PARAMETERS = """model input instructions tools tool_choice parallel_tool_calls max_output_tokens reasoning
include store stream text prompt_cache_key prompt_cache_options metadata truncation service_tier
temperature"""
LIFETIME = 1800


def parse(body: Json) -> ParsedRequest:
    require_known(body, _PARAMETERS)
    rules = rules_for(body["model"])
    require("reasoning" not in body or rules.reasoning, "reasoning is not supported by this model")
    if body.get("reasoning", {}).get("effort") == "none" and not rules.effort_none:
        raise Rejected(f"Unsupported value: 'none' is not supported with the '{body['model']}' model.")
    if "temperature" in body and rules.reasoning and body.get("reasoning", {}).get("effort") != "none":
        raise Rejected("Unsupported parameter: 'temperature' is not supported with this model.")
    request = ParsedRequest(
        body["model"], max_output=body.get("max_output_tokens", 128_000), paid_writes=rules.breakpoints
    )
    request.schema = body.get("text", {}).get("format", {}).get("schema")
    request.add_settings([body.get("reasoning"), body.get("text")])
    for tool in body.get("tools", ()):
        require("name" in tool, "missing required parameter: tools[].name")
        request.add(tool)
    if body.get("instructions"):
        request.add(body["instructions"])
    items = [{"role": "user", "content": body["input"]}] if isinstance(body["input"], str) else body["input"]
    _check_order(items)
    for item in items:
        content = item.get("content")
        marked = isinstance(content, list) and any("prompt_cache_breakpoint" in part for part in content)
        require(rules.breakpoints or not marked, "prompt_cache_breakpoint is not supported by this model")
        if item.get("type") == "function_call" or item.get("role") == "assistant":
            request.add_text("assistant", item.get("call_id") or text_of(item["content"]))
        elif item.get("type") == "function_call_output" or item.get("role") == "user":
            request.add_text("user", text_of(item.get("output") or item.get("content")))
        request.add(item, LIFETIME if marked or not rules.breakpoints else None)
    request.set_final_breakpoint(LIFETIME)
    return request


def _check_order(items: list[Json]) -> None:
    calls = sorted(item["call_id"] for item in items if item.get("type") == "function_call")
    outputs = sorted(item["call_id"] for item in items if item.get("type") == "function_call_output")
    require(calls == outputs, "each function call needs one tool output, and each output its call")
    for item, after in zip(items, [*items[1:], {}], strict=True):
        if item.get("type") == "function_call":
            require_name(item["name"])
            require(isinstance(item["arguments"], str), "input[].arguments: expected a string")
        if item.get("type") == "reasoning":
            followed = after.get("type") == "function_call" or after.get("role") == "assistant"
            require(followed, "a reasoning item was provided without its required following item")
            intact = item.get("encrypted_content") == sign(item["id"])
            require(
                intact, "items are not persisted when store is false, and the encrypted content is not valid"
            )


def render(request: ParsedRequest, answer: Answer, bill: Bill) -> Rendered:
    output: list[Json] = []
    if answer.reasoning:
        name, summary = f"rs_{request.content}", [{"type": "summary_text", "text": answer.reasoning}]
        output.append({"type": "reasoning", "id": name, "summary": summary, "encrypted_content": sign(name)})
    if answer.text or answer.stop == "refused":
        said: Json = {"type": "output_text", "text": answer.text, "annotations": []}
        content = [{"type": "refusal", "refusal": "I can't help."} if answer.stop == "refused" else said]
        output.append(
            {"type": "message", "id": f"msg_{request.content}", "role": "assistant", "content": content}
        )
    for call_id, tool, arguments in answer.numbered_calls("call"):
        output.append({"type": "function_call", "call_id": call_id, "name": tool, "arguments": arguments})
    tokens = sum(request.split_output(sum(map(count, output))))
    status = "incomplete" if answer.stop == "truncated" else "completed"
    begun = {"id": f"resp_{request.content}", "object": "response", "model": request.model, "output": []}
    whole = {
        **begun,
        "status": status,
        "incomplete_details": {"reason": "max_output_tokens"} if status == "incomplete" else None,
        "output": output,
        "usage": usage(bill, tokens, "input_tokens", "output_tokens"),
    }
    events: list[Json] = [
        {"type": "response.created", "response": {**begun, "status": "in_progress"}},
        *({"type": "response.output_item.done", "output_index": n, "item": i} for n, i in enumerate(output)),
        {"type": f"response.{status}", "response": whole},
    ]
    return Rendered(whole, [{**event, "sequence_number": n} for n, event in enumerate(events)], tokens)


def usage(bill: Bill, tokens: int, prompt: str, output: str) -> Json:
    details = {"cached_tokens": bill.read, "cache_write_tokens": bill.written}
    return {
        prompt: bill.prompt,
        f"{prompt}_details": details,
        output: tokens,
        "total_tokens": bill.prompt + tokens,
    }


def error(rejected: Rejected, model: str) -> Json:
    details = {"message": rejected.message, "type": rejected.code or rejected.kind, "code": rejected.code}
    return {"type": "error", "error": details | rejected.details}
