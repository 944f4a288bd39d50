"""`cyoa doctor`: whether this machine can play, whether a model answers, and how to fix each problem."""

import math
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from battle_sandbox.host import Sandbox, example
from cyoa_agent.cli.options import RUNS, BaseUrl, Rom, RunsDir
from cyoa_agent.cli.output import Output, note
from cyoa_agent.emulator import EMULATORS
from cyoa_agent.emulator.mgba import OWN_CORE, MgbaEmulator
from cyoa_agent.games.cartridge import AnyCartridge
from cyoa_agent.games.identify import load_cartridge, notice_of, rom_folder
from cyoa_agent.llm.errors import ProviderError
from cyoa_agent.llm.messages import find_object
from cyoa_agent.llm.model import GivenAddress, Model, check_base_url
from cyoa_agent.llm.probe import TOOL, Probe, Speed
from cyoa_agent.llm.tiers import find_tier, load_tiers
from cyoa_agent.players.model.prompt import system_prompt
from cyoa_agent.players.scripting.check import check
from cyoa_agent.store.vfs.templates import Templates, override_folder, override_mistakes
from cyoa_agent.support.environment import exported, tiers_path
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.formatting import dollars, price
from cyoa_agent.support.secrets import hide_secrets

_TOKENS = {"short": (250, 150, 12), "full": (2_900, 250, 60)}
"""By prompt, about what a model reads for a run's first turn, and reads and writes for a later one."""


@dataclass(frozen=True, slots=True)
class Finding:
    check: str
    status: Literal["ok", "note", "problem"]
    """A `note` is something that only some runs need."""
    detail: str


def doctor(
    model: Annotated[
        str | None,
        Option(metavar="TIER", help="Also try this model, in two small requests. May cost a few cents."),
    ] = None,
    base_url: BaseUrl = None,
    rom: Rom = None,
    runs_dir: RunsDir = RUNS,
) -> Output:
    """Check the cartridge, API keys, tiers file and sandbox, and say how to fix each problem."""
    checks = {
        "cartridge": _cartridge(rom),
        "ROM folder": _rom_folder(),
        "tiers": _tiers(with_keys=model is None),
        "templates": _templates(),
        "sandbox": _sandbox(),
        "runs": _runs(runs_dir),
    }
    if model is not None:
        checks["model"] = check_model(model_named(model, base_url))
    elif base_url is not None:
        raise UserError("--base-url is where a model is tried; give --model too")
    findings: list[Finding] = []
    for name, found in checks.items():
        try:
            findings.extend(found)
        except (UserError, OSError) as error:
            findings.append(Finding(name, "problem", str(error)))
    findings = _each_once(findings)
    healthy = all(finding.status != "problem" for finding in findings)
    report = {"ok": healthy, "rom_folder": str(rom_folder()), "checks": list(map(asdict, findings))}
    lines = (f"{each.status:<8} {each.check:<11} {each.detail}" for each in findings)
    return Output(report, "\n".join(lines), failed=not healthy)


def _each_once(findings: list[Finding]) -> list[Finding]:
    """The cartridge and the ROM folder may need the same emulator. The first finding is the graver."""
    first: dict[tuple[str, str], Finding] = {}
    for each in findings:
        first.setdefault((each.check, each.detail), each)
    return list(first.values())


def _cartridge(rom: str | None) -> Iterator[Finding]:
    cartridge = load_cartridge(rom)
    if notice := notice_of(cartridge):
        yield Finding("cartridge", "note", notice)
    else:
        yield Finding("cartridge", "ok", f"{cartridge.edition.title}, at {cartridge.path}")
    yield _emulator(cartridge, "problem")


def _emulator(cartridge: AnyCartridge, if_broken: Literal["problem", "note"]) -> Finding:
    emulator = EMULATORS[cartridge.platform]
    fix = f"run `{sys.executable} -m pip install --force-reinstall {emulator.requirement}`"
    try:
        emulator(cartridge.data).close()
    except UserError as error:
        return Finding("emulator", if_broken, str(error))
    except ImportError as error:
        return Finding("emulator", if_broken, f"{emulator.name} does not load ({error}); {fix}")
    own = exported(OWN_CORE) if emulator is MgbaEmulator else None
    return Finding("emulator", "ok", f"{emulator.name} starts" + (f", from {own}" if own else ""))


def _rom_folder() -> Iterator[Finding]:
    folder = rom_folder()
    paths = sorted(path for path in folder.glob("[!.]*") if path.is_file())
    if paths:
        yield Finding("ROM folder", "ok", str(folder))
    else:
        yield Finding("ROM folder", "note", f"{folder} is empty; put a dump of your own cartridge there")
    advance = None
    for path in paths:
        try:
            cartridge = load_cartridge(path)
        except UserError as error:
            yield Finding("ROM folder", "note", str(error))
            continue
        edition = cartridge.edition
        levels = "" if "menu" in edition.levels else f", for --assist {' or '.join(edition.levels)}"
        yield Finding("ROM folder", "ok", f"{path.name} is {edition.title}{levels}")
        if cartridge.platform == "gba":
            advance = cartridge
    if advance:
        yield _emulator(advance, "note")


def _tiers(with_keys: bool) -> Iterator[Finding]:
    models, path = {name: Model(tier) for name, tier in load_tiers().items()}, tiers_path()
    source = f"with those in {path}" if path.exists() else f"as built in; override them in {path}"
    yield Finding("tiers", "ok", f"{', '.join(models)}, {source}")
    by_variable: dict[str, list[str]] = {}
    for name, model in models.items():
        if model.tier.key_variables and with_keys:
            by_variable.setdefault(model.tier.key_variables[0], []).append(name)
        if model.pricing is None:
            yield Finding("tiers", "note", f"{name} has no known price; give it `prices` in {path}")
    for variable, names in by_variable.items():
        model, users = models[names[0]], " or ".join(names)
        if not model.key:
            yield Finding("key", "note", f"{variable} is not set; set it to play with --model {users}")
            continue
        if model.address.doubt:
            yield Finding("key", "note", model.address.doubt)
            continue
        try:
            model.check(capped=False)
            yield Finding("key", "ok", f"{variable} is set, for {users}; add --model {names[0]} to try it")
        except UserError as error:
            yield Finding("key", "problem", str(error))


def _templates() -> Iterator[Finding]:
    folder = override_folder()
    system_prompt(min_tokens=sys.maxsize)  # With every guide.
    Templates().starting_files()
    source = f"with yours in {folder}" if folder.is_dir() else f"as built in; override them in {folder}"
    mistakes = [Finding("templates", "problem", mistake) for mistake in override_mistakes()]
    yield from mistakes or [Finding("templates", "ok", source)]


def _sandbox() -> Iterator[Finding]:
    with Sandbox() as sandbox:
        report = check(example("simple"), sandbox)
    if not report.passed:
        raise UserError(f"{report.first_error}; until that is fixed, play with --script none")
    yield Finding("sandbox", "ok", "it starts, and the example battle script passes its test")


def _runs(runs_dir: Path) -> Iterator[Finding]:
    folder = runs_dir.expanduser().absolute()
    nearest = next(path for path in (folder, *folder.parents) if path.exists())
    try:
        tempfile.TemporaryFile(dir=nearest).close()
    except OSError as error:
        raise UserError(f"cannot write in {nearest}: {error.strerror}; give another --runs-dir") from None
    yield Finding("runs", "ok", f"they go to {folder}")


def model_named(name: str, base_url: str | None) -> Model:
    tier = find_tier(name.strip())
    return Model(tier, GivenAddress(check_base_url(base_url), tier.account) if base_url else None)


def check_model(model: Model) -> Iterator[Finding]:
    try:
        model.check(capped=False)
    except UserError as error:
        yield Finding("key", "problem", str(error))
        return
    probe = Probe(model)
    most = f"at most {dollars(probe.most_usd)}" if probe.most_usd else "nothing"
    cost = f"They cost {most}." if model.pricing else "Their price is unknown."
    note(f"Making two small requests to {model.name} at {model.base_url}. {cost}")
    fault = ""
    try:
        probe.run()
    except ProviderError as error:
        fault = hide_secrets(str(error), key=model.key)[:400]
    if not probe.replies:
        yield Finding("key", "problem", f"{model.name} at {model.base_url}: {fault}")
    else:
        yield Finding(
            "key", "ok", f"{model.name} answers" + (", and takes the key" if model.key else " without one")
        )
        yield Finding("tool call", "problem", fault) if fault else _answers(model, probe)
    if not fault:
        yield _cache(probe)
    if not fault and model.local and (speed := probe.speed):
        yield _speed(speed, "short" if probe.model.is_small else "full")
    yield _price(model, probe)


def _answers(model: Model, probe: Probe) -> Finding:
    replies = [reply for reply in probe.replies if reply.kept]
    if probe.by_json and any(find_object(reply.text, *TOOL.required) for reply in replies):
        return Finding("tool call", "ok", "it answers in JSON, as it will in a run")
    if any(call.name == TOOL.name and call.arguments for reply in replies for call in reply.calls):
        return Finding("tool call", "ok", "it calls a tool, and the conversation goes on after that")
    if any(call.name == TOOL.name for reply in replies for call in reply.with_calls_in_text().calls):
        return Finding("tool call", "ok", "it writes its calls as text, which is read too")
    if any(reply.stop == "truncated" for reply in probe.replies):
        return Finding("tool call", "problem", "its answer was cut off; give its tier a lower `effort`")
    if probe.by_json:
        return Finding("tool call", "problem", "its answers ignore the JSON schema; try `answers: tools`")
    if model.may_be_constrained:
        return Finding(
            "tool call", "note", "it called no tool, so a run will hold it to a schema of the rows"
        )
    return Finding("tool call", "problem", "it called no tool; give its tier `answers: json_schema`")


def _cache(probe: Probe) -> Finding:
    usage = probe.replies[-1].usage
    if usage and usage.cache_read:
        return Finding("cache", "ok", f"{usage.cache_read:,} of {usage.prompt:,} tokens came from the cache")
    if usage and probe.expects_cache:
        detail = "the second request read nothing from it, so a game would cost several times more"
        return Finding("cache", "problem", f"{detail}; check any proxy before the service")
    return Finding("cache", "note", "no hit was reported; this service does not promise one")


def _speed(speed: Speed, prompt: str) -> Finding:
    first, read, written = _TOKENS[prompt]
    turn, start = (math.ceil(speed.seconds(tokens, written)) for tokens in (read, first))
    detail = f"a turn will take about {turn} s, and the first {start} s, with the {prompt} prompt"
    if prompt == "full" and start > 60:
        return Finding("speed", "note", f"{detail}; `prompt: short` in its tier is quicker")
    return Finding("speed", "ok", detail)


def _price(model: Model, probe: Probe) -> Finding:
    total = probe.meter.spending.total
    spent = f"this check cost {price(total.cost_usd, total.unpriced)}"
    if model.pricing is None:
        fix = f"give its tier `prices` in {tiers_path()}, or play with --max-cost none"
        stated = f"; {spent}" if total.cost_usd else ""
        return Finding("price", "note", f"unknown; {fix}{stated}")
    if any(not reply.usage and reply.billed_usd is None for reply in probe.replies) and probe.most_usd:
        return Finding(
            "price", "problem", "the service reports no usage, so each request counts at its worst"
        )
    prices = model.pricing.at(0)
    rates = f"${prices.input:g} in, ${prices.read:g} cached and ${prices.output:g} out, per million tokens"
    return Finding("price", "ok", f"{rates}; {spent}")
