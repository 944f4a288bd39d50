"""The mock battles that a script must get through before it is armed."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from cyoa_agent.core.decision import Decision
from cyoa_agent.core.view import Item, KnownMove, Member
from cyoa_agent.players.scripting.synthetic import MockFoe, battle_decision, with_hp, with_pp


class MockBattle(NamedTuple):
    """A battle's first decisions. They share `battle.memory`, as real ones do."""

    name: str
    decisions: tuple[Decision, ...]


def _move(name: str, type: str, power: int, pp: int, accuracy: float = 1.0, **more: Any) -> KnownMove:
    special = type in ("Water", "Grass")
    return KnownMove(name, type, power, accuracy, pp=pp, max_pp=pp, is_special=special, **more)


def _member(name: str, species: str, level: int, types: str, *moves: KnownMove) -> Member:
    hp = level * 3 + 5
    return Member(
        slot=0, ref=name, name=name, species=species, level=level, hp=hp, max_hp=hp, status=None,
        types=tuple(types.split()), moves=moves,
    )  # fmt: skip


def _items(role: str, **counts: int) -> list[Item]:
    return [Item(name, count, role) for name, count in counts.items()]


_SLEEP = _move("SleepPowder", "Grass", 0, 15, 0.75, effect="sleep")
_LEAD = _member(
    "SHELLBY", "Wartortle", 30, "Water",
    _move("Bite", "Normal", 60, 25, effect="flinch"),
    _move("TailWhip", "Normal", 0, 30, effect="defense_down"),
    _move("Bubblebeam", "Water", 65, 20, effect="speed_down"),
    _move("Dig", "Ground", 100, 10, two_turn=True),
)  # fmt: skip
_BIRD = _member("PIDGEOTTO", "Pidgeotto", 26, "Normal Flying", _move("WingAttack", "Flying", 35, 35))
_WEED = _member(
    "SPROUT", "Gloom", 33, "Grass Poison", _SLEEP, _move("Acid", "Poison", 40, 30, effect="defense_down")
)
_FISH = _member("MAGIKARP", "Magikarp", 9, "Water", _move("Splash", "Normal", 0, 40))
_PARTY = [_LEAD, _BIRD, _WEED, _FISH]

_BALLS = _items("ball", PokeBall=8, GreatBall=3, UltraBall=2)
_BAG = [
    *_items("key", TownMap=1),
    *_items("heal", Potion=3, SuperPotion=2, HyperPotion=1, FullRestore=1),
    *_items("cure", Antidote=1, ParlyzHeal=1, Awakening=1, FullHeal=1),
    *_items("revive", Revive=1),
    *_items("pp", Ether=1),
    *_items("boost", XAttack=1),
    *_BALLS,
]

_PONYTA = MockFoe(
    "Ponyta", ("Fire",), {"Water": 2, "Ground": 2, "Rock": 2, "Fire": 0.5, "Grass": 0.5, "Bug": 0.5}, 0.75
)
_RATICATE = MockFoe("Raticate", ("Normal",), {"Fighting": 2, "Ghost": 0})
_TANGELA = MockFoe(
    "Tangela",
    ("Grass",),
    dict.fromkeys(("Fire", "Ice", "Poison", "Flying", "Bug"), 2)
    | dict.fromkeys(("Water", "Grass", "Electric", "Ground"), 0.5),
)
_HAUNTER = MockFoe(
    "Haunter",
    ("Ghost", "Poison"),
    {"Normal": 0, "Fighting": 0, "Ground": 2, "Psychic": 2, "Ghost": 2, "Poison": 0.25, "Grass": 0.5},
)
_ZAPDOS = MockFoe(
    "Zapdos",
    ("Electric", "Flying"),
    {"Ground": 0, "Ice": 2, "Rock": 2} | dict.fromkeys(("Grass", "Fighting", "Flying", "Bug"), 0.5),
    catch_rate=0.012,
    legendary=True,
)


def _battle(
    name: str, party: Sequence[Member], bag: Sequence[Item], foe: MockFoe, **setting: Any
) -> MockBattle:
    return MockBattle(name, (battle_decision(party, bag, foe, **setting),))


def _faint(
    name: str, party: Sequence[Member], bag: Sequence[Item], active: int, **setting: Any
) -> MockBattle:
    """Two decisions: the active member is at low HP, and then it has fainted."""
    before, after = (
        [with_hp(m, hp_frac) if i == active else m for i, m in enumerate(party)] for hp_frac in (0.05, 0)
    )
    return MockBattle(
        name,
        (
            battle_decision(before, bag, _RATICATE, active=active, **setting),
            battle_decision(after, bag, _RATICATE, active=active, turn=2, **setting),
        ),
    )


def standard_battles() -> list[MockBattle]:
    rest = _PARTY[1:]
    low = with_hp(_LEAD, 0.1)
    fallen = [with_hp(_LEAD, 0), with_hp(_BIRD, 0), with_hp(_WEED, 0.45), with_hp(_FISH, 0)]
    wild = (
        battle_decision(_PARTY, _BAG, _PONYTA),
        battle_decision(
            [with_hp(_LEAD, 0.8), *rest], _BAG, _PONYTA, turn=2, foe_hp_frac=0.15, foe_status="sleep"
        ),
    )
    trainer = (
        battle_decision(_PARTY, _BAG, _RATICATE, trainer="Gambler"),
        battle_decision(
            [with_pp(with_hp(_LEAD, 0.6), 0, 30, 2, 10), *rest], _BAG, _TANGELA, trainer="Gambler", turn=2
        ),
    )
    return [
        MockBattle("wild", wild),
        MockBattle("trainer", trainer),
        _battle("low HP, potions", [low, *rest], _BAG, _TANGELA, trainer="Erika", boss=True),
        _battle("low HP, no potions", [low, *rest], _BALLS, _RATICATE, trainer="Gambler"),
        _battle("empty bag", [with_hp(_LEAD, 0.15), *rest], [], _PONYTA, foe_hp_frac=0.2),
        _battle("immune foe", _PARTY, _BAG, _HAUNTER, trainer="Channeler"),
        _battle(
            "poisoned", [replace(with_hp(_LEAD, 0.7), status="poison"), *rest], _BAG, _RATICATE, owned=True
        ),
        _battle("asleep", [replace(_LEAD, status="sleep"), *rest], _BALLS, _TANGELA, trainer="Lass"),
        _battle("no damaging move, wild", [with_pp(_LEAD, 0, 30, 0, 0), *rest], _BAG, _RATICATE, owned=True),
        _battle("no damaging move, trainer", [_FISH, with_hp(_LEAD, 0)], _BAG, _RATICATE, trainer="Lass"),
        _battle("no PP", [with_pp(_LEAD, 0, 0, 0, 0)], _BALLS, _RATICATE, trainer="Lass"),
        _battle("party of one", [with_hp(_LEAD, 0.15)], _BALLS, _TANGELA),
        _battle("fainted members", fallen, _BAG, _PONYTA, trainer="Burglar", active=2),
        _faint("after a faint", [_LEAD, with_hp(_BIRD, 0), _WEED], _BALLS, 0, trainer="Gambler"),
        _battle("legendary", _PARTY, [*_BAG, *_items("ball", MasterBall=1)], _ZAPDOS),
    ]


def party_battles(party: Sequence[Member], bag: Sequence[Item]) -> list[MockBattle]:
    """Battles of a player's own party and bag, as they are, against mock foes."""
    healthy = [slot for slot, member in enumerate(party) if member.hp]
    if not healthy:
        return []
    lead = healthy[0]
    low = [with_hp(member, 0.1) if slot == lead else member for slot, member in enumerate(party)]
    battles = [
        _battle("your party, wild", party, bag, _PONYTA, active=lead, foe_hp_frac=0.5),
        _battle("your party, low HP", low, bag, _RATICATE, active=lead, trainer="Gambler"),
        _battle("your party, a ghost", party, bag, _HAUNTER, active=lead, trainer="Channeler"),
    ]
    if len(healthy) > 1:
        battles.append(_faint("your party, a faint", party, bag, lead, trainer="Gambler"))
    return battles
