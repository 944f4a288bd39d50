"""A player that follows goals in a YAML file, choosing only among the rows that it is offered."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from cyoa_agent.players.base import Options, PlayerContext
from cyoa_agent.players.walkthrough.plan import load_plan
from cyoa_agent.players.walkthrough.player import WalkthroughPlayer
from cyoa_agent.support.errors import UserError


def check(options: Options) -> None:
    if options.assist != "menu":
        raise UserError(
            f"the walkthrough needs the menu; at --assist {options.assist} give --model, or another --player"
        )


def create(seat: PlayerContext, state: Mapping[str, Any]) -> WalkthroughPlayer:
    return WalkthroughPlayer(load_plan(seat.options.walkthrough), seat.options.seed, state)


def default_script(options: Options) -> str:
    return Path(__file__).with_name("script.py").read_text(encoding="utf-8")
