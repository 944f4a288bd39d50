"""A player of the user's own that asks models: the examples of docs/agents.md, and what that page says."""

import re
import runpy
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

import cyoa_agent
from cyoa_agent.experiments.plan import read_batch
from cyoa_agent.llm.providers import PROVIDERS
from cyoa_agent.players.own import OwnPlayer
from cyoa_agent.runs.spec import RunSpec
from cyoa_agent.support.liveness import ACTIVITY_VARIABLE
from tests.support.cluster import dask_cluster
from tests.support.commands import ROM, paste, play, reader, refusal
from tests.support.evals import answer_as, evaluate
from tests.support.stand_in import KEY, MODELS, cyoa

pytestmark = pytest.mark.usefixtures("home")

PAGE = (Path(__file__).parents[2] / "docs" / "agents.md").read_text(encoding="utf-8")
EXAMPLES = dict(re.findall(r"```python\n# (\S+)\n(.*?)```", PAGE, re.DOTALL))
ASKER = "--player", "asker.py:Asker"


@pytest.fixture(autouse=True)
def examples(home, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    for name, text in EXAMPLES.items():
        Path(name).write_text(text, encoding="utf-8")


def own(text):
    Path("mine.py").write_text(f"import cyoa_agent\n{text}", encoding="utf-8")
    return "--player", "mine.py:Mine"


def options(**given):
    return [word for name, value in given.items() for word in ("--player-option", f"{name}={value}")]


def assert_billed(stand_in, report, turns):
    assert (report["turns"], report["unmetered"], stand_in.service.rejected) == (turns, False, [])
    assert report["cost_usd"] == pytest.approx(stand_in.service.billed_usd) and report["cost_usd"] > 0
    taken = [record.outcome.action for record in reader(report["run"]).records() if record.shown]
    assert taken == [stand_in.actor.choices[turn][0] for turn in range(1, turns + 1)]


@pytest.mark.parametrize("model", MODELS.values(), ids=MODELS)
def test_a_client_retries_caches_logs_and_is_billed_across_a_resume(rig, model):
    rig.service.next_faults.append("overload")
    play("a", *ASKER, *options(model=model), "--max-turns", 4)
    report = cyoa("resume", "a", *ASKER, "--more-turns", 2, "--json").json
    assert_billed(rig, report, 6)
    assert list(report["models"]) == [model] and len(report["setups"]) == 1
    assert report["tokens"]["cache_read"] > 0 or model == MODELS["responses"]  # Under OpenAI's minimum.
    logged = list(reader("a").folder.log("questions").read())
    assert [(each["turn"], each["kept"]) for each in logged[:3]] == [(1, 0), (2, 3), (3, 5)]
    assert logged[2]["messages"] == [{"role": "user", "content": reader("a").turn(3).shown.text}]


STUBBORN = """
class Mine(cyoa_agent.Player):
    def __init__(self, context, early=False):
        self.client = context.client("haiku")
        if early:
            self.client.ask("Ready?")

    def choose(self, turn):
        while True:
            try:
                self.client.ask_json(turn.text, {"type": "object", "properties": {"idea": {}}})["idea"]
            except Exception:
                pass
"""


def test_the_cap_and_the_service_stop_a_player_that_catches_everything(rig, monkeypatch):
    for early in (True, False):
        report = play(f"early-{early}", *own(STUBBORN), *options(early=early), "--max-cost", 0.004)
        assert (report["status"], report["cost_usd"]) == ("paused", 0) and "--max-cost" in report["reason"]
    report = play("capped", *own(STUBBORN), "--max-cost", 0.005)
    assert 0 < rig.service.billed_usd == pytest.approx(report["cost_usd"]) and report["cost_usd"] <= 0.005
    rig.service.next_faults.append("no-credit")
    assert "out of credit" in play("broke", *own(STUBBORN))["reason"]
    assert reader("broke").manifest().stop.by_service
    monkeypatch.setattr("cyoa_agent.players.asking.MAX_QUESTIONS", 2)
    assert play("endless", *own(STUBBORN))["status"] == "failed"


def test_waiting_for_a_model_is_not_timed_as_the_players_own_call(rig, monkeypatch):
    activity, seen, respond = Path("activity"), [], rig.service.respond
    activity.touch()
    monkeypatch.setenv(ACTIVITY_VARIABLE, str(activity.absolute()))

    def look(passed=None):
        seen.append(activity.read_text().partition("\n")[0])
        return passed

    monkeypatch.setattr(rig.service, "respond", lambda *request: look(respond(*request)))

    class Looker(cyoa_agent.Player):
        def __init__(self, context):
            self.client = context.client("haiku")

        def choose(self, turn):
            return look(cyoa_agent.Choice(self.client.ask(turn.text)))

    cyoa_agent.play(Looker, rom=ROM, max_turns=1)
    assert seen == ["", "at turn 1"]


def test_a_key_is_checked_first_and_goes_to_no_address_that_may_be_anothers(stand_in, monkeypatch):
    monkeypatch.setitem(PROVIDERS, "anthropic", replace(PROVIDERS["anthropic"], base_url=stand_in.url))
    monkeypatch.delenv("ANTHROPIC_BASE_URL")
    result = cyoa("play", "--rom", ROM, *ASKER, "--base-url", stand_in.url)
    assert result.code == 2 and "export ANTHROPIC_BASE_URL" in result.err
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    assert (
        "ANTHROPIC_API_KEY is not set" in cyoa("play", "--rom", ROM, *ASKER, "--base-url", stand_in.url).err
    )
    assert stand_in.service.requests == 0


def test_the_planner_instructs_a_cheaper_model_in_one_conversation(stand_in):
    assert len(EXAMPLES["planner.py"].splitlines()) < 60
    planner = "--player", "planner.py:Planner"
    play("a", *planner, *options(every=3), "--max-turns", 2)
    report = cyoa("resume", "a", *planner, "--more-turns", 3, "--json").json
    assert_billed(stand_in, report, 5)
    assert report["turns_by_model"] == {"anthropic:claude-haiku-5-5": 5}
    assert [each["turn"] for each in reader("a").folder.log("questions").read()] == [1, 4]
    assert len(stand_in.entries("chapter", "a")) == 1
    assert str(stand_in.service.last_body).count("Your orders: ") == 2
    [group] = cyoa("compare", "--json").json["models"]
    assert (group["player"], group["conditions"]["options"]) == ("planner.py:Planner", "every=3")
    assert group["cost_usd"] == pytest.approx(report["cost_usd"])


@pytest.mark.acceptance
def test_a_subclass_sends_what_the_model_player_sends(stand_in):
    careful = runpy.run_path("careful.py")["Careful"]
    run = cyoa_agent.play(careful, rom=ROM, player_option={"model": "haiku"}, max_turns=3)
    assert_billed(stand_in, run.report(), 3)
    assert [call.name for call in reader(run.path.name).turn(1).tool_calls] == ["write_file"] * 2
    sent = stand_in.service.last_body
    play("ours", "--model", "haiku", "--max-turns", 3)
    assert stand_in.service.last_body == sent
    assert "--player-option model=" in cyoa("play", "--rom", ROM, "--player", "careful.py:Careful").err


def test_a_model_is_told_of_the_turns_that_its_wrapper_took(stand_in):
    second = " ".join(filter(None, stand_in.actor.choices[2]))
    wrapper = f"""
class Mine(cyoa_agent.Player):
    def __init__(self, context):
        self.model = cyoa_agent.ModelPlayer(context, "haiku")

    def choose(self, turn):
        return cyoa_agent.Choice({second!r}) if turn.number == 2 else self.model.choose(turn)
"""
    assert_billed(stand_in, play("a", *own(wrapper), "--max-turns", 3), 3)
    assert [each["turn"] for each in stand_in.entries("turn", "a")] == [1, 2, 3]
    [told] = stand_in.entries("correction", "a")
    assert told["text"] == f"At turn 2 this was chosen for you: {second}"
    assert len(stand_in.entries("chapter", "a")) == 1


TYPED = """
class Mine(cyoa_agent.Player):
    def __init__(self, word, depth=1, loud=True, rows: list[int] | None = None, context=4096):
        self.given = [word, depth, loud, rows, context]

    def choose(self, turn):
        return cyoa_agent.Choice("name", "ADA", repr(self.given))
"""


def test_options_are_typed_kept_and_a_condition():
    mine = own(TYPED)
    play("a", *mine, *options(word="007", depth=3, loud="false", rows="[1, 2]"), "--max-turns", 1)
    assert reader("a").turn(1).summary == "['007', 3, False, [1, 2], 4096]"
    cyoa("fork", "a", "--turn", 1, *mine, *options(depth=4), "--name", "b")
    assert reader("b").turn(1).summary == "['007', 4, False, [1, 2], 4096]"
    assert len(cyoa("compare", "--json").json["models"]) == 2
    assert "needs --player-option word=" in refusal(cyoa("resume", "a", *mine, "--player-option", "none"))
    cyoa("export", "a")
    cyoa("import", "a.zip", "--name", "c")
    assert "needs --player-option word=" in refusal(cyoa("resume", "c", *mine))
    for line in ("{word: 007, depth: 3}", "[word=007, depth=3]"):
        Path("b.yaml").write_text(f"rom: {ROM}\nplayers: [greedy, 'mine.py:Mine']\nplayer-option: {line}")
        runs = read_batch(Path("b.yaml"), Path("runs"), RunSpec()).runs
        assert [run.settings.player_arguments for run in runs] == [{}, {"word": "007", "depth": "3"}]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (options(word="a", deep=2), "has no option 'deep'; use one of word, depth"),
        (options(word="a", depth="two"), "depth cannot be 'two'; give a value of the type int"),
        (options(word="a", loud="maybe"), "give true or false"),
        (options(word="a", rows="1 2"), "list[int] | None, written as JSON"),
        (["--player-option", "word"], "give KEY=VALUE"),
        (options(word="a") * 2, "given twice"),
        ([*options(word="a"), "--player", "greedy"], "is for a player of your own"),
        (["--model", "haiku"], "pass yours a tier with --player-option"),
    ],
    ids=range(8),
)
def test_an_option_that_does_not_fit_starts_nothing(words, said):
    assert said in refusal(cyoa("play", "--rom", ROM, *own(TYPED), *words))
    assert not Path("runs").exists()


AGENT = {
    "__init__.py": "from .player import Agent\n",
    "player.py": """
import cyoa_agent
from agent.prompts import rules

class Agent(cyoa_agent.Player):
    def __init__(self, context, model):
        self.client = context.client(model)

    def choose(self, turn):
        field = {"type": "string"}
        schema = {"type": "object", "properties": {"action": field, "value": field}}
        answer = self.client.ask_json(turn.text, schema, system=rules())
        return cyoa_agent.Choice(answer.get("action", ""), answer.get("value"))
""",
    "prompts/__init__.py": """
from pathlib import Path

def rules():
    return (Path(__file__).parent / "rules.txt").read_text()
""",
    "prompts/rules.txt": "Play well.",
    ".env": "SECRET=1",
}


def write_agent():
    for name, text in AGENT.items():
        Path("agent", name).parent.mkdir(parents=True, exist_ok=True)
        Path("agent", name).write_text(text)
    return "--player", "agent/:Agent", *options(model="sonnet")


def test_a_folder_is_a_player_with_its_data_and_without_what_is_private(stand_in, practice):
    report = play("a", *write_agent(), "--max-turns", 1, "--runs-dir", "agent/runs")
    assert (report["player"], report["turns"]) == ("agent/:Agent", 1)
    Path("agent/game.bin").write_bytes(practice.read_bytes())
    loaded = OwnPlayer.load("agent:Agent")
    assert loaded.code.files.keys() == AGENT.keys() - {".env"}
    Path("agent/prompts/rules.txt").write_text("Play badly.")
    assert OwnPlayer.load("./agent/:Agent").code.digest != loaded.code.digest == report["setups"][0]["code"]
    OwnPlayer.load(loaded.option, loaded.code)
    assert sys.modules["agent.prompts"].rules() == "Play well."
    cyoa("export", "agent/runs/a")
    assert cyoa("import", "a.zip", "--json").json["player"] == "agent/:Agent"
    Path("agent/__init__.py").unlink()
    assert "has no __init__.py" in refusal(cyoa("play", "--player", "agent/:Agent"))


@pytest.mark.acceptance
def test_an_agent_of_several_files_is_billed_and_capped_in_an_eval_on_a_cluster(stand_in, home, monkeypatch):
    expected = answer_as(stand_in, "walkthrough", "--rom", ROM, "--jobs", 1)
    command = "--rom", ROM, *write_agent(), "--repeats", 1
    with dask_cluster(home, workers=1, ANTHROPIC_API_KEY=KEY) as cluster:
        monkeypatch.delenv("ANTHROPIC_API_KEY")
        short = evaluate(*command, "--cluster", cluster.address, "--budget", 0.1).json
        assert "the budget ran out" in {run["reason"] for run in short["runs"]}
        assert 0 < stand_in.service.billed_usd <= 0.1
        assert short["cost_known"] and short["cost_usd"] == pytest.approx(stand_in.service.billed_usd)
        whole = evaluate(*command, "--cluster", cluster.address, "--budget", 1).json
    assert whole["cost_known"] and whole["cost_usd"] == pytest.approx(stand_in.service.billed_usd)
    assert [run["verdict"] for run in whole["runs"]] == [run["verdict"] for run in expected["runs"]]
    assert "options than it would have" in refusal(
        evaluate(*command[:4], *options(model="opus"), "--repeats", 1)
    )


@pytest.mark.acceptance
def test_the_commands_of_the_page_run(stand_in):
    first, second = re.findall(r"^cyoa .*", PAGE, re.MULTILINE)
    assert paste(first).code == 0
    answer_as(stand_in, "walkthrough", "--rom", ROM, "--jobs", 1)
    result = paste(second)
    assert result.code == 0 and "2/2" in result.out


def test_an_option_that_is_named_like_a_secret_is_in_no_report_or_archive():
    player = own(
        "class Mine(cyoa_agent.Player):\n"
        "    def __init__(self, search_key='', max_tokens=''):\n"
        "        assert search_key == 'quiet-harbour-4471'\n"
        "    def choose(self, turn):\n"
        "        return cyoa_agent.Choice('name', 'ADA')\n"
    )
    report = play("a", *player, *options(search_key="quiet-harbour-4471", max_tokens=500), "--max-turns", 1)
    assert report["turns"] == 1 and report["setups"][0]["options"]["max_tokens"] == "500"
    cyoa("export", "a", "--out", "a.zip")
    with zipfile.ZipFile("a.zip") as archive:
        shared = b"".join(map(archive.read, archive.namelist())).decode()
    assert "quiet-harbour" not in f"{shared}{report}{cyoa('compare', '--json').json}"
