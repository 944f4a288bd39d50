"""A small model's few rows lead any chooser on, and hide nothing for good."""

from dataclasses import replace
from random import Random

import pytest

from battle_sandbox.host import example
from cyoa_agent.core.decision import Decision, Row, Value
from cyoa_agent.core.verbs import RowId
from cyoa_agent.core.view import Item, Lead, Member, Place, View
from cyoa_agent.gym import BattleScript, NewGame, RunSpec, describe_cartridge
from cyoa_agent.players.base import ChapterPlayer, Choice
from cyoa_agent.runs.offer import offer
from cyoa_agent.runs.progress import StuckDetector
from cyoa_agent.runs.session import unstored_session
from cyoa_agent.runs.shortlist import MOST_ROWS
from cyoa_agent.runs.trail import Trail

PICKS = {"first": lambda _, rows: rows[0], "last": lambda _, rows: rows[-1], "any": Random.choice}
AL = Member(0, "Al", "Al", "Cindle", 5, 20, 20, None, ("Fire",), ())
TRAVEL = Row("travel", value=Value("trip", options=("Town", "Field", "Hall", "Lab", "Cave")))
TRAIN = Row("train", value=Value("list", options=("Al",), is_level=True))
LEADER = Row("talk", "Marla", figures={"trainer": True})


class WeakChooser(ChapterPlayer):
    """It reads nothing."""

    model, wants_short_turns = "small", True

    def __init__(self, pick, seed):
        self.pick, self.random, self.turns = PICKS[pick], Random(seed), []

    def choose(self, turn):
        self.turns.append(turn)
        row = self.pick(self.random, turn.rows)
        value = None
        if row.value and row.value.required:
            value = "Al" if row.value.kind == "name" else self.pick(self.random, row.value.options)
        return Choice(row.id, value, model=self.model)


def played(rom, pick, seed, **limits):
    new, player = NewGame.of(RunSpec.parse(rom=str(rom), seed=seed, **limits)), WeakChooser(pick, seed)
    game, opening = new.open()
    script = BattleScript({"source": example("simple")})
    with unstored_session(game, describe_cartridge(game.cartridge), new.settings, script, opening) as session:
        session.play(player)
        return session.last.totals, player.turns


def offered(*rows, place="Town", trail=None, kind="overworld", is_short=True, **view):
    decision = Decision(kind, View(place=place, **{"party": (AL,), **view}), rows)
    shown, _ = offer(decision, StuckDetector(), trail or Trail(), is_short)
    assert {row.id for row in rows} <= {row.id for row in (*shown.rows, *shown.unlisted)}
    return [row.id for row in shown.rows]


@pytest.mark.parametrize("pick", PICKS)
def test_a_chooser_that_reads_nothing_finishes_the_practice_game(pick):
    totals, turns = played("practice", pick, 1, max_turns=50)
    assert "cairn" in totals.milestones and not totals.failed_actions
    assert max(len(turn.rows) for turn in turns if turn.decision.kind == "overworld") == MOST_ROWS


def test_after_a_real_loss_it_trains_and_goes_back():
    totals, turns = played("practice", "any", 5, max_turns=50)
    labels = [row.label for turn in turns for row in turn.rows]
    assert totals.blackouts == 1 and "cairn" in totals.milestones
    assert labels.index("get stronger, to win next time") < labels.index("fight Marla again")


@pytest.mark.acceptance
@pytest.mark.parametrize("pick", PICKS)
def test_a_chooser_that_reads_nothing_gets_reds_pokedex(red, pick):
    totals, turns = played(red, pick, 1, max_turns=100, until="pokedex")
    assert "pokedex" in totals.milestones
    assert "Oak (was named when you got OaksParcel)" in turns[-1].text


def test_what_is_new_on_another_map_is_one_row_away_and_a_spent_shop_is_none():
    places = (Place("Field", leads=(Lead(RowId("go", "Cave")), Lead(RowId("take", "Box")))), Place("Town"))
    rows = Row("shop", "Clerk"), Row("go", "Field"), Row("bag"), TRAIN, TRAVEL
    assert offered(*rows, places=places) == ["travel:Cave", "travel:Field/Box"]
    assert offered(*rows, places=places, is_short=False) == [row.id for row in rows]


def test_a_row_tried_in_vain_gives_way_until_things_change():
    people = [Row("talk", name, figures={"new": True}) for name in "ABC"]
    trail = Trail(misses={"Town/A": [4]})
    assert offered(*people, trail=trail) == ["talk:B", "talk:C"]
    assert offered(*people, trail=replace(trail, milestone_turn=5)) == ["talk:A", "talk:B", "talk:C"]


def test_when_all_has_been_tried_the_longest_ago_comes_back_even_on_another_map():
    places = (Place("Field", leads=(Lead(RowId("go", "Cave")),)), Place("Town"))
    misses = {"Cave": [1, 2, 3], "Town/bag": [4], **{f"Town/{name}": [9] for name in "ABCD"}}
    rows = *(Row("talk", name) for name in "ABCD"), Row("bag"), TRAVEL
    assert offered(*rows, places=places, trail=Trail(misses=misses))[:2] == ["travel:Cave", "bag"]


def test_whoever_was_named_with_a_key_item_comes_first_until_spoken_to():
    trail = Trail(heard={"Lab/Elm": 2, "Lab/Aide": 3}, gains={"Box": (7, "Take it to PROF. ELM!")})
    rows = Row("talk", "Boy", figures={"new": True}), TRAVEL
    assert offered(*rows, trail=trail, bag=(Item("Box", 1, key=True),)) == ["travel:Lab/Elm", "talk:Boy"]
    assert offered(*rows, trail=trail, bag=(Item("Box", 1),)) == ["talk:Boy"]
    trail.heard["Lab/Elm"] = 8
    assert offered(*rows, trail=trail, bag=(Item("Box", 1, key=True),)) == ["talk:Boy", "travel:Lab/Aide"]


def test_training_comes_before_a_rematch_and_ends_at_its_level_or_after_three_tries():
    trail = Trail(victors={"Marla": "Hall"}, loss_turn=5, level=7, ground="Field")
    assert offered(TRAVEL, trail=trail) == ["travel:Field"]
    assert offered(TRAIN, TRAVEL, place="Field", trail=trail) == ["train:Al 7"]
    assert offered(LEADER, TRAVEL, place="Hall", trail=trail)[0] == "travel:Field"
    assert offered(TRAIN, TRAVEL, place="Field", trail=trail, party=(replace(AL, level=7),)) == [
        "travel:Hall"
    ]
    assert offered(TRAVEL, trail=replace(trail, misses={"Field": [6, 7, 8]})) == ["travel:Hall"]
    assert offered(TRAVEL, trail=replace(trail, ground="")) == ["travel:Hall"]


@pytest.mark.parametrize(
    ("hp", "status", "is_offered"), [(15, None, False), (14, None, True), (20, "poison", True)]
)
def test_a_small_model_is_not_sent_to_heal_a_scratch(hp, status, is_offered):
    rows, party = (Row("heal"), Row("go", "Field")), (replace(AL, hp=hp, status=status),)
    assert ("heal" in offered(*rows, party=party)) == is_offered
    assert "heal" in offered(*rows, party=party, is_short=False)


def test_a_new_move_may_replace_only_the_weakest():
    old = [Row("forget", name, figures={"power": power}) for name, power in [("Bump", 40), ("Pout", 0)]]
    assert offered(*old, Row("skip"), Row("stop"), kind="learn-move") == ["forget:Pout", "skip"]
