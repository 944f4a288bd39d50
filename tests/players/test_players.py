"""The players that need no model."""

import io

import pytest

from tests.support.commands import ROM, answers, course, cyoa, play, reader, refusal, write

pytestmark = pytest.mark.usefixtures("home")


@pytest.mark.parametrize("player", ["random", "greedy"])
def test_a_baseline_plays_the_same_across_a_resume(player):
    report = play("a", "--player", player, "--max-turns", 40, "--until", "none")
    assert (report["status"], report["turns"], report["stalls"]) == ("paused", 40, 0)
    play("b", "--player", player, "--max-turns", 17, "--until", "none")
    cyoa("resume", "b", "--max-turns", 40)
    assert course(reader("b")) == course(reader("a"))


def test_greedy_gets_a_starter_and_fights():
    play("a", "--player", "greedy", "--max-turns", 60)
    assert any(record.outcome.action.startswith("fight:") for record in reader("a").records())


def test_a_person_is_corrected_reads_files_and_quits(unbroken, monkeypatch):
    typed = [" ".join(word for word in words if word != "--value") for words in answers(unbroken)[:2]]
    lines = ["999", "/plan.md", "/absent", "?", typed[0], typed[1], "quit"]
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines)))
    result = cyoa("play", "--rom", ROM, "--player", "human", "--name", "a", "--json")
    assert (result.json["status"], result.json["reason"]) == ("paused", "you quit")
    assert result.json["state_hash"] == unbroken.turn(2).state_hash
    assert "there is no row 999" in result.err
    assert unbroken.turn(2).shown.text in result.err
    assert cyoa("resume", "a", "--json").json["reason"] == "the input ended"


def test_an_external_run_waits_and_refuses_a_wrong_answer(unbroken):
    assert play("a", "--player", "external")["status"] == "waiting"
    turn = cyoa("turn", "a", "--json").json
    assert {"turn", "kind", "text", "rows", "unavailable"} <= set(turn)
    assert turn["text"] == unbroken.turn(1).shown.text == cyoa("show", "a", "--turn", 1).out.rstrip()
    assert "no row 99" in refusal(cyoa("turn", "a", 99))
    assert "nearest rows" in refusal(cyoa("turn", "a", "dance"))
    assert "--value" in refusal(cyoa("turn", "a", "name", "--summary", "Two", "words"))
    assert "99" in refusal(cyoa("turn", "a", "travel", "99"))
    assert "ACTION" in refusal(cyoa("turn", "a", "--summary", "Why."))
    assert cyoa("turn", "a", "--json").json == turn
    assert reader("a").last().decision == 0


def test_the_head_starts_a_chapter_with_the_prompt_notes_and_summaries(unbroken):
    play("a", "--player", "external")
    write("a", "/plan.md", "Win the badge.")
    cyoa("turn", "a", *answers(unbroken)[0], "--summary", "A first step.")
    turn = cyoa("turn", "a", "--head", "--json").json
    assert turn["chapter"] == turn["turn"] == 2
    assert "/battle-script.py" in turn["system"]
    assert "Win the badge." in turn["head"]
    assert "A first step." in turn["head"]
    assert cyoa("turn", "a", "--head").out == "\n\n".join([turn["system"], turn["head"], turn["text"]]) + "\n"


def test_only_an_external_run_takes_answers(whole):
    assert "--player external" in refusal(cyoa("turn", "whole", 1))


def test_an_external_run_at_its_limit_says_how_to_go_on(unbroken):
    play("a", "--player", "external", "--max-turns", 1)
    last = cyoa("turn", "a", *answers(unbroken)[0], "--json").json
    assert (last["status"], last["rows"]) == ("paused", [])
    assert "cyoa resume a --max-turns" in refusal(cyoa("turn", "a", 1))
