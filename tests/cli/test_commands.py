"""What the commands print, and how they answer mistakes."""

import json
import re
import shutil
from pathlib import Path

import pytest

from tests.support.commands import ROM, cyoa, paste, play, reader, refusal, write

pytestmark = pytest.mark.usefixtures("home")

RUN_KEYS = {
    *("run", "status", "reason", "milestones", "turns", "scripted", "frames", "play_seconds"),
    *("wall_seconds", "badges", "blackouts", "failed_actions", "stalls", "tokens", "cost_usd", "state_hash"),
}


def test_a_runs_json_adds_up_its_trace(whole):
    report, records = cyoa("show", "whole", "--json").json, list(whole.records())
    assert set(report) >= RUN_KEYS
    assert (report["status"], report["badges"], report["cost_usd"]) == ("finished", 1, 0)
    assert report["turns"] == sum(record.by == "walkthrough" for record in records)
    assert report["scripted"] == sum(record.by == "script" for record in records) > 0
    assert report["frames"] == sum(int(n) for r in records for n in re.findall(r"\d+", r.inputs))
    assert report["tokens"] == {"input": 0, "cache_read": 0, "cache_write": 0, "output": 0}
    assert list(report["milestones"].values())[-1]["turn"] == report["turns"]
    assert cyoa("runs", "--json").json == [report]


def test_show_gives_a_turn_with_its_answer(whole):
    turn, record = cyoa("show", "whole", "--turn", 3, "--json").json, whole.turn(3)
    assert (turn["turn"], turn["action"]) == (3, record.outcome.action)
    assert turn["text"].startswith(f"Turn 3 · {turn['kind']}")
    assert all(f"\n{row['number']}. {row['id']}" in turn["text"] for row in turn["rows"])
    assert cyoa("show", "whole", "--turn", 3).out.startswith(turn["text"])
    assert f"from 1 to {whole.last().turn}" in refusal(cyoa("show", "whole", "--turn", 0))


def test_a_pause_prints_the_command_that_goes_on():
    first = cyoa("play", "--rom", ROM, "--name", "my run", "--max-turns", 2, "--runs-dir", "else where")
    assert first.code == 0
    assert "paused" in first.out
    assert "--max-turns 10 was reached" in paste(re.search(r"Go on +(.*)", first.out)[1]).out


def test_until_stops_at_a_milestone_and_names_the_next(unbroken):
    first, second, *_ = unbroken.last().totals.milestones.items()
    result = cyoa("play", "--rom", ROM, "--name", "a", "--until", f" {first[0].upper()}", "--json")
    assert (result.json["status"], result.json["turns"]) == ("reached", first[1].turn)
    assert f"cyoa resume a --until {second[0]}" in result.err


def test_resuming_a_won_game_says_how_to_play_on(whole):
    assert "--until none" in cyoa("resume", "whole").err
    turns = whole.last().turn + 2
    options = ("--until", "none", "--player", "random", "--max-turns", turns, "--json")
    assert cyoa("resume", "whole", *options).json["turns"] == turns


def test_a_run_is_named_by_prefix_path_or_latest(whole, home):
    play("what", "--max-turns", 0)
    for word, name in [("WHO", "whole"), ("runs/whole/", "whole"), ("latest", "what")]:
        assert cyoa("show", word, "--json").json["run"] == name
    assert "begins 2 runs" in refusal(cyoa("show", "wh"))
    assert "nearest: whole" in refusal(cyoa("show", "hole"))
    assert re.search(r"^whole +finished", cyoa("runs").out, re.MULTILINE)


def test_runs_without_a_name_never_collide():
    names = {cyoa("play", "--rom", ROM, "--max-turns", 0, "--json").json["run"] for _ in range(3)}
    assert len(names) == 3


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--player", "gredy"], "greedy"),
        (["--player", "random", "--model", "sonnet"], "two players"),
        (["--player", "model"], "needs --model"),
        (["--model", "sonnet"], "ANTHROPIC_API_KEY"),
        (["--until", "moon"], "use one of"),
        (["--max-turns", "-1"], "whole number"),
        (["--max-cost", "nan"], "dollars"),
        (["--max-cost", "inf"], "dollars"),
        (["--patience", "-5"], "whole number"),
        (["--seed", "many"], "--seed"),
        (["--name", "../up"], "cannot name"),
        (["--name", "NUL"], "cannot name"),
        (["--name", "latest"], "cannot name"),
        (["--script", "absent.py"], "absent.py"),
        (["--save", "absent.sav"], "keeps no battery save"),
        (["--base-url", "nowhere"], "not an address"),
        (["--runs-dir", "tiers.yaml"], "another --runs-dir"),
        (["--colour"], "cyoa play --help"),
    ],
)
def test_a_mistake_is_one_line_and_leaves_nothing(options, cause):
    assert cause in refusal(cyoa("play", "--rom", ROM, *options))
    assert list(Path("runs").glob("*")) == []


def test_a_name_is_not_reused(whole):
    before = whole.last()
    assert "already a run" in refusal(cyoa("play", "--rom", ROM, "--name", "whole"))
    assert whole.last() == before


def test_with_no_runs_each_command_says_so():
    assert cyoa("runs", "--json").json == cyoa("issues", "--json").json == []
    assert "cyoa play" in cyoa("runs").out
    assert "cyoa play" in refusal(cyoa("resume", "latest"))


@pytest.mark.parametrize("command", ["runs", "compare"])
def test_a_run_that_the_system_cannot_read_is_left_out(whole, command):
    trace = Path(shutil.copytree(whole.folder.path, whole.folder.path.with_name("other")), "trace.jsonl")
    trace.unlink()
    trace.mkdir()  # Unlike permissions, this stops root too.
    result = cyoa(command)
    assert result.code == 0
    assert "whole" in result.out
    assert "Left out" in result.err


def test_a_damaged_or_newer_run_is_named_and_left_out(whole):
    play("other", "--max-turns", 0)
    path = reader("other").folder.path / "run.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"format": 2}))
    assert "newer" in refusal(cyoa("resume", "other"))
    path.write_text("{")
    path.with_name("trace.jsonl").write_text("{")
    assert "damaged" in refusal(cyoa("show", "other"))
    listing = cyoa("runs", "--json")
    assert [report["run"] for report in listing.json] == ["whole"]
    assert "other" in listing.err


def test_files_are_listed_read_and_written(whole):
    assert write("whole", "notes/Mt Moon", "Go left.\n").code == 0
    assert cyoa("cat", "whole", "/notes/mt-moon.md").out == "Go left.\n"
    assert (whole.folder.files / "notes" / "mt-moon.md").read_text() == "Go left.\n"
    listing = cyoa("ls", "whole", "/notes", "--json").json
    assert listing == [{"path": "/notes/mt-moon.md", "size": 9, "writable": True}]
    assert "/plan.md" in cyoa("ls", "whole").out.split()
    assert whole.last().after.party[0].species in cyoa("cat", "whole", "/game/party.md").out
    assert cyoa("cat", "whole", cyoa("ls", "whole", "/battles").out.split()[0]).out.strip()
    assert whole.dialogue(1)[0][1].text in cyoa("cat", "whole", "/game/dialogue.md").out


@pytest.mark.parametrize("path", ["/game/party.md", "../../outside.md", "/notes/a/b.md", "/notes/con"])
def test_a_write_stays_inside_the_writable_files(whole, home, path):
    before = whole.files()
    refusal(write("whole", path, "text"))
    assert whole.files() == before


def test_a_models_text_cannot_act_on_the_terminal(whole):
    write("whole", "/issues/a.md", "# [bold]\x1b]0;title\x07\nBody \x1b[2J")
    [copy] = Path("issues").iterdir()
    for text in (cyoa("cat", "whole", "/issues/a.md").out, cyoa("issues").out, copy.read_text("utf-8")):
        assert "\x1b" not in text
        assert "[bold]\\x1b" in text


def test_doctor_passes_with_no_key_and_names_each_fault(home, monkeypatch):
    healthy = cyoa("doctor", "--rom", ROM, "--json")
    assert (healthy.code, healthy.json["ok"]) == (0, True)
    assert {"cartridge", "key", "tiers", "sandbox"} <= {check["check"] for check in healthy.json["checks"]}
    assert "ANTHROPIC_API_KEY is not set" in healthy.out
    (home / "tiers.yaml").write_text("sonnet:\n  modle: anthropic:x\n")
    (home / "game.gb").write_bytes(b"not a game")
    sick = cyoa("doctor", "--rom", "game.gb", "--runs-dir", "game.gb/runs")
    problems = [line.split()[1] for line in sick.out.splitlines() if line.startswith("problem")]
    assert (sick.code, problems) == (1, ["cartridge", "tiers", "runs"])
    assert "line 2" in sick.out
    assert healthy.json["rom_folder"] in sick.out


def test_doctor_never_prints_a_key(monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "a-made-up-key")
    out = cyoa("doctor", "--rom", ROM).out
    assert "ANTHROPIC_API_KEY is set" in out
    assert "a-made-up-key" not in out


@pytest.mark.parametrize(
    ("source", "code", "answer"),
    [
        ("battle.ask()\n", 0, "Armed"),
        ("battle.nothing()\n", 1, "Not armed"),
        ("\n", 0, "The script is empty"),
    ],
)
def test_writing_a_script_that_is_not_armed_exits_1(whole, source, code, answer):
    result = write("whole", "Battle-Script.py", source)
    assert (result.code, result.out.startswith(answer)) == (code, True)
    assert reader("whole").files().get("/battle-script.py", "").strip() == source.strip()
