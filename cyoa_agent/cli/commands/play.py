"""`cyoa play`, `resume`, `fork` and `turn`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from cyoa_agent.cli.options import RUNS, AsJson, Rom, Run, RunsDir, Serve
from cyoa_agent.cli.output import say, say_json
from cyoa_agent.cli.progress import play_and_report
from cyoa_agent.runs.create import create_run, fork_run
from cyoa_agent.runs.external import ExternalGame, waiting_turn
from cyoa_agent.runs.settings import RunOverrides
from cyoa_agent.store.folder import find_run
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.formatting import command_line

commands = typer.Typer()

Model = Annotated[
    str | None,
    Option(metavar="TIER", help="The LLM: a name from `cyoa tiers`, or PROVIDER:ID. May cost money."),
]
Escalate = Annotated[
    str | None,
    Option(metavar="TIER", help="A stronger LLM, which plays while the first is in trouble, or `none`."),
]
Player = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help="walkthrough (the default), greedy, random, human, external, or your own FILE.py:CLASS.",
    ),
]
BaseUrl = Annotated[str | None, Option(metavar="URL", help="Send the model's requests to this URL.")]
Script = Annotated[
    str | None, Option(metavar="FILE", help="The battle script: a file, an example's name, or `none`.")
]
Until = Annotated[
    str | None,
    Option(
        metavar="MILESTONE", help="Stop at this milestone, such as `boulder` or `Brock`; `none` never stops."
    ),
]
MaxTurns = Annotated[
    str | None, Option(metavar="N", help="Pause once the player has been asked N times in total, or `none`.")
]
MaxCost = Annotated[
    str | None,
    Option(metavar="USD", help="Pause before the run's total cost exceeds this, or `none`. Default: 5."),
]
Patience = Annotated[
    str | None,
    Option(
        metavar="N", help="Stop as stuck after this many turns without progress, or `none`, or `default`."
    ),
]
MoreTurns = Annotated[str | None, Option(metavar="N", help="Pause after this many further turns.")]
Label = Annotated[
    str | None, Option(metavar="TEXT", help="A name for the experiment, which `compare` groups by.")
]
TemplatesDir = Annotated[
    str | None,
    Option(
        metavar="DIR",
        help="Your own system prompt and guides, or `default`. A run keeps those it starts with.",
    ),
]
Name = Annotated[str | None, Option("--name", metavar="NAME", help="The new run's name.")]


@commands.command()
def play(
    rom: Rom = None,
    model: Model = None,
    escalate: Escalate = None,
    player: Player = None,
    seed: Annotated[
        int | None, Option(help="Varies the game's random numbers, by idle frames at the start. Default: 1.")
    ] = None,
    script: Script = None,
    save: Annotated[Path | None, Option(metavar="FILE", help="Start from a battery save (.sav).")] = None,
    scenario: Annotated[
        str | None, Option(metavar="NAME", help="Play a short task from `cyoa scenarios`, not a whole game.")
    ] = None,
    until: Until = None,
    max_turns: MaxTurns = None,
    max_cost: MaxCost = None,
    patience: Patience = None,
    assist: Annotated[
        str | None,
        Option(metavar="LEVEL", help="How much the harness does: menu (the default), navigator or buttons."),
    ] = None,
    rules: Annotated[
        str | None,
        Option(
            "--rules",
            metavar="RULES",
            help="original (the default), or fixed: corrects Focus Energy, the 1-in-256 miss and Ghost "
            "against Psychic, in a copy of Red or Blue.",
        ),
    ] = None,
    advice: Annotated[
        str | None,
        Option(
            metavar="LIST", help="Hints to add to turns: any of route, level-cap, catch and shiny, or `all`."
        ),
    ] = None,
    text_advance: Annotated[
        bool, Option(help="With --assist navigator or buttons: press through dialogue automatically.")
    ] = True,
    base_url: BaseUrl = None,
    templates: TemplatesDir = None,
    label: Label = None,
    name: Name = None,
    serve: Serve = False,
    runs_dir: RunsDir = RUNS,
    as_json: AsJson = False,
) -> None:
    """Start a new run. Without --model nothing is spent."""
    overrides = RunOverrides.parse(
        rom=rom,
        player=player,
        model=model,
        escalate=escalate,
        base_url=base_url,
        templates=templates,
        label=label,
        script=script,
        until=until,
        max_turns=max_turns,
        max_cost=max_cost,
        patience=patience,
        name=name,
        seed=seed,
        save=save,
        scenario=scenario,
        assist=assist,
        rules=rules,
        advice=advice,
        text_advance=text_advance,
    )
    play_and_report(create_run(runs_dir, overrides), rom, as_json, serve)


@commands.command()
def resume(
    run: Run,
    rom: Rom = None,
    model: Model = None,
    escalate: Escalate = None,
    player: Player = None,
    script: Script = None,
    until: Until = None,
    max_turns: MaxTurns = None,
    more_turns: MoreTurns = None,
    max_cost: MaxCost = None,
    patience: Patience = None,
    base_url: BaseUrl = None,
    templates: TemplatesDir = None,
    label: Label = None,
    serve: Serve = False,
    runs_dir: RunsDir = RUNS,
    as_json: AsJson = False,
) -> None:
    """Continue a run. Options that are not given stay as they were."""
    overrides = RunOverrides.parse(
        rom=rom,
        player=player,
        model=model,
        escalate=escalate,
        base_url=base_url,
        templates=templates,
        label=label,
        script=script,
        until=until,
        max_turns=max_turns,
        more_turns=more_turns,
        max_cost=max_cost,
        patience=patience,
    )
    play_and_report(find_run(run, runs_dir), rom, as_json, serve, overrides)


@commands.command()
def fork(
    run: Run,
    turn: Annotated[int, Option(metavar="N", help="The new run's first turn.")],
    seed: Annotated[
        int | None,
        Option(help="Idle this many frames first, which changes the luck. Default: the same luck."),
    ] = None,
    rom: Rom = None,
    model: Model = None,
    escalate: Escalate = None,
    player: Player = None,
    script: Script = None,
    until: Until = None,
    max_turns: MaxTurns = None,
    more_turns: MoreTurns = None,
    max_cost: MaxCost = None,
    patience: Patience = None,
    base_url: BaseUrl = None,
    templates: TemplatesDir = None,
    label: Label = None,
    name: Name = None,
    serve: Serve = False,
    runs_dir: RunsDir = RUNS,
    as_json: AsJson = False,
) -> None:
    """Start a new run from a turn of another, with its files as they were at that turn."""
    overrides = RunOverrides.parse(
        rom=rom,
        player=player,
        model=model,
        escalate=escalate,
        base_url=base_url,
        templates=templates,
        label=label,
        script=script,
        until=until,
        max_turns=max_turns,
        more_turns=more_turns,
        max_cost=max_cost,
        patience=patience,
        name=name,
        seed=seed,
    )
    play_and_report(fork_run(find_run(run, runs_dir), turn, runs_dir, overrides), rom, as_json, serve)


@commands.command(context_settings={"allow_extra_args": True})
def turn(
    context: typer.Context,
    run: Run,
    action: Annotated[str | None, Argument(metavar="[ACTION]", help="A row's number or id.")] = None,
    value: Annotated[str | None, Option(help="The value that the row takes.")] = None,
    then: Annotated[
        list[str] | None,
        Option(metavar="'ID VALUE'", help="A row to take next, without being asked. Repeat it for more."),
    ] = None,
    summary: Annotated[str, Option(help="Why you chose it, in one line. --head shows the last few.")] = "",
    number: Annotated[
        int | None, Option("--turn", metavar="N", help="Refuse the answer unless this turn is waiting.")
    ] = None,
    head: Annotated[
        bool, Option("--head", help="Start a chapter: also show the system prompt and a summary of the run.")
    ] = False,
    rom: Rom = None,
    runs_dir: RunsDir = RUNS,
    as_json: AsJson = False,
) -> None:
    """Show an external run's turn, or answer it and show the next."""
    if action is None and (value is not None or summary or then):
        raise UserError("--value, --then and --summary belong to an answer; give an ACTION too")
    if action is None and number is not None:
        raise UserError(
            "--turn belongs to an answer; give an ACTION too, or see a past turn with `cyoa show`"
        )
    if context.args:  # They may belong to ACTION or to a --then, and their place is lost.
        words = " ".join(context.args)
        advice = "quote each --then whole, and " if then else ""
        raise UserError(f"ACTION is one word; {advice}give its value as {command_line('--value', words)}")
    folder = find_run(run, runs_dir)
    if head or action is not None or not (shown := waiting_turn(folder)):
        with ExternalGame(folder, rom) as game:
            shown = game.turn() if action is None else game.answer(action, value, summary, number, then or ())
            if head:
                shown = game.head()
    if as_json:
        say_json(shown)
    else:
        say("\n\n".join(shown[part] for part in ("system", "head", "text") if part in shown))
        if "screenshot" in shown:
            say(f"Screenshot: {shown['screenshot']}")
    if shown["status"] in ("stuck", "failed"):
        raise typer.Exit(1)
