"""What a backend of the menu level gets for nothing: the two lower levels, and the report of an action."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from functools import partial

from cyoa_agent.core.decision import Kind
from cyoa_agent.core.levels import LEVEL_CAP
from cyoa_agent.core.outcome import Outcome, Speech
from cyoa_agent.core.view import Battle, View
from cyoa_agent.core.vocabulary import Vocabulary
from cyoa_agent.levels import keys
from cyoa_agent.levels.backend import MENU, Controls, GameState, Message, Screen
from cyoa_agent.levels.battle_model import BattleModel
from cyoa_agent.levels.buttons import LoadedRom
from cyoa_agent.levels.changes import Holdings
from cyoa_agent.levels.grid import TerrainGrid
from cyoa_agent.levels.menu import battle_record, level
from cyoa_agent.levels.menu.steps import PADS
from cyoa_agent.levels.menu.tasks import Context, News
from cyoa_agent.levels.navigator import NavigatorBackend
from cyoa_agent.levels.view import ViewBuilder, vocabulary_of
from cyoa_agent.levels.world.maps import Direction, MapObject

_BEFORE_THE_GAME = (Screen.INTRO, Screen.MAIN, Screen.OPTIONS, Screen.CONTINUE)
_KINDS: dict[str, Kind] = {"overworld": "overworld", "yes_no": "question", "keyboard": "naming"}
_GIVE_WAY_FRAMES = 24


class MenuBackend(NavigatorBackend):
    """A subclass sets `state` and `tables` first, and supplies `tap` and the facts behind advice."""

    state: GameState

    def __init__(self, cartridge: LoadedRom, controls: Controls, battle_model: BattleModel) -> None:
        super().__init__(cartridge)
        self.ctx = Context(self.state, controls, battle_model, self.tables, self.harness_state)
        self.ctx.console.on_event = partial(level.on_event, self.ctx)
        self._view_builder = ViewBuilder(self.ctx)

    @property
    def is_played_by_hand(self) -> bool:
        return self.harness_state.get(keys.ASSIST, "menu") != "menu"

    def attach(self) -> None:
        self.ctx.challenges.caps = self.level_caps() if LEVEL_CAP in self.ctx.challenges.names else {}
        if self.is_played_by_hand:
            reads_all = self.harness_state.get(keys.NO_TEXT_ADVANCE)
            self.ctx.controls.text_advance = "none" if reads_all else "dialogue"

    def start(self, seed: int) -> None:
        self.harness_state.set(keys.SEED, seed)
        self.ctx.console.proceed()

    def holdings(self) -> Holdings:
        return Holdings(self.state, (self.ctx.atlas.map(n).name for n in self.ctx.known_world.visited()))

    def begin(self) -> None:
        super().begin()
        self.ctx.controls.allow_frames()

    def idle(self, frames: int) -> None:
        self.ctx.console.idle(frames)

    def step(self, direction: Direction) -> bool:
        self.ctx.console.step(PADS[direction])
        self.ctx.console.proceed()
        if is_free := self.is_free():
            self.ctx.controls.advance()
        return is_free

    def give_way(self) -> bool:
        self.idle(_GIVE_WAY_FRAMES)
        return self.is_free()

    def run_on(self) -> None:
        """The harness starts the game, so that a seed means the same at every level."""
        ctx = self.ctx
        ctx.controls.allow_frames()
        while self.harness_state.get(keys.STARTED) is None and ctx.at(*_BEFORE_THE_GAME):
            level.press_on(ctx)
        self.harness_state.set(keys.STARTED, True)
        ctx.controls.advance()

    def recover(self) -> None:
        level.recover(self.ctx)

    def report(self, outcome: Outcome) -> Outcome:
        ctx, after = self.ctx, self.holdings()
        ctx.meet(moves=(slot.move.name for m in after.party for slot in m.moves), items=after.items)
        changes = self.changes(after, ctx.news.blacked_out, ctx.news.parted_with)
        changes += tuple(ctx.challenges.take_changes(ctx.news.blacked_out))
        battle_record.note_sleepers(ctx)
        heard = tuple(map(self._speech_of, self.take_messages()))
        news, ctx.news = ctx.news, News()
        automatic = (*news.answered, *outcome.automatic)
        return replace(
            outcome, heard=heard, changes=changes, battles=tuple(news.battles), automatic=automatic
        )

    def take_messages(self) -> list[Message]:
        return self.ctx.console.dialogue.take()

    def _speech_of(self, message: Message) -> Speech:
        speaker = self.ctx.speaker_of(message)
        is_person = speaker and speaker.appearance not in self.ctx.facts.verbs
        stock = message.speaker == MENU or bool(speaker and self._has_stock_lines(message.map, speaker))
        name = speaker.name if speaker and is_person else ""
        place = self.ctx.atlas.map(message.map).name if name else ""
        return Speech(name, message.text, message.in_battle, stock, message.after_battle, place)

    def _has_stock_lines(self, map_id: int, speaker: MapObject) -> bool:
        """Whether it is a nurse, a clerk or an item. A player who presses the buttons must read even them."""
        if self.is_played_by_hand:
            return False
        if speaker.item:
            return True
        ctx, is_here = self.ctx, map_id == self.state.map_id()
        script = ctx.state.role_of(speaker) if is_here else ctx.atlas.role_of(ctx.atlas.map(map_id), speaker)
        return script in ("nurse", "mart")

    def is_free(self) -> bool:
        return self.ctx.at(Screen.OVERWORLD)

    def kind(self) -> Kind:
        return "battle" if self.state.in_battle() else _KINDS.get(self.ctx.console.wait.kind, "menu")

    def grid(self) -> TerrainGrid:
        return TerrainGrid(self.ctx.known_world.here(), self.ctx.state)

    def view(self, battle: Battle | None = None) -> View:
        return self._view_builder.view(battle)

    def vocabulary(self) -> Vocabulary:
        return vocabulary_of(self.ctx.atlas, self.ctx.tables)

    def routes(self) -> Iterator[tuple[str, list[str]]]:
        layout, start = self.ctx.known_world.here(), self.state.square()
        flood, terrain = layout.distances_from(start), layout.terrain
        for way, sides in layout.exits.items():
            path = flood.path(terrain.of_squares(sides))
            if path is None or not layout.is_open(way):
                continue
            words = []
            for move, _ in path:
                used = {"Cut": "Cut", "Surf": "Surf", "unlock": "A"}.get(move.kind)
                turn = move.direction.name.capitalize()
                if used:
                    words += [f"face {turn}", used]
                if used != "Surf":  # Surf takes the step itself.
                    words.append(turn)
            last = terrain.square(path[-1][1]) if path else start
            yield way.name, [*words, sides[last].name.capitalize()]

    def save_game(self) -> None:
        controls = copy(self.ctx.controls)
        controls.text_advance = "all"  # Even in a game where the player reads the text.
        controls.allow_frames()
        controls.save_game()
        self.ctx.console.dialogue.take()
