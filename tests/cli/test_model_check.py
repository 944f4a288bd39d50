"""`cyoa doctor --model`."""

import re
from types import SimpleNamespace

import pytest

from cyoa_agent.cli.commands.doctor import check_model, model_named
from cyoa_agent.devtools.mock_llm.exchange import Answer
from cyoa_agent.devtools.mock_llm.rules import Cache
from cyoa_agent.llm import probe
from tests.support.stand_in import KEY, MODELS, cyoa


def findings(name):
    return {each.check: each for each in check_model(model_named(name, None))}


def test_it_says_the_cost_first_and_then_makes_two_requests(rig):
    result = cyoa("doctor", "--model", "opus", "--rom", "practice", "--json")
    last = result.json["checks"][-4:]
    assert [(each["check"], each["status"]) for each in last] == [
        (name, "ok") for name in ("key", "tool call", "cache", "price")
    ]
    assert rig.service.requests == 2
    assert rig.service.billed_usd < float(re.search(r"at most \$(\d+\.\d+)", result.err)[1]) < 0.2
    assert f"this check cost ${rig.service.billed_usd:.4f}" in last[-1]["detail"]


@pytest.mark.parametrize("answers", ["tools", "json_schema"])
@pytest.mark.parametrize(
    "model", [*MODELS.values(), "gemini-3.5-flash", "deepseek-v4-pro", "ollama:qwen3:8b"]
)
def test_a_sound_model_passes(rig, model, answers):
    assert {each.status for each in findings(rig.tier(model, answers=answers)).values()} == {"ok"}


@pytest.mark.parametrize(("fault", "said"), [("bad-key", "key was refused"), ("daily-quota", "daily quota")])
def test_a_failure_is_named_at_once_without_the_key(rig, fault, said):
    rig.service.next_faults.append(fault)
    key = findings("sonnet")["key"]
    assert (key.status, rig.service.requests) == ("problem", 1)
    assert said in key.detail and KEY not in key.detail


def test_no_call_no_cache_and_no_price_each_name_their_fix(rig, monkeypatch):
    use = Cache.use
    monkeypatch.setattr(Cache, "use", lambda self, request, now: use(Cache(), request, now))
    monkeypatch.setattr(type(rig.service), "_answer", lambda *_: Answer(text="Ready."))
    found = findings("claude-novel-9")
    assert "answers: json_schema" in found["tool call"].detail
    assert found["cache"].status == "problem"
    assert found["price"].detail.startswith("unknown") and "$" not in found["price"].detail


def test_a_missing_key_sends_nothing(rig, monkeypatch):
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    assert "ANTHROPIC_API_KEY is not set" in findings("sonnet")["key"].detail
    assert rig.service.requests == 0


@pytest.mark.parametrize(
    ("parameters", "said"), [(3, "8 s, and the first 12 s"), (8, "18 s, and the first 124 s")]
)
def test_it_says_how_long_a_local_turn_will_take(rig, monkeypatch, parameters, said):
    """The server reads 25 tokens a second and writes 8. The turns have 150 and 12, or 250 and 60."""
    rig.service.context, rig.service.parameters = 16_384, parameters * 10**9

    def monotonic():
        return sum(
            (each.bill.prompt - each.bill.read) / 25 + each.output_tokens / 8 for each in rig.service.served
        )

    monkeypatch.setattr(probe, "time", SimpleNamespace(monotonic=monotonic))
    assert said in findings("llamacpp:any")["speed"].detail
    assert "speed" not in findings("sonnet")
