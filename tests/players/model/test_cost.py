"""The cap, the prices and the cache."""

import re

import pytest

from cyoa_agent.devtools.mock_llm.rules import Cache
from cyoa_agent.llm.prompt_checks import describe, explain_miss
from cyoa_agent.llm.usage import Usage, forecast, listed
from cyoa_agent.players.model.player import ModelPlayer
from tests.support.stand_in import MODELS, cyoa


@pytest.mark.parametrize("api", MODELS)
@pytest.mark.parametrize("fault_every", [0, 3])
def test_the_cap_is_never_passed(rig, api, fault_every):
    rig.service.fault_every, rig.service.fault_kinds = fault_every, ["cut-stream", "timeout"]
    result = rig.play(rig.tier(MODELS[api], max_output=1000), "--max-cost", 0.08)
    report = result.json
    assert report["status"] == "paused" and "--max-cost" in report["reason"]
    assert 0 < rig.service.billed_usd <= report["cost_usd"] + 1e-9 <= 0.08
    assert "cyoa resume run --max-cost 1" in result.err
    rig.assert_as_recorded(rig.resume("--max-cost", 1, turns=report["turns"] + 1), report["turns"] + 1)


def test_a_cap_below_one_request_sends_none(rig):
    report = rig.play("opus", "--max-cost", 0.01).json
    assert (report["status"], report["cost_usd"], rig.service.requests) == ("paused", 0, 0)


@pytest.mark.parametrize("tier", ["free", "local"])
def test_free_and_local_models_play_under_a_cap_of_nothing(rig, tier):
    result = rig.play(tier, "--max-cost", 0, turns=2)
    rig.assert_as_recorded(result, 2)
    assert result.json["cost_usd"] == 0


def test_an_unknown_price_is_refused_until_it_is_given_or_the_cap_is_waived(rig):
    model = "anthropic:claude-novel-9"
    refused = rig.play(model)
    assert refused.code == 2 and "price" in refused.err and "--max-cost none" in refused.err
    uncapped = rig.play(model, "--max-cost", "none", turns=1)
    rig.assert_as_recorded(uncapped, 1)
    for shown in (uncapped.err, cyoa("show", "run").out, cyoa("runs").out, cyoa("compare", "run").out):
        assert "unknown" in shown and "$0" not in shown
    rig.tier(model, prices={"input": 1, "output": 2})
    assert rig.play(model, turns=1, name="priced").json["cost_usd"] > 0


def test_a_missing_key_is_named_before_a_run_is_made(rig, monkeypatch):
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    result = rig.play("sonnet")
    assert result.code == 2 and "ANTHROPIC_API_KEY is not set" in result.err
    assert not (rig.folder / "runs").exists()


def test_progress_shows_the_cost_and_warns_when_the_game_will_not_fit(rig):
    result = rig.play(rig.tier(max_output=1000), "--max-cost", 0.12, turns=12)
    assert "without caching" in result.err and "whole game about" in result.err
    assert result.err.count("Warning: at this rate") == 1


def test_a_forecast_adds_the_turns_left_at_the_present_models_rate():
    assert forecast(1, [0.01] * 100, 100, 0.0, 1000) == pytest.approx(11)
    assert forecast(1, [0.1] * 10, 600, 0.5, 1000) == pytest.approx(51)
    assert forecast(1, [0.01] * 100, 900, 1.0, 1000) == 1
    assert forecast(1, [0.01] * 3, 600, 0.5) is None


def test_the_forecast_follows_a_swap_to_a_dearer_model(rig):
    def promised(result):
        return [float(usd) for usd in re.findall(r"whole game about \$([\d.]+)", result.err)]

    cheap = promised(rig.play("haiku", turns=12))
    assert promised(rig.resume("--model", "opus", turns=14)) == []
    assert promised(rig.resume(turns=17))[0] > 10 * cheap[-1]


def test_a_long_prompt_reprices_the_whole_request():
    pricing, _ = listed("anthropic", "claude-haiku-5-5")
    assert pricing.charge(Usage(cache_read=100_000)).cost_usd == pytest.approx(0.001)
    assert pricing.charge(Usage(input=1, cache_read=100_000)).cost_usd == pytest.approx(0.0050005)


def test_a_cache_that_keeps_nothing_raises_one_warning(rig, monkeypatch):
    use = Cache.use
    monkeypatch.setattr(Cache, "use", lambda self, request, now: use(Cache(), request, now))
    assert rig.play(turns=4).err.count("the prefix is unchanged, so the service") == 1


def test_a_cache_miss_says_what_changed(rig):
    rig.play(rig.tier(effort="low"), turns=12)
    rig.tier(effort="high")
    assert "the effort or thinking settings changed" in rig.resume(turns=13).err


def test_a_cache_miss_names_each_changed_part_or_the_expiry():
    body = {"system": "a", "tools": [], "messages": [1, 2, 3]}
    before, missed = describe(body, 0, Usage(input=5000)), Usage(input=6000)
    changed = {**body, "system": "b", "messages": [0, 2, 3, 4]}
    assert "the system prompt and the earlier messages changed" in explain_miss(
        before, changed, 1, missed, 300
    )
    assert "expired in the 10 minutes" in explain_miss(before, body, 600, missed, 300)
    assert explain_miss(before, body, 1, Usage(1000, 5000), 300) is None


def test_the_cache_is_kept_warm_while_a_script_fights(rig, clock, monkeypatch):
    on_idle = ModelPlayer.on_idle

    def slowly(player):
        clock.now += 50
        on_idle(player)

    monkeypatch.setattr(ModelPlayer, "on_idle", slowly)
    result = rig.play(rig.tier(chapter_tokens=100_000))
    rig.assert_as_recorded(result)
    renewals = [served for served in rig.service.served if not served.output_tokens]
    assert renewals and all(served.bill.read == served.bill.prompt for served in renewals)
