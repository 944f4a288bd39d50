"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

RUNS = Path("runs")
"""The default of `RunsDir`."""

Run = Annotated[str, Argument(metavar="RUN", help="A run's name, a unique prefix, a path, or `latest`.")]
RunsDir = Annotated[
    Path, Option("--runs-dir", envvar="CYOA_RUNS_DIR", help="The folder that holds the runs.")
]
AsJson = Annotated[bool, Option("--json", help="Print one JSON value on standard output.")]
Rom = Annotated[
    str | None,
    Option(
        "--rom", metavar="FILE", help="The cartridge, or `practice`. Default: CYOA_ROM, then the ROM folder."
    ),
]
Serve = Annotated[bool, Option("--serve", help="Serve the viewer too, until Ctrl-C.")]
Cluster = Annotated[
    str | None,
    Option(
        metavar="ADDRESS", help="Use the workers of this Dask scheduler. Default: processes on this machine."
    ),
]
