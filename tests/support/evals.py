"""Running evals, and a stand-in's responder that knows many scenarios."""

from cyoa_agent.devtools.mock_llm.responder import ReplayResponder
from tests.support.commands import reader
from tests.support.stand_in import cyoa

PRACTICE = ("--rom", "practice", "--jobs", 1)


def evaluate(*options):
    return cyoa("eval", "--json", *options)


class ScenarioResponder:
    """Answers as the given run of the scenario whose goal the request names."""

    def __init__(self, runs):
        folders = [reader(run).folder for run in runs]
        self._by_goal = {f.manifest().settings.scenario.goal: ReplayResponder.of_run(f) for f in folders}

    def answer(self, request):
        texts = "".join(text for _, text in request.transcript)
        return next(own for goal, own in self._by_goal.items() if f"Goal: {goal}" in texts).answer(request)


def answer_as(stand_in, player, *options):
    """Have a baseline play one pass, and the stand-in answer as it did. Returns that pass's JSON."""
    played = evaluate("--name", f"as-{player}", "--player", player, "--repeats", 1, *options).json
    stand_in.service.responder = ScenarioResponder(each["run"] for each in played["runs"])
    return played
