import pytest

from cyoa_agent.reports.search import search
from tests.support.commands import cyoa, play, reader

SUMMARY = 'Oak\u2019s POKéMON isn\'t “far” \u2013 a "long"\\short walk.'


def test_words_are_found_however_they_are_typed(home):
    play("a", "--player", "external")
    cyoa("turn", "a", "2", "--summary", SUMMARY)
    for typed, match in [
        ("oak's", "Oak\u2019s"),
        ("isn\u2019t", "isn't"),
        ("s   pokemon", "s POKéMON"),
        ("Poke\u0301mon", "POKéMON"),
        ('"far" - a “long”\\short', '“far” \u2013 a "long"\\short'),
    ]:
        assert [(hit.turn, hit.words) for hit in search(reader("a"), typed)] == [(1, match)]


@pytest.mark.parametrize("words", ["", "  ", ".*", "state_hash"])
def test_nothing_else_matches(unbroken, words):
    assert list(search(unbroken, words)) == []
