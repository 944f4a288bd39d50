"""Each fixed rule on the cartridge itself, on and off, with the figures that the player is given."""

import pytest

from cyoa_agent import Game
from cyoa_agent.games.gen1.mechanics.damage import critical_chance
from cyoa_agent.games.gen1.state.battle import active_pokemon
from cyoa_agent.games.identify import load_cartridge
from cyoa_agent.support.errors import UserError
from tests.support.battles import battle, foe_hp, row, said
from tests.support.changed import changed_copy
from tests.support.scenes import mon

CRITICAL_ROLL, CRITICAL_COMPARED, ACCURACY_TEST, RANDOM_RETURNS = 0x3E07D, 0x3E086, 0x3E5F2, 0x3E69
BOTH = pytest.mark.parametrize("rules", ["original", "fixed"])


def fight(rom, rules, *arguments, **setting):
    """The scene is set on the original, and its state is loaded into the cartridge under those rules."""
    with battle(rom, *arguments, **setting) as game:
        game.commit()
        return Game.restore(game.cartridge.with_rules(rules), game.checkpoint(), ())


def registers(game):
    return game.backend.console.emulator._pyboy.register_file


@pytest.mark.parametrize(
    ("rules", "species", "expected"),
    [
        ("original", "Snorlax", [15, 120, 3, 28]),
        ("fixed", "Snorlax", [15, 120, 60, 255]),
        ("fixed", "Electrode", [70, 255, 255, 255]),
    ],
)
def test_focus_energy(red, rules, species, expected):
    """The game's threshold for its roll, out of 256: for Swift and Slash, and again when focused."""
    party = [mon(species, 5, "Swift", "Slash", "FocusEnergy")]
    with fight(red, rules, "Onix", 40, "Splash", party=party) as game:
        thresholds, stated = [], []
        game.backend.console.emulator.hook(
            CRITICAL_COMPARED, lambda _: thresholds.append(registers(game).B), None
        )
        moves = {move.name: move for move in game.cartridge.moves.values()}
        for name in ("Swift", "Slash", "FocusEnergy", "Swift", "Slash"):
            own = active_pokemon(game.backend.ctx.state, "own")
            if moves[name].power:
                chance = critical_chance(game.cartridge.battle_rules, moves[name], own.combatant)
                stated.append(256 * chance)
            game.choose(f"fight:{name}")
        assert thresholds == stated == expected


@pytest.mark.parametrize(("rules", "word"), [("original", "rarer"), ("fixed", "likelier")])
def test_dire_hit_says_what_it_does(red, rules, word):
    with fight(red, rules, "Onix", 4, bag={"DireHit": 1}) as game:
        assert word in row(game, "use:DireHit").label


def rig_accuracy_rolls(game, roll):
    """The random number that follows each accuracy test is `roll`."""
    testing = []

    def rig(_):
        if testing:
            registers(game).A = roll
            testing.clear()

    game.backend.console.emulator.hook(ACCURACY_TEST, testing.append, True)
    game.backend.console.emulator.hook(RANDOM_RETURNS, rig, None)


@BOTH
def test_the_one_in_256_miss(red, rules):
    with fight(red, rules, "Snorlax", 30, "Scratch", party=[mon("Chansey", 30, "Pound")]) as game:
        stated = game.decision().view.battle.attacks[0][0].hit_chance
        rig_accuracy_rolls(game, 255)
        misses = said(game.choose("fight:Pound")).count("missed")
        assert (stated, misses) == ((1, 0) if rules == "fixed" else (255 / 256, 2))


@BOTH
@pytest.mark.parametrize(("roll", "misses"), [(190, 0), (191, 2)])
def test_a_less_accurate_move_keeps_its_chance(red, rules, roll, misses):
    with fight(red, rules, "Snorlax", 30, "Slam", party=[mon("Chansey", 50, "Slam")]) as game:
        assert game.decision().view.battle.attacks[0][0].hit_chance == 191 / 256
        rig_accuracy_rolls(game, roll)
        assert said(game.choose("fight:Slam")).count("missed") == misses


@BOTH
def test_ghost_against_psychic(red, rules):
    with fight(red, rules, "Hypno", 40, "Splash", party=[mon("Gengar", 40, "Lick")]) as game:
        stated, before = game.decision().view.battle.attacks[0][0], foe_hp(game)
        words = said(game.choose("fight:Lick"))
        factor = 2 if rules == "fixed" else 0
        assert ("super effective" if factor else "doesn't affect") in words
        assert stated.effectiveness == factor
        assert stated.min_damage <= before - foe_hp(game) <= stated.max_crit_damage
        assert ("Ghost", "Psychic", factor) in game.decision().view.dex.type_chart


@pytest.mark.parametrize("version", ["red", "blue"])
def test_only_a_copy_is_changed_and_only_in_three_places(request, version):
    rom = request.getfixturevalue(version)
    original = load_cartridge(rom)
    fixed = original.with_rules("fixed")
    assert original.data == rom.read_bytes()
    changed = {
        at >> 8 for at, pair in enumerate(zip(original.data, fixed.data, strict=True)) if len({*pair}) > 1
    }
    assert changed == {0x3E0, 0x3E5, 0x3E6}  # The chart's row and the accuracy test lie close together.
    assert (fixed.sha1, fixed.patches, original.patches) == (
        original.sha1,
        {"focus_energy", "sure_hits"},
        set(),
    )


def test_a_routine_that_is_changed_in_an_unknown_way_is_not_overwritten(red, tmp_path):
    cartridge = load_cartridge(changed_copy(red, tmp_path / "x.gb", (CRITICAL_ROLL + 4, [0x0F])))
    assert "figures may be wrong, since its code differs in CriticalHitTest" in cartridge.edition.notice
    with pytest.raises(UserError, match="CriticalHitTest"):
        cartridge.with_rules("fixed")
