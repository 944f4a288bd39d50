"""What a script is told: it rests on no hidden fact, and the cartridge bears it out."""

import random
from collections import Counter, defaultdict
from statistics import fmean, stdev

import pytest

from cyoa_agent import Game
from cyoa_agent.players.scripting.convert import script_input
from tests.support.battles import HP, MOVES, OWN_VALUES, PP, STATUS, battle, begin, poke, set_foe_moves
from tests.support.move_loop import repeat_first_move
from tests.support.scenes import mon, refresh, scene, write

MAX_HP, ATTACK, SPEED = 15, 17, 21
FOE_UNMODIFIED, FOE_CONFUSION_TURNS, RANDOM = 0xCD26, 0xD070, 0xFFD3
FOE_GOES_FIRST, PLAYER_GOES_FIRST = 0x3C33D, 0x3C37D
PARTY = [mon("Snorlax", 60, "Growl", "BodySlam", "QuickAttack", "Ember"), mon("Onix", 20)]


def seen(game):
    return script_input(game.decision())


@pytest.mark.parametrize(("opponent", "number"), [("Chansey", 50), ("Lorelei", 1)])
def test_nothing_that_a_script_sees_depends_on_a_hidden_fact(red, opponent, number):
    with battle(red, opponent, number, party=PARTY) as game:
        game.choose("fight:Growl")
        max_hp = game.backend.ctx.state.word("foe_fighter", MAX_HP)
        poke(game, "foe_fighter", HP, *(max_hp // 2 + 1).to_bytes(2))
        poke(game, "foe_fighter", STATUS, 2)
        before = seen(game)

        set_foe_moves(game, "Explosion", "QuickAttack", "Fissure")
        poke(game, "foe_fighter", HP, *(max_hp // 2 + 2).to_bytes(2))
        poke(game, "foe_fighter", STATUS, 7)  # The turns of sleep that are left.
        poke(game, "foe_fighter", OWN_VALUES, 0xF1, 0x1F)
        poke(game, "foe_fighter", ATTACK, *[1, 200] * 4)
        poke(game, "foe_fighter", PP, 1, 2, 3, 4)
        poke(game, "foe_party_data", 44, 0x15, 0, 9)  # The next Pokémon's species and HP.
        poke(game, "foe_party_data", 44 + MOVES, 1, 2, 3, 4)
        write(game, FOE_UNMODIFIED, *[1, 200] * 4)
        write(game, FOE_CONFUSION_TURNS, 5)
        write(game, RANDOM, 17, 99)
        refresh(game)
        assert seen(game) == before

        poke(game, "foe_fighter", HP, 0, 9)
        assert seen(game) != before


@pytest.mark.parametrize(("species", "level"), [("Victreebel", 29), ("Vileplume", 17), ("Pidgeot", 47)])
def test_a_wild_foe_s_likely_moves_are_those_that_the_game_gave_it(red, species, level):
    """The first two have learned again a move that was pushed out."""
    with battle(red, species, level, party=PARTY) as game:
        likely = [each.move.name for each in game.decision().view.battle.what_if(0).foe_attacks]
        numbers = game.backend.ctx.state.read("foe_fighter", 4, MOVES)
        assert sorted(likely) == sorted(game.cartridge.moves[number].name for number in numbers)


def test_a_script_sees_stages_seen_moves_and_what_they_threaten(red):
    with battle(red, "Rattata", 3, "Surf", party=PARTY) as game:
        before = game.decision().view.battle
        game.choose("fight:Growl")
        after = game.decision().view.battle
        assert (before.foe.seen_moves, after.foe.seen_moves) == ((), ("Surf",))
        assert after.foe.stages["attack"] == -1
        assert after.matchups[1].threat > 3 * before.matchups[1].threat  # Water against Onix.
        _, slam, _, ember = after.attacks[0]
        assert (slam.move.effect, slam.effect_chance) == ("paralysis", 0)  # Not on a foe of the move's type.
        assert (ember.move.effect, ember.effect_chance) == ("burn", pytest.approx(0.1, abs=0.002))
        game.choose("fight:BodySlam")
        begin(game, "Rattata", 3)
        assert game.decision().view.battle.foe.seen_moves == ()


def test_a_full_party_and_box_leave_no_room(red):
    with battle(red, "Rattata", 3, party=[mon("Onix", 9)] * 6) as game:
        assert seen(game)["battle"]["has_room"]
        game.backend.console.memory[game.cartridge.profile.ram["box"]] = 20
        refresh(game)
        assert not seen(game)["battle"]["has_room"]


USES = 10_000
KINDS = ["Slam", "Swift", "Slash", "FuryAttack", "DoubleKick", "Solarbeam", "SeismicToss", "Psywave"]
KINDS += ["HydroPump"]


def stated_and_used(red, name, opponent="Youngster", level=14, count=USES, fair_accuracy=False):
    """A trainer's Pokémon has known DVs, so a script is given its true stats."""
    with battle(red, opponent, 1, party=[mon("Raticate", level, name, "Splash")]) as game:
        stated = game.decision().view.battle.attacks[0][0]
        return stated, repeat_first_move(game, count, name, fair_accuracy)


def observed_over_expected(red, name):
    stated, uses = stated_and_used(red, name)
    hits = fmean(not use.missed for use in uses) / stated.hit_chance
    mean = fmean(use.damage for use in uses) / stated.expected_damage
    print(f"{name}, observed / expected: mean {mean:.3f}, hits {hits:.3f}, damage of a hit {mean / hits:.3f}")
    return mean


@pytest.mark.soak
@pytest.mark.parametrize("name", KINDS)
def test_the_mean_damage_on_the_cartridge_is_the_expected_damage(red, name):
    assert observed_over_expected(red, name) == pytest.approx(1, rel=0.03)


def is_within_sampling_error(values, expected):
    return abs(fmean(values) - expected) < 3 * stdev(values) / len(values) ** 0.5


def hits_over_accuracy(accuracy):
    """The least and the most, over every delay from the damage roll to the check of accuracy.

    The game adds a timer, which ticks every 256 cycles, and a carry to its last number. The damage roll draws
    every 500 cycles until its number, rotated right, is 217 or more.
    """
    dice, sums = random.Random(1), Counter()
    for _ in range(50_000):
        number, cycles = dice.randrange(256), dice.randrange(65_536)
        while True:
            cycles += 500
            number = (number + cycles // 256 + 1) % 256
            if number >> 1 | (number & 1) << 7 >= 217:
                break
        sums[number + cycles // 256 + 1 & 255] += 1
    hits = [sum(n for each, n in sums.items() if (each + delay) % 256 < accuracy) for delay in range(256)]
    return [each / sums.total() * 256 / accuracy for each in (min(hits), max(hits))]


@pytest.mark.soak
def test_slam_does_its_expected_damage_when_its_accuracy_is_checked_with_an_independent_number(red):
    stated, uses = stated_and_used(red, "Slam", "Lorelei", 40, 4 * USES, fair_accuracy=True)
    assert is_within_sampling_error([use.damage for use in uses], stated.expected_damage)
    assert is_within_sampling_error([float(not use.missed) for use in uses], stated.hit_chance)


@pytest.mark.soak
def test_slam_misses_more_often_only_by_as_much_as_the_games_generator_explains(red):
    stated, uses = stated_and_used(red, "Slam", "Lorelei", 40, 4 * USES)
    least, most = hits_over_accuracy(75 * 255 // 100)
    assert least < fmean(not use.missed for use in uses) / stated.hit_chance < most


@pytest.mark.soak
def test_the_chance_of_moving_first_is_calibrated(red):
    """Wild foes of about the player's Speed, some with Quick Attack."""
    dice, by_band = random.Random(1), defaultdict(list)
    with scene(red, "ViridianCity", party=[mon("Onix", 70, "Splash")]) as game:
        cartridge, start = game.cartridge, game.checkpoint()
    for luck in range(400):
        with Game.restore(cartridge, start, ()) as game:
            order = []
            game.backend.console.emulator.hook(FOE_GOES_FIRST, order.append, False)
            game.backend.console.emulator.hook(PLAYER_GOES_FIRST, order.append, True)
            game.backend.console.idle(luck)
            species, level = dice.choice(["Rattata", "Pidgey", "Tauros", "Machop"]), dice.randint(14, 18)
            level *= 1 + (species in ("Tauros", "Machop"))
            begin(game, species, level)
            base = next(each for each in cartridge.species.values() if each.name == species).base["speed"]
            poke(game, "own_fighter", SPEED, 0, (base + dice.randint(-3, 19)) * 2 * level // 100 + 5)
            stated = game.decision().view.battle.attacks[0][0].first_chance
            game.choose("fight:Splash")
            by_band[min(3, int(stated * 4))].append((stated, order[0]))
    for _, pairs in sorted(by_band.items()):
        stated, observed = map(fmean, zip(*pairs, strict=True))
        print(f"{len(pairs)} turns: stated {stated:.2f}, observed {observed:.2f}")
        assert abs(stated - observed) <= 3 * sum(p * (1 - p) for p, _ in pairs) ** 0.5 / len(pairs)
    assert len(by_band) == 4
