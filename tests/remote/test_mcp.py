"""The official MCP client against `cyoa mcp`, in a process of its own."""

import os
import sys

import anyio
from mcp import Client, StdioServerParameters

from cyoa_agent.remote.external import ExternalGame
from cyoa_agent.remote.mcp_server import ToolHandler, build_server
from tests.support.stand_in import ROM, cyoa


def server(*options):
    command = ["-m", "cyoa_agent", "mcp", "--rom", str(ROM), *options]
    return StdioServerParameters(command=sys.executable, args=command, env=dict(os.environ))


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

    async def use(table):
        async with Client(build_server(table)) as client:
            names = [tool.name for tool in (await client.list_tools()).tools]
            assert names == ["choose_action", "read_file", "write_file", "edit_file"]
            assert await call(client, "read_file", path="/rules.md") in client.instructions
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

    with ExternalGame(rig.reader().folder) as game:
        anyio.run(use, ToolHandler(game))


def test_a_run_of_another_player_is_not_served(rig):
    result = cyoa("mcp", rig.recorded.folder.path)
    assert result.code == 2 and "--player external" in result.err
