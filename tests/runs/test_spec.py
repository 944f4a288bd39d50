import pytest

from cyoa_agent.runs.spec import RunSpec
from cyoa_agent.store.schema import CartridgeInfo, RunSettings
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.userfiles import UserSettings

GAME = CartridgeInfo(name="game", title="Game", sha1="", path="", milestones=["start", "end"])
UNKNOWN = GAME.model_copy(update={"milestones": []})
INHERITED = RunSettings(player="random", until="end", max_turns=9, base_url="http://host/v1")


@pytest.mark.parametrize(
    ("typed", "changes"),
    [
        ({"max_turns": None, "until": None}, {}),
        ({"max_turns": " None", "until": "none"}, {"max_turns": None, "until": None}),
        ({"base_url": "none", "max_cost": "NONE"}, {"base_url": None, "max_cost": None}),
        ({"max_turns": " 010 ", "max_cost": " $2.50"}, {"max_turns": 10, "max_cost": 2.5}),
        ({"player": "Greedy", "until": "START"}, {"player": "greedy", "until": "start"}),
    ],
)
def test_only_what_was_given_changes(typed, changes):
    assert RunSpec.parse(**typed).apply(INHERITED, GAME) == INHERITED.model_copy(update=changes)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"max_turns": "2.5"}, "--max-turns cannot be '2.5'; give a whole number from 0 up"),
        ({"max_cost": "nan"}, "--max-cost cannot be 'nan'; give a number of dollars"),
        ({"seed": "1.5"}, "a whole number"),
        ({"base_url": "http://me:key@host"}, "cannot hold a password"),
    ],
)
def test_a_mistake_names_its_option(typed, message):
    with pytest.raises(UserError, match=message):
        RunSpec.parse(**typed)


def test_a_cartridge_with_no_milestones_has_no_end_and_no_walkthrough():
    assert RunSpec.parse(player="random").new_settings(UNKNOWN).until is None
    with pytest.raises(UserError, match="has no walkthrough"):
        RunSpec.parse().new_settings(UNKNOWN)
    assert RunSpec.parse(player="random", patience=5).new_settings(UNKNOWN).patience == 5


def test_options_are_joined_picked_and_typed_again():
    first = RunSpec.parse(until="end", max_turns=3, patience="default", escalate="default", advice="none")
    second = RunSpec.parse(max_turns="none", seed=2, advice=["catch", "Route"], text_advance=False)
    given = {"until": "end", "max_turns": None, "advice": ["route", "catch"]}
    assert (first | second).only(*given, "label").model_dump(exclude_unset=True) == given
    for spec in (first, second):
        again = RunSpec.parse(**spec.as_typed())
        assert again.model_dump(exclude_unset=True) == spec.model_dump(exclude_unset=True)


def test_every_option_is_taken_by_a_command():
    commands = ("play", "resume", "fork", "mcp", "eval", "batch", "batch-file")
    assert {name for command in commands for name in RunSpec.options(command)} == set(RunSpec.model_fields)


class Seeds(UserSettings):
    seeds: list[int]


def test_a_batch_file_gives_only_the_options_that_it_fills_in(tmp_path):
    path = tmp_path / "b.yaml"
    path.write_text("seeds: [2]\nMax-Turns: none\nuntil:\nassist: Buttons\n")
    file, spec = RunSpec.read_batch_file(path, Seeds)
    assert file.seeds == [2]
    assert spec.model_dump(exclude_unset=True) == {"max_turns": None, "assist": "buttons"}
    for line, message in [("seed: 2", "did you mean 'seeds'"), ("assist: x", "use one of menu")]:
        path.write_text(f"seeds: [2]\n{line}\n")
        with pytest.raises(UserError, match=f"line 2: .*{message}"):
            RunSpec.read_batch_file(path, Seeds)
