"""`cyoa tiers` and `scenarios`: what `--model` and `--scenario` can name."""

from typing import Annotated, Any

from typer import Option

from cyoa_agent.cli.options import AsJson
from cyoa_agent.cli.output import Output, table
from cyoa_agent.games.identify import load_cartridge
from cyoa_agent.games.scenarios.suite import VERSION, all_scenarios
from cyoa_agent.llm.errors import FREE_QUOTA
from cyoa_agent.llm.model import Model
from cyoa_agent.llm.tiers import load_tiers
from cyoa_agent.store.vfs.templates import override_folder
from cyoa_agent.support.environment import tiers_path
from cyoa_agent.support.errors import UserError


def tiers() -> Output:
    """List each tier's model and prices, whether its key is set, and where to override them."""
    described = [_describe(name, Model(tier)) for name, tier in load_tiers().items()]
    heads = ["tier", "model", "effort", "input", "cache read", "cache write", "output", "key"]
    text = (
        f"{table(heads, map(_row, described))}\n\nPrices are dollars per million tokens.\n{FREE_QUOTA}.\n"
        f"Override or add tiers in {tiers_path()} (or CYOA_TIERS).\n"
        f"Override the prompt and guides in {override_folder()} (or CYOA_TEMPLATES)."
    )
    return Output({"tiers": described, "file": str(tiers_path()), "templates": str(override_folder())}, text)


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
        **model.resolved(),
        "headers": dict.fromkeys(model.tier.headers, "[hidden]"),
        "query": dict.fromkeys(model.tier.query, "[hidden]"),
        "base_url": model.base_url,
        "effort": model.effort or "default",
        "timeout": model.timeout,
        "prices": rates,
        "key_variable": next(iter(model.tier.key_variables), None),
        "key_set": bool(model.key),
    }


def _row(tier: dict[str, Any]) -> list[str]:
    prices = [f"{price:g}" for price in tier["prices"].values()] if tier["prices"] else ["unknown"] * 4
    key = f"{tier['key_variable']} {'is set' if tier['key_set'] else 'is not set'}"
    key = key if tier["key_variable"] else "none needed"
    return [tier["tier"], tier["model"], tier["effort"], *prices, key]


def scenarios(
    rom: Annotated[
        str | None, Option("--rom", metavar="FILE", help="Only those for this cartridge, or for `practice`.")
    ] = None,
    as_json: AsJson = False,
) -> Output:
    """List the scenarios: short tasks with a fixed start, a goal and a limit of turns."""
    shown = {"name", "cartridges", "kind", "warm_up", "goal", "test", "turns"}
    entries, rows = [], []
    edition = None if rom is None else load_cartridge(rom).edition
    fitting = [each for each in all_scenarios().values() if not edition or edition.name in each.cartridges]
    if edition and not fitting:
        raise UserError(f"there is no scenario for {edition.title}; leave out --rom to see the others")
    for each in fitting:
        entries.append(each.model_dump(include=shown) | {"script": bool(each.script)})
        kind = f"{each.kind}, warm-up" if each.warm_up else each.kind
        script = "yes" if each.script else "none"
        rows.append([each.name, ", ".join(each.cartridges), kind, each.turns, script, each.goal])
    text = table(["scenario", "cartridge", "kind", "turns", "script", "goal"], rows)
    hint = f"Version {VERSION}. Play one with `cyoa play --scenario NAME`, or many with `cyoa eval`."
    return Output({"version": VERSION, "scenarios": entries}, text, [] if as_json else [hint])
