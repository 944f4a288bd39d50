"""Each way in which Yellow differs from Red, on the cartridge."""

import io
import re
from pathlib import Path

import pytest
from PIL import Image

from cyoa_agent import Game
from cyoa_agent.games.gen1.profile.loader import PROFILES, read_sections
from cyoa_agent.games.identify import load_cartridge
from cyoa_agent.support.errors import UserError
from tests.support.battles import battle, foe_hp, row, said
from tests.support.changed import changed_copy
from tests.support.scenes import fight, ids, mon, play, reasons, scene, text, write
from tests.support.stand_in import cyoa

PIKACHU = {"species": "Pikachu", "level": 20}
STRONG = {"species": "Mewtwo", "level": 100, "moves": ["Psychic", "Swift"]}
STORY = ["starter", "pokedex"]


def saved(rom, place, at, *, assist="menu", party=(STRONG, PIKACHU), **facts):
    cartridge = load_cartridge(rom)
    save = cartridge.build_save({"place": place, "at": at, "party": party, **facts})
    return Game.open(cartridge, save=save, assist=assist)


def species(game):
    return [member.species for member in game.decision().view.party]


def bag_reasons(game):
    play(game, "bag")
    return reasons(game)


def test_an_offset_that_it_shares_with_red_is_at_the_same_instruction(yellow, red):
    """A hook in the middle of an instruction would change the game."""
    ours, reds = load_cartridge(yellow), load_cartridge(red)
    written, inherited = (read_sections(PROFILES / name)["hooks"] for name in ("yellow", "red_blue"))
    roles = [role for role, at in inherited.items() if at == written[role] and re.search(r"[+-]\d", str(at))]
    assert len(roles) > 10
    for role in roles:
        assert ours.data[ours.profile.hooks[role][0]] == reds.data[reds.profile.hooks[role][0]], role


def test_a_move_is_forgotten(yellow):
    party = [mon("Pikachu", 20, "Growl", "Tackle", "Leer", "Swift")]
    with scene(yellow, "PalletTown", party=party, bag={"TM24": 1}) as game:
        assert play(game, "bag teach:TM24 Pikachu/Leer").status == "done"
        assert game.decision().view.party[0].moves[2].name == "Thunderbolt"


def test_the_town_map_is_gone_once_given_although_the_rom_lists_it_twice(yellow):
    with saved(yellow, "BluesHouse", (2, 6)) as game:
        assert "read" in ids(game)
        play(game, "talk:Daisy")
        assert "read" not in ids(game)


def test_oak_catches_pikachu_unasked_and_there_is_no_choice(yellow):
    with Game.open(yellow) as game:
        outcome = play(game, "2", "2", "go:RedsHouse1F", "go:PalletTown", "go:Route1")
        assert (game.decision().view.place, outcome.battles) == ("OaksLab", ())
        assert not any(each.verb == "starter" for each in game.decision().rows)
        play(game, "take:ItemBall", "keep")
        assert (species(game), game.decision().view.milestones) == (["Pikachu"], ("starter",))
        play(game, "go:PalletTown")
        assert game.decision().view.battle.foe.species == "Eevee"


@pytest.mark.parametrize("assist", ["navigator", "buttons"])
def test_the_lower_levels_start_in_colour(yellow, assist):
    with saved(yellow, "PalletTown", (5, 8), assist=assist) as game:
        colours = (
            Image.open(io.BytesIO(game.decision().image)).convert("RGB").crop((0, 0, 40, 40)).getcolors()
        )
        assert any(len(set(colour)) > 1 for _, colour in colours)


@pytest.mark.parametrize("assist", ["navigator", "buttons"])
def test_one_press_walks_back_through_pikachu(yellow, assist):
    with saved(yellow, "PalletTown", (5, 8), assist=assist) as game:
        for button, x in [("Right", 6), ("Right", 7), ("Left", 6), ("Right", 7)]:
            play(game, f"press:{button}")
            assert tuple(game.decision().view.position) == (x, 8)


def asleep(yellow, **facts):
    game = saved(yellow, "PewterCity", (13, 26), towns=["PewterCity"], **facts)
    play(game, "go:PewterPokecenter")
    assert "talk:Pikachu" not in ids(game)
    play(game, "talk:Jigglypuff")
    assert "talk:Pikachu" in ids(game)
    return game


def test_healing_first_wakes_a_sleeping_pikachu(yellow):
    with asleep(yellow, party=[PIKACHU | {"hp": 5}]) as game:
        assert play(game, "heal").status == "done"
        assert (game.decision().view.party[0].hp > 5, "talk:Pikachu" in ids(game)) == (True, False)


@pytest.mark.parametrize("action", ["party lead:Pikachu", "bag use:Potion Pikachu", "pc deposit Pikachu"])
def test_a_sleeping_pikachu_does_not_respond_until_it_is_spoken_to(yellow, action):
    with asleep(yellow, party=[STRONG, PIKACHU | {"hp": 5}], bag={"Potion": 1}) as game:
        outcome = play(game, action)
        assert (outcome.status, game.decision().kind) == ("interrupted", "overworld")
        assert "does not respond" in outcome.detail
        assert play(game, "talk:Pikachu", action).status == "done"


def test_pikachu_stays_behind_in_the_fan_club_and_is_walked_round(yellow):
    with saved(yellow, "VermilionCity", (9, 14)) as game:
        play(game, "go:PokemonFanClub")
        assert "talk:Pikachu" in ids(game)
        assert play(game, "talk:Gentleman", "yes", "talk:Pikachu", "go:VermilionCity").status == "done"
        assert "talk:Pikachu" not in ids(game)


def test_your_own_pikachu_refuses_a_stone_and_a_traded_one_takes_it(yellow):
    with scene(yellow, "PalletTown", party=[mon("Pikachu", 9)], bag={"Thunderstone": 1}) as game:
        assert "refuses to evolve" in bag_reasons(game)["use:Thunderstone"]
    with scene(yellow, "PalletTown", party=[mon("Pikachu", 9)], bag={"Thunderstone": 1}) as game:
        write(game, "player_id", 0, 1)
        game.idle(0)
        play(game, "bag use:Thunderstone")
        assert species(game) == ["Raichu"]


def test_pikachu_is_stored_but_never_released(yellow):
    with saved(yellow, "ViridianPokecenter", (13, 4)) as game:
        play(game, "pc deposit Pikachu", "pc")
        assert "will not leave you" in reasons(game)["release"]
        play(game, "withdraw Pikachu")
        assert species(game) == ["Mewtwo", "Pikachu"]


@pytest.mark.parametrize(
    ("place", "at", "action", "team"),
    [
        ("MtMoonB2F", (3, 3), "go:MtMoonB1F.4", "Ekans"),
        ("RocketHideoutB4F", (24, 15), "talk:Giovanni", "Koffing"),
        ("PokemonTower7F", (10, 14), "talk:OldGentleman", "Meowth"),
        ("SilphCo11F", (3, 2), "talk:Giovanni", "Weezing"),
    ],
)
def test_jessie_and_james_stop_a_walk_and_leave(yellow, place, at, action, team):
    events = [*STORY, "fossil_taken"]
    with saved(yellow, place, at, events=events, bag={"CardKey": 1, "MaxRepel": 1}) as game:
        play(game, "bag use:MaxRepel", action)
        assert game.decision().view.battle.foe.species == team
        assert "won" in [each.result for outcome in fight(game) for each in outcome.battles]
        assert not {"talk:Jessie", "talk:James"} & set(ids(game))


@pytest.mark.parametrize(("answer", "kind"), [("yes", "overworld"), ("no", "battle")])
def test_a_cinnabar_trainer_fights_only_after_a_wrong_answer(yellow, answer, kind):
    with saved(yellow, "CinnabarGym", (16, 16)) as game:
        assert not play(game, "talk:Burglar").battles
        assert (game.decision().kind, "use:Quiz.2" in ids(game)) == ("overworld", False)
        play(game, "use:Quiz", answer)
        assert game.decision().kind == kind
        fight(game)
        assert "use:Quiz.2" in ids(game)


@pytest.mark.parametrize(
    ("place", "at", "giver", "facts", "gift"),
    [
        ("CeruleanMelaniesHouse", (2, 6), "Melanie", {"events": [*STORY, "happy_pikachu"]}, "Bulbasaur"),
        ("CeruleanMelaniesHouse", (2, 6), "Melanie", {}, None),
        ("Route24", (7, 6), "YoungMan", {}, "Charmander"),
        ("VermilionCity", (19, 17), "Officer", {"badges": ["Thunder"]}, "Squirtle"),
        ("VermilionCity", (19, 17), "Officer", {}, None),
    ],
)
def test_the_gifts(yellow, place, at, giver, facts, gift):
    with saved(yellow, place, at, **facts) as game:
        play(game, f"talk:{giver}", *(["yes", "keep"] if gift else []))
        assert (game.decision().kind, species(game)[2:]) == ("overworld", [gift] if gift else [])


@pytest.mark.parametrize("money", [0, 120])
def test_the_safari_zone_admits_the_poor(yellow, money):
    with saved(yellow, "SafariZoneGate", (3, 4), money=money) as game:
        assert f"pays ₽{money} " in row(game, "go:SafariZoneCenter").label
        for _ in range(4):  # With nothing at all, the fourth try is let in.
            if game.decision().view.place == "SafariZoneGate":
                play(game, "go:SafariZoneCenter")
        assert (game.decision().view.place, game.decision().view.money) == ("SafariZoneCenter", 0)


def test_printing_is_cancelled(yellow):
    with scene(yellow, "CeladonMansion3F") as game:
        write(game, "owned", *[0xFF] * 18, 0x7F)
        outcome = play(game, "talk:Clerk.2", "yes")
        assert (game.decision().kind, outcome.status) == ("overworld", "done"), text(game, outcome)


def test_the_surfing_game_plays_itself_out(yellow):
    with saved(yellow, "Route19", (5, 10), party=[PIKACHU | {"moves": ["Surf"]}], beaten=["Route19"]) as game:
        outcome = play(game, "go:SummerBeachHouse", "talk:FishingGuru", "yes")
        assert (game.decision().kind, outcome.status) == ("overworld", "done")


def test_its_teams_and_the_rivals_eevee(yellow):
    with saved(yellow, "VermilionGym", (5, 2)) as game:
        play(game, "talk:LtSurge")
        foe = game.decision().view.battle.foe
        assert (foe.species, foe.level) == ("Raichu", 28)
    with saved(yellow, "SilphCo7F", (3, 3), events=[*STORY, "rival_flareon"]) as game:
        assert "FLAREON" in " ".join(map(said, fight(game)))


def test_a_save_is_exported_and_played_from_and_reds_is_refused(yellow, red, home):
    assert cyoa("play", "--rom", yellow, "--until", "starter", "--name", "a").code == 0
    assert cyoa("export", "a", "--save", "a.sav").code == 0
    with Game.open(yellow, save=load_cartridge(yellow).read_save("a.sav")) as game:
        assert (game.decision().view.place, species(game)) == ("OaksLab", ["Pikachu"])
    Path("red.sav").write_bytes(
        load_cartridge(red).build_save({"place": "Route1", "at": (9, 9), "party": [PIKACHU]})
    )
    for rom, save in [(red, "a.sav"), (yellow, "red.sav")]:
        with pytest.raises(UserError, match="saved by another version"):
            load_cartridge(rom).read_save(save)


def test_a_save_with_other_options_starts(yellow):
    cartridge = load_cartridge(yellow)
    layout, save = (
        cartridge.profile.save,
        bytearray(cartridge.build_save({"place": "Route1", "at": (9, 9), "party": [PIKACHU]})),
    )
    position, start, _ = layout.copies[1]
    save[position + cartridge.profile.ram["options"] - start] = 0x15  # Slow text, and the first earphone.
    save[layout.checksum] = ~sum(save[layout.summed_from : layout.checksum]) & 0xFF
    with Game.open(cartridge, save=bytes(save)) as game:
        assert game.decision().view.place == "Route1"


@pytest.mark.parametrize(("rules", "hurts"), [("original", False), ("fixed", True)])
def test_fixed_rules(yellow, rules, hurts):
    with battle(
        yellow, "Hypno", 60, "Splash", party=[mon("Jolteon", 20, "Lick", "FocusEnergy", "Slash")]
    ) as start:
        start.commit()
        with Game.restore(start.cartridge.with_rules(rules), start.checkpoint(), ()) as game:
            before, lick = foe_hp(game), game.decision().view.battle.attacks[0][0]
            play(game, "fight:Lick")
            assert (foe_hp(game) < before, lick.hit_chance == 1) == (hurts, hurts)
            criticals = [
                said(play(game, each)).count("Critical")
                for each in ["fight:FocusEnergy", *["fight:Lick"] * 8]
            ]
            assert sum(criticals) >= 7 if hurts else not sum(criticals)


def test_a_changed_yellow_is_played_from_its_own_tables(yellow, tmp_path):
    tms = load_cartridge(yellow).profile.rom.machines
    changed = load_cartridge(changed_copy(yellow, tmp_path / "changed.gbc", (tms, [1])))
    changed.check_level("menu")
    assert (changed.edition.name[:7], changed.tables.items_by_name["TM01"].teaches.name) == (
        "yellow-",
        "Pound",
    )
