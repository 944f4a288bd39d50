"""Random battles: no row stalls or fails, and the arithmetic holds every hit that the cartridge deals."""

import random
from collections import Counter

import pytest

from cyoa_agent.games.gen1.mechanics import damage
from cyoa_agent.games.identify import load_cartridge
from tests.support.battles import Ringside, begin, is_played, set_foe_moves
from tests.support.scenes import mon, scene, text, write

MAX_DECISIONS = 60
TEAMS = {"Youngster": 13, "Lass": 18, "Hiker": 14, "Psychic": 4, "CooltrainerF": 8, "Tamer": 6}
TEAMS |= {"Channeler": 24, "Erika": 1, "Koga": 1, "Sabrina": 1, "Lorelei": 1, "Agatha": 1, "Lance": 1}
SHIFT_STYLE = 0x81
ROLES = ("ball", "heal", "cure", "revive", "pp", "boost", "doll", "flute", "stone")


def random_member(dice, cartridge, level):
    moves = [
        move.name for move in dice.sample(list(cartridge.moves.values())[:-1], dice.choice([1, 3, 4, 4]))
    ]
    return mon(
        dice.choice(list(cartridge.species.values())).name,
        max(2, min(99, level + dice.randint(-8, 12))),
        *moves,
        pp=dice.choice([None, None, None, 1, 2]),
        status=dice.choice([0] * 12 + [2, 8, 16, 32, 64]),
        nearly=dice.random() < 0.5,
    )


def random_battle(rom, dice):
    cartridge, trainer = load_cartridge(rom), dice.random() < 0.4
    level = dice.randint(20, 55) if trainer else dice.randint(3, 95)
    items = [
        item.name for item in cartridge.items.values() if item.role in ROLES and item.name != "SafariBall"
    ]
    game = scene(
        rom,
        "ViridianCity",
        party=[random_member(dice, cartridge, level) for _ in range(dice.randint(1, 6))],
        bag={name: dice.randint(1, 2) for name in dice.sample(items, dice.randint(0, 12))},
        badges=dice.randint(0, 8),
        luck=dice.randrange(100),
    )
    if dice.random() < 0.3:
        write(game, "options", SHIFT_STYLE)
    ringside = Ringside(game)
    if trainer:
        opponent = dice.choice(list(TEAMS))
        begin(game, opponent, dice.randint(1, TEAMS[opponent]))
    else:
        begin(game, dice.choice(list(cartridge.species.values())).name, level)
        if game.decision().view.battle and dice.random() < 0.7:
            set_foe_moves(game, *random_member(dice, cartridge, level).moves)
    return game, ringside


def random_answer(dice, decision):
    row = dice.choices(decision.rows, [{"fight": 12, "run": 0.5}.get(row.verb, 1) for row in decision.rows])[
        0
    ]
    if row.value and row.value.kind == "name":
        return row.id, "Zed"
    return row.id, dice.choice(row.value.options) if row.value else None


def brawl(rom, seeds):
    """The hits seen, and how often each verb was taken."""
    hits, taken = [], Counter()
    for seed in seeds:
        dice = random.Random(seed)
        game, ringside = random_battle(rom, dice)
        with game:
            for _ in range(MAX_DECISIONS):
                if (decision := game.decision()).kind == "overworld":
                    assert not game.backend.harness_state.get("battle"), seed
                    break
                before = text(game)
                assert len({row.id for row in decision.rows}) == len(decision.rows), (seed, before)
                outcome = game.choose(*random_answer(dice, decision))
                assert is_played(outcome), (seed, before, outcome)
                taken[outcome.action.partition(":")[0]] += 1
        hits += ringside.hits
    return hits, taken


def check_hits(rom, hits):
    """Gives the hits whose damage came from the formula."""
    rules = load_cartridge(rom).battle_rules
    for hit in hits:
        if hit.move.effect == "ohko":
            assert hit.damage >= hit.defender_hp, hit
        elif hit.rolled:
            top = damage.top_damage(rules, hit.move, hit.attacker, hit.defender, hit.critical)
            assert hit.damage in {damage.rolled(top, roll) for roll in damage.ROLLS}, hit
            high = damage.top_damage(rules, hit.move, hit.attacker, hit.defender, hit.critical)
            low = damage.rolled(high, damage.ROLLS[0])
            assert low <= hit.damage <= high, hit
        elif span := damage.fixed_range(rules, hit.move, hit.attacker.level, hit.defender_hp):
            foes_psywave = hit.by_foe and span[0] < span[1]  # It alone can do nothing.
            assert span[0] - foes_psywave <= hit.damage <= span[1], hit
    return [hit for hit in hits if hit.rolled and hit.move.effect != "ohko"]


@pytest.fixture(params=["red", "yellow"])
def rom(request):
    return request.getfixturevalue(request.param)


def test_a_few_random_battles(rom):
    hits, _ = brawl(rom, range(6))
    assert {hit.by_foe for hit in check_hits(rom, hits)} == {False, True}


@pytest.mark.soak
def test_thousands_of_random_decisions_and_hits(rom):
    hits, taken = brawl(rom, range(6, 306))
    kinds = Counter((hit.by_foe, hit.critical) for hit in check_hits(rom, hits))
    print(
        f"{taken.total()} decisions {dict(taken)}; {kinds.total()} hits, by (foe's, critical): {dict(kinds)}"
    )
    assert taken.total() >= 3000
    assert {"fight", "switch", "use", "throw", "run", "stay"} <= set(taken)
    assert kinds.total() >= 1000
    assert len(kinds) == 4
    assert min(kinds.values()) >= 50
