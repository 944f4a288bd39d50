"""The limits at which a run stops, and the command that goes on from a stop."""

from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.schema import GOAL, Manifest, Record
from cyoa_agent.store.stop import Stop, StopReason

MODEL_PATIENCE = 300
"""The default `--patience` of a run that a model plays. Other runs have none."""


def limit_reached(manifest: Manifest, last: Record, progress_turn: int) -> Stop | None:
    settings = manifest.settings
    if settings.until and settings.until in last.totals.milestones:
        is_final = settings.until == manifest.cartridge.final_milestone
        return Stop(reason=StopReason.FINISHED if is_final else StopReason.REACHED, milestone=settings.until)
    if settings.until == GOAL and last.totals.blackouts:
        return Stop(reason=StopReason.LOST)
    if settings.max_turns is not None and last.turn >= settings.max_turns:
        return Stop(reason=StopReason.MAX_TURNS, turn=settings.max_turns)
    patience = _patience(manifest)
    if patience and last.turn - max(progress_turn, manifest.patient_from) >= patience:
        return Stop(reason=StopReason.STUCK, turn=progress_turn + 1, idle_turns=last.turn - progress_turn)
    return None


def _patience(manifest: Manifest) -> int:
    """The turns without progress after which the run is stuck, or 0 for never."""
    if manifest.settings.patience is not None:
        return manifest.settings.patience
    return MODEL_PATIENCE if manifest.settings.model and manifest.cartridge.tracks_progress else 0


def next_command(folder: RunFolder, manifest: Manifest, last: Record) -> str | None:
    """The command that continues a stopped run, with each limit that it has reached raised."""
    settings, stop = manifest.settings, manifest.stop
    if stop is None or stop.reason in (StopReason.FINISHED, StopReason.LOST) or stop.milestone == GOAL:
        return None
    if manifest.status == "waiting":
        return folder.command("turn", "ACTION")
    if stop.reason is StopReason.STUCK:
        return folder.command("fork", "--turn", stop.turn)
    options: list[object] = []
    if settings.until in last.totals.milestones:
        ahead = (name for name in manifest.cartridge.milestones if name not in last.totals.milestones)
        options += ["--until", next(ahead, "none")]
    if settings.max_turns is not None and last.turn >= settings.max_turns:
        options += ["--max-turns", max(2 * last.turn, 10)]
    if settings.max_cost is not None and stop.reason is StopReason.MAX_COST:
        options += ["--max-cost", f"{max(2 * settings.max_cost, 1):g}"]
    return folder.command("resume", *options)
