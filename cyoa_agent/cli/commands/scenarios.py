"""`cyoa scenarios`."""

import typer

from cyoa_agent.cli.options import AsJson
from cyoa_agent.cli.output import note, say_json, say_table
from cyoa_agent.games.scenarios.suite import VERSION, all_scenarios

commands = typer.Typer()


@commands.command()
def scenarios(as_json: AsJson = False) -> None:
    """List the scenarios: short tasks with a fixed start, a goal and a limit of turns."""
    listed = all_scenarios().values()
    if as_json:
        shown = {"name", "cartridges", "kind", "warm_up", "goal", "test", "turns"}
        entries = [each.model_dump(include=shown) | {"script": bool(each.script)} for each in listed]
        say_json({"version": VERSION, "scenarios": entries})
        return
    say_table(
        ["scenario", "cartridge", "kind", "turns", "script", "goal"],
        (
            [
                each.name,
                ", ".join(each.cartridges),
                f"{each.kind}, warm-up" if each.warm_up else each.kind,
                each.turns,
                "yes" if each.script else "none",
                each.goal,
            ]
            for each in listed
        ),
    )
    note(f"Version {VERSION}. Play one with `cyoa play --scenario NAME`, or many with `cyoa eval`.")
