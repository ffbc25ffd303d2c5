"""The user's column names, fitted to an axis or a caption."""

import re
from textwrap import wrap

from costbowl.core.framing.view import DataView
from costbowl.core.text.markup import literal
from costbowl.core.text.punctuation import labelled
from costbowl.scenes.base.stage import Size
from costbowl.scenes.engine.lettering.typeset import width_of

_MOST_ROWS = 3
_LONGEST_IN_A_CAPTION = 30
_MOST_LENT = 15
_UNIT = re.compile(r"\s*[(\[][^()\[\]]{1,14}[)\]]$")
_OPEN_BRACKET = re.compile(r"(?<=\S)\s*[(\[][^()\[\]]*…$")


def axis_name_rows(symbol: str, name: str, room: float) -> list[str]:
    """An axis's name as rows of markup, such as 'x: Year'. A long one wraps, or is cut short."""
    if not name:
        return [symbol]
    for width in range(min(len(name), 200), 1, -1):
        first, *rest = map(literal, wrap(name, width, max_lines=_MOST_ROWS, placeholder="…"))
        rows = [labelled(symbol, first), *rest]
        if all(width_of(row, Size.LABEL) <= room for row in rows):
            return rows
    return [labelled(symbol, literal(name[0]))]


def in_a_caption(name: str, longest: int = _LONGEST_IN_A_CAPTION) -> str:
    """Markup of the name, empty if it is. A long one is cut short, but keeps a closing "(unit)"."""
    unit = found[0] if (found := _UNIT.search(name)) else ""
    head, room = name.removesuffix(unit), longest - len(unit)
    words = "".join(wrap(head, room, max_lines=1, placeholder="…"))
    # One long word leaves nothing but the ellipsis.
    short = f"{head[: room - 1]}…" if words == "…" else words
    return literal(_OPEN_BRACKET.sub("", short) + unit) if name else ""


def caption_names(view: DataView) -> tuple[str, str]:
    """What a caption calls the two columns: their names, or else their symbols.

    x gets some of the room that y leaves, as a date's unit is long.
    """
    spare = min(max(0, _LONGEST_IN_A_CAPTION - len(view.y_name)), _MOST_LENT)
    x = in_a_caption(view.x_name, _LONGEST_IN_A_CAPTION + spare)
    return x or "@rawx", in_a_caption(view.y_name) or "@y"


def x_name(view: DataView, room: float) -> list[str]:
    """The rows of markup that name the view's x axis, within this width."""
    room -= width_of(view.original_x_scale.factor, Size.LABEL) + 20
    return axis_name_rows("@rawx", view.x_name, room)


def y_name(view: DataView, room: float, symbol: str = "@y") -> list[str]:
    """The rows of markup that name the view's y axis, within this width."""
    return axis_name_rows(
        symbol, view.y_name, room - width_of(view.y_scale.factor, Size.LABEL) - 20
    )
