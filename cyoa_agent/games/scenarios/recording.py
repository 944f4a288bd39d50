"""The start of a scenario that was taken from a run: the buttons from power-on, and what they cannot restore.

It holds nothing of the cartridge, so it may be passed on. It is not trusted.
"""

import base64
import hashlib
import zlib
from typing import TYPE_CHECKING, Any, Literal, Self

from pydantic import Base64Bytes, BaseModel, field_validator

from cyoa_agent.core.shuffle import Shuffle
from cyoa_agent.emulator.inputs import MAX_SPAN_FRAMES, parse_inputs
from cyoa_agent.games.cartridge import AnyCartridge, RuleSet
from cyoa_agent.games.snapshot import Checkpoint, Commit
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.start_cache import cached_start

if TYPE_CHECKING:
    from cyoa_agent.games.game import Game

_MAX_BYTES = 32 << 20
_AGAIN = "write it again with `cyoa export --scenario`"


class Recording(BaseModel, frozen=True):
    sha1: str
    rules: RuleSet
    shuffle: Shuffle | None = None
    assist: Literal["menu", "navigator", "buttons"]
    text_advance: bool
    save: Base64Bytes | None = None
    """The battery save that the run started from."""
    buttons: str
    memory: dict[str, Any]
    """The harness state after the buttons."""
    state_hash: str

    @field_validator("buttons")
    @classmethod
    def _check_buttons(cls, buttons: str) -> str:
        if max(frames for _, frames in parse_inputs(buttons)) > MAX_SPAN_FRAMES:
            raise ValueError("a button is held for longer than a run could")
        return buttons

    def packed(self) -> str:
        return base64.b64encode(zlib.compress(self.model_dump_json().encode(), 9)).decode()

    @classmethod
    def unpack(cls, text: object) -> Self:
        """The inverse of `packed`, whatever lines the text is broken into."""
        unpacker = zlib.decompressobj()
        try:
            recording = cls.model_validate_json(unpacker.decompress(base64.b64decode(str(text)), _MAX_BYTES))
        except (ValueError, zlib.error):
            recording = None
        if recording is None or not unpacker.eof:
            raise UserError(f"the recording is damaged or cut short; {_AGAIN}")
        return recording

    @property
    def digest(self) -> str:
        """Stored runs hold it, and those of earlier releases had no key for a shuffle."""
        text = self.model_dump_json(exclude=None if self.shuffle else {"shuffle"})
        return hashlib.sha256(text.encode()).hexdigest()

    def checkpoint(self, cartridge: AnyCartridge, at_hand: "Game | None" = None) -> Checkpoint:
        """The game at the start. It is cached, since the buttons of a late turn take minutes to replay."""
        if cartridge.sha1 != self.sha1:
            raise UserError(f"it was recorded on another release of {cartridge.title}; give that with --rom")
        if self.save and len(self.save) not in cartridge.edition.save_sizes:
            raise UserError(f"the recording's battery save is not one of {cartridge.title}; {_AGAIN}")

        def make() -> bytes:
            return (at_hand.checkpoint() if at_hand else self._replayed(cartridge)).to_bytes()

        state = Checkpoint.from_bytes(cached_start("scenarios", self.digest, make)).state
        return Checkpoint(state, self.memory)

    def _replayed(self, cartridge: AnyCartridge) -> Checkpoint:
        from cyoa_agent.games.game import Game

        try:
            with Game.restore(cartridge, None, [Commit(self.buttons, self.memory)], save=self.save) as game:
                if game.state_hash() == self.state_hash and game.decision():
                    return game.checkpoint()
        except (LookupError, TypeError, ValueError, AttributeError, AssertionError):
            pass  # The harness state is not one that a run could have had.
        raise UserError(f"the recording does not replay to its recorded state; {_AGAIN}")
