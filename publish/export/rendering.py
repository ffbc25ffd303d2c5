"""This folder's templates. Every value is escaped."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from costbowl.core.errors import printable

TEMPLATES = Path(__file__).parent / "templates"


def fill(template: str, **values: object) -> bytes:
    return _environment().get_template(template).render(values).encode()


def for_xml(text: str) -> str:
    """XML has no way to hold control characters, nor these two."""
    return printable(text).translate({0xFFFE: None, 0xFFFF: None})


@cache
def _environment() -> Environment:
    return Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
