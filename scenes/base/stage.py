"""Where things go on the frame, and how large their type is."""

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
