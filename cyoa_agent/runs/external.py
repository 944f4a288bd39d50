"""Reaching a run from another process.

`cyoa turn` and MCP clients play it one answer at a time. `cyoa cat` and `cyoa write` use its files, whether
or not it is playing.
"""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Self

from cyoa_agent.core.decision import Decision
from cyoa_agent.core.render import steps_text
from cyoa_agent.core.values import read_queue
from cyoa_agent.core.vocabulary import InvalidChoice
from cyoa_agent.llm.messages import Json
from cyoa_agent.players.base import Choice
from cyoa_agent.players.interactive import ExternalPlayer
from cyoa_agent.players.model.prompt import SUMMARIES, chapter_head, system_prompt
from cyoa_agent.players.scripting.player import BattleScript
from cyoa_agent.players.scripting.reports import summary
from cyoa_agent.runs import checkpoints
from cyoa_agent.runs.create import reconfigure
from cyoa_agent.runs.progress import next_command
from cyoa_agent.runs.runner import Runner
from cyoa_agent.runs.spec import RunSpec
from cyoa_agent.store.files import FILE_LOG, RunFiles, Write, post, posted
from cyoa_agent.store.folder import RunBusy, RunFolder, RunLogs
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.stop import Stop, StopReason
from cyoa_agent.store.trace import BY_SCRIPT, CHOOSE, ToolCall
from cyoa_agent.store.vfs.filesystem import Filesystem
from cyoa_agent.store.vfs.paths import SCRIPT, normalize
from cyoa_agent.store.writer import RunWriter
from cyoa_agent.support.errors import UserError

UNNAMED_CLIENT = "an MCP client"
_MAX_KEPT = 500
"""Characters of a refused answer."""


def turn_json(reader: RunReader) -> Json:
    """The turn that waits. When the run has ended there are no rows, and `text` says why."""
    folder, manifest = reader.folder, reader.folder.manifest()
    about = {"run": folder.name, "status": manifest.status, "reason": manifest.reason}
    if manifest.waiting:
        return reader.shown_json(manifest.waiting) | about
    last = reader.last()
    text = f"The run has stopped. Status: {manifest.status} ({manifest.reason})."
    if last.outcome.action and manifest.status != "failed":
        steps = [record.step for record in reader.records(reader.first_decision(last.turn))]
        text = " ".join(filter(None, [f"Last: {steps_text(steps)}", summary(steps), text]))
    if command := next_command(folder, manifest, last):
        text += f" To go on: {command}"
    return {"turn": last.turn + 1, "kind": None, "text": text, "rows": [], "unavailable": [], **about}


def waiting_turn(folder: RunFolder) -> Json | None:
    """The turn that waits, if the folder holds it. This needs neither the game nor the lock."""
    reader, manifest = RunReader(folder), folder.manifest()
    is_current = manifest.waiting and manifest.waiting.turn == reader.last().turn + 1
    return turn_json(reader) if manifest.status == "waiting" and is_current else None


def check_external(folder: RunFolder) -> None:
    manifest = folder.manifest()
    if not manifest.external:
        player = manifest.settings.player
        command = folder.command("resume", "--player", "external")
        raise UserError(f"{folder.name} is played by the {player} player; take it over with `{command}`")


def rules_of(reader: RunReader) -> str:
    """The system prompt of an external run."""
    manifest = reader.folder.manifest()
    cartridge = manifest.cartridge
    return system_prompt(
        cartridge.title,
        cartridge.goal,
        assist=manifest.settings.assist,
        has_profile=cartridge.tracks_progress,
        templates=reader.templates(manifest),
        challenges=manifest.settings.challenge,
        shuffle=cartridge.shuffle,
    )


def expect_client(folder: RunFolder) -> None:
    """Mark the run as played over MCP, so that a file written before the first call counts as help."""
    if not folder.manifest().over_mcp:
        with suppress(RunBusy), folder.lock():
            folder.write_manifest(folder.manifest().model_copy(update={"over_mcp": True}))


class ExternalGame:
    """Holds the run's lock while it is open. Each method returns a turn's JSON."""

    def __init__(
        self,
        folder: RunFolder,
        rom: str | Path | None = None,
        client: str | None = None,
        changes: RunSpec | None = None,
    ) -> None:
        """`client` names the MCP client that plays, if one does."""
        check_external(folder)
        self._folder = folder
        self._rom = rom
        self._client = client
        self._runner = Runner(folder, rom)
        try:
            if changes:
                reconfigure(self._runner, changes)
            if client:
                self._runner.manifest.client, self._runner.manifest.over_mcp = client, True
                folder.write_manifest(self._runner.manifest)
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._runner.close()

    @property
    def filesystem(self) -> Filesystem:
        """The files as a model has them at this turn. Ask again after each answer."""
        self._runner.writer.take_inbox()
        self._runner.filesystem.view = self._runner.game.decision().view
        return self._runner.filesystem

    @property
    def decision(self) -> Decision:
        return self._runner.game.decision()

    @property
    def logs(self) -> RunLogs:
        return self._runner.writer.logs

    def give_up(self, cause: str) -> None:
        """Stop the run, since its player gives no answer that can be taken."""
        self._runner.writer.write_stopped(Stop(reason=StopReason.PLAYER, detail=cause, bad_play=True))

    def turn(self) -> Json:
        return waiting_turn(self._folder) or self._play(None)

    def head(self) -> Json:
        """Start a fresh chapter: the turn cites no earlier one, and comes with `system` and `head`."""
        runner = self._runner
        if self.turn()["rows"]:
            runner.manifest.fresh_chapter = runner.last.turn + 1
            self._play(None)
        head = chapter_head(self.filesystem, runner.reader.summaries(SUMMARIES))
        return {**turn_json(runner.reader), "system": rules_of(runner.reader), "head": head}

    def check_turn(self, number: int | None = None) -> None:
        """Raise `UserError` unless a turn waits, and it is the one that the player means to answer."""
        seen = self._runner.manifest.waiting
        turn = self.turn()
        if not turn["rows"]:
            raise UserError(turn["text"])
        meant = number if number is not None else seen.turn if seen else turn["turn"]
        if meant != turn["turn"]:
            state = "has been answered" if 0 < meant < turn["turn"] else "is not the one that waits"
            raise UserError(f"turn {meant} {state}; look at turn {turn['turn']} first")

    def answer(
        self,
        action: str,
        value: str | None = None,
        summary: str = "",
        turn: int | None = None,
        then: Sequence[str] = (),
    ) -> Json:
        """Answer the turn that waits, or raise `UserError` with nothing pressed."""
        self.check_turn(turn)
        writer = self._runner.writer
        typed = Choice(action, value, summary, tool_calls=writer.refused, then=read_queue(then))
        try:
            choice = typed.as_read(self.decision)
        except InvalidChoice as error:
            words = {"action": action[:_MAX_KEPT], "value": (value or "")[:_MAX_KEPT]}
            writer.note_refused(ToolCall(CHOOSE, words, f"Error: {error}"))
            raise
        self._runner.manifest.over_mcp = bool(self._client)
        news = self._unseen_help()
        shown = self._play(choice)
        return shown | {"text": "\n".join([*news, shown["text"]])}

    def _unseen_help(self) -> list[str]:
        """The lines that the waiting turn has gained since it was shown, because a person wrote a file."""
        writer = self._runner.writer
        writer.take_inbox()
        if not writer.files.written_by_people():
            return []
        seen = self.turn()["text"].splitlines()
        return [line for line in self._play(None)["text"].splitlines() if line not in seen]

    def _play(self, answer: Choice | None) -> Json:
        stop = self._runner.run(player=ExternalPlayer(answer))
        if stop.needs_reopening:
            self._runner.close()
            self._runner = Runner(self._folder, self._rom)
        if self._runner.manifest.stop != stop:
            raise UserError(stop.sentence)  # There was no room to store it.
        return turn_json(self._runner.reader)


_FROM_THE_GAME = ("/game", "/dex", "/guide/types")


@contextmanager
def visit(
    folder: RunFolder, path: str, rom: str | Path | None = None, test: bool = False
) -> Iterator[Filesystem]:
    """A copy of the filesystem, to read `path` or `test` a write. The game is restored only if needed."""
    reader, manifest = RunReader(folder), folder.manifest()
    last = reader.last()
    logs = RunLogs(folder)
    files = RunFiles(logs.open(FILE_LOG), last)
    for _, write in posted(folder):
        with suppress(UserError):
            Filesystem(files).write(write.path, write.content)
    path = normalize(path).lower()
    needs_game = path == SCRIPT if test else path.startswith(_FROM_THE_GAME)
    state = checkpoints.run_state_at(reader, last).state_of(BY_SCRIPT)
    with closing(BattleScript(state, files, logs)) as script:
        filesystem = script.filesystem(reader, manifest)
        if needs_game:
            cartridge = checkpoints.find_cartridge(manifest.cartridge, rom)
            with closing(checkpoints.game_at(reader, last, cartridge)) as game:
                filesystem.view = game.decision().view
        yield filesystem


def write_file(folder: RunFolder, path: str, content: str, rom: str | Path | None = None) -> str:
    """Write as the external player, or as a person who helps any other. Returns the tool's answer."""
    with visit(folder, path, rom, test=True) as trial:
        answer = trial.write(path, content)
    post(folder, Write(path, content, folder.manifest().outside_author))
    if folder.is_locked():
        return f"{answer}\nThe run is playing, and takes this in at its next turn."
    with suppress(RunBusy):
        RunWriter(folder).close()  # Opening a run takes in its inbox.
    return answer
