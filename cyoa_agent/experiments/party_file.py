"""A user's own party for the gauntlet, read from a YAML file. Its names are those of the cartridge."""

import re
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, field_validator, model_validator

from cyoa_agent.core.goals import Names
from cyoa_agent.levels.pokemon import MAX_LEVEL, PARTY_LIMIT
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.names import camel, find, nearest
from cyoa_agent.support.userfiles import UserSettings, read_yaml

_MAX_MOVES = 4
_LEVEL = r"(?:level|lvl|lv|l)[.:]? ?"
_WITH_LEVEL = re.compile(rf"(?i)(.+?)[ ,(]+(?:{_LEVEL})?(\d+)\)?")
_WITH_COUNT = re.compile(r"(?P<before>\d+)(?: ?[x×])? +(.+)|(.+?)(?: +[xX]| *×| +) ?(?P<after>\d+)")
"""In `2 X Attack`, the capital is part of the name."""
_FORM = "give each Pokémon a line such as `- Blastoise L50: Surf, Ice Beam`"


def read_party(path: Path, names: Names) -> dict[str, Any]:
    """The `party`, and any `bag` and `starter`, as a battery save's facts. A member may lack its level."""

    def spelt(kind: str) -> AfterValidator:
        def spell(word: str) -> str:
            if name := find(camel(word), names[kind]):
                return name
            closest = " or ".join(nearest(word, names[kind], 2))
            raise ValueError(f"this game has no {kind} {word[:40]!r}; did you mean {closest}?")

        return AfterValidator(spell)

    class Member(_Member):
        species: Annotated[str, spelt("species")]
        moves: list[Annotated[str, spelt("move")]] = Field(default_factory=list)
        item: Annotated[str, spelt("item")] | None = None

    class Party(_Party):
        party: list[Member]
        bag: dict[Annotated[str, spelt("item")], _Count] | None = None
        starter: Annotated[str, spelt("species")] | None = None

    try:
        return read_yaml(path, Party).model_dump(exclude_none=True)
    except UserError as error:  # Such as a team from Showdown.
        raise UserError(str(error).replace("fix the YAML there", f"this is not YAML: {_FORM}")) from None


def _without(prefix: str) -> BeforeValidator:
    return BeforeValidator(lambda word: re.sub(f"(?i)^{prefix}", "", word) if isinstance(word, str) else word)


_Count = Annotated[int, Field(ge=1, le=99), _without("[x×]")]


class _Member(UserSettings):
    level: Annotated[int, Field(ge=2, le=MAX_LEVEL), _without(_LEVEL)] | None = None
    nature: Annotated[str, AfterValidator(camel)] | None = None

    @model_validator(mode="before")
    @classmethod
    def _read_one_line(cls, data: Any) -> Any:
        """`Pidgeot`, `Pidgeot L36` or `Pidgeot L36: Fly, Quick Attack`."""
        if isinstance(data, str):
            data = {data: None}
        if isinstance(data, dict) and not find("species", data):
            data = {"species" if find(key, ("name", "pokemon")) else key: each for key, each in data.items()}
        if not isinstance(data, dict) or len(data) != 1 or find(next(iter(data)), cls.model_fields):
            return data
        [(head, rest)] = data.items()
        both = _WITH_LEVEL.fullmatch(head)
        member = {"species": both[1], "level": both[2]} if both else {"species": head}
        return member | (rest if isinstance(rest, dict) else {"moves": rest})

    @field_validator("moves", mode="before", check_fields=False)
    @classmethod
    def _split(cls, moves: Any) -> Any:
        if isinstance(moves, str):
            return [move for move in re.split("[,/;]", moves) if move.strip()]
        return moves or []

    @field_validator("moves", check_fields=False)
    @classmethod
    def _check_moves(cls, moves: list[str]) -> list[str]:
        if len(moves) > _MAX_MOVES:
            raise ValueError(f"a Pokémon knows {_MAX_MOVES} moves at most, and this has {len(moves)}")
        if twice := [move for move in moves if moves.count(move) > 1]:
            raise ValueError(f"{twice[0]} is given twice; remove one")
        return moves


class _Party(UserSettings):
    @model_validator(mode="before")
    @classmethod
    def _read_a_bare_list(cls, data: Any) -> Any:
        if isinstance(data, list):
            return {"party": data}
        if not isinstance(data, dict) or not any(find(key, cls.model_fields) for key in data):
            raise ValueError(f"there is no party here; {_FORM}")
        return data

    @field_validator("party", mode="before", check_fields=False)
    @classmethod
    def _check_size(cls, party: Any) -> Any:
        if not party or not isinstance(party, list):
            raise ValueError(_FORM)
        if len(party) > PARTY_LIMIT:
            raise ValueError(f"a party has {PARTY_LIMIT} Pokémon at most, and this has {len(party)}")
        return party

    @field_validator("bag", mode="wrap", check_fields=False)
    @classmethod
    def _read_bag(cls, bag: Any, validate: Any) -> Any:
        """Also a list, such as `Potion x3, 2 Revive, Ether`. `bag:` with nothing after it is empty."""
        stacks: list[tuple[str, Any]] = []
        entries = bag.split(",") if isinstance(bag, str) else bag or []
        for entry in entries if isinstance(entries, list) else [entries]:
            if isinstance(entry, dict):
                stacks += entry.items()
            elif both := _WITH_COUNT.fullmatch(str(entry).strip()):
                stacks.append((both[2] or both[3], both["before"] or both["after"]))
            elif str(entry).strip():
                stacks.append((str(entry).strip(), 1))
        counts = validate(dict(stacks))
        if len(counts) < len(stacks):
            raise ValueError("an item is given twice; give it once, with its count")
        return counts
