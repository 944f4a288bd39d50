"""A server that cuts prompts stops the run. One that only counts in an odd way does not."""

from dataclasses import replace

import pytest

from cyoa_agent.devtools.mock_llm import chat_api
from cyoa_agent.devtools.mock_llm.exchange import Bill, count


@pytest.mark.parametrize(
    ("model", "context"),
    [*(("ollama:qwen3:8b", context) for context in (2048, 3000, 4096, 4500)), ("openai:our-model", 6000)],
)
def test_a_cut_stops_the_run_with_its_fix_and_the_run_goes_on_after_that(rig, model, context):
    rig.service.context = context
    tier = rig.tier(model, api="chat", context=16384, prices={"input": 0, "output": 0})
    report = rig.play(tier, "--escalate", "sonnet", turns=12).json
    assert "cut the prompt" in report["reason"] and "OLLAMA_CONTEXT_LENGTH=16384" in report["reason"]
    assert (report["status"], list(report["models"])) == ("paused", [model])
    assert not any(served.was_cut for served in rig.service.served[: len(rig.entries("reply"))])
    rig.service.context = 0
    rig.assert_as_recorded(rig.resume(turns=12), 12)


def test_a_cut_that_is_too_small_to_show_in_its_own_count_is_noticed_at_the_next_request(rig):
    rig.service.context = 5000
    report = rig.play(rig.tier("ollama:qwen3:8b", context=16384), turns=12).json
    assert "cut the prompt" in report["reason"]
    assert sum(served.was_cut for served in rig.service.served[: len(rig.entries("reply"))]) <= 1


def without_cached(bill, body):
    return Bill(max(bill.prompt - bill.read, 1))


def without_old_thinking(bill, body):
    """As Qwen's template, which keeps only the thinking since the user's last message."""
    last = max(index for index, message in enumerate(body["messages"]) if message["role"] == "user")
    return Bill(bill.prompt - sum(count(each.get("reasoning", "")) - 1 for each in body["messages"][:last]))


def terse(bill, body):
    """Six characters a token."""
    return Bill(bill.prompt // 2)


@pytest.mark.parametrize("counted", [without_cached, without_old_thinking, terse, lambda bill, body: Bill(1)])
def test_an_odd_count_is_no_cut(rig, monkeypatch, counted):
    render = chat_api.render

    def oddly(request, answer, bill):
        answer = replace(answer, reasoning="Hm. " * 300)
        return render(request, answer, counted(bill, rig.service.last_body))

    monkeypatch.setattr(chat_api, "render", oddly)
    rig.assert_as_recorded(rig.play(rig.tier("ollama:small"), turns=12), 12)
    assert rig.service.requests - len(rig.entries("reply")) <= 4, "few requests go to testing the server"


def test_an_advisor_whose_prompt_is_cut_stops_the_run_too(rig, monkeypatch):
    render = chat_api.render
    monkeypatch.setattr(chat_api, "render", lambda request, answer, bill: render(request, answer, Bill(258)))
    report = rig.play(rig.tier(advisor="local", chapter_tokens=500), turns=6).json
    assert "ollama:qwen3:8b: the server cut the prompt" in report["reason"]
