"""The official MCP client against `cyoa mcp`, in a process of its own."""

import os
import re
import sys
import threading
import urllib.request
from pathlib import Path

import anyio
import pytest
from mcp import Client, StdioServerParameters, types

from cyoa_agent.remote import mcp_server
from cyoa_agent.remote.external import ExternalGame
from cyoa_agent.remote.mcp_tools import ToolHandler
from cyoa_agent.store.folder import find_run
from tests.support.commands import refusal, write
from tests.support.stand_in import ROM, cyoa


def server(*options):
    command = ["-m", "cyoa_agent", "mcp", "--rom", str(ROM), *options]
    return StdioServerParameters(command=sys.executable, args=command, env=dict(os.environ))


def connect(**options):
    """A client of a server in this process, for the run `run`."""
    folder = find_run("run", Path(os.environ["CYOA_RUNS_DIR"]))
    return Client(mcp_server.build_server(ToolHandler(folder)), **options)


@pytest.fixture
def waiting(stand_in):
    cyoa("play", "--rom", ROM, "--player", "external", "--name", "run")
    return stand_in.reader()


async def call(client, tool, *, fails=False, **arguments):
    result = await client.call_tool(tool, arguments)
    assert bool(result.is_error) == fails, result.content[0].text
    return result.content[0].text


def test_the_official_client_plays_the_game_to_its_end_over_two_connections(rig):
    choices = list(rig.actor.choices.values())

    async def play(part, first_turn):
        async with Client(server()) as client:
            assert f"Turn {first_turn} · " in await call(client, "read_file", path="/turn.md")
            if first_turn == 1:
                await call(client, "write_file", path="/battle-script.py", content=rig.actor.scripts[1])
            for action, value in part:
                text = await call(client, "choose_action", action=action, value=value, summary="As recorded.")
            return text

    anyio.run(play, choices[:5], 1)
    assert "Status: finished" in anyio.run(play, choices[5:], 6)
    report = cyoa("show", "mcp", "--json").json
    assert (report["status"], report["cost_usd"]) == ("finished", 0)
    assert report["state_hash"] == rig.recorded.last().state_hash


def test_files_and_mistakes(rig):
    cyoa("play", "--rom", ROM, "--player", "external", "--name", "run")

    async def use():
        async with connect() as client:
            names = [tool.name for tool in (await client.list_tools()).tools]
            assert names == ["choose_action", "read_file", "write_file", "edit_file"]
            assert len(client.instructions) <= 2048 and "/rules.md" in client.instructions
            assert "/battle-script.py" in await call(client, "read_file", path="/rules.md")
            assert "/turn.md" in await call(client, "read_file", path="/")
            await call(client, "write_file", path="/plan.md", content="Go north.")
            await call(client, "edit_file", path="/plan.md", old="north", new="south")
            assert "nearest rows" in await call(client, "choose_action", fails=True, action="dance")
            assert "`action` is missing" in await call(client, "choose_action", fails=True)
            assert "no tool" in await call(client, "press", fails=True)
            assert "`..`" in await call(client, "read_file", fails=True, path="/../run.json")
            turn = await call(client, "read_file", path="/turn.md")
            assert "Go south." in turn and "Turn 1 · " in turn
            action, value = rig.actor.choices[1]
            assert "Turn 2 · " in await call(client, "choose_action", action=action, value=value)

    anyio.run(use)


def test_a_run_of_another_player_is_not_served(rig):
    result = cyoa("mcp", rig.recorded.folder.path)
    assert result.code == 2 and "--player external" in result.err


def test_a_second_server_starts_and_is_busy_only_in_a_call(waiting):
    async def use():
        async with connect() as idle:
            assert len((await idle.list_tools()).tools) == 4
            async with connect() as playing:
                await call(playing, "read_file", path="/turn.md")
                assert "busy" in await call(idle, "choose_action", fails=True, action="1")
            assert "Turn 1 · " in await call(idle, "read_file", path="/turn.md")

    anyio.run(use)


def test_a_stale_turn_number_is_refused(waiting):
    async def use():
        async with connect() as client:
            await call(client, "choose_action", action="name", value="ADA", turn=1)
            retry = await call(client, "choose_action", fails=True, action="name", value="ADA", turn="1")
            assert "turn 1 has been answered" in retry
            for wrong in (9, 0, "next", True):
                await call(client, "choose_action", fails=True, action="1", turn=wrong)

    anyio.run(use)
    assert "turn 1 has been answered" in refusal(cyoa("turn", "run", "1", "--turn", 1))
    assert waiting.last().turn == 1
    assert cyoa("turn", "run", "1", "--turn", 2, "--json").json["turn"] == 3


@pytest.mark.parametrize("retries", [False, True])
def test_a_long_action_outlives_its_call_and_is_played_once(waiting, monkeypatch, retries):
    may_end, answer, progress = threading.Event(), ExternalGame.answer, []
    monkeypatch.setattr(ExternalGame, "answer", lambda *a, **k: may_end.wait(60) and answer(*a, **k))

    async def note_progress(*report):
        progress.append(report)

    async def use():
        async with connect() as client:
            await call(client, "read_file", path="/turn.md")
            with monkeypatch.context() as hurried:
                hurried.setattr(mcp_server, "CALL_SECONDS", 0.5)
                hurried.setattr(mcp_server, "PROGRESS_SECONDS", 0.02)
                choice = {"action": "name", "value": "ADA"}
                result = await client.call_tool("choose_action", choice, progress_callback=note_progress)
                assert "still running" in result.content[0].text and progress
                assert "not carried out" in await call(client, "choose_action", fails=True, **choice)
            may_end.set()
            await call(client, "write_file", path="/plan.md", content="Wait.")
            again = ("choose_action", {"action": "1"}) if retries else ("read_file", {"path": "/turn.md"})
            result = await client.call_tool(*again)
            assert bool(result.is_error) == retries and "Turn 2 · " in result.content[-1].text

    anyio.run(use)
    assert waiting.last().turn == 1


def test_the_client_is_named_and_a_hint_is_announced_once_as_help(waiting):
    async def use():
        async with connect(client_info=types.Implementation(name="tester", version="2")) as client:
            await call(client, "read_file", path="/turn.md")
            write("run", "/notes/hint.md", "Go north.")
            text = await call(client, "choose_action", action="name", value="ADA")
            assert text.count("A person wrote /notes/hint.md: Go north.") == 1
            assert "A person wrote" not in await call(client, "choose_action", action="1")

    anyio.run(use)
    assert waiting.turn(1).helped == ["/notes/hint.md"]
    assert cyoa("show", "run", "--json").json["client"] == "tester 2"
    cyoa("turn", "run", "1")
    write("run", "/plan.md", "A player in a shell writes its own files.")
    assert [*waiting.file_writes()][-1]["by"] == "player"


@pytest.mark.acceptance
def test_two_servers_start_at_once_and_one_serves_the_viewer_and_stops_at_the_limit(rig, monkeypatch):
    monkeypatch.setenv("CYOA_PORT", "0")

    async def idle():
        async with Client(server("--max-turns", "1")) as client:
            await client.list_tools()

    async def use():
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(idle)
            async with Client(server("--max-turns", "1", "--serve")) as client:
                assert "--max-turns 1" in await call(client, "choose_action", action="name", value="ADA")
                with urllib.request.urlopen(re.search(r"http://\S+", client.instructions)[0]) as page:
                    assert page.status == 200
        async with Client(server("--max-turns", "2")) as client:
            assert "Turn 2 · " in await call(client, "read_file", path="/turn.md")

    anyio.run(use)


def test_a_client_queues_rows(waiting):
    async def queue():
        async with connect() as client:
            await call(client, "read_file", path="/turn.md")
            then = ["talk Guard", "go:Clinic"]
            return await call(client, "choose_action", action="name Ada", summary="Off.", then=then)

    assert "Turn 2 · overworld · Clinic" in anyio.run(queue)
    assert (waiting.last().totals.turns, waiting.last().totals.queued) == (1, 2)
