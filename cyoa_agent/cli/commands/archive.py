"""`cyoa export`, `import` and `replay`: passing a run on, and verifying it."""

from contextlib import closing, nullcontext
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cyoa_agent.cli.options import RUNS, Rom, Run, RunsDir
from cyoa_agent.cli.output import SAVE_SUFFIXES, Output, note, writing
from cyoa_agent.games.scenarios.own import SUFFIXES, parse_scenario
from cyoa_agent.players.scripting.check import how_to_arm
from cyoa_agent.reports.replay import replay
from cyoa_agent.runs.as_scenario import scenario_from
from cyoa_agent.runs.checkpoints import find_cartridge, game_at
from cyoa_agent.runs.spec import RunSpec
from cyoa_agent.store.archive import export_run, import_run, is_archive, is_export_of, unpacked
from cyoa_agent.store.files import FILE_LOG, RunFiles
from cyoa_agent.store.folder import RunFolder, find_run, is_run
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.vfs.paths import SCRIPT
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.formatting import command_line, counted
from cyoa_agent.support.userfiles import read_text


def export(
    runs: Annotated[
        list[str], Argument(metavar="RUN...", help="A run's name, a unique prefix, a path, or `latest`.")
    ],
    out: Annotated[Path | None, Option(metavar="FILE", help="The archive. Default: RUN.zip.")] = None,
    save: Annotated[
        Path | None, Option(metavar="FILE", help="Write a battery save (.sav) instead of an archive.")
    ] = None,
    scenario: Annotated[
        Path | None, Option(metavar="FILE", help="Write a scenario (.yaml) instead of an archive.")
    ] = None,
    turn: Annotated[
        int | None, Option(min=1, help="The turn at which a save or a scenario starts. Default: the last.")
    ] = None,
    chat: Annotated[
        Path | None, Option(metavar="FILE", help="Write the chapters of one or more runs as chats (.jsonl).")
    ] = None,
    solved: Annotated[
        bool, Option("--solved", help="With --chat: only runs that reached their goal.")
    ] = False,
    calls_as_text: Annotated[
        bool, Option("--calls-as-text", help="With --chat: for a template that ignores `tool_calls`.")
    ] = False,
    *,
    spec: RunSpec,
    runs_dir: RunsDir = RUNS,
) -> Output:
    """Write a run as an archive, a battery save, a scenario or training data.

    None holds a ROM, API key, address or path.
    """
    if sum(map(bool, (out, save, scenario, chat))) > 1:
        raise UserError(
            "--out names an archive, --save a battery save, --scenario a task and --chat training data; "
            "give one of them"
        )
    if not chat and (solved or calls_as_text or len(runs) > 1):
        raise UserError("several runs, --solved and --calls-as-text are for training data; give --chat FILE")
    if turn and not (save or scenario):
        raise UserError("an archive holds the whole run; give --turn only with --save or --scenario")
    if spec.model_fields_set - {"rom"} and not scenario:
        raise UserError("--until, --goal and --max-turns describe a scenario; give --scenario FILE too")
    folder, *others = {each.path.resolve(): each for each in (find_run(r, runs_dir) for r in runs)}.values()
    if chat:
        return _export_chats([folder, *others], chat.expanduser(), spec.rom, solved, calls_as_text)
    path = (save or scenario or out or Path(f"{folder.name}.zip")).expanduser()
    if scenario:
        with writing(path, SUFFIXES, may_replace=False) as draft:
            draft.write_bytes(scenario_from(folder, turn, spec).encode())
            written = parse_scenario(read_text(draft), str(path))
        command = command_line("cyoa", "play", "--scenario", path, "--player", "greedy")
        note(f"Its test is `{written.test}`, in {counted(written.turns, 'turn')}. Try it with: {command}")
    elif save:
        with writing(path, SAVE_SUFFIXES, may_replace=False) as draft:
            draft.write_bytes(_battery_save(folder, spec.rom, turn))
    else:
        with writing(path, [".zip"], may_replace=bool(out) or partial(is_export_of, folder)) as draft:
            export_run(folder, draft)
        if folder.manifest().settings.save:
            note("The archive includes the battery save that the run started from, which a replay needs.")
    report = {"run": folder.name, "path": str(path.absolute()), "bytes": path.stat().st_size}
    return Output(report, f"Wrote {path}")


def _export_chats(
    folders: list[RunFolder], path: Path, rom: str | None, solved: bool, calls_as_text: bool
) -> Output:
    from cyoa_agent.experiments.chats import chat_lines

    if any(map(is_run, path.resolve().parents[:2])):
        raise UserError(f"{path} is inside a run, whose logs are such files too; give another path")
    with writing(path, [".jsonl"]) as draft, draft.open("wb") as file:
        chapters = sum(bool(file.write(line)) for line in chat_lines(folders, rom, solved, calls_as_text))
        if not chapters:
            why = "reached its goal; leave out --solved" if solved else "has played a turn; play on first"
            raise UserError(f"none of these runs {why}")
    output = Output(
        {"path": str(path.absolute()), "chapters": chapters, "bytes": path.stat().st_size},
        f"Wrote {counted(chapters, 'chapter')} to {path}",
    )
    if not calls_as_text:
        output.notes.append(
            "For a chat template that ignores `tool_calls`, as SmolLM3's does, add --calls-as-text."
        )
    return output


def import_archive(
    archive: Annotated[Path, Argument(metavar="FILE", help="An archive made by `cyoa export`.")],
    name: Annotated[
        str | None, Option("--name", metavar="NAME", help="Default: its name in the archive.")
    ] = None,
    runs_dir: RunsDir = RUNS,
) -> Output:
    """Add an archive's run to your own, to watch, compare or fork it."""
    if not archive.expanduser().is_file():
        raise UserError(f"there is no file {archive}; give an archive made by `cyoa export`")
    folder = import_run(archive.expanduser(), runs_dir, name)
    with closing(folder.log(FILE_LOG)) as log:
        files = RunFiles(log, RunReader(folder).last())
        files.restore_copies(folder)
    if files.get(SCRIPT, "").strip():
        note(how_to_arm(folder))
    text = f"Imported {folder.path}\nCheck it with: {folder.command('replay', '--verify')}"
    return Output(RunReader(folder).report(), text)


def _battery_save(folder: RunFolder, rom: str | None, turn: int | None) -> bytes:
    reader, cartridge = RunReader(folder), find_cartridge(folder.manifest().cartridge, rom)
    with closing(game_at(reader, reader.before_turn(turn) if turn else reader.last(), cartridge)) as game:
        if turn or game.decision().kind == "overworld":
            return game.battery()
    earlier = next((record.turn for record in reader.turns_backwards() if record.kind == "overworld"), None)
    if earlier is None:
        raise UserError(f"{folder.name} has no overworld turn to save at; play on with `cyoa resume`")
    save = _battery_save(folder, rom, earlier)
    note(f"The run stopped where the game cannot be saved, so this is its last overworld turn, {earlier}.")
    return save


def replay_run(
    run: Run,
    verify: Annotated[bool, Option("--verify", help="Exit 1 if the state differs from the record.")] = False,
    rom: Rom = None,
    runs_dir: RunsDir = RUNS,
) -> Output:
    """Replay the buttons of a run, or of an exported archive, from power-on in a bare emulator."""
    is_packed = is_archive(run) and not (runs_dir / run).is_dir()
    with unpacked(Path(run).expanduser()) if is_packed else nullcontext(find_run(run, runs_dir)) as folder:
        result = replay(folder, rom)
    if result.problem:
        text = f"{folder.name} does not replay: {result.problem}"
    else:
        text = f"{folder.name} replays: {result.frames:,} frames give the recorded state {result.state_hash}"
    data = {"run": folder.name, "verified": not result.problem, **asdict(result)}
    return Output(data, text, failed=verify and bool(result.problem))
