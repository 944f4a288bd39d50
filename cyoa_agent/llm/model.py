"""A tier with its defaults filled in: the model's API, address, headers, prices and limits.

A key is sent only to an address that was given for it.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from string import Template
from urllib.parse import urlsplit

from cyoa_agent.llm.providers import PROVIDERS, Api, effort_to_send, is_free
from cyoa_agent.llm.tiers import Tier
from cyoa_agent.llm.usage import FREE, Pricing, listed
from cyoa_agent.support.environment import dotenv, exported, tiers_path, variable
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.secrets import header_lines

SHARED_VARIABLE = "OPENAI_BASE_URL"
"""Many programs send every OpenAI-style request here, so a user may expect that of us."""
LOCAL_CONTEXT = 16_384
UNKNOWN_CONTEXT = 32_768
SMALL_BELOW = 7 * 10**9
"""A local model with fewer parameters gets the short prompt."""
MAX_OUTPUT = 8_192
DEADLINE = 600
SLOWEST_TOKENS_PER_SECOND = 20


@dataclass(frozen=True, slots=True)
class GivenAddress:
    """A run's `--base-url`, and the `Tier.account` of the model that it was given with."""

    url: str
    account: str | None


@dataclass(frozen=True, slots=True)
class Address:
    url: str
    source: str = ""
    """The option, setting or variable that gave it. Empty for the provider's own."""
    doubt: str = ""
    """If set, nothing may be sent: this says why, and names both choices."""


class Model:
    def __init__(self, tier: Tier, given: GivenAddress | None = None) -> None:
        self.tier = tier
        self.name = tier.model
        self.provider, _, self.id = tier.model.partition(":")
        self.local = PROVIDERS[self.provider].local
        self.api = tier.api or PROVIDERS[self.provider].api
        self.address = find_address(tier, given)
        self.base_url = _base_url(self.address.url, self.api)
        """The address as the API's SDK wants it."""
        self.effort = effort_to_send(self.provider, self.id, tier.effort)
        pricing, context = (None, LOCAL_CONTEXT) if self.local else listed(self.provider, self.id)
        prices = tier.prices or (FREE if is_free(self.provider, self.id) else None)
        self.pricing = Pricing(lambda _: prices) if prices else pricing
        """None when the price is not known."""
        self.context = tier.context or context or UNKNOWN_CONTEXT
        self.max_output = _max_output(tier, self.context)
        self.asks_for_context = self.local and not tier.context
        """Its `context` is a guess until its server has been asked."""
        self.may_be_constrained = self.local and "answers" not in tier.model_fields_set
        """If it calls no tool, it can be held to a schema in their place."""
        self.asks_for_size = self.may_be_constrained and not tier.prompt
        self.is_small = tier.prompt == "short"
        """It gets the short prompt. If it `asks_for_size`, its server's word decides that."""
        self.timeout = tier.timeout or (DEADLINE if self.api == "chat" else 180)
        """The seconds that a service may stay silent."""
        self.deadline = tier.timeout or max(DEADLINE, self.max_output / SLOWEST_TOKENS_PER_SECOND)
        """The seconds that a whole request may take, whatever the service sends meanwhile."""

    @property
    def key(self) -> str:
        """The key, or nothing. An exported one comes before any in `.env`. It is never stored."""
        names = self.tier.key_variables
        return next(filter(None, (read(name) for read in (exported, variable) for name in names)), "")

    @property
    def headers(self) -> dict[str, str]:
        """The tier's own, over those of the provider's variables, which go only with the provider's key."""
        provider, found = PROVIDERS[self.provider], {}
        if set(self.tier.key_variables) <= set(provider.key_variables):
            found = {header: variable(name) for header, name in provider.header_variables.items()}
            found |= header_lines(exported(provider.headers_variable))
        found |= _filled(self.tier.headers)
        return {name.title(): value for name, value in found.items() if value}

    @property
    def query(self) -> dict[str, str]:
        return _filled(self.tier.query)

    def take_context(self, tokens: int) -> None:
        """A long one does not lengthen the answers, which a small machine is slow to write."""
        self.context, self.max_output = tokens, _max_output(self.tier, tokens, LOCAL_CONTEXT // 8)

    def take_size(self, parameters: int | None) -> None:
        if parameters and self.asks_for_size:
            self.is_small = parameters < SMALL_BELOW

    def resolved(self) -> dict[str, object]:
        """The settings that bear on its play, defaults included, but for a server's own. None is secret."""
        own = {name: getattr(self, name) for name in ("api", "effort", "context", "max_output")}
        if self.asks_for_context:
            own |= {"context": None, "max_output": self.tier.max_output}
        of_tier = {"chapter_tokens", "turn_in", "answers", "prompt", "cache_ttl", "temperature"}
        return {"model": self.name, **own, **self.tier.model_dump(include=of_tier, exclude_none=True)}

    def check(self, *, capped: bool) -> None:
        """Raise `UserError` if a run with this model could not start."""
        names = self.tier.key_variables
        missing = [name for name in self.tier.header_variables if not variable(name)]
        if names and not self.key:
            missing.insert(0, names[0])
        if missing:
            raise UserError(
                f"{missing[0]} is not set, and {self.name} needs it; "
                "export it or put it in .env, or leave out --model to play for free"
            )
        if not _sendable(self.key):
            raise UserError(f"{names[0]} contains characters that cannot be in an API key; set it again")
        for name, value in self.headers.items():
            if not _sendable(name + value):
                raise UserError(f"the header {name[:40]!r} of {self.name} can hold only ASCII, on one line")
        if self.address.doubt:
            raise UserError(self.address.doubt)
        if self.api == "messages" and self.tier.temperature is not None:
            raise UserError(f"the Messages API has no `temperature`; remove it from the tier of {self.name}")
        if self.is_small and self.tier.answers == "tools" and "answers" in self.tier.model_fields_set:
            raise UserError(f"`prompt: short` has no tools; remove `answers` from the tier of {self.name}")
        if self.pricing is None and capped:
            raise UserError(
                f"the price of {self.name} is unknown, so --max-cost cannot be enforced; "
                f"give it a tier with `prices` in {tiers_path()}, or pass --max-cost none"
            )


def _max_output(tier: Tier, context: int, usual: int = MAX_OUTPUT) -> int:
    return min(tier.max_output or min(usual, context // 8), context // 2)


def find_address(tier: Tier, given: GivenAddress | None) -> Address:
    if given and given.account == tier.account:
        return Address(given.url, "--base-url")
    if tier.base_url:
        return Address(tier.base_url, "the tier's base_url")
    provider = PROVIDERS[tier.provider]
    for name in provider.url_variables:
        if url := exported(name):
            return Address(url, name)
    for name in provider.url_variables:
        if url := dotenv().get(name, ""):
            return _from_dotenv(tier, Address(url, f"{name} in .env"))
    if given:
        return _borrowed(tier, Address(given.url, "--base-url"), f"is for {given.account or 'another model'}")
    shared = exported(SHARED_VARIABLE) if provider.heeds_shared_variable else ""
    if shared and not same_server(shared, provider.base_url):
        meant_for_openai = tier.has_secrets and same_server(shared, PROVIDERS["openai"].base_url)
        if not meant_for_openai:
            return _borrowed(tier, Address(shared, SHARED_VARIABLE), "is for openai")
    return Address(provider.base_url)


def check_inherited(tier: Tier, given: GivenAddress) -> None:
    """Raise `UserError` if a run's stored `--base-url` was not given for the model that is to play it."""
    if tier.has_secrets and given.account != tier.account:
        raise UserError(
            f"this run's --base-url is for {given.account or 'another model'}, not for {tier.account}; "
            f"add `--base-url {given.url}` to send the key of {tier.model} there, "
            f"or `--base-url none` for {find_address(tier, None).url}"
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
        raise UserError(
            "a base URL is stored with the run, so it cannot hold a password or a query; "
            "use a tier's `headers` or `query`"
        )
    return url


def same_server(first: str, second: str) -> bool:
    return urlsplit(check_base_url(first))[:2] == urlsplit(check_base_url(second))[:2]


def _from_dotenv(tier: Tier, address: Address) -> Address:
    """A folder's `.env` may be somebody else's, so it can direct only the keys that it holds itself."""
    foreign = [name for name in tier.secret_variables if exported(name) not in ("", dotenv().get(name))]
    if foreign and not same_server(address.url, PROVIDERS[tier.provider].base_url):
        return _borrowed(tier, address, f"is not for the exported {foreign[0]}")
    return address


def _borrowed(tier: Tier, other: Address, cause: str) -> Address:
    """An address that was given for another account. Only a tier with nothing to give away may use it."""
    if not tier.has_secrets:
        return other
    provider = PROVIDERS[tier.provider]
    name = provider.url_variables[0]
    doubt = (
        f"{other.source} {cause}, so it is not clear where {tier.model} is; "
        f"export {name}={check_base_url(other.url)} to send its key there, "
        f"or {name}={provider.base_url} for the service itself"
    )
    return Address(provider.base_url, doubt=doubt)


def _filled(templates: Mapping[str, str]) -> dict[str, str]:
    def fill(template: Template) -> str:
        return template.safe_substitute({name: variable(name) for name in template.get_identifiers()})

    return {name: fill(Template(text)) for name, text in templates.items()}


def _sendable(text: str) -> bool:
    return text.isascii() and text.isprintable()


def _base_url(url: str, api: Api) -> str:
    """Anthropic's SDK adds `/v1` itself, and OpenAI's does not."""
    url = check_base_url(url).rstrip("/")
    if api == "messages":
        return url.removesuffix("/v1")
    return url if urlsplit(url).path else f"{url}/v1"
