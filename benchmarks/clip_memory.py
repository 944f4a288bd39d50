"""Whether a clip's memory grows with its length.

Usage: python benchmarks/clip_memory.py RUN_FOLDER. Prints JSON. It needs Linux.
"""

import json
import resource
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from importlib.util import find_spec
from multiprocessing import get_context
from pathlib import Path

from cyoa_agent.llm.messages import Json
from cyoa_agent.reports.clip import DEFAULT_SPEED, Camera, Segment, video_format
from cyoa_agent.reports.replay import FrameRenderer
from cyoa_agent.runs.checkpoints import find_cartridge
from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.reader import RunReader

SECONDS = (10, 100)


def _film(folder: Path, suffix: str, seconds: int) -> float:
    """The peak megabytes of a process that films the run's start. A short run is filmed more slowly."""
    reader = RunReader(RunFolder(folder))
    renderer = FrameRenderer(reader, find_cartridge(reader.folder.manifest().cartridge))
    length = reader.last().totals.frames / renderer.emulator.frames_per_second
    camera = Camera(renderer, min(DEFAULT_SPEED, length / max(SECONDS)), scale=2)
    segment = Segment(0, int(seconds * camera.pace), 1, "A place", "A caption.")
    with tempfile.TemporaryDirectory() as scratch, closing(renderer):
        path = Path(scratch, f"clip.{suffix}")
        video = video_format(path)
        video.write(path, camera.film([segment], video.rate, lambda *_: None))
    return round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024, 1)


def measure(folder: Path) -> Json:
    """For each format: the peak memory of a short clip and of one ten times as long, and their ratio."""
    report = {}
    with ProcessPoolExecutor(1, mp_context=get_context("spawn"), max_tasks_per_child=1) as pool:
        for suffix in ["gif", "mp4"] if find_spec("av") else ["gif"]:
            short, long = (pool.submit(_film, folder, suffix, seconds).result() for seconds in SECONDS)
            report[suffix] = {"short_mb": short, "long_mb": long, "ratio": round(long / short, 3)}
    return report


if __name__ == "__main__":
    print(json.dumps(measure(Path(sys.argv[1])), indent=2))
