"""Where a tier's requests go. A key goes only to an address that was given for it."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from cyoa_agent.llm.providers import PROVIDERS
from cyoa_agent.llm.tiers import Tier
from cyoa_agent.support.environment import dotenv, exported
from cyoa_agent.support.errors import UserError

SHARED_VARIABLE = "OPENAI_BASE_URL"
"""Many programs send every OpenAI-style request here, so a user may expect that of us."""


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
        return _borrowed(tier, Address(given.url, "--base-url"), given.account or "another model")
    shared = exported(SHARED_VARIABLE) if provider.heeds_shared_variable else ""
    if shared and not same_server(shared, provider.base_url):
        meant_for_openai = tier.has_secrets and same_server(shared, PROVIDERS["openai"].base_url)
        if not meant_for_openai:
            return _borrowed(tier, Address(shared, SHARED_VARIABLE), "openai")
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


def _borrowed(tier: Tier, address: Address, owner: str) -> Address:
    """An address that was given for another account. Only a tier with nothing to give away may use it."""
    if not tier.has_secrets:
        return address
    return _in_doubt(tier, address, f"{address.source} is for {owner}")


def _from_dotenv(tier: Tier, address: Address) -> Address:
    """A folder's `.env` may be somebody else's, so it can direct only the keys that it holds itself."""
    foreign = [name for name in tier.secret_variables if exported(name) not in ("", dotenv().get(name))]
    if foreign and not same_server(address.url, PROVIDERS[tier.provider].base_url):
        return _in_doubt(tier, address, f"{address.source} is not for the exported {foreign[0]}")
    return address


def _in_doubt(tier: Tier, other: Address, cause: str) -> Address:
    provider = PROVIDERS[tier.provider]
    name = provider.url_variables[0]
    doubt = (
        f"{cause}, so it is not clear where {tier.model} is; export {name}={check_base_url(other.url)} "
        f"to send its key there, or {name}={provider.base_url} for the service itself"
    )
    return Address(provider.base_url, doubt=doubt)
