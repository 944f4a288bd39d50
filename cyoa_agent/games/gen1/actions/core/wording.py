"""Wording that the rows of several capabilities share."""

import re

from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.rom.tables import Move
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


def move_label(ctx: ActionContext, move: Move) -> str:
    power = f"power {move.power}" if move.power > 1 else ""
    accuracy = f"accuracy {move.accuracy / 255:.0%}" if move.accuracy < 255 else ""
    parts = (ctx.cartridge.type_names[move.type], power, accuracy, f"{move.pp} PP", effect_words(move))
    return ", ".join(filter(None, parts))
