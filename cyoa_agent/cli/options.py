"""Arguments and options that several commands share, and how a function becomes a command."""

import functools
from collections.abc import Callable
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from cyoa_agent.cli.output import Output
from cyoa_agent.store.folder import find_run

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


def as_command(function: Callable[..., Output | int | None], name: str = "") -> Callable[..., int | None]:
    """The function as Typer runs it. Its signature may ask for three things that many commands need:

    - `folder: RunFolder` is the run that the argument RUN and `--runs-dir` name.
    - `spec: RunSpec` has the options that `RunSpec` declares for the command of that name.
    - An `Output` that it returns is printed, as `--json` says. Otherwise it may return its exit code.
    """
    own = signature(function)
    spec = own.parameters.get("spec")  # Its annotation is `RunSpec`, which is too slow to import here.
    run_options = _run_options(spec.annotation, name) if spec else []
    replaced = {"spec": run_options, "folder": [_parameter("run", Run, Parameter.empty)]}
    parameters: list[Parameter] = []
    for each in own.parameters.values():
        parameters += replaced.get(each.name, [each.replace(kind=Parameter.KEYWORD_ONLY)])
    if "folder" in own.parameters and "runs_dir" not in own.parameters:
        parameters.append(_parameter("runs_dir", RunsDir, RUNS))
    if own.return_annotation is Output and "as_json" not in own.parameters:
        parameters.append(_parameter("as_json", AsJson, False))

    @functools.wraps(function)
    def command(**given: Any) -> int | None:
        if spec:
            given["spec"] = spec.annotation.parse(**{each.name: given[each.name] for each in run_options})
        if "folder" in own.parameters:
            given["folder"] = find_run(given["run"], given["runs_dir"])
        result = function(**{each: given[each] for each in own.parameters})
        return result.show(given["as_json"]) if isinstance(result, Output) else result

    command.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {each.name: each.annotation for each in parameters}
    return command


def _run_options(spec: Any, command: str) -> list[Parameter]:
    options = []
    for name, (metavar, text) in spec.options(command).items():
        flag = name.replace("_", "-")
        kind: object = Annotated[str | None, Option(f"--{flag}", metavar=metavar, help=text)]
        if spec.model_fields[name].annotation == bool | None:  # The others are text, which `RunSpec` checks.
            kind = Annotated[bool | None, Option(f"--{flag}/--no-{flag}", help=text)]
        if spec.model_fields[name].annotation == dict[str, str] | None:
            kind = Annotated[list[str] | None, Option(f"--{flag}", metavar=metavar, help=text)]
        options.append(_parameter(name, kind, None))
    return options


def _parameter(name: str, annotation: object, default: object) -> Parameter:
    return Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation)
