import pytest

from cyoa_agent import Game
from cyoa_agent.games.gen1.state.save_builder import Gen1SaveFacts, build_save
from cyoa_agent.games.gen1.state.saves import read_save
from cyoa_agent.games.identify import load_cartridge
from cyoa_agent.support.errors import UserError
from tests.support.scenes import ids, play, scene

PARTY = [{"species": "Mewtwo", "level": 70}]
# What loading a map sets: music, position, header, size, tileset and encounter rates; then its lists.
MAP_MEMORY = [(0xD35B, 2), (0xD35E, 7), (0xD367, 11), (0xD524, 2), (0xD52B, 11), (0xD887, 1), (0xD8A4, 1)]
COUNTED = [(0xD3AE, 1, 4), (0xD4B0, 1, 2), (0xD4E1, 3, 2), (0xD4E1, 0x23, 2)]


def start(rom, **facts):
    cartridge = load_cartridge(rom)
    return Game.open(cartridge, save=cartridge.build_save({"party": PARTY, **facts}))


def test_the_game_continues_with_every_fact(red):
    party = [
        {"species": "Wartortle", "level": 20, "moves": ["Bite", "Surf"], "hp": 7, "pp": 2, "status": "burn"},
        {"species": "Pidgeot", "level": 40, "moves": ["Fly"]},
    ]
    with start(
        red,
        place="CeruleanPokecenter",
        at=(3, 4),
        party=party,
        box=[{"species": "Abra", "level": 9}],
        bag={"Potion": 3, "TM28": 1},
        money=1234,
        badges=["Boulder", "Thunder"],
        towns=["PalletTown", "PewterCity", "CeruleanCity"],
        hidden=["CeruleanCity.Rocket"],
    ) as game:
        view = game.decision().view
        assert (view.place, view.position, view.money) == ("CeruleanPokecenter", (3, 4), 1234)
        assert view.badges == ("Boulder", "Thunder")
        assert [(item.name, item.count) for item in view.bag] == [("Potion", 3), ("TM28", 1)]
        lead = view.party[0]
        assert (lead.name, lead.level, lead.hp, lead.status, lead.traded) == (
            "Wartortle",
            20,
            7,
            "burn",
            False,
        )
        assert [(move.name, move.pp) for move in lead.moves] == [("Bite", 2), ("Surf", 2)]
        assert [(each.species, each.moves[0].name) for each in view.boxes[0]] == [("Abra", "Teleport")]
        play(game, "heal", "go:CeruleanCity")
        assert "Rocket" not in {thing.name for thing in game.backend.ctx.state.objects()}
        play(game, "travel PewterCity")
        assert game.decision().view.place == "PewterCity"


@pytest.mark.parametrize(("place", "at"), [("Route4", (12, 6)), ("SeafoamIslandsB3F", (8, 8))])
def test_the_map_is_as_the_game_itself_loads_it(red, place, at):
    def loaded(game):
        read = game.backend.ctx.state.read_at
        lists = [read(count + gap, size * read(count, 1)[0]) for count, gap, size in COUNTED]
        return [read(*span) for span in MAP_MEMORY], lists, game.backend.ctx.state.blocks()

    with start(red, place=place, at=at) as built, scene(red, place, at) as warped:
        assert loaded(built) == loaded(warped)


def test_a_beaten_trainer_only_talks(red):
    for beaten, kind in (["PewterGym"], "overworld"), ([], "battle"):
        with start(red, place="PewterGym", at=(4, 12), beaten=beaten) as game:
            game.choose(next(row for row in ids(game) if "JrTrainer" in row))
            assert game.decision().kind == kind


def test_blue_has_its_own_pointers(blue, tmp_path):
    cartridge = load_cartridge(blue)
    save = build_save(cartridge, Gen1SaveFacts(place="ViridianGym", at=(2, 2), party=PARTY))
    (tmp_path / "built.sav").write_bytes(save)
    with Game.open(cartridge, save=read_save(tmp_path / "built.sav", cartridge)) as game:
        game.choose("talk:Giovanni")
        assert game.decision().view.battle.foe.species == "Rhyhorn"


def test_every_event_of_the_story_names_real_objects(red):
    cartridge = load_cartridge(red)
    facts = Gen1SaveFacts(
        place="PalletTown", at=(5, 6), party=PARTY, events=list(cartridge.profile.save.story)
    )
    assert len(build_save(cartridge, facts)) == 0x8000


@pytest.mark.parametrize(
    ("facts", "cause"),
    [
        ({"place": "PewterGim"}, "is no map; nearest: PewterGym"),
        ({"at": (40, 2)}, "outside PalletTown"),
        ({"bag": {"Potoin": 1}}, "is no item; nearest: Potion"),
        ({"hidden": ["PalletTown.Girl"]}, "that can be hidden"),
    ],
)
def test_a_wrong_fact_is_named(red, facts, cause):
    with pytest.raises(UserError, match=cause):
        start(red, **{"place": "PalletTown", "at": (5, 6), **facts})
