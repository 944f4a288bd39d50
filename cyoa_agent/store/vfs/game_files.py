"""The files that are made from the view when they are read: /game/, /dex/ and the type chart."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from cyoa_agent.core.outcome import Speech
from cyoa_agent.core.untried import leads_line
from cyoa_agent.core.view import Dex, Item, ItemFacts, KnownMove, Member, MoveFacts, SpeciesFacts, View
from cyoa_agent.support.names import fold


def member_line(member: Member) -> str:
    name = member.species if member.ref == member.species else f"{member.ref} {member.species}"
    return f"{name} L{member.level}"


def items_line(items: Sequence[Item]) -> str:
    return ", ".join(item.name if item.key else f"{item.name} ×{item.count}" for item in items)


def _move_line(move: KnownMove | MoveFacts, end: str) -> str:
    power = f", power {move.power}" if move.power else ""
    return f"- {move.name}: {move.type}{power}, accuracy {move.accuracy:.0%}, PP {move.pp}{end}"


def _member(member: Member) -> str:
    facts = ["/".join(member.types), f"HP {member.hp}/{member.max_hp}"]
    facts += [f"{stat} {value}" for stat, value in member.stats.items()]
    facts += filter(None, [member.status, "traded" if member.traded else ""])
    traits = {"ability": member.ability, "nature": member.nature, "holds": member.item}
    facts += [f"{trait} {name}" for trait, name in traits.items() if name]
    moves = (_move_line(move, f"/{move.max_pp}") for move in member.moves)
    return "\n".join([f"## {member_line(member)}", ", ".join(facts), *moves])


def _party(view: View) -> str:
    return "\n".join(map(_member, view.party)) or "You have no Pokémon yet."


def _bag(view: View) -> str:
    lines = [f"₽{view.money:,}" + (f", {view.coins:,} coins" if view.coins else "")]
    lines += [f"- {items_line([item])}" + (f": {item.role}" if item.role else "") for item in view.bag]
    return "\n".join(lines if view.bag else [*lines, "The bag is empty."])


def _pc(view: View) -> str:
    lines = [f"Items: {items_line(view.stored_items) or 'none'}"]
    for index, box in enumerate(view.boxes):
        if box or index == view.current_box:
            lines.append(f"## Box {index + 1}" + (" (current)" if index == view.current_box else ""))
            lines += [f"- {member_line(m)}: {', '.join(move.name for move in m.moves)}" for m in box]
    return "\n".join(lines)


def _map(view: View) -> str:
    if not view.place:
        return "The game has not begun."
    return f"{view.place}; you are at {view.position[0]},{view.position[1]}\n{view.map_text}"


def _world(view: View) -> str:
    """The newest map first, so that the first page is the one that matters."""
    lines = []
    for place in reversed(view.places):
        untried = f" · untried: {leads_line(place.leads)}" if place.leads else ""
        lines.append(f"- {place.name} → {', '.join(place.neighbours) or 'nowhere yet'}{untried}")
    return "\n".join(lines) or "You have been nowhere yet."


def _pokedex(view: View) -> str:
    species = sorted(view.dex.species, key=lambda facts: facts.number)
    owned = [facts.name for facts in species if facts.owned]
    seen = [facts.name for facts in species if not facts.owned]
    return f"Owned ({len(owned)}): {', '.join(owned)}\nSeen only ({len(seen)}): {', '.join(seen)}"


def dialogue(heard: Iterable[tuple[int, Speech]]) -> str:
    """What was said outside battles, latest turn first, each speech at the last turn it was heard."""
    latest: dict[Speech, int] = {}
    for turn, speech in heard:
        if not speech.in_battle:
            latest.pop(speech, None)
            latest[speech] = turn
    lines = [
        f"T{turn} {speech.speaker}: {speech.text}" if speech.speaker else f"T{turn} {speech.text}"
        for speech, turn in sorted(latest.items(), key=lambda pair: -pair[1])
    ]
    return "\n".join(lines) or "Nothing has been said yet."


FROM_VIEW: dict[str, Callable[[View], str]] = {
    "party.md": _party,
    "bag.md": _bag,
    "pc.md": _pc,
    "map.md": _map,
    "world.md": _world,
    "pokedex.md": _pokedex,
}


def dex_files(dex: Dex) -> dict[str, Callable[[], str]]:
    """A file for each species, and one each for moves and items, by name."""
    return {
        "moves.md": lambda: "\n".join(map(_move_facts, dex.moves)) or "You have met no move yet.",
        "items.md": lambda: "\n".join(map(_item, dex.items)) or "You have met no item yet.",
        **{f"{facts.name}.md": partial(_species, facts) for facts in dex.species},
    }


def dex_entry(dex: Dex, name: str) -> str:
    """The line of the move or item with this folded name, for a reader who guessed that it has a file."""
    lines = [_move_facts(move) for move in dex.moves if fold(move.name) == name]
    lines += [_item(item) for item in dex.items if fold(item.name) == name]
    return "\n".join(lines)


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
        "Ability": " or ".join(f"{name} ({does})" for name, does in facts.abilities.items()),
        "Evolves": "; ".join(facts.evolutions),
        "Learns": ", ".join(f"L{level} {move}" for level, move in facts.learnset),
        "Machines": ", ".join(facts.machines),
    }
    title = f"No. {facts.number} {facts.name}: {'/'.join(facts.types)}" + (", owned" if facts.owned else "")
    return "\n".join([title, *(f"{name}: {text}" for name, text in parts.items() if text)])


def _move_facts(move: MoveFacts) -> str:
    return _move_line(move, f"; {move.does or move.effect}" if move.effect else "")


def _item(item: ItemFacts) -> str:
    facts = filter(None, [item.description or item.role, f"₽{item.price:,}" if item.price else ""])
    return f"- {item.name}: {'; '.join(facts)}".rstrip(": ")
