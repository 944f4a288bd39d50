"""The rules of `--challenge`, and what they keep track of. `menu/challenge_rows.py` applies them to rows.

A reason begins with its challenge's name, which is how `core.levels.is_by_challenge` knows it.
"""

from collections.abc import Mapping, Sequence

from cyoa_agent.core.levels import LEVEL_CAP, NUZLOCKE
from cyoa_agent.core.outcome import Change
from cyoa_agent.levels import keys
from cyoa_agent.levels.backend import GameState
from cyoa_agent.levels.pokemon import PartyPokemon, Tables, shown_name
from cyoa_agent.levels.world.maps import Map, MapObject
from cyoa_agent.support.caching import owned_cache
from cyoa_agent.support.harness_state import HarnessState
from cyoa_agent.support.names import without_floor


class Challenges:
    def __init__(self, state: GameState, tables: Tables, harness_state: HarnessState) -> None:
        self._state, self._tables, self._stored = state, tables, harness_state
        self.caps: Mapping[str, int] = {}
        """By badge, in order. The backend sets them under a level cap."""
        self._losses: list[Change] = []
        """Those that no outcome has reported yet."""

    @property
    def names(self) -> Sequence[str]:
        return self._stored.get(keys.CHALLENGES, ())

    def watch(self) -> None:
        """Note who has fainted. Call it wherever the game may be about to heal the party."""
        if NUZLOCKE not in self.names:
            return
        state = self._state
        if state.carried("ball") or state.flag("in_safari"):
            self._stored.set(keys.HAD_BALL, True)
        if not (self._stored.get(keys.HAD_BALL) or state.flag("has_pokedex")):
            return  # The game forgives the loss of the first battle, and so does a Nuzlocke.
        for pokemon in state.party():
            if not (pokemon.hp or pokemon.is_egg or self.is_gone(pokemon)):
                self._stored.add(keys.GONE, self._key(pokemon))
                name, species = shown_name(pokemon), pokemon.species.name
                who = f"{name if name == species else f'{name} the {species}'} L{pokemon.level}"
                self._losses.append(Change("loss", species, -1, f"Lost {who} for good"))

    def note_encounter(self) -> None:
        """Call it at each decision, so that it sees every wild battle."""
        battle = self._stored.get(keys.BATTLE)
        if battle and battle["kind"] in ("wild", "safari") and self.counts_encounters:
            self._stored.set(keys.ENCOUNTERS, {self.place: battle["number"]} | self._encounters)

    def take_changes(self, blacked_out: bool) -> list[Change]:
        """For an outcome: the Pokémon lost since the last, and whether that is the end of the run."""
        if NUZLOCKE not in self.names:
            return []
        changes, self._losses = self._losses, []
        party = self._state.party()
        if blacked_out or (party and not any(map(self.can_fight, party))):
            changes.append(Change("wipeout", "", -1, "The Nuzlocke is lost"))
        return changes

    def _key(self, pokemon: PartyPokemon) -> str:
        """Two Pokémon may share their DVs, so the species that it evolves from is part of it."""
        return f"{pokemon.identity.hex()} {_first_stage(self._tables, pokemon.species.id)}"

    def is_gone(self, pokemon: PartyPokemon) -> bool:
        gone = self._stored.get(keys.GONE)
        return bool(gone and NUZLOCKE in self.names and self._key(pokemon) in gone)

    def can_fight(self, pokemon: PartyPokemon) -> bool:
        """Now, or once it is healed."""
        return not (pokemon.is_egg or self.is_gone(pokemon))

    @property
    def counts_encounters(self) -> bool:
        return NUZLOCKE in self.names and bool(self._stored.get(keys.HAD_BALL))

    @property
    def place(self) -> str:
        """Where the player is, with all the floors of a cave or a building as one."""
        return without_floor(self._state.map().name)

    @property
    def _encounters(self) -> dict[str, int]:
        return self._stored.get(keys.ENCOUNTERS, {})

    def why_no_catch(self) -> str:
        """Of the wild Pokémon in this battle, or else of the next one here. Empty if it may be caught."""
        battle = self._stored.get(keys.BATTLE)
        first = self._encounters.get(self.place) if NUZLOCKE in self.names else None
        if first is None or (battle and battle["number"] == first):
            return ""
        return f"{NUZLOCKE}: you have had your encounter in {self.place}"

    @property
    def cap(self) -> int | None:
        """The highest level in the team of the first leader whose badge is missing. After the last, None."""
        won = self._state.badges() if self.caps else ()
        return next((level for badge, level in self.caps.items() if badge not in won), None)

    def above_cap(self) -> list[str]:
        cap = self.cap
        return [shown_name(each) for each in self._state.party() if cap is not None and each.level > cap]

    def why_no_leader(self, place: Map, obj: MapObject) -> str:
        """Why the player may not speak to this person, if it is a Gym's leader who is still to be beaten."""
        badges = dict(zip(self._state.atlas.facts.bosses, self.caps, strict=False))
        badge = badges.get(obj.name) if place.name.endswith("Gym") else None
        if badge is None or badge in self._state.badges() or not (above := self.above_cap()):
            return ""
        return f"{LEVEL_CAP}: first leave {' and '.join(above)}, above L{self.cap}, in the PC"

    def why_no_talk(self, place: Map, obj: MapObject) -> str:
        """Asked just before A is pressed, since a level or a life may have gone on the way."""
        if not self.names:
            return ""
        self.watch()
        gone = [shown_name(each) for each in self._state.party() if self.is_gone(each)]
        if gone and self._state.role_of(obj) == "nurse" and self.computer_in(place):
            return f"{NUZLOCKE}: {' and '.join(gone)} must not be healed; `heal` leaves the lost in the PC"
        return self.why_no_leader(place, obj)

    def computer_in(self, place: Map) -> MapObject | None:
        """A PC that keeps Pokémon, and works."""
        computers = {} if self._state.are_pcs_off() else self._state.atlas.facts.computers
        return next((obj for obj in place.objects if "pokemon" in computers.get(obj.appearance, ())), None)


@owned_cache(maxsize=512)
def _first_stage(tables: Tables, species: int) -> int:
    earlier = (each.id for each in tables.species.values() for way in each.evolutions if way.into == species)
    return next((_first_stage(tables, each) for each in earlier if each != species), species)
