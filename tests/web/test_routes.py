import shutil
import socket
from pathlib import Path

import httpx2
import pytest

from cyoa_agent.store.folder import RunFolder
from tests.support.commands import POSIX, play, refusal, write
from tests.support.stand_in import cyoa
from tests.support.viewer import served


def files_of(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_reading_changes_nothing_and_nothing_else_is_allowed(client):
    before = files_of(Path("runs"))
    pages = [
        "",
        "/turns/3",
        "/timeline?q=go",
        "/files",
        "/battles",
        "/story",
        "/scene",
        "/stage",
        "/status",
        "/live-states",
        "/marks",
        "/screen.png",
    ]
    for page in [*pages, "/map?decision=9", "/clip.png?start=0&step=2&count=9"]:
        assert client.get(f"/runs/whole{page}").status_code == 200, page
        for method in ("POST", "PUT", "DELETE"):
            assert client.request(method, f"/runs/whole{page}").status_code == 405
    assert files_of(Path("runs")) == before


@pytest.mark.parametrize(
    "path",
    [
        "/runs/..%2Fsecret",
        "/runs/%2E%2E/files",
        "/runs/whole/files?path=../../secret/plan.md",
        "/runs/whole/files?path=/../run.json",
        "/static/..%2Fapp.py",
        "/compare?run=../secret",
        "/runs/linked/files",
    ],
)
def test_no_route_leads_out_of_the_runs_folder(client, path):
    play("secret", "--max-turns", 0)
    write("secret", "/plan.md", "The hidden words.")
    Path("runs/secret").rename("secret")
    if POSIX:
        Path("runs/linked").symlink_to(Path("secret").absolute())
    response = client.get(path)
    assert response.status_code == 404 or "There is no such file" in response.text
    assert "The hidden words" not in response.text


@pytest.mark.parametrize(
    "page", ["turns/0", "turns/9999", "turns/x", "screen.png?frame=-1", "clip.png?start=0&step=2&count=999"]
)
def test_a_number_out_of_range_says_what_there_is(client, page):
    response = client.get(f"/runs/whole/{page}")
    assert (response.status_code, "give one from" in response.text) == (404, True)


def test_only_a_loopback_name_is_answered(client):
    assert client.get("/", headers={"host": "elsewhere.invalid"}).status_code == 400
    assert "default-src 'none'" in client.get("/").headers["content-security-policy"]


@pytest.mark.parametrize("bound", ["127.0.0.1", "0.0.0.0"])
def test_the_host_is_checked_wherever_the_viewer_listens(home, monkeypatch, bound):
    monkeypatch.setenv("CYOA_HOST", bound)
    monkeypatch.setenv("CYOA_ALLOWED_HOSTS", "Lab, lab.invalid:8151,")
    answered = [
        "localhost:8151",
        "127.0.0.1",
        "[::1]:8151",
        "[::1]",
        "192.0.2.7:8151",
        "lab:80",
        "LAB.invalid",
    ]
    refused = ["elsewhere.invalid:8151", "localhost.invalid", "127.0.0.1.invalid", "a.lab", ""]
    with served() as (url, _), httpx2.Client(base_url=url, trust_env=False) as viewer:
        statuses = {host: viewer.get("/", headers={"host": host}).status_code for host in answered + refused}
    assert statuses == dict.fromkeys(answered, 200) | dict.fromkeys(refused, 400)


def test_files_are_shown_as_of_any_turn_with_their_changes(client):
    play("a", "--player", "external")
    for words in ("First.", "Second."):
        write("a", "/plan.md", words)
        cyoa("turn", "a", "2")
    then, now = (client.get(f"/runs/a/files{query}").text for query in ("?turn=2", ""))
    assert ("First." in then, "Second." in then) == (True, False)
    assert "-First." in now
    assert "+Second." in now


def test_a_damaged_run_is_named_and_the_rest_are_shown(client):
    Path("runs/bad").mkdir()
    Path("runs/bad/run.json").write_text("{")
    index = client.get("/").text
    assert "bad" in index
    assert "/runs/whole" in index
    assert client.get("/runs/bad").status_code == 409
    assert client.get("/compare").status_code == 200


def test_a_port_in_use_is_one_line(home):

    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "give another --port" in refusal(cyoa("serve", "--port", taken.getsockname()[1]))


def test_runs_of_one_rom_with_and_without_its_profile_are_each_shown_as_played(client, whole):
    older = RunFolder(shutil.copytree(whole.folder.path, Path("runs/older")))
    manifest = older.manifest()
    manifest.cartridge.milestones = []
    older.write_manifest(manifest)
    assert client.get("/runs/older/live-states").json() == []
    [state] = client.get(f"/runs/{whole.folder.name}/live-states").json()
    assert state["place"] == whole.last().after.place
