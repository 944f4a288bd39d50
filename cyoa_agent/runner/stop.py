"""Why a run stops, and the command that goes on from there."""

from dataclasses import dataclass

from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.schema import Manifest, Record, Status


@dataclass(frozen=True, slots=True)
class Ending:
    status: Status
    reason: str
    unclean: bool = False
    """The game may be ahead of the trace, so the run must be opened anew to go on."""


def limit_reached(manifest: Manifest, last: Record, progress_turn: int) -> Ending | None:
    settings, patience = manifest.settings, manifest.settings.turns_of_patience
    if settings.until in last.totals.milestones:
        final = settings.until == manifest.cartridge.milestones[-1]
        return Ending("finished" if final else "reached", f"reached {settings.until}")
    if settings.max_turns is not None and last.turn >= settings.max_turns:
        return Ending("paused", f"--max-turns {settings.max_turns} was reached")
    if patience and last.turn - max(progress_turn, manifest.patient_from) >= patience:
        idle = last.turn - progress_turn
        return Ending("stuck", f"no progress in {idle} turns; fork from turn {progress_turn + 1}")
    return None


def next_command(folder: RunFolder, manifest: Manifest, status: Status, last: Record) -> str | None:
    """The command that continues a run, with each limit that it has reached moved on."""
    settings = manifest.settings
    if status in ("finished", "running"):
        return None
    if status == "waiting":
        return folder.command("turn", "ACTION")
    if status == "stuck":
        return folder.command("fork", "--turn", manifest.reason.rpartition(" ")[2])
    options: list[object] = []
    if settings.until in last.totals.milestones:
        ahead = (name for name in manifest.cartridge.milestones if name not in last.totals.milestones)
        options += ["--until", next(ahead, "none")]
    if settings.max_turns is not None and last.turn >= settings.max_turns:
        options += ["--max-turns", max(2 * last.turn, 10)]
    if settings.max_cost is not None and "--max-cost" in manifest.reason:
        options += ["--max-cost", f"{max(2 * settings.max_cost, 1):g}"]
    return folder.command("resume", *options)
