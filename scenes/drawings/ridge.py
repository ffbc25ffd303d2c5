"""How far the penalty has moved the best line."""

from costbowl.scenes.base.stage import Layer
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.surface.bowl import Bowl


def way_so_far(bowl: Bowl, guess: Guess) -> Figure:
    """An arrow on the floor, from where the guess is now to wherever it goes."""
    start = guess.line

    def draw(pen: Pen, drawn: float) -> None:
        pen.ring(bowl.on_floor(start), 8, "text", 3)
        pen.arrow(bowl.on_floor(start), bowl.on_floor(guess.line), "text")

    return Sketch(bowl.panel, draw, Layer.SHADING)
