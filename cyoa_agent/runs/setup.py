"""The record of what a run is played with: the harness, the player, its models and the templates."""

import logging
from contextlib import closing, suppress

from cyoa_agent.llm.messages import Json
from cyoa_agent.players.registry import own_player, player_class
from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.reader import TEMPLATES, RunReader
from cyoa_agent.store.schema import Manifest, RunSettings, Setup
from cyoa_agent.store.vfs.templates import Templates
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.version import harness_of, harness_version

logger = logging.getLogger(__name__)


def setup_now(settings: RunSettings, templates: Templates, turn: int = 1, client: str | None = None) -> Setup:
    own = own_player(settings.player)
    return Setup(
        turn=turn,
        version=harness_version(),
        player=settings.player,
        code=own.code.digest if own else "",
        models=player_class(settings.player).models(settings),
        templates=templates.digest,
        client=(client or "") if settings.player == "external" else "",
        own_address=bool(settings.model and settings.base_url),
    )


def record_setup(folder: RunFolder, manifest: Manifest, turn: int, given: Templates | None = None) -> None:
    """Put in the manifest what plays from that turn on. Unless others are `given`, the templates stay."""
    reader, settings = RunReader(folder), manifest.settings
    before = manifest.setups[-1] if manifest.setups else None
    templates = given or reader.templates(manifest)
    if templates.texts is None:
        templates = templates.read(strict=False)
    if before is None or templates.digest != before.templates:
        entry: Json = {"digest": templates.digest, "texts": templates.texts}
        with closing(folder.log(TEMPLATES, writable=True)) as log:
            log.append(entry)
    now = setup_now(settings, templates, turn, manifest.client)
    if before and before.templates != now.templates:
        manifest.fresh_chapter = turn
    if before is None or before.model_copy(update={"turn": turn}) != now:
        manifest.setups = [*(each for each in manifest.setups if each.turn < turn), now]
    if before:
        _warn_of_changes(before, now)


def _warn_of_changes(before: Setup, now: Setup) -> None:
    """Of what can change without any option."""
    is_same_player = (before.player, before.models.keys()) == (now.player, now.models.keys())
    changes = {
        "the version of cyoa-agent": harness_of(before.version) != harness_of(now.version),
        "the model's tier": is_same_player and before.models != now.models,
        "the player's code": is_same_player and before.code != now.code,
    }
    for name, is_changed in changes.items():
        if is_changed:
            logger.warning("%s has changed since this run was last played; `compare` will say so", name)


def warn_of_other_templates(manifest: Manifest) -> None:
    settings, now = manifest.settings, manifest.setups[-1]
    if settings.templates or player_class(settings.player).is_baseline:
        return
    with suppress(UserError):
        if Templates().read().digest != now.templates:
            logger.warning(
                "the templates have changed; this run keeps its own, unless given --templates default"
            )
