"""The four tools as an MCP client gets them, carried out on an external run."""

import base64
from pathlib import Path

from mcp import types

from cyoa_agent.llm.messages import Json
from cyoa_agent.players.model.tools import CHOOSE, TOOLS, call_file_tool, read_arguments
from cyoa_agent.runs.external import ExternalGame, rules_of
from cyoa_agent.runs.spec import RunSpec
from cyoa_agent.store.folder import RunBusy, RunFolder
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.vfs.paths import normalize
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.names import fold

TURN = "/turn.md"
RULES = "/rules.md"
"""MCP gives a server no way to speak first, so the turn and the system prompt are also files."""
START = f"To begin, and whenever your context has been cleared, read {RULES} and then {TURN}."
_TURN_NUMBER = {
    "type": "integer",
    "description": "The number of the turn that you answer. Always give it, so that a retry plays nothing.",
}


def _annotations(name: str) -> types.ToolAnnotations:
    """A tool touches only the run, whose log keeps every earlier turn and every version of a file."""
    return types.ToolAnnotations(
        read_only_hint=name == "read_file",
        destructive_hint=False,
        idempotent_hint=name in ("read_file", "write_file"),
        open_world_hint=False,
    )


def tool_list() -> list[types.Tool]:
    tools = []
    for tool in TOOLS:
        description, schema = tool.description, tool.schema
        if tool.name == CHOOSE:
            description += f" {START}"
            schema = {**schema, "properties": {**schema["properties"], "turn": _TURN_NUMBER}}
        hints = _annotations(tool.name)
        tools.append(
            types.Tool(name=tool.name, description=description, input_schema=schema, annotations=hints)
        )
    return tools


def text_result(text: str, is_error: bool = False) -> types.CallToolResult:
    return types.CallToolResult(content=[types.TextContent(text=text)], is_error=is_error)


def reads_turn(name: str, arguments: Json) -> bool:
    path = str(arguments.get("path")).strip().strip("/").lower()
    return name == "read_file" and f"/{path}" in (TURN, f"/game{TURN}")


class ToolHandler:
    """Takes the run's lock at the first call, since a client may start a second server that it never uses."""

    def __init__(self, folder: RunFolder, rom: str | None = None, changes: RunSpec | None = None) -> None:
        self.folder = folder
        self._rom = rom
        self._changes = changes
        self._game: ExternalGame | None = None
        self._has_shown_turn = False
        self._last_choice: str | None = None
        """The row and value that were played last, unless the client has read the turn since."""

    def close(self) -> None:
        if self._game:
            self._game.close()
        self._game = None

    def call(self, name: str, given: Json, client: str) -> types.CallToolResult:
        try:
            arguments = read_arguments(name, given)
            game = self._game = self._game or ExternalGame(self.folder, self._rom, client, self._changes)
            if name == CHOOSE:
                return self._choose(game, arguments, _turn_number(given.get("turn")))
            if reads_turn(name, given):
                turn = game.head()
                self._has_shown_turn, self._last_choice = True, None
                return _shown(turn, f"{turn['head']}\n\n{turn['text']}")
            return text_result(self._use_file(game, name, arguments))
        except RunBusy:
            problem = (
                f"the run {self.folder.name} is busy: another process is playing it. Nothing was done. "
                "Ask the user to close the other client, and then call again."
            )
        except (UserError, OSError) as error:
            problem = f"{error}. Read {TURN} to see the turn again." if name == CHOOSE else str(error)
        return text_result(f"Error: {problem}", is_error=True)

    def _choose(
        self, game: ExternalGame, arguments: dict[str, str], number: int | None
    ) -> types.CallToolResult:
        action, value = arguments["action"], arguments["value"]
        choice = fold(f"{action} {value}")
        if number is None and self._may_be_retry(game, choice):
            turn = game.turn()
            problem = (
                "this call was not played: it has no `turn`, and may be a retry of the last one. "
                f"To answer the turn below, give `turn`: {turn['turn']}."
            )
            return text_result(f"Error: {problem}\n\n{turn['text']}", is_error=True)
        turn = game.answer(action, value, arguments["summary"], number, arguments["then"].splitlines())
        self._has_shown_turn, self._last_choice = True, choice
        return _shown(turn, turn["text"])

    def _may_be_retry(self, game: ExternalGame, choice: str) -> bool:
        """A client that has timed out may also restart the server, which then knows no earlier call."""
        game.check_turn()
        return choice == self._last_choice if self._has_shown_turn else game.turn()["turn"] > 1

    def _use_file(self, game: ExternalGame, name: str, arguments: dict[str, str]) -> str:
        path = normalize(arguments["path"]).lower() if name == "read_file" else ""
        if path == RULES:
            return rules_of(RunReader(self.folder))
        result = call_file_tool(game.filesystem, name, arguments)
        return f"{RULES}\n{TURN}\n{result}" if path == "/" else result


def _turn_number(given: object) -> int | None:
    word = "" if given is None else str(given).strip().removesuffix(".0")
    if word and not word.isdecimal():
        raise UserError(f"`turn` cannot be {word[:20]!r}; give the turn's number, or leave it out")
    return int(word) if word else None


def _shown(turn: Json, text: str) -> types.CallToolResult:
    result = text_result(text)
    if turn.get("screenshot"):
        picture = base64.b64encode(Path(turn["screenshot"]).read_bytes()).decode()
        result.content.append(types.ImageContent(data=picture, mime_type="image/png"))
    return result
