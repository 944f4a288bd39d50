"""A tier with its defaults resolved: the model's API, URL, prices and limits."""

import os
from dataclasses import dataclass
from urllib.parse import urlsplit

from cyoa_agent.llm.pricing import FREE, Pricing, listed
from cyoa_agent.llm.providers import PROVIDERS, Api, takes_effort
from cyoa_agent.llm.tiers import Tier, tiers_path
from cyoa_agent.support.errors import UserError

LOCAL_CONTEXT = 16_384
UNKNOWN_CONTEXT = 32_768
MAX_OUTPUT = 8_192


@dataclass(frozen=True, slots=True)
class Model:
    tier: Tier
    provider: str
    id: str
    api: Api
    base_url: str
    key_variables: tuple[str, ...]
    pricing: Pricing | None
    """None when the price is not known."""
    effort: str | None
    context: int
    max_output: int
    timeout: float

    @classmethod
    def of(cls, tier: Tier, base_url: str | None = None) -> "Model":
        name, _, model_id = tier.model.partition(":")
        provider = PROVIDERS[name]
        api = tier.api or provider.api
        pricing, context = (None, LOCAL_CONTEXT) if provider.local else listed(name, model_id) or (None, None)
        if prices := tier.prices or (FREE if provider.local or model_id.endswith(":free") else None):
            pricing = Pricing(lambda _: prices)
        context = tier.context or context or UNKNOWN_CONTEXT
        effort = tier.effort or ("low" if takes_effort(model_id) and not provider.local else "default")
        from_environment = next(filter(None, map(os.environ.get, provider.url_variables)), None)
        return cls(
            tier=tier,
            provider=name,
            id=model_id,
            api=api,
            base_url=_base_url(base_url or tier.base_url or from_environment or provider.base_url, api),
            key_variables=(tier.key_variable,) if tier.key_variable else provider.key_variables,
            pricing=pricing,
            effort=None if effort == "default" else effort,
            context=context,
            max_output=min(tier.max_output or min(MAX_OUTPUT, context // 8), context // 2),
            timeout=tier.timeout or (600 if api == "chat" else 180),
        )

    @property
    def name(self) -> str:
        return self.tier.model

    @property
    def local(self) -> bool:
        return PROVIDERS[self.provider].local

    @property
    def key(self) -> str:
        """The key from the environment, or nothing. It is never stored."""
        return next(filter(None, (os.environ.get(name, "").strip() for name in self.key_variables)), "")

    def check(self, *, capped: bool) -> None:
        """Raise `UserError` if a run with this model could not start."""
        if self.key_variables and not self.key:
            raise UserError(
                f"{self.key_variables[0]} is not set, and {self.name} needs it; "
                "set it, or leave out --model to play for free"
            )
        if not (self.key.isascii() and self.key.isprintable()):
            raise UserError(
                f"{self.key_variables[0]} contains characters that cannot be in an API key; set it again"
            )
        if self.pricing is None and capped:
            raise UserError(
                f"the price of {self.name} is not known, so --max-cost cannot be enforced; "
                f"give it a tier with `prices` in {tiers_path()}, or pass --max-cost none"
            )


def check_base_url(url: str) -> str:
    """The URL without surrounding spaces, or `UserError`."""
    url = url.strip()
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        valid = False
    if not valid or not url.isprintable() or " " in url:
        raise UserError("the base URL is not an address; write it as http://HOST:PORT or https://HOST/PATH")
    if parts.username or parts.password or parts.query:
        raise UserError("a base URL is stored with the run, so it cannot hold a password or a query")
    return url


def _base_url(url: str, api: Api) -> str:
    """The base URL as that API's SDK wants it: Anthropic's adds `/v1` itself, and OpenAI's does not."""
    url = check_base_url(url).rstrip("/")
    if api == "messages":
        return url.removesuffix("/v1")
    return url if urlsplit(url).path else f"{url}/v1"
