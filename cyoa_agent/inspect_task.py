"""The scenarios as a task of inspect_ai, which finds it by its entry point as `cyoa_agent/scenarios`.

inspect_ai imports this whatever it is about to run, so the harness is imported only once the task is built.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import anyio
from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.model import (
    ChatMessage,
    ChatMessageAssistant,
    ChatMessageSystem,
    ChatMessageTool,
    ChatMessageUser,
    ModelOutput,
    get_model,
)
from inspect_ai.scorer import CORRECT, INCORRECT, Score, Scorer, Target, accuracy, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.tool import ToolInfo, ToolParams

if TYPE_CHECKING:
    from cyoa_agent.llm.messages import Reply, Transcript

T = TypeVar("T")

_GAMES = ThreadPoolExecutor(1)
"""One thread plays every sample's game, while the others wait for their models."""
_RUN = "cyoa_run"
"""The key of a sample's metadata that has the path of its run."""


@task
def scenarios(
    scenarios: str | Sequence[str] = (), repeats: int = 3, rom: str | None = None, runs_dir: str = "runs"
) -> Task:
    """A sample for each scenario and seed, as in `cyoa eval`. With none named, all of the cartridge's."""
    from cyoa_agent.experiments.evals import eval_starts
    from cyoa_agent.games.scenarios.suite import VERSION
    from cyoa_agent.runs.spec import RunSpec

    names = scenarios.split(",") if isinstance(scenarios, str) else scenarios
    starts = eval_starts([name.strip() for name in names], RunSpec.parse(rom=rom))
    samples = [
        Sample(
            input=start.scenario.goal,
            id=f"{start.name}-{seed}",
            metadata={
                "scenario": start.option,
                "name": start.name,
                "seed": seed,
                "rom": start.cartridge.path,
            },
        )
        for seed in range(1, repeats + 1)
        for start in starts
        if start.scenario
    ]
    return Task(samples, solver=play(str(Path(runs_dir).absolute())), scorer=verdict(), version=VERSION)


@solver
def play(runs_dir: str) -> Solver:
    """The model plays a stored run, with our prompt and our four tools."""
    from cyoa_agent.experiments.guest import GuestRun
    from cyoa_agent.players.model.tools import TOOLS
    from cyoa_agent.runs.spec import RunSpec

    tools = [
        ToolInfo(name=t.name, description=t.description, parameters=ToolParams(**t.schema)) for t in TOOLS
    ]

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        spec = RunSpec.parse(**{name: state.metadata[name] for name in ("scenario", "seed", "rom")})
        run = await _in_game_thread(partial(GuestRun, Path(runs_dir), spec, f"inspect_ai {state.model}"))
        state.metadata[_RUN] = str(run.folder.path)
        try:
            while not run.is_over:
                state.messages = _messages(run.chapter)
                state.output = await get_model().generate(state.messages, tools)
                state.messages.append(state.output.message)
                await _in_game_thread(partial(run.take, _reply(state.output)))
        finally:
            with anyio.CancelScope(shield=True):
                await _in_game_thread(run.close)
        return state

    return solve


@scorer(metrics=[accuracy(), stderr()])
def verdict() -> Scorer:
    """That of `cyoa eval`. An unfinished attempt, as one that a token limit has cut short, has no score."""
    from cyoa_agent.experiments.evals import Attempt, judge
    from cyoa_agent.store.folder import RunFolder

    async def score(state: TaskState, target: Target) -> Score:
        about = state.metadata
        folder = RunFolder(Path(about[_RUN])) if _RUN in about else None
        result = judge(Attempt(run="", player="", scenario=about["name"], seed=about["seed"]), folder)
        told: dict[str, Any] = {"explanation": result.sentence, "metadata": {"turns": result.turns}}
        if result.verdict == "unfinished":
            return Score.unscored(**told)
        return Score(value=CORRECT if result.is_solved else INCORRECT, **told)

    return score


async def _in_game_thread(work: Callable[[], T]) -> T:
    return await anyio.to_thread.run_sync(_GAMES.submit(work).result)


def _messages(chapter: "Transcript") -> list[ChatMessage]:
    messages: list[ChatMessage] = [ChatMessageSystem(content=chapter.system)]
    names: dict[str, str] = {}
    for message in chapter.messages:
        if not isinstance(message, list):
            messages.append(ChatMessageAssistant.model_validate(message.raw[0]))
            names = {call.id: call.name for call in message.calls}
            continue
        for part in message:
            if part.call_id:
                result = {"tool_call_id": part.call_id, "function": names[part.call_id]}
                messages.append(ChatMessageTool(content=part.text, **result))
        if texts := [part.text for part in message if not part.call_id]:
            messages.append(ChatMessageUser(content="\n\n".join(texts)))
    return messages


def _reply(output: ModelOutput) -> "Reply":
    from cyoa_agent.llm.adapters.base import read_calls
    from cyoa_agent.llm.messages import Reply, well_formed

    message = output.message.model_copy(deep=True)
    made = message.tool_calls or []
    calls = read_calls(((c.id, c.function, None if c.parse_error else c.arguments) for c in made), 0)
    for given, call in zip(made, calls, strict=True):
        given.id = call.id  # A server may leave ids out, or repeat them.
    is_whole = output.stop_reason not in ("max_tokens", "model_length", "content_filter")
    raw = well_formed(message.model_dump(mode="json", exclude_none=True))
    return Reply([raw], calls, well_formed(message.text), stop="done" if is_whole else "truncated")
