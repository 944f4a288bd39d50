"""`RunSpec`: the options of a run, and the settings that they come to.

Each option is declared once, as a field. The commands, batch files and `cyoa_agent.play()` take theirs from
these declarations. All options are checked before anything changes.
"""

import logging
from pathlib import Path
from typing import Annotated, Any, Self, TypeVar, cast

from pydantic import (
    AfterValidator,
    BeforeValidator,
    NonNegativeInt,
    ValidationError,
    create_model,
)

from cyoa_agent.core.goals import is_condition, read_condition, read_goal
from cyoa_agent.core.levels import ADVICE, CHALLENGES
from cyoa_agent.core.shuffle import MAX_SHUFFLE_SEED, PARTS, Part, Shuffle, ShuffleSeed
from cyoa_agent.games.identify import known_edition
from cyoa_agent.games.scenarios.own import load_scenario
from cyoa_agent.llm.model import check_inherited
from cyoa_agent.llm.tiers import find_tier, resolved_name
from cyoa_agent.players.registry import MODEL_PLAYER, needs_of, not_given, own_player, player_name
from cyoa_agent.players.scripting.check import load_script
from cyoa_agent.runs.checkpoints import find_cartridge
from cyoa_agent.runs.options import (
    COUNT,
    DEFAULT,
    NONE,
    PER_RUN,
    PLANS,
    GivenOptions,
    LevelName,
    Option,
    OrNone,
    RulesName,
    Url,
    option,
    read_arguments,
    read_label,
    read_patience,
    read_stronger_tier,
    says,
)
from cyoa_agent.store.schema import GOAL, NO_ESCALATION, CartridgeInfo, RunSettings, is_own_player
from cyoa_agent.store.vfs.templates import Templates, override_mistakes
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.names import find
from cyoa_agent.support.userfiles import Dollars, UserSettings, read_yaml, some_of

logger = logging.getLogger(__name__)

_OF_BUTTONS = {"assist", "text_advance"}
"""The settings that a start from buttons fixes."""

FileT = TypeVar("FileT", bound=UserSettings)


class RunSpec(GivenOptions):
    """What a user asks of a new, resumed or forked run.

    An option that was not given is not in `model_fields_set`. One given as `none` is there, as None.
    The run keeps those that `RunSettings` has too.
    """

    rom: str | None = option(
        "FILE",
        "play resume fork mcp export",
        "The cartridge, or `practice`. Default: CYOA_ROM, then the ROM folder.",
    )
    model: Annotated[str, AfterValidator(lambda word: word.strip())] | None = option(
        "TIER", "play resume fork", "The LLM: a name from `cyoa tiers`, or PROVIDER:ID. May cost money."
    )
    escalate: Annotated[str | None, AfterValidator(read_stronger_tier)] = option(
        "TIER",
        "play resume fork",
        "A stronger LLM, which plays while the first is in trouble, or `none`.",
    )
    player: Annotated[str, AfterValidator(player_name)] | None = option(
        "NAME",
        "play resume fork",
        "walkthrough (the default), greedy, random, human, external, or your own FILE.py:CLASS.",
    )
    player_option: Annotated[dict[str, str] | None, BeforeValidator(read_arguments)] = option(
        "KEY=VALUE",
        "play resume fork",
        "An argument for the constructor of your own player. Repeat it for more; `none` clears them.",
    )
    seed: int | None = option(
        "N",
        "play fork mcp",
        "Varies a new game's random numbers, by idle frames at the start. Default: 1.",
        expected="a whole number",
        fork="Idle this many frames first, which changes the luck. Default: the same luck.",
    )
    script: str | None = option(
        "FILE", "play resume fork mcp", "The battle script: a file, an example's name, or `none`."
    )
    save: Path | None = option("FILE", "play", "Start from a battery save (.sav).")
    scenario: str | None = option(
        "NAME|FILE",
        "play mcp",
        "Play a short task, from `cyoa scenarios` or a file of yours, not a whole game.",
    )
    until: Annotated[str | None, OrNone] = option(
        "CONDITION",
        "play resume fork mcp export",
        'Stop at a milestone, such as `Brock`, or a condition, such as "caught Mewtwo"; `none` never stops.',
        export="The scenario's test. Default: the run's own goal, or else its next milestone.",
    )
    goal: Annotated[Annotated[str, AfterValidator(read_goal)] | None, OrNone] = option(
        "TEXT",
        "play resume fork mcp export",
        "What each turn tells the player to do, or `none`. Default: the condition of --until, in words.",
        export="What the scenario's player is told. Default: its test, in words.",
    )
    max_turns: Annotated[NonNegativeInt | None, OrNone] = option(
        "N",
        "play resume fork mcp export",
        "Pause once the player has been asked N times in total, or `none`.",
        COUNT,
        export="The scenario's limit of turns. Default: 50.",
        eval="The turns that an attempt has. Default: its scenario's limit.",
    )
    more_turns: NonNegativeInt | None = option(
        "N", "resume fork", "Pause after this many further turns.", COUNT
    )
    max_cost: Annotated[Dollars | None, OrNone] = option(
        "USD",
        "play resume fork",
        "Pause before the run's total cost exceeds this, or `none`. Default: 5.",
        "a number of dollars from 0 up",
        eval="The most that one attempt costs. Default: only --budget limits it.",
        batch="The most that one run costs. Default: only the budget limits it.",
    )
    patience: Annotated[NonNegativeInt | None, BeforeValidator(read_patience)] = option(
        "N",
        "play resume fork",
        "Stop as stuck after this many turns without progress, or `none`, or `default`.",
        COUNT,
    )
    pace: bool | None = option(
        "", "play resume fork", "Play no faster than the stage shows it, for a stream. Default: off."
    )
    assist: LevelName | None = option(
        "LEVEL", "play mcp", "How much the harness does: menu (the default), navigator or buttons."
    )
    rules: RulesName | None = option(
        "RULES",
        "play",
        "original (the default), or fixed: corrects Focus Energy, the 1-in-256 miss and Ghost "
        "against Psychic, in a copy of the cartridge.",
    )
    shuffle: ShuffleSeed | None = option(
        "SEED",
        "play mcp",
        "Play a Red, Blue or Yellow that nobody has seen: this seed shuffles its doors, items and Pokémon.",
        f"a whole number from 0 to {MAX_SHUFFLE_SEED}",
    )
    shuffle_only: Annotated[list[Part] | None, some_of("shuffle-only", PARTS)] = option(
        "LIST", "play mcp", "With --shuffle: any of doors, items and pokemon. Default: all."
    )
    advice: Annotated[list[str] | None, some_of("advice", ADVICE)] = option(
        "LIST", "play", "Hints to add to turns: any of route, level-cap, catch and shiny, or `all`."
    )
    challenge: Annotated[list[str] | None, some_of("challenge", CHALLENGES)] = option(
        "LIST",
        "play mcp",
        "Rules for the harness to enforce: any of nuzlocke, level-cap and no-items, or `all`.",
    )
    text_advance: bool | None = option(
        "", "play", "With --assist navigator or buttons: press through dialogue. Default: on."
    )
    base_url: Annotated[Url | None, OrNone] = option(
        "URL", "play resume fork", "Send the model's requests to this URL."
    )
    templates: str | None = option(
        "DIR",
        "play resume fork",
        "Your own system prompt and guides, or `default`. A run keeps those it starts with.",
    )
    label: Annotated[str | None, OrNone, AfterValidator(read_label)] = option(
        "TEXT",
        "play resume fork",
        "A name for the experiment, which `compare` groups by.",
    )
    name: str | None = option(
        "NAME",
        "play fork mcp",
        "The new run's name.",
        mcp="Continue the run with this name, or start it. Default: mcp.",
    )

    @classmethod
    def options(cls, command: str) -> dict[str, Option]:
        """Those that the command takes, by their fields' names."""
        offers = {name: cast(Any, each.json_schema_extra) for name, each in cls.model_fields.items()}
        taken = (name for name in offers if command not in PLANS or name not in PER_RUN)
        return {name: Option(*offers[name][command]) for name in taken if command in offers[name]}

    @classmethod
    def parse(cls, **options: object) -> Self:
        """From options as they were typed, where None means not given. A mistake is a `UserError`."""
        words = {name: str(value) if isinstance(value, Path) else value for name, value in options.items()}
        try:
            return cls.model_validate(words)
        except ValidationError as error:
            name = str(error.errors()[0]["loc"][0])
            flag, expected = name.replace("_", "-"), cls.model_fields[name].description
            raise UserError(f"--{flag} cannot be {str(options[name])[:40]!r}; give {expected}") from None

    @classmethod
    def read_batch_file(cls, path: Path, shape: type[FileT]) -> tuple[FileT, Self]:
        """A file with the keys of `shape`, and the options that it gives to every run."""
        fields: dict[str, Any] = {
            name: (cls.model_fields[name].rebuild_annotation(), None) for name in cls.options("batch-file")
        }
        file = read_yaml(path, create_model(shape.__name__, __base__=(shape, GivenOptions), **fields))
        given = {name: getattr(file, name) for name in fields.keys() & file.model_fields_set}
        return cast(FileT, file), cls.model_construct(**given)

    def as_typed(self) -> dict[str, str]:
        """The options that were given, as words that `parse` reads."""
        words = {}
        for name, value in self.model_dump(exclude_unset=True).items():
            if value is None:
                value = DEFAULT if name in ("escalate", "patience") else NONE
            words[name] = (",".join(value) or NONE) if isinstance(value, list) else str(value)
        return words

    def as_arguments(self) -> list[str]:
        """The options that were given, for a command line."""
        arguments = []
        for name, word in self.as_typed().items():
            flag, value = name.replace("_", "-"), getattr(self, name)
            if isinstance(value, bool):
                arguments.append(f"--{'' if value else 'no-'}{flag}")
                continue
            words = ([*map("=".join, value.items())] or [NONE]) if isinstance(value, dict) else [word]
            arguments += [part for each in words for part in (f"--{flag}", each)]
        return arguments

    def only(self, *names: str) -> Self:
        """With none but these options."""
        return self.model_construct(**self.model_dump(include=set(names), exclude_unset=True))

    def __or__(self, other: "RunSpec") -> Self:
        """Where both give an option, the other's holds."""
        return self.model_copy(update=other.model_dump(exclude_unset=True))

    def after(self, turns: int) -> Self:
        """For a run that has played this many turns, which is where `--more-turns` counts from."""
        if self.more_turns is None:
            return self
        if "max_turns" in self.model_fields_set:
            raise UserError("--more-turns and --max-turns both set the limit of turns; give one of them")
        return self.model_copy(update={"max_turns": turns + self.more_turns})

    @property
    def wanted_shuffle(self) -> Shuffle | None:
        if self.shuffle is None and self.shuffle_only is not None:
            raise UserError("--shuffle-only picks the parts of a shuffle; give --shuffle SEED too")
        if self.shuffle_only == []:
            raise UserError(f"--shuffle-only needs any of {', '.join(PARTS)}; or leave out --shuffle")
        if self.shuffle is None:
            return None
        return Shuffle(seed=self.shuffle, parts=tuple(self.shuffle_only or PARTS))

    @property
    def templates_folder(self) -> Path | None:
        """None for the user's usual one."""
        if self.templates is None or says(self.templates, DEFAULT):
            return None
        folder = Path(self.templates).expanduser()
        if not (self.templates and folder.is_dir()):
            raise UserError(
                f"--templates needs a folder, and {self.templates[:80]!r} is none; check the path"
            )
        return folder

    def read_templates(self, strict: bool) -> Templates:
        """Unless `strict`, a template that cannot be read only gets a warning."""
        for mistake in override_mistakes(self.templates_folder):
            logger.warning("%s", mistake)
        return Templates(self.templates_folder and self.templates_folder.resolve()).read(strict)

    def apply(self, inherited: RunSettings, cartridge: CartridgeInfo, is_remote: bool = False) -> RunSettings:
        """The inherited settings with these changes, checked against the cartridge and by the player.

        If the run `is_remote`, its model needs no key on this machine.
        """
        alike = set(RunSettings.model_fields) - {"player", "player_option", "save", "scenario"}
        changes = self.model_dump(include=alike, exclude_unset=True) | self._player_changes(inherited)
        changes["player_arguments"] = self._player_arguments(inherited, changes.get("player"))
        if self.templates is not None:
            changes["templates"] = self.templates_folder and self.templates_folder.resolve().name
        if self.until is not None:
            changes["until"] = self.until_on(inherited, cartridge)
        if self.rules not in (None, cartridge.rules):
            raise UserError(f"this game has the {cartridge.rules} rules; start a new run for others")
        if (wanted := self.wanted_shuffle) and str(wanted) != str(cartridge.shuffle):
            raise UserError(f"this game is {cartridge.title}; start a new run for {wanted}")
        if self.save:
            changes["save"] = True
        settings = self._with_model_resolved(inherited.model_copy(update=changes), inherited)
        if settings.challenge and settings.assist != "menu":
            raise UserError("only the menu can enforce a challenge; leave out --challenge or --assist")
        if self.escalate not in (None, NO_ESCALATION) and not settings.model:
            raise UserError("--escalate names who takes over from a model; give --model too")
        if not (is_remote and settings.model):
            needs_of(settings.player).check(settings, cartridge)
        return settings

    def until_on(self, settings: RunSettings, cartridge: CartridgeInfo) -> str | None:
        """The milestone or the condition, as the cartridge spells it."""
        if self.until is None:
            return None
        milestones = [*cartridge.milestones, *([GOAL] if settings.scenario else [])]
        if is_condition(self.until):
            try:
                condition = read_condition(self.until, find_cartridge(cartridge, self.rom).names())
            except UserError as error:
                raise UserError(f"--until: {error}") from None
            return next((name for name in milestones if condition == f"reached {name}"), condition)
        edition = known_edition(cartridge.profile_sha1)
        if found := (edition and edition.milestone_named(self.until)) or find(self.until, milestones):
            return found
        others = (
            f'{", ".join(milestones)}, or a condition such as "caught 10 species"' if milestones else NONE
        )
        raise UserError(f"--until cannot be {self.until[:40]!r} here; use one of {others}")

    def new_settings(self, cartridge: CartridgeInfo, is_remote: bool = False) -> RunSettings:
        """The settings of a run that inherits none."""
        player = "greedy" if cartridge.shuffle else RunSettings().player  # No walkthrough fits a shuffle.
        if self.scenario is None:
            whole_game = RunSettings(player=player, until=cartridge.final_milestone)
            return self.apply(whole_game, cartridge, is_remote)
        scenario = load_scenario(self.scenario)
        if self.save:
            raise UserError("a scenario has its own start; leave out --save")
        recording = scenario.recording
        start = RunSettings(
            player=player,
            scenario=scenario.rules_on(find_cartridge(cartridge, self.rom)),
            save=scenario.start.facts is not None or bool(recording and recording.save),
            until=GOAL,
            max_turns=scenario.turns,
            challenge=list(scenario.challenge),
            **(recording.model_dump(include=_OF_BUTTONS) if recording else {}),
        )
        given = self.model_dump(include=_OF_BUTTONS, exclude_none=True)
        if scenario.start.buttons and any(value != getattr(start, name) for name, value in given.items()):
            raise UserError(
                f"{scenario.name} is played with the {start.assist} alone, as its start was; "
                "leave out --assist and --text-advance"
            )
        return self.apply(start, cartridge, is_remote)

    def script_source(
        self,
        settings: RunSettings,
        cartridge: CartridgeInfo,
        has_script: bool = False,
        player_before: str = "",
    ) -> str | None:
        """The battle script to write: None to leave the file alone, or an empty one to disarm it."""
        if says(self.script, NONE):
            return "" if has_script else None
        if self.script is not None and settings.assist != "menu":
            raise UserError(f"no script fights at --assist {settings.assist}; leave out --script")
        if self.script is not None:
            return load_script(self.script)
        if has_script or settings.player == player_before:
            return None
        if settings.scenario:
            if self.scenario is None or settings.assist != "menu":  # Only a new run is given --scenario.
                return None
            return load_scenario(self.scenario).script_source
        return needs_of(settings.player).default_script(settings, cartridge)

    def _with_model_resolved(self, settings: RunSettings, inherited: RunSettings) -> RunSettings:
        """With the model's id, and the account that the base URL belongs to."""
        tier = find_tier(settings.model) if settings.model else None
        account = inherited.base_url_for
        if "base_url" in self.model_fields_set:
            account = tier.account if tier and settings.base_url else None
        model = settings.model and resolved_name(settings.model)
        settings = settings.model_copy(
            update={"model": model, "model_id": tier and tier.model, "base_url_for": account}
        )
        if tier and settings.address:
            check_inherited(tier, settings.address)
        return settings

    def _player_arguments(self, inherited: RunSettings, player: str | None) -> dict[str, str]:
        """The same player keeps those that it had, apart from any that are given again."""
        own = own_player(player or "")
        if self.player_option and not own:
            raise UserError("--player-option is for a player of your own; give --player FILE.py:CLASS too")
        kept = inherited.player_arguments if player == inherited.player and self.player_option != {} else {}
        arguments = kept | (self.player_option or {})
        if own and own.is_built_here:
            own.arguments(arguments)
        return arguments

    def _player_changes(self, inherited: RunSettings) -> dict[str, str | None]:
        """`--model` implies the model player, and any other player clears the model."""
        if self.player not in (None, MODEL_PLAYER):
            if self.model is not None:
                fix = "give one of them"
                if is_own_player(self.player or ""):
                    fix += ", or pass yours a tier with --player-option"
                raise UserError(f"--model and --player {self.player} name two players; {fix}")
            own = own_player(self.player or "")
            return {"player": self.player, "player_option": own.option if own else None, "model": None}
        if self.model is not None:
            return {"player": MODEL_PLAYER, "player_option": None}
        if self.player and not inherited.model:
            raise UserError("--player model needs --model, such as `--model sonnet`; see `cyoa tiers`")
        if is_own_player(inherited.player):
            raise not_given(inherited.player, inherited.player_option)
        return {}
