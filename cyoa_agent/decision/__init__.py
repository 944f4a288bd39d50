"""The plain data that players see, and its text."""

from cyoa_agent.decision.decision import Decision, Kind, Row, Unavailable, Value
from cyoa_agent.decision.outcome import BattleResult, Change, Outcome, Speech
from cyoa_agent.decision.view import Attack, Battle, Foe, Item, KnownMove, Lead, Member, Place, View
from cyoa_agent.decision.vocabulary import InvalidChoice

__all__ = [
    "Attack",
    "Battle",
    "BattleResult",
    "Change",
    "Decision",
    "Foe",
    "InvalidChoice",
    "Item",
    "Kind",
    "KnownMove",
    "Lead",
    "Member",
    "Outcome",
    "Place",
    "Row",
    "Speech",
    "Unavailable",
    "Value",
    "View",
]
