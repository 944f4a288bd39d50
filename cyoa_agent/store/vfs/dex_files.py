"""The files under /dex/ and the type chart: the cartridge's facts about what the player has met."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial

from cyoa_agent.core.view import Dex, ItemFacts, MoveFacts, SpeciesFacts


def dex_files(dex: Dex) -> dict[str, Callable[[], str]]:
    """A file for each species, and one each for moves and items, by name."""
    return {
        "moves.md": lambda: "\n".join(map(_move, dex.moves)) or "You have met no move yet.",
        "items.md": lambda: "\n".join(map(_item, dex.items)) or "You have met no item yet.",
        **{f"{facts.name}.md": partial(_species, facts) for facts in dex.species},
    }


def dex_entry(dex: Dex, wanted: Callable[[str], bool]) -> str | None:
    """The line of the one move or item whose name is wanted, for a reader who guessed that it has a file."""
    lines = [_move(move) for move in dex.moves if wanted(move.name)]
    lines += [_item(item) for item in dex.items if wanted(item.name)]
    return "\n".join(lines) or None


def type_chart(dex: Dex) -> str:
    against: dict[str, dict[float, list[str]]] = defaultdict(lambda: defaultdict(list))
    for attacker, defender, factor in dex.type_chart:
        against[attacker][factor].append(defender)
    lines = ["A move's type, then its damage against each type. Pairs not listed are ×1."]
    for attacker, factors in against.items():
        groups = (f"×{factor:g} {', '.join(factors[factor])}" for factor in sorted(factors, reverse=True))
        lines.append(f"- {attacker}: {'; '.join(groups)}")
    return "\n".join(lines)


def _species(facts: SpeciesFacts) -> str:
    parts = {
        "Base stats": ", ".join(f"{stat} {value}" for stat, value in facts.base_stats.items()),
        "Evolves": "; ".join(facts.evolutions),
        "Learns": ", ".join(f"L{level} {move}" for level, move in facts.learnset),
        "Machines": ", ".join(facts.machines),
    }
    title = f"No. {facts.number} {facts.name}: {'/'.join(facts.types)}" + (", owned" if facts.owned else "")
    return "\n".join([title, *(f"{name}: {text}" for name, text in parts.items() if text)])


def _move(move: MoveFacts) -> str:
    power = f", power {move.power}" if move.power else ""
    effect = f"; {move.does or move.effect}" if move.effect else ""
    return f"- {move.name}: {move.type}{power}, accuracy {move.accuracy:.0%}, PP {move.pp}{effect}"


def _item(item: ItemFacts) -> str:
    facts = filter(None, [item.description or item.role, f"₽{item.price:,}" if item.price else ""])
    return f"- {item.name}: {'; '.join(facts)}".rstrip(": ")
