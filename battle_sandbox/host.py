"""The harness's side: the sandbox, whose child process is started when needed and killed when it hangs,
and the example scripts that come with the package.
"""

import contextlib
import ctypes
import importlib.util
import json
import os
import signal
import subprocess
import sys
import threading
import weakref
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from battle_sandbox import limits
from battle_sandbox.data import QUESTION, Answerer, Fields, SandboxResult, ScriptInput, no_answer, packed
from battle_sandbox.names import printable

_PACKAGE = Path(__file__).resolve().parent
_BOOT = "import sys; sys.path += sys.argv[1:]; from battle_sandbox.child import main; main()"
_START_VARIABLES = (
    "PYTHONHOME",
    "LD_LIBRARY_PATH",
    "DYLD_LIBRARY_PATH",
    "DYLD_FALLBACK_LIBRARY_PATH",
    "DYLD_FRAMEWORK_PATH",
    "DYLD_FALLBACK_FRAMEWORK_PATH",
    *(("SYSTEMROOT", "PATH") if sys.platform == "win32" else ()),
)
"""The folders in which Python finds its own libraries. The child forgets them once it has started."""
_START_SECONDS = 60
_TICK = 0.25
_MAX_REPLY_BYTES = 1 << 20
_HUGE = "is a number, range or text huge?"
_TOO_SLOW = SandboxResult(error=f"ran for more than {limits.MAX_CPU_SECONDS} s; {_HUGE}", stopped=True)
_STALLED = SandboxResult(error=f"twice gave no answer in {limits.MAX_WALL_SECONDS} s; {_HUGE}", stopped=True)
_CRASHED = SandboxResult(error="the script crashed the interpreter", stopped=True)
EXAMPLES = ("simple", "catcher", "elite-four", "tactician", "champion")
_FOR_EDITORS = "from battle_sandbox.script import"


class Sandbox(contextlib.AbstractContextManager["Sandbox"]):
    """Runs scripts, one decision at a time. No decision depends on an earlier one."""

    def __init__(self) -> None:
        self._child: _Child | None = None
        self._lock = threading.Lock()

    def decide(
        self,
        source: str,
        data: ScriptInput,
        memory: str = "",
        *,
        lint: bool = False,
        answer: Answerer = no_answer,
    ) -> SandboxResult:
        """What the script does in this situation. Never raises for anything that a script does."""
        if len(source) > limits.MAX_SOURCE_CHARACTERS:
            error = f"the script has {len(source):,} characters; the most is {limits.MAX_SOURCE_CHARACTERS:,}"
            return SandboxResult(error=error, stopped=True)
        request = {"source": source, "data": data, "saved_memory": memory, "lint": lint}
        with self._lock:
            # A process may die, or be stalled by the machine, so only a second failure counts.
            with contextlib.suppress(OSError):
                if (result := self._ask(request, answer)) not in (_CRASHED, _STALLED):
                    return result
            try:
                return self._ask(request, answer)
            except OSError as error:
                return SandboxResult(error=f"the sandbox could not start: {error}")

    def _ask(self, request: Fields, answer: Answerer) -> SandboxResult:
        result = None
        try:
            if self._child is None:
                self._child = _Child(owner=self)
                self._child.wait_until_ready()
            with _on_one_processor(self._child.process.pid):
                result = self._child.ask(request, answer)
            return result
        finally:
            if result is None or result.stopped:
                self.close()

    @property
    def pid(self) -> int | None:
        """The child's process id, while there is one."""
        return self._child.process.pid if self._child else None

    def close(self) -> None:
        """End the child. The next decision starts another."""
        if self._child:
            self._child.close()
        self._child = None

    def __exit__(self, *_: object) -> None:
        self.close()


class _Child:
    """The process, and a thread that kills it when it is late. Both end with their `owner`."""

    def __init__(self, owner: Sandbox) -> None:
        self.process = _start()
        self._seconds_left: list[float] = []
        self._source: str | None = None
        self._was_late = False
        self._ended = threading.Event()
        self.close = weakref.finalize(owner, self._end)
        threading.Thread(target=self._watch, name="battle-sandbox-watchdog", daemon=True).start()

    def wait_until_ready(self) -> None:
        said = b""  # What the loader or Python prints before the child is ready.
        while (line := self._exchange(b"", _START_SECONDS)) != b"ready\n":
            said += line
            if not line or len(said) > _MAX_REPLY_BYTES:
                raise OSError(self._why_not_started(said.decode(errors="replace")))

    def _why_not_started(self, said: str) -> str:
        if not self._was_late:
            with contextlib.suppress(subprocess.TimeoutExpired):
                self.process.wait(1)
        self.close()
        if self._was_late:
            return f"{sys.executable} was not ready after {_START_SECONDS} s"
        errors = [line for line in said.splitlines() if "error" in line.lower()] or said.splitlines()[:1]
        cause = printable(errors[-1].strip(), 300) if errors else "it printed nothing"
        return f"{sys.executable} ended with status {self.process.returncode}: {cause}"

    def _exchange(self, request: bytes, seconds: float) -> bytes:
        """The reply, which is empty if the process died."""
        assert self.process.stdin and self.process.stdout
        self._seconds_left = [seconds]
        try:
            self.process.stdin.write(request)
            self.process.stdin.flush()
            return self.process.stdout.readline(_MAX_REPLY_BYTES)
        except OSError:
            return b""
        finally:
            self._seconds_left = []

    def ask(self, fields: Fields, answer: Answerer) -> SandboxResult:
        """The child's reply, or why there was none. A source that the child has is not sent again."""
        request = packed(fields | {"source": None} if fields["source"] == self._source else fields)
        self._source = fields["source"]
        with contextlib.suppress(ValueError, TypeError, LookupError):
            for _ in range(limits.MAX_QUESTIONS + 1):
                reply = self._exchange(request, limits.MAX_WALL_SECONDS)
                if not reply.startswith(QUESTION):
                    return SandboxResult.from_json(json.loads(reply))
                request = packed(answer(json.loads(reply.removeprefix(QUESTION))))
        self.close()
        if sys.platform != "win32" and self.process.returncode == -signal.SIGPROF:
            return _TOO_SLOW
        return _STALLED if self._was_late else _CRASHED

    def _watch(self) -> None:
        """It counts its own ticks, so time spent suspended does not count."""
        while not self._ended.wait(_TICK):
            if left := self._seconds_left:  # Each exchange has its own list, so a tick cannot hit the next.
                left[0] -= _TICK
                if left[0] < 0:
                    self._was_late = True
                    self.process.kill()

    def _end(self) -> None:
        self._ended.set()
        self.process.kill()
        with contextlib.suppress(OSError), self.process:  # Closes the pipes and waits.
            pass


@contextlib.contextmanager
def _on_one_processor(child: int) -> Iterator[None]:
    """This thread and the child take turns, which is slower if each turn has to wake an idle processor."""
    with contextlib.ExitStack() as undo:
        if sys.platform == "linux":
            with contextlib.suppress(OSError, ValueError):  # The system may refuse, or the child be dead.
                allowed, here = os.sched_getaffinity(0), {_libc().sched_getcpu()}
                os.sched_setaffinity(child, here)
                os.sched_setaffinity(0, here)
                undo.callback(os.sched_setaffinity, 0, allowed)
        yield


@cache
def _libc() -> ctypes.CDLL:
    return ctypes.CDLL(None)


def _start() -> subprocess.Popen[bytes]:
    """Python without `site`, so that it starts quickly and runs no start-up file.

    It gets none of the user's other variables, a fixed hash seed, and no Ctrl-C from the user's terminal.
    """
    spec = importlib.util.find_spec("RestrictedPython")
    if spec is None or spec.origin is None:
        raise OSError("RestrictedPython is not installed")
    roots = [str(_PACKAGE.parent), str(Path(spec.origin).resolve().parents[1])]
    variables = {name: os.environ[name] for name in _START_VARIABLES if name in os.environ}
    return subprocess.Popen(
        [sys.executable, "-S", "-P", "-c", _BOOT, *roots],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=variables | {"PYTHONHASHSEED": "0"},
        start_new_session=True,  # Windows ignores this, and has the flag below instead.
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def example(name: str) -> str:
    """An example's source, without the import that only editors and type checkers need."""
    text = (_PACKAGE / "examples" / f"{name.replace('-', '_')}.py").read_text(encoding="utf-8")
    lines = [line for line in text.splitlines() if not line.startswith(_FOR_EDITORS)]
    return "\n".join(lines).strip() + "\n"


def stub() -> str:
    """The types of all that a script is given."""
    return (_PACKAGE / "script.pyi").read_text(encoding="utf-8")
