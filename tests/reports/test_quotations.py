import pytest

from cyoa_agent.reports.story_writer import QuotationChecker, Source

SOURCES = [
    Source(3, "the player's summary", "Brock can't be that hard. Go!"),
    Source(9, "the player's summary", "The harness walked me into a wall, in /home/ann/runs/a too."),
    Source(40, "the game", "Brock can't be that hard, says a POKéMON."),
]


def checked(text, turn=1):
    checker = QuotationChecker(SOURCES)
    prose = checker.check(text, turn)
    words = (part if isinstance(part, str) else f"[{part.words}|{part.source.turn}]" for part in prose)
    return "".join(words), checker.rejected


@pytest.mark.parametrize("marks", ['""', "“”", "„“", "«»", "''", "\u2018’", "``", "「」"])
def test_an_invented_quotation_takes_its_sentence_with_it(marks):
    left, right = marks
    text = (
        f"It began. It said {left}I can't lose. Never.{right} Then: {left}brock can’t  be{right}, it wrote."
    )
    assert checked(text) == ("It began. Then: [Brock can't be|3], it wrote.", 1)


@pytest.mark.parametrize(
    "words",
    ["Brock can", "rock can't", "Brock … that hard", "Go! The harness", "", "/home/ann/runs/a too and more"],
)
def test_only_whole_words_in_one_place_count(words):
    assert checked(f'It said "{words}" there. The end.') == ("The end.", 1)


def test_the_nearest_turn_is_cited():
    assert checked('"Brock can\'t be that hard."', turn=30) == ("[Brock can't be that hard|40].", 0)


def test_a_quotation_that_never_ends_is_left_out():
    assert checked('It began. It said "I won. I am the best.') == ("It began.", 1)


def test_a_block_quotation_is_checked():
    assert checked("It wrote:\n> I am the best\nThe end.") == ("It wrote: The end.", 1)


def test_apostrophes_are_no_quotation():
    text = "The player's Farfetch'd didn't like the trainers' tricks."
    assert checked(text) == (text, 0)


def test_the_context_of_a_quotation_holds_no_local_path():
    [_, quotation, _] = QuotationChecker(SOURCES).check('"into a wall"', 1)
    assert quotation.before + quotation.after == "The harness walked me , in … too."
