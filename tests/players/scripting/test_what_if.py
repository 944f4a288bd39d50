"""What a script is told beyond the present figures. Each what-if is then done in the game, and compared."""

import pickle
import re
from functools import partial
from random import Random

import pytest

from battle_sandbox.containers import load_memory
from cyoa_agent import Game
from cyoa_agent.games.gen1.state.battle import active_pokemon
from cyoa_agent.players.scripting.check import check
from cyoa_agent.players.scripting.convert import answer, script_input
from cyoa_agent.players.scripting.mock_battles import standard_battles
from cyoa_agent.players.scripting.player import BattleScript
from tests.support import gen3_battles as gen3
from tests.support.battles import HP, STATUS, Ringside, battle, poke, said, set_foe_moves
from tests.support.scenes import mon

ATTACK_AT = 17
PRELUDE = """
me, foe = battle.me, battle.foe
def of_move(m):
    return m.name, m.min_damage, m.max_damage, m.max_crit_damage, m.hit_chance, m.ko_chance, m.first_chance
def figures(m):
    threats = m.first_chance, m.threat, m.max_threat, m.max_crit_threat, m.faint_chance
    moves = [of_move(each) for each in m.moves + m.foe_moves]
    return m.hp, m.status, m.stages, sorted(m.conditions), m.stats_now, threats, moves
"""


def run(sandbox, decision, source):
    return sandbox.decide(source, script_input(decision), answer=partial(answer, decision))


@pytest.fixture
def value(sandbox):
    """Of an expression in a script."""

    def of(game, expression):
        decision = game.decision() if isinstance(game, Game) else game
        result = run(sandbox, decision, f"{PRELUDE}battle.memory['v'] = {expression}\nbattle.ask()")
        assert not result.error
        return load_memory(result.memory)["v"]

    return of


def until_it_works(game, value, row, what_if, foe_moves):
    """The figures that were foretold, and those of the next decision at which the row has had its effect."""
    for _ in range(20):
        foretold, before = value(game, f"figures(me.what_if({what_if}))"), _state(game)
        foe_moves()
        game.choose(row)
        if _state(game) != before:
            return foretold, value(game, "figures(me)")
    raise AssertionError(f"{row} never worked")


def _state(game):
    view = game.decision().view
    foe, own = view.battle.foe, view.battle.matchups[view.battle.active]
    return foe.stages, foe.status, foe.conditions, own.stages, own.conditions, view.party[0].status, view.bag


BAG = dict.fromkeys(("XAttack", "XDefend", "XSpeed", "XSpecial", "XAccuracy", "DireHit", "GuardSpec"), 9)
BAG |= {"FullHeal": 9, "FullRestore": 9, "Potion": 9}
FOES_MOVES = {
    "Growl": "stages={'attack': -1}",
    "Screech": "stages={'defense': -2}",
    "StringShot": "stages={'speed': -1}",
    "Agility": "foe_stages={'speed': 2}",
    "Amnesia": "foe_stages={'special': 2}",
    "Reflect": "foe_conditions=['reflect']",
    "ThunderWave": "status='paralysis'",
}


def on_red(red, *moves, **more):
    """A trainer's Pokémon has known DVs, so the foe's stats are stated exactly."""
    party = [mon("Mew", 22, "Splash", *moves), mon("Onix", 30)]
    return battle(red, "Gambler", 1, "Splash", party=party, **{"bag": BAG, "badges": 8} | more)


def true_stats(game, side):
    return active_pokemon(game.backend.ctx.state, side).combatant.stats._asdict()


@pytest.mark.parametrize(
    ("moves", "steps"),
    [
        (("SwordsDance", "Slam", "Surf"), "XAttack SwordsDance XSpecial XSpeed XAccuracy DireHit XDefend"),
        (("ThunderWave", "StringShot", "Reflect"), "ThunderWave XAttack StringShot Reflect foe:Agility"),
        (
            ("Slam", "Growl", "Agility"),
            "XAttack foe:ThunderWave foe:Growl Agility foe:Amnesia FullHeal Growl",
        ),
    ],
)
def test_each_what_if_comes_true_on_red(red, value, moves, steps):
    with on_red(red, *moves) as game:
        for step in steps.split():
            do_on_red(game, value, step)


def do_on_red(game, value, step):
    by_foe, _, name = step.rpartition(":")
    row = "fight:Splash" if by_foe else f"use:{name}" if name in BAG else f"fight:{name}"
    foe_moves = partial(set_foe_moves, game, name if by_foe else "Splash")
    seen = game.backend.harness_state.get("foe_moves", {})
    key = game.backend.ctx.battle_model.foe_identity()
    game.backend.harness_state.set("foe_moves", {key: [*{*seen.get(key, ()), "Splash", "Slam", "Surf"}]})
    if by_foe:  # A move that is seen for the first time would change which others are likely.
        game.backend.harness_state.add("met:moves", name)
        game.backend.harness_state.set("foe_moves", {key: ["Splash", "Slam", "Surf", name]})
    foe_moves()
    foretold, found = until_it_works(game, value, row, FOES_MOVES[name] if by_foe else repr(name), foe_moves)
    assert foretold == found, step
    assert value(game, "me.stats_now, foe.stats_now") == (true_stats(game, "own"), true_stats(game, "foe"))


@pytest.mark.acceptance
def test_what_ifs_in_any_order_come_true_on_red(red, value):
    moves = ["SwordsDance", "Agility", "Amnesia", "Growl", "Screech", "StringShot", "DoubleTeam", "Barrier"]
    for seed in range(25):
        dice = Random(seed)
        own = [*dice.sample(moves, 2), "ThunderWave"]
        with on_red(red, *own, badges=dice.randrange(9), luck=seed) as game:
            steps = [*own, *list(BAG)[:6], *(f"foe:{name}" for name in FOES_MOVES)]
            for step in dice.sample(steps, 8):
                do_on_red(game, value, step)
            if game.decision().view.party[0].status:
                do_on_red(game, value, dice.choice(["FullHeal", "FullRestore"]))


def test_the_hits_and_the_order_after_two_boosts_are_as_foretold(red, value):
    with battle(red, "Gambler", 1, "Splash", party=[mon("Onix", 12, "Swift")], bag=BAG) as game:
        after = "me.what_if('XSpeed', 'XSpeed', 'XAttack', 'XDefend')"
        now, then = (value(game, f"{who}.first_chance, of_move({who}.moves[0])") for who in ("me", after))
        assert (now[0], then[0]) == (0, 1) and then[1][1] > now[1][2]
        for item in ("XSpeed", "XSpeed", "XAttack", "XDefend"):
            game.choose(f"use:{item}")
        ringside = Ringside(game)
        set_foe_moves(game, "Swift")
        game.choose("fight:Swift")
        first = ringside.hits[0]
        assert (first.by_foe, first.critical) == (False, False)
        assert then[1][1] <= first.damage <= then[1][2]


def test_a_switch_and_then_a_boost_or_a_potion_come_true_on_red(red, value):
    with on_red(red, "Slam") as game:
        game.choose("use:XAttack")
        poke(game, "party_data", 44 + HP, 0, 9)
        onix, boosted = value(
            game, "figures(battle.bench[0]), figures(battle.bench[0].what_if('XSpeed', 'Potion'))"
        )
        game.choose("switch:Onix")
        assert value(game, "figures(me)") == onix
        game.choose("use:XSpeed")
        game.choose("use:Potion")
        assert value(game, "figures(me)") == boosted


def test_a_burn_is_as_foretold(red, value):
    with on_red(red, "Ember") as game:
        game.choose("fight:Splash")
        foretold = value(
            game, "me.what_if('Ember').max_threat, [of_move(m) for m in me.what_if('Ember').foe_moves]"
        )
        while not game.decision().view.battle.foe.status:
            poke(game, "foe_fighter", HP, 0, 50)
            poke(game, "own_fighter", 25 + 1, 9)
            game.choose("fight:Ember")
        assert value(game, "me.max_threat, [of_move(m) for m in me.foe_moves]") == foretold
        assert value(game, "foe.stats_now") == true_stats(game, "foe")


def test_no_answer_depends_on_a_hidden_fact(red, value):
    everything = "figures(me.what_if('XAttack', foe_status='burn')), foe.stats_now, battle.species('Mewtwo')"
    with on_red(red, "Slam") as game:
        before = value(game, everything)
        set_foe_moves(game, "Explosion", "Fissure")
        poke(game, "foe_fighter", ATTACK_AT, *[1, 200] * 4)
        assert value(game, everything) == before
        assert before[2] is None


def test_the_facts_of_red(red, value):
    with battle(
        red, "Gyarados", 30, "Splash", party=[mon("Mew", 50, "SwordsDance", "Rest")], bag=BAG
    ) as game:
        assert value(game, "foe.base_stats, battle.species('gyarados').types, foe.last_move") == (
            {"hp": 95, "attack": 125, "defense": 79, "speed": 81, "special": 100}, ["Water", "Flying"], None,
        )  # fmt: skip
        assert value(game, "me.stats['special_defense'], me.base_stats['hp']") == (105, 100)
        chart = "[battle.effectiveness(each, foe) for each in ('Electric', 'ground', me.moves[0])]"
        assert value(game, chart) == [4, 0, 1]
        items = "{str(i): (i.heals, len(i.cures), i.raises) for i in battle.bag}"
        stated = value(game, items)
        assert [stated[name] for name in ("Potion", "FullRestore", "XDefend")] == [
            (20, 0, ""), (999, 5, ""), (0, 0, "defense"),
        ]  # fmt: skip
        assert value(game, "[(m.own_stages, m.heals) for m in me.moves]") == [({"attack": 2}, 0), ({}, 1)]
        for move in ("Growl", "Splash", "Growl"):
            set_foe_moves(game, move)
            game.choose("fight:SwordsDance")
            assert value(game, "foe.last_move") == move


def test_a_move_that_dodges_lets_the_foe_hit_once_in_its_two_turns(red, value):
    party = [mon("Mew", 70, "Dig", "Fly", "SkullBash")]
    with battle(red, "Cloyster", 70, "DragonRage", party=party) as game:
        assert value(game, "[move.dodges for move in me.moves]") == [True, True, False]
        for move, hits in (("Dig", 1), ("Fly", 1), ("SkullBash", 2)):
            before = value(game, "me.hp")
            game.choose(f"fight:{move}")
            assert before - value(game, "me.hp") == 40 * hits


def test_a_fast_foes_critical_hits_do_not_lift_the_threat_above_the_most(red, value):
    with battle(red, "Electrode", 50, "Swift", party=[mon("Snorlax", 60, "Splash")]) as game:
        game.backend.harness_state.set("foe_moves", {"Electrode 50 0": ["Splash", "Growl", "Leer"]})
        game.choose("fight:Splash")
        name, mean = value(game, "me.threat_move.name, me.threat_move.expected_damage")
        threat, most, with_crit = value(game, "me.threat, me.max_threat, me.max_crit_threat")
        assert name == "Swift" and threat == most < mean < with_crit


def test_turns_asleep_are_counted_on_both_sides_and_survive_a_resume(red, value):
    with battle(red, "MrMime", 5, "Spore", party=[mon("Snorlax", 60, "Spore", "Splash")]) as game:
        set_foe_moves(game, "Splash")
        game.choose("fight:Spore")
        counts = []
        for turns_left in (7, 6, 5):
            poke(game, "foe_fighter", STATUS, turns_left)
            counts.append(value(game, "foe.turns_asleep"))
            game.choose("fight:Splash")
        assert counts == [1, 2, 3]
        game.commit()
        with Game.restore(game.cartridge, game.checkpoint(), ()) as resumed:
            assert value(resumed, "foe.turns_asleep") == 4
        poke(game, "foe_fighter", STATUS, 1)
        game.choose("fight:Splash")
        game.choose("fight:Spore")
        assert value(game, "foe.turns_asleep if foe.status else 1") == 1
        poke(game, "own_fighter", STATUS, 7)
        game.choose("fight")
        assert value(game, "me.turns_asleep") == 1


def test_turns_confused_are_counted_on_both_sides(red, value):
    with battle(red, "Chansey", 60, "ConfuseRay", party=[mon("Chansey", 50, "ConfuseRay")]) as game:
        heard, longest = "", [0, 0]
        for _ in range(10):
            heard += " " + said(game.choose("fight:ConfuseRay"))
            told = value(game, "[(each.turns_confused, 'confused' in each.conditions) for each in (me, foe)]")
            for side, name in enumerate(("! CHANSEY", "Enemy CHANSEY")):
                since = heard.rpartition(f"{name} became confused")[2]
                assert told[side][0] == since.count(f"{name} is confused") * told[side][1]
                longest[side] = max(longest[side], told[side][0])
        assert min(longest) > 0


def test_the_foes_disabled_move_is_the_one_that_the_game_named(red, value):
    with battle(red, "Snorlax", 50, "Splash", party=[mon("Slowpoke", 5, "Disable")]) as game:
        assert value(game, "foe.disabled_move") is None
        assert any("SPLASH was disabled" in said(game.choose("fight:Disable")) for _ in range(15))
        assert value(game, "foe.disabled_move") == "Splash"


def test_experience_and_the_size_of_the_team_outlast_a_knockout(red, value):
    with battle(red, "Brock", 1, party=[mon("Mewtwo", 50, "Psychic", "Splash")]) as game:
        facts = "me.experience, me.to_next_level, me.traded, battle.foes_left, battle.team_size"
        assert value(game, facts) == (156_250, 9_563, False, 2, 2)
        gained = int(re.search(r"gained (\d+)", said(game.choose("fight:Psychic")))[1])
        assert value(game, facts) == (156_250 + gained, 9_563 - gained, False, 1, 2)


def test_a_script_reads_what_the_game_said_in_the_last_round(red, sandbox):
    script = BattleScript(
        {"source": "print(battle.last_round, end='')\nbattle.fight('Splash')"}, sandbox=sandbox
    )
    with battle(red, "Rattata", 3, "Growl", party=[mon("Snorlax", 60, "Splash")]) as game:
        heard = ""
        for _ in range(3):
            choice = script.choose(game.decision())
            assert choice.reasoning == heard
            script.on_outcome(outcome := game.choose(choice.action))
            assert "GROWL" in (heard := said(outcome))


def test_a_view_can_still_be_sent_to_another_process(red):
    with on_red(red) as game:
        assert pickle.loads(pickle.dumps(game.decision().view)).battle == game.decision().view.battle


def test_a_lowered_stat_is_as_foretold_on_the_practice_cartridge(practice, value):
    with Game.open(practice) as game:
        dice = Random(1)
        while game.decision().kind != "battle":
            game.choose(dice.choice([row for row in game.decision().rows if not row.value]).id)
        [move] = value(game, "[m.name for m in me.moves if m.foe_stages]")
        foretold = value(
            game, f"[of_move(m)[:4] for m in me.what_if({move!r}).foe_moves + me.what_if({move!r}).moves]"
        )
        own_stages = value(game, "me.stages")
        game.choose(f"fight:{move}")
        undone = {stat: own_stages[stat] - now for stat, now in value(game, "me.stages").items()}
        moves = f"me.what_if(stages={undone}).foe_moves + me.what_if(stages={undone}).moves"
        assert sorted(value(game, f"[of_move(m)[:4] for m in {moves}]")) == sorted(foretold)
        assert value(game, "foe.stats_now != foe.stats")
        assert value(
            game, "foe.last_move in me.foe_moves and battle.species(foe).base_stats == foe.base_stats"
        )


def on_firered(party, **facts):
    game = gen3.battle(party, "Machamp", 40, **facts)
    gen3.set_move(game, 1, "Splash")
    game.choose("fight:Splash")
    return game


@pytest.mark.parametrize(
    ("moves", "steps"),
    [
        (("DragonDance", "ThunderWave", "Slam"), "DragonDance XAttack ThunderWave"),
        pytest.param(
            ("CalmMind", "RainDance", "Surf"),
            "CalmMind XSpecial RainDance XSpeed DireHit",
            marks=pytest.mark.acceptance,
        ),
        pytest.param(
            ("Reflect", "Tickle", "Slam"), "Tickle XAccuracy XDefend Reflect", marks=pytest.mark.acceptance
        ),
    ],
)
def test_each_what_if_comes_true_on_firered(value, moves, steps):
    with on_firered([gen3.mon("Lapras", 40, "Splash", *moves)], bag=BAG) as game:
        for name in steps.split():
            row = f"use:{name}" if name in BAG else f"fight:{name}"
            foretold = value(game, f"figures(me.what_if({name!r}))")
            assert foretold != value(game, "figures(me)")
            game.choose(row)
            assert foretold == value(game, "figures(me)"), name


def test_a_switch_counts_intimidate_and_sleep_is_counted_on_firered(value):
    with on_firered([gen3.mon("Lapras", 40, "Splash"), gen3.mon("Gyarados", 40, "Spore")]) as game:
        foretold = value(game, "figures(battle.bench[0])")
        game.choose("switch:Gyarados")
        assert value(game, "figures(me), foe.stages['attack'], foe.last_move") == (foretold, -1, "Splash")
        game.choose("fight:Spore")
        gen3.poke(game, 1, status=5)
        first = value(game, "foe.turns_asleep")
        game.choose("fight:Spore")
        assert (first, value(game, "foe.turns_asleep")) == (1, 2)


def test_confusion_disable_and_experience_are_told_on_firered(value):
    with on_firered([gen3.mon("Lapras", 40, "Splash", "ConfuseRay", "Disable")]) as game:
        facts = "me.experience, me.to_next_level, battle.team_size, foe.disabled_move, foe.turns_confused"
        assert value(game, facts) == (80_000, 6_151, 1, None, 0)
        assert "is confused" in said(game.choose("fight:ConfuseRay"))
        assert value(game, "foe.turns_confused") == 1
        assert any("SPLASH was disabled" in said(game.choose("fight:Disable")) for _ in range(15))
        assert value(game, "foe.disabled_move") == "Splash"


WILD = standard_battles()["wild"][0]


def test_a_mock_battle_has_a_last_round(sandbox):
    source = "assert 'used TACKLE!' not in battle.last_round\nbattle.ask()"
    assert "AssertionError" in check(source, sandbox).first_error


def test_the_mock_battles_answer_too(value):
    bite, boosted, twice = value(
        WILD,
        "[m.moves[0].max_damage for m in (me, me.what_if('x attack'), me.what_if('XAttack', 'XAttack'))]",
    )
    assert bite < boosted < twice
    assert value(WILD, "me.what_if(status='paralysis').first_chance, me.what_if('Potion', hp=-4).hp") == (
        0,
        0,
    )
    assert value(WILD, "me.what_if(foe_hp=1).best_move.ko_chance, me.what_if(hp=1).faint_chance") == (1, 1)
    assert value(WILD, "me.threat_move.type, battle.effectiveness('Water', foe)") == ("Fire", 2)


@pytest.mark.parametrize(
    ("source", "says"),
    [
        ("me.what_if('XAtack')", "not in the bag or a move of SHELLBY's; check first; nearest: XAttack"),
        ("me.what_if(battle.party[1])", "for a switch, ask that member"),
        ("me.what_if(stages={'atack': 1})", "no stat 'atack'; nearest: attack"),
        ("me.what_if(stages={'attack': 1.5})", "dict of whole numbers"),
        ("me.what_if(foe_status='asleep')", "nearest: sleep"),
        ("me.what_if(conditions='reflect')", "as a list"),
        ("me.what_if(hp='full')", "HP as a number"),
        ("if battle.turn > 9: me.what_if(foe_stage={})", "what_if() has no 'foe_stage'; nearest: foe_stages"),
        ("if battle.turn > 9: me.what_if().threat_move.max_dmg", "move has no 'max_dmg'"),
        ("if battle.turn > 9: battle.species('Onix').base", "species has no 'base'; nearest: base_stats"),
        ("battle.memory.setdefault('m', me).foe_moves", "is from an earlier decision; use battle.party[0]"),
        ("battle.effectiveness(foe, me)", "takes a move or a type"),
        ("[me.what_if(hp=n, foe_hp=m) for n in range(20) for m in range(20)]", "more than 200 different"),
    ],
)
def test_a_mistaken_question_is_explained(sandbox, source, says):
    report = check(f"me, foe = battle.me, battle.foe\n{source}\nbattle.ask()", sandbox)
    assert not report.passed and says in report.text()
