"""Which shuffle a game is played on."""

from typing import Annotated, Literal, get_args

from pydantic import BaseModel, Field

Part = Literal["doors", "items", "pokemon"]
PARTS: tuple[Part, ...] = get_args(Part)
MAX_SHUFFLE_SEED = 2**32 - 1
ShuffleSeed = Annotated[int, Field(ge=0, le=MAX_SHUFFLE_SEED)]


class Shuffle(BaseModel, frozen=True):
    seed: ShuffleSeed
    parts: tuple[Part, ...] = Field(default=PARTS, min_length=1)
    digest: str = ""
    """The SHA-1 of the shuffled ROM, under the original rules. Empty until it has been made."""

    @property
    def only(self) -> str:
        """Empty if everything is shuffled."""
        return "" if self.parts == PARTS else f" ({' and '.join(self.parts)} only)"

    def __str__(self) -> str:
        return f"shuffle {self.seed}{self.only}"
