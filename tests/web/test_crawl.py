"""Every link of runs in every state, and every search hit of a whole game."""

import html
import re
from pathlib import Path

import pytest
from starlette.testclient import TestClient

from cyoa_agent.web.app import create_app
from tests.golden.cases import play
from tests.support.run_states import STATUSES
from tests.support.viewer import links_of, text_of

QUICK = ("wrong-key", "failed", "waiting")


def crawl(client, name):
    """Follow every link within the run, and fetch each of its scenes. Returns the pages by address."""
    run = f"/runs/{name}"
    decisions = client.get(f"{run}/status").json()["decisions"]
    queue = [run, *(f"{run}/scene?decision={number}" for number in range(1, decisions + 2))]
    sources, pages = dict.fromkeys(queue, "the start"), {}
    for address in queue:
        response = client.get(address)
        assert response.status_code == 200, f"{address}, from {sources[address]}"
        kind = response.headers["content-type"]
        markup = response.text if "html" in kind else ""
        if "/scene" in address:
            markup = "".join(response.json()["parts"].values())
        pages[address] = markup
        for link in (link.partition("#")[0] for link in links_of(markup)):
            if link not in sources and link.startswith((run, "/static")):
                sources[link] = address
                queue.append(link)
    return pages


@pytest.fixture(scope="module")
def states(every_state):
    with TestClient(create_app(every_state), base_url="http://localhost") as client:
        yield client


@pytest.mark.parametrize(
    "name", [name if name in QUICK else pytest.param(name, marks=pytest.mark.acceptance) for name in STATUSES]
)
def test_no_link_of_a_run_leads_to_an_error(states, name):
    pages = crawl(states, name)
    assert {f"/runs/{name}/{page}" for page in ("stage", "turns/1", "story", "marks")} <= set(pages)


@pytest.mark.acceptance
def test_no_link_of_the_pages_about_all_runs_leads_to_an_error(states):
    for page in ("/", "/issues", "/compare"):
        for link in set(links_of(states.get(page).text)):
            assert states.get(link).status_code == 200, f"{link}, from {page}"


def test_no_link_leads_to_an_error_while_a_request_is_in_flight(stand_in, monkeypatch):
    """The crawler runs inside the stand-in, so the run is surely waiting for it."""
    respond, seen = stand_in.service.respond, []

    def crawl_and_respond(*request):
        with TestClient(create_app(Path("runs")), base_url="http://localhost") as client:
            try:
                seen.append(crawl(client, "run") if not seen else None)
                seen.append(client.get("/runs/run/scene").json()["parts"])
            except Exception as error:
                seen.extend([error, error])
        return respond(*request)

    monkeypatch.setattr(stand_in.service, "respond", crawl_and_respond)
    stand_in.play(turns=2)
    pages, first, *_, last = seen
    assert not [each for each in seen if isinstance(each, Exception)]
    assert "Deciding" in text_of(pages["/runs/run"])
    assert stand_in.recorded.turn(1).shown.text.splitlines()[0] in text_of(pages["/runs/run/turns/1"])
    assert "$0.00" in text_of(first["figures"]).replace("far", " ").split()
    run = stand_in.reader()
    shown = float(re.search(r"\$([\d.]+)", last["figures"])[1])
    assert run.spending(run.turn(1)).total.cost_usd - 1e-4 <= shown < run.spending().total.cost_usd


def test_the_crash_that_ended_a_run_leads_to_its_turn(states, unbroken):
    for name in ("failed", "imported"):
        assert f"/runs/{name}/turns/2" in links_of(states.get(f"/runs/{name}/issues").text)
        page = text_of(states.get(f"/runs/{name}/turns/2").text)
        assert "This turn has no answer" in page
        assert "a made-up fault" in page
        assert unbroken.turn(2).shown.rows[0].id in page


def test_a_run_names_all_its_players_and_a_fork_says_when_it_spends(states):
    for page in ("/", "/runs/resumed", "/runs/resumed/stage", "/runs/resumed/story"):
        assert "walkthrough and sonnet" in text_of(states.get(page).text), page
    for page in ("turns/1", "issues"):
        assert "spends money" in states.get(f"/runs/paused/{page}").text
        assert "spends money" not in states.get(f"/runs/waiting/{page}").text


def hits(client, name, words):
    """Each hit's link and the text around its match, from every page of results."""
    response = client.get(f"/runs/{name}/timeline", params={"q": words})
    while True:
        for link, excerpt in re.findall(
            r'<li><a class="turn-link" href="(.*?)">.*?<p>(.*?)</p>', response.text, re.S
        ):
            yield html.unescape(link), text_of(excerpt).strip("… ")
        if not (later := re.search(r'href="([^"]*)">Later matches', response.text)):
            return
        response = client.get(html.unescape(later[1]))


def assert_hits_are_on_their_pages(client, name, searches):
    pages = {}
    for words in searches:
        found = list(hits(client, name, words))
        assert found, words
        for link, excerpt in found:
            address, anchor = link.partition("?")[0], link.partition("#")[2]
            if address not in pages:
                markup = client.get(address).text
                pages[address] = text_of(markup), set(re.findall(r'id="([\w-]+)"', markup))
            text, anchors = pages[address]
            assert excerpt in text, (words, link)
            assert anchor in anchors


def test_every_search_hit_of_the_practice_game_is_on_its_page(client):
    assert_hits_are_on_their_pages(client, "whole", ["e", "!", ":", "the"])


@pytest.mark.acceptance
def test_every_search_hit_of_red_is_on_its_page(red, workspace):
    folder = play("red-whole", workspace, red)
    with TestClient(create_app(folder.parent), base_url="http://localhost") as client:
        assert_hits_are_on_their_pages(client, folder.name, ["e", "!", "shorts", "fainted"])


def test_no_hit_is_dropped_at_the_edge_of_a_page(client, whole, monkeypatch):
    monkeypatch.setattr("cyoa_agent.web.pages.HITS_PER_PAGE", 2)
    fights = [record.decision for record in whole.records() if record.outcome.action.startswith("fight:")]
    links = [link for link, _ in hits(client, "whole", "fight:") if not link.endswith("#shown")]
    assert [int(link.rpartition("-")[2]) for link in links] == fights
