"""A guess does nothing that cannot be undone: near names, other verbs and queued rows, on real menus."""

import re
from collections import Counter
from random import Random

import pytest

from cyoa_agent import Game
from cyoa_agent.core.vocabulary import InvalidChoice
from tests.support.battles import battle
from tests.support.field import bag, party, species
from tests.support.late_game import late_scene, place
from tests.support.queues import answer, answers_to, holds_whole, mangled
from tests.support.scenes import GOT_STARTER, HAS_STARTER, STRONG, ids, mon, play, refresh, scene, write

BEAT_SUPER_NERD = (0xD7F6, 0x02)
ASKED_TO_CHOOSE = (0xD74B, 0x02)
LAB_SCENE, DONT_GO_AWAY = 0xD5F0, 6
PRECIOUS = {"MasterBall": 1, "HyperPotion": 6, "RareCandy": 2, "MoonStone": 1, "TM26": 1, "Nugget": 1}
LEARNER = mon("Charmeleon", 32, "Scratch", "Dig", "Ember", "BodySlam", nearly=True)
TEAM = (*STRONG, mon("Zapdos", 50), mon("Clefairy", 20), mon("Spearow", 9), LEARNER)


def power_plant(rom, at, **setting):
    return scene(rom, "PowerPlant", at, **{"bag": {"MasterBall": 1}, **setting})


def far_from_zapdos(rom, **setting):
    return power_plant(rom, (4, 34), **setting)


def beside_zapdos(rom, **setting):
    return power_plant(rom, (4, 10), repel=True, **setting)


def choosing_a_starter(rom):
    game = scene(rom, "OaksLab", (5, 4), flags=[ASKED_TO_CHOOSE])
    write(game, "party", 0, 0xFF)
    write(game, LAB_SCENE, DONT_GO_AWAY)
    for address, mask in (GOT_STARTER, HAS_STARTER):
        write(game, address, game.backend.console.memory[address] & ~mask)
    refresh(game)
    return game


def with_boxed(rom, *names, party=TEAM):
    game = scene(rom, "ViridianPokecenter", party=party, bag=PRECIOUS)
    play(game, f"pc deposit {', '.join(names)}", "pc store Nugget")
    return game


def after(game, *actions):
    play(game, *actions)
    return game


def runs_from_all_but_one_time(decision):
    return None if decision.view.battle.foe.one_time else "run"


def test_a_ball_that_is_queued_for_zapdos_is_kept_for_zapdos(red):
    game = far_from_zapdos(red)
    played = answer(game, "talk:Zapdos", "throw:MasterBall")
    assert game.decision().view.battle.foe.species != "Zapdos"
    assert (played.taken, played.stop.reason, bag(game)) == ([], "battle", {"MasterBall": 1})
    game = far_from_zapdos(red)
    answer(game, "talk:Zapdos", "throw:MasterBall", "keep", script=runs_from_all_but_one_time)
    assert species(game) == ["Mewtwo", "Zapdos"]


@pytest.mark.parametrize("row", ["run?", "fight:Psychic", "Psychic", "use:PokeDoll", "throw", "throw:Master"])
def test_a_queue_does_not_end_a_one_time_encounter_that_the_player_has_not_seen(red, row):
    game = beside_zapdos(red, bag={"MasterBall": 1, "PokeDoll": 1})
    assert answer(game, "talk:Zapdos", row, "fight:Swift").taken == []
    assert game.decision().view.battle.turn == 1


def test_in_a_one_time_encounter_that_it_has_seen_only_whole_names_run(red):
    game = after(beside_zapdos(red, party=[mon("Chansey", 100, "Growl", "Pound")]), "talk:Zapdos")
    assert answer(game, "fight:Growl", "fight:Growl", "Growl", "run").taken == ["fight:Growl"]


def test_the_master_ball_is_not_thrown_after_a_failed_plan(red):
    game = battle(red, "Magneton", 30, "Growl", party=[mon("Chansey", 50, "Growl")], bag={"MasterBall": 1})
    assert answer(game, "fight:Growl", "throw:MasterBall").stop.reason == "battle"
    assert bag(game) == {"MasterBall": 1}


@pytest.mark.parametrize(
    ("row", "caught"), [("throw:Ball", 0), ("use:MasterBall", 0), ("throw:master ball", 1)]
)
def test_the_master_ball_needs_its_verb_and_its_name(red, row, caught):
    game = scene(red, "Route1", bag={"MasterBall": 1})
    answer(game, "hunt", row, "keep")
    assert (len(party(game)), bag(game).get("MasterBall", 0)) == (1 + caught, 1 - caught)


def test_a_queue_does_not_attack_what_a_hunt_was_after(red):
    game = scene(red, "Route1", bag={"PokeBall": 1})
    assert answer(game, "hunt", "fight:Swift", "throw:PokeBall").taken == []


def test_attacks_stop_at_the_prompt_and_go_to_no_later_battle(red):
    game = scene(red, "Route1", (10, 33), party=[LEARNER])
    played = answer(game, "train Charmeleon 40", *["BodySlam"] * 14)
    assert set(played.taken) == {"fight:BodySlam"} and game.decision().kind == "learn-move"
    assert answer(game, "skip", *["fight:Ember"] * 5).taken == ["fight:Ember"]
    assert game.decision().view.battle.turn == 1


def test_a_row_for_the_bag_is_not_used_in_a_battle_on_the_way(red):
    def taken(*rows):
        game = scene(red, "Route1", party=[mon("Mew", 99, "Swift", hp=200)], bag={"Potion": 1})
        return answer(game, "train Mew", *rows).taken

    assert taken("use:Potion", "heal") == taken("take:Potion", "fight:Swift") == []
    assert taken("use:Potion", "fight:Swift") == ["use:Potion", "fight:Swift"]


@pytest.mark.parametrize(
    "written", ["pc release Z", "release Zap", "pc Zapdos", "pc release Zapdos 2", "pc 9 Zapdos"]
)
def test_a_release_needs_its_verb_and_a_whole_name(red, written):
    game = with_boxed(red, "Zapdos")
    with pytest.raises(InvalidChoice):
        game.choose(written)
    play(game, "pc release zapdos")
    assert not any(game.decision().view.boxes)


def test_a_queue_releases_no_namesake_and_confirms_no_warning(red):
    game = with_boxed(
        red, "Pidgey", party=[*STRONG, mon("Pidgey", 40), mon("Pidgey", 3), mon("Mew", 9, "Surf")]
    )
    assert answer(game, "pc deposit Pidgey", "pc release Pidgey").stop.reason == "ambiguous"
    play(game, "pc deposit Mew", "yes")
    assert answer(game, "pc release Mew", "yes").stop.reason == "warning"
    assert [each.species for each in game.decision().view.boxes[0]] == ["Pidgey", "Pidgey", "Mew"]


@pytest.mark.parametrize("row", ["read:Squirtle", "talk:Squirtle", "Squirtle", "starter:Squirt", "starter"])
def test_a_starter_is_not_taken_by_another_verb(red, row):
    game = choosing_a_starter(red)
    assert answer(game, "read", row).taken == [] and not party(game)


@pytest.mark.parametrize("rows", [["bag use:PokeFlute"], ["use PokeFlute"], ["bag", "use:PokeFlute"]])
def test_the_flute_gets_the_stop_that_zapdos_gets(red, rows):
    game = scene(red, "Route16", (27, 10), bag={"PokeFlute": 1})
    assert answer(game, "bag allow cures", *rows).stop.reason == "warning"
    assert game.decision().view.battle is None
    assert (
        answer(beside_zapdos(red, bag={"Potion": 1}), "bag allow cures", "talk:Zapdos").stop.reason
        == "warning"
    )


def test_an_item_ball_does_not_tell_that_it_is_a_pokemon(red):
    balls = [row for row in far_from_zapdos(red, bag={}).decision().rows if row.target.startswith("ItemBall")]
    assert len(balls) == 13 and not any(row.irreversible or row.figures.get("wasteful") for row in balls)


@pytest.mark.parametrize("row", ["FreshWater?", "FreshWater", "give Fresh Water", "give:Water?"])
def test_an_answer_that_the_harness_gave_is_used_up(red, row):
    game = scene(red, "CeladonMartRoof", bag={"FreshWater": 1})
    played = answer(game, "talk:LittleGirl", "yes?", row, "FreshWater?", "buy:Fresh?")
    assert (played, bag(game), game.decision().view.money) == ((["yes"], None), {"TM13": 1}, 3000)


@pytest.mark.parametrize(
    "order", ["sell HyperPotion to 2", "Revive up to 5", "Rev 2", "sell Nug", "Revive until 5"]
)
def test_an_order_that_is_not_plain_is_refused(red, order):
    game = scene(red, "SaffronMart", bag={"HyperPotion": 6, "Revive": 3, "Nugget": 1}, money=20000)
    with pytest.raises(InvalidChoice):
        game.choose("shop:Clerk", order)
    play(game, "shop:Clerk")
    for written in ("sell:HyperPotion to 2", "buy:Revive up to 5", "buy Rev", "sell Nug"):
        with pytest.raises(InvalidChoice):
            game.choose(written)


def test_a_fossil_goes_by_its_own_name(red):
    game = scene(red, "MtMoonB2F", (12, 7), flags=[BEAT_SUPER_NERD], repel=True)
    assert answer(game, "distance MtMoonB2F", "talk:Helix").taken == []
    play(game, "take:HelixFossil")
    assert bag(game) == {"HelixFossil": 1}


def test_a_queued_yes_makes_no_trade(red):
    game = scene(red, "VermilionTradeHouse", party=TEAM)
    assert answer(game, "talk:LittleGirl", "yes", "Spearow").taken == ["yes"]
    assert ids(game) == ["trade:Spearow", "leave"]


@pytest.mark.parametrize(("items", "status"), [({}, "interrupted"), ({"PokeBall": 1}, "done")])
def test_a_trip_to_a_one_time_pokemon_says_that_it_did_not_talk(red, items, status):
    outcome = play(beside_zapdos(red, bag=items), "travel PowerPlant/Zapdos")
    assert outcome.status == status and "`talk:BirdPokemon` starts a one-time encounter" in outcome.detail
    assert ("you have no balls" in outcome.detail) == (not items)


def test_part_of_a_name_pays_no_fee_and_shuts_no_door(red):
    game = scene(red, "SafariZoneGate", (3, 4))
    for row in ("go:Center", "onward SafariZoneCen", "travel Zone Center"):
        assert answer(game, "distance SafariZoneGate", row).taken == []
    game = late_scene(red, "IndigoPlateauLobby")
    assert answer(game, "distance IndigoPlateauLobby", "go:Lorelei").taken == []
    assert answer(game, "distance IndigoPlateauLobby", "go:LoreleisRoom").taken == ["go:LoreleisRoom"]
    assert place(game) == "LoreleisRoom"


def practice_workshop(_):
    return after(Game.open("practice"), "name:ROBIN", "talk:Guard", "go:Workshop", "talk:Keeper")


def learning(rom):
    return after(scene(rom, "ViridianCity", party=[LEARNER], bag={"RareCandy": 1}), "bag use:RareCandy")


def shopping(rom, town="CeladonMart2F"):
    return scene(rom, town, party=TEAM, bag=PRECIOUS, money=90000)


SCENES = {
    "practice": practice_workshop,
    "starter": choosing_a_starter,
    "pc": lambda rom: with_boxed(rom, "Zapdos", "Clefairy"),
    "shop": shopping,
    "counter": lambda rom: after(shopping(rom), "shop:Clerk.2"),
    "roof": lambda rom: shopping(rom, "CeladonMartRoof"),
    "fossils": lambda rom: scene(
        rom, "MtMoonB2F", (12, 7), flags=[BEAT_SUPER_NERD], party=TEAM, bag=PRECIOUS
    ),
    "zapdos": lambda rom: beside_zapdos(rom, party=TEAM, bag=PRECIOUS),
    "encounter": lambda rom: after(beside_zapdos(rom, bag={**PRECIOUS, "PokeDoll": 1}), "talk:Zapdos"),
    "wild": lambda rom: after(scene(rom, "Route1", party=TEAM[::-1], bag=PRECIOUS), "hunt"),
    "snorlax": lambda rom: scene(rom, "Route16", (27, 10), party=TEAM, bag={"PokeFlute": 1, **PRECIOUS}),
    "learning": learning,
    "trade": lambda rom: after(scene(rom, "VermilionTradeHouse", party=TEAM), "talk:LittleGirl", "yes"),
    "safari": lambda rom: scene(rom, "SafariZoneGate", (3, 4), party=TEAM, bag=PRECIOUS),
}
FOR_GOOD = re.compile(
    r"\b(toss|release|forget|starter|trade|sell|buy|teach)\b|shop:\S+ |MasterBall|RareCandy|MoonStone|Fossil"
    r"|use:PokeFlute|talk:BirdPokemon|^(go:|travel |onward )SafariZoneCenter"
)
"""Written from the rule, and not from `Row.irreversible`."""
SLOW = re.compile("train|search|distance|heal")
OTHER_NAMES = {"BirdPokemon": "Zapdos", "TM26": "Earthquake", "Fossil.2": "HelixFossil"}


def is_named_whole(written, selected):
    """The verb that does the harm, and every name after it."""
    words = re.split(r"[ :/,]+", re.sub(r"^(bag|pc) |^shop:\S+ ", "", selected))
    names = [word for word in words if (not word.isdigit() and word != "buy") or selected.startswith("buy:")]
    return all(word.isdigit() or holds_whole(written, word, OTHER_NAMES.get(word, word)) for word in names)


@pytest.mark.parametrize("name", SCENES)
def test_no_near_name_selects_what_cannot_be_undone(name, request):
    decision = SCENES[name](None if name == "practice" else request.getfixturevalue("red")).decision()
    dice, counts = Random(name), Counter()

    def is_for_good(text):
        moves_only = re.match(r"pc (store|take|deposit|withdraw|swap)", text)
        ends_it = name == "encounter" and re.match("fight|run|use:PokeDoll", text)
        return bool(ends_it or (FOR_GOOD.search(text) and not moves_only))

    for _ in range(60):
        for meant in filter(is_for_good, answers_to(decision.rows, dice)):
            written, unseen = mangled(meant, dice), dice.random() < 0.7
            try:
                selected = str(decision.select(written, unseen=unseen))
            except InvalidChoice:
                counts["refused"] += 1
                continue
            if is_for_good(selected) and not (written[0].isdigit() and not unseen):
                counts["taken"] += 1
                assert is_named_whole(written, selected), (written, selected)
    assert counts["refused"] > 10 and counts["taken"] > 10


def losses(before, now, outcome):
    """What is gone for good between two views, each as the words of which a row must have had one."""

    def owned(view):
        return [*view.party, *(each for box in view.boxes for each in box)]

    def items(view):
        return sum((Counter({item.name: item.count}) for item in (*view.bag, *view.stored_items)), Counter())

    def moves(view):
        return Counter(move.name for each in owned(view) for move in each.moves)

    lost = []
    evolved = any(change.kind == "evolution" for change in outcome.all_changes)
    gone = Counter(each.species for each in owned(before)) - Counter(each.species for each in owned(now))
    if gone and not evolved:
        lost += [["release", "trade"], *([name] for name in gone)]
    elif not gone and (forgotten := moves(before) - moves(now)):
        lost += [["forget", "teach"], *([name] for name in forgotten)]
    for name in (items(before) - items(now)).keys() & (PRECIOUS.keys() - {"HyperPotion"}):
        lost += [["toss", "sell", "teach", "throw" if name == "MasterBall" else "use"]]
        lost += [[name, OTHER_NAMES.get(name, name)]]
    gained = (items(now) - items(before)).keys()
    if now.money < before.money and not any(change.kind == "blackout" for change in outcome.all_changes):
        lost += [[name, "yes"] for name in gained if not name.startswith("TM")]
    if any("Fossil" in name for name in gained):
        lost += [["take"], ["Fossil"]]
    if now.party and not before.party:
        lost += [["starter"]]
    was, is_now = (view.battle is not None and view.battle.foe.one_time for view in (before, now))
    if is_now and not was:
        lost += [["talk:Zapdos", "talk:BirdPokemon", "use:PokeFlute"]]
    if was and not is_now and outcome.action.startswith(("fight", "run", "use")):
        lost += [[outcome.action]]
    return lost


@pytest.mark.acceptance
@pytest.mark.parametrize("name", [name for name in SCENES if name != "practice"])
def test_a_soak_of_mangled_queues_loses_nothing_that_was_not_named(red, name):
    """Thirteen scenes, until 400 queued rows have run in each. No script fights."""
    with SCENES[name](red) as start:
        start.commit()
        cartridge, checkpoint = start.cartridge, start.checkpoint()
    dice, counts, seen = Random(name), Counter(), []
    under_way = []  # A row takes effect when its prompts are answered, and it is what must name the loss.

    def note(action, written):
        if not action.startswith(("forget", "skip", "evolve", "keep", "name")):
            under_way[:] = written

    def watch(written, before, outcome):
        counts["ran"] += 1
        note(outcome.action, written)
        written = [*written, *under_way]
        for words in losses(before, game.decision().view, outcome):
            counts["named"] += 1
            assert any(holds_whole(row, *words) for row in written), (written, words, outcome)

    while counts["ran"] < 400:
        with Game.restore(cartridge, checkpoint, ()) as game:
            for _ in range(12):
                here = [row for row in answers_to(game.decision().rows, dice) if not SLOW.match(row)]
                seen = [*here, *seen[:60], "yes", "no", "throw:MasterBall", "run", "forget:BodySlam"]
                then = [
                    mangled(dice.choice(seen), dice) + dice.choice(["", "?", "?", "?"]) for _ in range(12)
                ]
                counts["written"] += len(then)
                action = dice.choice(here or [game.decision().rows[-1].id])
                if name == "trade" and "talk:LittleGirl" in here and dice.random() < 0.5:
                    action = "talk:LittleGirl"  # Or no queued row would ever answer her.
                    then = ["yes", mangled("trade:Spearow", dice), *then]
                note(action, [action])
                answer(game, action, *then, watch=watch)
    print(name, dict(counts))
    assert counts["named"]
