"""The process in which scripts run: a request in and a line of JSON out, with any questions between them."""

import ast
import contextlib
import gc
import json
import os
import signal
import sys
import traceback
import warnings
from typing import Any, BinaryIO, NoReturn

from battle_sandbox import limits
from battle_sandbox.battle import Battle
from battle_sandbox.compiler import Program, compile_script, unknown_name
from battle_sandbox.containers import load_memory
from battle_sandbox.data import QUESTION, Answerer, SandboxResult, ScriptInput, no_answer, unpack_next
from battle_sandbox.library import BUILTINS, importer, missing_attribute
from battle_sandbox.limits import FILENAME, OUT_OF_MEMORY, ScriptEnded, StepBudget, exceeded_limit
from battle_sandbox.lint import Lint
from battle_sandbox.names import printable, suggestion

_BLOCKED_EVENTS = (
    "open",
    "import",
    "os.",
    "socket.",
    "subprocess.",
    "ctypes.",
    "shutil.",
    "winreg.",
    "_winapi.",
)
MAX_NAMES = 1_000
_OBJECTS_BETWEEN_COLLECTIONS = 5_000
"""More than a decision usually makes, so that most are freed before a collection sees them."""
_NO_ACTION = "the script ended without an action; every path needs fight, switch, use_item, run or ask"
_API_CLASS_NAMES = frozenset({"Battle", "Member", "Foe", "Move", "Item", "Species"})


def main() -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())  # Until now it was the pipe for replies.
    confine()
    gc.freeze()  # Or each full collection would go through every module.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    serve(sys.stdin.buffer, sys.stdout.buffer, timed=True)


def confine() -> None:
    """Irreversibly drop access to files, processes and the network, in case a script escapes the policy."""
    os.environ.clear()
    if sys.platform != "win32":
        import resource

        signal.signal(signal.SIGPROF, signal.SIG_DFL)
        caps = dict.fromkeys(
            (resource.RLIMIT_CORE, resource.RLIMIT_FSIZE, resource.RLIMIT_NOFILE, resource.RLIMIT_NPROC), 0
        )
        for cap, limit in {**caps, resource.RLIMIT_AS: limits.MAX_MEGABYTES << 20}.items():
            with contextlib.suppress(ValueError, OSError):  # macOS refuses the cap on memory.
                resource.setrlimit(cap, (limit, limit))
    sys.addaudithook(block_system_access)


def block_system_access(event: str, _: object) -> None:
    if event.startswith(_BLOCKED_EVENTS):
        raise PermissionError(f"a script has no access to files, processes or the network ({event})")


def serve(requests: BinaryIO, replies: BinaryIO, timed: bool = False) -> None:
    """Say that the process is ready, then answer each request until the input ends."""

    def answer(question: list[Any]) -> Any:
        replies.write(QUESTION + json.dumps(question).encode() + b"\n")
        replies.flush()
        return unpack_next(requests)

    replies.write(b"ready\n")
    replies.flush()
    source = ""
    while True:
        try:
            request = unpack_next(requests)
        except EOFError:
            return
        source = request["source"] = source if request["source"] is None else request["source"]
        if timed and sys.platform != "win32":
            # The signal's default action ends the process, even inside one long call into C.
            signal.setitimer(signal.ITIMER_PROF, limits.MAX_CPU_SECONDS)
        try:
            result = execute(**request, answer=answer)
        except MemoryError:
            result = SandboxResult(error=OUT_OF_MEMORY, stopped=True)
        replies.write(json.dumps(result._asdict()).encode() + b"\n")
        replies.flush()


def execute(
    source: str, data: ScriptInput, saved_memory: str = "", lint: bool = False, answer: Answerer = no_answer
) -> SandboxResult:
    """Run a script once, in this process. The caps on time and memory are `main`'s.

    `saved_memory` is the last result's memory, and `lint` asks for what the source shows without being run.
    """
    try:
        program = compile_script(source)
    except (MemoryError, RecursionError):
        return SandboxResult(error="the source is nested too deeply", stopped=True)
    if program.code is None:
        return SandboxResult(error=program.refusal)
    seed = json.dumps(data, sort_keys=True) if program.may_draw else ""
    budget = StepBudget()
    battle = Battle(data, load_memory(saved_memory), budget, answer)
    scope = _scope(program, battle, budget, seed)
    with contextlib.suppress(ScriptEnded):
        try:
            exec(program.code, scope)
        except ScriptEnded:
            raise
        except BaseException as error:
            _fail(program, battle, budget, error)
        _finish(program, budget)
    scope.clear()
    assert budget.result is not None
    result = budget.result._replace(
        error=program.locate(budget.line, budget.result.error) if budget.result.error else "",
        printed=printable(budget.printed, limits.MAX_PRINTED_CHARACTERS),
    )
    return _linted(result, program, battle) if lint else result


def _scope(program: Program, battle: Battle, budget: StepBudget, seed: str) -> dict[str, Any]:
    def finish(value: object = None) -> NoReturn:
        _finish(program, budget)

    own = {
        "__import__": importer(seed),
        "_step_": budget.step,
        "_enter_": budget.enter,
        "_handle_": budget.handle,
        "_finish_": finish,
        "exit": finish,
        "quit": finish,
        "print": budget.print,
    }
    return {"__builtins__": BUILTINS | own, "__name__": "__main__", "battle": battle}


def _finish(program: Program, budget: StepBudget) -> NoReturn:
    hint = f". Nothing calls {program.uncalled[-1]}(): a script is top-level code" if program.uncalled else ""
    budget.end(SandboxResult(error=_NO_ACTION + hint))


def _fail(program: Program, battle: Battle, budget: StepBudget, error: BaseException) -> NoReturn:
    frames = traceback.walk_tb(error.__traceback__)
    line = [0, *(line for frame, line in frames if frame.f_code.co_filename == FILENAME)][-1]
    if why := exceeded_limit(error):
        budget.end(SandboxResult(error=why, stopped=True), line)
    try:
        cause = _cause(program, battle, error)
    except Exception:  # The script's own exception class may fail to describe itself.
        cause = ""
    message = f"{type(error).__name__}: {cause}".removesuffix(": ")
    budget.end(SandboxResult(error=message, missing_key=isinstance(error, KeyError)), line)


def _cause(program: Program, battle: Battle, error: BaseException) -> str:
    text = str(error)
    match error:
        case NameError(name=str(name)):
            return unknown_name(program, name, battle)
        case AttributeError(name=str(name)):
            return missing_attribute(error.obj, name)
        case KeyError(args=[str(key)]):
            return text + suggestion(key, [name for name in battle.memory if isinstance(name, str)], 0.7)
        case StopIteration():
            return "nothing was found; give next() a default, as in next(..., None)"
        case ValueError() if "empty" in text and text.startswith(("max", "min")):
            return f"{text}; check first, or pass default=None"
        case TypeError() if text.endswith("not subscriptable") and text.split("'")[1] in _API_CLASS_NAMES:
            return f"{text}; read its fields with a dot"
        case TypeError() if text.endswith("not callable"):
            return f"{text}; a field takes no ()"
    return text


def _linted(result: SandboxResult, program: Program, battle: Battle) -> SandboxResult:
    """With undefined names other than types, unknown fields and the game's names, from every line."""
    undefined: dict[str, int] = {}
    for line, (root, *_) in program.reads:
        if root not in program.names and root[0].islower():
            undefined.setdefault(unknown_name(program, root, battle), line)
    result = result._replace(lint_warnings=tuple(f"line {n}: {words}" for words, n in undefined.items())[:5])
    with contextlib.suppress(RecursionError), warnings.catch_warnings(action="ignore"):
        lint = Lint(ast.parse("\n".join(program.lines)))
        errors = [
            program.locate(*each) for each in sorted({*lint.unknown_fields(), *lint.unknown_keywords()})[:5]
        ]
        return result._replace(
            lint_errors=tuple(errors), names=tuple(dict.fromkeys(lint.names()))[:MAX_NAMES]
        )
    return result
