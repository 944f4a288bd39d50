"""The examples of docs/python.md, and what they promise."""

import re
import runpy
import warnings
from pathlib import Path

import pytest
from starlette.testclient import TestClient

import cyoa_agent
from cyoa_agent.web.app import create_app
from tests.support.commands import course, paste, play, reader
from tests.support.stand_in import cyoa

pytestmark = pytest.mark.usefixtures("home")

PAGE = (Path(__file__).parents[1] / "docs" / "python.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)


def run_example(text, name="first.py"):
    Path(name).write_text(text, encoding="utf-8")
    return runpy.run_path(name, run_name="__main__")


@pytest.mark.parametrize("text", EXAMPLES[1:], ids=range(1, len(EXAMPLES)))
def test_an_example_runs_and_prints_something(text, capsys):
    run_example(text)
    assert capsys.readouterr().out.strip()


def test_the_first_example_is_a_run_like_any_other():
    run = run_example(EXAMPLES[0])["run"]
    assert [record.by for record in run.records()] == ["opening", *["first.py:First"] * 5]
    assert run.report().items() <= cyoa("show", run.path, "--json").json.items()
    [group] = cyoa("compare", "--json").json["models"]
    assert (group["player"], group["baseline"], group["turns"]) == ("first.py:First", False, 5)
    with TestClient(create_app(Path("runs")), base_url="http://127.0.0.1") as viewer:
        assert all("first.py:First" in viewer.get(page).text for page in ("/", "/compare"))
    play("typed", "--player", "first.py:First", "--max-turns", 5)
    assert course(reader("typed")) == course(reader(run.path.name))
    assert len(cyoa("runs", "--json").json) == 2  # Loading the file did not play its run again.
    for command in re.findall(r"^cyoa .*?(?=\s+#|$)", PAGE, re.MULTILINE):
        assert paste(command).code == 0, command


def test_a_players_error_is_raised_once_the_run_is_stored():
    class Broken(cyoa_agent.Player):
        def choose(self, turn):
            return {}["row"]

    with pytest.raises(KeyError):
        cyoa_agent.play(Broken(), rom="practice", name="a")
    assert cyoa_agent.Run.open("a").report()["status"] == "failed"
    with pytest.raises(TypeError, match="max_turn"):
        cyoa_agent.play(Broken(), rom="practice", max_turn=5)


def test_the_environment_passes_check_env_and_rewards_milestones(unbroken):
    import gymnasium
    from gymnasium.utils.env_checker import check_env

    env = gymnasium.make("cyoa_agent.gym:cyoa/Adventure-v0", rom="practice", until="starter", max_turns=40)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(env.unwrapped)
    text, info = env.reset(seed=1)
    assert info["action_mask"].sum() == len(info["rows"]) and info["rows"][0] in text
    assert "no row with the index 200" in env.step(200)[0]
    steps = [
        env.step(f"{record.outcome.action} {record.outcome.value or ''}")[1:4]
        for record in unbroken.records(1)
        if record.decision <= unbroken.at_milestone("starter").decision
    ]
    assert steps == [(0, False, False)] * (len(steps) - 1) + [(1, True, False)]
    env.close()
