"""Tiers: named settings of a model, from the built-in file and the user's own."""

import os
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any, Literal

import platformdirs
from pydantic import BeforeValidator, ConfigDict, Field, field_validator

from cyoa_agent.llm.pricing import Prices
from cyoa_agent.llm.providers import PROVIDERS, Api
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.names import find
from cyoa_agent.support.userfiles import Integer, Number, UserSettings, parse_yaml, read_yaml


def _word(value: Any) -> Any:
    return value.strip().lower().replace("-", "_").replace(" ", "_") if isinstance(value, str) else value


Word = BeforeValidator(_word)
Effort = Literal["default", "none", "minimal", "low", "medium", "high", "xhigh", "max"]


class Tier(UserSettings):
    """One entry of a tiers file. A setting that is None gets the model's default."""

    model_config = ConfigDict(frozen=True)

    model: str = ""
    effort: Annotated[Effort | None, Word] = None
    context: Integer | None = Field(default=None, ge=4096)
    chapter_tokens: Integer = Field(default=12_000, ge=500)
    max_output: Integer | None = Field(default=None, ge=64, le=128_000)
    base_url: str | None = None
    api: Annotated[Api | None, Word] = None
    key_variable: str | None = None
    prices: Prices | None = None
    turn_in: Annotated[Literal["tool_result", "user_message"], Word] = "tool_result"
    answers: Annotated[Literal["tools", "json_schema"], Word] = "tools"
    cache_ttl: Annotated[Literal["5m", "1h"], Word] = "5m"
    timeout: Number | None = Field(default=None, gt=0, le=86_400)
    advisor: str | None = None
    vision: str | None = None

    @field_validator("model")
    @classmethod
    def _spell_model(cls, model: str) -> str:
        if spelled := model_name(model):
            return spelled
        raise ValueError(f"write it as PROVIDER:ID, where the provider is one of {', '.join(PROVIDERS)}")

    @field_validator("key_variable")
    @classmethod
    def _check_variable(cls, name: str | None) -> str | None:
        if name and not (name.isidentifier() and name.isupper()):
            raise ValueError("give the name of an environment variable in capitals, never the key itself")
        return name


def model_name(text: str) -> str | None:
    """`PROVIDER:ID` in canonical form, or None if the text is not that."""
    word, _, model = text.partition(":")
    provider = find(word.replace(".", ""), PROVIDERS)
    return f"{provider}:{model.strip()}" if provider and model.strip() else None


def tiers_path() -> Path:
    """Where the user's own tiers are, whether or not the file exists."""
    return Path(os.environ.get("CYOA_TIERS") or platformdirs.user_config_path("cyoa-agent") / "tiers.yaml")


def load_tiers() -> dict[str, Tier]:
    """The built-in tiers, overridden setting by setting by the user's file."""
    built_in = files("cyoa_agent.llm").joinpath("tiers.yaml").read_text(encoding="utf-8")
    tiers = parse_yaml(built_in, dict[str, Tier], "the built-in tiers")
    path = tiers_path()
    if not (path.exists() or os.environ.get("CYOA_TIERS")):
        return tiers
    for word, own in read_yaml(path, dict[str, Tier]).items():
        name = find(word, tiers) or word
        tiers[name] = tiers.get(name, own).model_copy(
            update={field: getattr(own, field) for field in own.model_fields_set}
        )
        if not tiers[name].model:
            raise UserError(f"{path}: the tier {word!r} names no model; add a line `model: PROVIDER:ID`")
    return tiers


def find_tier(word: str) -> Tier:
    """The tier of that name. `PROVIDER:ID` means a tier with that model, or else the model's defaults."""
    tiers = load_tiers()
    if name := find(word, tiers):
        return tiers[name]
    if model := model_name(word):
        return next((tier for tier in tiers.values() if tier.model == model), Tier(model=model))
    raise UserError(
        f"there is no tier {word[:60]!r}; use one of {', '.join(tiers)}, "
        f"or PROVIDER:ID with one of {', '.join(PROVIDERS)}"
    )
