"""The cartridge's names, for reading what a player writes."""

from cyoa_agent.core.vocabulary import Vocabulary, spelling
from cyoa_agent.games.gen1.rom.cartridge import Cartridge
from cyoa_agent.support.caching import owned_cache


@owned_cache()
def vocabulary_of(cartridge: Cartridge) -> Vocabulary:
    items = cartridge.items_by_name
    names = [
        *cartridge.map_ids,
        *items,
        *(species.name for species in cartridge.species.values()),
        *(move.name for move in cartridge.moves.values()),
    ]
    taught = {name: item.teaches.name for name, item in items.items() if item.teaches}
    aliases = {name: (move, f"{name} {move}") for name, move in taught.items()}
    return Vocabulary(frozenset(map(spelling, names)), aliases)
