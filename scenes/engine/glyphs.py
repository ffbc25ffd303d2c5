"""Glyph outlines from Typst."""

import re
from dataclasses import dataclass
from typing import NamedTuple
from xml.etree import ElementTree

import cairo
import typst

from costbowl.core.lessons.style import Asset
from costbowl.scenes.engine.geometry import Box

_EM = 100
_FAMILIES = ("New Computer Modern", "New Computer Modern Math", "Libertinus Serif")
_NO_FONT_HAS = "\U0010fffd"
_SVG = "{http://www.w3.org/2000/svg}"
_HREF = "{http://www.w3.org/1999/xlink}href"
_COMMAND = re.compile(r"([A-Za-z])([^A-Za-z]*)")


@dataclass(frozen=True, eq=False)
class Outline:
    """A shape one em high, y down, with its origin on the baseline."""

    path: cairo.Path
    ink: Box


class Placed(NamedTuple):
    """An outline in a compiled piece. `part` is the number of the `part(…)` that holds it, or 0."""

    outline: Outline
    x: float
    y: float
    part: int


class MissingGlyph(Exception):
    pass


def quoted(text: str) -> str:
    """A Typst string: the one form in which text is never evaluated."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


class Foundry:
    """Compiles Typst with the bundled fonts and the lesson's own, never the machine's."""

    def __init__(self, font: Asset | None) -> None:
        folders = [font.path.parent] if font and font.path else []
        fonts = typst.Fonts(include_system_fonts=False, font_paths=folders)
        self._compiler = typst.Compiler(font_paths=fonts, ignore_system_fonts=True)
        families = ", ".join(map(quoted, (*_FAMILIES, font.name) if font else _FAMILIES))
        # A strut far taller than any formula puts the baseline at a known height.
        self._preamble = (
            "#set page(width: auto, height: auto, margin: 0pt, fill: none)\n"
            f"#set text(font: ({families}), fallback: false, size: {_EM}pt, ligatures: false)\n"
            "#let part(n, ..body) = text(fill: rgb(0, 0, n), body.pos().join($,$))\n"
            f"#box(height: {10 * _EM}pt)"
        )
        self._outlines: dict[str, Outline] = {}
        self._scratch = cairo.Context(cairo.ImageSurface(cairo.FORMAT_A8, 1, 1))
        self._scratch.scale(1000, 1000)
        self._tofu: set[Outline] = set()
        self._tofu = {placed.outline for placed in self.cast(f"#{quoted(_NO_FONT_HAS)}")[0]}

    def cast(self, source: str) -> tuple[list[Placed], float]:
        """The outlines of one line of Typst, and its width, in ems."""
        svg = self._compiler.compile((self._preamble + source).encode(), format="svg")
        assert isinstance(svg, bytes)
        page = ElementTree.fromstring(svg)
        for symbol in page.iter(f"{_SVG}symbol"):
            name = symbol.attrib["id"]
            if name not in self._outlines:
                # Coloured emoji come as pictures, not as outlines.
                if symbol[0].tag != f"{_SVG}path":
                    raise MissingGlyph
                self._outlines[name] = self._trace(symbol[0].attrib["d"])
        placed: list[Placed] = []
        self._collect(page, 0, -10 * _EM, placed)
        if any(glyph.outline in self._tofu for glyph in placed):
            raise MissingGlyph
        return placed, float(page.attrib["viewBox"].split()[2]) / _EM

    def _collect(self, node: ElementTree.Element, x: float, y: float, into: list[Placed]) -> None:
        # Typst only ever translates, and flips the glyphs, which `_trace` has done already.
        if transform := node.get("transform"):
            numbers = transform[transform.index("(") + 1 : -1].split()
            right, down = (*numbers, "0")[:2] if transform.startswith("translate") else numbers[4:]
            x, y = x + float(right), y + float(down)
        if node.tag == f"{_SVG}use":
            x, y = x + float(node.get("x", 0)), y - float(node.get("y", 0))
            outline, colour = self._outlines[node.attrib[_HREF][1:]], node.attrib["fill"]
        elif node.tag == f"{_SVG}path":
            outline = self._rule(node.attrib["d"], float(node.attrib["stroke-width"]))
            colour = node.attrib["stroke"]
        else:
            for child in node if node.tag != f"{_SVG}defs" else ():
                self._collect(child, x, y, into)
            return
        into.append(Placed(outline, x / _EM, y / _EM, int(colour[1:], 16)))

    def _rule(self, line: str, thickness: float) -> Outline:
        """A fraction bar or an overline."""
        length = float(line.split()[-1])
        data = f"M 0 {thickness / 2} h {length} v {-thickness} h {-length} Z"
        if data not in self._outlines:
            self._outlines[data] = self._trace(data)
        return self._outlines[data]

    def _trace(self, data: str) -> Outline:
        """Typst writes one absolute move, then relative commands, with y up."""
        pen = self._scratch
        pen.new_path()
        for command, arguments in _COMMAND.findall(data):
            values = [float(value) / _EM for value in arguments.split()]
            if command != "h":
                values[command != "v" :: 2] = [-value for value in values[command != "v" :: 2]]
            match command:
                case "M":
                    pen.move_to(*values)
                case "m":
                    pen.rel_move_to(*values)
                case "l":
                    pen.rel_line_to(*values)
                case "h":
                    pen.rel_line_to(values[0], 0)
                case "v":
                    pen.rel_line_to(0, values[0])
                case "c":
                    pen.rel_curve_to(*values)
                case "q":
                    bend_x, bend_y, x, y = values
                    pull_x, pull_y = bend_x * 2 / 3, bend_y * 2 / 3
                    pen.rel_curve_to(pull_x, pull_y, pull_x + x / 3, pull_y + y / 3, x, y)
                case "Z":
                    pen.close_path()
                case _:
                    raise ValueError(f"Typst wrote an unknown path command: {command}")
        return Outline(pen.copy_path(), Box(*pen.path_extents()))
