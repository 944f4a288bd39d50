"""The four tools on an external run, served over MCP on standard input and output within clients' limits."""

import base64
import signal
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import asynccontextmanager
from itertools import count
from pathlib import Path
from typing import Any

import anyio
from mcp import stdio_server, types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server

from cyoa_agent.llm.messages import Json, Tool
from cyoa_agent.players.model.tools import TOOLS, call_file_tool, read_arguments
from cyoa_agent.runs.external import UNNAMED_CLIENT, ExternalGame, rules_of
from cyoa_agent.runs.spec import RunSpec
from cyoa_agent.store.folder import RunBusy, RunFolder
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.trace import CHOOSE
from cyoa_agent.store.vfs.paths import normalize
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.formatting import printable
from cyoa_agent.support.names import fold
from cyoa_agent.support.version import harness_version

TURN = "/turn.md"
RULES = "/rules.md"
"""MCP gives a server no way to speak first, so the turn and the system prompt are also files."""
START = f"To begin, and whenever your context has been cleared, read {RULES} and then {TURN}."
_TURN_NUMBER = {
    "type": "integer",
    "description": "The number of the turn that you answer. Always give it, so that a retry plays nothing.",
}


def _mcp_tool(tool: Tool) -> types.Tool:
    """No tool is destructive: it touches only the run, whose log keeps every earlier turn and file."""
    description, schema = tool.description, tool.schema
    if tool.name == CHOOSE:
        description += f" {START}"
        schema = {**schema, "properties": {**schema["properties"], "turn": _TURN_NUMBER}}
    hints = types.ToolAnnotations(
        read_only_hint=tool.name == "read_file",
        destructive_hint=False,
        idempotent_hint=tool.name in ("read_file", "write_file"),
        open_world_hint=False,
    )
    return types.Tool(name=tool.name, description=description, input_schema=schema, annotations=hints)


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


CALL_SECONDS = 30.0
"""Every call is answered within this time. Clients give up after about 60 seconds."""
PROGRESS_SECONDS = 5.0
INSTRUCTIONS = f"""\
You are playing {{game}} as a Choose Your Own Adventure. Each turn is a numbered menu, and a harness presses \
the buttons.

{START} {RULES} holds all the rules, and read_file reads both.

Answer each turn with choose_action, and give it the turn's number as `turn`. Its result is the next turn. \
Go on until a result says that the run has stopped. Keep your plan in /plan.md."""
"""Claude Code keeps only the first 2,048 characters."""

_Context = ServerRequestContext[Any]
_Job = Future[types.CallToolResult]


class _Calls:
    """Carries out calls in order on a thread that owns the game, so that an action can outlive its call."""

    def __init__(self, handler: ToolHandler) -> None:
        self._handler = handler
        self._thread = ThreadPoolExecutor(1)
        self._one_at_a_time = anyio.Lock()
        self._job: _Job | None = None
        self._result_is_owed = False
        """The job is an action whose result the client has not been given."""

    def close(self) -> None:
        self._thread.submit(self._handler.close)
        self._thread.shutdown()

    async def call(self, context: _Context, call: types.CallToolRequestParams) -> types.CallToolResult:
        name, arguments, started = call.name, call.arguments or {}, False
        steps = count(1)
        with anyio.move_on_after(CALL_SECONDS):
            async with self._one_at_a_time:
                if self._job:
                    earlier = await _result(self._job, context, steps)
                    if self._result_is_owed and (name == CHOOSE or reads_turn(name, arguments)):
                        self._job, self._result_is_owed = None, False
                        return _not_played(earlier) if name == CHOOSE else earlier
                job = self._thread.submit(self._handler.call, name, arguments, _client_name(context))
                started = True
                if not self._result_is_owed:
                    self._job, self._result_is_owed = job, name == CHOOSE
                result = await _result(job, context, steps)
                if job is self._job:
                    self._job, self._result_is_owed = None, False
                return result
        if started and name == CHOOSE:
            return text_result(f"The action is still running. Do not repeat it: read {TURN} for its result.")
        if reads_turn(name, arguments):
            return text_result(f"The game is still running. Read {TURN} again.")
        state = "this call will be carried out after it" if started else "this call was not carried out"
        return text_result(f"Error: the game is still running, and {state}. Read {TURN}.", is_error=True)


async def _result(job: _Job, context: _Context, steps: Iterator[int]) -> types.CallToolResult:
    """A call may wait for two jobs, and its progress must rise through both."""
    for step in steps:
        await anyio.to_thread.run_sync(wait, [job], PROGRESS_SECONDS, abandon_on_cancel=True)
        if job.done():
            break
        await context.session.report_progress(step, message="The game is running.")
    if error := job.exception():
        return text_result(f"Error: the harness failed: {error!r}", is_error=True)
    return job.result()


def _not_played(earlier: types.CallToolResult) -> types.CallToolResult:
    """The client chose without seeing the present turn, so its call is most likely a retry."""
    result = text_result("Error: this call was not played. Your earlier action has ended:", is_error=True)
    result.content += earlier.content
    return result


def _client_name(context: _Context) -> str:
    client = context.session.client_params
    words = f"{client.client_info.name} {client.client_info.version}" if client else ""
    return " ".join(printable(words).split())[:80] or UNNAMED_CLIENT


def build_server(handler: ToolHandler, viewer_url: str | None = None) -> Server[Any]:
    """The server closes the handler when it ends."""
    calls = _Calls(handler)

    @asynccontextmanager
    async def lifespan(server: object) -> AsyncIterator[None]:
        try:
            yield
        finally:
            calls.close()

    async def list_tools(context: object, parameters: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=list(map(_mcp_tool, TOOLS)))

    instructions = INSTRUCTIONS.format(game=handler.folder.manifest().cartridge.title)
    if viewer_url:
        instructions += f"\n\nTell the user that they can watch at {viewer_url}"
    return Server(
        "cyoa-agent",
        version=harness_version(),
        instructions=instructions,
        lifespan=lifespan,
        on_list_tools=list_tools,
        on_call_tool=calls.call,
    )


def serve(handler: ToolHandler, viewer_url: str | None = None) -> None:
    """Serve until the client closes standard input, or a signal ends the process."""
    # KeyboardInterrupt would wait for the SDK's blocking read. A run that is killed keeps all its turns.
    signal.signal(signal.SIGINT, signal.SIG_DFL)

    async def run() -> None:
        server = build_server(handler, viewer_url)
        async with stdio_server() as (reading, writing):
            await server.run(reading, writing, server.create_initialization_options())

    anyio.run(run)
