"""The words that several rows share. They are terse, because a model pays for them on every turn."""

import re
from collections.abc import Iterable, Mapping

from cyoa_agent.core.view import Attack, Battle, Foe, Member
from cyoa_agent.levels.battle_model import Situation
from cyoa_agent.levels.menu.tasks import Context
from cyoa_agent.levels.pokemon import Move
from cyoa_agent.support.caching import owned_cache

_EFFECTS = {
    "attack_twice": "hits twice",
    "bide": "waits 2–3 turns, then returns double",
    "charge": "strikes next turn",
    "confusion": "confuses",
    "conversion": "takes the foe's types",
    "disable": "disables a move",
    "drain_hp": "heals by half the damage",
    "dream_eater": "needs a sleeping foe",
    "explode": "the user faints",
    "fly": "strikes next turn",
    "focus_energy": "makes critical hits rarer",
    "haze": "resets all stats",
    "heal": "heals the user",
    "hyper_beam": "costs the next turn unless it KOs",
    "leech_seed": "drains HP each turn",
    "light_screen": "halves special damage",
    "metronome": "a random move",
    "mimic": "copies a move",
    "mirror_move": "repeats the foe's move",
    "mist": "guards stats",
    "ohko": "fails on a faster foe",
    "paralyze": "paralyses",
    "poison": "poisons",
    "rage": "repeats until the battle ends",
    "recoil": "recoil",
    "reflect": "halves physical damage",
    "sleep": "puts to sleep",
    "splash": "does nothing",
    "substitute": "a decoy, for a quarter of your HP",
    "switch_and_teleport": "ends a wild battle",
    "thrash_petal_dance": "repeats 3–4 turns, then confuses you",
    "transform": "copies the foe",
    "trapping": "holds the foe 2–5 turns",
    "twineedle": "hits twice",
    "two_to_five_attacks": "hits 2–5 times",
}


@owned_cache()
def effect_words(move: Move) -> str:
    if move.does:
        return move.does
    if change := re.fullmatch(r"([a-z_]+)_(up|down)([12])", move.effect):
        whose, sign = ("own", "+") if change[2] == "up" else ("foe's", "-")
        return f"{whose} {change[1].replace('_', ' ')} {sign}{change[3]}"
    if side := re.fullmatch(r"([a-z_]+?)(_down)?_side\d?", move.effect):
        what = side[1].replace("_", " ")
        return f"may lower {what}" if side[2] else f"may {what.replace('confusion', 'confuse')}"
    return _EFFECTS.get(move.effect, "")


def label(*words: object) -> str:
    """Join the parts of a row's label with commas, leaving out those that are false or empty."""
    return ", ".join(str(word) for word in words if word)


def move_label(ctx: Context, move: Move) -> str:
    power = f"power {move.power}" if move.power > 1 else ""
    accuracy = f"accuracy {move.accuracy / 255:.0%}" if move.accuracy < 255 else ""
    return label(ctx.tables.type_names[move.type], power, accuracy, f"{move.pp} PP", effect_words(move))


_STATUS = {
    "sleep": "asleep",
    "poison": "poisoned",
    "burn": "burned",
    "freeze": "frozen",
    "paralysis": "paralysed",
}


def percent(chance: float) -> str:
    """Never 0% for what can happen, nor 100% for what fails more often than a perfect move."""
    if 0 < chance < 0.005:
        return "<1%"
    return f"{chance:.0%}"


def damage_words(attack: Attack, foe: Foe) -> str:
    low, high = (min(100, round(100 * n / foe.max_hp)) for n in (attack.min_damage, attack.max_damage))
    return f"{low}%" if low == high else f"{low}–{high}%"


def _factor(attack: Attack) -> str:
    return f" ×{attack.effectiveness:g}" if attack.effectiveness != 1 else ""


def _prospects(attack: Attack, foe: Foe) -> list[str]:
    if not attack.hit_chance:
        return ["no effect now" if attack.effectiveness else "no effect"]
    parts = []
    if attack.max_damage:
        parts += [f"damage {damage_words(attack, foe)}", f"KO {percent(attack.ko_chance)}"]
    if attack.hit_chance < 0.99:
        parts.append(f"hits {percent(attack.hit_chance)}")
    return parts


def attack_label(attack: Attack, move: Move, foe: Foe) -> str:
    kind, does = attack.move.type + _factor(attack), attack.hit_chance and effect_words(move)
    return label(kind, f"PP {attack.move.pp}", *_prospects(attack, foe), does)


def double_attack_label(move: Move, by_name: Mapping[str, tuple[Attack, Foe]]) -> str:
    """What a move would do to each of two foes."""
    known = next(attack.move for attack, _ in by_name.values())
    aims = (label(f"on {name}{_factor(each[0])}", *_prospects(*each)) for name, each in by_name.items())
    return "; ".join([label(known.type, f"PP {known.pp}", effect_words(move)), *aims])


def _state(status: str | None, stages: Mapping[str, int], conditions: Iterable[str]) -> list[str]:
    changed = (f"{name.replace('_', ' ')} {stage:+}" for name, stage in stages.items() if stage)
    ailing = [_STATUS[status]] if status else []
    return [*ailing, *changed, *sorted(name.replace("_", " ") for name in conditions)]


def _foe_words(foe: Foe) -> str:
    parts = [f"{foe.species} L{foe.level} ({'/'.join(foe.types)})", f"HP {percent(foe.hp_frac)}"]
    ability = foe.abilities and f"ability {' or '.join(foe.abilities)}"
    return label(*parts, *_state(foe.status, foe.stages, foe.conditions), ability)


def _member_words(member: Member, battle: Battle) -> str:
    matchup = battle.matchups[member.slot]
    state = _state(member.status, matchup.stages, matchup.conditions)
    return label(f"{member.ref} {member.hp}/{member.max_hp}", *state)


def prompt(now: Situation) -> str:
    """Describe the foes and the player's Pokémon on the field."""
    battle, foe = now.view, now.view.foe
    if battle.kind == "ghost":
        theirs = f"A ghost L{foe.level}, which cannot be identified"
    else:
        foes = [foe, battle.other_foe] if battle.other_foe else [foe]
        whose = f"{battle.opponent}'s" if battle.kind == "trainer" else "Wild"
        waiting = battle.foes_left - sum(bool(each.hp) for each in foes)
        theirs = label(
            f"{whose} {'; and '.join(map(_foe_words, foes))}",
            now.catchable and not foe.is_owned and "not yet owned",
            waiting and f"{waiting} more to come",
        )
    if battle.weather:
        theirs += f". Weather: {battle.weather}"
    if battle.must_switch:
        why = "passes the baton" if now.own and now.own.hp else "fainted"
        return f"{theirs}. {now.party[battle.active].ref} {why}: who comes in?"
    if now.own is None:
        return f"{theirs}."
    beside = "" if battle.ally is None else f" Beside it: {_member_words(now.party[battle.ally], battle)}."
    return f"{theirs}. Yours: {_member_words(now.own, battle)}.{beside}"
