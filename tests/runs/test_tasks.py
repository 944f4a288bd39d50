"""The user's own goals and scenarios, as docs/tasks.md describes them."""

import json
import re
import shutil
import zipfile
from pathlib import Path

import pytest

from cyoa_agent.core.goals import holds, in_words, read_condition
from cyoa_agent.core.view import Dex, SpeciesFacts, View
from cyoa_agent.experiments.evals import Attempt, judge
from cyoa_agent.games.identify import load_cartridge
from cyoa_agent.games.scenarios.own import load_scenario, parse_scenario
from cyoa_agent.runs.conditions import Conditions
from cyoa_agent.runs.options import PER_RUN
from cyoa_agent.runs.spec import RunSpec
from cyoa_agent.support.errors import UserError
from tests.support.commands import paste, play, reader, refusal
from tests.support.stand_in import cyoa

NAMES = {
    "species": {name: name for name in ("MrMime", "NidoranF", "Mew")},
    "place": {"PewterCity": "PewterCity"},
    "milestone": {"boulder": "boulder", "Brock": "boulder"},
}
MINE = "cartridges: practice\ntest: caught 1 species\nturns: 12\n"


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        (" Caught  Mr. Mime OR nidoran♀", "caught MrMime or NidoranF"),
        ("caught 03, AND not visited pewter city", "caught 3 species and not visited PewterCity"),
        ("reached brock and healed and foe Sleep", "reached boulder and healed and foe sleep"),
    ],
)
def test_a_condition_is_read_however_it_is_typed(typed, read):
    assert read_condition(typed, NAMES) == read == read_condition(read, None)
    assert in_words(read).endswith(".")
    assert not holds(read, View())


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("caught Mwe", "nearest: Mew"),
        ("caught 4 species", "from 1 to 3"),
        ("level ten", "from 1 to 100"),
        ("caught Mew or level 5", "cannot join conditions"),
        ("level 5 or caught Mew", "cannot join conditions"),
        ("caught 2 species or Mew", "cannot join conditions"),
        ("caught 2 pokemon", "write `caught 2 species`"),
        ("caught Mew and", "is no species"),
        ("chose Mew", "is no condition"),
        ("not", "is no condition"),
    ],
)
def test_a_wrong_condition_says_why(typed, words):
    with pytest.raises(UserError, match=words):
        read_condition(typed, NAMES)


def test_only_owned_species_are_counted():
    view = View(dex=Dex(tuple(SpeciesFacts(str(n), n, (), {}, owned=n < 2) for n in range(5))))
    assert [holds(f"caught {n} species", view) for n in (2, 3)] == [True, False]


def test_a_run_stops_at_its_condition_and_keeps_it_through_an_archive(home):
    report = play("run", "--until", "Level 6")
    assert (report["status"], report["reason"]) == ("reached", "reached its goal, level 6")
    levels = [max((m.level for m in record.after.party), default=0) for record in reader("run").records()]
    assert levels[-1] >= 6 > max(levels[:-1])
    assert "Goal: Have a party member of level 6 or more. This replaces" in reader("run").turn(1).shown.text
    cyoa("export", "run")
    assert cyoa("import", "run.zip", "--name", "copy").code == 0
    assert Conditions.of_run(reader("copy")) == Conditions.of_run(reader("run"))

    turn = report["turns"]
    assert cyoa("resume", "run", "--until", "level 5", "--json").json["turns"] == turn
    cyoa("resume", "run", "--until", "none", "--goal", "Find the\ncairn.", "--more-turns", 1)
    assert "Goal: Find the cairn.\n" in reader("run").turn(turn + 1).shown.text
    assert Conditions.of_run(reader("run")).goal.endswith(f"from turn {turn + 1}")


def test_an_archive_has_no_path_and_an_impossible_task_is_refused(home):
    Path("mine.yaml").write_text(MINE)
    options = ("--player", "greedy", "--max-turns", 0, "--goal", f"Read {Path.cwd()}/notes.txt")
    play("run", "--scenario", Path("mine.yaml").absolute(), *options)
    cyoa("export", "run")
    with zipfile.ZipFile("run.zip") as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    assert not any(Path.cwd().name.encode() in data or b"mine.yaml" in data for data in members.values())
    assert cyoa("import", "run.zip", "--name", "copy").code == 0
    manifest = json.loads(members["run/run.json"])
    rules = manifest["settings"]["scenario"]
    changes = [{"until": "level x"}, {"until": "caught"}, {"goal": "\x1b[2J"}]
    changes += [{"scenario": rules | each} for each in ({"test": "fly"}, {"turns": -1}, {"name": "../x"})]
    for change in changes:
        changed = json.dumps(manifest | {"settings": manifest["settings"] | change})
        with zipfile.ZipFile("bad.zip", "w") as archive:
            for name, data in (members | {"run/run.json": changed}).items():
                archive.writestr(name, data)
        assert f"its `{next(iter(change))}` cannot be" in refusal(cyoa("import", "bad.zip", "--name", "bad"))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("turns: 3", "mine.yaml, line 1: test: Field required"),
        (MINE + "gaol: x", "line 4: unknown key 'gaol'; did you mean 'goal'"),
        (MINE + "script: mine.py", "line 4: .*give your own with --script"),
        (MINE + "shuffle: 7", "line 4: shuffle: .*play with --shuffle SEED, and then `cyoa export"),
        (MINE + "goal: “Quick: catch one”", "line 4: .*no curly quotes"),
        (MINE + "name: Mt Moon", "taken by the suite"),
        (MINE + "start: {recording: eJwL}", "line 4: .*damaged or cut short"),
        (MINE + "start: {facts: {place: Meadow}}", "mine.yaml, start.facts.at: Field required"),
        (MINE + "start: {facts: {place: Meadow, at: 3}}", "facts.at: write a list"),
        (
            MINE + "start: {facts: {place: Meadow, at: [3, 3], party: [Cindle 5]}}",
            "party.0: write a Pokémon as",
        ),
        (
            MINE
            + "start: {facts: {place: Meadow, at: [3, 3], party: [{species: Cindle, level: 5}], bag: [Net]}}",
            "bag: write names with",
        ),
        (MINE + "start: {facts: {plase: Meadow}}", "start.facts: unknown key 'plase'; did you mean 'place'"),
        (
            MINE + "start: {facts: {place: Meadow, at: [3, 3], party: [{species: Cindle, level: 5}], "
            "bag: {Net: 1, net: 2}}}",
            "bag: an item is given twice",
        ),
        ("test: owns Cindel\nturns: 3", "mine.yaml, test: 'Cindel' is no species .* Cindle"),
        ("test: not healed\nturns: 3", "already holds"),
        ("cartridges: [Red]\ntest: healed\nturns: 3", "needs Red"),
    ],
)
def test_a_mistake_in_a_scenario_file_is_located(home, text, words):
    Path("mine.yaml").write_text(text)
    result = cyoa("play", "--rom", "practice", "--scenario", "mine.yaml", "--player", "greedy")
    assert re.search(words, refusal(result))
    assert not list(Path("runs").glob("*"))


def test_a_turn_in_a_battle_becomes_a_scenario_that_another_machine_can_play(home):
    play("first", "--script", "none", "--max-turns", 14)
    record = [each for each in reader("first").records() if each.kind == "battle"][1]
    written = cyoa("export", "first", "--turn", record.turn, "--scenario", "fight.yaml")
    assert "already exists" in refusal(cyoa("export", "first", "--scenario", "fight.yaml"))
    assert "already holds" in refusal(cyoa("export", "first", "--scenario", "x.yaml", "--until", "starter"))
    scenario = load_scenario("fight.yaml")
    assert Path.cwd().name not in scenario.source + scenario.recording.model_dump_json()
    assert not holds(scenario.test, View(milestones=tuple(record.totals.milestones)))

    shutil.rmtree("cache")
    options = ("--script", "none", "--seed", 0, "--max-turns", 1, "--name", "again")
    assert paste(" ".join([written.err.partition("with: ")[2], *map(str, options)])).code == 0
    assert reader("again").turn(1).shown.rows == record.shown.rows
    assert reader("again").record(0).after == record.before
    assert cyoa("replay", "again", "--verify").code == 0

    wrong = scenario.recording.model_copy(update={"buttons": "600"})
    with pytest.raises(UserError, match="does not replay"):
        wrong.checkpoint(load_cartridge("practice"))


@pytest.mark.acceptance
def test_the_example_of_the_docs_plays_and_is_recorded_with_its_save(red, home):
    page = (Path(__file__).parents[2] / "docs/tasks.md").read_text(encoding="utf-8")
    Path("gym.yaml").write_text(re.search(r"```yaml\n(.*?)```", page, re.DOTALL)[1])
    options = ("--rom", red, "--player", "greedy", "--json", "--max-turns")
    assert cyoa("play", "--scenario", "gym.yaml", "--name", "a", *options, 1).json["badges"] == 1
    cyoa("export", "a", "--scenario", "later.yaml")
    shutil.rmtree("cache")
    report = cyoa("play", "--scenario", "later.yaml", "--name", "b", *options, 0).json
    assert (report["goal"], report["place"]) == ("Get past Misty.", reader("a").last().after.place)
    assert cyoa("replay", "b", "--verify").code == 0


@pytest.mark.parametrize("command", ["eval", "batch"])
def test_a_plan_takes_every_option_of_play(command):
    flags = set(re.findall(r"--[a-z-]+", cyoa(command, "--help").out))
    assert {f"--{name.replace('_', '-')}" for name in RunSpec.options("play")} <= flags
    assert RunSpec.options("batch-file").keys() == RunSpec.options("play").keys() - set(PER_RUN)


def test_an_eval_plays_a_file_and_keeps_its_task_the_same_for_every_player(home):
    Path("mine.yaml").write_text(MINE)
    options = ("eval", "--scenario", "mine.yaml", "--repeats", 1, "--first-seed", 7, "--jobs", 1, "--json")
    [run] = cyoa(*options, "--player", "greedy", "--max-turns", 3).json["runs"]
    assert (run["run"], run["reason"], run["turns"]) == ("eval-mine-greedy-7", "ran out of turns", 3)
    places = {record.after.place for record in reader(run["run"]).records()} - {""}
    assert run["progress"] == {"to_goal": 0, "milestones": 0, "places": len(places)}
    assert "another --until or --max-turns" in refusal(cyoa(*options, "--player", "random"))
    Path("mine.yaml").write_text(MINE.replace("1 species", "2 species"))
    assert "another origin" in refusal(cyoa(*options, "--player", "random", "--max-turns", 3))
    assert "needs a limit" in refusal(
        cyoa("eval", "--rom", "practice", "--until", "scout", "--player", "greedy")
    )


@pytest.mark.acceptance
def test_an_eval_of_the_game_itself_and_a_batch_of_scenarios(home):
    options = ("--rom", "practice", "--player", "walkthrough", "--repeats", 1, "--json")
    [run] = cyoa("eval", *options, "--until", "level 6", "--max-turns", 30).json["runs"]
    assert (run["scenario"], run["verdict"]) == ("game", "solved")

    Path("plans").mkdir()
    Path("plans/mine.yaml").write_text(MINE)
    Path("plans/b.yaml").write_text("players: greedy\nscenarios: mine.yaml, practice-marla\nadvice: [catch]")
    result = cyoa("batch", "plans/b.yaml", "--first-seed", 4, "--max-turns", 1, "--goal", "Go on.", "--json")
    runs = [(each["run"], each["advice"], each["goal"], each["turns"]) for each in result.json["runs"]]
    assert runs == [(f"b-{name}-greedy-4", ["catch"], "Go on.", 1) for name in ("mine", "practice-marla")]
    assert paste(result.err.partition("then run: ")[2]).code == 0


@pytest.mark.parametrize(
    ("task", "words"),
    [
        (("--scenarios", "practice-marla", "--until", "starter"), "judged by its own test"),
        (("--rom", "practice", "--until", "not level 9", "--max-turns", 5), "`not level 9` already holds"),
    ],
)
def test_an_eval_refuses_a_goal_that_would_give_a_false_rate(home, task, words):
    assert words in refusal(cyoa("eval", "--player", "greedy", *task))
    assert not Path("runs").exists()


def test_a_stored_attempt_whose_goal_held_at_the_start_is_not_solved(home):
    play("run", "--scenario", "practice-marla", "--until", "starter", "--player", "greedy")
    attempt = Attempt(run="run", player="greedy", scenario="practice-marla", seed=1, until="starter")
    result = judge(attempt, reader("run").folder)
    assert (result.verdict, result.reason) == ("unfinished", "its goal held at the start")


def test_facts_are_read_however_they_are_typed(red, home):
    clean = """{place: CeruleanCity, at: [19, 18], bag: {PokeBall: 3, SSTicket: 1}, badges: [Boulder],
        party: [{species: MrMime, level: 20, moves: [DoubleEdge], status: poison}], ride: bike,
        events: [starter], towns: [PewterCity], beaten: [MtMoon1F]}"""
    loose = """{Place: cerulean city, AT: [19, 18], Bag: {Poké Ball: 3, S.S. Ticket: 1}, Badges: [boulder],
        Party: [{Species: Mr. Mime, Level: 20, Moves: [double-edge], Status: Poison}], Ride: Bike,
        Events: [Starter], Towns: [pewter city], Beaten: [Mt. Moon 1F]}"""
    cartridge = load_cartridge(red)
    first, second = (
        parse_scenario(f"test: level 21\nturns: 3\nstart: {{facts: {facts}}}", "mine.yaml")
        for facts in (clean, loose)
    )
    assert first.save(cartridge) == second.save(cartridge)
    assert first.rules_on(cartridge) == second.rules_on(cartridge)


@pytest.mark.parametrize("version", ["practice", "red"])
def test_a_milestone_is_told_in_words(request, version):
    edition = load_cartridge(request.getfixturevalue(version)).edition
    told = [in_words(f"reached {name}") for name in edition.milestones]
    assert [words for words in told if "Badge" in words] == [f"Win the {b} Badge." for b in edition.badges]
    assert in_words("reached pokedex or hall-of-fame") == "Get the Pokédex or enter the Hall of Fame."


def test_curly_quotes_around_a_whole_value_are_dropped():
    scenario = parse_scenario("test: “level 6”\ngoal: “Go” and “win”\nturns: 3", "mine.yaml")
    assert (scenario.test, scenario.goal) == ("level 6", "“Go” and “win”")


def test_a_report_gives_the_limit_that_a_scenario_has_now(home):
    Path("mine.yaml").write_text(MINE)
    play("run", "--scenario", "mine.yaml", "--player", "greedy", "--max-turns", 2)
    assert re.search(r"the scenario mine\n +Goal +Have 1 .* \(within 2 turns\)", cyoa("show", "run").out)
    assert "Goal" not in cyoa("resume", "run", "--until", "none").out


@pytest.mark.parametrize("seed", [(), ("--shuffle", 7)])
def test_a_shuffled_scenario_never_asks_for_an_option_that_it_refuses(red, home, seed):
    result = cyoa("play", "--rom", red, "--scenario", "shuffled-brock", *seed, "--shuffle-only", "doors")
    assert refusal(result).endswith(f"whole; leave out {'--shuffle and ' * bool(seed)}--shuffle-only")


def test_a_game_that_is_won_has_no_goal_unless_one_is_given(red, home):
    cartridge = load_cartridge(red)
    facts = {"place": "PalletTown", "at": [5, 6], "party": [{"species": "Mew", "level": 70}]}
    save, layout = bytearray(cartridge.build_save(facts)), cartridge.profile.save
    teams, _ = cartridge.profile.milestones["hall-of-fame"]
    [at] = [position + teams - start for position, start, end in layout.copies if start <= teams < end]
    save[at] = 1
    save[layout.checksum] = layout.checksum_of(save)
    Path("won.sav").write_bytes(save)
    cyoa(
        "play", "--rom", red, "--save", "won.sav", "--name", "won", "--player", "external", "--until", "none"
    )
    assert "Goal: none, since the game is already won." in cyoa("turn", "won").out
    cyoa("resume", "won", "--goal", "Rest.")
    assert re.findall(r"Goal: \w+", cyoa("turn", "won").out) == ["Goal: Rest"]


def test_the_scenarios_of_one_cartridge_are_listed(home):
    listed = cyoa("scenarios", "--rom", "practice", "--json").json["scenarios"]
    assert [each["name"] for each in listed] == ["practice-starter", "practice-marla"]
