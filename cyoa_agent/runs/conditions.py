"""What a run is played with: recording its setup, and the `Conditions` that make two runs alike.

`eval` and `batch` refuse a run whose conditions have changed, and `compare` groups runs by them.
"""

import hashlib
import json
import logging
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import asdict, dataclass, replace
from itertools import groupby
from typing import Self

from cyoa_agent.core.goals import ScenarioRules
from cyoa_agent.llm.model import Model
from cyoa_agent.players.registry import is_baseline, models_of, own_player
from cyoa_agent.store.files import FILE_LOG, Write
from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.reader import TEMPLATES, RunReader
from cyoa_agent.store.schema import CartridgeInfo, Manifest, RunSettings, Setup, is_own_player
from cyoa_agent.store.vfs.paths import SCRIPT
from cyoa_agent.store.vfs.templates import Templates
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.secrets import is_secret
from cyoa_agent.support.version import harness_of, harness_version

logger = logging.getLogger(__name__)

NEW_GAME = "new game"
THEN = " then "
"""It is in each condition that changed in mid-run, as in `haiku then sonnet from turn 20`."""


@dataclass(frozen=True, slots=True)
class Conditions:
    """Each is short text, fit for a name or a table. Seeds and limits are not conditions."""

    lineup: str
    """The player, or the model's tier."""
    escalate: str
    """The stronger tier. Whether it was called on is a result: to group by that would sort by bad play."""
    label: str
    assist: str
    start: str
    origin: str
    """A digest of the scenario's rules and of the play that a fork inherited, since a name can be reused."""
    rom: str
    rules: str
    challenge: str
    until: str
    goal: str
    """A digest of the goal that the user gave the player."""
    advice: str
    text_advance: str
    shortcuts: str
    script: str
    """The battle script that it was given, not one that it wrote."""
    prompt: str
    tier: str
    """A digest of the settings that every tier and helper model came to."""
    address: str
    code: str
    options: str
    """What `--player-option` gave a player of the user's own."""
    client: str
    version: str
    helped: str = "no"
    """What a person wrote in its files, and when."""
    shuffle: str = ""

    @classmethod
    def of_run(cls, reader: RunReader, to_come: bool = False) -> Self:
        """Those of the play so far. With `to_come`, also what is set for a turn that is not yet played."""
        manifest, last = reader.manifest(), reader.last()
        first = first_turn(manifest)
        setups = [each for each in reader.setups(manifest) if to_come or each.turn <= max(first, last.turn)]
        scripts, helps, committed = [(first, "")], [], last.logs.get(FILE_LOG, 0)
        for write, end in reader.folder.log(FILE_LOG).entries(Write):
            turn, is_given = write.turn, write.by == "option"
            if end <= committed or to_come or (is_given and turn <= first):
                if write.path == SCRIPT and (is_given or turn < first):
                    scripts.append((turn, _digest(write.content)))
                elif write.by == "person" and turn >= first:
                    helps.append((turn, write.path, write.content))
        conditions = cls._of(manifest.cartridge, manifest.settings, setups, scripts, first)
        if helps:
            conditions = replace(conditions, helped=f"from turn {helps[0][0]} with {_digest(helps)}")
        if parent := manifest.parent:
            inherited = _digest([conditions.origin, reader.before_turn(first).time])
            return replace(conditions, start=f"{parent.run} turn {first}", origin=inherited)
        if manifest.settings.save and not manifest.settings.scenario:
            return replace(conditions, start=_start_from(reader.folder.read_save()))
        return conditions

    @classmethod
    def of_new(
        cls,
        cartridge: CartridgeInfo,
        settings: RunSettings,
        setup: Setup,
        script: str,
        save: bytes | None = None,
    ) -> Self:
        """Those that a new game or scenario would have. `save` is the user's."""
        conditions = cls._of(cartridge, settings, [setup], [(1, _digest(script))], 1)
        return replace(conditions, start=_start_from(save)) if save else conditions

    @classmethod
    def _of(
        cls,
        cartridge: CartridgeInfo,
        settings: RunSettings,
        setups: Sequence[Setup],
        scripts: Iterable[tuple[int, str]],
        first: int,
    ) -> Self:
        setups = setups_from(first, setups)

        def each(value: Callable[[Setup], str]) -> str:
            return _in_turn(((setup.turn, value(setup)) for setup in setups), first)

        scenario, until = settings.scenario, settings.until or cartridge.final_milestone or ""
        if scenario and settings.max_turns != scenario.turns:  # A scenario tells the player its limit.
            until += f" in {settings.max_turns or 'any number of'} turns"
        return cls(
            lineup=each(lambda setup: _player_name(setup, setups)),
            escalate=each(lambda setup: "".join(setup.tiers[1:])),
            label=settings.label or "",
            assist=settings.assist,
            start=_start_of(scenario) if scenario else NEW_GAME,
            origin=_digest(scenario and scenario.model_dump(exclude_defaults=True)),
            rom=f"{cartridge.name} {cartridge.sha1[:8]}",
            rules=cartridge.rules,
            shuffle=_shuffle_of(cartridge, scenario),
            challenge=" ".join(settings.challenge),
            until=until,
            goal=each(lambda setup: _digest(setup.goal)),
            advice=" ".join(settings.advice),
            text_advance="on" if settings.text_advance else "off",
            shortcuts=each(lambda setup: "on" if setup.shortcuts else "off"),
            script=_in_turn(scripts, first),
            prompt=each(lambda setup: "" if is_baseline(setup.player) else setup.templates[:6]),
            tier=each(lambda setup: _digest(setup.models)),
            address=each(lambda setup: "given" if setup.own_address else ""),
            code=each(lambda setup: setup.code[:6]),
            options=each(lambda setup: _options_text(setup.options)),
            client=each(lambda setup: setup.client),
            version=each(lambda setup: harness_of(setup.version)),
        )

    def differences(self, other: Self, ignored: Collection[str] = ()) -> list[str]:
        theirs = asdict(other)
        return [name for name, own in asdict(self).items() if own != theirs[name] and name not in ignored]


def _start_of(scenario: ScenarioRules) -> str:
    return f"{scenario.name} of suite {scenario.suite}" if scenario.suite else f"scenario {scenario.name}"


def _shuffle_of(cartridge: CartridgeInfo, scenario: ScenarioRules | None) -> str:
    if scenario and scenario.first_shuffle:
        return "by seed"
    return f"{cartridge.shuffle.seed}{cartridge.shuffle.only}" if cartridge.shuffle else ""


def _start_from(save: bytes) -> str:
    return f"save {_digest(save.hex())}"


def first_turn(manifest: Manifest) -> int:
    return manifest.parent.turn if manifest.parent else 1


def setups_from(first: int, setups: Sequence[Setup]) -> list[Setup]:
    """Without those that only a fork's parent played with."""
    return [*[each for each in setups if each.turn <= first][-1:], *(e for e in setups if e.turn > first)]


def _player_name(setup: Setup, setups: Sequence[Setup]) -> str:
    """A tier that stood for two models in one run is named by each of them."""
    if not setup.tiers:
        return setup.player
    name = setup.tiers[0]
    models = {each.models[name].get("model") for each in setups if each.tiers[:1] == [name]} - {None}
    return str(setup.models[name].get("model", name)) if len(models) > 1 else name


def _options_text(options: Mapping[str, str]) -> str:
    """A value that is long, or not one word, is given by its digest."""
    words = {
        name: text if re.fullmatch(r"\S{0,30}", text) else _digest(text) for name, text in options.items()
    }
    return " ".join(f"{name}={word}" for name, word in sorted(words.items()))


def _in_turn(changes: Iterable[tuple[int, str]], first: int) -> str:
    """Each value with the turn from which it held. Of those set for one turn, the last holds."""
    by_turn = {max(turn, first): value for turn, value in changes}
    held = [next(same) for _, same in groupby(by_turn.items(), key=lambda change: change[1])]
    later = [f"{value or 'none'} from turn {turn}" for turn, value in held[1:]]
    opening = held[0][1] if held else ""
    return THEN.join([opening or "none", *later]) if later else opening


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:6] if value else ""


def setup_now(
    settings: RunSettings,
    templates: Templates,
    turn: int = 1,
    client: str | None = None,
    before: Setup | None = None,
) -> Setup:
    """A player of the user's own is taken to ask the tiers that it asked `before`, unless it has changed."""
    own = own_player(settings.player)
    code, given = own.code.digest if own else "", settings.player_arguments.items()
    options = {name: _digest(value) if is_secret(name, value) else value for name, value in given}
    is_same = before and (before.player, before.code, before.options) == (settings.player, code, options)
    return Setup(
        turn=turn,
        version=harness_version(),
        player=settings.player,
        code=code,
        options=options,
        models=models_of(settings, before.models if before and is_same else ()),
        templates=templates.digest,
        client=(client or "") if settings.player == "external" else "",
        goal=settings.own_goal,
        own_address=bool(settings.may_spend and settings.base_url),
    )


def record_setup(folder: RunFolder, manifest: Manifest, turn: int, given: Templates | None = None) -> None:
    """Put in the manifest what plays from that turn on. Unless others are `given`, the templates stay."""
    reader, settings = RunReader(folder), manifest.settings
    before = manifest.setups[-1] if manifest.setups else None
    templates = given or reader.templates(manifest)
    if templates.texts is None:
        templates = templates.read(strict=False)
    if before is None or templates.digest != before.templates:
        with closing(folder.log(TEMPLATES, writable=True)) as log:
            log.append({"digest": templates.digest, "texts": templates.texts})
    now = setup_now(settings, templates, turn, manifest.client, before)
    if before and before.templates != now.templates:
        manifest.fresh_chapter = turn
    if before is None or before.model_copy(update={"turn": turn}) != now:
        manifest.setups = [*(each for each in manifest.setups if each.turn < turn), now]
    if before:
        _warn_of_changes(before, now)


def record_model(manifest: Manifest, tier: str, model: Model) -> None:
    """Add a tier that a player of the user's own has asked for to the setup that it plays with."""
    if is_own_player(manifest.settings.player):
        manifest.setups[-1].models[tier] = model.resolved()


def _warn_of_changes(before: Setup, now: Setup) -> None:
    """Of what can change without any option."""
    is_same_player = (before.player, before.models.keys()) == (now.player, now.models.keys())
    changes = {
        "the version of cyoa-agent": harness_of(before.version) != harness_of(now.version),
        "the model's tier": is_same_player and before.models != now.models,
        "the player's code": before.player == now.player and before.code != now.code,
    }
    for name, is_changed in changes.items():
        if is_changed:
            logger.warning("%s has changed since this run was last played; `compare` will say so", name)


def change_setup(folder: RunFolder, manifest: Manifest, turn: int, given: Templates | None) -> None:
    """`record_setup` for a resume or a fork, whose user may expect an edit of the templates to count."""
    record_setup(folder, manifest, turn, given)
    settings, now = manifest.settings, manifest.setups[-1]
    if given or settings.templates or is_baseline(settings.player):
        return
    with suppress(UserError):
        if Templates().read().digest != now.templates:
            logger.warning(
                "the templates have changed; this run keeps its own, unless given --templates default"
            )
