"""The tiers file, and `cyoa tiers`."""

import pytest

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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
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


def test_an_unknown_tier_lists_the_known(tiers, tmp_path):
    tiers("")
    result = cyoa("play", "--rom", "practice", "--model", "sonet", "--runs-dir", tmp_path)
    assert result.code == 2 and "opus, sonnet, haiku" in result.err
