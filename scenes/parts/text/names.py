"""The user's column names, fitted to an axis."""

from textwrap import wrap

from costbowl.core.framing.view import DataView
from costbowl.core.text.column_names import could_be_either, from_difference
from costbowl.core.text.markup import literal
from costbowl.core.text.punctuation import labelled
from costbowl.scenes.base.stage import Size
from costbowl.scenes.engine.lettering.typeset import width_of

_MOST_ROWS = 3
# How many shared characters may stand before the place where two names differ.
_LEAD = 10


def axis_name_rows(symbol: str, name: str, room: float, other: str = "") -> list[str]:
    """Rows of markup such as 'x: Year'. A long name wraps, and an endless one is cut short.

    What tells it from the `other` axis's name is kept.
    """
    if not name:
        return [symbol]
    for width in range(min(len(name), 200), 1, -1):
        lines = _wrapped(name, width)
        if lines[-1].endswith("…") and could_be_either(
            _squeezed(*lines), _squeezed(name), _squeezed(other)
        ):
            lines = _wrapped(from_difference(name, other, min(_LEAD, width)), width)
        first, *rest = map(literal, lines)
        rows = [labelled(symbol, first), *rest]
        if all(width_of(row, Size.LABEL) <= room for row in rows):
            return rows
    return [labelled(symbol, literal(name[0]))]


def _wrapped(name: str, width: int) -> list[str]:
    return wrap(name, width, max_lines=_MOST_ROWS, placeholder="…")


def _squeezed(*texts: str) -> str:
    """The texts joined with no spaces, as a row may end between words or within one."""
    return "".join(texts).replace(" ", "")


def x_name(view: DataView, room: float) -> list[str]:
    """The rows of the x axis's name, in so many pixels."""
    room -= width_of(view.original_x_scale.factor, Size.LABEL) + 20
    return axis_name_rows("@rawx", view.x_name, room, view.y_name)


def y_name(view: DataView, room: float, symbol: str = "@y") -> list[str]:
    """The rows of the y axis's name, in so many pixels."""
    room -= width_of(view.y_scale.factor, Size.LABEL) + 20
    return axis_name_rows(symbol, view.y_name, room, view.x_name)
