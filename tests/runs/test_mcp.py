"""The official MCP client against `cyoa mcp`, in a process of its own."""

import json
import os
import re
import signal
import subprocess
import sys
import threading
import urllib.request
from pathlib import Path

import anyio
import pytest
from mcp import Client, StdioServerParameters, types

from cyoa_agent.runs import mcp_server
from cyoa_agent.runs.external import ExternalGame
from cyoa_agent.runs.mcp_server import ToolHandler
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
            for turn, (action, value) in enumerate(part, first_turn):
                text = await call(client, "choose_action", action=action, value=value, turn=turn)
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
    assert [*waiting.file_writes()][-1].by == "player"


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


def test_a_repeated_call_with_no_turn_plays_nothing_even_after_a_restart(waiting):
    async def use():
        async with connect() as client:
            await call(client, "choose_action", action="2", summary="First.")
            for summary in ("First.", "First.", "In other words."):
                retry = await call(client, "choose_action", fails=True, action="2", summary=summary)
                assert "not played" in retry and "Turn 2 · " in retry
        async with connect() as client:
            for _ in range(2):
                assert "not played" in await call(client, "choose_action", fails=True, action="2")
            assert waiting.last().turn == 1
            await call(client, "choose_action", action="talk:Guard", turn=2)
            await call(client, "choose_action", action="talk:Guard", turn=3)
            await call(client, "read_file", path="/turn.md")
            assert "Turn 5 · " in await call(client, "choose_action", action="talk:Guard")

    anyio.run(use)


def test_codex_would_ask_about_no_tool_and_the_tools_never_change(waiting):
    def needs_approval(hints):
        """The rule of openai/codex#15519, where a missing hint is the worst."""
        harmless = hints.destructive_hint is False and hints.open_world_hint is False
        return hints.destructive_hint or not (hints.read_only_hint or harmless)

    async def use():
        async with connect() as client:
            tools = (await client.list_tools()).tools
            assert not any(needs_approval(tool.annotations) for tool in tools)
            assert [tool.name for tool in tools if tool.annotations.read_only_hint] == ["read_file"]
            await call(client, "choose_action", action="2")
            assert (await client.list_tools()).tools == tools

    anyio.run(use)


def test_progress_rises_while_a_call_waits_for_an_earlier_one_and_then_its_own(waiting, monkeypatch):
    may_end, handle, progress = threading.Semaphore(0), ToolHandler.call, []
    monkeypatch.setattr(ToolHandler, "call", lambda *given: may_end.acquire(timeout=60) and handle(*given))
    monkeypatch.setattr(mcp_server, "PROGRESS_SECONDS", 0.02)

    async def end_each_job_after_two_reports(step, *more):
        progress.append(step)
        if len(progress) == 2 or (len(progress) > 4 and waiting.last().turn):
            may_end.release()

    async def use():
        async with connect() as client:
            with monkeypatch.context() as hurried:
                hurried.setattr(mcp_server, "CALL_SECONDS", 0.1)
                await call(client, "choose_action", action="2")
            await client.call_tool(
                "read_file", {"path": "/"}, progress_callback=end_each_job_after_two_reports
            )

    anyio.run(use)
    assert len(progress) > 4 and progress == sorted(set(progress))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send SIGINT to one process")
def test_the_server_has_a_version_and_sigint_ends_it(waiting):
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "a", "version": "1"}}
    command = [sys.executable, *server("run").args]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        request = {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": hello}
        print(json.dumps(request), file=process.stdin, flush=True)
        version = json.loads(process.stdout.readline())["result"]["serverInfo"]["version"]
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == -signal.SIGINT
    assert version in cyoa("--version").out.split()


@pytest.fixture
def served(stand_in, monkeypatch):
    """`cyoa mcp` reads the turn once, and ends."""
    monkeypatch.setattr(
        mcp_server,
        "serve",
        lambda handler, url: (handler.call("read_file", {"path": "/turn.md"}, "tester"), handler.close()),
    )
    return lambda *options, rom=ROM: cyoa("mcp", "--rom", rom, *options)


def test_no_option_is_ignored_once_the_run_exists(served, stand_in):
    options = ("--seed", 7, "--script", "simple", "--assist", "menu")
    assert served(*options).code == 0
    write("mcp", "/battle-script.py", "")
    assert served(*options, "--until", "starter").code == 0
    assert stand_in.reader("mcp").folder.manifest().settings.until == "starter"
    assert [*stand_in.reader("mcp").file_writes()][-1].content == "", "the player's own script stays"
    assert "has --seed 7" in refusal(served("--seed", 8))
    assert "has --assist menu" in refusal(served("mcp", "--assist", "buttons"))
    assert "--until cannot be" in refusal(served("--until", "nowhere"))
    assert "resume mcp --script none" in refusal(served("--script", "none"))
    cyoa("resume", "mcp", "--script", "none")
    assert served("--script", "none").code == 0


def test_it_plays_at_a_lower_level(served, stand_in):
    assert served("--assist", "buttons").code == 0
    assert stand_in.reader("mcp").folder.manifest().settings.assist == "buttons"


def test_it_plays_a_scenario(served, stand_in):
    assert served("--scenario", "practice-starter").code == served("--scenario", "Practice Starter").code == 0
    assert "Goal: " in stand_in.reader("mcp").manifest().waiting.text
    assert "plays the scenario practice-starter" in refusal(served("--scenario", "practice-marla"))
