"""The record of what a run is played with: the product's version, the models, the templates and the rules."""

import logging
from contextlib import closing, suppress

from cyoa_agent.llm.messages import Json
from cyoa_agent.players.registry import own_player, player_class
from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.reader import TEMPLATES, RunReader
from cyoa_agent.store.schema import Manifest, RunSettings, Setup
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.version import harness_version
from cyoa_agent.vfs.templates import Templates

logger = logging.getLogger(__name__)

_NAMES = {"version": "the version of cyoa-agent", "models": "the model's tier", "code": "the player's file"}
"""What can change without any option."""


def record_setup(folder: RunFolder, manifest: Manifest, turn: int, given: Templates | None) -> None:
    """Put in the manifest what plays from that turn on. Unless others are `given`, the templates stay."""
    reader, settings = RunReader(folder), manifest.settings
    before = manifest.setups[-1] if manifest.setups else None
    templates = given or reader.templates(manifest)
    if before is None and given is None:  # The first release stored none, and read them anew each time.
        templates = templates.read(strict=False)
    if before is None or templates.digest != before.templates:
        entry: Json = {"digest": templates.digest, "texts": templates.texts}
        with closing(folder.log(TEMPLATES, writable=True)) as log:
            log.append(entry)
    own = own_player(settings.player)
    now = Setup(
        turn=turn,
        version=harness_version(),
        player=settings.player,
        code=own.digest if own else "",
        models=player_class(settings.player).models(settings),
        templates=templates.digest,
        shortcuts=settings.shortcuts,
    )
    if before and before.templates != now.templates:
        manifest.fresh_chapter = turn
    if before is None or before.model_copy(update={"turn": turn}) != now:
        manifest.setups = [*(each for each in manifest.setups if each.turn < turn), now]
    if before:
        _warn_of_changes(before, now)
        if given is None:
            _warn_of_other_templates(settings, now)


def _warn_of_changes(before: Setup, now: Setup) -> None:
    is_same_player = (before.player, before.models.keys()) == (now.player, now.models.keys())
    for field, name in _NAMES.items():
        if getattr(before, field) != getattr(now, field) and is_same_player:
            logger.warning("%s has changed since this run was last played; `compare` will say so", name)


def _warn_of_other_templates(settings: RunSettings, now: Setup) -> None:
    if settings.templates or player_class(settings.player).is_baseline:
        return
    with suppress(UserError):
        if Templates().read().digest != now.templates:
            logger.warning(
                "the templates have changed; this run keeps its own, unless given --templates default"
            )
