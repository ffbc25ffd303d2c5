"""Where things go on the frame, and how large their type is."""

from enum import Enum

from costbowl.scenes.engine.geometry import FRAME, Box

SAFE = FRAME.grown(-40)
CAPTION = Box(110, 938, 1810, 1040)
# The title stands above the left of the stage, so the right side may reach higher.
TITLE = Box(70, 44, 900, 124)
RIGHT_PANEL = Box(820, 50, 1870, 924)
# The usual left side: two rows of formulas and read-outs above the data.
LEFT_ROWS = (172.0, 236.0)
READOUTS = Box(74, 206, 830, 266)
LEFT_PLOT = Box(70, 276, 790, 924)

FORMULA_SIZE = 52
TEXT_SIZE = 38
LABEL_SIZE = 32
TICK_SIZE = 28


class Layer(float, Enum):
    """What covers what, from the back to the front. Each serves as a figure's `z_index`."""

    AXES = -2
    BACKDROP = -1
    SHADING = 0
    GUIDES = 1
    SURFACE = 1
    CROWD = 1.5
    LINES = 2
    MEASURES = 2.5
    DOTS = 3
    MARBLE = 4
    POINTERS = 5
    CALLOUTS = 8
    TEXT = 10
    CAPTIONS = 100
