"""Playing through the real SDKs against a stand-in on loopback, as a user would from the command line."""

import io
import json
from collections import deque
from contextlib import ExitStack, redirect_stderr, redirect_stdout
from dataclasses import dataclass

import yaml

from cyoa_agent.cli.app import run
from cyoa_agent.devtools.mock_llm.exchange import Answer
from cyoa_agent.devtools.mock_llm.responder import ReplayResponder
from cyoa_agent.devtools.mock_llm.service import Service, serving
from cyoa_agent.llm.providers import PROVIDERS
from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.reader import RunReader

ROM = "practice"
KEY = "stand-in-key-0123456789"
KEY_VARIABLES = tuple(each.key_variables[0] for each in PROVIDERS.values() if each.key_variables)
URL_VARIABLES = tuple(each.url_variables[0] for each in PROVIDERS.values())
MODELS = {
    "messages": "anthropic:claude-sonnet-5-5",
    "responses": "openai:gpt-6.2-sol",
    "chat": "openrouter:anthropic/claude-sonnet-5.5",
}


@dataclass
class Result:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.out, self.err
        return json.loads(self.out)


def cyoa(*words):
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        code = run([str(word) for word in words])
    return Result(code, out.getvalue(), err.getvalue())


def record(runs_dir, rom, *options):
    """A run of the walkthrough, for the stand-in to answer from."""
    result = cyoa("play", "--rom", rom, "--name", "recorded", "--runs-dir", runs_dir, *options)
    assert result.code == 0, result.out + result.err
    return RunReader(RunFolder(runs_dir / "recorded"))


def calls(*named):
    """A canned reply of these calls, each a tool's name and its arguments."""
    return Answer(tuple(named))


def choose(action, **more):
    return "choose_action", {"action": action, "summary": "Canned.", **more}


class Clock:
    """Stands in for `time`, so that waits are counted and not sat through."""

    def __init__(self, now):
        self.now, self.sleeps = now, []

    def time(self):
        return self.now

    def sleep(self, seconds):
        self.sleeps.append(seconds)
        self.now += seconds


class ScriptedService(Service):
    """A stand-in that a test can tell what to do to each request, and that remembers the last one."""

    def __init__(self, responder):
        super().__init__(responder)
        self.next_faults = deque()
        """What to do to the coming requests, one each, before `fault_every` applies."""
        self.streams = True
        """If not, every answer comes whole, as from a proxy that cannot stream."""
        self.last_path, self.last_headers = "", {}

    def respond(self, path, key, content, headers):
        self.last_path, self.last_headers = path, headers
        return super().respond(path, key, content, headers)

    def next_fault(self):
        return self.next_faults.popleft() if self.next_faults else super().next_fault()

    def is_streamed(self):
        return self.streams and super().is_streamed()


class Rig(ExitStack):
    """A stand-in that answers from a recorded run, and a folder of runs that are played against it."""

    def __init__(self, folder, recorded, rom=ROM):
        super().__init__()
        self.folder, self.recorded, self.rom = folder, recorded, rom
        self.actor = ReplayResponder.of_run(recorded.folder)
        self.service = ScriptedService(self.actor)
        self.url = self.enter_context(serving(self.service))

    @property
    def environment(self):
        """Keys, tiers and addresses. Whatever a test leaves unsaid, no request goes past the stand-in."""
        addresses = dict.fromkeys(URL_VARIABLES, self.url)
        (self.folder / "templates").mkdir(exist_ok=True)
        (self.folder / "tiers.yaml").touch()
        return {
            **dict.fromkeys(KEY_VARIABLES, KEY),
            **addresses,
            "CYOA_RUNS_DIR": str(self.folder / "runs"),
            "CYOA_TIERS": str(self.folder / "tiers.yaml"),
            "CYOA_TEMPLATES": str(self.folder / "templates"),
        }

    def tier(self, model=MODELS["messages"], **settings):
        """Define the tier `own`, and return its name."""
        text = yaml.safe_dump({"own": {"model": model, **settings}})
        (self.folder / "tiers.yaml").write_text(text, encoding="utf-8")
        return "own"

    def play(self, model="sonnet", *options, turns="none", name="run"):
        until = self.recorded.folder.manifest().settings.until
        limits = ("--max-turns", turns, "--until", until, "--name", name)
        return cyoa("play", "--rom", self.rom, "--model", model, *limits, "--json", *options)

    def resume(self, *options, turns="none", name="run"):
        return cyoa("resume", name, "--max-turns", turns, "--json", *options)

    def reader(self, name="run"):
        return RunReader(RunFolder(self.folder / "runs" / name))

    def entries(self, kind, name="run"):
        """The entries of one type in the run's log of messages."""
        return [entry for entry in self.reader(name).folder.log("messages").read() if entry["type"] == kind]

    def errors(self):
        return [entry["text"] for entry in self.entries("result") if entry["error"]]

    def assert_as_recorded(self, result, turns=None):
        """The run got as far as asked, the game is as it was in the recorded run, and no request was bad."""
        report = result.json
        expected = self.recorded.turn(turns) if turns else self.recorded.last()
        assert self.service.rejected == []
        assert report["turns"] == expected.turn, report["reason"]
        assert report["state_hash"] == expected.state_hash
