"""A model plays the practice cartridge through each API."""

import json

import pytest

from cyoa_agent.players.model.player import LAST_TURN
from tests.support.stand_in import KEY, MODELS, cyoa


@pytest.mark.parametrize("api", MODELS)
def test_a_model_finishes_the_game_across_chapters(rig, api):
    result = rig.play(rig.tier(MODELS[api], chapter_tokens=5000))

    rig.assert_as_recorded(result)
    assert result.json["status"] == "finished"
    assert "from the cache" not in result.err
    chapters = rig.entries("chapter")
    assert len(chapters) > 1
    assert f"The plan at turn {chapters[1]['turn'] - 1}." in chapters[1]["head"]
    assert LAST_TURN in rig.reader().turn(chapters[1]["turn"] - 1).shown.text
    assert "Noted at turn" in cyoa("cat", "run", "/notes/route.md").out
    assert "A report from the stand-in" in cyoa("issues", "run").out
    bills, tokens = [served.bill for served in rig.service.served], result.json["tokens"]
    assert tokens["cache_read"] == sum(bill.read for bill in bills)
    assert tokens["cache_write"] == sum(bill.written for bill in bills)
    assert tokens["input"] == sum(bill.prompt - bill.read - bill.written for bill in bills)
    assert tokens["output"] == sum(served.output_tokens for served in rig.service.served)
    assert all(bill.read for bill in bills[1:]), "the system prompt stays cached from chapter to chapter"
    assert not [
        path for path in rig.folder.rglob("*") if path.is_file() and KEY.encode() in path.read_bytes()
    ]


@pytest.mark.parametrize("api", MODELS)
def test_a_resumed_run_reads_its_whole_prefix_from_the_cache(rig, api):
    rig.play(MODELS[api], turns=3)
    before = len(rig.service.served)
    rig.assert_as_recorded(rig.resume(turns=4), 4)
    assert rig.service.served[before].bill.read == rig.service.served[before - 1].bill.prompt


def test_the_cost_follows_the_tiers_prices(rig):
    prices = {"input": 3, "cache_read": 0.5, "cache_write": 4, "output": 7}
    report = rig.play(rig.tier(MODELS["responses"], prices=prices), turns=3).json
    assert report["cost_usd"] == pytest.approx(sum(report["tokens"][k] * prices[k] for k in prices) / 1e6)


def test_swapping_the_tier_starts_a_chapter_and_keeps_each_models_cost(rig):
    rig.play("haiku", turns=2)
    result = rig.resume("--model", MODELS["responses"], turns=4)
    rig.assert_as_recorded(result, 4)
    assert [chapter["turn"] for chapter in rig.entries("chapter")] == [1, 3]
    costs = {model: charge["cost_usd"] for model, charge in result.json["models"].items()}
    assert list(costs) == ["anthropic:claude-haiku-5-5", MODELS["responses"]]
    assert sum(costs.values()) == pytest.approx(result.json["cost_usd"])


@pytest.mark.parametrize("model", ["sonnet", "opus"])
def test_a_fork_goes_on_from_the_same_moment_with_any_model(rig, model):
    rig.play("sonnet", turns=4)
    result = cyoa("fork", "run", "--turn", 3, "--model", model, "--max-turns", 6, "--name", "fork", "--json")
    rig.assert_as_recorded(result, 6)
    assert len(rig.entries("chapter", "fork")) == (1 if model == "sonnet" else 2)


def test_a_persons_write_is_told_without_changing_the_prefix(rig, tmp_path):
    rig.play(turns=2)
    (tmp_path / "hint.md").write_text("Try the north.")
    cyoa("write", "run", "/notes/hint.md", "--from", tmp_path / "hint.md")
    rig.assert_as_recorded(rig.resume(turns=3), 3)
    assert "Try the north." in json.dumps(rig.service.last_body["messages"][-1])
    assert rig.service.served[-1].bill.read == rig.service.served[-2].bill.prompt


@pytest.mark.parametrize(("turn_in", "role"), [("tool_result", "tool"), ("user_message", "user")])
def test_a_tier_says_where_the_turn_goes(rig, turn_in, role):
    rig.assert_as_recorded(rig.play(rig.tier("ollama:small", turn_in=turn_in), turns=2), 2)
    last = rig.service.last_body["messages"][-1]
    assert (last["role"], last["content"][:7]) == (role, "Turn 2 ")


def test_a_tier_sets_effort_and_base_url(rig, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_BASE_URL", f"{rig.url}/elsewhere")
    rig.assert_as_recorded(rig.play(rig.tier(effort="high", base_url=rig.url), turns=1), 1)
    assert rig.service.last_body["output_config"] == {"effort": "high"}
    assert rig.service.last_body["thinking"]["type"] == "adaptive"


def test_no_prompt_outgrows_a_small_context(rig):
    rig.assert_as_recorded(rig.play(rig.tier("ollama:small", context=8192), turns=16), 16)
    assert max(served.bill.prompt for served in rig.service.served) + 1024 <= 8192


def test_the_prefix_is_long_enough_for_a_model_with_a_high_minimum(rig):
    rig.assert_as_recorded(rig.play("anthropic:claude-haiku-4-5", turns=2), 2)
    assert rig.service.served[0].bill.hour_writes >= 4096


@pytest.mark.parametrize("model", [*MODELS.values(), "llamacpp:small"])
def test_answers_by_json_schema(rig, model):
    script = rig.recorded.folder.files / "battle-script.py"
    result = rig.play(
        rig.tier(model, answers="json_schema", chapter_tokens=1000), "--script", script, turns=8
    )
    rig.assert_as_recorded(result, 8)
    assert "tools" not in rig.service.last_body
    assert "The plan at turn" in rig.entries("chapter")[1]["head"]


@pytest.mark.parametrize("api", ["messages", "responses"])
def test_a_proxy_may_answer_a_stream_whole(rig, api):
    rig.service.streams = False
    rig.service.next_faults.extend([None, "error-in-200"])
    rig.assert_as_recorded(rig.play(MODELS[api], turns=2), 2)


def test_a_users_own_system_prompt_is_sent(rig):
    (rig.folder / "templates" / "system.md").write_text("Reach {{goal}} without haste.", encoding="utf-8")
    rig.play(turns=1)
    goal = rig.recorded.folder.manifest().cartridge.milestones[-1]
    assert rig.service.last_body["system"][0]["text"].startswith(f"Reach {goal} without haste.")
