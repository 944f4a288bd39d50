"""Reading a `run.json` that the first release wrote.

That release stored why a run stopped only as a sentence, and knew an external player only by its name.
This is the one place that reads either. The patterns are that release's wording, and must never change.
"""

import re

from cyoa_agent.llm.messages import Json
from cyoa_agent.store.stop import Stop, StopReason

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
    """The JSON of a `run.json`, with the fields that were added after the first release."""
    if "stop" in data:
        return data
    stop = _stop(data.get("status", "paused"), data.get("reason", "not started"))
    return {**data, "stop": stop, "external": dict(data["settings"]).get("player") == "external"}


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
