import pytest

from cyoa_agent.reports.wording import (
    plain_choice,
    plain_queued,
    planned,
    sentence,
    shareable,
    shortened,
    written,
)


@pytest.mark.parametrize(
    ("action", "value", "words"),
    [
        ("go:MtMoonB1F.2", None, "Go to Mt Moon B1F"),
        ("travel", "PewterCity", "Travel to Pewter City"),
        ("travel", "heal, OaksLab/Oak.2", "Heal, then travel to Oak's Lab, for Oak"),
        ("bag", "use:RareCandy Venusaur", "Use Rare Candy on Venusaur"),
        ("bag", "use:Repel", "Use Repel"),
        ("bag", "teach:TM08 Ivysaur/BodySlam", "Teach TM08 to Ivysaur (Body Slam)"),
        ("party", "lead:Zapdos", "Put Zapdos in the lead"),
        ("train", "Bulbasaur 9", "Train Bulbasaur to level 9"),
        ("travel", "Route10.2", "Travel to Route 10"),
        ("train", "Pidgey.2 9", "Train Pidgey to level 9"),
        ("keep:always", None, "Give no nicknames"),
        ("B4F", None, "B4F"),
        ("onward", None, "Press onward"),
        ("onward", "DiglettsCave", "Press onward through Diglett's Cave"),
        ("distance", "Route3", "Ask the way to Route 3"),
        ("fight:WaterGun", None, "Use Water Gun"),
        ("shop:Clerk", "PokeBall 5", "Shop: Poke Ball 5"),
        ("name", "McFly", "Choose the name McFly"),
        ("press:Start", None, "Press Start"),
        ("some_new_row", None, "Some new row"),
    ],
)
def test_a_choice_in_plain_words(action, value, words):
    assert plain_choice(action, value) == plain_queued(f"{action} {value or ''}") == words


def test_optional_rows_are_not_questions_and_spare_answers_are_no_part_of_the_plan():
    rows = ["forget:Growl?", "evolve?", "mend?", "yes", "yes?", "travel PalletTown?"]
    assert [plain_queued(row) for row in planned(rows)] == [
        "Heal with items from the bag, if it can",
        "Say yes",
        "Travel to Pallet Town, if it can",
    ]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("OaksLab", "Oak's Lab"),
        ("SSAnneCaptainsRoom", "SS Anne Captain's Room"),
        ("DiglettsCave", "Diglett's Cave"),
        ("Farfetchd", "Farfetch'd"),
        ("NidoranF", "Nidoran♀"),
        ("SeafoamIslandsB1F", "Seafoam Islands B1F"),
        ("Lass", "Lass"),
    ],
)
def test_a_name_gets_its_apostrophe_back(name, words):
    assert written(name) == words


@pytest.mark.parametrize(
    ("text", "shared"),
    [
        ("No room in /home/ann/runs/a/trace.jsonl now", "No room in …/trace.jsonl now"),
        (r"Denied: 'C:\Users\Ann Lee\red.gb'", "Denied: '…/red.gb'"),
        ("See ~/roms/red.gb", "See …/red.gb"),
        (
            'Oh.\nTraceback (most recent call last):\n  File "/a/b.py", line 1\n    x\nKeyError',
            "Oh.\nKeyError",
        ),
        *((same, same) for same in ["Read /notes/route.md and /plan.md", "HP 3/20, and/or yes/no/maybe"]),
    ],
)
def test_shared_text_has_no_traceback_or_local_path(text, shared):
    assert shareable(text) == shared


def test_no_full_stop_is_doubled():
    texts = ["Done", "Done.", "Hey!", 'He said "no."']
    assert list(map(sentence, texts)) == ["Done.", "Done.", "Hey!", 'He said "no."']
    assert shortened("It ends here. Then more.", 16) == "It ends here…"
