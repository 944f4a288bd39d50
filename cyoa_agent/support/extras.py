"""Libraries that only an extra of the package installs."""

from importlib.util import find_spec

from cyoa_agent.support.errors import UserError


def require_extra(extra: str, module: str, needed_by: str) -> None:
    if find_spec(module) is None:
        raise UserError(f"{needed_by} needs an extra; run `pip install 'cyoa-agent[{extra}]'`")
