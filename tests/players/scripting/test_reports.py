"""Battle reports, written by a run's script as it fights on the cartridge."""

from contextlib import closing

import pytest

from cyoa_agent.core.outcome import BattleResult, Outcome
from cyoa_agent.core.turn import Step
from cyoa_agent.core.verbs import RowId
from cyoa_agent.experiments.fights import declining_row
from cyoa_agent.players.base import Choice, Pause, Player
from cyoa_agent.players.scripting.reports import summary
from cyoa_agent.runs.create import create_run_at
from cyoa_agent.runs.runner import Runner
from tests.support.battles import ASLEEP, battle
from tests.support.scenes import mon, scene

ATTACK = "battle.fight(battle.best_move) if battle.best_move or not battle.can_choose_move else battle.ask()"


class Declining(Player):
    """Takes its rows and declines prompts, and stops when it is free to walk."""

    def __init__(self, *rows):
        self.rows, self.last_text = list(rows), ""

    def choose(self, turn):
        self.last_text = turn.text
        if turn.decision.kind != "overworld":
            return Choice(declining_row(turn.decision).id)
        if not self.rows:
            raise Pause.because("done")
        return Choice(*self.rows.pop(0).split(" ", 1))


@pytest.fixture
def reports(tmp_path):
    def play(game, script, player=None):
        with closing(game):
            folder = create_run_at(tmp_path / "runs", "run", game, None, "", script)
        with Runner(folder) as runner:
            assert runner.run(player=player or Declining()).sentence.startswith("done")
            return [text for _, text in sorted(runner.script.reports.items())]

    return play


def test_a_catch_is_reported_although_it_ends_in_a_prompt(red, reports):
    game = battle(red, "Rattata", 3, bag={"MasterBall": 1})
    script = "battle.allow('master_ball')\nif battle.can_use('MasterBall'): battle.use_item('MasterBall')\n"
    script += ATTACK
    (report,) = reports(game, script)
    assert report.splitlines()[2:4] == ["Caught it after 1 turn.", "Used: MasterBall."]


def test_a_win_is_reported_although_it_ends_in_a_prompt(red, reports):
    lead = mon("Charizard", 45, "Slash", "Ember", "Leer", "Rage", nearly=True)
    (report,) = reports(battle(red, "Rattata", 3, party=[lead]), ATTACK)
    assert report.splitlines()[2:4] == ["Won after 1 turn.", "Knocked out: Rattata L3."]
    assert "Then: " in report


def test_a_report_holds_nothing_of_the_next_battle(red, reports):
    game = scene(red, "Route1", party=[mon("Pidgey", 5, "Swift")])
    texts = reports(game, ATTACK, Declining("train Pidgey 6"))
    assert len(texts) > 1
    assert not any("appeared" in text for text in texts)


def test_a_lost_boss_battle_is_explained_in_the_next_turn(red, reports):
    party = [mon("Pidgey", 3, "Gust", status=ASLEEP), mon("Rattata", 3, "Tackle"), mon("Spearow", 3, "Peck")]
    player = Declining()
    (report,) = reports(battle(red, "Lance", 1, "Swift", party=party, bag={"Revive": 2}), ATTACK, player)
    assert "can_choose_move was False): pass the turn, asleep." in report
    assert "After a faint only switch or ask works, so Rattata" in report
    ending, fainted, left = report.splitlines()[2:5]
    assert ending == "Lost after 3 turns, to Gyarados L58 at 100% HP, with 4 more to come."
    assert [name in fainted for name in ("Pidgey to Gyarados", "Rattata to", "Spearow to")] == [True] * 3
    assert f"Against Lance: {ending} {fainted} {left}" in player.last_text
    assert left == "Left in the bag: Revive ×2."


def test_a_member_that_never_had_a_choice_is_among_the_fainted(red, reports):
    party = [mon("Pidgey", 3, "Gust", "Growl"), mon("Rattata", 3, "Tackle")]
    (report,) = reports(battle(red, "Lance", 1, "Swift", party=party), ATTACK)
    assert "Fainted: Pidgey to Gyarados L58 (turn 1, fight:Gust at 15/15 HP); Rattata after that" in report


def _step(action, by, foe=None, result="won"):
    battles = (BattleResult(number=1, kind="wild", opponent=foe, boss=False, result=result),) if foe else ()
    return Step(Outcome(RowId.parse(action), "done", battles=battles), by == "script", by == "queue")


@pytest.mark.parametrize(
    ("steps", "said"),
    [
        (
            [("fight:Dig", "script"), ("throw:MasterBall", "queue", "Zapdos", "caught")],
            "Script: chose fight:Dig. Battle with Zapdos: caught.",
        ),
        (
            [("fight:Dig", "script"), ("throw:MasterBall", "queue"), ("keep", "queue", "Zapdos", "caught")],
            "Script: chose fight:Dig. Battle with Zapdos: caught.",
        ),
        (
            [("fight:Dig", "player", "Onix"), ("fight:Dig", "script", "Zubat")],
            "Script: beat Zubat. Battle with Onix: won.",
        ),
        ([("fight:Dig", "script"), ("skip", "queue", "Zubat")], "Script: beat Zubat."),
    ],
    ids=["queued", "queued before a prompt", "chosen", "scripted before a prompt"],
)
def test_a_battle_is_credited_to_the_script_only_if_it_took_the_last_action(steps, said):
    assert summary([_step(*step) for step in steps]) == said


def test_a_faint_in_the_round_that_wins_is_reported(red, reports):
    party = [mon("Electrode", 50, "Explosion"), mon("Pidgey", 5, "Gust")]
    (report,) = reports(battle(red, "Rattata", 3, party=party), ATTACK)
    assert report.splitlines()[2] == "Won after 1 turn."
    assert "Fainted: Electrode to Rattata L3 (turn 1, fight:Explosion at " in report
