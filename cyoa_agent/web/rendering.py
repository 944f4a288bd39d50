"""HTML templates. Every value is escaped, and Markdown cannot add raw HTML, links or images."""

import base64
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup

from cyoa_agent.core.render import outcome_text
from cyoa_agent.reports import wording
from cyoa_agent.support.formatting import clock, counted, dollars, price
from cyoa_agent.support.names import fold

STATIC = Path(__file__).parent / "static"
_MARKDOWN = MarkdownIt("js-default", {"html": False, "breaks": True})
_MARKDOWN.disable(["link", "image", "autolink", "reference", "entity"])


def run_url(name: str, *parts: object, **query: object) -> str:
    path = "/".join(quote(str(part), safe="") for part in ("runs", name, *parts))
    given = {key: value for key, value in query.items() if value is not None}
    return f"/{path}?{urlencode(given)}" if given else f"/{path}"


def data_url(png: bytes) -> str:
    return f"data:image/png;base64,{base64.b64encode(png).decode()}"


_WORDINGS = ("listed", "plain_queued", "planned", "sentence", "short_name", "shortened", "without_title")
_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.globals["run_url"] = run_url
_TEMPLATES.filters.update(
    {each.__name__: each for each in (clock, counted, dollars, fold, outcome_text)},
    **{name: getattr(wording, name) for name in _WORDINGS},
    data_url=data_url,
    spaced=wording.written,
    markdown=lambda text: Markup(_MARKDOWN.render(text)),
    cost=lambda charge: price(charge.settled_usd, charge.unpriced),
    plain=lambda outcome: wording.plain_choice(outcome.action, outcome.value),
    grouped="{:,}".format,
    percent="{:.0%}".format,
)
_TEMPLATES.policies["json.dumps_kwargs"] = {"ensure_ascii": False}


def render(template: str, **context: Any) -> str:
    return _TEMPLATES.get_template(template).render(context)


def render_parts(template: str, macros: Iterable[str], *arguments: Any) -> dict[str, str]:
    """Macros that take the same arguments, by name, for a page that updates itself."""
    module = _TEMPLATES.get_template(template).module
    return {macro: str(getattr(module, macro)(*arguments)).strip() for macro in macros}
