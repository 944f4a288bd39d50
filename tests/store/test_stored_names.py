"""Every name that a release stored in a run is still there. More may be added."""

from pathlib import Path

import pytest
import yaml

import battle_sandbox
import cyoa_agent
from cyoa_agent.levels import keys
from cyoa_agent.levels import keys as manual_keys
from cyoa_agent.levels.menu.tasks import load_task
from cyoa_agent.store.schema import Manifest
from cyoa_agent.store.trace import Record
from tests.golden.cases import play
from tests.store import names

pytestmark = pytest.mark.usefixtures("home")

RELEASED = yaml.safe_load((Path(__file__).parent / "released" / "names.yaml").read_bytes())
PACKAGE = Path(cyoa_agent.__file__).parent
NEVER_STORED = (
    "battle_item", "buy", "buy_coins", "cancel", "checkpoint", "copy_move", "daycare", "declined", "evolve",
    "field_move", "fight", "fly", "forget", "gadget", "label", "mend", "name", "open", "order", "pick",
    "press", "prize", "read_topics", "rename", "run", "safari_throw", "sell", "skip_move", "softboiled",
    "switch", "teach", "toss", "town_map", "trade", "walk_to_tile",
)  # fmt: skip
"""In neither release did these resume or ask for confirmation, so no run holds a task of theirs."""
ARGUMENTS_OF_ANY_TASK = ["hurt", "walk", "safari", "confirmed"]


def lost(section, present):
    """The released names of that section which are not present, by what had them."""
    assert RELEASED[section]
    missing = {owner: set(had) - set(present.get(owner, ())) for owner, had in RELEASED[section].items()}
    return {owner: sorted(gone) for owner, gone in missing.items() if gone}


def test_the_fields_of_the_trace_and_of_run_json():
    assert lost("schema", names.model_fields(Record, Manifest)) == {}


def test_the_logs_and_the_fields_of_their_entries_and_of_the_players_states(workspace):
    runs = [play(f"practice-{name}", workspace, "practice") for name in ("walkthrough", "messages", "json")]
    assert lost("written", names.written_fields([*runs, names.play_a_failing_script(workspace)])) == {}


def test_a_stored_task_of_each_routine_loads_with_all_its_arguments():
    cyoa_agent.Game.open("practice").close()  # This registers every routine.
    for routine, own in RELEASED["routines"].items():
        if routine in NEVER_STORED:
            continue
        arguments = {name: f"the {name}" for name in [*own, *ARGUMENTS_OF_ANY_TASK]}
        stored = {"action": "row", "value": None, "routine": routine, "args": arguments, "given": "row 3"}
        assert load_task(stored).to_data() == stored


def test_the_keys_of_the_harness_state():
    declared = (vars(keys) | vars(manual_keys)).values()
    present = {
        "keys": [key for key in declared if isinstance(key, keys.Key)],
        "families": [
            family(7).removesuffix(":7") for family in declared if isinstance(family, keys.KeyFamily)
        ],
    }
    assert lost("harness state", present) == {}


def test_the_hook_roles_that_are_stored_as_waits():
    assert lost("waits", names.waits(PACKAGE)) == {}


def test_the_verbs_of_rows():
    assert lost("verbs", names.row_verbs(PACKAGE)) == {}


def test_the_api_of_battle_scripts():
    assert lost("script", names.script_api(Path(battle_sandbox.__file__).with_name("script.pyi"))) == {}
