"""Whatever a service or a model does wrong, no action is lost or applied twice."""

import socket
import time

import pytest

from cyoa_agent.devtools.mock_llm.exchange import Answer
from cyoa_agent.devtools.mock_llm.faults import QUOTA_SECONDS, TRANSIENT
from cyoa_agent.llm import errors as faults
from cyoa_agent.players.base import MAX_CORRECTIONS
from cyoa_agent.players.model.tools import MAX_FILE_CALLS
from tests.support.stand_in import KEY, MODELS, calls, choose, record


@pytest.mark.parametrize("api", MODELS)
def test_a_fault_in_one_request_in_five_changes_nothing_in_the_game(rig_for, tmp_path, api):
    rig = rig_for(record(tmp_path / "long", "practice", "--player", "random", "--max-turns", 50), "practice")
    rig.service.fault_every = 5
    result = rig.play(MODELS[api], turns=50)
    rig.assert_as_recorded(result)
    assert rig.service.requests >= 5 * len(TRANSIENT), "every kind of fault was injected"
    assert result.json["models"][MODELS[api]]["lost"] >= 2


@pytest.mark.parametrize("api", MODELS)
@pytest.mark.parametrize(
    ("fault", "reason"), [("bad-key", "key was refused"), ("no-credit", "out of credit")]
)
def test_a_bad_key_or_no_credit_pauses_at_once(rig, api, fault, reason):
    rig.service.next_faults.append(fault)
    result = rig.play(MODELS[api])
    assert (result.code, result.json["status"], result.json["cost_usd"]) == (0, "paused", 0)
    assert reason in result.json["reason"]
    assert rig.service.requests == 1
    stored = b"".join(path.read_bytes() for path in rig.folder.rglob("*") if path.is_file())
    assert KEY not in result.out + result.err and KEY.encode() not in stored
    rig.assert_as_recorded(rig.resume(turns=1), 1)


def test_a_rate_limit_and_a_daily_quota_are_waited_out(rig, clock):
    rig.service.next_faults.extend(["rate-limit", "daily-quota"])
    result = rig.play("free", turns=1)
    rig.assert_as_recorded(result, 1)
    assert clock.sleeps == [1, pytest.approx(QUOTA_SECONDS, abs=2)]


def test_a_request_that_times_out_is_sent_again(rig, monkeypatch):
    monkeypatch.setattr("cyoa_agent.devtools.mock_llm.service.SILENT_SECONDS", 30)
    rig.service.next_faults.append("timeout")
    result = rig.play(rig.tier(timeout=0.5), turns=1)
    rig.assert_as_recorded(result, 1)
    assert result.json["models"][MODELS["messages"]]["lost"] >= 1


def test_an_outage_is_waited_out_and_then_pauses_the_run(rig, clock):
    rig.service.next_faults.extend([None, *["overload"] * 100])
    result = rig.play()
    assert "gave up after 36 tries" in result.json["reason"]
    assert 25 * 60 < sum(clock.sleeps) < 35 * 60
    assert "trying again in" in result.err


def test_a_server_that_is_not_there_is_reported_in_seconds(rig, clock):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        report = rig.play("sonnet", "--base-url", f"http://127.0.0.1:{closed.getsockname()[1]}").json
    assert (report["status"], report["cost_usd"]) == ("paused", 0)
    assert "cannot be reached" in report["reason"]
    assert sum(clock.sleeps) < 10


def test_a_request_that_no_new_chapter_mends_pauses_the_run(rig):
    rig.service.next_faults.extend(["context-overflow"] * 10)
    report = rig.play().json
    assert report["status"] == "paused" and "too long" in report["reason"]
    assert rig.service.requests == 3
    assert not rig.reader().manifest().stop.bad_play, "the model never got to answer"


def test_an_unknown_row_is_corrected_with_the_nearest(rig):
    action, _ = rig.actor.choices[2]
    rig.actor.canned[2] = [calls(choose(f"{action}zz"))]
    rig.assert_as_recorded(rig.play(turns=2), 2)
    [error] = rig.errors()
    assert f"nearest rows: {action}" in error


@pytest.mark.parametrize(
    "reply",
    [
        calls(choose("dance")),
        calls(("choose_action", {})),
        calls(("press", {"button": "A"})),
        Answer(text="Let me think."),
        Answer(),
    ],
    ids=["unknown row", "no action", "unknown tool", "prose", "nothing"],
)
def test_a_model_that_never_chooses_pauses_the_run(rig, reply, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(type(rig.actor), "answer", lambda self, request: reply)
        report = rig.play().json
    assert (report["status"], report["turns"]) == ("paused", 0)
    assert "no valid choice" in report["reason"] and rig.reader().manifest().stop.bad_play
    assert rig.service.requests == 3 * (MAX_CORRECTIONS + 1), "in the first chapter, and in two fresh ones"
    rig.assert_as_recorded(rig.resume(turns=1), 1)


def test_file_calls_in_a_turn_are_bounded(rig):
    rig.actor.canned[2] = [calls(("read_file", {"path": "/plan.md"}))] * 100
    report = rig.play().json
    assert (report["status"], report["turns"]) == ("paused", 1)
    assert len([entry for entry in rig.entries("reply") if entry["turn"] == 2]) == 3 * (MAX_FILE_CALLS + 5)
    assert rig.errors()[0].endswith("file calls")
    assert rig.entries("correction")[0]["text"].startswith("Choose now")


def test_a_failed_file_call_is_told_to_the_model_and_play_goes_on(rig):
    rig.actor.canned[2] = [calls(("write_file", {"path": "/notes/../../../out.md", "content": "x"}))]
    rig.assert_as_recorded(rig.play(turns=2), 2)
    assert "cannot hold `..`" in rig.errors()[0]
    assert not list(rig.folder.rglob("out.md"))


def test_a_write_beside_the_choice_needs_no_request_of_its_own(rig):
    action, value = rig.actor.choices[2]
    note = "write_file", {"path": "/notes/a.md", "content": "Kept."}
    rig.actor.canned[2] = [calls(choose(action, value=value), note)]
    rig.assert_as_recorded(rig.play(turns=3), 3)
    assert rig.reader().files()["/notes/a.md"] == "Kept."
    assert len([entry for entry in rig.entries("reply") if entry["turn"] == 2]) == 1


@pytest.mark.parametrize(
    ("status", "error", "headers", "recovery", "wait"),
    [
        (429, {"details": {"error_code": "enforced_spend_limit_reached"}}, {}, "pause", None),
        (429, {"type": "insufficient_quota"}, {}, "pause", None),
        (402, {"type": "billing_error"}, {}, "pause", None),
        (402, {"message": "busy"}, {"retry-after": "3"}, "retry", 3),
        (429, {}, {"retry-after-ms": "1500", "retry-after": "2"}, "retry", 1.5),
        (429, {}, {"retry-after": "Wed, 21 Oct 2015 07:28:00 GMT"}, "retry", 0),
        (429, {}, {"retry-after": "soon"}, "retry", None),
        (200, {"code": 429, "message": "slow down"}, {}, "retry", None),
        (200, {"code": 401, "message": "no such user"}, {}, "pause", None),
        (404, {"message": "model not found"}, {}, "pause", None),
        (413, {}, {}, "new chapter", None),
        (400, {"type": "exceed_context_size_error"}, {}, "new chapter", None),
        (502, "<html>Bad gateway</html>", {}, "retry", None),
        (504, {"message": "The request took too long."}, {}, "retry", None),
    ],
)
def test_each_error_gets_its_recovery(status, error, headers, recovery, wait):
    fault = faults.from_response(status, {"error": error}, headers)
    assert (fault.recovery, fault.wait) == (recovery, wait)


def test_a_daily_quota_waits_until_the_reset_that_openrouter_gives():
    headers = {"X-RateLimit-Reset": str(int((time.time() + 7200) * 1000))}
    error = {"message": "Rate limit exceeded: free-models-per-day", "metadata": {"headers": headers}}
    assert faults.from_response(429, {"error": error}, {}).wait == pytest.approx(7200, abs=5)
