"""Which of a run's two tiers plays: its own, or the stronger one until there is progress."""

import logging
from collections.abc import Iterable

from cyoa_agent.core.outcome import Outcome
from cyoa_agent.llm.messages import Json
from cyoa_agent.players.base import Standing
from cyoa_agent.store.append_log import AppendLog
from cyoa_agent.store.schema import RunSettings

logger = logging.getLogger(__name__)

ESCALATIONS = "escalations"
IDLE_TURNS = 60
"""Without progress. It leaves ten turns to the fresh chapter that the runner starts at 50."""
BAD_ANSWERS = 10
"""In any number of turns, with no progress between them."""
BOSS_LOSSES = 2
UNTRACKED_TURNS = 30
"""How long the stronger tier plays a cartridge in which progress cannot be measured."""
_PAST_A_BOSS = ("place", "story", "badge")
"""A level or a catch only prepares for the boss, so the stronger tier plays on."""


class Escalation:
    """Each handover is logged at once, so a run that stops in the middle of a turn resumes with its tier."""

    def __init__(self, log: AppendLog, settings: RunSettings, stronger: str, state: Json) -> None:
        self._log = log
        self._tiers = {"model": settings.model, "stronger": stronger}
        self._idle_turns = min(IDLE_TURNS, max(1, (settings.patience or 2 * IDLE_TURNS) // 2))
        self._bad_turns: list[int] = state.get("bad_turns", [])
        """The turn of each bad answer since the last progress."""
        last = log.last() or {}
        self._last = last if self._tiers.items() <= last.items() else {"turn": 0, "escalated": False}

    @property
    def is_escalated(self) -> bool:
        return bool(self._last["escalated"])

    def review(self, standing: Standing) -> None:
        """Hand the game over or back before a turn. Asked again in the same turn, it changes nothing."""
        turn, progress = standing.turn, standing.progress_turn
        self._bad_turns = [bad for bad in self._bad_turns if bad > (progress or 0)]
        if turn == self._last["turn"]:
            return
        if boss := _boss_lost_again(standing):
            if not (self.is_escalated and self._last["boss"]):
                self._hand(turn, True, f"{boss} has won {standing.bosses_lost[boss]} times", boss=True)
        elif self.is_escalated:
            if self._has_helped(standing):
                self._hand(turn, False, "its turns are up" if progress is None else "there is progress")
        elif len(self._bad_turns) >= BAD_ANSWERS:
            self._hand(turn, True, f"{len(self._bad_turns)} bad answers")
        elif progress is not None and turn - max(progress + 1, self._last["turn"]) >= self._idle_turns:
            self._hand(turn, True, f"no progress in {turn - progress - 1} turns")

    def count_bad_answer(self, turn: int) -> None:
        if not self.is_escalated:
            self._bad_turns.append(turn)

    def swap(self, turn: int, reason: str) -> None:
        """The tier that plays cannot answer this turn, so the other one is asked."""
        self._hand(turn, not self.is_escalated, reason)

    def state(self) -> Json:
        return {"bad_turns": list(self._bad_turns)}

    def _has_helped(self, standing: Standing) -> bool:
        since: int = self._last["turn"]
        if standing.progress_turn is None:
            return standing.turn - since >= UNTRACKED_TURNS
        if self._last["boss"]:
            return _is_past_boss(step.outcome for step in standing.steps)
        return standing.progress_turn >= since

    def _hand(self, turn: int, escalated: bool, reason: str, boss: bool = False) -> None:
        if escalated != self.is_escalated:
            tier = self._tiers["stronger" if escalated else "model"]
            logger.info("%s takes over at turn %s: %s", tier, turn, reason)
        self._last = {"turn": turn, **self._tiers, "escalated": escalated, "reason": reason, "boss": boss}
        self._log.append(self._last)
        self._bad_turns = []


def _boss_lost_again(standing: Standing) -> str | None:
    battles = (battle for step in standing.steps for battle in step.outcome.all_battles)
    lost = (battle.opponent for battle in battles if battle.boss and battle.result == "lost")
    return next((boss for boss in lost if standing.bosses_lost.get(boss, 0) >= BOSS_LOSSES), None)


def _is_past_boss(outcomes: Iterable[Outcome]) -> bool:
    return any(
        any(battle.boss and battle.result == "won" for battle in outcome.all_battles)
        or any(change.is_progress and change.kind in _PAST_A_BOSS for change in outcome.all_changes)
        for outcome in outcomes
    )
