import pytest

from cyoa_agent.web.wording import plain_choice, plain_queued


@pytest.mark.parametrize(
    ("action", "value", "words"),
    [
        ("go:MtMoonB1F.2", None, "Go to Mt Moon B1F"),
        ("travel", "PewterCity", "Travel to Pewter City"),
        ("fight:WaterGun", None, "Use Water Gun"),
        ("shop:Clerk", "PokeBall 5", "Shop: Poke Ball 5"),
        ("name", "McFly", "Choose the name McFly"),
        ("press:Start", None, "Press Start"),
        ("some_new_row", None, "Some new row"),
    ],
)
def test_a_choice_in_plain_words(action, value, words):
    assert plain_choice(action, value) == plain_queued(f"{action} {value or ''}") == words
