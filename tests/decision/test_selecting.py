import pytest

from cyoa_agent.decision import Decision, InvalidChoice, Row, Unavailable, Value, View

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
    (Unavailable("go:Route9", "needs Cut"),),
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
    assert MENU.select(action, typed)[1] == spelled


@pytest.mark.parametrize(
    ("action", "value", "message"),
    [
        ("talk:Oka", None, "nearest rows: talk:Oak"),
        ("go:route9", None, "needs Cut"),
        (9, None, "rows are 1 to 4"),
        ("buy", None, "needs a value"),
        ("buy", "PokeBall 100", "from 1 to 99"),
        ("name", "abca", "at most 3"),
        ("name", "a1", "no '1'"),
    ],
)
def test_a_wrong_answer_is_told_why(action, value, message):
    with pytest.raises(InvalidChoice, match=message):
        MENU.select(action, value)
