"""Renders the HTML templates, with markup in the lesson's dialect and inline scripts and styles."""

import re
from base64 import b64encode
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, pass_context
from jinja2.runtime import Context
from markupsafe import Markup, escape

from costbowl.core.text.markup import Dialect, TokenKind

_HERE = Path(__file__).parent
_IMPORT = re.compile(r'(?m)^import \{[^}]*\} from "(.+)";\n')


def data_url(kind: str, content: bytes) -> str:
    """A `data:` URL of this MIME type and content."""
    return f"data:{kind};base64,{b64encode(content).decode()}"


def render(template: str, **values: object) -> str:
    """Renders a template. The values must include `dialect`, for the filters `html` and `plain`."""
    return templates().get_template(template).render(values) + "\n"


@cache
def script(*modules: str) -> Markup:
    """Bundles these JavaScript modules and all that they import into one script.

    From file://, a browser imports nothing. They share one scope, so no two may have a name in
    common at their top level.
    """
    sources: dict[Path, str] = {}

    def gather(path: Path) -> None:
        if path not in sources:
            text = path.read_text("utf-8")
            for imported in _IMPORT.findall(text):
                gather((path.parent / imported).resolve())
            sources[path] = re.sub(r"(?m)^export ", "", _IMPORT.sub("", text))

    for module in modules:
        gather((_HERE / "scripts" / f"{module}.js").resolve())
    return Markup("\n".join(sources.values()))


@cache
def _styles(*names: str) -> Markup:
    return Markup("\n".join((_HERE / f"styles/{name}.css").read_text("utf-8") for name in names))


@cache
def templates() -> Environment:
    """The Jinja environment of the pages, which escapes every value."""
    environment = Environment(
        loader=FileSystemLoader(_HERE / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {"html": _html, "plain": _plain}
    environment.globals |= {"script": script, "styles": _styles}
    return environment


@pass_context
def _plain(context: Context, markup: str) -> str:
    dialect: Dialect = context["dialect"]
    return dialect.plain(markup)


@pass_context
def _html(context: Context, markup: str, dialect: Dialect | None = None) -> Markup:
    """Converts markup to escaped HTML, with a class for each colour role."""
    dialect = dialect or context["dialect"]
    pieces = []
    for kind, value in dialect.tokens(markup):
        if kind is TokenKind.SYMBOL:
            symbol = dialect.symbol(value)
            text = escape(symbol.plain).replace("hθ", Markup("h<sub>θ</sub>"))
            pieces.append(Markup('<var class="in-{}">{}</var>').format(symbol.role or "text", text))
        elif kind is TokenKind.OPEN:
            pieces.append(Markup('<span class="in-{}">').format(value.rpartition(":")[2]))
        elif kind is TokenKind.CLOSE:
            pieces.append(Markup("</span>"))
        elif kind is not TokenKind.MATH:
            # A symbol, its sign and its value stay on one line.
            pieces.append(escape(re.sub(" ([=≈]) ", "\u00a0\\1\u00a0", value)))
    return Markup().join(pieces)
