"""Formatting a run's state, cost and report for the terminal."""

from typing import Any

from cyoa_agent.llm.usage import Charge, Spending
from cyoa_agent.reports.model_turns import turns_by_model
from cyoa_agent.runs.limits import next_command
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.schema import RunSettings, Snapshot
from cyoa_agent.support.formatting import clock, counted, dollars, price
from cyoa_agent.support.names import fold, spaced


def where(state: Snapshot) -> str:
    return (
        f"{spaced(state.place) or 'the opening'} · ₽{state.money:,} · {counted(len(state.badges), 'badge')}"
    )


def party(state: Snapshot) -> str:
    names = (m.species if fold(m.name) == fold(m.species) else f"{m.name} {m.species}" for m in state.party)
    lines = (f"{name} L{m.level} {m.hp}/{m.max_hp}" for name, m in zip(names, state.party, strict=True))
    return "; ".join(lines) or "nobody yet"


def cost(charge: Charge) -> str:
    """What is known to be billed, and apart from it the most that unanswered requests may add."""
    spent = price(charge.settled_usd, charge.unpriced)
    if not charge.unpriced:
        spent += f" ({dollars(max(0.0, charge.uncached_usd - charge.lost_usd))} without caching)"
    lost = f"{counted(charge.lost, 'request')} unanswered" if charge.lost else ""
    doubt = f"up to {dollars(charge.lost_usd)} more" if charge.lost_usd > 0 else ""
    parts = [spent, f"{charge.usage.hit_rate:.0%} cache hits", ": ".join(filter(None, [lost, doubt]))]
    return " · ".join(filter(None, parts))


def run_lines(reader: RunReader, report: dict[str, Any]) -> list[str]:
    """A run's report, for a person."""
    last, folder = reader.last(), reader.folder
    manifest, totals = reader.manifest(), last.totals
    scenario = manifest.settings.scenario
    status = ": ".join(filter(None, [report["status"], report["reason"]]))
    problems = {"blackouts": "blackout", "failed_actions": "failed action", "stalls": "stall"}
    reached = (f"{n} (turn {m.turn}, {clock(m.play_seconds)})" for n, m in last.totals.milestones.items())
    queued = f", {counted(totals.queued, 'queued action')}" if totals.queued else ""
    costs = _costs(Spending.from_json(report["models"]), turns_by_model(reader))
    if report["unmetered"]:
        costs.append("unknown: what this player pays a model, if anything, is not seen here")
    facts = {
        "Game": f"{manifest.cartridge.title}, seed {report['seed']}, {report['model'] or report['player']}",
        "Goal": scenario and f"{scenario.goal} ({scenario.name}, in {scenario.turns} turns)",
        "Label": manifest.settings.label,
        "Help": _help(manifest.settings),
        "Fork of": manifest.parent and f"{manifest.parent.run} at turn {manifest.parent.turn}",
        "Place": manifest.cartridge.tracks_progress and where(last.after),
        "Party": manifest.cartridge.tracks_progress and party(last.after),
        "Played": f"{counted(report['turns'], 'turn')}{queued}"
        f" and {counted(report['scripted'], 'scripted decision')}"
        f" · {clock(report['play_seconds'])} of game time in {clock(report['wall_seconds'])}",
        "Presses": f"{totals.player_presses:,} by the player, {totals.harness_presses:,} by the harness",
        "Mishaps": ", ".join(counted(report[key], noun) for key, noun in problems.items()),
        "Reached": ", ".join(reached),
        "Cost": "\n          ".join(costs),
        "Files": f"{folder.path} (notes in {folder.files})",
        "Go on": next_command(folder, manifest, last),
    }
    return [f"{folder.name} · {status}", *(f"  {key:<8}{text}" for key, text in facts.items() if text)]


def _help(settings: RunSettings) -> str:
    """The assist level and advice, or nothing if they are the defaults."""
    extras = [] if settings.text_advance else ["no text advance"]
    for name in settings.advice:
        extras.append(
            f"advice on {name} (hidden facts)" if name in settings.hidden_facts else f"advice on {name}"
        )
    return ", ".join([settings.assist, *extras]) if extras or settings.assist != "menu" else ""


def _costs(spending: Spending, turns: dict[str, int]) -> list[str]:
    lines = [
        f"{model}: {counted(turns.get(model, 0), 'turn')} · {cost(charge)}"
        for model, charge in spending.models.items()
    ]
    return [*lines, f"in all: {cost(spending.total)}"] if len(lines) > 1 else lines
