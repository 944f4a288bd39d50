"""A stronger tier relieves a weak one, and gives the game back."""

import re

import pytest

from cyoa_agent.devtools.mock_llm.exchange import Answer
from tests.support.commands import refusal
from tests.support.stand_in import ROM, calls, choose, cyoa

WEAK, STRONG = "anthropic:claude-haiku-5-5", "anthropic:claude-sonnet-5-5"
PROSE = Answer(text="Let me think.")


class Pair:
    """Two models at one stand-in. Each takes the next recorded choice, unless `weak` or `strong` answers."""

    def __init__(self, rig, weak, strong=lambda step, text: None):
        self.rig, self.own = rig, {"haiku": weak, "sonnet": strong}
        self.route = list(rig.actor.choices.values())
        self.on_route = set()
        rig.service.responder = self

    def answer(self, request):
        said = "\n".join(text for role, text in request.transcript if role != "assistant")
        turn, text = re.findall(r"(?ms)^Turn (\d+) · (.*?)(?=^Turn \d+ · |\Z)", said)[-1]
        step = len({each for each in self.on_route if each < int(turn)})
        answer = self.own[self.rig.service.last_body["model"].split("-")[1]](step, text)
        if answer is None:
            self.on_route.add(int(turn))
            action, value = self.route[step]
            answer = calls(choose(action, value=value))
        return Answer(answer.calls, text=answer.text, tag=f"{turn}_{self.rig.service.requests}")


def at_step(number, answer):
    return lambda step, text: answer if step == number else None


LOOPS = at_step(3, calls(choose("talk:Guard")))
"""At turn 4, where the route enters a new place."""


def turns_of(rig, tier, name="run"):
    return [each.turn for each in rig.reader(name).records() if each.model == tier]


def play(rig, *options, model="haiku", **more):
    return rig.play(model, "--script", "simple", *options, **more)


def test_a_weak_model_that_loops_is_relieved_and_given_the_game_back(rig):
    Pair(rig, LOOPS)
    result = play(rig, "--escalate", "sonnet", "--until", "starter")
    assert (result.json["status"], rig.service.rejected) == ("reached", [])
    assert turns_of(rig, "sonnet") == [62], "turn 1 made the last progress"
    assert rig.reader().turn(52).shown.chapter == 52, "a fresh chapter came first"
    assert "sonnet takes over at turn 62: no progress in 60 turns" in result.err
    assert "haiku takes over at turn 63: there is progress" in result.err
    report, shown = cyoa("show", "run", "--json").json, cyoa("show", "run").out
    assert report["turns_by_model"] == {WEAK: report["turns"] - 1, STRONG: 1}
    assert sum(each["cost_usd"] for each in report["models"].values()) == pytest.approx(report["cost_usd"])
    assert re.search(rf"{WEAK}: {report['turns'] - 1} turns · \$.*\n +{STRONG}: 1 turn · \$", shown)


def test_it_comes_before_a_short_patience_and_survives_resume_and_fork(rig):
    Pair(rig, at_step(1, calls(choose("talk:Guard"))))
    play(rig, "--patience", 8, model=rig.tier(WEAK, escalate="sonnet"), turns=6)
    rig.resume(turns=10)
    assert turns_of(rig, "sonnet") == [6, 7, 8]
    cyoa("fork", "run", "--turn", 7, "--name", "later", "--max-turns", 7)
    assert turns_of(rig, "sonnet", "later") == [6, 7]
    cyoa("fork", "run", "--turn", 7, "--name", "off", "--escalate", "none", "--max-turns", 8)
    assert [rig.reader("off").turn(turn).model for turn in (6, 7, 8)] == ["sonnet", "own", "own"]


def test_bad_answers_get_corrections_then_a_fresh_chapter_then_the_stronger_tier(rig):
    Pair(rig, at_step(3, PROSE))
    play(rig, "--escalate", "sonnet", turns=5)
    assert [each["turn"] for each in rig.entries("chapter")] == [1, 4, 4, 5]
    assert rig.reader().turn(4).usage[WEAK].requests == 10
    assert turns_of(rig, "sonnet") == [4]


def test_bad_answers_add_up_over_turns_without_progress(rig):
    replies = iter([PROSE, PROSE, calls(choose("talk:Guard"))] * 9)
    Pair(rig, lambda step, text: next(replies) if step == 3 else None)
    play(rig, "--escalate", "sonnet", turns=6)
    rig.resume(turns=10)
    assert turns_of(rig, "sonnet") == [9]


def test_both_share_the_cap_and_a_resume_in_mid_turn_keeps_the_stronger(rig):
    Pair(rig, at_step(3, PROSE))
    report = play(rig, "--escalate", "sonnet", "--max-cost", 0.05).json
    assert "--max-cost" in report["reason"] and list(report["models"]) == [WEAK]
    after = rig.resume("--max-cost", 1, turns=4).json
    assert after["models"][WEAK] == report["models"][WEAK]
    assert turns_of(rig, "sonnet") == [4]


def test_when_neither_can_answer_the_run_pauses(rig):
    Pair(rig, at_step(0, PROSE), at_step(0, PROSE))
    report = play(rig, "--escalate", "sonnet").json
    assert (report["status"], rig.service.requests) == ("paused", 25)
    assert f"{STRONG} gave no valid choice" in report["reason"]


def test_an_outage_is_handed_over_but_a_key_that_never_worked_is_not(rig):
    Pair(rig, at_step(99, None))
    rig.service.next_faults.append("bad-key")
    assert "key was refused" in play(rig, "--escalate", "sonnet").json["reason"]
    rig.service.next_faults.extend([None, *["overload"] * 36])
    rig.resume(turns=5)
    assert turns_of(rig, "sonnet") == [2, 3, 4]


def test_nor_is_a_first_tier_whose_every_request_is_rejected(rig):
    rig.service.next_faults.extend(["context-overflow"] * 3)
    assert play(rig, "--escalate", "sonnet").json["turns"] == 0


def test_a_stronger_tier_that_fails_gives_the_game_back(rig):
    Pair(rig, at_step(1, calls(choose("talk:Guard"))))
    rig.service.next_faults.extend([*[None] * 5, "no-credit"])
    result = play(rig, "--escalate", "sonnet", "--patience", 8, turns=7)
    assert (result.json["turns"], turns_of(rig, "sonnet")) == (7, [])
    assert re.search("haiku takes over at turn 6: .*out of credit", result.err)


def test_a_boss_lost_twice_is_left_to_the_stronger_tier(rig):
    def challenge(move):
        def answer(step, text):
            if step < before:
                return None
            rows = re.findall(r"(?m)^\d+\. (\S+)", text)
            wanted = (
                f"fight:{move}",
                "talk:Marla",
                "travel",
                *(row for row in rows if row.startswith(("switch", "keep", "forget", "fight"))),
            )
            row = next(row for row in wanted if row in rows)
            return calls(choose(row, value="Hall" if row == "travel" else None))

        return answer

    before = max(rig.actor.choices) - 1  # The walkthrough's last turn is the one that challenges Marla.
    Pair(rig, challenge("Glower"), challenge("Thorn"))
    cyoa(
        "fork",
        rig.recorded.folder.path,
        "--turn",
        before + 1,
        "--max-turns",
        0,
        "--script",
        "none",
        "--name",
        "run",
    )
    rig.service.responder.on_route = set(range(1, before + 1))
    result = rig.resume("--model", "haiku", "--escalate", "sonnet", "--patience", 500, turns=250)
    records = list(rig.reader().records())
    second_loss = next(each.turn for each in records if each.totals.bosses_lost == 2)
    assert turns_of(rig, "sonnet") == list(range(second_loss + 1, records[-1].turn + 1))
    assert "Marla has won 2 times" in result.err
    assert result.json["status"] == "finished"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--escalate", "sonnet"), "give --model too"),
        (("--model", "haiku", "--escalate", "sonet"), "no tier 'sonet'"),
        (("--model", "haiku", "--escalate", " "), "needs a tier"),
        (("--model", "haiku", "--escalate", "openai:unheard-of"), "price of openai:unheard-of"),
    ],
)
def test_a_mistake_in_the_option_starts_nothing(rig, options, cause):
    assert cause in refusal(cyoa("play", "--rom", ROM, *options))
    assert not list(rig.folder.glob("runs/*"))


@pytest.mark.acceptance
def test_a_batch_passes_it_on(rig):
    Pair(rig, at_step(0, PROSE))
    (path := rig.folder / "b.yaml").write_text(f"rom: {ROM}\nmodels: haiku\nmax_turns: 1\n", encoding="utf-8")
    [report] = cyoa("batch", path, "--escalate", "sonnet", "--json").json["runs"]
    assert turns_of(rig, "sonnet", report["run"]) == [1]
