"""`cyoa tiers` and `scenarios`: what `--model` and `--scenario` can name."""

from typing import Any

import typer

from cyoa_agent.cli.options import AsJson
from cyoa_agent.cli.output import note, say, say_json, say_table
from cyoa_agent.games.scenarios.suite import VERSION, all_scenarios
from cyoa_agent.llm.errors import FREE_QUOTA
from cyoa_agent.llm.model import Model
from cyoa_agent.llm.tiers import load_tiers
from cyoa_agent.store.vfs.templates import override_folder
from cyoa_agent.support.environment import tiers_path

commands = typer.Typer()


@commands.command()
def tiers(as_json: AsJson = False) -> None:
    """List each tier's model and prices, whether its key is set, and where to override them."""
    described = [_describe(name, Model(tier)) for name, tier in load_tiers().items()]
    if as_json:
        say_json({"tiers": described, "file": str(tiers_path()), "templates": str(override_folder())})
        return
    heads = ["tier", "model", "effort", "input", "cache read", "cache write", "output", "key"]
    say_table(heads, map(_row, described))
    say(f"\nPrices are dollars per million tokens.\n{FREE_QUOTA}.")
    say(f"Override or add tiers in {tiers_path()} (or CYOA_TIERS).")
    say(f"Override the prompt and guides in {override_folder()} (or CYOA_TEMPLATES).")


def _describe(name: str, model: Model) -> dict[str, Any]:
    prices = model.pricing and model.pricing.at(0)
    rates = prices and {
        "input": prices.input,
        "cache_read": prices.read,
        "cache_write": prices.write,
        "output": prices.output,
    }
    return {
        "tier": name,
        **model.tier.model_dump(),
        "headers": dict.fromkeys(model.tier.headers, "[hidden]"),
        "query": dict.fromkeys(model.tier.query, "[hidden]"),
        "api": model.api,
        "base_url": model.base_url,
        "effort": model.effort or "default",
        "context": model.context,
        "max_output": model.max_output,
        "timeout": model.timeout,
        "prices": rates,
        "key_variable": next(iter(model.tier.key_variables), None),
        "key_set": bool(model.key),
    }


def _row(tier: dict[str, Any]) -> list[str]:
    prices = [f"{price:g}" for price in tier["prices"].values()] if tier["prices"] else ["unknown"] * 4
    key = f"{tier['key_variable']} {'is set' if tier['key_set'] else 'is not set'}"
    return [
        tier["tier"],
        tier["model"],
        tier["effort"],
        *prices,
        key if tier["key_variable"] else "none needed",
    ]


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
