"""A lesson's style, as it is on white paper."""

from dataclasses import replace

from costbowl.core.lessons.style import Style
from costbowl.core.lessons.theme import LEAST_CONTRAST, TEXT_ROLES, contrast, palette

_WHITE = "#FFFFFF"


def on_paper(style: Style) -> Style:
    """The style for printing: light, on white, and without captions or logo.

    The teacher's text colours keep their hues. Backgrounds made for a dark theme are dropped.
    """
    own = {role: code for role, code in style.colours if style.theme == "light"}
    own |= {role: _readable(code) for role, code in style.colours if role in TEXT_ROLES}
    colours = tuple(sorted((own | {"background": _WHITE}).items()))
    return replace(style, theme="light", colours=colours, captions="track", logo=None)


def _readable(code: str) -> str:
    """The colour, darkened until it has enough contrast on white."""
    while contrast(palette("light", (("text", code),))["text"], (1, 1, 1)) < LEAST_CONTRAST:
        code = "#" + bytes(part * 15 // 16 for part in bytes.fromhex(code[1:])).hex().upper()
    return code
