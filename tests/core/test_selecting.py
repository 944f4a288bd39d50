from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cyoa_agent.core.decision import Decision, Row, Unavailable, Value
from cyoa_agent.core.obstacle import Obstacle, ObstacleKind
from cyoa_agent.core.selecting import NoSuchRow
from cyoa_agent.core.verbs import RowId
from cyoa_agent.core.view import Member, View
from cyoa_agent.core.vocabulary import (
    Ambiguous,
    InvalidChoice,
    NotPossible,
    NotUnderstood,
    Vocabulary,
    spelling,
)

POTION = Row("use", "Potion", value=Value("option", options=("Pidgey", "Pidgey.2")))
MENU = Decision(
    "overworld",
    View(),
    (
        Row("talk", "Oak"),
        Row("buy", value=Value("list", options=("PokeBall", "TM01"))),
        Row("bag", value=Value("row", required=False, rows=(POTION,))),
        Row("name", value=Value("name", options=("abc !",), high=3)),
    ),
    (Unavailable(RowId.parse("go:Route9"), "needs Cut"),),
)


@pytest.mark.parametrize("action", [1, "1", "1.", "TALK:oak", " talk: Oak ", "1. talk:Oak"])
def test_a_number_or_an_id_selects_a_row(action):
    assert MENU.select(action) == (MENU.rows[0], None)


@pytest.mark.parametrize(
    ("action", "typed", "spelled"),
    [
        ("buy", "poké ball x5; tm01", "PokeBall 5, TM01"),
        ("buy", "3 Poke Ball, TM 01", "PokeBall 3, TM01"),
        ("bag", "potion pidgey.2", "use:Potion Pidgey.2"),
        ("bag", "", None),
    ],
)
def test_values_get_one_spelling(action, typed, spelled):
    assert MENU.select(action, typed).text == spelled


@pytest.mark.parametrize(
    ("action", "value", "message"),
    [
        ("talk:Oka", None, "nearest rows: talk:Oak"),
        ("go:route9", None, "needs Cut"),
        (9, None, "rows are 1 to 4"),
        ("buy", None, "needs a value: one or more of PokeBall, TM01, with commas"),
        ("bag", "use:Potion", "needs a value: one of Pidgey, Pidgey.2$"),
        ("name", None, "needs a value: a name of up to 3 characters"),
        ("buy", "PokeBall 100", "from 1 to 99"),
        ("name", "abca", "at most 3"),
        ("name", "a1", "no '1'"),
    ],
)
def test_a_wrong_answer_is_told_why(action, value, message):
    with pytest.raises(InvalidChoice, match=message):
        MENU.select(action, value)


def member(slot, ref, name, species):
    return Member(slot, ref, name, species, 10, 30, 30, None, (), ())


def listing(*options):
    return Value("list", options=options, high=100)


PARTY = (
    member(0, "BigAl", "Big Al", "Blastoise"),
    member(1, "Spearow", "Spearow", "Spearow"),
    member(2, "ONE", "ONE", "Rattata"),
    member(3, "TWO", "TWO", "Rattata"),
)
REFS = tuple(each.ref for each in PARTY)
BAG = (
    Row("use", "SuperPotion", "×3", listing(*REFS)),
    Row("use", "Repel"),
    Row("teach", "TM11", value=Value("option", options=("BigAl", "BigAl/Bite", "BigAl/WaterGun"))),
    Row("toss", value=listing("SuperPotion", "TM11")),
)
NAMES = "Route2 Route20 Route22 Route7 Route7Gate Potion RareCandy Mew PewterCity Spearow Blastoise Pikachu"
CUT_OFF = Obstacle(ObstacleKind.CUT_OFF)
TOWN = Decision(
    "overworld",
    View(party=PARTY),
    (
        Row("go", "Route7Gate", "door, 4 steps"),
        Row("go", "Route10.3"),
        Row("go", "Cave.2"),
        Row("go", "Cave.3"),
        Row("talk", "LtSurge", "3 steps"),
        Row("talk", "SuperNerd", aliases=(RowId.parse("talk:Bill"),)),
        Row("take", "Fossil", aliases=(RowId.parse("take:the Helix Fossil"),)),
        Row(
            "shop",
            "Clerk",
            value=replace(listing("PokeBall", "GuardSpec", "XAttack", "TM01"), required=False, kind="orders"),
        ),
        Row("train", value=replace(listing(*REFS), is_level=True)),
        Row("travel", value=Value("option", options=("Route20", "Route22", "MtMoon1F", "MtMoonB1F"))),
        Row("bag", label="4/20", value=Value("row", required=False, rows=BAG)),
        Row("party", value=Value("row", required=False, rows=(Row("lead", "BigAl"), Row("lead", "ONE")))),
    ),
    (
        Unavailable(RowId.parse("go:Route10"), str(CUT_OFF), CUT_OFF),
        Unavailable(RowId.parse("go:Gym"), "needs Cut"),
    ),
    vocabulary=Vocabulary(frozenset(map(spelling, NAMES.split())), {"TM11": ("Bubblebeam",)}),
)


def selected(decision, *words, **options):
    return str(decision.select(*words, **options))


@pytest.mark.parametrize("unseen", [False, True])
@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("shop:Clerk 5 Poké Balls, Guard Spec. 2", "shop:Clerk PokeBall 5, GuardSpec 2"),
        ("shop:Clerk Guard Spec.", "shop:Clerk GuardSpec"),
        ("shop:Clerk 2 X Attacks and PokeBall×3", "shop:Clerk XAttack 2, PokeBall 3"),
        ("buy TM1 (2)", "shop:Clerk TM01 2"),
        ("train spearow to level 12", "train Spearow 12"),
        ("train Big Al Lv. 40, Spearow L9", "train BigAl 40, Spearow 9"),
        ("train blastoise 40", "train BigAl 40"),
        ("travel Route20", "travel Route20"),
        ("travel:Route20", "travel Route20"),
        ("travel to Mt. Moon 1F.", "travel MtMoon1F"),
        ("travel — Route 22", "travel Route22"),
        ("1. go:Route7Gate — door, 4 steps", "go:Route7Gate"),
        ("11. bag — 4/20", "bag"),
        ("talk Lt. Surge", "talk:LtSurge"),
        ("talk:Bill", "talk:SuperNerd"),
        ("party lead:Big Al", "party lead:BigAl"),
        ("party lead:Blastoise", "party lead:BigAl"),
        ("bag use Super Potions on Big Al", "bag use:SuperPotion BigAl"),
        ("bag Super Potion Spearow 2", "bag use:SuperPotion Spearow 2"),
        ("bag use:Repel 1", "bag use:Repel"),
        ("bag teach:Bubblebeam Blastoise", "bag teach:TM11 BigAl"),
        ("bag teach:TM11 to Big Al forgetting Water Gun", "bag teach:TM11 BigAl/WaterGun"),
        ("teach BubbleBeam Blastoise/Bite", "bag teach:TM11 BigAl/Bite"),
        ("toss Bubblebeam, super potions", "bag toss TM11, SuperPotion"),
    ],
)
def test_what_models_write_is_understood(written, meant, unseen):
    assert selected(TOWN, written, unseen=unseen) == meant
    if " — " not in written and " " in written:
        assert selected(TOWN, *written.split(" ", 1), unseen=unseen) == meant


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        (("10 Route20",), "travel Route20"),
        (("10. travel", "Route20"), "travel Route20"),
        (("travel Route20", "Route20"), "travel Route20"),
        (("3. talk:LtSurge",), "talk:LtSurge"),
        (("bag", "2"), "bag use:Repel"),
    ],
)
def test_a_number_may_come_with_an_id_or_a_value(words, meant):
    assert selected(TOWN, *words) == meant


def test_selling_takes_its_item_either_way():
    mart = Decision("mart", View(), (Row("sell", "TM27"), Row("sell", value=listing("TM27"))))
    assert [selected(mart, each) for each in ("sell TM27", "sell:TM 27")] == ["sell TM27", "sell:TM27"]


@pytest.mark.parametrize(
    ("written", "error", "message"),
    [
        ("travel Route2", NotPossible, "not possible"),  # Neither Route20 nor Route22.
        ("travel Rout Twenty", NotUnderstood, "not understood"),
        ("travel Mt Moon", Ambiguous, "MtMoon1F or MtMoonB1F"),
        ("train Rattata 12", Ambiguous, "ONE or TWO"),
        ("train Pikachu 12", NotPossible, "not possible"),
        ("train Spearow x3", NotUnderstood, "not a level"),
        ("shop:Clerk PokeBall up to 5", NotUnderstood, "not a count"),
        ("shop:Clerk PokeBall to 5", NotUnderstood, "not a count"),
        ("bag use:SuperPotion Spearow to level 50", NotUnderstood, "not a count"),
        ("bag use:TM11 BigAl/Bite", NotUnderstood, "if you mean teach:TM11"),
        ("bag teach:TM11 BigAl/Water", NotUnderstood, "if you mean BigAl/WaterGun"),
        ("bag toss Super", NotUnderstood, "if you mean SuperPotion"),
        ("bag 4 SuperPotion", NotUnderstood, "if you mean toss"),
        ("train Spearow 101", NotPossible, "from 1 to 100"),
        ("shop:Clerk Rare Candies 2", NotPossible, "not possible"),
        ("go:Gym", NotPossible, "needs Cut"),
        ("go:PewterCity", NoSuchRow, "not possible"),
        ("mend", NoSuchRow, "not possible"),
        ("dance", NoSuchRow, "not understood"),
        ("bag use:Potion Spearow", NoSuchRow, "not possible"),
    ],
)
@pytest.mark.parametrize("unseen", [False, True])
def test_an_error_tells_words_not_understood_from_a_thing_not_possible(written, error, message, unseen):
    with pytest.raises(error, match=message):
        TOWN.select(written, unseen=unseen)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("talk:Surge", "talk:LtSurge"),
        ("talk:Fossil", "take:Fossil"),
        ("talk:Helix", "take:Fossil"),
        ("use:Bill", "talk:SuperNerd"),
        ("take", "take:Fossil"),
        ("shop PokeBall 2", "shop:Clerk PokeBall 2"),
        ("talk:Clerk", "shop:Clerk"),
        ("go:Route10", "go:Route10.3"),
        ("Surge", "talk:LtSurge"),
    ],
)
def test_a_near_name_does_only_for_a_menu_that_was_not_seen(written, meant):
    assert selected(TOWN, written, unseen=True) == meant
    with pytest.raises(InvalidChoice):
        TOWN.select(written)


@pytest.mark.parametrize(
    ("written", "error"),
    [("go:Cave", Ambiguous), ("talk", Ambiguous), ("go:Route7", NoSuchRow), ("1", NotUnderstood)],
)
def test_a_row_of_an_unseen_menu_is_never_guessed(written, error):
    with pytest.raises(error):
        TOWN.select(written, unseen=True)


def menu_of(*ids, blocked=()):
    rows = tuple(Row(*row_id.split(":")) for row_id in ids)
    return Decision(
        "overworld", View(), rows, tuple(Unavailable(RowId.parse(each), "a locked door") for each in blocked)
    )


def test_a_queued_word_of_a_target_does_if_it_is_no_verb():
    floors = menu_of("go:HideoutB1F", "go:HideoutB4F", "go:SilphCo11F", "go:BikeShop", "talk:Youngster")
    assert selected(floors, "B4F", unseen=True) == "go:HideoutB4F"
    for word, error in [("Hideout", Ambiguous), ("1F", NoSuchRow), ("shop", NoSuchRow), ("y", NoSuchRow)]:
        with pytest.raises(error):
            floors.select(word, unseen=True)


def test_a_queued_bare_verb_means_what_is_within_reach():
    locked = ["take:ItemBall", "take:ItemBall.2"]
    assert selected(menu_of("take:ItemBall.3", blocked=locked), "take", unseen=True) == "take:ItemBall.3"
    with pytest.raises(NotPossible, match="a locked door"):  # So `take?` is skipped.
        menu_of("heal", blocked=locked).select("take", unseen=True)


def test_what_a_shop_lacks_is_answered_with_its_whole_stock():
    stock = ("PokeBall", "Repel", "Antidote", "BurnHeal", "IceHeal", "Awakening", "ParlyzHeal", "Revive")
    mart = replace(TOWN, rows=(Row("shop", "Clerk", value=listing(*stock)),))
    with pytest.raises(
        NotPossible, match=f"'Potion' is not possible here; there is only {', '.join(stock)}$"
    ):
        mart.select("shop PokeBall 5, Potion 3", unseen=True)


@settings(derandomize=True, deadline=None, database=None)
@given(
    st.text(" :.—,/?#x12", max_size=8), st.sampled_from(["", "bag", "train", "1", "go"]), st.text(max_size=8)
)
def test_any_words_select_a_row_or_are_refused(noise, start, value):
    for unseen in (False, True):
        with suppress(InvalidChoice):
            assert TOWN.select(start + noise, value, unseen=unseen)[0] in TOWN.rows
