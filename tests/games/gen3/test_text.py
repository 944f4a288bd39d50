from cyoa_agent.games.gen3.rom import decode


def test_letters_digits_and_breaks():
    assert decode(bytes.fromhex("BB D4 D5 EE FE A1 AA FB 00 1B B7 B8 AB FF BB")) == "AZaz 09 é₽,!"


def test_a_command_s_arguments_are_neither_letters_nor_the_end():
    assert decode(bytes.fromhex("FC 0B FF BB BC FC 01 BB FC 09 F8 04 FF")) == "BSTART"
