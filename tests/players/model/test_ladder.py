"""Trouble gets a correction or a retry, and then a fresh chapter, before it pauses a run."""

import pytest

from cyoa_agent.devtools.mock_llm.exchange import Answer
from cyoa_agent.devtools.mock_llm.rules import Rejected
from cyoa_agent.runs.runner import SHORT_CHAPTERS
from tests.support.stand_in import MODELS, calls, cyoa


def answering(rig, trouble):
    """`trouble` may answer or reject a request before the recorded run does."""

    class Responder:
        def answer(self, request):
            return trouble(request) or rig.actor.answer(request)

    rig.actor.file_calls, rig.actor.scripts = False, {}
    rig.service.responder = Responder()


def chapters(rig):
    return [each["turn"] for each in rig.entries("chapter")]


def has_history(request):
    return any(role == "assistant" for role, _ in request.transcript)


@pytest.mark.parametrize(
    ("reply", "count"), [(Answer(text="Hm."), 5), (calls(("read_file", {"path": "/plan.md"})), 17)]
)
def test_a_turn_that_comes_to_no_choice_is_asked_again_in_a_fresh_chapter(rig, reply, count):
    replies = iter([None, *(Answer(reply.calls, text=reply.text, tag=str(n)) for n in range(count))])
    answering(rig, lambda request: next(replies, None))
    rig.assert_as_recorded(rig.play(turns=3), 3)
    assert chapters(rig) == [1, 2]
    assert "earlier tries" in rig.entries("correction")[-1]["text"]


@pytest.mark.parametrize("api", MODELS)
@pytest.mark.parametrize("status", [401, 403, 404])
def test_a_lone_denial_after_good_answers_is_retried(rig, api, status):
    def deny_the_second(request):
        if rig.service.requests == 2:
            raise Rejected("Denied.", status, "permission_error")

    answering(rig, deny_the_second)
    assert rig.play(MODELS[api], turns=2).json["turns"] == 2
    assert chapters(rig) == [1]


@pytest.mark.parametrize("status", [403, 500])
def test_a_service_that_always_fails_on_an_old_message_gets_a_fresh_chapter(rig, clock, status):
    def object_to_history(request):
        if has_history(request):
            raise Rejected("No.", status, "api_error")

    answering(rig, object_to_history)
    assert rig.play(turns=2).json["turns"] == 2
    assert chapters(rig) == [1, 2]
    assert sum(clock.sleeps) < 6 * 60


def test_a_key_that_is_revoked_pauses_the_run_within_a_minute(rig, clock):
    rig.play(turns=1)
    rig.service.next_faults.extend(["bad-key"] * 100)
    assert "key was refused" in rig.resume().json["reason"]
    assert sum(clock.sleeps) < 60


def test_a_denial_at_the_end_of_an_outage_is_retried_too(rig):
    rig.play(turns=1)
    rig.service.next_faults.extend([*["overload"] * 10, "bad-key"])
    rig.assert_as_recorded(rig.resume(turns=2), 2)


def test_a_model_that_only_writes_prose_is_pointed_to_json_answers(rig):
    answering(rig, lambda request: Answer(text="Choose: name or name:WREN"))
    assert "`answers: json_schema`" in rig.play().json["reason"]


def test_a_resumed_run_waits_out_an_outage(rig, clock):
    rig.play(turns=1)
    rig.service.next_faults.extend(["overload"] * 30)
    rig.assert_as_recorded(rig.resume(turns=2), 2)
    assert sum(clock.sleeps) > 20 * 60


def test_a_restart_at_every_turn_is_reported_once_with_its_cause(rig):
    def reject_history(request):
        if has_history(request):
            raise Rejected("A field is missing from an earlier call.")

    answering(rig, reject_history)
    result = rig.play(turns=8)
    assert (result.json["turns"], result.err.count(SHORT_CHAPTERS)) == (8, 1)
    [issue] = cyoa("issues", "run", "--json").json
    assert (issue["title"], issue["count"]) == (SHORT_CHAPTERS, 1)
    assert "A field is missing" in issue["body"]


def test_so_is_a_context_that_is_full_at_once(rig):
    rig.actor.file_calls = False
    result = rig.play(rig.tier(context=5400, max_output=1000), turns=10)
    assert SHORT_CHAPTERS in result.err and "context" in cyoa("issues", "--show", SHORT_CHAPTERS).out
    assert result.json["turns"] == 10


def test_a_context_that_cannot_hold_the_script_that_the_model_writes_pauses_the_run(rig):
    report = rig.play(rig.tier(context=4096, max_output=1000), turns=10).json
    assert report["status"] == "paused" and "does not fit a context of 4,096" in report["reason"]


def test_an_advisor_that_fails_does_not_pause_the_run(rig):
    def refuse_advice(request):
        if request.schema:
            raise Rejected("No such model.", 404, "not_found_error")

    answering(rig, refuse_advice)
    result = rig.play(rig.tier(advisor="haiku", chapter_tokens=500), turns=6)
    assert (result.json["turns"], len(chapters(rig)) > 1) == (6, True)
    assert "without its advice" in result.err
