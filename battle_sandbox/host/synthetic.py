"""Building a believable situation from a party, a bag and a made-up foe, with no cartridge."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, cast

from battle_sandbox.data import FoeData, ItemData, MemberData, MoveData, Situation, Use

_BALLS = {"MasterBall": 255.0, "UltraBall": 1.7, "GreatBall": 1.4, "PokeBall": 1.0, "SafariBall": 1.7}
_CURES = {
    "Antidote": "poison",
    "BurnHeal": "burn",
    "IceHeal": "freeze",
    "Awakening": "sleep",
    "ParlyzHeal": "paralysis",
}


class TestFoe(NamedTuple):
    """A made-up foe. `takes` has each type of attack that is not neutral against it."""

    species: str
    types: tuple[str, ...]
    takes: Mapping[str, float]
    catch_rate: float = 0.4
    legendary: bool = False


def move(name: str, type: str, power: int, pp: int, accuracy: float = 1.0) -> MoveData:
    """A move with full PP. `stage` works out what it does to the foe."""
    return MoveData(
        name=name, type=type, power=power, accuracy=accuracy, pp=pp, max_pp=pp, effectiveness=1.0,
        min_damage=0, max_damage=0, hit_chance=accuracy, ko_chance=0.0, usable=True,
    )  # fmt: skip


def changed(member: MemberData, **fields: Any) -> MemberData:
    return cast(MemberData, {**member, **fields})


def hurt(member: MemberData, share: float) -> MemberData:
    """The member with this share of its HP, and alive unless the share is 0."""
    return changed(member, hp=max(1, int(member["max_hp"] * share)) if share else 0)


def with_pp(member: MemberData, *pp: int) -> MemberData:
    return changed(
        member, moves=[{**known, "pp": left} for known, left in zip(member["moves"], pp, strict=True)]
    )


def stage(
    party: Sequence[MemberData],
    bag: Sequence[ItemData],
    rival: TestFoe,
    *,
    trainer: str = "",
    boss: bool = False,
    turn: int = 1,
    active: int = 0,
    foe_share: float = 1.0,
    foe_status: str | None = None,
    owned: bool = False,
) -> Situation:
    foe = _foe(rival, max(2, party[active]["level"] - 2), foe_share, foe_status, owned, not trainer)
    members = [
        changed(member, slot=slot, moves=[_aim(known, member, rival, foe) for known in member["moves"]])
        for slot, member in enumerate(party)
    ]
    me = members[active]
    return Situation(
        turn=turn,
        is_wild=not trainer,
        is_boss=boss,
        opponent=trainer or rival.species,
        foes_left=2 if trainer else 1,
        escape_chance=0.0 if trainer else 0.8,
        must_switch=not me["hp"],
        can_choose_move=me["status"] not in ("sleep", "freeze") and any(m["usable"] for m in me["moves"]),
        active=active,
        switches=[member["slot"] for member in members if member["hp"] and member is not me],
        party=members,
        foe=foe,
        bag=[{**item, "uses": _uses(item, members, not trainer)} for item in bag],
    )


def _foe(rival: TestFoe, level: int, share: float, status: str | None, owned: bool, wild: bool) -> FoeData:
    max_hp = level * 5 // 2 + 10
    odds = rival.catch_rate * (1 - share * 2 / 3) + (0.05 if status else 0)
    return FoeData(
        species=rival.species,
        level=level,
        hp=max(1, round(max_hp * share)),
        max_hp=max_hp,
        hp_frac=share,
        types=list(rival.types),
        status=status,
        is_legendary=rival.legendary,
        is_owned=owned,
        is_one_time=rival.legendary,
        is_wanted=False,
        catch_chances={ball: round(min(1.0, odds * worth), 3) * wild for ball, worth in _BALLS.items()},
    )


def _aim(known: MoveData, user: MemberData, rival: TestFoe, foe: FoeData) -> MoveData:
    """The game's damage formula, with attack and defence taken as equal."""
    effect = rival.takes.get(known["type"], 1.0)
    bonus = 1.5 if known["type"] in user["types"] else 1
    most = int(((2 * user["level"] // 5 + 2) * known["power"] // 50 + 2) * bonus * effect) * bool(
        known["power"]
    )
    least = most * 217 // 255
    lethal = min(1.0, max(0, most - foe["hp"] + 1) / (most - least + 1))
    return {
        **known,
        "effectiveness": effect,
        "min_damage": least,
        "max_damage": most,
        "ko_chance": round(lethal * known["hit_chance"], 3),
        "usable": known["pp"] > 0,
    }


def _uses(item: ItemData, party: list[MemberData], wild: bool) -> list[Use]:
    name, role = item["name"], item["role"]
    if role == "boost" or name == "PokeFlute" or (wild and (role == "ball" or name == "PokeDoll")):
        return [(None, "")]
    if role == "pp":
        spent = [(each["slot"], m["name"]) for each in party for m in each["moves"] if m["pp"] < m["max_pp"]]
        return list(dict.fromkeys((slot, "" if "Elix" in name else known) for slot, known in spent))
    return [(member["slot"], "") for member in party if _helps(name, role, member)]


def _helps(name: str, role: str, member: MemberData) -> bool:
    if not member["hp"]:
        return role == "revive"
    cures = bool(member["status"]) and _CURES.get(name, member["status"]) == member["status"]
    if role == "heal":
        return member["hp"] < member["max_hp"] or (cures and name == "FullRestore")
    return role == "cure" and cures
