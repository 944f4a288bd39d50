"""The battles that a script must get through before it is armed."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from battle_sandbox.data import ItemData, MemberData, MoveData, Situation
from battle_sandbox.host.synthetic import TestFoe, changed, hurt, move, stage, with_pp


class Trial(NamedTuple):
    """A battle's first decisions. They share `battle.memory`, as real ones do."""

    name: str
    decisions: tuple[Situation, ...]


def _member(name: str, species: str, level: int, types: str, *moves: MoveData) -> MemberData:
    hp = level * 3 + 5
    return MemberData(
        slot=0, name=name, species=species, level=level, hp=hp, max_hp=hp, types=types.split(), status=None,
        moves=list(moves),
    )  # fmt: skip


def _stock(role: str, **counts: int) -> list[ItemData]:
    return [ItemData(name=name, count=count, role=role, uses=[]) for name, count in counts.items()]


_SLEEP = move("SleepPowder", "Grass", 0, 15, 0.75)
_LEAD = _member(
    "SHELLBY", "Wartortle", 30, "Water",
    move("Bite", "Normal", 60, 25), move("TailWhip", "Normal", 0, 30),
    move("Bubblebeam", "Water", 65, 20), move("Dig", "Ground", 100, 10),
)  # fmt: skip
_BIRD = _member("PIDGEOTTO", "Pidgeotto", 26, "Normal Flying", move("WingAttack", "Flying", 35, 35))
_WEED = _member("SPROUT", "Gloom", 33, "Grass Poison", _SLEEP, move("Acid", "Poison", 40, 30))
_FISH = _member("MAGIKARP", "Magikarp", 9, "Water", move("Splash", "Normal", 0, 40))
_PARTY = [_LEAD, _BIRD, _WEED, _FISH]

_BALLS = _stock("ball", PokeBall=8, GreatBall=3, UltraBall=2)
_BAG = [
    *_stock("key", TownMap=1),
    *_stock("heal", Potion=3, SuperPotion=2, HyperPotion=1, FullRestore=1),
    *_stock("cure", Antidote=1, ParlyzHeal=1, Awakening=1, FullHeal=1),
    *_stock("revive", Revive=1),
    *_stock("pp", Ether=1),
    *_stock("boost", XAttack=1),
    *_BALLS,
]

_PONYTA = TestFoe(
    "Ponyta", ("Fire",), {"Water": 2, "Ground": 2, "Rock": 2, "Fire": 0.5, "Grass": 0.5, "Bug": 0.5}, 0.75
)
_RATICATE = TestFoe("Raticate", ("Normal",), {"Fighting": 2, "Ghost": 0})
_TANGELA = TestFoe(
    "Tangela",
    ("Grass",),
    dict.fromkeys(("Fire", "Ice", "Poison", "Flying", "Bug"), 2)
    | dict.fromkeys(("Water", "Grass", "Electric", "Ground"), 0.5),
)
_HAUNTER = TestFoe(
    "Haunter",
    ("Ghost", "Poison"),
    {"Normal": 0, "Fighting": 0, "Ground": 2, "Psychic": 2, "Ghost": 2, "Poison": 0.25, "Grass": 0.5},
)
_ZAPDOS = TestFoe(
    "Zapdos",
    ("Electric", "Flying"),
    {"Ground": 0, "Ice": 2, "Rock": 2} | dict.fromkeys(("Grass", "Fighting", "Flying", "Bug"), 0.5),
    catch_rate=0.012,
    legendary=True,
)


def _trial(
    name: str, party: Sequence[MemberData], bag: Sequence[ItemData], rival: TestFoe, **setting: Any
) -> Trial:
    return Trial(name, (stage(party, bag, rival, **setting),))


def _faint(
    name: str, party: Sequence[MemberData], bag: Sequence[ItemData], active: int, **setting: Any
) -> Trial:
    """The active member is nearly out, and then is."""
    before, after = (
        [hurt(m, share) if i == active else m for i, m in enumerate(party)] for share in (0.05, 0)
    )
    return Trial(
        name,
        (
            stage(before, bag, _RATICATE, active=active, **setting),
            stage(after, bag, _RATICATE, active=active, turn=2, **setting),
        ),
    )


def made_up() -> list[Trial]:
    rest, low = _PARTY[1:], hurt(_LEAD, 0.1)
    fallen = [hurt(_LEAD, 0), hurt(_BIRD, 0), hurt(_WEED, 0.45), hurt(_FISH, 0)]
    wild = (
        stage(_PARTY, _BAG, _PONYTA),
        stage([hurt(_LEAD, 0.8), *rest], _BAG, _PONYTA, turn=2, foe_share=0.15, foe_status="sleep"),
    )
    trainer = (
        stage(_PARTY, _BAG, _RATICATE, trainer="Gambler"),
        stage([with_pp(hurt(_LEAD, 0.6), 0, 30, 2, 10), *rest], _BAG, _TANGELA, trainer="Gambler", turn=2),
    )
    return [
        Trial("wild", wild),
        Trial("trainer", trainer),
        _trial("low HP, potions", [low, *rest], _BAG, _TANGELA, trainer="Erika", boss=True),
        _trial("low HP, no potions", [low, *rest], _BALLS, _RATICATE, trainer="Gambler"),
        _trial("empty bag", [hurt(_LEAD, 0.15), *rest], [], _PONYTA, foe_share=0.2),
        _trial("immune foe", _PARTY, _BAG, _HAUNTER, trainer="Channeler"),
        _trial("poisoned", [changed(hurt(_LEAD, 0.7), status="poison"), *rest], _BAG, _RATICATE, owned=True),
        _trial("asleep", [changed(_LEAD, status="sleep"), *rest], _BALLS, _TANGELA, trainer="Lass"),
        _trial("no damaging move, wild", [with_pp(_LEAD, 0, 30, 0, 0), *rest], _BAG, _RATICATE, owned=True),
        _trial("no damaging move, trainer", [_FISH, hurt(_LEAD, 0)], _BAG, _RATICATE, trainer="Lass"),
        _trial("no PP", [with_pp(_LEAD, 0, 0, 0, 0)], _BALLS, _RATICATE, trainer="Lass"),
        _trial("party of one", [hurt(_LEAD, 0.15)], _BALLS, _TANGELA),
        _trial("fainted members", fallen, _BAG, _PONYTA, trainer="Burglar", active=2),
        _faint("after a faint", [_LEAD, hurt(_BIRD, 0), _WEED], _BALLS, 0, trainer="Gambler"),
        _trial("legendary", _PARTY, [*_BAG, *_stock("ball", MasterBall=1)], _ZAPDOS),
    ]


def with_party(party: Sequence[MemberData], bag: Sequence[ItemData]) -> list[Trial]:
    """Battles of a player's own party and bag, as they are, against made-up foes."""
    healthy = [slot for slot, member in enumerate(party) if member["hp"]]
    if not healthy:
        return []
    lead = healthy[0]
    low = [hurt(member, 0.1) if slot == lead else member for slot, member in enumerate(party)]
    trials = [
        _trial("your party, wild", party, bag, _PONYTA, active=lead, foe_share=0.5),
        _trial("your party, low HP", low, bag, _RATICATE, active=lead, trainer="Gambler"),
        _trial("your party, a ghost", party, bag, _HAUNTER, active=lead, trainer="Channeler"),
    ]
    if len(healthy) > 1:
        trials.append(_faint("your party, a faint", party, bag, lead, trainer="Gambler"))
    return trials
