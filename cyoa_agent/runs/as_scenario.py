"""Making a scenario of a turn of a run."""

import base64
import json
from itertools import islice

from cyoa_agent.core.goals import holds, is_condition
from cyoa_agent.core.view import View
from cyoa_agent.games.identify import load_cartridge
from cyoa_agent.games.scenarios.own import scenario_text
from cyoa_agent.games.scenarios.recording import Recording
from cyoa_agent.games.scenarios.suite import SUITE_SCRIPT
from cyoa_agent.runs.checkpoints import find_cartridge, game_at
from cyoa_agent.runs.create import describe_cartridge
from cyoa_agent.runs.spec import RunSpec
from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.redaction import Redactor
from cyoa_agent.store.schema import GOAL, Manifest
from cyoa_agent.support.errors import UserError

DEFAULT_TURNS = 50


def scenario_from(folder: RunFolder, turn: int | None, spec: RunSpec) -> str:
    """The text of its file, with no key, address or path. With no `turn`, it starts where the run stands."""
    reader, manifest = RunReader(folder), folder.manifest()
    settings, info = manifest.settings, manifest.cartridge
    if not info.tracks_progress:
        raise UserError(f"{info.title} has no profile, so no goal can be tested on it")
    if spec.max_turns == 0 or ("max_turns" in spec.model_fields_set and spec.max_turns is None):
        raise UserError("a scenario has a limit of turns; give --max-turns from 1 up")
    last = reader.before_turn(turn) if turn else reader.last()
    if last.totals.wiped_out:
        raise UserError(f"{folder.name} is lost by then; give an earlier --turn")
    cartridge, redactor = find_cartridge(info, spec.rom), Redactor(folder)
    as_new = load_cartridge(cartridge.path).with_shuffle(info.shuffle).with_rules(info.rules)
    if describe_cartridge(as_new).identity != info.identity:
        raise UserError(f"{folder.name} is too old to start a scenario; use `cyoa fork`, or a new run")
    with game_at(reader, last, cartridge) as game:
        test, goal = _task(manifest, spec, game.decision().view)
        recording = Recording(
            sha1=info.sha1,
            rules=info.rules,
            shuffle=info.shuffle,
            **settings.model_dump(include={"assist", "text_advance"}),
            save=base64.b64encode(folder.read_save()) if settings.save else None,
            buttons=" ".join(filter(None, (r.inputs for r in islice(reader.records(), last.decision + 1)))),
            memory=json.loads(redactor.json(json.dumps(game.checkpoint().memory).encode())),
            state_hash=last.state_hash,
        )
        recording.checkpoint(cartridge, at_hand=game)
    keys = {
        "cartridges": [info.name],
        "goal": goal and redactor.text(goal, is_prose=False),
        "test": test,
        "turns": spec.max_turns or DEFAULT_TURNS,
        "challenge": settings.challenge,
        "script": SUITE_SCRIPT if settings.assist == "menu" else None,
    }
    return scenario_text({key: value for key, value in keys.items() if value}, recording)


def _task(manifest: Manifest, spec: RunSpec, view: View) -> tuple[str, str | None]:
    """The test and the goal's words: those given, or else the run's own, or else its next milestone."""
    settings, cartridge = manifest.settings, manifest.cartridge
    until, goal = settings.until, spec.goal or settings.told_goal or None
    if "until" in spec.model_fields_set:
        until, goal = spec.until_on(settings, cartridge), spec.goal
    elif until in (None, cartridge.final_milestone):
        until = next((name for name in cartridge.milestones if name not in view.milestones), None)
        goal = spec.goal
    if until is None:
        raise UserError('a scenario needs a goal; give one, such as --until "caught 20 species"')
    test = until if is_condition(until) else f"reached {until}"
    test = settings.scenario.test if settings.scenario and until == GOAL else test
    if holds(test, view):
        raise UserError(f"`{test}` already holds at that turn; give an earlier --turn, or another --until")
    return test, goal
