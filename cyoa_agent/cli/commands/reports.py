"""`cyoa story`, `clip` and `compare`: pages, videos, tables and charts made from runs."""

import math
import re
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cyoa_agent.cli.commands.doctor import model_named
from cyoa_agent.cli.options import RUNS, AsJson, BaseUrl, Chart, Rom, RunsDir
from cyoa_agent.cli.output import Output, chart_format, note, progress_bar, table, write_chart, writing
from cyoa_agent.experiments.csv_tables import TABLES
from cyoa_agent.reports.clip import DEFAULT_SPEED, Camera, video_format
from cyoa_agent.reports.compare import AT_MILESTONE, HEADS, Comparison, RunLine, cells, compare
from cyoa_agent.reports.events import EventIndex
from cyoa_agent.reports.replay import FrameRenderer
from cyoa_agent.reports.story_writer import StoryWriter
from cyoa_agent.runs.checkpoints import find_cartridge
from cyoa_agent.runs.spec import RunSpec
from cyoa_agent.store.folder import RunFolder, find_run, list_runs
from cyoa_agent.store.reader import RunReader, readable
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.formatting import clock, counted, dollars, price
from cyoa_agent.support.names import find
from cyoa_agent.web.story import Story

STORY_MAX_COST = "1"
MAX_UNASKED_SECONDS = 600
"""A whole run that would make a longer clip needs `--turns`."""
SPEEDS = (0.25, 256)


def story(
    folder: RunFolder,
    out: Annotated[Path | None, Option(metavar="FILE", help="Default: RUN-story.html.")] = None,
    model: Annotated[
        str | None, Option(metavar="TIER", help="Have this model write the story from the log.")
    ] = None,
    max_cost: Annotated[
        str | None,
        Option(metavar="USD", help=f"The most to spend on it, or `none`. Default: {STORY_MAX_COST}."),
    ] = None,
    base_url: BaseUrl = None,
    rom: Rom = None,
) -> Output:
    """Write a run's highlights as one HTML page, with screenshots and the player's own words."""
    reader = RunReader(folder)
    if model is None and (max_cost or base_url):
        raise UserError(
            f"{'--max-cost' if max_cost else '--base-url'} needs --model; add that, or leave it out"
        )
    cap = RunSpec.parse(max_cost=STORY_MAX_COST if max_cost is None else max_cost).max_cost
    writer = None if model is None else StoryWriter(reader, model_named(model, base_url), cap)
    try:
        cartridge = find_cartridge(folder.manifest().cartridge, rom)
    except UserError as error:
        if rom:
            raise
        cartridge = None
        note(f"The story has no pictures: {error}")
    path = (out or Path(f"{folder.name}-story.html")).expanduser()
    with writing(path, (".html", ".htm"), may_replace=bool(out) or _is_story) as draft:
        if writer:
            note(_offer(writer, cap))
        page = Story(reader, EventIndex.of(reader), cartridge)
        with progress_bar("Pictures") as progress:  # First, so that nothing is paid for if a picture fails.
            page.take_pictures(progress)
        prose = writer.write() if writer else None
        draft.write_bytes(page.html(prose).encode("utf-8", "replace"))
    report: dict[str, object] = {"run": folder.name, "path": str(path.absolute())}
    if prose and writer:
        spent = writer.meter.spending.total
        report |= {"model": prose.model, "cost_usd": spent.cost_usd, "unpriced": spent.unpriced}
        report |= {"quotations": len(prose.quotations), "rejected_quotations": prose.rejected}
        note(
            f"It cost {price(spent.cost_usd, spent.unpriced)}. Found in the log: "
            f"{counted(len(prose.quotations), 'quotation')}. Not found, and so left out: {prose.rejected}."
        )
    return Output(report, f"Wrote {path}")


def _offer(writer: StoryWriter, cap: float | None) -> str:
    model, most = writer.model, writer.most_usd
    cost = f"costs at most {dollars(most)}" if most else "is free" if model.pricing else "has no known price"
    limit = "There is no cap." if cap is None else f"The cap, with any retries, is {dollars(cap)}."
    return f"Asking {model.name} at {model.base_url} to write the story. The request {cost}. {limit}"


def _is_story(path: Path) -> bool:
    """Whether the page has the head that every release has given a story, and no prose that was paid for."""
    with path.open("rb") as file:
        head = file.read(2000)
    is_ours = b"<title>The story of " in head and b"default-src 'none'" in head
    return is_ours and b'<meta name="author"' not in head


def clip(
    folder: RunFolder,
    turns: Annotated[
        str | None,
        Option(metavar="A-B", help="The turns to show: 38-41, 38, or 38- to the end. Default: all."),
    ] = None,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="A .gif or an .mp4. Default: a GIF named after the run.")
    ] = None,
    highlights: Annotated[
        bool, Option("--highlights", help="Only the greatest moments: about two minutes of a whole game.")
    ] = False,
    speed: Annotated[str, Option(metavar="TIMES", help="How much faster than the game.")] = str(
        DEFAULT_SPEED
    ),
    scale: Annotated[
        int | None, Option(min=1, max=8, help="How much larger than the screen. Default: 2, or 4 for an MP4.")
    ] = None,
    captions: Annotated[bool, Option(help="Show the turn, the place and the narration.")] = True,
    rom: Rom = None,
) -> Output:
    """Write some turns of a run, or its highlights, as a GIF or an MP4 with the narration as captions."""
    reader = RunReader(folder)
    name, chosen = folder.name, _turns(turns, reader)
    part = "highlights" if highlights else f"{chosen[0]}-{chosen[-1]}"
    path = (out or Path(f"{name}-{part}.gif")).expanduser()
    video = video_format(path)
    times, cartridge = _speed(speed), find_cartridge(folder.manifest().cartridge, rom)
    with (
        writing(path, (".gif", ".mp4"), may_replace=bool(out)) as draft,
        closing(FrameRenderer(reader, cartridge)) as renderer,
    ):
        camera = Camera(renderer, times, scale or video.scale, captions)
        if highlights:
            with progress_bar("Finding the moments") as progress:
                segments = camera.highlights(chosen, progress)
        else:
            segments = camera.turns(chosen)
        seconds = camera.seconds(segments)
        if turns is None and seconds > MAX_UNASKED_SECONDS:
            raise UserError(
                f"all of {name} would make a clip of {clock(seconds)}; "
                f"give --highlights, or --turns (1-{chosen[-1]} for all of it)"
            )
        with progress_bar(f"Filming {clock(seconds)}") as progress:
            video.write(draft, camera.film(segments, video.rate, progress))
    size = path.stat().st_size
    report = {"run": name, "path": str(path.absolute()), "turns": [chosen[0], chosen[-1]]}
    text = f"Wrote {path}: {clock(seconds)}, {math.ceil(size / 1000):,} KB"
    return Output({**report, "seconds": round(seconds, 2), "bytes": size}, text)


def _turns(text: str | None, reader: RunReader) -> range:
    """`38-41` with any dash, `38`, `38-` or `-41`."""
    found = re.fullmatch(r"\s*(\d{0,9})\s*(?:([-–—:]|\.\.)\s*(\d{0,9}))?\s*", "-" if text is None else text)
    if not (found and (found[1] or found[2])):
        raise UserError(f"--turns cannot be {str(text)[:40]!r}; give a turn or a range, such as 38-41")

    def played(turn: int) -> int:
        """A script may have fought before any turn was answered."""
        return 1 if turn == 1 and reader.last().decision else reader.turn(turn).turn

    first = played(int(found[1] or 1))
    last = played(int(found[3] or max(reader.last().turn, 1))) if found[2] else first
    if last < first:
        raise UserError(f"--turns runs backwards; give {last}-{first}")
    return range(first, last + 1)


def _speed(text: str) -> float:
    found = re.fullmatch(r"\s*(\d*\.?\d+)\s*[xX×]?\s*", text)
    if not found or not SPEEDS[0] <= float(found[1]) <= SPEEDS[1]:
        raise UserError(f"--speed cannot be {text[:40]!r}; give a number from {SPEEDS[0]} to {SPEEDS[1]}")
    return float(found[1])


def compare_runs(
    runs: Annotated[list[str] | None, Argument(metavar="[RUN]...", help="Default: every run.")] = None,
    rows: Annotated[
        str | None,
        Option("--table", metavar="runs|turns", help="Print a tidy CSV table, with a row for each of these."),
    ] = None,
    out: Annotated[Path | None, Option(metavar="FILE", help="Write the CSV to this file instead.")] = None,
    chart: Chart = None,
    runs_dir: RunsDir = RUNS,
    as_json: AsJson = False,
) -> Output:
    """Compare runs, and summarize each group of runs that were played alike."""
    if rows and as_json and not out:
        raise UserError("--table and --json both print to standard output; give one of them")
    if rows is not None and not (rows := find(rows, TABLES)):
        raise UserError(f"--table needs one of {', '.join(TABLES)}")
    if out and not rows:
        raise UserError("--out is where a table goes; give --table runs or --table turns too")
    if runs:
        folders = {folder.path.resolve(): folder for folder in (find_run(run, runs_dir) for run in runs)}
        comparison = compare(folders.values())
    else:
        comparison = Comparison(readable(list_runs(runs_dir), RunLine))
    if not comparison.runs:
        raise UserError(f"there is no run in {runs_dir}; start one with `cyoa play`, or give --runs-dir")
    if chart:
        from cyoa_agent.reports.charts import chart as draw  # Matplotlib is slow to import.

        picture = draw(comparison, list(comparison.milestones), list(AT_MILESTONE), chart_format(chart))
        write_chart(chart, picture)
    csv = TABLES[rows](comparison) if rows else ""
    if out:
        with writing(out, [".csv"]) as draft:
            draft.write_text(csv, "utf-8-sig")
        note(f"Wrote {out}")
    text = csv.removesuffix("\n") if rows and not out else "\n\n".join(_tables(comparison))
    return Output(comparison.to_json(), text)


def _tables(comparison: Comparison) -> Iterator[str]:
    heads = [head.lower() for head in HEADS]
    for cartridge, milestones in comparison.milestones.items():
        runs = [run for run in comparison.runs if run.cartridge == cartridge]
        models = [model for model in comparison.models if model.cartridge == cartridge]
        yield comparison.titles[cartridge]
        rows = ([run.run, comparison.name_of(run), run.status, *cells(run.figures)] for run in runs)
        yield table(["run", "player", "status", *heads], rows)
        if notes := [f"{run.run}: {run.note}" for run in runs if run.note]:
            yield "\n".join(notes)
        rows = ([each.label, f"{len(each.finished)} of {len(each.runs)}", *each.cells()] for each in models)
        yield table(["mean (range) of", "finished", *heads], rows)
        if reached := [name for name in milestones if any(name in model.milestones for model in models)]:
            rows = ([name, *(model.milestone_cell(name) for model in models)] for name in reached)
            yield table(["mean to", *(model.label for model in models)], rows)
