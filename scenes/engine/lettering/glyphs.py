"""Compiles Typst source to the outlines of its glyphs."""

import atexit
import pathlib
import re
from dataclasses import dataclass
from functools import cache
from tempfile import TemporaryDirectory
from typing import NamedTuple
from xml.etree import ElementTree

import cairo
import typst
from svgelements import Close, CubicBezier, Matrix, Move, Path, QuadraticBezier

from costbowl.core.errors import reading_from
from costbowl.core.files import write_atomically
from costbowl.core.lessons.asset import Asset
from costbowl.scenes.engine.geometry import Box

# Outlines are stroked this wide, in ems: Computer Modern's hairlines would vanish at 480p.
STROKE_WIDTH = 0.026
_EM = 100
_MATHS = "New Computer Modern Math"
FAMILIES = ("New Computer Modern", _MATHS, "Libertinus Serif")
# The bundled fonts have Devanagari's letters, but cannot join them.
_UNJOINED = re.compile("[\u0905-\u0939]")
_NO_FONT_HAS = "\U0010fffd"
_SVG = "{http://www.w3.org/2000/svg}"
_HREF = "{http://www.w3.org/1999/xlink}href"


@dataclass(frozen=True, eq=False)
class Outline:
    """A glyph's shape, in ems, with y down and its origin on the baseline."""

    path: cairo.Path
    ink: Box


class PlacedOutline(NamedTuple):
    """An outline and its position. `part` numbers the `part(…)` that holds it, or is 0."""

    outline: Outline
    x: float
    y: float
    part: int


class MissingGlyph(Exception):
    """Raised when no font can draw a character."""


def quoted(text: str) -> str:
    """Quotes text as a Typst string, the one form in which it is never evaluated."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def fonts_with(font: Asset | None) -> typst.Fonts:
    """The bundled fonts and the lesson's own, never the machine's."""
    folders = [_folder_with_only(font).name] if font and font.path else []
    return typst.Fonts(include_system_fonts=False, font_paths=list(folders))


@cache
def _folder_with_only(font: Asset) -> TemporaryDirectory[str]:
    """A folder with a copy of the font, which lasts as long as the process.

    Typst takes whole folders, where a neighbour of the same family could be chosen instead.
    """
    assert font.path
    folder = TemporaryDirectory(prefix="costbowl-font-", ignore_cleanup_errors=True)
    atexit.register(folder.cleanup)
    with reading_from(font.path):
        content = font.path.read_bytes()
    write_atomically(pathlib.Path(folder.name, font.path.name), content)
    return folder


class GlyphCompiler:
    """Compiles Typst to outlines."""

    def __init__(self, font: Asset | None) -> None:
        self._compiler = typst.Compiler(font_paths=fonts_with(font), ignore_system_fonts=True)
        ours, theirs = list(map(quoted, FAMILIES)), [quoted(font.name)] if font else []
        # A strut far taller than any formula puts the baseline at a known height.
        self._preamble = (
            "#set page(width: auto, height: auto, margin: 0pt, fill: none)\n"
            f"#set text(font: ({', '.join(ours + theirs)}), fallback: false, size: {_EM}pt)\n"
            "#set text(ligatures: false)\n"
            # A formula has fonts of its own, and may hold a word.
            f"#show math.equation: set text(font: ({quoted(_MATHS)}, {', '.join(ours + theirs)}))\n"
            "#let part(n, ..body) = text(fill: rgb(0, 0, n), body.pos().join($,$))\n"
            f"#box(height: {10 * _EM}pt)"
        )
        self._theirs_first = f"#set text(font: ({', '.join(theirs + ours)}));"
        self._outlines: dict[str, Outline] = {}
        self._scratch = cairo.Context(cairo.ImageSurface(cairo.FORMAT_A8, 1, 1))
        self._scratch.scale(1000, 1000)
        self._missing_glyphs: set[Outline] = set()
        missing = f"#{quoted(_NO_FONT_HAS)}"
        self._missing_glyphs = {
            placed.outline for placed in self.compile(f"{missing}${missing}$")[0]
        }

    def compile(self, source: str) -> tuple[list[PlacedOutline], float]:
        """Compiles one line of Typst, and returns its outlines and its width, in ems."""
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
        placed: list[PlacedOutline] = []
        self._collect(page, 0, -10 * _EM, placed)
        if any(glyph.outline in self._missing_glyphs for glyph in placed):
            raise MissingGlyph
        return placed, float(page.attrib["viewBox"].split()[2]) / _EM

    def compile_with_lesson_font(self, source: str) -> tuple[list[PlacedOutline], float]:
        """As `compile`, but prefers the lesson's font to the bundled ones."""
        # Only with ours first is a missing character a box that we know.
        self.compile(source)
        if (letter := _UNJOINED.search(source)) and (
            self.compile(letter[0]) == self.compile(self._theirs_first + letter[0])
        ):
            raise MissingGlyph
        return self.compile(self._theirs_first + source)

    def _collect(
        self, node: ElementTree.Element, x: float, y: float, into: list[PlacedOutline]
    ) -> None:
        """Appends to `into` each glyph and rule under an SVG node, with its place and colour."""
        # Typst only ever translates, and flips the glyphs, which `_trace` has done already.
        if transform := node.get("transform"):
            matrix = Matrix(transform)
            x, y = x + matrix.e, y + matrix.f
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
        into.append(PlacedOutline(outline, x / _EM, y / _EM, int(colour[1:], 16)))

    def _rule(self, line: str, thickness: float) -> Outline:
        """The outline of a fraction bar or an overline."""
        length = float(line.split()[-1])
        data = f"M 0 {thickness / 2} h {length} v {-thickness} h {-length} Z"
        if data not in self._outlines:
            self._outlines[data] = self._trace(data)
        return self._outlines[data]

    def _trace(self, data: str) -> Outline:
        """Converts an SVG path to an outline, flipping it, as Typst's have y upward."""
        pen = self._scratch
        pen.new_path()
        for segment in Path(data):
            points = [segment.end]
            if isinstance(segment, CubicBezier):
                points[:0] = segment.control1, segment.control2
            elif isinstance(segment, QuadraticBezier):
                points[:0] = [
                    (end + segment.control * 2) * (1 / 3) for end in (segment.start, segment.end)
                ]
            values = [value / _EM for point in points for value in (point.x, -point.y)]
            if isinstance(segment, Close):
                pen.close_path()
            elif isinstance(segment, Move):
                pen.move_to(*values)
            else:
                (pen.curve_to if len(points) > 1 else pen.line_to)(*values)
        return Outline(pen.copy_path(), Box(*pen.path_extents()).grown(STROKE_WIDTH / 2))
