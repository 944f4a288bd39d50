"""Reference facts about the species, moves and items that the player has met."""

from cyoa_agent.core.view import Dex, ItemFacts, MoveFacts, SpeciesFacts
from cyoa_agent.games.gen1.actions.core.wording import effect_words
from cyoa_agent.games.gen1.rom.cartridge import Cartridge
from cyoa_agent.games.gen1.rom.tables import Evolution, ItemKind, Move, Species
from cyoa_agent.support.caching import owned_cache


@owned_cache(maxsize=4)
def dex_of(
    cartridge: Cartridge, seen: int, owned: int, moves: tuple[str, ...], items: tuple[str, ...]
) -> Dex:
    met = sorted(
        (s for s in cartridge.species.values() if (seen | owned) >> s.number - 1 & 1), key=lambda s: s.number
    )
    kinds = [cartridge.items_by_name[name] for name in items]
    known = {*moves, *(kind.teaches.name for kind in kinds if kind.teaches)}
    names = cartridge.type_names
    return Dex(
        species=tuple(_species(cartridge, species, bool(owned >> species.number - 1 & 1)) for species in met),
        moves=tuple(_move(cartridge, move) for move in cartridge.moves.values() if move.name in known),
        items=tuple(map(_item, kinds)),
        type_chart=tuple((names[a], names[b], tenths / 10) for a, b, tenths in cartridge.type_chart),
    )


@owned_cache(maxsize=512)
def _species(cartridge: Cartridge, species: Species, owned: bool) -> SpeciesFacts:
    machines = (
        item.name for item in cartridge.items.values() if item.teaches and item.teaches.id in species.machines
    )
    return SpeciesFacts(
        name=species.name,
        number=species.number,
        types=tuple(cartridge.type_names[number] for number in species.types),
        base_stats=species.base,
        owned=owned,
        evolutions=tuple(_evolution(cartridge, evolution) for evolution in species.evolutions),
        learnset=tuple((level, cartridge.moves[move].name) for level, move in species.learnset),
        machines=tuple(machines),
    )


def _evolution(cartridge: Cartridge, evolution: Evolution) -> str:
    item = f"with {cartridge.items[evolution.item].name}" if evolution.item else "by trade"
    return f"{cartridge.species[evolution.into].name} {f'at L{evolution.level}' if evolution.level else item}"


def _move(cartridge: Cartridge, move: Move) -> MoveFacts:
    accuracy, effect = round(move.accuracy / 255, 2), move.effect.replace("_", " ")
    return MoveFacts(
        move.name, cartridge.type_names[move.type], move.power, accuracy, move.pp, effect, effect_words(move)
    )


def _item(kind: ItemKind) -> ItemFacts:
    facts = [f"teaches {kind.teaches.name}"] if kind.teaches else []
    if kind.effect.amount is not None:
        unit = {"heal": "HP", "pp": "PP", "repel": "steps"}[kind.role]
        facts.append(f"{kind.effect.amount or 'all'} {unit}")
    if cures := kind.effect.cures:
        facts.append(f"cures {', '.join(cures)}")
    if raises := kind.effect.raises:
        facts.append(f"raises {raises}")
    return ItemFacts(kind.name, kind.price, kind.role, "; ".join(facts))
