import pytest

from cyoa_agent.games.gen3.rom import decode
from tests.support.firered import scene


def test_letters_digits_and_breaks():
    assert decode(bytes.fromhex("BB D4 D5 EE FE A1 AA FB 00 1B B7 B8 AB FF BB")) == "AZaz 09 é₽,!"


def test_a_command_s_arguments_are_neither_letters_nor_the_end():
    assert decode(bytes.fromhex("FC 0B FF BB BC FC 01 BB FC 09 F8 04 FF")) == "BSTART"


@pytest.mark.acceptance
def test_braille_is_heard_as_its_dots():
    def heard(game, *rows):
        return [speech.text for row in rows for speech in game.choose(row).all_heard]

    with scene("SixIslandDottedHoleB1F", (6, 6)) as game:
        assert heard(game, "read") == ["⠥⠏"]  # "UP"
    with scene("MtEmberRubyPathB5F", (7, 4)) as game:
        assert heard(game, "read")[0] == "⠑⠧⠑⠗⠽⠞⠓⠊⠝⠛"  # "EVERYTHING"
