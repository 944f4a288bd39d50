"""All that runs stored by a release need in order to be read today. The patterns must never change.

The first release stored no setups, gave why a run stopped only as a sentence, and counted a seed's idle
frames as play. The second gave every commit one version.
"""

import hashlib
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

from cyoa_agent.llm.messages import Json
from cyoa_agent.llm.tiers import find_tier
from cyoa_agent.store.schema import Manifest, Setup
from cyoa_agent.store.stop import Stop, StopReason
from cyoa_agent.store.trace import Milestone, Totals
from cyoa_agent.support.errors import UserError

UNRECORDED = "unrecorded"
_SEEDS = 100_001
_USD = r"[\d,]+\.\d+"
_SENTENCES = {
    StopReason.NOT_STARTED: r"not started",
    StopReason.REACHED: r"reached (?P<milestone>.+)",
    StopReason.MAX_TURNS: r"--max-turns (?P<turn>\d+) was reached",
    StopReason.MAX_COST: (
        rf"the next request could pass --max-cost \$(?P<cap_usd>{_USD}): "
        rf"\$(?P<spent_usd>{_USD}) is spent, and it may cost up to \$(?P<request_usd>{_USD})"
    ),
    StopReason.WAITING: r"turn (?P<turn>\d+) needs an answer",
    StopReason.STUCK: r"no progress in (?P<idle_turns>\d+) turns; fork from turn (?P<turn>\d+)",
    StopReason.INTERRUPTED: r"interrupted",
    StopReason.ACTION_INTERRUPTED: r"interrupted in the middle of an action",
    StopReason.OS_ERROR: r"(?P<detail>.+); mend that first",
    StopReason.PROCESS_DIED: r"its process died",
    StopReason.EXPORTED: r"exported while it played",
}


def upgrade_manifest(data: Json) -> Json:
    """The JSON of a `run.json`, with the fields that were added since it was written."""
    settings = dict(data["settings"])
    if "stop" not in data:
        stop = _stop(data.get("status", "paused"), data.get("reason", "not started"))
        data = {**data, "stop": stop, "external": data.get("external", settings.get("player") == "external")}
    if settings.get("base_url") and settings.get("model") and not settings.get("model_id"):
        with suppress(UserError):
            settings["base_url_for"] = find_tier(str(settings["model"])).account
    setups = [{**_of_the_run(dict(setup), data), **setup} for setup in data.get("setups", ())]
    return {**data, "settings": settings, "setups": setups}


def _of_the_run(setup: Json, data: Json) -> Json:
    """What a setup now holds, and was stored once for the whole run."""
    return {
        "client": (setup.get("player") == "external" and data.get("client")) or "",
        "own_address": bool(setup.get("models") and data["settings"].get("base_url")),
    }


def unrecorded_setups(
    manifest: Manifest, answers: Iterable[tuple[int, str, str | None]], messages: Iterable[bytes]
) -> list[Setup]:
    """For the turns before the first stored setup, from who answered each and each chapter's prompt."""
    settings, end = manifest.settings, manifest.setups[0].turn if manifest.setups else None
    prompts = {
        entry["turn"]: hashlib.sha256(json.dumps(entry["system"]).encode()).hexdigest()[:12]
        for entry in (json.loads(line) for line in messages if b'"system"' in line)
        if "system" in entry
    }
    setups, prompt = [], ""
    for turn, player, model in [*answers] or [(1, settings.player, settings.model)]:
        if end is not None and turn >= end:
            break
        prompt = prompts.get(turn, prompt)
        setup = Setup(turn=turn, version=UNRECORDED, player=player, templates=prompt, shortcuts=False)
        if model:
            setup.models, setup.own_address = {model: {}}, bool(settings.base_url)
        setups.append(setup)
    return setups


def uncounted_idle_frames(seed: int, opening: Totals, start: Totals) -> int:
    """The opening's idle frames, for records that give none. `start` is where the run's own play began.

    A fork that idled there has a seed of its own, so each fork stores its opening upgraded.
    """
    return opening.idle_frames if start.idle_frames else min(seed % _SEEDS, opening.frames)


def upgrade_totals(totals: Totals, idle_frames: int) -> None:
    """Take those frames off the clocks of a record that counts them."""
    seconds = totals.play_seconds * idle_frames / max(totals.frames, 1)
    totals.idle_frames = idle_frames
    clocks: list[Totals | Milestone] = [totals, *totals.milestones.values()]
    for clock in clocks:
        clock.play_seconds = max(0.0, round(clock.play_seconds - seconds, 2))


def model_id(model: str, usage: Mapping[str, object]) -> str:
    """For a record without one. Its charge tells it, unless a helper model was charged too."""
    return next(iter(usage)) if len(usage) == 1 else model


def released_batch_name(parts: Sequence[str], player: str, seed: int) -> str:
    """The name of a batch's run, with its parts cut as both releases cut them."""
    room = 30 // len(parts)
    return "-".join([parts[0][:room], *(part[: room - 1] for part in parts[1:]), player[-40:], str(seed)])


def is_released(manifest: Manifest) -> bool:
    """Whether one of the two releases started the run."""
    return not manifest.setups or manifest.setups[0].turn > 1 or manifest.setups[0].version == "0.1.0"


def _stop(status: str, sentence: str) -> Stop | None:
    if status == "running":
        return None
    if status == "failed":
        return Stop(reason=StopReason.CRASH, detail=sentence)
    for reason, pattern in _SENTENCES.items():
        if match := re.fullmatch(pattern, sentence):
            data = {
                name: text.replace(",", "") if name.endswith("_usd") else text
                for name, text in match.groupdict().items()
            }
            return Stop.model_validate(
                {"reason": StopReason.FINISHED if status == "finished" else reason, **data}
            )
    return Stop(reason=StopReason.PLAYER, detail=sentence)
