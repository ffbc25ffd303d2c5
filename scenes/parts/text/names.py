"""The user's column names, fitted to an axis."""

from textwrap import wrap

from costbowl.core.framing.view import DataView
from costbowl.core.text.markup import literal
from costbowl.scenes.engine.typeset import width_of

_SMALLEST = 25
_MOST_ROWS = 2
_LONGEST_IN_A_CAPTION = 30


def named(symbol: str, name: str, room: float) -> list[str]:
    """Rows of markup such as 'x: Year'. A long name wraps, and an endless one is cut short."""
    if not name:
        return [symbol]
    for width in range(min(len(name), 200), 1, -1):
        first, *rest = map(literal, wrap(name, width, max_lines=_MOST_ROWS, placeholder="…"))
        rows = [f"{symbol}: {first}", *rest]
        if all(width_of(row, _SMALLEST) <= room for row in rows):
            return rows
    return [f"{symbol}: {literal(name[0])}"]


def in_brackets(name: str) -> str:
    """Markup such as ' (Year)', to follow a symbol in a caption."""
    short = wrap(name, _LONGEST_IN_A_CAPTION, max_lines=1, placeholder="…")
    return f" ({literal(short[0])})" if short else ""


def x_name(view: DataView, room: float) -> list[str]:
    """The name, and under a change of units what the axis really measures."""
    room -= width_of(view.x_scale.factor, _SMALLEST) + 20
    if not view.units.changed:
        return named("@x", view.x_name, room)
    if not view.x_name:
        return [view.unit_definition]
    rows = named("@rawx", view.x_name, room)
    together = f"{view.unit_definition},  {rows[0]}"
    if len(rows) == 1 and width_of(together, 30) <= room:
        return [together]
    return [view.unit_definition, *rows]


def y_name(view: DataView, room: float) -> list[str]:
    return named("@y", view.y_name, room - width_of(view.y_scale.factor, _SMALLEST) - 20)
