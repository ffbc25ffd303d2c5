"""One dot's prediction and error, each in symbols, then in numbers, then as a result."""

from fractions import Fraction

from costbowl.core.framing.view import DataView
from costbowl.core.framing.window import Window
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.line import Line
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import Format, equals_sign, exact_format
from costbowl.scenes.base.stage import Size
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.parts.text.equations import aligned_equations
from costbowl.scenes.parts.text.formula import Formula

say = messages("TwoWorlds")

_MOST_DIGITS = 13


def in_full(*values: Fraction) -> Format:
    """A format that writes these values exactly, within reason."""
    return exact_format(*values, most=_MOST_DIGITS)


def stated(name: str, role: str, value: Fraction) -> str:
    """Markup such as 'slope w = 0.5'."""
    return f"{name} {in_full(value).eq(value, f'{role}_value:{role}')}"


def walked(anchor: Fraction) -> tuple[str, str]:
    """Names for the way across from the anchor to the dot, and for the climb to the line."""
    if not anchor:
        return "@xi", "@w@xi"
    distance = say("distance", "distance")
    return distance, f"@w × [[xi|{distance}]]"


def prediction_working(
    view: DataView, line: Line, plane: Window, dot: Point, panel: Box
) -> list[Formula]:
    """The rows that predict a dot from the plane's two numbers, in the notation's order."""
    anchor, name = plane.anchor, plane.names[1]
    name, height, across = f"({name})" if anchor else name, line(anchor), dot.x - anchor
    h, w, x = (in_full(value) for value in (height, line.w, across))
    relation = equals_sign(h.is_exact(height) and x.is_exact(across))
    climb = f"[[w:slope|{w.factor(line.w)}]] × [[xi|{x.factor(across)}]]"
    symbols = view.digits.in_order(walked(anchor)[1], f"[[b:intercept|{name}]]")
    numbers = view.digits.in_order(climb, f"[[b:intercept|{h.factor(height)}]]")
    return _rows(
        f"@yhati [[is|=]] {' + '.join(symbols)}",
        f"[[is|{relation}]] {' + '.join(numbers)}",
        line(dot.x),
        "line",
        panel,
    )


def error_working(view: DataView, line: Line, dot: Point, panel: Box) -> list[Formula]:
    """The rows that subtract to give a dot's error, in the convention's order."""
    predicted, error = line(dot.x), view.cost.error(line, dot)
    write = in_full(predicted, dot.y, error)
    first, second = (write, write.factor)[:: view.cost.convention.sign]
    difference = view.wording.error(f"[[yhati:line|{first(predicted)}]]", f"[[yi|{second(dot.y)}]]")
    return _rows(
        f"@ei [[is|=]] {view.wording.error('@yhati', '@yi')}",
        f"[[is|{write.relation(predicted, dot.y)}]] {difference}",
        error,
        "gap",
        panel,
    )


def _rows(symbols: str, numbers: str, result: Fraction, role: str, panel: Box) -> list[Formula]:
    write = in_full(result)
    last = f"[[is|{write.relation(result)}]] [[{role}|{write(result)}]]"
    return aligned_equations([symbols, numbers, last], panel.rows(3), Size.LARGE, align=0.3)
