"""A run's `run.json`, in format 1."""

import json
from typing import Any, Literal

from pydantic import BaseModel, Field

from cyoa_agent.core.goals import ScenarioRules, in_words, is_condition
from cyoa_agent.core.levels import HIDDEN_FACTS
from cyoa_agent.core.shuffle import Shuffle
from cyoa_agent.llm.messages import Json
from cyoa_agent.llm.model import GivenAddress
from cyoa_agent.store.stop import RunStatus, Stop, StopReason
from cyoa_agent.store.trace import Record, Shown

FORMAT = 1
DEFAULT_MAX_COST = 5.0
NO_ESCALATION = "none"
GOAL = "goal"
"""The milestone of a scenario's run that has passed its test."""

Author = Literal["player", "person", "option"]
"""Who wrote a file: the player itself, a person who helps it, or an option such as `--script`."""


def is_own_player(name: str) -> bool:
    """Whether it names a class of the user's, as `first.py:First` does."""
    return ":" in name


class RunSettings(BaseModel):
    """All that a run keeps of its options. `RunSpec` checks what a user types, and changes these."""

    player: str = "walkthrough"
    player_option: str | None = None
    """For a player of the user's own: the `--player` to print in commands. It is never loaded from here."""
    player_arguments: dict[str, str] = Field(default_factory=dict)
    """What `--player-option` gave it, as typed."""
    label: str | None = None
    templates: str | None = None
    """The name of the folder that `--templates` gave. The texts are in `logs/templates.jsonl`."""
    model: str | None = None
    model_id: str | None = None
    """The `PROVIDER:ID` that `model` stood for when the run was last started."""
    escalate: str | None = None
    """The stronger tier, or `NO_ESCALATION`. None leaves it to the model's tier."""
    base_url: str | None = None
    base_url_for: str | None = None
    """The `Tier.account` that `base_url` was given with. No other account's key is sent there."""
    seed: int = 1
    assist: str = "menu"
    advice: list[str] = Field(default_factory=list)
    text_advance: bool = True
    challenge: list[str] = Field(default_factory=list)
    save: bool = False
    """The game started from the battery save in `start.sav`."""
    scenario: ScenarioRules | None = None
    until: str | None = None
    """A milestone, or a condition. One that has held is kept among the milestones, under its own text."""
    goal: str | None = None
    """What the user tells the player to do."""
    max_turns: int | None = None
    max_cost: float | None = DEFAULT_MAX_COST
    patience: int | None = None
    """The turns without progress after which the run is stuck: 0 for never, None for the default."""
    pace: bool = False
    """The run waits for the stage's picture."""

    @property
    def hidden_facts(self) -> list[str]:
        """The advice that rests on facts which the game hides from a player."""
        return [name for name in self.advice if name in HIDDEN_FACTS]

    @property
    def own_goal(self) -> str:
        """What the player is told of `--goal`, or else of a condition given to `--until`."""
        return self.goal or (in_words(self.until) if self.until and is_condition(self.until) else "")

    @property
    def told_goal(self) -> str:
        """`own_goal`, or else the scenario's while that is being played."""
        return self.own_goal or (self.scenario.goal if self.scenario and self.until == GOAL else "")

    @property
    def may_spend(self) -> bool:
        return bool(self.model) or is_own_player(self.player)

    @property
    def address(self) -> GivenAddress | None:
        return GivenAddress(self.base_url, self.base_url_for) if self.base_url else None


class CartridgeInfo(BaseModel):
    name: str
    title: str
    sha1: str
    path: str
    milestones: list[str]
    """In the order of the story. Empty for a cartridge whose memory the harness cannot read."""
    walkthrough: str = ""
    changed_from: str = ""
    """For a changed cartridge, the hash of the original, whose profile it is played with."""
    rules: Literal["original", "fixed"] = "original"
    """`fixed` rules are applied to a copy whenever the cartridge is loaded. `sha1` stays the file's."""
    shuffle: Shuffle | None = None
    """Likewise."""
    idle_loop_removed: bool = False
    """Likewise. It changes the game's random numbers, so a run keeps what it began with."""

    @property
    def identity(self) -> str:
        """The same for two runs only if the emulator is given the same bytes."""
        sha1 = self.shuffle.digest if self.shuffle else self.sha1
        patched = sha1 if self.rules == "original" else f"{sha1} {self.rules}"
        return f"{patched} without its idle loop" if self.idle_loop_removed else patched

    @property
    def profile_sha1(self) -> str:
        """The hash of the release whose profile the run is played with. Empty if it has none."""
        return (self.changed_from or self.sha1) if self.milestones else ""

    @property
    def final_milestone(self) -> str | None:
        return self.milestones[-1] if self.milestones else None

    @property
    def goal(self) -> str:
        """What a system prompt tells the player to reach."""
        return self.final_milestone or "the end of the game"

    @property
    def tracks_progress(self) -> bool:
        """If not, only a new screen counts as progress, and only `--patience` calls a run stuck."""
        return bool(self.milestones)


class Setup(BaseModel):
    """What played from `turn` on."""

    turn: int
    version: str
    player: str
    code: str = ""
    """A digest of a player of the user's own, with the local modules that it imports."""
    options: dict[str, str] = Field(default_factory=dict)
    """What `--player-option` gave that player. A secret is given by its digest."""
    models: dict[str, Json] = Field(default_factory=dict)
    """Each tier that may play or help, with the settings that it came to. The run's own is first."""
    templates: str
    """Their digest."""
    client: str = ""
    """The MCP client that answers for an external player."""
    goal: str = ""
    """`RunSettings.own_goal`."""
    own_address: bool = False
    """`--base-url` sends its requests elsewhere, as to the stand-in."""
    shortcuts: bool = True
    """Whether the harness answers what is no decision. Only releases that had an option for it did not."""

    @property
    def tiers(self) -> list[str]:
        """Those that may play: the run's own, and then the stronger. A helper is `ROLE of TIER`."""
        helpers = {f"{role} of {name}" for name in self.models for role in ("advisor", "vision")}
        return [] if is_own_player(self.player) else [name for name in self.models if name not in helpers]

    @property
    def is_unmetered(self) -> bool:
        """Whether its player may ask a model out of sight. One with a client of ours is taken to use it."""
        return self.player == "external" or (is_own_player(self.player) and not self.models)


class Parent(BaseModel):
    run: str
    turn: int


class Manifest(BaseModel):
    """`run.json`. Its `totals` may lag behind a run that plays or died; the trace never does."""

    format: int = FORMAT
    created: str
    cartridge: CartridgeInfo
    emulator: dict[str, Any]
    settings: RunSettings
    setups: list[Setup] = Field(default_factory=list)
    """Earliest first. `RunReader.setups` also has those of turns for which none was stored."""
    external: bool = False
    """The player's `is_external`, stored so that reading a run needs no player."""
    client: str | None = None
    """The name and version of the MCP client that last played the run."""
    over_mcp: bool = False
    """An MCP client is the player. It writes through its tools, so a write from outside is a person's."""
    parent: Parent | None = None
    fought_by: str = ""
    """For the replay of one fight: the name of its battle script. The player only filled in for that."""
    beside: str = ""
    """For such a replay: the run in which another script fights from the same start."""
    stop: Stop | None = Stop(reason=StopReason.NOT_STARTED)
    """None while the run plays."""
    totals: Json = Field(default_factory=dict)
    waiting: Shown | None = None
    """The turn that an external player has to answer."""
    fresh_chapter: int = 0
    """A turn that must start a chapter: an external player asked for a head, or a fork's parent had one."""
    patient_from: int = 0
    """The turns played when the run was last resumed after being stuck."""

    def as_file(self, without: set[str] | None = None) -> bytes:
        return json.dumps(self.model_dump(exclude=without), indent=2).encode() + b"\n"

    def goal_reached(self, last: Record) -> Stop | None:
        """The stop of a run that has come to its `--until`."""
        until = self.settings.until
        if not until or until not in last.totals.milestones:
            return None
        is_final = until == self.cartridge.final_milestone
        return Stop(reason=StopReason.FINISHED if is_final else StopReason.REACHED, milestone=until)

    @property
    def asks_a_model(self) -> bool:
        """Whether a model plays it now, by itself or for a player of the user's own."""
        return bool(self.settings.model or (self.setups and self.setups[-1].models))

    @property
    def outside_author(self) -> Author:
        """Who a write from outside the playing process is by."""
        return "player" if self.external and not self.over_mcp else "person"

    @property
    def status(self) -> RunStatus:
        if self.stop and self.stop.reason is StopReason.PROCESS_DIED and self.external:
            return "waiting"  # Its next answer resumes it.
        return self.stop.status if self.stop else "running"

    @property
    def reason(self) -> str:
        return self.stop.sentence if self.stop else ""
