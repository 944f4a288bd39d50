"""The scenarios under the real inspect_ai, with its mock model. These skip without the extra."""

import json
import subprocess
import sys
from importlib.metadata import entry_points
from pathlib import Path

import pytest

from tests.support.commands import course, reader
from tests.support.evals import PRACTICE, answer_as, evaluate
from tests.support.stand_in import calls, choose

pytestmark = [pytest.mark.acceptance, pytest.mark.usefixtures("home")]
inspect_ai = pytest.importorskip("inspect_ai")
BOTH = "practice-starter,practice-marla"
INSPECT = """
import tiktoken, types
tiktoken.get_encoding = lambda name: types.SimpleNamespace(encode=lambda text, **how: text.split())
from inspect_ai._cli.main import main
main()
"""
"""The command, but for the vocabulary that its mock model would download to count tokens."""


@pytest.fixture(autouse=True)
def installed(monkeypatch):
    if "cyoa_agent" not in entry_points(group="inspect_ai").names:
        pytest.skip("needs cyoa-agent to be installed again, with its entry point")
    monkeypatch.setenv("INSPECT_DISPLAY", "none")


def scores(log):
    assert log.status == "success", log.error
    return {each.metadata["name"]: each.scores["verdict"] for each in log.samples}


def test_the_command_finds_the_task_and_a_model_that_never_chooses_fails():
    from inspect_ai.log import read_eval_log

    command = ["eval", "cyoa_agent/scenarios", "--model", "mockllm/model", "-T", f"scenarios={BOTH}"]
    subprocess.run([sys.executable, "-c", INSPECT, *command, "-T", "repeats=1"], check=True)
    log = read_eval_log(str(next(Path("logs").glob("*.eval"))))
    assert [score.value for score in scores(log).values()] == ["I", "I"]
    assert all(sum(event.event == "model" for event in each.events) == 15 for each in log.samples)


def mock_model(stand_in):
    """It gives the stand-in's answers."""
    from inspect_ai.model import ModelOutput, ModelUsage, get_model

    from cyoa_agent.devtools.mock_llm.exchange import ParsedRequest

    def answer(messages, tools, tool_choice, config):
        request = ParsedRequest("mock")
        for message in messages[1:]:
            if message.role == "assistant":
                request.transcript.append(("assistant", ""))
            else:
                request.add_text("user", message.text)
        [(name, arguments)] = stand_in.service.responder.answer(request).calls
        output = ModelOutput.for_tool_call("mock", name, json.loads(json.dumps(arguments)))
        output.usage = ModelUsage(input_tokens=100, total_tokens=100)
        return output

    return get_model("mockllm/model", custom_outputs=answer, memoize=False)


def test_its_scores_equal_those_of_cyoa_eval_for_the_same_answers(stand_in):
    answer_as(stand_in, "walkthrough", *PRACTICE)
    starter, marla = stand_in.service.responder._by_goal.values()
    starter.canned[2] = [calls(choose("fly:Moon")), calls(("read_file", {"path": "/"}))]
    marla.canned[2] = [calls(choose("fly:Moon"))] * 5
    ours = evaluate(*PRACTICE, "--model", "haiku", "--repeats", 1).json["runs"]
    assert [run["verdict"] for run in ours] == ["solved", "failed"]
    given = {"task_args": {"scenarios": BOTH, "repeats": 1}}
    [log] = inspect_ai.eval("cyoa_agent/scenarios", model=mock_model(stand_in), **given)
    assert {name: (score.value, score.metadata["turns"]) for name, score in scores(log).items()} == {
        run["scenario"]: ("C" if run["verdict"] == "solved" else "I", run["turns"]) for run in ours
    }
    theirs = next(each for each in log.samples if each.metadata["name"] == "practice-starter")
    assert course(reader(Path(theirs.metadata["cyoa_run"]).name)) == course(reader(ours[0]["run"]))
    [cut] = inspect_ai.eval("cyoa_agent/scenarios", model=mock_model(stand_in), token_limit=150, **given)
    assert all(score.explanation.startswith("unfinished") for score in scores(cut).values())
