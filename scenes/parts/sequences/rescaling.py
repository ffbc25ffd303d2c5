"""The beat that says how x has been rescaled, and a ruler of u that stays."""

from fractions import Fraction
from typing import Any

from costbowl.core.framing.view import DataView
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import written
from costbowl.scenes.base.clip import Clip
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import between
from costbowl.scenes.engine.knob import stagger
from costbowl.scenes.engine.lettering.typeset import width_of
from costbowl.scenes.engine.pen import DASHED, Pen
from costbowl.scenes.parts.charts.axes import spaced_ticks, widest_label
from costbowl.scenes.parts.charts.labels import ABOVE, LabelPlacer
from costbowl.scenes.parts.charts.plot import DataPlot

say = messages("opening")


def units_caption(view: DataView) -> str:
    """The sentence that says how x is rescaled, and why. A clip that rescales must have one."""
    definition = view.unit_definition
    if view.narrows_the_bowl:
        return say(
            "making_canyon",
            "To get a bowl this long and narrow, we measure @rawx as {definition}.",
            definition=definition,
        )
    return say(
        "rescaling",
        "For easier downhill steps, measure @rawx as {definition}.",
        definition=definition,
    )


def u_ruler(plot: DataPlot) -> list[Figure]:
    """Values of any u, in a row under the file's own ticks. Make it before placing anything."""
    if not plot.view.units.changed:
        return []
    y, room = plot.free_row(), plot.panel.grown(-2)

    def draw(pen: Pen, drawn: float) -> None:
        for u in _round_values(plot):
            half = width_of(text := f"@x = {written(u)}", Size.TICK) / 2
            if room.left + half < (x := plot.x_at(u)) < room.right - half:
                pen.text(text, (x, y), Size.TICK, "slope", kind="tick:u")

    return [Sketch(plot.panel, draw, Layer.AXES)]


def _round_values(plot: DataPlot) -> list[Fraction]:
    """Round values of u, far enough apart to be labelled."""
    ticks = spaced_ticks(plot.x_scale, plot.area.width, widest_label(plot.x_scale) + 165)
    return [u for u, _ in ticks]


def explain_any_rescaling(clip: Clip[Any], plot: DataPlot, caption: str = "") -> None:
    """If the plot's view has a u, plays a beat that defines it and marks its values on the plot."""
    if not plot.view.units.changed:
        return
    ticks = _round_values(plot)
    placer = LabelPlacer(plot.area, size=Size.LABEL)
    labels = [
        placer.place(f"@x = {written(u)}", plot.vertical_at(u)[1], ABOVE, "slope") for u in ticks
    ]

    def draw(pen: Pen, drawn: float) -> None:
        for index, (u, label) in enumerate(zip(ticks, labels, strict=True)):
            share, foot = stagger(drawn, index, len(ticks)), plot.vertical_at(u)[0]
            with pen.faded(4 * share):
                top = foot[0], label.box.bottom
                pen.line([foot, between(foot, top, share)], "slope", 3, DASHED)
                label.draw(pen)

    marks = Sketch(plot.panel, draw, Layer.CALLOUTS)
    shows = say("rescaling_shown", "Upright lines mark values of @x on the plot.")
    with clip.beat(caption or units_caption(plot.view), shows, id="rescaling") as seconds:
        clip.play(marks.reveal(0.85 * seconds))
    clip.remove(marks)
