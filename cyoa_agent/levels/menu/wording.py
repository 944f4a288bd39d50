"""The words that several rows share. They are terse, because a model pays for them on every turn."""

import re
from collections.abc import Iterable, Mapping

from cyoa_agent.core.view import Attack, Foe
from cyoa_agent.levels.backend import Situation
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
    if change := re.fullmatch(r"([a-z]+)_(up|down)([12])", move.effect):
        whose, sign = ("own", "+") if change[2] == "up" else ("foe's", "-")
        return f"{whose} {change[1]} {sign}{change[3]}"
    if side := re.fullmatch(r"([a-z]+)(_down)?_side\d?", move.effect):
        return f"may lower {side[1]}" if side[2] else f"may {side[1].replace('confusion', 'confuse')}"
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


def attack_label(attack: Attack, move: Move, foe: Foe) -> str:
    factor = f" ×{attack.effectiveness:g}" if attack.effectiveness != 1 else ""
    parts = [attack.move.type + factor, f"PP {attack.move.pp}"]
    if not attack.hit_chance:
        return label(*parts, "no effect now" if attack.effectiveness else "no effect")
    if attack.max_damage:
        parts += [f"damage {damage_words(attack, foe)}", f"KO {percent(attack.ko_chance)}"]
    if attack.hit_chance < 0.99:
        parts.append(f"hits {percent(attack.hit_chance)}")
    return label(*parts, effect_words(move))


def _state(status: str | None, stages: Mapping[str, int], conditions: Iterable[str]) -> list[str]:
    changed = (f"{name} {stage:+}" for name, stage in stages.items() if stage)
    ailing = [_STATUS[status]] if status else []
    return [*ailing, *changed, *sorted(name.replace("_", " ") for name in conditions)]


def prompt(now: Situation) -> str:
    """Describe the foe and the player's active Pokémon."""
    battle = now.view
    foe = now.view.foe
    own = now.own
    if battle.kind == "ghost":
        theirs = f"A ghost L{foe.level}, which cannot be identified"
    else:
        whose = f"{battle.opponent}'s" if battle.kind == "trainer" else "Wild"
        parts = [f"{whose} {foe.species} L{foe.level} ({'/'.join(foe.types)})", f"HP {percent(foe.hp_frac)}"]
        parts += _state(foe.status, foe.stages, foe.conditions)
        if now.catchable and not foe.is_owned:
            parts.append("not yet owned")
        if waiting := battle.foes_left - bool(foe.hp):
            parts.append(f"{waiting} more to come")
        theirs = ", ".join(parts)
    if battle.must_switch:
        return f"{theirs}. {now.party[battle.active].ref} fainted: who comes in?"
    if own is None:
        return f"{theirs}."
    ours = _state(own.status, battle.matchups[own.slot].stages, battle.matchups[own.slot].conditions)
    return f"{theirs}. Yours: {', '.join([f'{own.ref} {own.hp}/{own.max_hp}', *ours])}."
