"""The gauntlet, its kept losses and their reports."""

import re
from pathlib import Path

import pytest

from battle_sandbox import host
from cyoa_agent.experiments import fights, gauntlet
from cyoa_agent.games.identify import load_cartridge
from cyoa_agent.runs.create import describe_cartridge
from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.reader import RunReader
from cyoa_agent.support import start_cache
from tests.support.cartridges import find_rom
from tests.support.changed import changed_copy, shuffled
from tests.support.stand_in import cyoa

HARMLESS = """
import random
weak = [move for move in battle.me.moves if move.usable and not move.power]
if not weak:
    battle.ask("only attacks are left")
battle.fight(random.choice(weak))
"""


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)
    Path("harmless.py").write_text(HARMLESS)


def bench(*words):
    return cyoa("script", "bench", *words, "--jobs", 1)


def assert_replays(loss):
    assert cyoa("script", "replay", loss["report"], "--no-serve").code == 0
    report = Path(loss["report"])
    run = report.parent / "runs" / report.stem
    assert cyoa("replay", run, "--verify").code == 0
    assert RunReader(RunFolder(run)).last().outcome.battles[0].result == "lost"
    name = cyoa("ls", run, "/battles").out.split()[0].rpartition("/")[2]
    rounds = [line for line in cyoa("cat", run, f"/battles/{name}").out.splitlines() if "chose" not in line]
    assert len(rounds) > 8
    assert re.search(r"The party at the start:\n- .* L\d+ \d+/\d+.*: \w+", report.read_text())
    assert "\nThe bag: " in report.read_text()
    assert "\n".join(rounds) in "\n".join(
        line for line in report.read_text().splitlines() if "chose" not in line
    )


def test_the_practice_gauntlet_has_its_own_trainers_and_a_loss_replays(monkeypatch):
    words = ("harmless.py", "simple", "--rom", "practice", "--party", "walkthrough1", "--seeds", 1)
    result = bench(*words, "--json").json
    assert {each["opponent"] for each in result["opponents"]} == {"Scout", "Marla"}
    assert [each["script"] for each in result["scripts"]] == ["simple", "harmless.py"]
    assert not result["comparisons"][0]["differ"]
    assert_replays(next(loss for loss in result["losses"] if loss["script"] == "harmless.py"))

    cached = {path: path.stat().st_mtime_ns for path in Path("cache").rglob("gauntlet/*")}
    text = bench(*words, "--battle", "marla").out
    assert "Scout" not in text
    assert "Too little to tell" in text
    assert "To watch one beside the win of simple: cyoa script replay losses/" in bench(*words).out
    assert cached == {path: path.stat().st_mtime_ns for path in Path("cache").rglob("gauntlet/*")} != {}

    assert "stalled" not in text
    monkeypatch.setattr("cyoa_agent.players.scripting.player.MAX_IDLE_DECISIONS", 1)
    text = bench(*words, "--battle", "marla", "--again").out
    assert "harmless.py stalled in 1 of its fights, first against Marla (party walkthrough1, seed 1)" in text


@pytest.fixture
def played(monkeypatch):
    """The fights that were really played."""
    fought, play = [], fights.play_fight
    monkeypatch.setattr(fights, "play_fight", lambda fight: fought.append(fight) or play(fight))
    return fought


def test_only_what_has_changed_or_was_interrupted_is_fought(played, monkeypatch):
    words = ("--rom", "practice", "--party", "walkthrough1", "--battle", "Scout", "--json")
    play = fights.play_fight

    def interrupt_the_second(fight):
        if played:
            raise KeyboardInterrupt
        return play(fight)

    with monkeypatch.context() as interrupted:
        interrupted.setattr(fights, "play_fight", interrupt_the_second)
        assert bench("harmless.py", *words, "--seeds", 2).code == 130
    first = bench("harmless.py", *words, "--seeds", 2).json
    assert ([each.seed for each in played], first["reused"]) == ([1, 2], 1)

    Path("harmless.py").rename("renamed.py")
    again = bench("renamed.py", *words, "--seeds", 2, "--losses", "elsewhere").json
    assert len(played) == again["reused"] == 2
    assert again["scripts"] == [first["scripts"][0] | {"script": "renamed.py"}]
    assert [Path(loss["report"]).is_file() for loss in again["losses"]] == [True] * len(first["losses"])

    fight = played[0]
    assert fights.known_result(fight)
    for change in (
        {"source": f"{fight.source}\n"},
        {"seed": 3},
        {"start": fight.start.model_copy(update={"checkpoint": b"another"})},
    ):
        assert not fights.known_result(fight.model_copy(update=change))
    for name, other in [
        ("cyoa_agent.store.schema.CartridgeInfo.identity", "other rules"),
        ("cyoa_agent.experiments.gauntlet.emulator_settings", lambda cartridge: {"version": "next"}),
        (f"{start_cache.__name__}.harness_version", lambda: "0.1.0+c00000000"),
    ]:
        with monkeypatch.context() as changed:
            changed.setattr(gauntlet, "cartridge_of", lambda wanted: load_cartridge("practice"))
            changed.setattr(name, other)
            assert not fights.known_result(fight), name

    with monkeypatch.context() as busy:  # The machine stalls the sandbox, which is no fault of the script.
        busy.setattr(host._Child, "ask", lambda *asked: host._STALLED)
        unlucky = fight.model_copy(update={"seed": 9})
        assert fights.play_and_remember(unlucky).errors
    assert not fights.known_result(unlucky)


@pytest.mark.acceptance
def test_the_table_by_party_adds_up(red):
    words = (
        "simple",
        "--rom",
        red,
        "--battle",
        "Rival-Lab",
        "--party",
        "fire",
        "--party",
        "water",
        "--seeds",
        2,
    )
    result = bench(*words, "--json").json
    lost = [loss["party"] for loss in result["losses"]]
    wins = {party: 2 - lost.count(party) for party in ("water", "fire")}
    assert {each["party"]: each["wins"] for each in result["parties"]} == wins
    assert re.search(rf"party +script.*\nwater +simple +{wins['water']}/2.*\nfire ", bench(*words).out)


def test_a_loss_on_red_replays_blow_for_blow(red):
    words = ("harmless.py", "--rom", red, "--battle", "Rival-Lab", "--party", "fire", "--seeds", 1, "--json")
    (loss,) = bench(*words).json["losses"]
    assert loss["overview"][0].startswith("Lost after")
    assert_replays(loss)


@pytest.mark.acceptance
def test_the_league_carries_hp_pp_and_items_over_and_a_loss_replays(red):
    """Alone, and with 30 PP that do damage, it beats Lorelei and Bruno but cannot touch Agatha's ghosts."""
    Path("one.yaml").write_text("party:\n- Tauros L80: Body Slam, Strength\nbag: X Attack x1, Potion")
    Path("eager.py").write_text(
        "if battle.can_use('XAttack'):\n    battle.use_item('XAttack')\n"
        "battle.fight(battle.best_move or next((m for m in battle.me.moves if m.usable), None))"
    )
    words = ("--rom", red, "--battle", "league", "--party", "one.yaml", "--seeds", 1, "--json")
    result = bench("eager.py", *words).json
    assert [(each["wins"], each["battles_won"]) for each in result["scripts"]] == [(0, 2)]
    [loss] = result["losses"]
    battles = Path(loss["report"]).read_text().split("# Battle ")[1:]
    assert [each.split()[1] for each in battles] == ["Lorelei", "Bruno", "Agatha"]
    assert ["XAttack ×1" in each.partition("The bag: ")[2] for each in battles] == [True, False, False]
    starts = [re.search(r"start:\n- .* (\d+)/(\d+)[^:]*: (.*)", each).groups() for each in battles]
    at_the_end = re.findall(r"Tauros L80 (\d+)/", battles[1].partition("Result")[0])[-1]
    assert int(starts[2][0]) <= int(at_the_end) < int(starts[0][0]) == int(starts[0][1])
    spent = sum(int(full) - int(left) for left, full in re.findall(r"(\d+)/(\d+) PP", starts[1][2]))
    assert spent == len(re.findall(r"TAUROS used (BODY SLAM|STRENGTH)", battles[0])) >= 5
    assert cyoa("script", "replay", loss["report"], "--no-serve").code == 0


@pytest.mark.soak
@pytest.mark.parametrize("name", ["yellow", "firered"])
def test_the_league_can_be_won_in_other_games(name):
    Path("strong.yaml").write_text("- Mewtwo L100: Psychic, Ice Beam, Thunderbolt, Flamethrower")
    words = ("--rom", find_rom(name), "--battle", "League", "--party", "strong.yaml", "--seeds", 1, "--json")
    assert [(each["wins"], each["battles_won"]) for each in bench("simple", *words).json["scripts"]] == [
        (1, 5)
    ]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (
            ("bench", "simple", "--rom", "practice", "--party", "a.yaml"),
            "cannot start with a party from a file",
        ),
        (("bench", "simple", "--rom", "practice", "--party", "nobody"), "give one of walkthrough1"),
        (("bench", "simple", "--last", 2), "give --run too"),
        (("bench", "simple", "--run", "x", "--party", "fire"), "leave out --party"),
        (("replay", "harmless.py"), "not a kept loss"),
    ],
)
def test_a_mistake_gets_one_line(words, cause):
    result = cyoa("script", *words)
    assert (result.code, len(result.err.splitlines()), cause in result.err) == (2, 1, True)


def test_every_party_can_be_built_and_a_name_picks_all_of_its_kind(red):
    cartridge = load_cartridge(red)
    info = describe_cartridge(cartridge)
    assert len({job.battle for job in gauntlet.starts_jobs(info, ["giovanni", "LANCE"], [])}) == 4
    assert len(gauntlet.starts_jobs(info, [], [])) == 22 * 6
    for job in (*gauntlet.starts_jobs(info, [], []), *gauntlet.starts_jobs(info, ["League"], [])):
        assert cartridge.build_save(job.facts | {"place": "PalletTown", "at": (5, 6)})


@pytest.mark.acceptance
def test_processes_give_the_same_results(red):
    words = ("script", "bench", "champion", "--rom", red, "--battle", "Brock", "--seeds", 1, "--json")
    assert cyoa(*words, "--jobs", 2).json == cyoa(*words, "--jobs", 1, "--again").json


@pytest.mark.acceptance
def test_the_rival_has_its_teams_on_a_cartridge_with_other_starters(red, tmp_path):
    rom = changed_copy(red, tmp_path / "shuffled.gb", *shuffled(red, 1))
    picks = ("--battle", "Rival-Route22", "--battle", "Rival-League", "--party", "water", "--seeds", 1)
    [score] = cyoa("script", "bench", "simple", "--rom", rom, *picks, "--jobs", 1, "--json").json["scripts"]
    assert (score["battles"], score["errors"]) == (2, 0)


@pytest.mark.soak
def test_champion_keeps_its_score_with_the_parties_that_it_was_not_fitted_on(red):
    """The floor is below the score in docs/figures.md, since any change of timing gives other luck."""
    parties = ("--party", "psychic", "--party", "ground", "--party", "electric")
    seeds = ("--first-seed", 56, "--seeds", 4)
    [score] = cyoa("script", "bench", "champion", "--rom", red, *parties, *seeds, "--json").json["scripts"]
    assert (score["battles"], score["errors"]) == (264, 0)
    assert score["wins"] >= 220


@pytest.mark.soak
def test_every_battle_begins_on_blue_too(blue):
    jobs = gauntlet.starts_jobs(describe_cartridge(load_cartridge(blue)), [], ["water"])
    assert len([start for job in jobs for start in gauntlet.make_starts(job)]) == 22
