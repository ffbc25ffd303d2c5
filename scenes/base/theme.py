"""Colours by role. A quantity has one colour in every picture, formula and caption."""

from fractions import Fraction

from costbowl.core.lessons.settings import Theme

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

NOT_FOR_TEXT = frozenset({"background", "panel", "grid", "low", "middle", "high"})


def colours(theme: Theme) -> dict[str, str]:
    return {role: pair[theme == "light"] for role, pair in _ROLES.items()}


def palette(theme: Theme) -> dict[str, tuple[float, float, float]]:
    return {
        role: (int(code[1:3], 16) / 255, int(code[3:5], 16) / 255, int(code[5:], 16) / 255)
        for role, code in colours(theme).items()
    }


def sign_role(value: Fraction | float) -> str:
    return "positive" if value > 0 else "negative" if value < 0 else "text"
