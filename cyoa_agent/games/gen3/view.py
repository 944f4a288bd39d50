"""What the player may know, and the viewer's live state."""

from collections.abc import Iterator
from dataclasses import replace

from cyoa_agent.core.live_state import LiveBattle, LiveFoe, LiveMember, LiveState
from cyoa_agent.core.view import Battle, Foe, Item, Place, View
from cyoa_agent.games.gen3.memory import Memory
from cyoa_agent.games.gen3.rom import END, decode
from cyoa_agent.games.gen3.terrain import Gen3Grid
from cyoa_agent.levels.foe import BAR_PIXELS, bar_pixels
from cyoa_agent.levels.keys import BATTLES, VISITED
from cyoa_agent.levels.pokemon import PartyPokemon, shown_name
from cyoa_agent.levels.view import dex_of, player_view
from cyoa_agent.levels.world.maps import Square
from cyoa_agent.support.harness_state import HarnessState, KeyFamily

NEIGHBOURS = KeyFamily[list[int]]("neighbours")
"""The maps that the player has gone to from a map."""
_MEAN_IV = 15
_TURN_COUNTER = 0x13
_MAX_MESSAGE, _NEW_PARAGRAPH = 1000, b"\xfb"
_MAX_MONEY = 999_999
_HONOURED = 1
"""Which number of the Hall of Fame's task is the slot of the member on show."""
_LEGEND = "@ you, P person or thing, D door or stairs, # blocked, ~ water, ^v<> ledge"
_LEDGE_MARKS = {"up": "^", "down": "v", "left": "<", "right": ">"}


def view_of(memory: Memory, state: HarnessState, grid: Gen3Grid | None) -> View:
    """`grid` is None unless the player is free to walk."""
    if not memory.has_begun():
        return View()
    name, tables = memory.profile.map_name, memory.rom.tables
    moves = tuple(slot.move.name for pokemon in memory.party() for slot in pokemon.moves)
    items = dict.fromkeys(stack.item for stack in (*memory.items(), *memory.items("stored_items")))
    dex = dex_of(tables, memory.pokedex("seen"), memory.pokedex("owned"), moves, ())
    return replace(
        player_view(memory, tables),
        place=name(memory.map_id()),
        bag=tuple(
            Item(item.name, count, role, item.key)
            for role, stacks in memory.pockets()
            for item, count in stacks
        ),
        places=tuple(
            Place(name(each), tuple(map(name, state.get(NEIGHBOURS(each), []))))
            for each in state.get(VISITED, [])
        ),
        map_text=_map_text(grid) if grid else "",
        dex=replace(dex, items=tuple(map(memory.rom.item_facts, items))),
        battle=_battle(memory, state.get(BATTLES, 0)),
    )


def _map_text(grid: Gen3Grid) -> str:
    def mark(square: Square) -> str:
        if square == grid.player:
            return "@"
        if square in grid.occupied and grid.is_on_screen(square):
            return "P"
        if grid.is_warp(square):
            return "D"
        if ledge := grid.ledge(square):
            return _LEDGE_MARKS[ledge.name.lower()]
        return "#" if grid.is_solid(square) else "~" if grid.is_water(square) else "."

    rows = ("".join(mark((x, y)) for x in range(grid.width)) for y in range(grid.height))
    return "\n".join([*rows, _LEGEND])


def _foes(memory: Memory) -> list[Foe]:
    """As much as the screen shows of them."""
    foes = []
    for number, foe in enumerate(memory.fighters(foes=True)):
        share = bar_pixels(foe.hp, max(foe.max_hp, 1)) / BAR_PIXELS
        if memory.battle_kind() == "ghost":
            foes.append(Foe("Ghost", foe.level, 1, 1, share, (), None))
            continue
        species = foe.species
        max_hp = (2 * species.base["hp"] + _MEAN_IV) * foe.level // 100 + foe.level + 10
        types = tuple(memory.rom.tables.type_names[each] for each in species.types)
        facts = species.name, foe.level, round(share * max_hp), max_hp, share, types, foe.status
        foes.append(Foe(*facts, is_owned=memory.owns(species), stages=memory.stages(2 * number + 1)))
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
        escape_chance=None,
    )


def battle_notes(memory: Memory) -> Iterator[str]:
    for foe in _foes(memory):
        yield " ".join(filter(None, [f"Foe: {foe.species} L{foe.level} {foe.hp_frac:.0%} HP", foe.status]))
    for own in memory.fighters(foes=False):
        moves = ", ".join(f"{each.move.name} {each.pp}/{each.max_pp}" for each in memory.moves_in_battle(own))
        yield f"{shown_name(own)} knows: {moves}"


def read_live_state(memory: Memory) -> LiveState | None:
    """None before the game has begun, and in the frames in which it moves its save blocks."""
    place = memory.profile.map_name(memory.map_id())
    if not (memory.has_begun() and place) or memory.money() > _MAX_MONEY:
        return None

    def member(each: PartyPokemon) -> LiveMember:
        return LiveMember(shown_name(each), each.species.name, each.level, each.hp, each.max_hp, each.status)

    battle = None
    if memory.in_battle():
        battle = LiveBattle(
            memory.opponent()[0] if memory.battle_kind() == "trainer" else "",
            next(map(member, memory.fighters(foes=False)), None),
            next((LiveFoe(f.species, f.level, f.hp_frac, f.status) for f in _foes(memory)), None),
        )
    owned, party = memory.pokedex("owned").bit_count(), tuple(map(member, memory.party()))
    state = LiveState(
        place, memory.square(), memory.money(), memory.badges(), owned, party, battle, _message(memory)
    )
    if (task := memory.task_data(memory.at.hall_of_fame)) and task[_HONOURED] < len(party):
        name = party[task[_HONOURED]].name
        return replace(state, message=name, labels=name, has_portrait=True)
    return state


def _message(memory: Memory) -> str:
    """The paragraph in the text box, as far as it is printed. The first printer is that of the box."""
    reached, is_active = memory.unpack("I23x?", memory.at.printers)
    for start in (memory.at.field_text, memory.at.battle_text):
        if 0 < reached - start <= _MAX_MESSAGE:
            printed = memory.read(start, reached - start)
            if is_active or printed[-1] == END:
                return decode(printed.rstrip(_NEW_PARAGRAPH + bytes([END])).rpartition(_NEW_PARAGRAPH)[2])
    return ""
