"""Arguments and options that several commands share."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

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
BaseUrl = Annotated[str | None, Option(metavar="URL", help="Send the model's requests to this URL.")]
Chart = Annotated[Path | None, Option(metavar="FILE", help="Draw a chart: .png, .svg or .pdf.")]
Cluster = Annotated[
    str | None,
    Option(
        metavar="ADDRESS", help="Use the workers of this Dask scheduler. Default: processes on this machine."
    ),
]


def run_options(command: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Replace a command's parameter `spec` by the options that `RunSpec` declares for that command."""
    from cyoa_agent.runs.spec import RunSpec  # Slow to import, and most commands do not need it.

    declared: dict[str, object] = {}
    for name, option in RunSpec.options(command).items():
        flag, (metavar, text) = name.replace("_", "-"), option
        if RunSpec.model_fields[name].annotation == bool | None:
            declared[name] = Annotated[bool | None, Option(f"--{flag}/--no-{flag}", help=text)]
        else:  # As text, which `RunSpec` checks.
            declared[name] = Annotated[str | None, Option(f"--{flag}", metavar=metavar, help=text)]

    def decorate(function: Callable[..., None]) -> Callable[..., None]:
        @functools.wraps(function)
        def with_spec(**given: Any) -> None:
            spec = RunSpec.parse(**{name: given.pop(name) for name in declared})
            function(spec=spec, **given)

        keyword = inspect.Parameter.KEYWORD_ONLY
        added = [
            inspect.Parameter(name, keyword, default=None, annotation=kind) for name, kind in declared.items()
        ]
        parameters = []
        for own in inspect.signature(function).parameters.values():
            parameters += added if own.name == "spec" else [own.replace(kind=keyword)]
        with_spec.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        with_spec.__annotations__ = {each.name: each.annotation for each in parameters}
        return with_spec

    return decorate
