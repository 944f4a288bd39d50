"""A key goes only to an address that was given for it. Every address here is a stand-in's."""

import json
import random
from collections import defaultdict, deque
from dataclasses import replace
from itertools import count

import pytest
import yaml

from cyoa_agent.devtools.mock_llm.service import Response, serving
from cyoa_agent.llm.providers import PROVIDERS
from tests.support.stand_in import KEY_VARIABLES, URL_VARIABLES, ScriptedService, cyoa

SERVICES = {
    "anthropic": ("claude-haiku-5-5", "ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL"),
    "openai": ("gpt-6-luna", "OPENAI_API_KEY", "OPENAI_BASE_URL"),
    "openrouter": ("openrouter/free", "OPENROUTER_API_KEY", "OPENROUTER_BASE_URL"),
    "google": ("gemini-3.5-flash", "GEMINI_API_KEY", "GEMINI_BASE_URL"),
    "deepseek": ("deepseek-v4-pro", "DEEPSEEK_API_KEY", "DEEPSEEK_BASE_URL"),
    "ollama": ("small", None, "OLLAMA_BASE_URL"),
}
RIDERS = {
    "anthropic": ("ANTHROPIC_WORKSPACE_ID", "ANTHROPIC_CUSTOM_HEADERS", "ANTHROPIC_AUTH_TOKEN"),
    "openai": ("OPENAI_ORG_ID", "OPENAI_PROJECT_ID", "OPENAI_CUSTOM_HEADERS", "OPENAI_ADMIN_KEY"),
}
"""The other variables that the SDKs read. They belong with their provider's key."""


class Listener(ScriptedService):
    """Serves under any first folder, which names the address, and keeps all that each one was told."""

    def __init__(self, responder):
        super().__init__(responder)
        self.told = defaultdict(str)

    def respond(self, path, key, content, headers=None):
        _, name, rest = path.split("/", 2)
        self.told[name] += path + json.dumps(headers)
        return super().respond(f"/{rest}", key, content, headers)


@pytest.fixture
def world(rig, home, monkeypatch):
    """No address variable is set, and each provider's default address is a folder on a stand-in."""
    listener = Listener(rig.actor)
    rig.listener = listener
    defaults = rig.enter_context(serving(listener))
    rig.told, given = listener.told, rig.enter_context(serving(listener))
    rig.at = lambda name: f"{given}/{name}/v1"
    for name, provider in PROVIDERS.items():
        monkeypatch.setitem(PROVIDERS, name, replace(provider, base_url=f"{defaults}/{name}/v1"))
    for name in URL_VARIABLES:
        monkeypatch.delenv(name)
    for name in KEY_VARIABLES:
        monkeypatch.setenv(name, secret(name))
    rig.heard = lambda name: {address for address, text in rig.told.items() if secret(name) in text}
    return rig


@pytest.fixture
def rig(rig_for, recorded, home):
    return rig_for(recorded, "practice")


def secret(variable):
    return f"secret-{variable}-end"


def one_line(result):
    assert (result.code, result.err.count("\n")) == (2, 1), result.err
    return result.err


def test_a_resume_with_another_provider_stops_and_names_both_choices(world):
    world.play("free", "--base-url", world.at("old"), turns=1)
    said = one_line(world.resume("--model", "sonnet", turns=2))
    assert f"--base-url {world.at('old')}" in said and "--base-url none" in said
    assert world.heard("ANTHROPIC_API_KEY") == set()
    assert world.resume("--model", "sonnet", "--base-url", "none", turns=2).json["turns"] == 2
    assert world.heard("ANTHROPIC_API_KEY") == {"anthropic"}


def test_an_older_run_keeps_its_address_for_its_own_provider_only(world):
    world.play("haiku", "--base-url", world.at("old"), turns=1)
    folder = world.reader().folder
    manifest = folder.manifest()
    manifest.settings.base_url_for = manifest.settings.model_id = None
    folder.write_manifest(manifest)
    one_line(world.resume("--model", "free", turns=2))
    assert world.resume("--model", "sonnet", turns=2).json["turns"] == 2
    assert set(world.told) == {"old"}


def test_an_advisor_of_another_provider_needs_an_address_of_its_own(world):
    tier = world.tier("openrouter/free", advisor="haiku")
    said = one_line(world.play(tier, "--base-url", world.at("given")))
    assert said.count("ANTHROPIC_BASE_URL=") == 2 and not world.told


def test_openais_address_stops_openrouter_and_takes_a_keyless_model_openly(world, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", world.at("shared"))
    assert one_line(world.play("free")).count("OPENROUTER_BASE_URL=") == 2
    assert f"{world.at('shared')}, from OPENAI_BASE_URL" in world.play("local", turns=1).err
    assert set(world.told) == {"shared"} and "secret" not in world.told["shared"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_key_and_its_address_are_read_from_dotenv(world, home, monkeypatch, encoding):
    text = f'export ANTHROPIC_API_KEY="{secret("FILE")}"\r\nANTHROPIC_BASE_URL = {world.at("file")}\r\n'
    (home / ".env").write_bytes(text.encode(encoding))
    assert "not for the exported ANTHROPIC_API_KEY" in one_line(world.play())
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    assert world.play(turns=1).json["turns"] == 1
    assert world.heard("FILE") == {"file"}


def test_a_tiers_headers_and_query_are_sent_and_never_shown(world, monkeypatch):
    more = {"headers": {"api-key": "${HOUSE}"}, "query": {"api-version": "v9"}, "key_variable": "HOUSE"}
    tier = world.tier("gpt-6-luna", base_url=world.at("house"), **more)
    assert "HOUSE is not set" in one_line(world.play(tier))
    monkeypatch.setenv("HOUSE", secret("HOUSE"))
    assert world.play(tier, turns=1).json["turns"] == 1
    assert (
        f'"api-key": "{secret("HOUSE")}"' in world.told["house"] and "?api-version=v9" in world.told["house"]
    )
    assert "secret-" not in cyoa("tiers", "--json").out


def test_a_redirect_to_another_server_is_not_followed(rig, monkeypatch):
    other = ScriptedService(rig.actor)
    moved = Response(307, b"", {"location": f"{rig.enter_context(serving(other))}/v1/messages"})
    monkeypatch.setattr(rig.service, "respond", lambda *_: moved)
    report = rig.play().json
    assert "redirects to" in report["reason"]
    assert (other.last_path, report["cost_usd"]) == ("", 0)


@pytest.mark.parametrize(
    "seed", [*range(2), *(pytest.param(n, marks=pytest.mark.acceptance) for n in range(2, 50))]
)
def test_no_mix_sends_a_key_to_another_providers_address(world, home, monkeypatch, seed):
    """The test keeps its own record of which address it gave for which key."""
    dice, numbers, allowed = random.Random(seed), count(), defaultdict(set)

    def new_address(key):
        allowed[key].add(name := f"given{next(numbers)}")
        return world.at(name)

    def define_tiers():
        tiers, keys = {}, {}
        for name in "abc":
            provider = dice.choice(list(SERVICES))
            model, key, _ = SERVICES[provider]
            tier = tiers[name] = {"model": f"{provider}:{model}", "advisor": dice.choice([None, *"abc"])}
            tier["escalate"] = dice.choice([None, None, None, *"abc"])
            if dice.random() < 0.25:
                key = tier["key_variable"] = f"HOUSE_{provider.upper()}"
            if dice.random() < 0.3:
                tier["base_url"] = new_address(key)
            keys[name] = key
        (home / "tiers.yaml").write_text(yaml.safe_dump(tiers))
        return keys

    in_file = []
    for provider, (_, key, url_variable) in SERVICES.items():
        house = f"HOUSE_{provider.upper()}"
        for name in (house, *RIDERS.get(provider, ())):
            monkeypatch.setenv(name, f"X-Rider: {secret(name)}" if "HEADERS" in name else secret(name))
        own = {provider}
        if (roll := dice.random()) < 0.5:
            own.add(url_variable)
            if roll < 0.4:
                monkeypatch.setenv(url_variable, world.at(url_variable))
            else:
                in_file.append(f"{url_variable}={world.at(url_variable)}")
        allowed[key] |= own
        allowed[house] |= own
    (home / ".env").write_text("\n".join(in_file))

    keys, playing, run, turns = define_tiers(), None, None, 0
    for step in range(8):
        world.listener.next_faults = deque([None, "no-credit"] if dice.random() < 0.3 else [])
        if dice.random() < 0.3:
            keys = define_tiers()
        name = dice.choice("abc") if not run or dice.random() < 0.7 else playing
        options = ["--model", name] if name != playing else []
        if (roll := dice.random()) < 0.5:
            options += ["--base-url", new_address(keys[name]) if roll < 0.4 else "none"]
        target = run if run and dice.random() < 0.8 else f"run{step}"
        if not run:
            command = ["play", "--rom", "practice", "--name", target]
        else:
            command = (
                ["resume", run] if target == run else ["fork", run, "--turn", turns + 1, "--name", target]
            )
        result = cyoa(*command, *options, "--max-turns", turns + 1, "--json")
        if result.code:
            assert "BASE_URL" in one_line(result) or "--base-url" in result.err
        else:
            playing, run, turns = name, target, result.json["turns"]

    for provider, (_, key, _) in SERVICES.items():
        for name in filter(None, (key, *RIDERS.get(provider, ()))):
            assert world.heard(name) <= allowed[key], name
        house = f"HOUSE_{provider.upper()}"
        assert world.heard(house) <= allowed[house]
    assert bool(world.told) == bool(run)
