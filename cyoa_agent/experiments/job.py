"""The job that plays one run: a `cyoa play` or `cyoa resume` process, watched until it ends."""

import logging
import os
import signal
import subprocess
import sys
import tempfile
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from cyoa_agent.experiments.plan import Options, PlannedRun
from cyoa_agent.experiments.workers import POLL_SECONDS, Job, Site
from cyoa_agent.players.code import PlayerCode
from cyoa_agent.players.registry import own_player
from cyoa_agent.runs.create import create_run, reconfigure
from cyoa_agent.runs.runner import Runner
from cyoa_agent.runs.spec import RunSpec
from cyoa_agent.runs.watchdog import Hang, HangLog
from cyoa_agent.store.folder import RunBusy, RunFolder
from cyoa_agent.store.stop import Stop, StopReason
from cyoa_agent.store.writer import RunWriter
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.liveness import (
    ACTIVITY_VARIABLE,
    BEAT,
    CLOSING,
    HANG_SECONDS,
    HEARTBEAT_VARIABLE,
    PLAYER_FACTOR,
    TIED_VARIABLE,
    Silence,
    hang_seconds,
)
from cyoa_agent.support.secrets import hide_secrets

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Ending:
    code: int
    cause: str
    """Why it refused to play, if the code is 2, or else how it ended."""
    goes_on: bool = False
    """It was frozen, and its log of hangs allows another try."""
    frozen: bool = False
    fault: Stop | None = None
    """It ended in the code of the user's own player, and could not store this stop itself."""


@dataclass(frozen=True, slots=True)
class _Order:
    run: PlannedRun
    cap: float
    hang_seconds: int
    own_player: tuple[str, PlayerCode] | None
    """Its `--player`, and its code."""


def play_job(run: PlannedRun, cap: float) -> Job[Ending]:
    """`cap` is the run's `--max-cost`, if a model plays it."""
    own = own_player(run.settings.player)
    order = _Order(run, cap, hang_seconds(), (own.option, own.code) if own else None)
    return Job(partial(_play, order), run=run.folder, waits=True)


def brief_job(run: PlannedRun) -> Job[Ending]:
    """The run is played in the worker's own process, on this machine."""
    return Job(partial(_play_here, run), run=run.folder)


def _play_here(run: PlannedRun, machine: Site) -> Ending:
    with tempfile.TemporaryDirectory() as scratch:
        options = {**run.play_options, **run.frozen.write(Path(scratch))[0]}
        return _play_with(run, options, machine)


def _play_with(run: PlannedRun, options: Options, machine: Site) -> Ending:
    rom, is_new = run.cartridge.path, not run.folder.path.exists()
    try:
        if is_new:
            create_run(machine.runs_dir, RunSpec.parse(**options, name=run.folder.name, rom=rom))
        with Runner(run.folder, rom) as runner:
            if not is_new:
                reconfigure(runner, RunSpec.parse(**run.resume_options))
            runner.run()
    except UserError as error:
        return Ending(2, str(error))
    except KeyboardInterrupt:
        return Ending(2, "interrupted")
    return Ending(0, "")


def bring_home(run: PlannedRun) -> None:
    """A run that was played on another machine names that one's files."""
    if run.folder.path.exists():
        manifest = run.folder.manifest()
        manifest.cartridge.path = run.cartridge.path
        run.folder.write_manifest(manifest)


def option_words(options: Options) -> list[str]:
    return [f"--{key.replace('_', '-')}={value}" for key, value in options.items() if value is not None]


def _play(order: _Order, machine: Site) -> Ending:
    run, allowed_silence = order.run, order.hang_seconds
    folder = RunFolder(machine.runs_dir / run.folder.name)
    if folder.path.exists():
        words, options = ["resume", str(folder.path.absolute())], run.resume_options
    else:
        words, options = ["play", f"--name={folder.name}", f"--runs-dir={machine.runs_dir}"], run.play_options
    added = {
        "rom": str(machine.cartridge(run.cartridge).path),
        "max_cost": order.cap if run.settings.model else None,
    }
    with tempfile.TemporaryFile() as errors, tempfile.TemporaryDirectory() as scratch:
        copies, variables = run.frozen.write(Path(scratch))
        if order.own_player:
            added["player"], player_code = order.own_player
            variables |= player_code.hand_over(order.own_player[0], Path(scratch))
        if machine.is_remote:
            variables[TIED_VARIABLE] = str(os.getpid())
        words += option_words({**options, **({} if folder.path.exists() else copies), **added})
        activity = Path(scratch, "activity")
        activity.touch()
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "cyoa_agent", *words],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=errors,
            env={**os.environ, **variables, HEARTBEAT_VARIABLE: "1", ACTIVITY_VARIABLE: str(activity)},
        )
        logger.info(f"{folder.name}: playing as process {process.pid}")
        killed = _watch(process, errors, activity, allowed_silence, machine)
        errors.seek(0)
        said = errors.read().replace(BEAT, b"").decode("utf-8", "replace")
        when = activity.read_text(encoding="utf-8").partition("\n")[0]
    code, cause = process.returncode, _cause(process.returncode, said)
    if when not in ("", CLOSING) and not machine.is_stopping():
        detail = f"{run.settings.player} {when}: {cause}"
        if killed:
            detail = f"{run.settings.player} hung {when}, for {PLAYER_FACTOR * allowed_silence} s"
        return Ending(code, cause, fault=Stop(reason=StopReason.PLAYER_ERROR, detail=detail, bad_play=killed))
    if when == CLOSING:
        return Ending(0, cause)
    frozen = killed and folder.path.exists()
    return Ending(code, cause, frozen and _review_hang(folder, allowed_silence), frozen)


def _cause(code: int, said: str) -> str:
    """What a process printed last is its cause only if that is a refusal or the end of a traceback."""
    if code < 0:
        return f"its process was ended by signal {-code} ({signal.strsignal(-code)})"
    *before, last = ["", *said.strip().splitlines()]
    if code == 2 and last.startswith("cyoa: "):
        return last.removeprefix("cyoa: ")
    is_raised = code == 1 and "Traceback (most recent call last):" in before and before[-1].startswith(" ")
    return f"its process exited with code {code}" + (f": {hide_secrets(last)[:300]}" if is_raised else "")


def _watch(
    process: "subprocess.Popen[bytes]", errors: IO[bytes], activity: Path, seconds: int, machine: Site
) -> bool:
    """Wait for it to end. True if this killed it, because it was frozen whole or its player hung."""
    silence, killed, told = Silence(POLL_SECONDS), False, False
    while process.poll() is None:
        with suppress(subprocess.TimeoutExpired):
            process.wait(POLL_SECONDS)
        if not told and machine.is_stopping():
            told = True
            process.terminate()
        written, call = os.fstat(errors.fileno()).st_size, activity.read_bytes()
        allowed = seconds if written else max(seconds, HANG_SECONDS)  # Python is still starting.
        if in_player := call[:1].strip():
            allowed = seconds if told or call.startswith(CLOSING.encode()) else PLAYER_FACTOR * seconds
        if seconds and silence.tick(call if in_player else written) >= allowed:
            killed = True
            process.kill()
    return killed


def _review_hang(folder: RunFolder, seconds: int) -> bool:
    with suppress(RunBusy), closing(RunWriter(folder)) as writer:
        hangs = HangLog(writer)
        hangs.add(Hang(writer.last.decision, f"The process was frozen for {seconds} s."))
        if not (stop := hangs.review()):
            return True
        writer.write_stopped(stop)
    return False
