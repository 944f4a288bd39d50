"""The job that plays one run of a plan. It gives its `RunSpec` to a new process, and watches that to its end.

The run's own watchdog deals with an action that hangs. From outside, this sees only what no process can get
itself out of: being frozen whole, and a user's player that never returns.
"""

import logging
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from cyoa_agent.experiments.plan import PlannedRun
from cyoa_agent.experiments.workers import POLL_SECONDS, Host, Job
from cyoa_agent.players.own import OwnPlayer
from cyoa_agent.players.own_code import PlayerCode
from cyoa_agent.players.registry import is_baseline, own_player, register
from cyoa_agent.runs.create import create_run, reconfigure
from cyoa_agent.runs.faults import Faults, Hang
from cyoa_agent.runs.runner import Runner
from cyoa_agent.runs.spec import RunSpec
from cyoa_agent.store.folder import RunBusy, RunFolder
from cyoa_agent.store.stop import Stop, StopReason
from cyoa_agent.store.writer import RunWriter
from cyoa_agent.support import liveness
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.secrets import hide_secrets

logger = logging.getLogger(__name__)

REFUSED, INTERRUPTED = 2, 130
"""Exit codes, as those of `cyoa`."""
_MAIN = f"import sys; sys.modules['sdl2'] = None; import {__name__} as job; job.main()"
"""Without SDL, PyBoy loads in half the time."""
_VARIABLES = {"PYTHONSAFEPATH": "1", "PYTHONIOENCODING": "utf-8:replace", "OPENBLAS_NUM_THREADS": "1"}


@dataclass(frozen=True, slots=True)
class Ending:
    code: int = 0
    cause: str = ""
    """Why it refused to play, or else how it ended."""
    goes_on: bool = False
    """It was frozen, and its log of hangs allows another try."""
    fault: Stop | None = None
    """It ended in the code of the user's own player, and could not store this stop itself."""


def play_job(run: PlannedRun, cap: float | None, is_remote: bool) -> Job[Ending]:
    """`cap` is the run's `max_cost`, if it may spend."""
    # A baseline plays a scenario in a second or two, which a process of its own would double.
    if run.settings.scenario and is_baseline(run.settings.player) and not is_remote:
        return Job(partial(_play_here, run), run=run.folder)
    own = own_player(run.settings.player)
    work = partial(_play_watched, run, cap, liveness.hang_seconds(), (own.option, own.code) if own else None)
    return Job(work, run=run.folder, waits=True)


def main() -> None:
    """The process that plays."""
    folder, spec, own, parent = pickle.load(sys.stdin.buffer)
    threading.Thread(target=liveness.beat, args=[parent], name="heartbeat", daemon=True).start()
    ending = _play(folder, spec, own)
    print(f"\ncyoa: {ending.cause}", file=sys.stderr)
    sys.exit(ending.code)


def _play(folder: RunFolder, spec: RunSpec, own: tuple[str, PlayerCode] | None = None) -> Ending:
    try:
        if own:
            register(OwnPlayer.load(*own))
        if is_new := not folder.path.exists():
            create_run(folder.path.parent, spec)
        with Runner(folder, spec.rom) as runner:
            if not is_new:
                reconfigure(runner, spec)
            runner.run()
    except (UserError, OSError) as error:
        return Ending(REFUSED, str(error))
    except KeyboardInterrupt:
        return Ending(INTERRUPTED, "interrupted")
    return Ending()


def _prepare(
    run: PlannedRun, folder: RunFolder, scratch: str, **added: Any
) -> tuple[RunSpec, dict[str, str]]:
    """The options and the variables with which it plays, from copies of the user's files in `scratch`."""
    copies, variables = run.frozen.write(Path(scratch), run.script if run.spec.script else None)
    copies |= run.start.write(Path(scratch))
    spec = run.resume_spec if folder.path.exists() else run.spec | copies | RunSpec.parse(name=folder.name)
    return spec | RunSpec.parse(**added), variables


def _play_here(run: PlannedRun, host: Host) -> Ending:
    with tempfile.TemporaryDirectory() as scratch:
        spec, _ = _prepare(run, run.folder, scratch, rom=run.cartridge.path)
        return _play(run.folder, spec)


def _play_watched(
    run: PlannedRun, cap: float | None, seconds: int, own: tuple[str, PlayerCode] | None, host: Host
) -> Ending:
    """`own` is the `--player` and the code of a player of the user's own."""
    folder, rom = RunFolder(host.runs_dir / run.folder.name), host.cartridge(run.cartridge).path
    with tempfile.TemporaryFile() as errors, tempfile.TemporaryDirectory() as scratch:
        order, activity = Path(scratch, "order"), Path(scratch, "activity")
        spec, variables = _prepare(run, folder, scratch, rom=rom, max_cost=cap)
        order.write_bytes(pickle.dumps((folder, spec, own, os.getpid() if host.is_remote else None)))
        activity.touch()
        with order.open("rb") as given:
            process = subprocess.Popen(
                [sys.executable, "-P", "-c", _MAIN],
                stdin=given,
                stdout=subprocess.DEVNULL,
                stderr=errors,
                env={**_VARIABLES, **os.environ, **variables, liveness.ACTIVITY_VARIABLE: str(activity)},
            )
        logger.info(f"{folder.name}: playing as process {process.pid}")
        killed = _watch(process, activity, seconds, host)
        errors.seek(0)
        said = errors.read().decode("utf-8", "replace")
        when = activity.read_text(encoding="utf-8").partition("\n")[0]
    code, cause = process.returncode, cause_of_exit(process.returncode, said)
    if when == liveness.CLOSING:
        return Ending(0, cause)
    if when and not host.is_stopping():
        what = f"hung {when}, for {liveness.PLAYER_FACTOR * seconds} s" if killed else f"{when}: {cause}"
        fault = Stop(reason=StopReason.PLAYER_ERROR, detail=f"{run.settings.player} {what}", bad_play=killed)
        return Ending(code, cause, fault=fault)
    if killed and folder.path.exists():
        with suppress(RunBusy), closing(RunWriter(folder)) as writer:
            faults = Faults(writer)
            faults.add_hang(Hang(writer.last.decision, f"The process was frozen for {seconds} s."))
            if stop := faults.review_hang():
                writer.write_stopped(stop)
            return Ending(0, cause, goes_on=stop is None)
    return Ending(code, cause)


def cause_of_exit(code: int, said: str) -> str:
    """What a process printed last is its cause only if that is a refusal or the end of a traceback."""
    if code < 0:
        return f"its process was ended by signal {-code} ({signal.strsignal(-code)})"
    *before, last = ["", *said.strip().splitlines()]
    if code == REFUSED and last.startswith("cyoa: "):
        return last.removeprefix("cyoa: ")
    is_raised = code == 1 and "Traceback (most recent call last):" in before and before[-1].startswith(" ")
    return f"its process exited with code {code}" + (f": {hide_secrets(last)[:300]}" if is_raised else "")


def _watch(process: "subprocess.Popen[bytes]", activity: Path, seconds: int, host: Host) -> bool:
    """Wait for it to end. True if this killed it, because it was frozen whole or its player hung."""
    silence, killed, told = liveness.Silence(POLL_SECONDS), False, False
    created = activity.stat().st_mtime_ns
    while process.poll() is None:
        with suppress(subprocess.TimeoutExpired):
            process.wait(POLL_SECONDS)
        if not told and host.is_stopping():
            told = True
            process.terminate()
        beat, call = activity.stat().st_mtime_ns, activity.read_bytes()
        allowed = max(seconds, liveness.HANG_SECONDS) if beat == created else seconds  # Python starts slowly.
        if in_player := call[:1].strip():
            is_ending = told or call.startswith(liveness.CLOSING.encode())
            allowed = seconds if is_ending else liveness.PLAYER_FACTOR * seconds
        if seconds and silence.tick(call if in_player else beat) >= allowed:
            killed = True
            process.kill()
    return killed
