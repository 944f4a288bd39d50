"""The mock battles that a script must get through before it is armed. They need no cartridge.

They are made of the same classes as a real decision, so a new field of the view has its default here.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, get_args

from cyoa_agent.core.decision import Decision, Row, Value
from cyoa_agent.core.view import Attack, Battle, Foe, Item, KnownMove, Matchup, Member, Status, View

_BALL_BONUS = {"MasterBall": 255.0, "UltraBall": 1.7, "GreatBall": 1.4, "PokeBall": 1.0, "SafariBall": 1.7}
_STATUS_HEALED = {
    "Antidote": "poison",
    "BurnHeal": "burn",
    "IceHeal": "freeze",
    "Awakening": "sleep",
    "ParlyzHeal": "paralysis",
}


class MockFoe(NamedTuple):
    species: str
    types: tuple[str, ...]
    effectiveness: Mapping[str, float]
    """By type of attack, where it is not neutral."""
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
    )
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
        attacks={each.slot: tuple(_attack(move, each, mock, foe) for move in each.moves) for each in members},
        catch_chances={ball: round(min(1.0, odds * bonus), 3) for ball, bonus in _BALL_BONUS.items()},
        escape_chance=0.0 if trainer else 0.8,
        matchups={each.slot: _matchup(each, foe) for each in members},
    )
    rows = tuple(_rows(members, bag, active, is_wild=not trainer))
    return Decision("battle", View(party=members, bag=tuple(bag), battle=battle), rows)


def _matchup(member: Member, foe: Foe) -> Matchup:
    """Against a foe with a plain attack, whose Speed goes by its level."""
    goes_first, may_faint = float(member.level > foe.level), float(member.hp <= foe.level)
    return Matchup(goes_first, threat=foe.level * 0.9, max_threat=foe.level, faint_chance=may_faint)


def _attack(move: KnownMove, user: Member, mock: MockFoe, foe: Foe) -> Attack:
    """The game's damage formula, with Attack and Defense taken as equal."""
    effectiveness = mock.effectiveness.get(move.type, 1.0)
    stab = 1.5 if move.type in user.types else 1
    base_damage = (2 * user.level // 5 + 2) * move.power // 50 + 2
    max_damage = int(base_damage * stab * effectiveness) if move.power else 0
    min_damage = max_damage * 217 // 255
    lethal_rolls = min(1.0, max(0, max_damage - foe.hp + 1) / (max_damage - min_damage + 1))
    mean = (min_damage + max_damage) / 2 * move.accuracy
    return Attack(
        move=move,
        usable=move.pp > 0,
        effectiveness=effectiveness,
        min_damage=min_damage,
        max_damage=max_damage,
        hit_chance=move.accuracy,
        ko_chance=round(lethal_rolls * move.accuracy, 3),
        expected_damage=mean,
        damage_per_turn=mean / (1 + move.two_turn + move.recharges),
        max_crit_damage=2 * max_damage,
        effect_chance=_effect_chance(move, foe),
        first_chance=_matchup(user, foe).first_chance,
    )


def _effect_chance(move: KnownMove, foe: Foe) -> float:
    if not move.effect or (foe.status and move.effect in get_args(Status)):
        return 0.0
    return move.accuracy * (0.1 if move.power else 1)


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
    heals_status = bool(member.status) and _STATUS_HEALED.get(item.name, member.status) == member.status
    if item.role == "heal":
        return member.hp < member.max_hp or (heals_status and item.name == "FullRestore")
    return item.role == "cure" and heals_status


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
_BENCH = [_BIRD, _WEED, _FISH]
_PARTY = [_LEAD, *_BENCH]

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
