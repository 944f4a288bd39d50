"""What a move does besides its damage, under the names that scripts know from Generation 1."""

import re
from typing import Any

from cyoa_agent.levels.forecast import TWICE, TWO_TO_FIVE_TIMES, Effect, stage_effect
from cyoa_agent.levels.pokemon import Move
from cyoa_agent.support.caching import owned_cache

_NAMES = {
    "attack_up": ("belly_drum", "bulk_up", "dragon_dance", "metal_claw"),
    "attack_down": ("tickle",),
    "burn": ("blaze_kick",),
    "confusion": ("flatter", "swagger"),
    "defense_up": ("cosmic_power", "defense_curl", "steel_wing"),
    "drain": ("drain_hp", "dream_eater"),
    "evasion_up": ("minimize",),
    "flee": ("switch_and_teleport",),
    "flinch": ("fake_out", "sky_attack", "snore", "stomp", "twister"),
    "heal": ("rest", "sunlight_heal"),
    "paralysis": ("paralyze", "thunder"),
    "poison": ("poison_fang", "poison_tail", "toxic", "twineedle"),
    "special_up": ("calm_mind",),
    "thrash": ("rollout", "thrash_petal_dance", "uproar"),
    "trap": ("trapping",),
    "": (
        "attack_twice", "beat_up", "charge", "double_edge", "dragon_rage", "earthquake", "eruption", "facade",
        "flail", "fly", "frustration", "fury_cutter", "gust", "hidden_power", "high_critical", "hyper_beam",
        "jump_kick", "level_damage", "low_kick", "magnitude", "pay_day", "psywave", "quick_attack", "recoil",
        "return", "skull_bash", "sky_uppercut", "solar_beam", "sonic_boom", "splash", "super_fang", "swift",
        "triple_kick", "two_to_five_attacks", "vital_throw", "weather_ball",
    ),
}  # fmt: skip
_NAME_OF = {kind: name for name, kinds in _NAMES.items() for kind in kinds}
_TWO_TURNS = ("charge", "fly", "future_sight", "skull_bash", "sky_attack", "solar_beam")
_RECOIL = {"recoil": 1 / 4, "double_edge": 1 / 3}
_HITS = {
    "attack_twice": TWICE,
    "twineedle": TWICE,
    "triple_kick": ((3, 1.0),),
    "two_to_five_attacks": TWO_TO_FIVE_TIMES,
}
_OWN_STAGES = {
    "ancient_power": dict.fromkeys(("attack", "defense", "speed", "special_attack", "special_defense"), 1),
    "belly_drum": {"attack": 12},
    "bulk_up": {"attack": 1, "defense": 1},
    "calm_mind": {"special_attack": 1, "special_defense": 1},
    "cosmic_power": {"defense": 1, "special_defense": 1},
    "curse": {"attack": 1, "defense": 1, "speed": -1},
    "dragon_dance": {"attack": 1, "speed": 1},
    "metal_claw": {"attack": 1},
    "minimize": {"evasion": 1},
    "overheat": {"special_attack": -2},
    "superpower": {"attack": -1, "defense": -1},
    **{kind: {"defense": 1} for kind in ("defense_curl", "skull_bash", "steel_wing")},
}
_FOE_STAGES = {
    "flatter": {"special_attack": 1},
    "memento": {"attack": -2, "special_attack": -2},
    "swagger": {"attack": 2},
    "tickle": {"attack": -1, "defense": -1},
}


@owned_cache()
def effect_of(move: Move) -> Effect:
    """To scripts, `special` is Special Attack."""
    kind = re.sub(r"_side$|(?<=_up)\d|(?<=_down)\d", "", move.effect).replace("special_attack", "special")
    stages: dict[str, Any] = {
        "own_stages": _OWN_STAGES.get(kind, {}),
        "foe_stages": _FOE_STAGES.get(kind, {}),
    }
    return Effect(
        name="paralysis" if move.name == "Bounce" else _NAME_OF.get(kind, kind),
        chance=move.chance or 1.0,
        two_turn=kind in _TWO_TURNS,
        dodges=kind == "fly",
        recharges=kind == "hyper_beam",
        recoil=_RECOIL.get(kind, 0.0),
        hits=_HITS.get(kind, Effect().hits),
        **stages | stage_effect(move.effect),
    )
