"""The documented parts, in one import for a clip's author. Our own clips import only what they use.

`import *` leaves out `Axes`, `Line`, `Paragraph` and `Table`, which would hide Manim's.
Import those by name.
"""

from costbowl.core.errors import ImpossibleClip
from costbowl.core.framing.objective_window import objective_window
from costbowl.core.framing.own_surface import Start
from costbowl.core.framing.view import DataView, descent_view, view_of
from costbowl.core.framing.window import window_of
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.line import Line as Line
from costbowl.core.maths.objective import Objective
from costbowl.core.text.markup import literal
from costbowl.core.text.numbers import Format
from costbowl.scenes.base.clip import Clip, PlainFacts
from costbowl.scenes.base.stage import LEFT_PLOT, MODEL_ROW, READOUTS, RIGHT_PANEL, STAGE, Layer
from costbowl.scenes.engine.figure import Figure, Sketch, appear, vanish
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.knob import Knob
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.engine.pose import to_manim, to_pixels
from costbowl.scenes.parts.charts.axes import Axes as Axes
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.landscape.landscape import Landscape
from costbowl.scenes.parts.sequences.opening import Opening
from costbowl.scenes.parts.sequences.surface_clip import SurfaceClip
from costbowl.scenes.parts.surface.bowl import Bowl
from costbowl.scenes.parts.surface.contour_map import ContourMap
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.legend import LINE_KEY, cost_key, legend
from costbowl.scenes.parts.text.paragraph import Paragraph as Paragraph
from costbowl.scenes.parts.text.readout import Readout, line_readouts, step_counter
from costbowl.scenes.parts.text.table import Table as Table
from costbowl.scenes.parts.text.units_legend import UnitsLegend

# The same class, under the name that released clips import.
RealLine = UnitsLegend

__all__ = [
    "LEFT_PLOT",
    "LINE_KEY",
    "MODEL_ROW",
    "READOUTS",
    "RIGHT_PANEL",
    "STAGE",
    "Bowl",
    "Box",
    "Clip",
    "ContourMap",
    "DataPlot",
    "DataView",
    "Entry",
    "Figure",
    "Format",
    "Formula",
    "Guess",
    "ImpossibleClip",
    "Knob",
    "Landscape",
    "Layer",
    "Lesson",
    "Objective",
    "Opening",
    "Pen",
    "PlainFacts",
    "Readout",
    "RealLine",
    "Sketch",
    "Start",
    "SurfaceClip",
    "UnitsLegend",
    "appear",
    "cost_key",
    "descent_view",
    "legend",
    "line_readouts",
    "literal",
    "objective_window",
    "step_counter",
    "to_manim",
    "to_pixels",
    "vanish",
    "view_of",
    "window_of",
]
