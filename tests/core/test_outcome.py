from cyoa_agent.core.outcome import BattleResult, Change, Outcome, Speech
from cyoa_agent.core.verbs import RowId


def test_the_totals_include_resumed_actions_in_order():
    hello, bye = Speech("Boy", "Hello."), Speech("Boy", "Bye.")
    potion = Change("item", "Potion", 1, "Got a Potion")
    won = BattleResult(1, "wild", "Rattata", False, "won")
    talk = Outcome(RowId.parse("talk:Boy"), "failed", heard=(bye,), changes=(potion,))
    walk = Outcome(RowId.parse("go:North"), "done", resumed=talk)
    fight = Outcome(RowId.parse("fight:Tackle"), "done", heard=(hello,), battles=(won,), resumed=walk)
    assert list(fight.chain()) == [fight, walk, talk]
    assert fight.all_heard == (hello, bye)
    assert fight.all_changes == (potion,)
    assert fight.all_battles == (won,)
    assert fight.failed
    assert not Outcome(RowId.parse("run"), "done").failed
