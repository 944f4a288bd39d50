"""Making a scenario's start from the user's own cartridge."""

from cyoa_agent.games.cartridge import AnyCartridge
from cyoa_agent.games.game import Game
from cyoa_agent.games.scenarios.suite import VERSION, Scenario
from cyoa_agent.games.snapshot import Commit
from cyoa_agent.support.start_cache import cached_start

FRAMES_PER_SEED = 7
"""Red ignores the buttons for a few frames at its main menu, so 1, 2 and 3 frames give the same luck."""


def start_save(scenario: Scenario, cartridge: AnyCartridge) -> bytes | None:
    """The battery save that it starts from, if it has one."""
    facts = scenario.start.facts
    if facts is None:
        return None
    return cached_start("scenarios", [VERSION, cartridge.sha1, facts], lambda: cartridge.build_save(facts))


def replay_start(scenario: Scenario, cartridge: AnyCartridge, idle_frames: int) -> Game:
    """The game after the start's log of buttons. The idle frames follow it, and vary the luck."""
    game = Game.restore(cartridge, None, [Commit(scenario.start.buttons, scenario.start.memory)])
    game.idle(idle_frames)
    return game
