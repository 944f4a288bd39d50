"""The text of a battle's prompt and rows. It is terse, because a model pays for it on every turn."""

from cyoa_agent.core.view import STAGES, Attack, Foe
from cyoa_agent.games.gen1.actions.battle.situation import Situation
from cyoa_agent.games.gen1.actions.core.wording import effect_words
from cyoa_agent.games.gen1.rom.tables import Move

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
        return ", ".join([*parts, "no effect now" if attack.effectiveness else "no effect"])
    if attack.max_damage:
        parts += [f"damage {damage_words(attack, foe)}", f"KO {percent(attack.ko_chance)}"]
    if attack.hit_chance < 0.99:
        parts.append(f"hits {percent(attack.hit_chance)}")
    return ", ".join(filter(None, [*parts, effect_words(move)]))


def _state(status: str | None, stages: tuple[int, ...], conditions: frozenset[str]) -> list[str]:
    changed = (f"{name} {stage:+}" for name, stage in zip(STAGES, stages, strict=True) if stage)
    ailing = [_STATUS[status]] if status else []
    return [*ailing, *changed, *sorted(name.replace("_", " ") for name in conditions)]


def prompt(now: Situation) -> str:
    """Describe the foe and the player's active Pokémon."""
    battle = now.view
    foe = now.view.foe
    seen = now.seen
    own = now.own
    if battle.kind == "ghost":
        theirs = f"A ghost L{foe.level}, which cannot be identified"
    else:
        whose = f"{battle.opponent}'s" if battle.kind == "trainer" else "Wild"
        parts = [f"{whose} {foe.species} L{foe.level} ({'/'.join(foe.types)})", f"HP {percent(foe.hp_frac)}"]
        parts += _state(foe.status, seen.stages, seen.conditions)
        if now.catchable and not foe.is_owned:
            parts.append("not yet owned")
        if waiting := battle.foes_left - bool(foe.hp):
            parts.append(f"{waiting} more to come")
        theirs = ", ".join(parts)
    if battle.must_switch:
        return f"{theirs}. {now.active.ref} fainted: who comes in?"
    if own is None:
        return f"{theirs}."
    ours = _state(own.status, own.stages, own.conditions)
    return f"{theirs}. Yours: {', '.join([f'{now.active.ref} {own.hp}/{own.max_hp}', *ours])}."
