"""Pages say what a run is really doing, and their commands do what they offer."""

import re
import threading
import time
from pathlib import Path

import httpx2 as httpx
import pytest

from cyoa_agent.cli import app
from cyoa_agent.web.caches import FramePool
from tests.support.commands import answers, cyoa, paste, play, reader, write
from tests.support.viewer import served_here, text_of


def parts(client, name):
    """Of the run as it is now."""
    return {key: text_of(html) for key, html in client.get(f"/runs/{name}/scene").json()["parts"].items()}


@pytest.mark.acceptance
def test_an_outage_is_shown_while_it_lasts(client, rig, clock, monkeypatch):
    seen = []
    monkeypatch.setattr(clock, "sleep", lambda seconds: seen.append(parts(client, "run")))
    rig.service.next_faults.append("overload")
    rig.play(turns=1)
    [during] = seen
    assert during["status"] == "waiting for the service"
    assert during["choice"].startswith("Waiting for the model's service.")
    assert "Deciding" not in during["narration"]
    assert "verloaded" in during["notice"]
    assert "verloaded" not in during["choice"]
    assert not Path("runs/run/activity.json").exists()


def test_a_queue_that_a_pause_cut_goes_on_and_one_that_stopped_says_so(client, unbroken, monkeypatch):
    play("a", "--player", "external", "--max-turns", 3)
    first, second, third = answers(unbroken)[:3]
    for answer in (first, second, [*third, "--then", "go:Workshop", "--then", "go:Nowhere"]):
        cyoa("turn", "a", *answer)
    assert "queue goes on when the run does" in parts(client, "a")["choice"]
    assert "dropped" not in client.get("/runs/a/scene").json()["parts"]["narration"]
    assert re.search("What came of it ?paused", text_of(client.get("/runs/a/turns/3").text))

    monkeypatch.setattr("builtins.input", lambda prompt: "quit")
    cyoa("resume", "a", "--player", "human", "--max-turns", "none")
    now = parts(client, "a")
    assert re.search("The queue stopped: .* Not run: go:Nowhere", now["narration"])
    assert now["choice"].startswith("The queue stopped: its next step was not possible.")


def test_choosing_differently_asks_somebody_and_does_not_pause_at_once(client, monkeypatch):
    play("a", "--max-turns", 1)
    [command] = re.findall("cyoa fork [^<]*", client.get("/runs/a/turns/2").text)
    typed = iter(["1", "quit"])
    monkeypatch.setattr("builtins.input", lambda prompt: next(typed))
    paste(command)
    assert reader("a-from-2").turn(2).by == "human"
    assert "counts only what it added from turn 2 on" in client.get("/compare").text


def test_an_external_players_write_is_not_there_before_its_turn_was_shown(client, unbroken):
    play("a", "--player", "external")
    for number, answer in enumerate(answers(unbroken)[:2], 1):
        write("a", "/plan.md", f"Written in turn {number}.")
        cyoa("turn", "a", *answer)
    write("a", "/plan.md", "Written in turn 3.")
    for turn, written in ((2, 1), (3, 2), ("", 3)):
        page = client.get(f"/runs/a/files?turn={turn}").text
        assert re.search(r'"prose"><p>Written in turn (\d)', page)[1] == str(written)


def test_the_bosses_include_the_leaders_and_an_issue_is_formatted(client):
    assert "Won the Cairn Badge" in client.get("/runs/whole/timeline?kind=boss").text.partition('"events"')[2]
    write("whole", "/issues/a.md", f"## Door\nIt is **stuck**. {'It will not open. ' * 40}")
    for page in ("story", "timeline"):
        markup = client.get(f"/runs/whole/{page}").text
        assert "It is <strong>stuck</strong>." in markup
        assert not re.search(r"#+ Door|[.!?]\.|\.…", text_of(markup))


def test_ctrl_c_prints_no_traceback(whole, monkeypatch, capfd):
    rendering = threading.Event()

    def slow(pool, order):
        rendering.set()
        time.sleep(2.5)  # Longer than the server waits for a request.

    monkeypatch.setattr(FramePool, "_render", slow)
    with served_here() as url:
        asking = threading.Thread(
            target=httpx.get, args=(f"{url}/runs/whole/screen.png",), kwargs={"timeout": 60}
        )
        asking.start()
        assert rendering.wait(60)
    asking.join()
    assert "Traceback" not in capfd.readouterr().err

    def interrupted(command):
        raise KeyboardInterrupt

    monkeypatch.setattr(app, "build_app", interrupted)
    assert cyoa("serve").code == 130


@pytest.mark.parametrize("words", ["Press onward", "Won the Cairn Badge", "Marla: won", "Go to Workshop"])
def test_search_finds_words_as_a_page_writes_them(client, words):
    assert "<mark>" in client.get("/runs/whole/timeline", params={"q": words}).text


def test_search_finds_what_only_the_timeline_or_the_last_turn_shows(client, whole):
    gifts = [each.text for each in whole.last().outcome.all_changes if each.kind in ("item", "badge")]
    for words in ("Defeated Marla.", *gifts):
        assert f"<mark>{words}</mark>" in client.get("/runs/whole/timeline", params={"q": words}).text
        assert words in client.get(f"/runs/whole/turns/{whole.last().turn}").text


@pytest.mark.acceptance
def test_an_attempt_is_judged_by_its_evals_goal_and_limit(client):
    options = ("--rom", "practice", "--until", "starter", "--max-turns", 2, "--repeats", 1, "--jobs", 1)
    [attempt] = cyoa("eval", "--player", "walkthrough", *options, "--json").json["runs"]
    now = parts(client, attempt["run"])
    assert now["notice"] == "Goal: Reach Starter. It has 2 turns. Failed after 2 turns: ran out of turns."
    assert (now["status"], now["choice"]) == ("failed", "Failed after 2 turns: it ran out of turns.")
