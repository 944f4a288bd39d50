"""The tiers file, and `cyoa tiers`."""

import pytest

from cyoa_agent.llm.tiers import Tier, find_tier
from tests.support.stand_in import KEY, cyoa


@pytest.fixture
def tiers(tmp_path, monkeypatch):
    for name in ("ANTHROPIC_BASE_URL", "OPENAI_BASE_URL", "OPENROUTER_API_KEY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
    monkeypatch.setenv("CYOA_TIERS", str(tmp_path / "tiers.yaml"))

    def with_file(text, *options, encoding="utf-8"):
        (tmp_path / "tiers.yaml").write_bytes(text.encode(encoding))
        return cyoa("tiers", *options)

    return with_file


def by_name(result):
    return {tier["tier"]: tier for tier in result.json["tiers"]}


def test_the_built_in_tiers_have_prices_and_say_whether_their_key_is_set(tiers):
    listed = by_name(tiers("", "--json"))
    assert list(listed)[:5] == ["opus", "sonnet", "haiku", "free", "local"]
    assert all(tier["prices"] for tier in listed.values())
    assert (listed["sonnet"]["key_set"], listed["free"]["key_set"]) == (True, False)
    table = tiers("").out
    assert "ANTHROPIC_API_KEY is set" in table and "tiers.yaml" in table and KEY not in table


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_users_file_is_laid_over_the_built_in_one(tiers, encoding):
    text = "Sonnet:\r\n  effort: High\r\nmine:\r\n  model: llama.cpp:tiny\r\n  answers: JSON schema\r\n"
    listed = by_name(tiers(text, "--json", encoding=encoding))
    assert (listed["sonnet"]["model"], listed["sonnet"]["effort"]) == ("anthropic:claude-sonnet-5-5", "high")
    assert (listed["mine"]["model"], listed["mine"]["answers"]) == ("llamacpp:tiny", "json_schema")


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("mine:\n  effort: low", "names no model"),
        ("mine:\n  model: mystery", "PROVIDER:ID"),
        ("sonnet:\n  efort: low", "efort"),
        ("sonnet:\n  prices: {input: -1, output: 1}", "input"),
        ("sonnet:\n  base_url: localhost", "base URL"),
        (f"sonnet:\n  base_url: http://me:{KEY}@localhost", "password"),
        (f"sonnet:\n  key_variable: {KEY}", "never the key itself"),
        (f"sonnet:\n  api_key: {KEY}", "api_key"),
        ("sonnet: [", "tiers.yaml"),
    ],
)
def test_a_mistake_is_one_line_that_holds_no_key(tiers, text, named):
    result = tiers(text)
    assert result.code == 2 and result.err.count("\n") == 1
    assert named in result.err and KEY not in result.err


def test_tier_names_in_any_script_stay_distinct(tiers):
    models = {
        "быстрый": "ollama:a",
        "умный": "anthropic:claude-opus-5-5",
        "快": "ollama:b",
        "🐇": "ollama:c",
        "🐢": "ollama:d",
    }
    listed = by_name(
        tiers("".join(f"{name}:\n  model: {model}\n" for name, model in models.items()), "--json")
    )
    assert {name: listed[name]["model"] for name in models} == models
    assert {name: find_tier(name.upper()).model for name in models} == models


@pytest.mark.parametrize(
    ("typed", "resolved"),
    [
        ("claude-sonnet-5-5", "anthropic:claude-sonnet-5-5"),
        ("GPT-6.2-sol", "openai:gpt-6.2-sol"),
        ("gemini-3.5-flash", "google:gemini-3.5-flash"),
        ("deepseek-v4-pro", "deepseek:deepseek-v4-pro"),
        ("openrouter/free", "openrouter:openrouter/free"),
        ("google/gemma-4-31b-it:free", "openrouter:google/gemma-4-31b-it:free"),
    ],
)
def test_a_bare_id_finds_its_provider_and_price(tiers, typed, resolved):
    listed = by_name(tiers(f"mine:\n  model: {typed}", "--json"))["mine"]
    assert listed["model"] == find_tier(typed).model == resolved
    assert listed["prices"]


def test_a_run_stores_the_resolved_id(rig):
    report = rig.play("claude-haiku-5-5", turns=1).json
    assert report["model"] == report["model_id"] == "anthropic:claude-haiku-5-5"
    report = rig.resume("--model", "sonnet", turns=1).json
    assert (report["model"], report["model_id"]) == ("sonnet", "anthropic:claude-sonnet-5-5")


def test_an_unknown_tier_lists_the_known(tiers, tmp_path):
    tiers("")
    result = cyoa("play", "--rom", "practice", "--model", "sonet", "--runs-dir", tmp_path)
    assert result.code == 2 and "opus, sonnet, haiku" in result.err


def test_a_tier_may_name_its_model_by_a_built_in_tier():
    assert Tier(model="Opus").model == "anthropic:claude-opus-5-5"
    assert Tier(model="free").model == "openrouter:openrouter/free"


def test_a_temperature_is_sent_where_there_is_one_and_refused_elsewhere(rig):
    for name, (model, effort) in enumerate([("ollama:small", None), ("openai:gpt-6.2-sol", "none")]):
        report = rig.play(rig.tier(model, temperature=0, effort=effort), turns=1, name=name).json
        assert (report["turns"], rig.service.last_body["temperature"]) == (1, 0)
        assert report["setups"][0]["models"]["own"]["temperature"] == 0
    thinking = rig.play(rig.tier("openai:gpt-6.2-sol", temperature=1), turns=1, name="thinking")
    assert "does not take this `temperature`" in thinking.json["reason"]
    assert "has no `temperature`" in rig.play(rig.tier("sonnet", temperature=1)).err
