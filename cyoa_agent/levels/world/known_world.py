"""What the player knows of the world: the maps visited, as last seen, and what has been tried on each."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from cyoa_agent.core.verbs import RowId
from cyoa_agent.levels import keys
from cyoa_agent.levels.backend import Atlas, GameState
from cyoa_agent.levels.facts import Facts, WaterCurrent
from cyoa_agent.levels.world.layout import Layout, MapState, layout_of
from cyoa_agent.levels.world.maps import (
    Exit,
    Location,
    Map,
    MapObject,
    Square,
    SwitchesOn,
    manhattan_distance,
)
from cyoa_agent.levels.world.terrain import Terrain
from cyoa_agent.support.caching import owned_cache
from cyoa_agent.support.harness_state import HarnessState


class KnownWorld:
    """Builds layouts from what the player has seen, and records in the harness's state what that is."""

    def __init__(self, state: GameState, harness_state: HarnessState) -> None:
        self.atlas = state.atlas
        self._state = state
        self._harness_state = harness_state
        self._facts = state.atlas.facts
        self._landmarks = {self.atlas.map_ids[name] for name in self._facts.landmarks}
        self._known: tuple[object, list[int]] = None, []
        self._refusing: tuple[object, list[int]] = None, []
        self._remembered: dict[tuple[int, SwitchesOn], tuple[object, Layout]] = {}

    def visited(self) -> list[int]:
        return self._harness_state.get(keys.VISITED, [])

    def known(self) -> list[int]:
        """The maps that a route may cross.

        They are those visited or recalled, Pokémon Centers whose door was seen, and gates with two ends seen.
        """
        atlas, revisions = self.atlas, self._harness_state.revisions
        if self._known[0] != (key := (revisions[keys.VISITED], revisions[keys.RECALLED])):
            seen = dict.fromkeys([*self.visited(), *self.recalled()])
            doors = Counter(way.landing.map for n in seen for way in atlas.exits(atlas.map(n)))
            buildings = [
                number
                for number, ends in doors.items()
                if number in self._landmarks or (ends > 1 and atlas.map(number).is_gate)
            ]
            self._known = key, list(dict.fromkeys([*seen, *buildings]))
        return self._known[1]

    def recalled(self) -> list[int]:
        """The maps between the towns of a battery save, which its player must have crossed."""
        return self._harness_state.get(keys.RECALLED, [])

    def location(self) -> Location:
        return Location(self._state.map_id(), self._state.square())

    def note_here(self) -> None:
        """Record the current map as it is now. Call it whenever the player has control in the overworld."""
        place, harness_state = self._state.map(), self._harness_state
        harness_state.add(keys.VISITED, place.id)
        harness_state.set(keys.LEFT(place.id), list(self._state.square()))
        harness_state.add(keys.SWITCHES, *sorted(self._state.switches_on()))
        harness_state.set(keys.BLOCKS(place.id), _changes(self.atlas, place, self._state.blocks()) or None)

    def seen_blocks(self, place: Map) -> bytes:
        """A map's blocks as last seen. Its script may have hidden a door that the ROM's have."""
        blocks = bytearray(place.blocks)
        for index, block in self._harness_state.get(keys.BLOCKS(place.id), ()):
            blocks[index] = block
        return bytes(blocks)

    def known_switches(self) -> list[str]:
        """The switches that the player has ever turned on."""
        return self._harness_state.get(keys.SWITCHES, [])

    def currents(self, place: str) -> list[WaterCurrent]:
        """Those of a map that boulders have not yet stopped."""
        currents = self._facts.currents.get(place, ())
        return [current for current in currents if not all(map(self._state.is_set, current.calmed_by))]

    def landing(self, way: Exit) -> Location:
        """Where the player ends up after taking an exit, even if a current or a scene carries it off."""
        for each in self._facts.departures:
            if each.ends_at and way.name == each.exit[1] and self._state.is_set(each.ready):
                return Location(self.atlas.map_ids[each.ends_at[0]], each.ends_at[1:])
        for current in self.currents(way.row_id.subject):
            if way.landing.square in current.catches:
                return Location(self.atlas.map_ids[current.to[0]], current.to[1:])
        return way.landing

    def name_beyond(self, way: Exit) -> str:
        """What the player calls the place that an exit leads to: by its door, until it has been inside."""
        is_seen = way.landing.map in self.visited()
        return self.atlas.map(way.landing.map).name if is_seen else way.row_id.subject

    def last_square(self, place: Map) -> Square | None:
        square = self._harness_state.get(keys.LEFT(place.id))
        return (square[0], square[1]) if square else None

    def tried(self, place: Map) -> list[str]:
        """The names of the objects used on a map, and `go:NAME` for each exit taken."""
        return self._harness_state.get(keys.TRIED(place.id), [])

    def note_tried(self, place: Map, name: str) -> None:
        self._harness_state.add(keys.TRIED(place.id), name)

    def note_untried(self, place: Map, name: str) -> None:
        self._harness_state.set(keys.TRIED(place.id), [each for each in self.tried(place) if each != name])

    def leads(self, number: int) -> list[tuple[RowId, str]]:
        """The rows that were untried on the last visit to a map, each with its obstacle's sentence."""
        return [
            (RowId.parse(row), obstacle) for row, obstacle in self._harness_state.get(keys.LEADS(number), [])
        ]

    def note_leads(self, number: int, leads: Mapping[RowId, str]) -> None:
        self._harness_state.set(keys.LEADS(number), list(leads.items()) or None)

    def note_taken(self, place: Map, way: Exit) -> None:
        """Record that an exit was taken. The exit that leads straight back counts as tried too."""
        self.note_tried(place, way.row_id)
        self._harness_state.set(keys.REFUSED(place.id), self._refusals_but(place, way) or None)
        here, square = self._state.map(), self._state.square()
        backs = (back for back in self.atlas.exits(here) if back.landing.map == place.id)
        gaps = {back: min(manhattan_distance(square, at) for at in back.squares) for back in backs}
        for back, gap in gaps.items():
            if gap <= min(1, *gaps.values()):  # Not the water beside a pier.
                self.note_tried(here, back.row_id)

    def _story_progress(self) -> list[Any]:
        """A summary of badges, events and items. When it changes, a guard may let the player pass."""
        items = sorted(stack.item.id for stack in self._state.items())
        badges = sum(1 << self._facts.badges.index(badge) for badge in self._state.badges())
        return [badges, self._state.events().bit_count(), items]

    def _refusals_but(self, place: Map, way: Exit) -> dict[str, Any]:
        return {name: story for name, story in self._refused(place.id).items() if name != way.name}

    def _refused(self, number: int) -> dict[str, list[Any]]:
        return self._harness_state.get(keys.REFUSED(number), {})

    def note_refused(self, place: Map, way: Exit) -> None:
        self._harness_state.set(
            keys.REFUSED(place.id), {**self._refusals_but(place, way), way.name: self._story_progress()}
        )

    def note_turned_back(self, where: Location) -> None:
        self._harness_state.set(keys.TURNED_BACK_AT(where.map), where.square)

    def squares_to_avoid(self, place: Map) -> list[Square]:
        """Where the player was turned back on a map, until it has got through."""
        square = self._harness_state.get(keys.TURNED_BACK_AT(place.id))
        return [(square[0], square[1])] if square and self._refused(place.id) else []

    def was_refused(self, place: Map, way: Exit) -> bool:
        """Whether the player was turned back on the last attempt at this exit."""
        return way.name in self._refused(place.id)

    def is_refused(self, place: Map, way: Exit) -> bool:
        """Whether the player was turned back here, and the story has not moved on since."""
        return self.was_refused(place, way) and self._refused(place.id)[way.name] == self._story_progress()

    def refusals(self) -> frozenset[tuple[int, str]]:
        """The map and the name of every exit that `is_refused`."""
        if self._refusing[0] != (key := self._harness_state.revisions[keys.REFUSED.prefix]):
            self._refusing = key, list(filter(self._refused, self.visited()))
        now = self._story_progress() if self._refusing[1] else None
        return frozenset(
            (n, name) for n in self._refusing[1] for name, story in self._refused(n).items() if story == now
        )

    def is_free(self, place: Map, way: Exit) -> bool:
        """Whether the player has taken an exit before, and can again with nothing to pay or give up."""
        gate = self._facts.safari.gate if self._facts.safari else None
        taken = way.row_id in self.tried(place) and self.landing(way).map in self.visited()
        return taken and not self.was_refused(place, way) and gate not in (place.name, way.name)

    def field_move_user(self, move: str) -> int | None:
        """The first party slot that knows a field move, if the player has the badge for it."""
        if move not in self._facts.field_moves or self.missing_badge(move):
            return None
        return next((slot for slot, member in enumerate(self._state.party()) if member.knows(move)), None)

    def missing_badge(self, move: str) -> str | None:
        badge: str | None = self._facts.field_moves.get(move)
        return badge if badge not in self._state.badges() else None

    def abilities(self) -> frozenset[str]:
        """Usable field moves and key items, and five more that a walk may need.

        `unlock` is having the doors' key, `pay` the Safari fee, `take` room for an item that lies in the way,
        `battle` a Pokémon, and `rope` an Escape Rope that the player allows it to spend. A ferry that it may
        board counts too.
        """
        known = {slot.move.name for member in self._state.party() for slot in member.moves}
        able = {move for move in known & self._facts.field_moves.keys() if not self.missing_badge(move)}
        if known:
            able.add("battle")
        bag = self._state.items()
        able.update(stack.item.name for stack in bag if stack.item.key)
        doors, safari = self._facts.locked_doors, self._facts.safari
        if doors and doors.key in able:
            able.add("unlock")
        if safari is None or safari.admits_the_poor or self._state.money() >= safari.fee:
            able.add("pay")
        for name, ferry in self._facts.ferries.items():
            if ferry.ticket in able and (ferry.runs is None or self._state.is_set(ferry.runs)):
                able.add(name)
        if not self._state.is_bag_full():
            able.add("take")
        if "ropes" in self._harness_state.get(keys.ALLOWED, ()) and self._state.carried("rope"):
            able.add("rope")
        return frozenset(able)

    def here(self) -> Layout:
        """The layout of the current map, from the game's memory."""
        state, place, abilities = self._state, self._state.map(), self.abilities()
        if state.flag("forced_bike"):
            abilities -= {"Surf"}
        wanderers = state.wanderers(objects := state.objects())
        standing = {obj: at for obj, at in objects.items() if obj.kind == "sprite" and obj not in wanderers}
        floor = [state.elevator_floor()] if place.floors else []
        return self._layout(place, state.blocks(), standing, abilities, floor)

    def remembered(
        self, place: Map, abilities: frozenset[str], hidden: int, switches_on: SwitchesOn = frozenset()
    ) -> Layout:
        """The layout that a map will have on entering it. `hidden` has a bit for each hidden sprite."""
        changed = self._harness_state.get(keys.BLOCKS(place.id))
        world = self.currents(place.name), self.gone(), self._state.placements()
        key = abilities, hidden & place.visibility_bits, changed, world
        last = self._remembered.get((place.id, switches_on))
        if last is None or last[0] != key:
            last = key, self._on_entering(place, abilities, hidden, switches_on)
            self._remembered[place.id, switches_on] = last
        return last[1]

    def as_left(self, place: Map) -> Layout:
        """The same, for a player who came back to it with what it has now."""
        return self.remembered(place, self.abilities(), self._state.toggles(), self._state.switches_on())

    def squares_on_entering(self, place: Map) -> dict[MapObject, Square]:
        """Where each of a map's objects will be, if it is shown."""
        placed = self._state.placements()
        return {obj: placed.get(obj, obj.square) for obj in place.objects}

    def _on_entering(
        self, place: Map, abilities: frozenset[str], hidden: int, switches_on: SwitchesOn
    ) -> Layout:
        switched = {
            objects[place.name]: (name in switches_on) == shown_when_on
            for name, switch in self._facts.switches.items()
            for objects, shown_when_on in ((switch.shows, True), (switch.hides, False))
            if place.name in objects
        }
        standing = {
            obj: square
            for obj, square in self.squares_on_entering(place).items()
            if _is_stationary(obj) and switched.get(obj.name, obj.is_shown(hidden))
        }
        if place.name in self._facts.slopes:
            abilities -= {"Surf"}
        blocks = self.atlas.with_gates(place, self.seen_blocks(place), switches_on)
        return self._layout(place, blocks, standing, abilities, [])

    def _layout(
        self,
        place: Map,
        blocks: bytes,
        standing: Mapping[MapObject, Square],
        abilities: frozenset[str],
        floors: list[int],
    ) -> Layout:
        elevator = self._facts.elevators.get(place.name)
        if elevator is None or elevator.key is None or elevator.key in abilities:
            floors = [number for number, _ in place.floors]
        for name, ferry in self._facts.ferries.items():
            if name in abilities and place.name in ferry.ports:
                floors = [*floors, *(self.atlas.map_ids[port] for port in ferry.ports)]
        boulders = {t.name: square for t, square in standing.items() if t.appearance == self._facts.boulder}
        useful = _kinds_of_step(self.atlas.terrain(place, blocks))
        takeable = _loose_items(self.atlas, place) if "take" in abilities else ()
        now = MapState(
            place,
            blocks,
            standing=frozenset(square for obj, square in standing.items() if obj.name not in boulders),
            abilities=abilities & (useful | {"Strength"} if boulders else useful),
            floors=frozenset(floors),
            currents=frozenset(square for current in self.currents(place.name) for square in current.bars),
            boulders=tuple(boulders.items()),
            barred=self._barred(place, abilities),
            items=frozenset(standing[obj] for obj in takeable if obj in standing),
        )
        return layout_of(self.atlas, now)

    def _barred(self, place: Map, abilities: frozenset[str]) -> frozenset[str]:
        safari = self._facts.safari
        if safari and place.name == safari.gate and "pay" not in abilities:
            return frozenset({safari.entrance})
        if self._facts.door_names and "battle" not in abilities:  # A trainer would fight an empty party.
            return frozenset(self._facts.door_names.values())
        gone = self.gone()
        ways = self.atlas.exits(place) if gone and place.name not in gone else ()
        to_gone = (way.name for way in ways if self.atlas.map(way.landing.map).name in gone)
        return frozenset([*self._facts.barred_exits.get(place.name, ()), *to_gone])

    def gone(self) -> dict[str, str]:
        """The maps that can never be entered again, each with the reason."""
        departed = (each for each in self._facts.departures if self._state.is_set(each.gone))
        return {name: departure.reason for departure in departed for name in departure.maps}

    def is_final(self, place: Map, way: Exit) -> bool:
        """Whether taking an exit now shuts the way back through it."""
        facts, is_set = self._facts, self._state.is_set
        return place.name in facts.barred_exits.get(self.atlas.map(way.landing.map).name, ()) or any(
            each.exit == (place.name, way.name) and is_set(each.ready) for each in facts.departures
        )


def special_verb(facts: Facts, place: Map, obj: MapObject) -> str | None:
    """The verb that the profile gives an object. It is `take` for what looks like something to pick up."""
    return facts.verbs.get(f"{place.name}.{obj.appearance}", facts.verbs.get(obj.appearance))


@owned_cache()
def _changes(atlas: Atlas, place: Map, blocks: bytes) -> list[list[int]]:
    """The index and the value of each byte of the blocks that differs for good from the ROM's."""
    pairs = enumerate(zip(place.blocks, blocks, strict=True))
    return [[n, seen] for n, (built, seen) in pairs if built != seen and not atlas.grows_back(place, n)]


@owned_cache()
def _loose_items(atlas: Atlas, place: Map) -> list[MapObject]:
    """The items that a walk may pick up, which are not those of which only one can be had."""
    facts = atlas.facts
    items = (obj for obj in place.objects if special_verb(facts, place, obj) == "take")
    return [obj for obj in items if f"{place.name}.{obj.appearance}" not in facts.one_of]


@owned_cache()
def _kinds_of_step(terrain: Terrain) -> frozenset[str]:
    return frozenset(rule.kind for rule in terrain.step_rules)


def is_person(facts: Facts, obj: MapObject) -> bool:
    """Whether an object is someone to talk to, which may be a Pokémon."""
    return obj.kind == "sprite" and obj.appearance not in facts.verbs


def _is_stationary(obj: MapObject) -> bool:
    return obj.kind == "sprite" and not obj.walks
