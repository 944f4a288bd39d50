"""What is untried on the maps that the player has left follows what the player has now."""

from cyoa_agent.core.untried import untried_lines
from tests.support.field import restored
from tests.support.scenes import mon, move_to, play, refresh, scene, set_bag, set_flags, set_party

SHIP_LEFT = (0xD803, 0x04)


def leads(game, name):
    place = next(place for place in game.decision().view.places if place.name == name)
    return {lead.id: lead for lead in place.leads}


def test_a_key_opens_what_was_locked_on_a_floor_since_left(red):
    with scene(red, "SilphCoElevator") as game:
        play(game, "go:SilphCo5F", "go:SilphCoElevator")
        assert (
            str(leads(game, "SilphCo5F")["go:SilphCo3F.2"].blocked_by) == "a locked door; needs the CardKey"
        )
        set_bag(game, {"CardKey": 1})
        refresh(game)
        assert leads(game, "SilphCo5F")["take:ItemBall"].opened
        assert not leads(game, "SilphCo5F")["go:SilphCo4F"].opened
        lines = untried_lines(restored(game).decision().view, 2000)
        assert lines[0].startswith("Open now") and "go:SilphCo3F.2" in lines[1]
        assert "CardKey" not in "".join(lines)


def test_a_move_opens_a_way_and_losing_it_shuts_the_way_again(red):
    with scene(red, "VermilionMart", badges=2) as game:
        play(game, "go:VermilionCity", "go:VermilionMart")
        for moves, obstacle in [(["Cut"], ""), (["Scratch"], "a tree blocks the way; needs Cut")]:
            set_party(game, [mon("Paras", 10, *moves)])
            refresh(game)
            assert str(leads(game, "VermilionCity")["go:VermilionGym"].blocked_by or "") == obstacle


def test_a_ship_that_has_sailed_has_nothing_left_to_try(red):
    with scene(red, "SSAnne1F") as game:
        move_to(game, "VermilionCity")
        assert "SSAnneKitchen" in "".join(untried_lines(game.decision().view, 2000))
        set_flags(game, SHIP_LEFT)
        move_to(game, "Route6")
        assert not leads(game, "SSAnne1F") and "go:VermilionDock" not in leads(game, "VermilionCity")


def test_a_guards_refusal_is_not_called_a_block_once_things_have_changed(red):
    with scene(red, "Route5", (10, 27)) as game:
        play(game, "onward Route5Gate", "go:Route5.2")
        head = "\n".join(untried_lines(game.decision().view, 2000))
        assert "Blocked:\n- Route5Gate: go:Route5 (turned back)" in head
        set_bag(game, {"FreshWater": 1})
        refresh(game)
        head = "\n".join(untried_lines(game.decision().view, 2000))
        assert "things have changed since:\n- Route5Gate: go:Route5" in head and "Blocked" not in head


def test_crossing_by_a_pier_does_not_count_as_crossing_by_the_water_beside_it(red):
    with scene(red, "Route13", (51, 1)) as game:
        play(game, "go:Route12")
        assert "go:Route13" not in leads(game, "Route12")
        assert str(leads(game, "Route12")["go:Route13.2"].blocked_by) == "across water; needs Surf"
