"""What the player may know, what changed between two decisions, and the viewer's readout."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from cyoa_agent.core.outcome import Change
from cyoa_agent.core.readout import BattleReadout, FoeReadout, MemberReadout, Readout
from cyoa_agent.core.view import Battle, Dex, Foe, Member, MoveFacts, Place, SpeciesFacts, View
from cyoa_agent.games.gen3.memory import Memory
from cyoa_agent.games.gen3.pokemon import Pokemon
from cyoa_agent.games.gen3.terrain import Gen3Grid
from cyoa_agent.levels.keys import BATTLES, VISITED
from cyoa_agent.levels.world.maps import Square
from cyoa_agent.support.harness_state import HarnessState, Key, KeyFamily
from cyoa_agent.support.names import camel, number_duplicates

NEIGHBOURS = KeyFamily[list[int]]("neighbours")
"""The maps that the player has gone to from a map."""
FLAGS = Key[str]("flags")
"""Every story flag that has ever been set, as a bit set in hexadecimal."""
_BAR_PIXELS = 48
_MEAN_IV = 15
_TURN_COUNTER = 0x13
_MAX_MONEY = 999_999
_STAGES = ("attack", "defense", "speed", "special_attack", "special_defense", "accuracy", "evasion")
_LEGEND = "@ you, P person or thing, D door or stairs, # blocked, ~ water, ^v<> ledge"
_LEDGE_MARKS = {"up": "^", "down": "v", "left": "<", "right": ">"}


def view_of(memory: Memory, state: HarnessState, terrain: Gen3Grid | None) -> View:
    """`terrain` is None unless the player is free to walk."""
    if not memory.has_begun():
        return View()
    name, party, owned = memory.profile.map_name, memory.party(), memory.dex(owned=True)
    moves = {move.name: move for pokemon in party for move in pokemon.moves}
    bag, stored, facts = memory.bag(), memory.stored_items(), memory.rom.items
    items = {item.name: facts[item.name] for item in (*bag, *stored) if item.name in facts}
    return View(
        place=name(memory.map_id()),
        position=memory.square(),
        money=memory.money(),
        coins=memory.coins(),
        badges=memory.badges(),
        party=_members(memory, party),
        bag=bag,
        stored_items=stored,
        boxes=tuple(_members(memory, box) for box in memory.boxes()),
        current_box=memory.current_box(),
        places=tuple(
            Place(name(each), tuple(map(name, state.get(NEIGHBOURS(each), []))))
            for each in state.get(VISITED, [])
        ),
        map_text=_map_text(terrain) if terrain else "",
        dex=Dex(
            tuple(
                SpeciesFacts(s.name, s.number, s.types, s.base, s in owned) for s in memory.dex(owned=False)
            ),
            tuple(MoveFacts(m.name, m.type, m.power, m.accuracy, m.max_pp) for m in moves.values()),
            tuple(items.values()),
            memory.rom.type_chart,
        ),
        milestones=memory.milestones(),
        battle=_battle(memory, state.get(BATTLES, 0)),
    )


def shown_name(pokemon: Pokemon) -> str:
    is_default = camel(pokemon.nickname) == pokemon.species.name
    return pokemon.species.name if is_default else pokemon.nickname


def _members(memory: Memory, pokemon: tuple[Pokemon, ...]) -> tuple[Member, ...]:
    refs = number_duplicates([camel(shown_name(each)) or each.species.name for each in pokemon])
    return tuple(
        Member(
            slot=slot,
            ref=ref,
            name=shown_name(each),
            species=each.species.name,
            level=each.level,
            hp=each.hp,
            max_hp=each.max_hp,
            status=each.status,
            types=each.species.types,
            moves=each.moves,
            stats={stat: value for stat, value in each.stats.items() if stat != "hp"},
            traded=each.trainer_id != memory.trainer_id(),
        )
        for slot, (ref, each) in enumerate(zip(refs, pokemon, strict=True))
    )


def _map_text(terrain: Gen3Grid) -> str:
    def mark(square: Square) -> str:
        if square == terrain.player:
            return "@"
        if square in terrain.occupied and terrain.is_on_screen(square):
            return "P"
        if terrain.is_warp(square):
            return "D"
        if ledge := terrain.ledge(square):
            return _LEDGE_MARKS[ledge.name.lower()]
        return "#" if terrain.is_solid(square) else "~" if terrain.is_water(square) else "."

    rows = ("".join(mark((x, y)) for x in range(terrain.width)) for y in range(terrain.height))
    return "\n".join([*rows, _LEGEND])


def _foes(memory: Memory) -> list[Foe]:
    """As much as the screen shows of them."""
    foes, owned = [], memory.dex(owned=True)
    for number, foe in enumerate(memory.fighters(foes=True) if memory.in_battle() else ()):
        share = max(foe.hp * _BAR_PIXELS // max(foe.max_hp, 1), foe.hp > 0) / _BAR_PIXELS
        if memory.battle_kind() == "ghost":
            foes.append(Foe("Ghost", foe.level, 1, 1, share, (), None))
            continue
        species = foe.species
        max_hp = (2 * species.base["hp"] + _MEAN_IV) * foe.level // 100 + foe.level + 10
        stages = dict(zip(_STAGES, memory.stages(2 * number + 1), strict=True))
        facts = species.name, foe.level, round(share * max_hp), max_hp, share, species.types, foe.status
        foes.append(Foe(*facts, is_owned=species in owned, stages=stages))
    return foes


def _battle(memory: Memory, number: int) -> Battle | None:
    if not (foes := _foes(memory)):
        return None
    party, own = memory.party(), memory.fighters(foes=False)
    opponent, is_boss = memory.opponent()
    kind = memory.battle_kind()
    return Battle(
        number=number,
        kind=kind,
        opponent=opponent,
        boss=is_boss,
        turn=memory.number(memory.at.battle_results + _TURN_COUNTER) + 1,
        active=party.index(own[0]) if own else 0,
        foe=foes[0],
        foes_left=sum(foe.hp > 0 for foe in memory.foe_party()) if kind == "trainer" else 1,
        must_switch=bool(own) and not own[0].hp,
        attacks={},
        catch_chances={},
        escape_chance=0.0,
    )


def battle_notes(memory: Memory) -> Iterator[str]:
    for foe in _foes(memory):
        yield " ".join(filter(None, [f"Foe: {foe.species} L{foe.level} {foe.hp_frac:.0%} HP", foe.status]))
    for own in memory.fighters(foes=False) if memory.in_battle() else ():
        moves = ", ".join(f"{move.name} {move.pp}/{move.max_pp}" for move in own.moves)
        yield f"{shown_name(own)} knows: {moves}"


def readout_of(memory: Memory) -> Readout | None:
    """None before the game has begun, and in the frames in which it moves its save blocks."""
    place = memory.profile.map_name(memory.map_id())
    if not (memory.has_begun() and place) or memory.money() > _MAX_MONEY:
        return None

    def member(each: Pokemon) -> MemberReadout:
        return MemberReadout(
            shown_name(each), each.species.name, each.level, each.hp, each.max_hp, each.status
        )

    battle = None
    if memory.in_battle():
        battle = BattleReadout(
            memory.opponent()[0] if memory.battle_kind() == "trainer" else "",
            next(map(member, memory.fighters(foes=False)), None),
            next((FoeReadout(f.species, f.level, f.hp_frac, f.status) for f in _foes(memory)), None),
        )
    owned, party = len(memory.dex(owned=True)), tuple(map(member, memory.party()))
    return Readout(place, memory.square(), memory.money(), memory.badges(), owned, party, battle)


@dataclass(frozen=True)
class Gen3Holdings:
    """What the player has at one decision."""

    map_id: int
    pokemon: dict[tuple[int, int], Pokemon]
    money: int
    badges: tuple[str, ...]
    items: Counter[str] = field(default_factory=Counter)


def holdings(memory: Memory) -> Gen3Holdings | None:
    if not memory.has_begun():
        return None
    everyone: Iterable[Pokemon] = (*memory.party(), *(each for box in memory.boxes() for each in box))
    pokemon = {(each.personality, each.trainer_id): each for each in everyone}
    found = Gen3Holdings(memory.map_id(), pokemon, memory.money(), memory.badges())
    for item in memory.bag():
        found.items[item.name] += item.count
    return found


def note_changes(memory: Memory, state: HarnessState, old: Gen3Holdings | None) -> Iterator[Change]:
    """What was gained and lost. It also adds the map and the story flags to those that are known."""
    if not (new := holdings(memory)):
        return
    if new.map_id not in state.get(VISITED, []):
        state.add(VISITED, new.map_id)
        yield Change("place", memory.profile.map_name(new.map_id), 1, "")
    ever = int(state.get(FLAGS, "0"), 16)
    state.set(FLAGS, f"{ever | memory.flags():x}")
    if not old:  # What a new game or a battery save starts with was not gained.
        return
    if fresh := (memory.flags() & ~ever).bit_count():
        yield Change("story", "", fresh, "")
    if new.map_id != old.map_id:
        state.add(NEIGHBOURS(old.map_id), new.map_id)
    for badge in new.badges:
        if badge not in old.badges:
            yield Change("badge", badge, 1, f"Won the {badge} Badge")
    yield from _pokemon_changes(old, new)
    for name in old.items | new.items:
        if amount := new.items[name] - old.items[name]:
            times = f" ×{abs(amount)}" if abs(amount) > 1 else ""
            yield Change(
                "item", name, amount, f"{'Gained' if amount > 0 else 'Used or gave up'} {name}{times}"
            )
    if amount := new.money - old.money:
        yield Change("money", "", amount, f"{'Gained' if amount > 0 else 'Paid'} ₽{abs(amount):,}")


def _pokemon_changes(old: Gen3Holdings, new: Gen3Holdings) -> Iterator[Change]:
    for key, now in new.pokemon.items():
        name, before = shown_name(now), old.pokemon.get(key)
        if before is None or (before.is_egg and not now.is_egg):
            yield Change("pokemon", now.species.name, 1, f"Gained {now.species.name} L{now.level}")
            continue
        if now.level > before.level:
            yield Change("level", name, now.level - before.level, f"{name} grew to L{now.level}")
        if now.species != before.species:
            yield Change(
                "evolution", now.species.name, 1, f"{shown_name(before)} evolved into {now.species.name}"
            )
        for move in now.moves:
            if all(known.name != move.name for known in before.moves):
                yield Change("move", move.name, 1, f"{name} learned {move.name}")
    for key, before in old.pokemon.items():
        if key not in new.pokemon:
            yield Change(
                "pokemon", before.species.name, -1, f"{shown_name(before)} left the party or its box"
            )
