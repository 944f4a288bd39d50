"""The mock battles that a script must get through before it is armed. They need no cartridge.

They are made of the same classes as a real decision, so a new field of the view has its default here.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, get_args

from cyoa_agent.core.decision import Decision, Row, Value
from cyoa_agent.core.view import (
    ALL,
    Battle,
    Dex,
    Foe,
    Item,
    KnownMove,
    Member,
    SpeciesFacts,
    Status,
    View,
    WhatIf,
)
from cyoa_agent.players.scripting.mock_duel import BASE_STATS, TYPE_CHART, MockDuel, mock_move, stats_at

_BALL_BONUS = {"MasterBall": 255.0, "UltraBall": 1.7, "GreatBall": 1.4, "PokeBall": 1.0, "SafariBall": 1.7}


class MockFoe(NamedTuple):
    species: str
    types: tuple[str, ...]
    catch_rate: float = 0.4
    legendary: bool = False


def with_hp(member: Member, hp_frac: float) -> Member:
    """The member with this fraction of its HP. It has fainted only if the fraction is 0."""
    return replace(member, hp=max(1, int(member.max_hp * hp_frac)) if hp_frac else 0)


def with_pp(member: Member, *pp: int) -> Member:
    moves = (replace(move, pp=left) for move, left in zip(member.moves, pp, strict=True))
    return replace(member, moves=tuple(moves))


def battle_decision(
    party: Sequence[Member],
    bag: Sequence[Item],
    mock: MockFoe,
    *,
    trainer: str = "",
    boss: bool = False,
    turn: int = 1,
    active: int = 0,
    foe_hp_frac: float = 1.0,
    foe_status: Status | None = None,
    owned: bool = False,
) -> Decision:
    """A wild battle, unless `trainer` names an opponent."""
    members = tuple(replace(member, slot=slot) for slot, member in enumerate(party))
    level = max(2, members[active].level - 2)
    max_hp = level * 5 // 2 + 10
    foe = Foe(
        species=mock.species,
        level=level,
        hp=max(1, round(max_hp * foe_hp_frac)),
        max_hp=max_hp,
        hp_frac=foe_hp_frac,
        types=mock.types,
        status=foe_status,
        is_owned=owned,
        is_legendary=mock.legendary,
        one_time=mock.legendary,
        seen_moves=("Tackle",) if turn > 1 else (),
        last_move="Tackle" if turn > 1 else None,
        base_stats=BASE_STATS,
        stats=stats_at(level),
        stats_now=stats_at(level),
    )
    what_if = WhatIf(lambda slot: MockDuel(members[slot], foe))
    outlooks = {each.slot: what_if(each.slot) for each in members}
    odds = 0.0 if trainer else mock.catch_rate * (1 - foe_hp_frac * 2 / 3) + (0.05 if foe_status else 0)
    battle = Battle(
        number=1,
        kind="trainer" if trainer else "wild",
        opponent=trainer or mock.species,
        boss=boss,
        turn=turn,
        active=active,
        foe=foe,
        foes_left=2 if trainer else 1,
        must_switch=not members[active].hp,
        attacks={slot: each.attacks for slot, each in outlooks.items()},
        catch_chances={ball: round(min(1.0, odds * bonus), 3) for ball, bonus in _BALL_BONUS.items()},
        escape_chance=0.0 if trainer else 0.8,
        matchups={slot: each.matchup for slot, each in outlooks.items()},
        what_if=what_if,
        team_size=2 if trainer else 1,
    )
    rows = tuple(_rows(members, bag, active, is_wild=not trainer))
    species = [SpeciesFacts(each.species, 0, each.types, each.base_stats, True) for each in members]
    dex = Dex((*species, SpeciesFacts(foe.species, 0, foe.types, BASE_STATS, owned)), type_chart=TYPE_CHART)
    return Decision("battle", View(party=members, bag=tuple(bag), dex=dex, battle=battle), rows)


def mock_round(decision: Decision) -> str:
    """What the game might have said since the last decision."""
    battle = decision.view.battle
    if not (battle and battle.foe.last_move):
        return ""
    return f"Enemy {battle.foe.species.upper()} used {battle.foe.last_move.upper()}! Critical hit!"


def _rows(party: Sequence[Member], bag: Sequence[Item], active: int, is_wild: bool) -> Iterator[Row]:
    me = party[active]
    moves = [move for move in me.moves if move.pp]
    if moves and me.status not in ("sleep", "freeze"):
        yield from (Row("fight", move.name) for move in moves)
    else:
        yield Row("fight")
    yield from (Row("switch", member.ref) for member in party if member.hp and member is not me)
    for item in {stack.name: stack for stack in bag}.values():
        if is_wild and item.role == "ball":
            yield Row("throw", item.name)
        elif item.role == "boost" or item.name == "PokeFlute" or (is_wild and item.name == "PokeDoll"):
            yield Row("use", item.name)
        elif targets := tuple(target for member in party for target in _targets(item, member)):
            yield Row("use", item.name, value=Value("member", options=targets))
    if is_wild:
        yield Row("run")


def _targets(item: Item, member: Member) -> list[str]:
    """The values of the item's row that stand for this member."""
    if item.role != "pp":
        return [member.ref] if _helps(item, member) else []
    spent = [f"{member.ref}/{move.name}" for move in member.moves if move.pp < move.max_pp]
    return [member.ref] if spent and "Elix" in item.name else spent


def _helps(item: Item, member: Member) -> bool:
    if not member.hp:
        return item.role == "revive"
    return member.status in item.cures or (item.role == "heal" and member.hp < member.max_hp)


def _member(name: str, species: str, level: int, types: str, *moves: KnownMove) -> Member:
    hp = level * 3 + 5
    return Member(
        slot=0, ref=name, name=name, species=species, level=level, hp=hp, max_hp=hp, status=None,
        types=tuple(types.split()), moves=moves, stats=stats_at(level), base_stats=BASE_STATS,
        experience=level**3, to_next_level=(level + 1) ** 3 - level**3,
    )  # fmt: skip


_EFFECTS: dict[str, dict[str, Any]] = {
    "Potion": {"heals": 20},
    "SuperPotion": {"heals": 50},
    "HyperPotion": {"heals": 200},
    "FullRestore": {"heals": ALL, "cures": get_args(Status)},
    "Antidote": {"cures": ("poison",)},
    "ParlyzHeal": {"cures": ("paralysis",)},
    "Awakening": {"cures": ("sleep",)},
    "FullHeal": {"cures": get_args(Status)},
    "Revive": {"revives": 0.5},
    "Ether": {"restores_pp": 10},
    "XAttack": {"raises": "attack"},
}


def _items(role: str, **counts: int) -> list[Item]:
    return [Item(name, count, role, **_EFFECTS.get(name, {})) for name, count in counts.items()]


_SLEEP = mock_move("SleepPowder", "Grass", 0, 15, 0.75, effect="sleep")
_LEAD = _member(
    "SHELLBY", "Wartortle", 30, "Water",
    mock_move("Bite", "Normal", 60, 25, effect="flinch"),
    mock_move("TailWhip", "Normal", 0, 30, effect="defense_down"),
    mock_move("Bubblebeam", "Water", 65, 20, effect="speed_down"),
    mock_move("Dig", "Ground", 100, 10, two_turn=True, dodges=True),
)  # fmt: skip
_BIRD = _member("PIDGEOTTO", "Pidgeotto", 26, "Normal Flying", mock_move("WingAttack", "Flying", 35, 35))
_WEED = _member(
    "SPROUT", "Gloom", 33, "Grass Poison", _SLEEP, mock_move("Acid", "Poison", 40, 30, effect="defense_down")
)
_FISH = _member("MAGIKARP", "Magikarp", 9, "Water", mock_move("Splash", "Normal", 0, 40))
_BENCH = [_BIRD, _WEED, _FISH]
_PARTY = [_LEAD, *_BENCH]

_BALLS = _items("ball", PokeBall=8, GreatBall=3, UltraBall=2)
_BAG = [
    *_items("town_map", TownMap=1),
    *_items("heal", Potion=3, SuperPotion=2, HyperPotion=1, FullRestore=1),
    *_items("cure", Antidote=1, ParlyzHeal=1, Awakening=1, FullHeal=1),
    *_items("revive", Revive=1),
    *_items("pp", Ether=1),
    *_items("boost", XAttack=1),
    *_BALLS,
]

_PONYTA = MockFoe("Ponyta", ("Fire",), catch_rate=0.75)
_RATICATE = MockFoe("Raticate", ("Normal",))
_TANGELA = MockFoe("Tangela", ("Grass",))
_HAUNTER = MockFoe("Haunter", ("Ghost", "Poison"))
_ZAPDOS = MockFoe("Zapdos", ("Electric", "Flying"), catch_rate=0.012, legendary=True)


MockBattles = dict[str, list[Decision]]
"""By name, each battle's first decisions. They share `battle.memory`, as real ones do."""


def _hurt(party: Sequence[Member], hp_frac: float, slot: int = 0) -> list[Member]:
    return [with_hp(member, hp_frac) if index == slot else member for index, member in enumerate(party)]


def _faint(party: Sequence[Member], bag: Sequence[Item], active: int) -> list[Decision]:
    """The active member is at low HP, and then it has fainted."""
    against_gambler = partial(battle_decision, bag=bag, mock=_RATICATE, trainer="Gambler", active=active)
    return [against_gambler(_hurt(party, 0.05, active)), against_gambler(_hurt(party, 0, active), turn=2)]


def standard_battles() -> MockBattles:
    low = _hurt(_PARTY, 0.1)
    worn = [with_pp(with_hp(_LEAD, 0.6), 0, 30, 2, 10), *_BENCH]
    poisoned = [replace(with_hp(_LEAD, 0.7), status="poison"), *_BENCH]
    asleep = [replace(_LEAD, status="sleep"), *_BENCH]
    harmless = [with_pp(_LEAD, 0, 30, 0, 0), *_BENCH]
    only_fish = [_FISH, with_hp(_LEAD, 0)]
    fallen = [with_hp(_LEAD, 0), with_hp(_BIRD, 0), with_hp(_WEED, 0.45), with_hp(_FISH, 0)]
    return {
        "wild": [
            battle_decision(_PARTY, _BAG, _PONYTA),
            battle_decision(_hurt(_PARTY, 0.8), _BAG, _PONYTA, turn=2, foe_hp_frac=0.15, foe_status="sleep"),
        ],
        "trainer": [
            battle_decision(_PARTY, _BAG, _RATICATE, trainer="Gambler"),
            battle_decision(worn, _BAG, _TANGELA, trainer="Gambler", turn=2),
        ],
        "low HP, potions": [battle_decision(low, _BAG, _TANGELA, trainer="Erika", boss=True)],
        "low HP, no potions": [battle_decision(low, _BALLS, _RATICATE, trainer="Gambler")],
        "empty bag": [battle_decision(_hurt(_PARTY, 0.15), [], _PONYTA, foe_hp_frac=0.2)],
        "immune foe": [battle_decision(_PARTY, _BAG, _HAUNTER, trainer="Channeler")],
        "poisoned": [battle_decision(poisoned, _BAG, _RATICATE, owned=True)],
        "asleep": [battle_decision(asleep, _BALLS, _TANGELA, trainer="Lass")],
        "no damaging move, wild": [battle_decision(harmless, _BAG, _RATICATE, owned=True)],
        "no damaging move, trainer": [battle_decision(only_fish, _BAG, _RATICATE, trainer="Lass")],
        "no PP": [battle_decision([with_pp(_LEAD, 0, 0, 0, 0)], _BALLS, _RATICATE, trainer="Lass")],
        "party of one": [battle_decision([with_hp(_LEAD, 0.15)], _BALLS, _TANGELA)],
        "fainted members": [battle_decision(fallen, _BAG, _PONYTA, trainer="Burglar", active=2)],
        "after a faint": _faint([_LEAD, with_hp(_BIRD, 0), _WEED], _BALLS, 0),
        "legendary": [battle_decision(_PARTY, [*_BAG, *_items("ball", MasterBall=1)], _ZAPDOS)],
    }


def party_battles(party: Sequence[Member], bag: Sequence[Item]) -> MockBattles:
    """Battles of a player's own party and bag, as they are, against mock foes."""
    healthy = [slot for slot, member in enumerate(party) if member.hp]
    if not healthy:
        return {}
    lead = healthy[0]
    low = _hurt(party, 0.1, lead)
    battles = {
        "your party, wild": [battle_decision(party, bag, _PONYTA, active=lead, foe_hp_frac=0.5)],
        "your party, low HP": [battle_decision(low, bag, _RATICATE, active=lead, trainer="Gambler")],
        "your party, a ghost": [battle_decision(party, bag, _HAUNTER, active=lead, trainer="Channeler")],
    }
    if len(healthy) > 1:
        battles["your party, a faint"] = _faint(party, bag, lead)
    return battles
