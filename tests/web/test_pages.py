"""What the pages say, without a browser."""

import html
import re

import pytest

from battle_sandbox.host import EXAMPLES, example
from cyoa_agent.core.outcome import Change, Outcome
from cyoa_agent.store.writer import record_line
from tests.support.commands import answers, cyoa, play, reader, write
from tests.support.viewer import text_of


def section(markup, name):
    return text_of(re.search(rf'id="{name}">(.*?)</(article|section)>', markup, re.S)[1])


def rewrite(run, change):
    """Put into the trace what the practice game's walkthrough never meets."""
    records = [change(record) or record for record in run.records()]
    run.folder.trace().path.write_bytes(b"".join(record_line(record) + b"\n" for record in records))


def test_a_blackout_in_the_scripts_battle_is_the_result_of_the_turn(client, whole):
    fight = next(record for record in whole.records() if record.scripted and record.outcome.battles)
    lost = Outcome(fight.outcome.action, "done", changes=(Change("blackout", "", -1, "You blacked out"),))
    rewrite(whole, lambda record: record == fight and record.model_copy(update={"outcome": lost}))
    page = client.get(f"/runs/whole/turns/{fight.turn}").text
    assert section(page, "result").startswith("What came of itblacked out")
    [moment] = client.get(f"/runs/whole/scene?decision={fight.decision}&moments=1").json()["moments"]
    assert moment["kind"] == "blackout"


def test_a_walk_that_battles_interrupt_ends_as_done(client, whole):
    walk = next(
        r
        for r in whole.records()
        if r.shown and r.outcome.status == "interrupted" and "take" in r.outcome.action
    )
    assert section(client.get(f"/runs/whole/turns/{walk.turn}").text, "result").startswith(
        "What came of itdone"
    )


def test_a_scripted_decision_is_not_shown_beside_the_old_menu(client, whole):
    fight = next(record for record in whole.records() if record.outcome.action.startswith("fight:"))
    menu = text_of(client.get(f"/runs/whole/scene?decision={fight.decision}").json()["parts"]["menu"])
    assert menu == f"The battle script Use {fight.outcome.action.partition(':')[2]}"


def test_next_change_goes_through_every_version_of_an_external_players_file(client, unbroken):
    play("a", "--player", "external")
    versions = [["First."], ["Second.", "Third."], ["Fourth."]]
    for texts, answer in zip(versions, answers(unbroken), strict=False):
        for text in texts:
            write("a", "/notes/n.md", text)
        cyoa("turn", "a", *answer)
    page, seen = client.get("/runs/a/files?path=/notes/n.md&turn=2").text, []
    while link := re.search(r'href="([^"]*)">Next change', page):
        page = client.get(html.unescape(link[1])).text
        seen.append(section(page, "file").split()[-1])
    assert seen == ["Second.", "Third.", "Fourth."]


def test_a_note_has_a_plain_view(client):
    write("whole", "/plan.md", "**Bold** words")
    page = client.get("/runs/whole/files").text
    plain = client.get(html.unescape(re.search(r'href="([^"]*)">Plain text', page)[1])).text
    assert section(page, "file").endswith(" Bold words")
    assert section(plain, "file").endswith(" **Bold** words")


def test_a_rejected_script_is_shown_with_the_one_that_was_fighting(client, unbroken):
    play("a", "--player", "external")
    good = example(next(iter(EXAMPLES)))
    for source, answer in zip([good, "def broken(:"], answers(unbroken), strict=False):
        write("a", "/battle-script.py", source)
        assert "has not fought yet" in client.get("/runs/a/files?path=/battle-script.py").text
        cyoa("turn", "a", *answer)
    first, second = (client.get(f"/runs/a/files?path=/battle-script.py&turn={turn}").text for turn in (2, 3))
    assert "This version fought" in section(first, "file")
    assert "This version was not fighting. The file failed its test" in section(second, "file")
    assert section(second, "armed").endswith(" ".join(good.split()))


def test_an_issue_of_several_runs_is_one_card_with_each_filings_words_at_its_turn(client, unbroken):
    for name in ("a", "b"):
        play(name, "--player", "external")
        write(name, "/issues/one.md", f"# Door\nEarly in {name}.")
    cyoa("turn", "a", *answers(unbroken)[0])
    write("a", "/issues/two.md", "# Door\nLater in a.")
    page = client.get("/issues").text
    assert page.count('class="card report"') == 1
    for words in (
        "filed 3 times in 2 runs",
        "b · Turn 1 · by the player Early in b. About Turn 1: version 0.1.0+",
        "a · Turn 2 · by the player Later in a.",
    ):
        assert words in text_of(page)


def test_a_queue_is_shown_as_it_runs(client, unbroken):
    play("a", "--player", "external")
    for answer in answers(unbroken)[:3]:
        cyoa("turn", "a", *answer)
    cyoa("turn", "a", "go:Workshop", "--then", "talk:Keeper", "--then", "go:Nowhere")
    first = reader("a").turn(4).decision

    def queue(decision):
        choice = client.get(f"/runs/a/scene?decision={decision}").json()["parts"]["choice"]
        return re.findall(r'<li class="(\w+)">(.*?)</li>', choice)

    assert queue(first) == [
        ("present", "Go to Workshop"),
        ("next", "Talk to Keeper"),
        ("next", "Go to Nowhere"),
    ]
    assert queue(first + 1) == [
        ("past", "Go to Workshop"),
        ("present", "Talk to Keeper"),
        ("next", "Go to Nowhere"),
    ]
    result = section(client.get("/runs/a/turns/4").text, "result")
    assert "queue talk:Keeper done" in result
    assert "Not run: go:Nowhere" in result


@pytest.mark.parametrize(
    "query", ["files?version=99", "files?version=x", "live-states?start=0&step=0&count=1"]
)
def test_a_version_or_a_clip_that_is_not_there_is_a_404(client, query):
    assert client.get(f"/runs/whole/{query}").status_code == 404
