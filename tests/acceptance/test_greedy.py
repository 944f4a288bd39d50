"""`greedy` knows no game, so a game that it finishes can be finished from the turns alone."""

import pytest

pytestmark = pytest.mark.soak
MAX_TURNS = 6000


def assert_finishes(workspace, rom, *options):
    report = workspace.cyoa("play", "--rom", rom, "--player", "greedy", "--max-turns", MAX_TURNS, *options)
    print(
        *options, *(f"{name} {report[name]}" for name in ("turns", "scripted", "play_seconds", "blackouts"))
    )
    assert (report["status"], report["stalls"], report["failed_actions"]) == ("finished", 0, 0), report
    assert report["badges"] == 8


@pytest.mark.parametrize("version", ["red", "blue", "yellow", "firered"])
def test_it_reaches_the_hall_of_fame(version, workspace, request):
    assert_finishes(workspace, request.getfixturevalue(version))


@pytest.mark.parametrize("seed", range(28, 48))
def test_it_finishes_a_shuffle(seed, workspace, request):
    rom = request.getfixturevalue(("red", "yellow", "blue")[seed % 3])
    assert_finishes(workspace, rom, "--shuffle", seed)
