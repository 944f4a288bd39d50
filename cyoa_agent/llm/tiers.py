"""Tiers: named settings of a model, from the built-in file and the user's own."""

import re
from functools import cache
from importlib.resources import files
from string import Template
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, ConfigDict, Field, field_validator

from cyoa_agent.llm.providers import PROVIDERS, Api, provider_of
from cyoa_agent.llm.usage import Prices
from cyoa_agent.support.environment import exported, tiers_path
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.names import find, fold
from cyoa_agent.support.userfiles import UserSettings, parse_yaml, read_yaml


def _word(value: Any) -> Any:
    return value.strip().lower().replace("-", "_").replace(" ", "_") if isinstance(value, str) else value


MIN_CONTEXT = 4096
Word = BeforeValidator(_word)
Effort = Literal["default", "none", "minimal", "low", "medium", "high", "xhigh", "max"]


class Tier(UserSettings):
    """One entry of a tiers file. A setting that is None gets the model's default."""

    model_config = ConfigDict(frozen=True)

    model: str = ""
    effort: Annotated[Effort | None, Word] = None
    temperature: float | None = Field(default=None, ge=0, le=2)
    context: int | None = Field(default=None, ge=MIN_CONTEXT)
    chapter_tokens: int = Field(default=8_000, ge=500)
    max_output: int | None = Field(default=None, ge=64, le=128_000)
    base_url: str | None = None
    api: Annotated[Api | None, Word] = None
    key_variable: str | None = None
    headers: dict[str, str] = Field(default_factory=dict)
    query: dict[str, str] = Field(default_factory=dict)
    prices: Prices | None = None
    turn_in: Annotated[Literal["tool_result", "user_message"], Word] = "tool_result"
    answers: Annotated[Literal["tools", "json_schema"], Word] = "tools"
    prompt: Annotated[Literal["full", "short"] | None, Word] = None
    cache_ttl: Annotated[Literal["5m", "1h"], Word] = "5m"
    timeout: float | None = Field(default=None, gt=0, le=86_400)
    escalate: str | None = None
    advisor: str | None = None
    vision: str | None = None

    @property
    def provider(self) -> str:
        return self.model.partition(":")[0]

    @property
    def key_variables(self) -> tuple[str, ...]:
        return (self.key_variable,) if self.key_variable else PROVIDERS[self.provider].key_variables

    @property
    def header_variables(self) -> tuple[str, ...]:
        """Those that its headers and query name as `${NAME}`."""
        texts = (*self.headers.values(), *self.query.values())
        return tuple(sorted({name for text in texts for name in Template(text).get_identifiers()}))

    @property
    def secret_variables(self) -> tuple[str, ...]:
        return self.key_variables + self.header_variables

    @property
    def has_secrets(self) -> bool:
        return bool(self.key_variables or self.headers or self.query)

    @property
    def account(self) -> str:
        """Whose secrets it sends: the provider, with the names of any that are the tier's own."""
        own = {*self.secret_variables, *self.headers, *self.query} - {*PROVIDERS[self.provider].key_variables}
        return f"{self.provider} with {', '.join(sorted(own))}" if own else self.provider

    @field_validator("headers")
    @classmethod
    def _check_headers(cls, headers: dict[str, str]) -> dict[str, str]:
        if not all(re.fullmatch(r"[A-Za-z0-9_.-]+", name) for name in headers):
            raise ValueError("a header's name has only letters, digits and hyphens")
        return headers

    @field_validator("model")
    @classmethod
    def _spell_model(cls, model: str) -> str:
        if spelled := model_name(model):
            return spelled
        built_in = _built_in_tiers()
        if name := _tier_name(model, built_in):
            return built_in[name].model
        raise ValueError(f"write it as PROVIDER:ID, where the provider is one of {', '.join(PROVIDERS)}")

    @field_validator("key_variable")
    @classmethod
    def _check_variable(cls, name: str | None) -> str | None:
        if name and not (name.isidentifier() and name.isupper()):
            raise ValueError("give the name of an environment variable in capitals, never the key itself")
        return name


def model_name(text: str) -> str | None:
    """`PROVIDER:ID` in canonical form, or None if the text is neither that nor an id whose provider shows."""
    word, _, model = text.partition(":")
    provider = find(word.replace(".", ""), PROVIDERS)
    if not provider:
        model = text.strip().lower()
        provider = provider_of(model)
    if (provider, model.strip()) == ("openrouter", "free"):
        model = "openrouter/free"
    return f"{provider}:{model.strip()}" if provider and model.strip() else None


@cache
def _built_in_tiers() -> dict[str, Tier]:
    text = files("cyoa_agent.llm").joinpath("tiers.yaml").read_text(encoding="utf-8")
    return parse_yaml(text, dict[str, Tier], "the built-in tiers")


def load_tiers() -> dict[str, Tier]:
    """The built-in tiers, overridden setting by setting by the user's file."""
    tiers = {name: tier.model_copy(deep=True) for name, tier in _built_in_tiers().items()}
    path = tiers_path()
    if not (path.exists() or exported("CYOA_TIERS")):
        return tiers
    for word, own in read_yaml(path, dict[str, Tier]).items():
        name = _tier_name(word, tiers) or word
        tiers[name] = tiers.get(name, own).model_copy(
            update={field: getattr(own, field) for field in own.model_fields_set}
        )
        if not tiers[name].model:
            raise UserError(f"{path}: the tier {word!r} names no model; add a line `model: PROVIDER:ID`")
    return tiers


def _tier_name(word: str, tiers: dict[str, Tier]) -> str | None:
    """A name of symbols alone matches only itself."""
    return word if word in tiers else find(word, tiers) if fold(word) else None


def resolved_name(word: str) -> str:
    """The word as it is, unless it is a bare id, which gets its provider."""
    is_bare = provider_of(word.lower()) and not _tier_name(word, load_tiers())
    return (is_bare and model_name(word)) or word


def find_tier(word: str) -> Tier:
    """The tier of that name. A model's id means a tier with that model, or else the model's defaults."""
    tiers = load_tiers()
    if name := _tier_name(word, tiers):
        return tiers[name]
    if model := model_name(word):
        return next((tier for tier in tiers.values() if tier.model == model), Tier(model=model))
    raise UserError(
        f"there is no tier {word[:60]!r}; use one of {', '.join(tiers)}, "
        f"or PROVIDER:ID with one of {', '.join(PROVIDERS)}"
    )
