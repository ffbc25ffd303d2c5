"""Colours by role. A quantity has one colour in every picture, formula and caption."""

from fractions import Fraction
from typing import Literal

from costbowl.core.errors import did_you_mean

Theme = Literal["dark", "light"]
# The teacher's own colours, as pairs such as ("line", "#800020").
OwnColours = tuple[tuple[str, str], ...]
RGB = tuple[float, float, float]

# What WCAG 2 asks of text.
LEAST_CONTRAST = 4.5

_ROLES = {
    # role: (dark, light)
    "background": ("#0E1117", "#FCFBF7"),
    "panel": ("#171C26", "#F1EFE8"),
    "grid": ("#29303D", "#DEDCD4"),
    "axis": ("#8891A3", "#666C78"),
    "muted": ("#AEB6C6", "#535A67"),
    "text": ("#F0F2F6", "#181B21"),
    "data": ("#E9EEFF", "#1F2738"),
    "line": ("#FF8A3D", "#B8440A"),
    "gap": ("#F7D548", "#866500"),
    "warning": ("#FF7070", "#C21F2C"),
    "slope": ("#62C8FF", "#0A63A8"),
    "intercept": ("#F09BE4", "#A3269A"),
    # The slope of a second input.
    "second": ("#B99CFF", "#6A35C2"),
    "cost": ("#8BE3A6", "#12713D"),
    "mean": ("#54DCD0", "#066E70"),
    "spread": ("#D2A8FF", "#7232B8"),
    "rate": ("#BDAEFF", "#5B3FD0"),
    "best": ("#FFFFFF", "#181B21"),
    "positive": ("#8BE3A6", "#12713D"),
    "negative": ("#FF7070", "#C21F2C"),
    "slow": ("#62C8FF", "#0A63A8"),
    # The surface, from its bottom to its rim, and the lines drawn on it.
    "low": ("#283C9C", "#7F9CF0"),
    "middle": ("#178C94", "#6FD0CB"),
    "high": ("#8FCF82", "#D3EDB0"),
    "contour": ("#FFFFFF", "#17424A"),
}

_BACKGROUNDS = ("background", "panel")
TEXT_ROLES = [
    role for role in _ROLES if role not in (*_BACKGROUNDS, "grid", "low", "middle", "high")
]


def colours(theme: Theme, own: OwnColours = ()) -> dict[str, str]:
    """Each role's hex code: the theme's, or the teacher's own."""
    return {role: pair[theme == "light"] for role, pair in _ROLES.items()} | dict(own)


def palette(theme: Theme, own: OwnColours = ()) -> dict[str, RGB]:
    """Each role's red, green and blue, from 0 to 1."""
    return {
        role: (int(code[1:3], 16) / 255, int(code[3:5], 16) / 255, int(code[5:], 16) / 255)
        for role, code in colours(theme, own).items()
    }


def sign_role(value: Fraction | float) -> str:
    """The colour role for a value of this sign."""
    return "positive" if value > 0 else "negative" if value < 0 else "text"


def contrast(one: RGB, other: RGB) -> float:
    """The WCAG 2 contrast ratio of two colours."""
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: RGB) -> float:
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in colour
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def check_colours(theme: Theme, own: OwnColours) -> None:
    """Raises ValueError for an unknown role, or for text with too little contrast."""
    for role, _ in own:
        if role not in _ROLES:
            raise ValueError(f'there is no role "{role}". {did_you_mean(role, _ROLES)}')
    codes, rgb = colours(theme, own), palette(theme, own)
    for ground in _BACKGROUNDS:
        for role in TEXT_ROLES:
            if (ratio := contrast(rgb[role], rgb[ground])) < LEAST_CONTRAST:
                way = "lighter" if _luminance(rgb[ground]) < 0.18 else "darker"
                raise ValueError(
                    f"{role} ({codes[role]}) on the {ground} ({codes[ground]}) has a contrast of "
                    f"{int(ratio * 100) / 100}:1, and text needs {LEAST_CONTRAST}:1. "
                    f"Make {role} {way}, or change the `theme`."
                )
