"""The battles that scripts are compared in: a run's, or the gauntlet's.

A start is a game at the first decision of a trainer's battle. The gauntlet is every boss of a game, each
fought by several parties that are only just strong enough. The League is one start with five battles in a
row. Starts are made on the user's cartridge, and cached. A game that has a file in `gauntlets`, named after
its walkthrough, starts from built battery saves. In any other the walkthrough plays up to each trainer.
"""

import os
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice
from pathlib import Path
from statistics import median_low
from typing import Any, Literal, NamedTuple

from cachetools import cached
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from cyoa_agent.core.outcome import BattleResult
from cyoa_agent.experiments.party_file import read_party
from cyoa_agent.games.cartridge import AnyCartridge
from cyoa_agent.games.game import Game
from cyoa_agent.runs.checkpoints import emulator_settings, find_cartridge, game_at
from cyoa_agent.runs.create import create_run
from cyoa_agent.runs.runner import Runner
from cyoa_agent.runs.spec import RunSpec
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.schema import CartridgeInfo
from cyoa_agent.store.trace import Record
from cyoa_agent.support.data_files import override, read_data
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.grouping import grouped
from cyoa_agent.support.names import find, fold, hyphenated
from cyoa_agent.support.start_cache import cached_start
from cyoa_agent.support.userfiles import explain

Facts = dict[str, Any]
"""For a battery save."""
Onward = tuple[tuple[str, ...], ...]
"""For each battle that follows the first, the rows that lead to it from the one before."""
WALKTHROUGH_SEEDS = (1, 2, 3)
_MAX_EVS = 85
"""In each stat, when all six have the same."""
_LEVEL_STEP = 0.06
"""Each member's level is this share of the lead's below that of the member before it."""


class Stored(BaseModel):
    """Plain data that can be sent to another process, or kept as JSON."""

    model_config = ConfigDict(frozen=True, ser_json_bytes="base64", val_json_bytes="base64")


class BattleStart(Stored):
    battle: str
    """Its row in the table, such as `Lance`."""
    party: str
    """What tells it from other starts of that battle."""
    checkpoint: bytes
    save: bytes | None
    """With `inputs`, what leads to the checkpoint from power-on."""
    inputs: str
    onward: Onward = ()


class RecordedBattle(NamedTuple):
    """A trainer battle of a run, and the last record before its first decision."""

    before: Record
    battle: BattleResult


@cached({}, key=lambda wanted: wanted.identity)
def cartridge_of(wanted: CartridgeInfo) -> AnyCartridge:
    """Loaded once in each process, from that machine's own copy."""
    return find_cartridge(wanted)


def machine_of(cartridge: CartridgeInfo) -> list[object]:
    """For a cache's key: the cartridge with its rules and its profile, and the emulator that runs it."""
    return [cartridge.identity, cartridge.profile_sha1, emulator_settings(cartridge_of(cartridge))]


def trainer_battles(reader: RunReader) -> Iterator[RecordedBattle]:
    previous = start = None
    for record in reader.records():
        if record.kind == "battle" and start is None:
            start = previous
        if ended := next(iter(record.outcome.all_battles), None):
            if start and ended.kind == "trainer":
                yield RecordedBattle(start, ended)
            start = None
        previous = record


def chosen_battles(
    reader: RunReader, opponents: Sequence[str], bosses: bool, last: int | None
) -> list[RecordedBattle]:
    wanted = set(map(fold, opponents))
    battles = [
        each
        for each in trainer_battles(reader)
        if (each.battle.boss or not bosses) and (fold(each.battle.opponent) in wanted or not wanted)
    ]
    if not battles:
        kind = "boss battle" if bosses else "trainer battle"
        kind = f"battle against {' or '.join(opponents)}" if wanted else kind
        raise UserError(f"{reader.folder.name} has finished no {kind}; play further or give another run")
    return battles[-(last or 0) :]


def recorded_start(reader: RunReader, cartridge: AnyCartridge, recorded: RecordedBattle) -> BattleStart:
    """The run is only read."""
    folder = reader.folder
    with game_at(reader, recorded.before, cartridge) as game:
        checkpoint = game.checkpoint().to_bytes()
    lines = islice(folder.inputs().lines(), recorded.before.decision + 1)
    return BattleStart(
        battle=recorded.battle.opponent,
        party=f"battle{recorded.battle.number}",
        checkpoint=checkpoint,
        save=folder.read_save() if folder.manifest().settings.save else None,
        inputs=" ".join(b" ".join(lines).decode().split()),
    )


_STARTS = TypeAdapter(list[BattleStart])


class _Party(BaseModel):
    starter: str
    members: list[dict[int, list[str]]]
    """Each member, by the level from which it holds: its species, and then its moves if not the usual."""


class _Battle(BaseModel):
    facts: Facts
    row: str = ""
    """What begins the battle, unless standing there does."""
    badges: int
    size: int
    bag: dict[str, int] = Field(default_factory=dict)
    levels: list[int]
    """The lead's, for each party."""
    onward: Onward = ()
    """A series of battles is fought only when it is named."""


class _Gauntlet(BaseModel):
    training: Literal["stat_exp", "evs"] = "stat_exp"
    """The fact of a Pokémon that grows as it fights."""
    parties: dict[str, _Party]
    battles: dict[str, _Battle]


@dataclass(frozen=True, slots=True)
class StartsJob:
    """The making of one start from `facts`, or with none, of the starts that a walkthrough passes."""

    cartridge: CartridgeInfo
    party: str
    battle: str = ""
    facts: Facts | None = None
    row: str = ""
    seed: int = 1
    onward: Onward = ()


def starts_jobs(cartridge: CartridgeInfo, battles: Sequence[str], parties: Sequence[str]) -> list[StartsJob]:
    """The jobs for these battles and parties, or for all. Pass the starts that they give to `select`.

    A party is one of the gauntlet's, or a file.
    """
    gauntlet = _gauntlet(cartridge.walkthrough)
    if gauntlet is None:
        if not cartridge.walkthrough:
            raise UserError(f"there is no gauntlet for {cartridge.title}; give another --rom")
        if any(map(_is_path, parties)):
            raise UserError(f"{cartridge.title} cannot start with a party from a file; give another --rom")
        seeds = {f"walkthrough{seed}": seed for seed in WALKTHROUGH_SEEDS}
        return [StartsJob(cartridge, name, seed=seeds[name]) for name in _chosen(parties, [*seeds], "party")]
    loaded = cartridge_of(cartridge)
    files = [word for word in parties if _is_path(word) and not find(word, gauntlet.parties)]
    words = [word for word in parties if word not in files]
    usual = _chosen(words, [*gauntlet.parties], "party", ", or a file") if words or not files else []
    own = _own_parties(files, gauntlet, loaded)
    singles = [name for name, battle in gauntlet.battles.items() if not battle.onward]
    jobs = []
    for name in _chosen(battles, [*gauntlet.battles], "battle") if battles else singles:
        battle = gauntlet.battles[name]
        levels = dict(zip(gauntlet.parties, battle.levels, strict=True))
        teams = {each: _team(gauntlet.parties[each], levels[each], battle.size) for each in usual} | own
        for party, team in teams.items():
            facts = _facts(battle, team, loaded.edition.badges, gauntlet.training)
            if cartridge.changed_from:  # Its starters may be others.
                facts.pop("starter", None)
            jobs.append(StartsJob(cartridge, party, name, facts, battle.row, onward=battle.onward))
    return jobs


def _is_path(word: str) -> bool:
    return bool(Path(word).suffix) or Path(word).name != word or os.path.isfile(word)  # noqa: PTH113


def _own_parties(files: Sequence[str], gauntlet: _Gauntlet, cartridge: AnyCartridge) -> dict[str, Facts]:
    """By the name that tables give each, which is its file's."""
    parties: dict[str, Facts] = {}
    for file in dict.fromkeys(files):
        team, name = read_party(Path(file), cartridge.names()), hyphenated(Path(file).stem)[:40] or "own"
        if find(name, [*gauntlet.parties, *parties]):
            name = f"{name}-file{len(parties) + 1}"
        try:  # What only this game can refuse is found before anything is played.
            cartridge.build_save(_facts(next(iter(gauntlet.battles.values())), team, (), gauntlet.training))
        except ValidationError as error:
            key = explain(error)[0][-1]
            raise UserError(f"{file}: no Pokémon has any {key} in {cartridge.title}; remove it") from None
        except UserError as error:
            raise UserError(f"{file}: {error}") from None
        parties[name] = team
    return parties


def select(made: Iterable[list[BattleStart]], battles: Sequence[str]) -> list[BattleStart]:
    """The starts of these battles, or of all, with those of one battle together."""
    by_battle = grouped(chain.from_iterable(made), lambda start: start.battle)
    return [start for name in _chosen(battles, list(by_battle), "battle") for start in by_battle[name]]


def _chosen(words: Sequence[str], names: Sequence[str], option: str, others: str = "") -> list[str]:
    """The names that the words spell. `Rival` stands for `Rival-Lab` and all the others of its kind."""
    chosen: set[str] = set()
    for word in words:
        matches = [name for name in names if fold(word) in (fold(name), fold(name.partition("-")[0]))]
        if not matches:
            raise UserError(f"--{option} cannot be {word[:40]!r}; give one of {', '.join(names)}{others}")
        chosen.update(matches)
    return [name for name in names if name in chosen or not words]


@cache
def _gauntlet(walkthrough: str) -> _Gauntlet | None:
    path = Path(__file__).parent / "gauntlets" / f"{walkthrough}.yaml"
    if not path.is_file():
        return None
    base = read_data(path).get("extends")
    return _Gauntlet(**override(read_data(path.with_stem(base)) if base else {}, read_data(path)))


def _level(lead_level: int, slot: int) -> int:
    return max(2, round(lead_level * (1 - _LEVEL_STEP * slot)))


def _team(party: _Party, lead_level: int, size: int) -> Facts:
    """One of the gauntlet's parties, as `read_party` gives a user's."""
    members = []
    for slot, forms in enumerate(party.members[:size]):
        level = _level(lead_level, slot)
        species, *moves = forms[max(at for at in forms if at <= level)]
        members.append({"species": species, "level": level, "moves": moves})
    return {"party": members, "starter": party.starter}


def _facts(battle: _Battle, team: Facts, badges: Sequence[str], training: str) -> Facts:
    """A member with no level gets the usual one for its slot in this battle."""
    members = []
    for slot, member in enumerate(team["party"]):
        level = member.get("level") or _level(median_low(battle.levels), slot)
        trained = {"stat_exp": 2 * level**2, "evs": min(level, _MAX_EVS)}[training]
        members.append(member | {"level": level, training: trained})
    return battle.facts | {"bag": battle.bag, "badges": badges[: battle.badges]} | team | {"party": members}


def make_starts(job: StartsJob) -> list[BattleStart]:
    """From the cache, if this code has made them before."""
    identity = [machine_of(job.cartridge), job.party, job.battle, job.facts, job.row, job.seed]

    def make() -> bytes:
        return _STARTS.dump_json([_built_start(job, job.facts)] if job.facts else _walkthrough_starts(job))

    starts = _STARTS.validate_json(cached_start("gauntlet", identity, make))
    return [start.model_copy(update={"onward": job.onward}) for start in starts]


def _built_start(job: StartsJob, facts: Facts) -> BattleStart:
    cartridge = cartridge_of(job.cartridge)
    save = cartridge.build_save(facts)
    with Game.open(cartridge, save=save) as game:
        if job.row:
            game.choose(job.row)
        if game.decision().kind != "battle":
            raise RuntimeError(f"the gauntlet's battle {job.battle} did not begin")
        inputs, checkpoint = game.commit().inputs, game.checkpoint().to_bytes()
    return BattleStart(battle=job.battle, party=job.party, checkpoint=checkpoint, save=save, inputs=inputs)


def _walkthrough_starts(job: StartsJob) -> list[BattleStart]:
    """The first battle with each trainer."""
    spec = RunSpec.parse(rom=job.cartridge.path, seed=job.seed)
    with tempfile.TemporaryDirectory() as scratch, Runner(create_run(Path(scratch, "runs"), spec)) as runner:
        runner.run()
        first = {each.battle.opponent: each for each in reversed(list(trainer_battles(runner.reader)))}
        starts = [recorded_start(runner.reader, runner.cartridge, each) for each in reversed(first.values())]
    return [start.model_copy(update={"party": job.party}) for start in starts]
