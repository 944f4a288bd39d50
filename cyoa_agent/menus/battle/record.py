"""Counting battles and their turns, and noting how each ends."""

from typing import Any, Literal

from cyoa_agent.decision import BattleResult
from cyoa_agent.menus.driver import Driver
from cyoa_agent.menus.registry import on_mark
from cyoa_agent.state.battle import battle_kind, battle_type, side


def present(driver: Driver) -> dict[str, Any]:
    """The `number`, `kind`, `opponent` and `boss` of the battle in progress."""
    battle: dict[str, Any] = driver.journal.get("battle")
    return battle


def goes_on(driver: Driver, battle: dict[str, Any]) -> bool:
    """Whether that battle is still in progress. A trainer may begin another before the player can move."""
    return bool(present(driver)) and present(driver)["number"] == battle["number"]


def count_turn(driver: Driver) -> None:
    driver.journal.set("battle_turn", driver.journal.get("battle_turn", 1) + 1)


@on_mark("battle_start")
def _begin(driver: Driver) -> None:
    reader, journal = driver.reader, driver.journal
    if battle_type(reader) == "tutorial":
        return
    kind, number = battle_kind(reader), journal.get("battles", 0) + 1
    if kind == "trainer":
        opponent = driver.cartridge.trainer_classes[reader.byte("foe_class") - 1]
    else:
        opponent = "Ghost" if kind == "ghost" else side(reader, "foe").species.name
    boss = kind == "trainer" and opponent in driver.facts.get("bosses", ())
    journal.set("battles", number)
    journal.set("battle", {"number": number, "kind": kind, "opponent": opponent, "boss": boss})


@on_mark("foe_move")
def _see_move(driver: Driver) -> None:
    if move := driver.cartridge.moves.get(driver.reader.byte("foe_move")):
        driver.meet(moves=[move.name])


@on_mark("caught")
def _caught(driver: Driver) -> None:
    _close(driver, "caught")


@on_mark("battle_end")
def _end(driver: Driver) -> None:
    if not any(monster.hp for monster in driver.reader.party()):
        _close(driver, "lost")
    else:
        _close(driver, "fled" if driver.reader.word("foe_fighter", 1) else "won")


def _close(driver: Driver, result: Literal["won", "lost", "caught", "fled"]) -> None:
    journal, battle = driver.journal, present(driver)
    if not battle:
        return
    driver.battles.append(BattleResult(result=result, **battle))
    journal.set("battle", None)
    journal.set("battle_turn", None)
    if result == "lost" and battle["boss"]:
        lost = journal.get("bosses_lost", {})
        journal.set("bosses_lost", {**lost, battle["opponent"]: lost.get(battle["opponent"], 0) + 1})
