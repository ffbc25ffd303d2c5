"""This folder's templates. Every value is escaped."""

from pathlib import Path

from jinja2 import FileSystemLoader

from costbowl.core.errors import printable
from costbowl.publish.page.rendering import templates

TEMPLATES = Path(__file__).parent / "templates"
_OURS = templates().overlay(loader=FileSystemLoader(TEMPLATES))


def fill(template: str, **values: object) -> bytes:
    return _OURS.get_template(template).render(values).encode()


def for_xml(text: str) -> str:
    """XML has no way to hold control characters, nor these two."""
    return printable(text).translate({0xFFFE: None, 0xFFFF: None})
