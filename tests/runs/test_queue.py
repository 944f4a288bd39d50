"""Queues: the rule for what runs next, on made-up menus, and whole runs on the practice cartridge."""

from dataclasses import replace

import pytest

from cyoa_agent.core.decision import Decision, Row, Unavailable, Value
from cyoa_agent.core.outcome import BattleResult, Change, Outcome
from cyoa_agent.core.turn import Step
from cyoa_agent.core.verbs import RowId
from cyoa_agent.core.view import KnownMove, Member, View
from cyoa_agent.players.base import Choice
from cyoa_agent.players.interactive import ExternalPlayer
from cyoa_agent.runs.queue import Queue
from cyoa_agent.runs.runner import Runner
from tests.support.commands import course, play, reader
from tests.support.stand_in import MODELS, Rig, cyoa

ACE = Member(0, "Ace", "Ace", "Pidgey", 30, 90, 90, None, (), (KnownMove("Gust", "Normal", 40, 1, 35, 35),))
SPARE = replace(ACE, slot=1, ref="Spare", name="Spare", level=5, hp=20, max_hp=20)
TOWN = Decision(
    "overworld",
    View(place="Pewter", party=(ACE, SPARE)),
    (
        Row("heal"),
        Row("talk", "Brock"),
        Row("talk", "Pokemon", figures={"wasteful": True}),
        Row("go", "Cave.2"),
        Row("go", "Cave.3"),
        Row("travel", value=Value("trip", options=("Viridian",))),
    ),
    (Unavailable(RowId.parse("go:Gym"), "needs Cut"),),
)
QUESTION = replace(TOWN, kind="question", rows=(Row("yes"), Row("no")), unavailable=())
EVOLUTION = replace(QUESTION, rows=(Row("yes", aliases=(RowId.parse("evolve"),)), Row("no")))
LEARNING = replace(QUESTION, kind="learn-move", rows=(Row("forget", "Gust"), Row("skip")))
BATTLE = replace(QUESTION, kind="battle", rows=(Row("fight", "Gust"), Row("run")))
DONE = Outcome(RowId.parse("go:Pewter"), "done")


def next_of(decision, *rows, steps=(), known=()):
    """The row that runs and those left, or the reason for stopping and the rows dropped."""
    found = Queue(rows, known).choose(decision, steps or [Step(DONE)])
    if isinstance(found, Choice):
        return found.action, *found.then
    return found and (f"stop: {found.reason}", *found.dropped)


@pytest.mark.parametrize(
    ("decision", "rows", "expected"),
    [
        (TOWN, ["talk:Brock", "heal"], ("talk:Brock", "heal")),
        (TOWN, ["mend", "heal"], ("stop: missing", "mend", "heal")),
        (TOWN, ["go:Gym", "heal"], ("stop: refused", "go:Gym", "heal")),
        (TOWN, ["travel Cerulean"], ("stop: refused", "travel Cerulean")),
        (TOWN, ["go:Cave", "heal"], ("stop: ambiguous", "go:Cave", "heal")),
        (TOWN, ["go:Cave?", "heal"], ("stop: ambiguous", "go:Cave?", "heal")),
        (TOWN, ["mend?", "go:Gym?", "yes?", "heal"], ("heal",)),
        (TOWN, ["mend?"], None),
        (TOWN, ["take", "heal"], ("heal",)),
        (TOWN, ["take:Potion", "heal"], ("stop: missing", "take:Potion", "heal")),
        (
            replace(TOWN, rows=(Row("take", "Fossil", irreversible=True),)),
            ["take"],
            ("stop: refused", "take"),
        ),
        (TOWN, ["talk:Pokemon"], ("stop: warning", "talk:Pokemon")),
        (TOWN, ["travel Pewter", "heal"], ("heal",)),
        (TOWN, ["skip?", "heal"], ("heal", "skip?")),
        (TOWN, ["skip?"], None),
        (QUESTION, ["yes", "heal"], ("yes", "heal")),
        (QUESTION, ["heal", "yes"], ("stop: question", "heal", "yes")),
        (QUESTION, ["talk:Brock?", "yes?"], ("stop: question", "talk:Brock?", "yes?")),
        (QUESTION, ["evolve?", "heal"], ("stop: question", "evolve?", "heal")),
        (EVOLUTION, ["evolve?", "heal"], ("yes", "heal")),
        (LEARNING, ["forget:Gust?", "heal"], ("forget:Gust", "heal")),
        (LEARNING, ["forget:Peck?", "skip?", "heal"], ("skip", "forget:Peck?", "heal")),
        (LEARNING, ["skip?", "forget:Gust"], ("forget:Gust", "skip?")),
        (LEARNING, ["heal", "forget:Gust?"], ("stop: question", "heal", "forget:Gust?")),
        (LEARNING, ["mend?", "skip?"], ("skip", "mend?")),
        (LEARNING, ["keep?"], None),
        (BATTLE, ["heal"], ("stop: battle", "heal")),
        (LEARNING, ["mend?", "forget:Gust"], ("stop: question", "mend?", "forget:Gust")),
        (LEARNING, ["Gust"], ("stop: refused", "Gust")),
        (TOWN, ["throw:Brock"], ("stop: missing", "throw:Brock")),
    ],
)
def test_what_runs_next(decision, rows, expected):
    assert next_of(decision, *rows) == expected


def test_an_optional_row_that_was_passed_over_does_not_run_later():
    choice = Queue(["fight:Peck?", "fight:Gust?", "run"], battle=0).choose(BATTLE, [Step(DONE)])
    assert (choice.action, choice.then) == ("fight:Gust", ("run",))


def test_at_the_lower_levels_a_queue_stays_in_the_battle_that_it_was_written_in():
    buttons, steps = (
        replace(BATTLE, rows=(Row("press", "A"),)),
        [Step(Outcome(RowId.parse("press:Up"), "done"))],
    )
    in_town, in_battle = (Queue().after(Choice("press:Up", then=("press:A",)), at) for at in (TOWN, buttons))
    assert in_town.choose(buttons, steps).reason == "battle"
    assert in_battle.choose(buttons, steps).action == "press:A"


def test_an_answer_for_one_person_goes_to_no_question_on_the_way():
    won = Step(
        Outcome(RowId.parse("fight:Gust"), "done", battles=(BattleResult(1, "wild", "Zubat", False, "won"),)),
        True,
    )
    on_the_way = Step(Outcome(RowId.parse("talk:Man"), "interrupted", "a battle began"))
    assert next_of(EVOLUTION, "no", steps=[on_the_way, won]) == ("stop: question", "no")
    assert next_of(QUESTION, "yes", steps=[on_the_way]) == ("stop: question", "yes")
    arrived = replace(won, outcome=replace(won.outcome, resumed=Outcome(RowId.parse("talk:Man"), "done")))
    assert next_of(QUESTION, "no", steps=[on_the_way, arrived]) == ("no",)


def test_an_answer_that_the_harness_gave_itself_is_not_missed():
    steps = [Step(replace(DONE, automatic=(RowId.parse("yes"),)))]
    assert next_of(TOWN, "yes", "heal", steps=steps) == ("heal",)
    assert next_of(TOWN, "no", "heal", steps=steps)[0] == "stop: missing"


MET = Outcome(RowId.parse("go:Pewter"), "interrupted", "a battle began")
BLACKOUT = (Change("blackout", "", 1, "You blacked out"),)


@pytest.mark.parametrize(
    ("last_round", "expected"),
    [
        (Outcome(RowId.parse("fight:Gust"), "done", resumed=DONE), "heal"),
        (Outcome(RowId.parse("fight:Gust"), "done"), "heal"),
        (Outcome(RowId.parse("fight:Gust"), "done", resumed=MET), "stop: interrupted"),
        (Outcome(RowId.parse("fight:Gust"), "done", resumed=replace(DONE, status="failed")), "stop: failed"),
        (Outcome(RowId.parse("fight:Gust"), "done", changes=BLACKOUT), "stop: blackout"),
    ],
)
def test_a_battle_on_the_way_stops_it_only_if_it_ends_badly(last_round, expected):
    assert next_of(TOWN, "heal", steps=[Step(MET), Step(last_round, scripted=True)])[0] == expected


def test_a_scene_that_moves_the_story_does_not_stop_it_and_being_turned_back_does():
    cut_short = Outcome(RowId.parse("go:Route1"), "interrupted", "you were taken elsewhere")
    assert next_of(TOWN, "heal", steps=[Step(cut_short)])[0] == "stop: interrupted"
    scene = replace(cut_short, changes=(Change("story", "", 1, ""),))
    assert next_of(TOWN, "heal", steps=[Step(scene)]) == ("heal",)


def with_party(*party):
    return replace(TOWN, view=replace(TOWN.view, party=party))


@pytest.mark.parametrize("change", [{"hp": 29}, {"hp": 0}, {"moves": (replace(ACE.moves[0], pp=3),)}])
def test_a_badly_hurt_party_stops_it_unless_it_heals_next_or_the_player_knew(change):
    hurt = with_party(replace(ACE, **change), SPARE)
    assert next_of(hurt, "talk:Brock") == ("stop: hurt", "talk:Brock")
    assert next_of(hurt, "heal", "talk:Brock")[0] == "heal"
    assert next_of(hurt, "travel heal, Viridian") == ("travel",)
    knowing = Queue().after(Choice("go:Cave.2", then=("talk:Brock",)), hurt)
    assert next_of(hurt, "talk:Brock", known=knowing.known) == ("talk:Brock",)
    healed = knowing.after(Choice("go:Cave.3", source="queue", then=("talk:Brock",)), TOWN)
    assert next_of(hurt, "talk:Brock", known=healed.known)[0] == "stop: hurt"


def test_a_weak_member_that_faints_does_not_stop_it():
    assert next_of(with_party(ACE, replace(SPARE, hp=0)), "talk:Brock") == ("talk:Brock",)


OPENING = ("talk:Guard", "go:Workshop", "talk:Keeper", "starter:Budkin", "name PIP", "go:Willowby")
TRAINING = ("skip?", "evolve?", "go:Meadow", "train PIP to level 7", "heal")


def answer(name, action, *then, on_record=None):
    with Runner(reader(name).folder) as runner:
        runner.run(on_record, ExternalPlayer(Choice(action, then=then)))
        return runner.manifest.waiting


def start(name):
    play(name, "--player", "external", "--script", "simple")


def test_a_queue_runs_through_dialogue_prompts_and_battles_in_one_turn():
    start("a")
    shown = answer("a", "name:ROBIN", *OPENING, *TRAINING)
    report = cyoa("show", "a", "--json").json
    assert (report["turns"], shown.turn, shown.queue_stop) == (1, 2, None)
    assert report["queued"] == sum(record.queued for record in reader("a").records()) >= 9
    assert report["scripted"] > 0 and report["place"] == "Clinic"
    assert "talk:Guard done. go:Workshop done. talk:Keeper done." in shown.text
    assert "PIP Budkin L7" in shown.text and 'Guard: "' in shown.text
    assert cyoa("show", "a", "--turn", 1, "--json").json["queued"][0]["action"] == "talk:Guard"
    assert cyoa("replay", "a", "--verify").code == 0


def test_the_next_turn_says_why_it_stopped_and_a_fork_says_the_same():
    start("a")
    shown = answer("a", "name:ROBIN", "talk:Guard", "talk:Guard", "talk:Nobody", "go:Workshop")
    assert (shown.queue_stop.reason, shown.queue_stop.dropped) == ("missing", ("talk:Nobody", "go:Workshop"))
    assert shown.text.count("talk:Guard done.") == 2
    assert "Queue stopped: there is no row 'talk:Nobody'" in shown.text
    assert answer("a", "go:Clinic").queue_stop is None
    assert reader("a").last().totals.queued == 2
    cyoa("fork", "a", "--turn", 2, "--name", "b")
    assert reader("b").folder.manifest().waiting == shown


def test_a_run_that_stops_in_the_middle_of_a_queue_goes_on_with_it():
    def interrupt(record):
        if record.queued:
            raise KeyboardInterrupt

    start("whole")
    expected = answer("whole", "name:ROBIN", *OPENING)
    start("broken")
    assert answer("broken", "name:ROBIN", *OPENING, on_record=interrupt) is None
    assert reader("broken").last().totals.queued == 1
    assert cyoa("turn", "broken", "--json").json["text"] == expected.text
    assert course(reader("broken")) == course(reader("whole"))


def test_the_loop_detector_counts_queued_rows():
    start("a")
    answer("a", "name:ROBIN", "go:Clinic")
    shown = answer("a", "go:Willowby", *["go:Clinic", "go:Willowby"] * 2, "talk:Guard")
    assert "Repeating: go:Willowby in Clinic, 3 times with no progress. Turn 2: came to" in shown.text


@pytest.mark.parametrize("settings", [{}, {"answers": "json_schema"}, {"model": MODELS["responses"]}])
def test_a_model_queues_through_the_stand_in(settings, home, monkeypatch):
    start("recorded")
    answer("recorded", "name:ROBIN", *OPENING[:3])
    answer("recorded", *OPENING[3:])
    answer("recorded", "go:Clinic")
    with Rig(home, reader("recorded")) as rig:
        for name, value in rig.environment.items():
            monkeypatch.setenv(name, value)
        result = rig.play(rig.tier(**settings), turns=3)
        rig.assert_as_recorded(result)
        assert (result.json["queued"], len(rig.entries("chapter")), rig.errors()) == (5, 1, [])


def test_cyoa_turn_takes_a_queue_and_a_row_with_its_value():
    start("a")
    assert "give an ACTION too" in cyoa("turn", "a", "--then", "heal").err
    assert "a queue holds" in cyoa("turn", "a", "name Ada", *["--then", "heal"] * 51).err
    shown = cyoa("turn", "a", "name Ada", "--then", "go Clinic", "--then", "travel Hall", "--json").json
    assert shown["text"].startswith("Turn 2 · overworld · Clinic")
    assert (shown["queue_stop"]["reason"], shown["queue_stop"]["dropped"]) == ("refused", ["travel Hall"])


def test_an_earlier_answers_row_that_cannot_go_on_does_not_stop_it():
    turned_back = replace(MET, detail="you were turned back")
    ran = Step(Outcome(RowId.parse("run"), "done", resumed=turned_back))
    assert next_of(TOWN, "heal", steps=[ran]) == ("heal",)
    assert Queue(["heal"]).choose(TOWN, [Step(MET), ran]).detail == "go:Pewter did not finish"
