"""Scripts in whole runs and on the command line."""

import re
from pathlib import Path

import pytest

from battle_sandbox.host import EXAMPLES, example
from cyoa_agent.players.scripting.check import check
from cyoa_agent.store.vfs.templates import CURRENT
from tests.support.stand_in import Rig, calls, choose, cyoa, record

ROOT = Path(__file__).parents[3]
SCRIPT = "/battle-script.py"
SIMPLE = example("simple")
FIRST_MOVE = "battle.fight(battle.me.moves[0])"


def write(content):
    return calls(("write_file", {"path": SCRIPT, "content": content}))


@pytest.fixture(scope="module")
def errand(red, tmp_path_factory):
    """The walkthrough until just after the rival's battle."""
    return record(tmp_path_factory.mktemp("errand"), red, "--until", "pokedex", "--max-turns", 9)


@pytest.fixture
def rig(errand, red, tmp_path, monkeypatch):
    with Rig(tmp_path, errand, red) as rig:
        monkeypatch.delenv("ANTHROPIC_AUTH_TOKEN", raising=False)
        for name, value in rig.environment.items():
            monkeypatch.setenv(name, value)
        yield rig


def test_a_model_mends_a_faulty_script_which_then_fights(rig):
    mend = calls(("edit_file", {"path": SCRIPT, "old": "best_moves", "new": "best_move"}))
    rig.actor.canned[1] = [write(SIMPLE.replace("battle.best_move", "battle.best_moves")), mend]
    result = rig.play(turns=9)
    rig.assert_as_recorded(result, 9)
    refusal, acceptance = (call.result for call in rig.reader().turn(1).tool_calls[:2])
    assert "Not armed. No script is in force." in refusal
    assert re.search(r"line 1: .*no 'best_moves'; nearest: best_move", refusal)
    assert "Armed" in acceptance
    assert "your party" not in acceptance  # There is none yet.
    assert result.json["scripted"] == rig.recorded.report()["scripted"] > 0
    assert any(
        re.search(r"Script: (beat|lost to) Rival", r.shown.text) for r in rig.reader().records() if r.shown
    )
    assert re.search(
        r"Squirtle L5 .* vs Bulbasaur L5 100%: fight:", cyoa("cat", "run", "/battles/0001-Rival.md").out
    )


def test_a_script_that_fails_only_in_a_real_battle_is_disarmed_and_can_be_replaced(rig):
    first = next(each for each in rig.recorded.records() if each.scripted)
    turn = first.turn + 1
    rig.actor.canned[1] = [write(f"if battle.foe.species == 'Bulbasaur':\n    1 / 0\n{SIMPLE}")]
    rig.actor.canned[turn] = [write(SIMPLE), calls(choose(first.outcome.action))]
    rig.play(turns=turn)
    run = rig.reader()
    assert "Armed" in run.turn(1).tool_calls[0].result
    handed_over = run.turn(turn)
    assert (handed_over.kind, handed_over.by, handed_over.state_hash) == ("battle", "model", first.state_hash)
    assert re.search(r"disarmed.*line 2: ZeroDivisionError", handed_over.shown.text)
    assert "your party, wild" in handed_over.tool_calls[0].result
    rig.actor.choices = {turn + 1: ("go:PalletTown", None)}
    rig.resume(turns=turn + 1)
    assert rig.reader().record(handed_over.decision + 1).scripted


def _bench(run, tmp_path, *options):
    (tmp_path / "first.py").write_text(FIRST_MOVE)
    options = ("--losses", tmp_path / "losses", "--jobs", 1, *options)
    return cyoa("script", "bench", tmp_path / "first.py", "simple", "--run", run.folder.path, *options)


def test_the_bench_fights_each_battle_with_each_script_and_seed(errand, tmp_path):
    before = errand.last()
    report = _bench(errand, tmp_path, "--seeds", 2, "--json").json
    assert (report["battles"], [each["battles"] for each in report["scripts"]]) == (1, [2, 2])
    assert all(each["wins"] + each["faints"] == 2 < each["decisions"] for each in report["scripts"])
    assert errand.last() == before


@pytest.mark.acceptance
def test_to_the_boulder_badge_the_simple_example_fights_alone_and_outranks_the_first_move(red, tmp_path):
    run = record(tmp_path, red, "--until", "boulder", "--script", "simple")
    battles = [each for each in run.records() if each.kind == "battle"]
    assert 10 * sum(not each.scripted for each in battles) <= len(battles) > 20
    best, worst = _bench(run, tmp_path, "--json").json["scripts"]
    assert best["script"] == "simple"
    assert best["wins"] > worst["wins"]


@pytest.mark.parametrize(
    ("source", "code", "words"),
    [(SIMPLE, 0, "would be armed"), (FIRST_MOVE, 1, "no PP left"), ("while 1: pass", 1, "Stopped")],
    ids=["passes", "refused", "stopped"],
)
def test_script_test_exits_with_the_verdict(tmp_path, source, code, words):
    (tmp_path / "mine.py").write_text(source, encoding="utf-8")
    result = cyoa("script", "test", tmp_path / "mine.py")
    assert (result.code, words in result.out) == (code, True)
    assert cyoa("script", "test", tmp_path / "mine.py", "--json").json["armed"] == (code == 0)


def test_an_example_is_printed_and_mistakes_get_one_line(tmp_path):
    assert cyoa("script", "example", "Elite Four").out == example("elite-four")
    (tmp_path / "broken.py").write_text("if")
    mistakes = [
        ("example", "nope"),
        ("test", tmp_path / "absent.py"),
        ("bench", tmp_path / "broken.py", "--run", "x"),
    ]
    for words in mistakes:
        result = cyoa("script", *words)
        assert (result.code, len(result.err.splitlines())) == (2, 1)


def _examples_in(page):
    return re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)


def test_the_manual_shows_the_prompts_script_and_names_the_others():
    assert _examples_in("docs/battle-scripts.md")[-1] == SIMPLE
    assert all(
        f"`{name}`" in (ROOT / "docs/battle-scripts.md").read_text(encoding="utf-8") for name in EXAMPLES
    )


@pytest.mark.parametrize("page", ["docs/battle-scripts.md", "vfs_templates/guide/battle-script.md"])
def test_a_page_names_every_field_and_its_examples_arm(page, sandbox):
    stub = (ROOT / "battle_sandbox" / "script.pyi").read_text(encoding="utf-8")
    text = (
        CURRENT.guide("battle-script.md", "Pokémon FireRed")
        if "guide" in page
        else (ROOT / page).read_text("utf-8")
    )
    words = set(re.findall(r"\w+", text))
    assert set(re.findall(r"^    (?:def )?(\w+)[:(]", stub, re.MULTILINE)) <= words
    assert {check(source, sandbox).verdict for source in _examples_in(page)} == {"arms"}


def test_only_firered_and_leafgreen_are_told_of_their_rules():
    titles = ["Pokémon Red", "Pokémon FireRed", "Pokémon LeafGreen (revision 1)"]
    assert ["double battle" in CURRENT.guide("battle-script.md", title) for title in titles] == [
        False,
        True,
        True,
    ]
