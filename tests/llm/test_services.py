"""Each service's own rules, through the real SDKs, with our books held against the stand-in's bill."""

import json
from contextlib import closing
from dataclasses import replace
from typing import get_args

import pytest
from openai.types.responses import ResponseError

from cyoa_agent.devtools.mock_llm import chat_api, faults, messages_api, responses_api
from cyoa_agent.devtools.mock_llm.chat_api import DeepSeek, Gemini
from cyoa_agent.devtools.mock_llm.faults import IN_STREAM, QUOTA_SECONDS, QUOTAS
from cyoa_agent.devtools.mock_llm.rules import Rejected
from cyoa_agent.llm.adapters import connect
from cyoa_agent.llm.errors import ProviderError
from cyoa_agent.llm.messages import Part, Prompt
from cyoa_agent.llm.model import Model
from cyoa_agent.llm.probe import TOOL
from cyoa_agent.llm.tiers import Tier
from cyoa_agent.players.model.player import LAST_TURN
from cyoa_agent.players.model.tools import schema_of
from tests.support.stand_in import KEY, MODELS, cyoa

CLAUDE, GPT, ROUTED = MODELS.values()
GEMINI = "google:gemini-3.5-flash"
DEEPSEEK = "deepseek:deepseek-v3.1-terminus"
CAPS = {CLAUDE: 0.11, GPT: 0.095, ROUTED: 0.095, GEMINI: 0.09, DEEPSEEK: 0.013}
WITH_A_RESTART = 0.135
MAX_OUTPUT = 2500


def assert_honest(rig, result):
    """The books are within 2% of the bill, with nothing in doubt."""
    assert result.json["cost_usd"] == pytest.approx(rig.service.billed_usd, rel=0.02)
    assert result.json["lost_usd"] == 0


def play_to_the_cap(rig, model, cap=None, **settings):
    """Play until a small cap pauses the run. It must have held, and the game must be the recorded one."""
    cap = cap or CAPS[model]
    result = rig.play(rig.tier(model, max_output=MAX_OUTPUT, **settings), "--max-cost", cap)
    assert "--max-cost" in result.json["reason"]
    assert result.json["turns"] >= 2
    assert result.json["state_hash"] == rig.recorded.before_turn(result.json["turns"] + 1).state_hash
    assert rig.service.last_headers["authorization"] == f"Bearer {KEY}"
    assert 0 < rig.service.billed_usd <= cap
    assert_honest(rig, result)
    return result


def test_a_personal_key_is_told_to_name_its_workspace_and_then_plays(rig, monkeypatch):
    rig.service.account = ["personal-key"]
    report = rig.play(name="first").json
    assert "set ANTHROPIC_WORKSPACE_ID" in report["reason"]
    assert (report["cost_usd"], len(rig.service.rejected)) == (0, 1)
    monkeypatch.setenv("ANTHROPIC_WORKSPACE_ID", "wrkspc_1")
    play_to_the_cap(rig, CLAUDE)


def test_a_refusal_resets_the_context_and_names_its_category(rig):
    rig.service.next_faults.extend([None, None, "refused"])
    assert "general_harms" in play_to_the_cap(rig, CLAUDE, WITH_A_RESTART).err
    assert len(rig.entries("chapter")) == 2


def test_our_instructions_follow_a_tool_result_as_user_text(rig):
    play_to_the_cap(rig, CLAUDE, WITH_A_RESTART, chapter_tokens=500)
    second = rig.entries("chapter")[1]
    assert LAST_TURN in rig.reader().turn(second["turn"] - 1).shown.text
    assert f"The plan at turn {second['turn'] - 1}." in second["head"], "the stand-in heeds only user text"


@pytest.mark.parametrize(("model", "thinking"), [(CLAUDE, "adaptive"), ("claude-haiku-5-5", "disabled")])
def test_no_effort_is_the_least_thinking_that_the_model_allows(rig, model, thinking):
    play_to_the_cap(rig, model, 0.0055 if "haiku" in model else None, effort="none")
    assert (rig.service.last_body["thinking"]["type"], rig.service.rejected) == (thinking, [])


@pytest.mark.parametrize("model", [CLAUDE, GPT, ROUTED, GEMINI])
def test_errors_in_mid_stream_cost_the_usage_seen(rig, model):
    rig.service.next_faults.extend([None, *["error-in-200"] * 5])
    play_to_the_cap(rig, model)


def test_an_unverified_organisation_plays_without_summaries(rig):
    rig.service.account = ["unverified"]
    play_to_the_cap(rig, GPT)
    assert len(rig.service.rejected) == 1


def test_a_streamed_code_says_whether_to_wait_or_to_drop_the_prompt(rig, clock):
    rig.service.next_faults.extend([None, "late-rate-limit", None, "invalid-prompt"])
    play_to_the_cap(rig, GPT, WITH_A_RESTART)
    assert clock.sleeps == [2.5]
    assert len(rig.entries("chapter")) == 2


def test_openais_variables_reach_only_openai(rig, monkeypatch):
    monkeypatch.setenv("OPENAI_ORG_ID", "org-mine")
    monkeypatch.setenv("OPENAI_PROJECT_ID", "proj-mine")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "Authorization: Bearer gateway-mine\nX-Team: team-mine")
    play_to_the_cap(rig, ROUTED)
    assert "mine" not in json.dumps(rig.service.last_headers)
    rig.play(GPT, turns=1, name="openai")
    assert json.dumps(rig.service.last_headers).count("mine") == 4


def test_the_upstreams_charge_to_the_users_own_key_counts(rig):
    rig.service.account = ["byok"]
    play_to_the_cap(rig, ROUTED)


def test_openrouters_errors_are_free_and_quote_the_upstream(rig):
    rig.service.next_faults.extend([None, "upstream-error"])
    assert "The upstream's own words." in play_to_the_cap(rig, ROUTED, WITH_A_RESTART).err


def test_the_free_tier_costs_nothing_and_goes_on_after_moderation(rig):
    rig.service.next_faults.extend([None, None, "moderation"])
    result = rig.play("free", "--max-cost", 0, turns=3)
    rig.assert_as_recorded(result, 3)
    assert (result.json["model_id"], result.json["cost_usd"]) == ("openrouter:openrouter/free", 0)
    assert "moderation" in result.err and "key was refused" not in result.err


def test_gemini_gets_its_signatures_back_and_its_thinking_is_booked(rig, clock):
    rig.service.next_faults.extend([None, "daily-quota"])
    result = play_to_the_cap(rig, GEMINI)
    assert (rig.service.rejected, clock.sleeps) == ([], [QUOTA_SECONDS])
    assert "daily quota" in result.err
    assert result.json["tokens"]["output"] > 600 * len(rig.service.served)


@pytest.mark.parametrize("through_openai", [False, True])
def test_deepseek_gets_its_reasoning_back_and_a_limit_that_it_reads(rig, through_openai):
    rig.service.next_faults.extend([None, "rambling"])
    prices = {"input": 0.27, "cache_read": 0.13, "output": 0.95}
    if through_openai:
        play_to_the_cap(rig, "openai:deepseek-v3.1-terminus", 0.014, api="chat", prices=prices)
    else:
        play_to_the_cap(rig, DEEPSEEK)
    assert rig.service.rejected == []
    assert max(served.output_tokens for served in rig.service.served) == MAX_OUTPUT


def test_a_thinking_model_on_ollama_answers_or_the_fix_is_named(rig):
    result = rig.play("local", turns=2)
    rig.assert_as_recorded(result, 2)
    assert_honest(rig, result)
    thinking = rig.play(rig.tier("ollama:qwen3:8b", effort="high"), turns=1, name="thinking")
    assert "lower `effort` or a higher `max_output`" in thinking.err


def test_a_daily_quota_that_asks_for_seconds_is_tried_for_a_whole_day(rig, clock):
    rig.service.next_faults.extend(["daily-quota"] * 30)
    rig.assert_as_recorded(rig.play(GEMINI, turns=1), 1)
    assert sum(clock.sleeps) > 86_400


def test_a_quota_is_waited_out_in_any_unit(rig, clock):
    rig.service.next_faults.extend(fault for quota in QUOTAS for fault in (quota, None))
    play_to_the_cap(rig, ROUTED)
    assert clock.sleeps == [pytest.approx(QUOTA_SECONDS, abs=1)] * 3


@pytest.mark.parametrize("model", MODELS.values())
def test_half_an_emoji_or_nan_does_not_spoil_the_next_request(rig, model):
    rig.service.next_faults.extend(["half-emoji", "nan"])
    play_to_the_cap(rig, model)
    assert (len(rig.entries("chapter")), rig.service.rejected) == (1, [])


@pytest.mark.parametrize("model", MODELS.values())
def test_keep_alives_end_at_the_deadline_and_the_doubt_is_shown_apart(rig, model):
    rig.service.next_faults.append("keep-alive")
    result = rig.play(rig.tier(model, timeout=0.6), turns=1)
    rig.assert_as_recorded(result, 1)
    known = sum(served.usd for served in rig.service.served[1:])
    assert result.json["cost_usd"] - result.json["lost_usd"] <= known + 1e-9
    assert result.json["cost_usd"] >= rig.service.billed_usd
    assert "unanswered: up to $" in cyoa("show", "run").out


def test_a_broken_stream_books_its_input_and_doubts_only_its_output(rig):
    rig.service.next_faults.append("cut-stream")
    report = rig.play(rig.tier(max_output=MAX_OUTPUT), turns=1).json
    assert 0 < report["lost_usd"] <= MAX_OUTPUT * 10 / 1e6
    assert report["cost_usd"] - report["lost_usd"] <= rig.service.billed_usd <= report["cost_usd"]


def test_a_model_that_is_listed_as_free_and_bills_is_capped(rig):
    tier = rig.tier(ROUTED, prices={"input": 0, "output": 0})
    result = rig.play(tier, "--max-cost", 0.1)
    assert "--max-cost" in result.json["reason"] and rig.service.billed_usd <= 0.1
    served = len(rig.service.served)
    assert "--max-cost" in rig.resume().json["reason"]
    assert len(rig.service.served) == served, "a resume remembers that it bills"
    assert_honest(rig, result)


def test_a_request_that_cannot_leave_costs_nothing(rig):
    adapter = connect(Model(Tier(model=CLAUDE)))
    with pytest.raises(ProviderError) as raised:
        adapter.send(Prompt("\ud83d", [[Part("x")]]))
    adapter.close()
    assert (raised.value.recovery, raised.value.maybe_billed, rig.service.requests) == (
        "new chapter",
        False,
        0,
    )


@pytest.mark.parametrize(
    ("unwanted", "complaint"),
    [
        ('"reasoning":', "property 'reasoning' is unsupported"),
        ('"reasoning_effort"', "this model does not support thinking"),
        ('"max_tokens"', "Use 'max_completion_tokens' instead."),
    ],
)
def test_a_chat_server_that_refuses_an_optional_field_is_not_sent_it_again(
    rig, monkeypatch, unwanted, complaint
):
    parse = chat_api.parse

    def strictly(body):
        if unwanted in json.dumps(body):
            raise Rejected(complaint)
        return parse(body)

    monkeypatch.setattr(chat_api, "parse", strictly)
    assert rig.play("ollama:small", turns=3).json["turns"] == 3
    assert rig.service.rejected == [complaint]


NESTED = json.loads("[" * 150 + "]" * 150)
ODD_SHAPES = {
    CLAUDE: (
        messages_api,
        lambda whole: whole["content"].append(whole["content"][0]),
        lambda whole: whole["content"].extend([None, {"type": "novel"}, {"type": "text", "text": 7}]),
        lambda whole: whole["content"].append({**whole["content"][-1], "name": None, "input": [1]}),
        lambda whole: whole["content"][-1].update(id=None),
        lambda whole: whole["content"][-1]["input"].update(deep=NESTED, far=float("inf")),
        lambda whole: whole.update(content=None),
    ),
    GPT: (
        responses_api,
        lambda whole: whole["output"].append(whole["output"][0]),
        lambda whole: whole["output"].extend(
            [None, {"type": "message", "role": "assistant", "content": None}]
        ),
        lambda whole: whole["output"].append({**whole["output"][-1], "name": "a b", "arguments": {"a": 1}}),
        lambda whole: whole.update(output=None),
    ),
    ROUTED: (
        chat_api,
        lambda whole: whole["choices"][0]["message"].update(content=[{"type": "text", "text": "Hm."}]),
        lambda whole: whole["choices"][0]["message"].update(content=7, reasoning={"text": "Hm."}),
        lambda whole: whole["choices"][0]["message"]["tool_calls"].extend([None, {"id": 3, "function": {}}]),
        lambda whole: whole["usage"].update(cost="free", total_tokens=None),
        lambda whole: whole["usage"].update(cost=-5),
        lambda whole: whole.update(choices=[]),
    ),
}


@pytest.mark.parametrize("model", ODD_SHAPES)
def test_a_reply_of_an_odd_shape_never_poisons_the_conversation(rig, monkeypatch, model):
    api, *distortions = ODD_SHAPES[model]
    render = api.render

    def oddly(request, answer, bill):
        rendered = render(request, answer, bill)
        whole = json.loads(json.dumps(rendered.whole))
        if distortions and rig.service.requests % 2:
            distortions.pop()(whole)
        return replace(rendered, whole=whole)

    monkeypatch.setattr(api, "render", oddly)
    rig.service.streams = False
    rig.play(rig.tier(model, chapter_tokens=100_000), turns=5)
    result = rig.resume(turns=12)
    assert (result.json["turns"], rig.service.rejected, distortions) == (12, [], [])
    assert len(rig.entries("chapter")) == 1
    assert_honest(rig, result)


def ask(model, schema=None, **settings):
    """One request through the SDK, which the stand-in answers without a turn."""
    with closing(connect(Model(Tier(model=model, **settings)))) as adapter:
        question = Part("Any advice?" if schema else "Call the tool `say` with the word `hello`.")
        return adapter.send(Prompt("Be brief.", [[question]], schema, (TOOL,)))


def test_a_reply_that_gemini_blocks_starts_a_chapter_at_once(rig, clock):
    rig.service.next_faults.extend([None, "refused"])
    result = rig.play(GEMINI, turns=2)
    rig.assert_as_recorded(result, 2)
    assert "PROHIBITED_CONTENT" in result.err
    assert (clock.sleeps, len(rig.entries("chapter"))) == ([], 2)
    assert_honest(rig, result)


@pytest.mark.parametrize(
    ("finish", "stop"), [("SAFETY", "refused"), ("content_filter: OTHER", "refused"), ("length", "truncated")]
)
def test_a_finish_reason_needs_no_message(rig, monkeypatch, finish, stop):
    monkeypatch.setattr(Gemini, "blocked", lambda self, choice: {"finish_reason": finish})
    rig.service.next_faults.append("refused")
    assert ask(GEMINI).stop == stop


def test_a_free_key_on_a_paid_model_is_told_at_once(rig, clock):
    rig.service.account = ["free-key"]
    report = rig.play("google:gemini-3.1-pro-preview").json
    assert "no quota for this model" in report["reason"]
    assert (clock.sleeps, len(rig.service.rejected), report["cost_usd"]) == ([], 1, 0)


@pytest.mark.parametrize(
    ("message", "more", "recovery"),
    [
        ("Rate limit reached on requests per min (RPM): Limit 0, Requested 1.", {}, "pause"),
        ("This would exceed your rate limit of 0 input tokens per minute.", {}, "pause"),
        ("Quota exceeded.", {"details": {"details": [{"violations": [{"quotaValue": "0"}]}]}}, "pause"),
        ("Rate limited.", {"headers": {"x-ratelimit-limit-requests": "0"}}, "pause"),
        ("Rate limited.", {"headers": {"x-ratelimit-limit": "50", "x-ratelimit-remaining": "0"}}, "retry"),
        ("Quota exceeded, limit: 250000, used: 0.", {}, "retry"),
        ("You are over the limit of 0.5 requests a second.", {}, "retry"),
    ],
)
def test_only_a_limit_of_0_is_not_waited_for(rig, monkeypatch, message, more, recovery):
    monkeypatch.setattr(faults, "rejection", lambda *given: Rejected(message, 429, **more))
    with pytest.raises(ProviderError) as raised:
        ask(GEMINI)
    assert raised.value.recovery == recovery


def test_of_the_codes_in_openais_sdk_only_outages_are_retried(rig, monkeypatch):
    retried = set()
    for code in (*get_args(ResponseError.model_fields["code"].annotation), "cyber_policy"):
        monkeypatch.setitem(IN_STREAM, "policy", Rejected("Stopped.", code=code))
        rig.service.next_faults.append("policy")
        with pytest.raises(ProviderError) as raised:
            ask(GPT)
        retried |= {code} if raised.value.recovery == "retry" else set()
    assert retried == {"server_error", "rate_limit_exceeded", "vector_store_timeout"}


def test_a_policy_code_drops_the_prompt_and_the_safety_monitor_stops_the_run(rig, clock):
    rig.service.next_faults.extend([None, "policy", None, "misalignment"])
    result = rig.play(GPT, "--escalate", "sonnet")
    assert "moderation" in result.err and "safety monitor" in result.json["reason"]
    assert (clock.sleeps, rig.service.requests) == ([], 4)
    rig.assert_as_recorded(rig.resume(turns=2), 2)


@pytest.mark.parametrize("advisor", [DEEPSEEK, "openai:behind-a-gateway"])
def test_an_advisor_that_has_only_json_mode_answers(rig, monkeypatch, advisor):
    monkeypatch.setattr(chat_api, "dialect_of", lambda model: DeepSeek())
    reply = ask(advisor, schema_of(("hint",)), api="chat")
    assert json.loads(reply.text) == {"hint": "The stand-in's hint."}
    assert len(rig.service.rejected) == (advisor != DEEPSEEK)


def test_deepseek_plays_and_advises_in_json(rig):
    tier = rig.tier(DEEPSEEK, answers="json_schema", advisor="deepseek:deepseek-v4-flash", chapter_tokens=500)
    assert rig.play(tier, turns=5).json["turns"] == 5
    assert rig.service.rejected == []
    assert "The stand-in's hint." in rig.entries("chapter")[1]["head"]


def effort_in(body):
    if body.get("thinking") == {"type": "disabled"}:
        return "none"
    settings = body.get("reasoning") or body.get("output_config", {})
    return body.get("reasoning_effort") or settings.get("effort")


@pytest.mark.parametrize(
    ("model", "asked", "sent"),
    [
        (DEEPSEEK, None, "low"),
        ("deepseek-v4-pro", "none", "none"),
        ("deepseek-v4-pro", "max", "max"),
        ("deepseek/deepseek-v4-pro", None, "low"),
        ("google/gemini-3.5-flash", None, "low"),
        ("openai/o3", None, "low"),
        ("claude-fable-5-2", "none", "low"),
        ("claude-mythos-5", "none", "low"),
        ("claude-opus-5-6", "none", "low"),
        ("anthropic/claude-fable-5.1", "none", "low"),
        ("claude-opus-5", "none", "none"),
        (CLAUDE, "minimal", "low"),
        (GEMINI, "none", "low"),
        ("gemini-2.5-flash", "none", "none"),
        ("gpt-5-mini", "none", "low"),
        ("o3", "none", "low"),
        ("gpt-5.5", "none", "none"),
        ("ollama:gpt-oss:20b", None, "low"),
        ("gpt-4.1", None, None),
    ],
)
def test_the_effort_that_a_run_records_is_sent_and_accepted(rig, model, asked, sent):
    assert ask(model, effort=asked).calls
    recorded = Model(Tier(model=model, effort=asked)).resolved()["effort"]
    assert (recorded, effort_in(rig.service.last_body), rig.service.rejected) == (sent, sent, [])


@pytest.mark.parametrize("model", ["gpt-6.1-sol", "openai/gpt-6-astra", "claude-fable-5"])
def test_a_model_that_turns_out_to_need_thinking_gets_the_least(rig, monkeypatch, model):
    monkeypatch.setattr("cyoa_agent.llm.providers.always_thinks", lambda model: False)
    result = rig.play(rig.tier(model, effort="none"), "--max-cost", "none", turns=2)
    assert (result.json["turns"], len(rig.service.rejected)) == (2, 1)
    assert effort_in(rig.service.last_body) == "low" and "plays at effort low" in result.err


def test_openrouters_free_quota_is_named_before_and_when_it_is_used_up(rig):
    rig.service.next_faults.append("daily-quota")
    assert rig.play("free", turns=1).err.count("50 free requests a day") == 2
    assert "50 free requests a day" in cyoa("tiers").out


@pytest.mark.parametrize("model", ["claude-sonnet-5-6", "claude-opus-5-6"])
def test_the_newest_models_have_a_price_and_so_a_cap(rig, model):
    report = rig.play(model, turns=1).json
    assert report["turns"] == 1 and report["cost_usd"] > 0
