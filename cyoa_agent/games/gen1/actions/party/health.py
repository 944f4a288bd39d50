"""When the party counts as hurt. Stopping a task and going to heal have their own thresholds."""

from collections.abc import Sequence

from cyoa_agent.core.render import LOW_PP
from cyoa_agent.games.gen1.state.pokemon import PartyPokemon

INTERRUPT_BELOW_HP = 1 / 3
"""The share of its HP below which the lead stops an interrupted task from resuming."""
INTERRUPT_AT_PP = LOW_PP
"""The same for the total PP of its attacks. A turn's text warns at that figure too."""

HEAL_BELOW_HP = 0.25
"""The share of its HP below which any member sends training, hunting or fishing to a Pokémon Center."""
HEAL_LEAD_BELOW_HP = 0.4
HEAL_AT_PP = 3


def is_fully_healed(pokemon: PartyPokemon) -> bool:
    """Whether a Pokémon Center would change nothing."""
    has_all_pp = all(slot.pp == slot.max_pp for slot in pokemon.moves)
    return pokemon.hp == pokemon.max_hp and not pokemon.status and has_all_pp


def problems_of(party: Sequence[PartyPokemon]) -> list[str]:
    """Who has fainted, and whether the first who can fight is poisoned or low on HP or PP."""
    lead = next((pokemon for pokemon in party if pokemon.hp), None)
    problems = [f"{pokemon.nickname} fainted" for pokemon in party if not pokemon.hp]
    if lead and lead.status == "poison":
        problems.append(f"{lead.nickname} is poisoned")
    if lead and lead.hp < lead.max_hp * INTERRUPT_BELOW_HP:
        problems.append(f"{lead.nickname} is low on HP")
    if lead and sum(slot.pp for slot in lead.moves if slot.move.power) <= INTERRUPT_AT_PP:
        problems.append(f"{lead.nickname} is low on PP")
    return problems


def reason_to_heal(pokemon: PartyPokemon, is_lead: bool) -> str:
    """Why it should be healed before more wild battles, as the end of a sentence. Empty if it need not be."""
    attack_pp = [slot.pp for slot in pokemon.moves if slot.move.power]
    if not pokemon.hp:
        return "has fainted"
    if pokemon.hp < pokemon.max_hp * (HEAL_LEAD_BELOW_HP if is_lead else HEAL_BELOW_HP):
        return "is low on HP"
    if attack_pp and sum(attack_pp) <= HEAL_AT_PP:
        return "is low on PP"
    if pokemon.status and (is_lead or pokemon.status == "poison"):
        return f"suffers from {pokemon.status}"
    return ""
