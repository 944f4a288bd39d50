"""The arithmetic alone, with a made-up type chart and no cartridge."""

from functools import partial
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cyoa_agent.games.gen1.mechanics import damage
from cyoa_agent.games.gen1.mechanics import damage as odds
from cyoa_agent.games.gen1.mechanics.damage import (
    Combatant,
    Rules,
    Stats,
    staged,
    with_badges,
    with_status_penalty,
)
from cyoa_agent.games.gen1.mechanics.forecast import damage_per_turn, effect_chance, forecast
from cyoa_agent.games.gen1.profile.sections import MoveRule
from cyoa_agent.games.gen1.state.battle import bar_pixels
from cyoa_agent.levels.facts import ItemEffect
from cyoa_agent.levels.foe import BAR_PIXELS
from cyoa_agent.levels.forecast import Target, ko_chance
from cyoa_agent.levels.pokemon import Move

PLAIN, GROUND, POISON, SPARK, GRASS = 0, 1, 2, 20, 21
RULES = Rules(
    ((SPARK, GROUND, 0), (SPARK, GRASS, 5), (GRASS, POISON, 5), (GRASS, GROUND, 20)),
    first_special_type=SPARK,
    type_names={PLAIN: "Normal", GROUND: "Ground", POISON: "Poison", SPARK: "Electric", GRASS: "Grass"},
    moves={
        "Keen": MoveRule(high_critical=True),
        "Toss": MoveRule(fixed="level"),
        "Wave": MoveRule(fixed="random"),
        "Boom": MoveRule(fixed=20),
        "Riposte": MoveRule(fixed="counter"),
    },
)
seeded = settings(derandomize=True, max_examples=60, deadline=None, database=None)


def move(power=50, kind=PLAIN, effect="", name="Hit", accuracy=255):
    return Move(1, name, effect, power, kind, accuracy, 10)


def fighter(stat=100, level=50, types=(POISON,), conditions=(), accuracy=0, evasion=0, **more):
    stats, stages = Stats(stat, stat, stat, stat), (0, 0, 0, 0, accuracy, evasion)
    return Combatant(level, types, 100, stats, stats, None, stages, frozenset(conditions))._replace(**more)


def outlook(used, foe=None, hp=(100,), attacker=None):
    return forecast(RULES, used, attacker or fighter(), Target((foe or fighter(),), hp))


types = st.sampled_from(list(RULES.type_names))
fighters = st.builds(fighter, st.integers(5, 999), st.integers(1, 100), st.tuples(types, types))
moves = st.builds(move, st.integers(2, 250), types, st.sampled_from(["", "explode", "two_to_five_attacks"]))


@pytest.mark.parametrize(
    ("used", "attacker", "defender", "critical", "expected"),
    [
        (move(), fighter(), fighter(), False, (20, 24)),
        (move(), fighter(), fighter(), True, (37, 44)),
        (move(), fighter(types=(PLAIN,)), fighter(), False, (30, 36)),
        (move(), fighter(), fighter(conditions=["reflect"]), False, (11, 13)),
        (move(), fighter(), fighter(conditions=["reflect"]), True, (37, 44)),
        (move(kind=SPARK), fighter(), fighter(conditions=["reflect"]), False, (20, 24)),
        (move(kind=SPARK), fighter(), fighter(types=(GROUND,)), False, (0, 0)),
        (move(effect="explode"), fighter(), fighter(), False, (39, 46)),
        (move(power=48, kind=GRASS), fighter(), fighter(types=(GROUND, POISON)), False, (18, 22)),
        (move(), fighter(259), fighter(7), False, (850, 999)),
    ],
)
def test_worked_examples_of_damage(used, attacker, defender, critical, expected):
    top = damage.top_damage(RULES, used, attacker, defender, critical)
    assert (damage.rolled(top, damage.ROLLS[0]), top) == expected


@seeded
@given(st.integers(0, 1500), st.integers(1, 1600))
def test_the_chance_to_reach_is_a_count_of_the_rolls(top, short):
    for needed in (short, max(1, top - short % 40)):
        counted = fmean(damage.rolled(top, roll) >= needed for roll in damage.ROLLS)
        assert ko_chance([(damage.amounts(top), 1)], [needed]) == pytest.approx(counted)


@seeded
@given(moves, fighters, fighters, st.integers(1, 400))
def test_the_chance_to_knock_out_is_a_count_of_all_that_can_happen(used, attacker, foe, hp):
    critical = odds.critical_chance(RULES, used, attacker)
    counts = (2, 2, 2, 3, 3, 3, 4, 5) if used.effect == "two_to_five_attacks" else (1,)
    counted = sum(
        weight * fmean(damage.rolled(top, roll) * count >= hp for roll in damage.ROLLS for count in counts)
        for crit, weight in ((False, 1 - critical), (True, critical))
        for top in [damage.top_damage(RULES, used, attacker, foe, crit)]
    )
    found = outlook(used, foe, (hp,), attacker)
    assert found.ko_chance == pytest.approx(counted * 255 / 256, abs=1e-6)
    assert 0 <= found.min_damage <= found.max_damage


@seeded
@given(moves, fighters, st.integers(5, 200), st.integers(1, 55))
def test_a_range_over_several_guesses_holds_each(used, attacker, stat, more):
    guesses = (fighter(stat), fighter(stat + more))
    whole = forecast(RULES, used, attacker, Target(guesses, (50, 60)))
    parts = [outlook(used, guess, (hp,), attacker) for guess in guesses for hp in (50, 60)]
    assert whole.min_damage == min(part.min_damage for part in parts)
    assert whole.max_damage == max(part.max_damage for part in parts)
    assert whole.ko_chance == pytest.approx(fmean(part.ko_chance for part in parts), abs=1e-6)


HIT = 255 / 256


@pytest.mark.parametrize(
    ("used", "foe", "hp", "expected"),
    [
        (move(1, SPARK, name="Toss"), fighter(types=(GROUND,)), (50, 51), (1, 50, 50, HIT, HIT / 2)),
        (move(1, name="Boom"), fighter(), (20,), (1, 20, 20, HIT, HIT)),
        (move(1, name="Boom"), fighter(conditions=["substitute"]), (20,), (1, 20, 20, HIT, 0)),
        (move(1, name="Wave"), fighter(), (38,), (1, 1, 74, HIT, HIT / 2)),
        (move(1, effect="super_fang"), fighter(), (81, 90), (1, 40, 45, HIT, 0)),
        (move(1, name="Riposte"), fighter(), (1,), (1, 0, 0, HIT, 0)),
        (move(1, effect="ohko", accuracy=64), fighter(), (300,), (1, 300, 300, 0.25, 0.25)),
        (move(1, effect="ohko"), fighter(101), (300,), (1, 0, 0, 0, 0)),
        (move(effect="attack_twice"), fighter(), (300,), (1, 40, 48, HIT, 0)),
        (move(name="Keen"), fighter(), (300,), (1, 37, 44, HIT, 0)),
        (move(effect="dream_eater"), fighter(), (1,), (1, 0, 0, 0, 0)),
        (move(effect="dream_eater"), fighter(status="sleep"), (1,), (1, 20, 24, HIT, HIT)),
        (move(0, effect="attack_up1", accuracy=9), fighter(), (1,), (1, 0, 0, 1, 0)),
        (move(0, effect="attack_down1"), fighter(conditions=["mist"]), (1,), (1, 0, 0, 0, 0)),
        (move(0, SPARK, "paralyze"), fighter(types=(GROUND,)), (1,), (0, 0, 0, 0, 0)),
        (move(0, SPARK, "paralyze"), fighter(types=(GRASS,)), (1,), (1, 0, 0, HIT, 0)),
        (move(0, effect="poison"), fighter(), (1,), (0, 0, 0, 0, 0)),
        (move(0, effect="sleep"), fighter(status="burn"), (1,), (1, 0, 0, 0, 0)),
    ],
)
def test_special_moves(used, foe, hp, expected):
    assert outlook(used, foe, hp)[:5] == expected


@seeded
@given(moves, fighters, fighters)
def test_the_mean_and_the_most_are_those_of_every_roll(used, attacker, foe):
    critical = odds.critical_chance(RULES, used, attacker)
    hits = [2, 2, 2, 3, 3, 3, 4, 5] if used.effect == "two_to_five_attacks" else [1]
    tops = [damage.top_damage(RULES, used, attacker, foe, crit) for crit in (False, True)]
    plain, lucky = ([damage.rolled(top, roll) * n for roll in damage.ROLLS for n in hits] for top in tops)
    found = outlook(used, foe, attacker=attacker)
    mean = HIT * ((1 - critical) * fmean(plain) + critical * fmean(lucky))
    assert (found.expected_damage, found.max_crit_damage) == (pytest.approx(mean), max(plain + lucky))


@pytest.mark.parametrize(
    ("effect", "hp", "turns"),
    [("", 300, 1), ("charge", 300, 2), ("fly", 1, 2), ("hyper_beam", 300, 1 + HIT), ("hyper_beam", 1, 1)],
)
def test_damage_per_turn_counts_the_turns_that_a_move_takes(effect, hp, turns):
    found = outlook(move(effect=effect), hp=(hp,))
    assert damage_per_turn(move(effect=effect), found) == pytest.approx(found.expected_damage / turns)


@pytest.mark.parametrize(
    ("used", "foe", "chance"),
    [
        (move(effect="burn_side1"), fighter(), 26 / 256),
        (move(effect="burn_side1"), fighter(status="sleep"), 0),
        (move(effect="paralyze_side2"), fighter(types=(PLAIN,)), 0),
        (move(effect="poison_side1"), fighter(), 0),
        (move(effect="speed_down_side"), fighter(status="sleep"), 85 / 256),
        (move(0, effect="sleep"), fighter(), 1),
        (move(), fighter(), 0),
    ],
)
def test_an_effect_has_no_chance_against_a_foe_that_it_cannot_touch(used, foe, chance):
    assert effect_chance(RULES, used, outlook(used, foe), Target((foe,), (100,))) == chance * HIT


def test_critical_rates():
    rates = [
        odds.critical_chance(RULES, move(name=name), fighter(conditions=conditions))
        for conditions in ([], ["focused"])
        for name in ("Hit", "Keen")
    ]
    assert rates == [50 / 256, 255 / 256, 12 / 256, 100 / 256]


def test_accuracy():
    chance, high = partial(odds.accuracy_chance, RULES), fighter(conditions=["out_of_reach"])
    assert chance(move(accuracy=200), fighter(accuracy=-1), fighter(evasion=2)) == 66 / 256
    assert chance(move(), fighter(accuracy=6), fighter()) == HIT
    assert chance(move(accuracy=9), fighter(conditions=["sure_aim"]), fighter()) == 1
    assert [chance(move(), fighter(), high), chance(move(), fighter(99), high)] == [0, HIT]
    assert chance(move(effect="swift"), fighter(accuracy=-6), high) == 1


@seeded
@given(
    st.sampled_from([(256, 12), (201, 8), (151, 12)]), st.integers(0, 255), st.integers(11, 700), st.data()
)
def test_the_chance_to_catch_is_a_count_of_both_rolls(ball, rate, max_hp, data):
    (rolls, divisor), hp = ball, data.draw(st.integers(1, max_hp))
    weakness = max_hp * 255 // divisor // max(1, hp // 4)
    second = fmean(roll <= weakness for roll in range(256))
    for status, bonus in ((None, 0), ("burn", 12), ("sleep", 25)):
        counted = fmean(1 if roll < bonus else second * (roll - bonus <= rate) for roll in range(rolls))
        found = odds.catch_chance(ItemEffect(roll=rolls, divisor=divisor), rate, hp, max_hp, status)
        assert found == pytest.approx(counted)
    assert odds.catch_chance(ItemEffect(sure=True), rate, hp, max_hp, None) == 1


def test_escape_and_flight():
    assert [odds.escape_chance(20, 80, tries) for tries in (0, 1, 9)] == [33 / 256, 63 / 256, 1]
    assert odds.escape_chance(80, 80, 0) == odds.escape_chance(1, 3, 0) == 1
    moods = [(False, False), (True, False), (False, True)]
    assert [odds.flight_chance(40, *mood) * 256 for mood in moods] == [80, 20, 160]
    assert odds.flight_chance(128, True, False) == 1


def test_stats():
    assert [staged(100, -1), staged(2, -6), staged(300, 6)] == [66, 1, 999]
    stats = Stats(100, 100, 100, 999)
    assert (with_status_penalty(stats, "burn").attack, with_status_penalty(stats, "paralysis").speed) == (
        50,
        25,
    )
    assert with_badges(stats, frozenset({"attack", "special"})) == (112, 100, 100, 999)


@seeded
@given(st.integers(11, 703))
def test_the_bar_never_shrinks_as_hp_grows_and_is_empty_only_at_none(max_hp):
    bars = [bar_pixels(hp, max_hp) for hp in range(max_hp + 1)]
    assert bars == sorted(bars)
    assert (bars.count(0), bars[-1]) == (1, BAR_PIXELS)
