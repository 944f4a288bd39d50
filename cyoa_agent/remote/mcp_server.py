"""An external run behind the four tools, served over MCP on standard input and output."""

import base64
from pathlib import Path
from typing import Any

import anyio
from mcp import stdio_server, types
from mcp.server.lowlevel import Server

from cyoa_agent.llm.messages import Json
from cyoa_agent.prompt.tools import CHOOSE, TOOLS, call_file_tool, read_arguments, select_row
from cyoa_agent.remote.external import ExternalGame
from cyoa_agent.support.errors import UserError
from cyoa_agent.vfs.paths import normalize

TURN = "/turn.md"
RULES = "/rules.md"
"""MCP gives a server no way to speak first, so the turn and the system prompt are also files."""
START = f"To begin, and whenever your context has been cleared, read {RULES} and then {TURN}."

Content = list[types.ContentBlock]


class ToolHandler:
    """Carries out a client's tool calls on the game."""

    def __init__(self, game: ExternalGame) -> None:
        self._game = game
        self.rules = game.head()["system"]

    def call(self, name: str, given: Json | None) -> types.CallToolResult:
        try:
            arguments = read_arguments(name, given or {})
            content = self._choose(arguments) if name == CHOOSE else self._use_file(name, arguments)
        except UserError as error:
            advice = f". Read {TURN} to see the turn again." if name == CHOOSE else ""
            return types.CallToolResult(content=_text(f"Error: {error}{advice}"), is_error=True)
        return types.CallToolResult(content=content)

    def _choose(self, arguments: dict[str, str]) -> Content:
        action, value = arguments["action"], arguments["value"] or None
        if self._game.turn()["rows"]:
            action, value = select_row(self._game.decision(), action, value or "")
        turn = self._game.answer(action, value, arguments["summary"])
        return _shown(turn, turn["text"])

    def _use_file(self, name: str, arguments: dict[str, str]) -> Content:
        path = normalize(arguments["path"]).lower() if name == "read_file" else ""
        if path in (TURN, f"/game{TURN}"):
            turn = self._game.head()
            return _shown(turn, f"{turn['head']}\n\n{turn['text']}")
        if path == RULES:
            return _text(self.rules)
        result = call_file_tool(self._game.filesystem, name, arguments)
        return _text(f"{RULES}\n{TURN}\n{result}" if path == "/" else result)


def build_server(handler: ToolHandler) -> Server[Any]:
    """The handlers never await, so calls are carried out one at a time, on the emulator's own thread."""
    tools = [
        types.Tool(
            name=tool.name,
            description=f"{tool.description} {START}" if tool.name == CHOOSE else tool.description,
            input_schema=tool.schema,
        )
        for tool in TOOLS
    ]

    async def list_tools(context: object, parameters: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=tools)

    async def call_tool(context: object, parameters: types.CallToolRequestParams) -> types.CallToolResult:
        return handler.call(parameters.name, parameters.arguments)

    instructions = (
        f"Read {TURN} with read_file to see the turn. This text is also {RULES}.\n\n{handler.rules}"
    )
    return Server("cyoa-agent", instructions=instructions, on_list_tools=list_tools, on_call_tool=call_tool)


def serve(game: ExternalGame) -> None:
    """Serve until the client closes standard input."""
    server = build_server(ToolHandler(game))

    async def run() -> None:
        async with stdio_server() as (reading, writing):
            await server.run(reading, writing, server.create_initialization_options())

    anyio.run(run)


def _text(text: str) -> Content:
    return [types.TextContent(text=text)]


def _shown(turn: Json, text: str) -> Content:
    if not turn.get("screenshot"):
        return _text(text)
    picture = base64.b64encode(Path(turn["screenshot"]).read_bytes()).decode()
    return [*_text(text), types.ImageContent(data=picture, mime_type="image/png")]
