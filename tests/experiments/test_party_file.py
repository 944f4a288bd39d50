"""A party for the gauntlet, as people type it."""

from pathlib import Path

import pytest

from cyoa_agent.experiments import gauntlet
from cyoa_agent.experiments.party_file import read_party
from cyoa_agent.games.identify import load_cartridge
from cyoa_agent.runs.create import describe_cartridge
from cyoa_agent.support.errors import UserError

NAMES = {
    "species": ["MrMime", "NidoranM", "NidoranF", "Porygon2", "Farfetchd"],
    "move": ["IceBeam", "DoubleEdge", "Surf", "Cut", "Fly"],
    "item": ["XAttack", "HyperPotion", "PokeBall", "TM01"],
}


def read(text):
    Path("team.yaml").write_text(text, encoding="utf-8")
    return read_party(Path("team.yaml"), NAMES)


@pytest.mark.parametrize(
    "text",
    [
        "party:\n- species: MrMime\n  level: 36\n  moves: [IceBeam, DoubleEdge]",
        "\ufeffParty:\r\n\t- Species: mr. mime\r\n\t  Level: Lv. 36\r\n\t  Moves: ice beam, Double-Edge,\r\n",
        "- {name: Mr Mime, level: 36, moves: [Ice Beam, Double Edge]}",
        "- Mr. Mime L36: Ice Beam / Double-Edge",
        "- MR.MIME (lv 36):\n  - Ice Beam\n  - Double Edge",
        "- Mr Mime, level 36: [Ice Beam, Double Edge]",
        "- Mr Mime:\n    level: 36\n    moves: Ice Beam; Double Edge",
    ],
)
def test_a_member_is_read_however_it_is_typed(home, text):
    assert read(text) == {"party": [{"species": "MrMime", "level": 36, "moves": ["IceBeam", "DoubleEdge"]}]}


def test_a_digit_or_a_sign_in_a_name_is_no_level(home):
    party = read("- Porygon2\n- Nidoran♀ 5\n- Farfetch\u2019d")["party"]
    assert [(each["species"], each.get("level")) for each in party] == [
        ("Porygon2", None),
        ("NidoranF", 5),
        ("Farfetchd", None),
    ]


@pytest.mark.parametrize(
    "bag",
    [
        "{X Attack: 2, Poké Ball: x3, TM01: 1}",
        "2 X Attack, Poke Ball ×3, TM01",
        "\n- X Attack x2\n- 3x pokeball\n- TM01: 1",
    ],
)
def test_a_bag_is_read_however_it_is_typed(home, bag):
    assert read(f"party: [Porygon2]\nbag: {bag}")["bag"] == {"XAttack": 2, "PokeBall": 3, "TM01": 1}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("- Porygon2\n- Mr Mine L5", "line 2: .*no species 'Mr Mine'; did you mean MrMime"),
        ("- species: Porygon2\n  moves:\n  - Surf\n  - Ice Bean", "line 4: .*did you mean IceBeam"),
        ("- Porygon2: Surf, Cut, Fly, Ice Beam, Double Edge", "4 moves at most"),
        ("- Porygon2: Surf, surf", "Surf is given twice"),
        ("- Porygon2 L101", "level: .*100"),
        ("- species: Porygon2\n  lvl: 5", "line 2: unknown key 'lvl'; did you mean 'level'"),
        ("- Porygon2\n" * 7, "6 Pokémon at most"),
        ("", "no party here; give each Pokémon a line"),
        ("party:", "give each Pokémon a line"),
        ("Porygon2 50\nMr Mime 40", "no party here"),
        ("Porygon2 @ Leftovers\nAbility: Trace\n- Surf", "line 2: .*not YAML: give each Pokémon a line"),
        ("party: [Porygon2]\nbag:\n  Hyper Poton: 2", "line 3: .*did you mean HyperPotion"),
        ("party: [Porygon2]\nbag: TM01 x2, TM01", "given twice"),
        ("party: [Porygon2]\nbag: TM01 x100", "line 2: .*99"),
    ],
)
def test_a_mistake_is_named_with_its_line(home, text, words):
    with pytest.raises(UserError, match=f"^team.yaml, .*{words}"):
        read(text)


def test_a_file_fights_in_place_of_the_usual_parties_or_beside_them(red, home):
    info = describe_cartridge(load_cartridge(red))
    Path("fire.yaml").write_text("party:\n- Mew L30\n- Ditto\nbag:\n")
    [job] = gauntlet.starts_jobs(info, ["Lance"], ["fire.yaml"])
    # The middle one of Lance's lead levels is 49, and the second slot is 6% lower.
    assert [(each["species"], each["level"]) for each in job.facts["party"]] == [("Mew", 30), ("Ditto", 46)]
    assert job.facts["bag"] == {}
    jobs = gauntlet.starts_jobs(info, [], ["fire.yaml", "fire"])
    assert (len(jobs), {job.party for job in jobs}) == (44, {"fire", "fire-file1"})

    Path("held.yaml").write_text("- {species: Mew, item: Potion}")
    for file, words in [("held.yaml", "has any item in Pokémon Red"), ("typo.yaml", "cannot read typo.yaml")]:
        with pytest.raises(UserError, match=words):
            gauntlet.starts_jobs(info, [], [file])
