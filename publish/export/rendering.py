"""Renders the exports' XML and HTML templates. Every value is escaped."""

from pathlib import Path

from jinja2 import FileSystemLoader

from costbowl.core.errors import printable
from costbowl.publish.page.rendering import templates

TEMPLATES = Path(__file__).parent / "templates"
_ENVIRONMENT = templates().overlay(loader=FileSystemLoader(TEMPLATES))


def render_template(template: str, **values: object) -> bytes:
    """The named template with these values, as UTF-8."""
    return _ENVIRONMENT.get_template(template).render(values).encode()


def for_xml(text: str) -> str:
    """The text without what XML cannot hold: control characters, U+FFFE and U+FFFF."""
    return printable(text).translate({0xFFFE: None, 0xFFFF: None})
