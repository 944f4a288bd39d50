"""`cyoa story`, with and without a model."""

import json
import re
from pathlib import Path

import pytest

from cyoa_agent.devtools.mock_llm.exchange import Answer
from cyoa_agent.devtools.mock_llm.faults import INVENTED
from cyoa_agent.devtools.mock_llm.responder import ReplayResponder
from cyoa_agent.reports.story_writer import _heading
from tests.support.commands import reader
from tests.support.stand_in import KEY, MODELS, cyoa
from tests.support.viewer import HOSTILE, text_of


def page():
    return Path("whole-story.html").read_text(encoding="utf-8")


@pytest.fixture
def no_pictures(monkeypatch):
    monkeypatch.setattr("cyoa_agent.cli.commands.reports.find_cartridge", lambda *_: None)


def answer_with(monkeypatch, text):
    monkeypatch.setattr(ReplayResponder, "answer", lambda *_: Answer(text=text))


@pytest.mark.parametrize("api", MODELS)
def test_a_model_writes_it_and_an_invented_quotation_is_not_printed(stand_in, whole, no_pictures, api):
    stand_in.service.next_faults.append("invented-quotation")
    result = cyoa("story", "whole", "--model", MODELS[api], "--json")
    report, text = result.json, text_of(page())
    assert (stand_in.service.rejected, stand_in.service.requests) == ([], 1)
    assert INVENTED not in page() + result.out + result.err
    assert report["rejected_quotations"] == 1
    assert f"A model, {MODELS[api]}, wrote" in text
    most = float(re.search(r"costs at most \$([\d.]*\d)", result.err.splitlines()[0])[1])
    assert 0 < report["cost_usd"] == pytest.approx(stand_in.service.billed_usd)
    assert report["cost_usd"] <= most <= 1
    assert whole.spending().total.requests == 0

    cited = re.findall(r'href="#(quotation-\d+)"><q>(.*?)</q><sup>turn (\d+)', page())
    assert len(cited) >= report["quotations"] > 2
    for anchor, words, turn in cited:
        record = whole.turn(int(turn))
        assert text_of(words) in f"{record.summary} {record.outcome.action} {record.outcome.value}"
        assert re.search(rf'id="{anchor}">\s*<p[^>]*>Turn {turn} ', page())


def test_a_story_that_was_paid_for_is_not_replaced_by_accident(stand_in, whole, no_pictures):
    assert cyoa("story", "whole").code == cyoa("story", "whole", "--model", "haiku").code == 0
    for options in ((), ("--model", "haiku")):
        assert "already exists" in cyoa("story", "whole", *options).err
    assert stand_in.service.requests == 1


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (("--model", "sonnet", "--max-cost", "0.01"), "over the cap of $0.01"),
        (("--model", "sonnet", "--max-cost", "lots"), "--max-cost cannot be"),
        (("--model", "openai:unheard-of"), "price"),
        (("--model", "sonnet", "--out", "a.pdf"), "not a .pdf file"),
        (("--max-cost", "1"), "needs --model"),
    ],
)
def test_nothing_is_sent_if_it_cannot_go_well(stand_in, whole, options, words):
    result = cyoa("story", "whole", *options)
    assert (result.code, words in result.err, stand_in.service.requests) == (2, True, 0), result.err


def test_only_a_model_needs_a_key(stand_in, whole, monkeypatch):
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    assert "ANTHROPIC_API_KEY is not set" in cyoa("story", "whole", "--model", "sonnet").err
    assert cyoa("story", "whole").code == 0
    assert "A model" not in page()
    assert page().count("data:image/png") >= 7


@pytest.mark.parametrize(
    ("fault", "words"), [("bad-key", "key"), ("truncated", "cut off"), ("no-call", "ignored the JSON schema")]
)
def test_a_failure_says_what_it_cost(stand_in, whole, no_pictures, fault, words):
    stand_in.service.next_faults.append(fault)
    result = cyoa("story", "whole", "--model", "sonnet")
    assert (result.code, words in result.err, "at a cost of $" in result.err) == (2, True, True), result.err
    assert KEY not in result.err
    assert not Path("whole-story.html").exists()


def test_a_models_words_stay_text(stand_in, whole, no_pictures, monkeypatch):
    passages = [{"turn": 9999, "text": "<b>Bold</b> in /home/ann/x.gb."}, {"turn": -1, "text": HOSTILE}]
    answer_with(monkeypatch, json.dumps({"title": 'The "great invention"', "passages": passages}))
    assert cyoa("story", "whole", "--model", "sonnet").code == 0
    assert "&lt;b&gt;Bold&lt;/b&gt; in …/x.gb." in page()
    assert not re.search("<script|<img src=x|great invention|/home/ann", page())


def test_a_long_log_is_thinned_to_fit_a_small_model(stand_in, whole, no_pictures):
    trace = whole.folder.trace().path
    records = [json.loads(line) for line in trace.read_text(encoding="utf-8").splitlines()]
    for record in filter(lambda each: "shown" in each, records):
        record["reasoning"] = f"Thought {record['turn']}. " * 80
    trace.write_text("".join(json.dumps(each) + "\n" for each in records), encoding="utf-8")
    assert cyoa("story", "whole", "--model", stand_in.tier(context=4096)).code == 0
    sent = json.dumps(stand_in.service.last_body)
    thoughts = {int(turn) for turn in re.findall(r"Thought (\d+)\.", sent)}
    assert stand_in.service.served[0].bill.prompt < 4096 - 512
    assert "Won the Cairn Badge" in sent
    assert len(thoughts) < 12 < max(thoughts)


def test_the_story_of_a_crash_holds_no_traceback_or_local_path(home, whole, no_pictures):
    body = f'Traceback (most recent call last):\n  File "{home}/a.py", line 3, in go\n    x()\nOSError: no'
    with (whole.folder.path / "logs" / "issues.jsonl").open("a", encoding="utf-8") as log:
        print(json.dumps({"turn": 3, "title": f"Crash: no such file: '{home}/b.gb'", "body": body}), file=log)
        theirs = {
            "turn": 4,
            "title": "It broke",
            "body": f"See:\n{body}",
            "by": "player",
            "path": "/issues/a.md",
        }
        print(json.dumps(theirs), file=log)
    assert cyoa("story", "whole").code == 0
    assert all(words in text_of(page()) for words in ("Crash: no such file: '…/b.gb'", "It broke"))
    assert not re.search(f"Traceback|line 3|{re.escape(str(home))}", page())


def test_the_story_of_a_scenario_starts_where_it_did_and_counts_each_turn_once(red, home):
    facts = "{place: CeruleanCity, at: [19, 18], party: [{species: Oddish, level: 12}]}"
    Path("gym.yaml").write_text(f"goal: Win.\ntest: reached Misty\nturns: 9\nstart: {{facts: {facts}}}")
    cyoa("play", "--rom", red, "--scenario", "gym.yaml", "--player", "external", "--name", "whole")
    cyoa("turn", "whole", "go:CeruleanPokecenter", "--then", "go:CeruleanCity", "--then", "go:CeruleanMart")
    cyoa("turn", "whole", "go:CeruleanCity")
    cyoa("turn", "whole", "go:CeruleanMart")
    assert cyoa("story", "whole").code == 0
    assert "Pallet" not in page()
    assert "Most turns: Cerulean City (2), Cerulean Mart (1)." in text_of(page())
    assert "middle of a game, in Cerulean City, with 0 badges. Its goal: Win. " in _heading(reader("whole"))
