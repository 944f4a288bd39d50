"""Serving the tools over MCP on standard input and output, within the limits that clients set."""

import signal
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import asynccontextmanager
from itertools import count
from typing import Any

import anyio
from mcp import stdio_server, types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server

from cyoa_agent.players.model.tools import CHOOSE
from cyoa_agent.runs.external import UNNAMED_CLIENT
from cyoa_agent.runs.mcp_tools import RULES, START, TURN, ToolHandler, reads_turn, text_result, tool_list
from cyoa_agent.support.formatting import printable
from cyoa_agent.support.version import harness_version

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
        return types.ListToolsResult(tools=tool_list())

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
