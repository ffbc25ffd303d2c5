"""The words of the playgrounds."""

from typing import NamedTuple

from costbowl.core.framing.view import DataView
from costbowl.core.maths.descending.convergence import TOLERANCE
from costbowl.core.text.messages import messages

say = messages(
    "playground",
    share="the percentage of the way down that counts as converged",
    limit='the rate at which descent stops settling, with its sign, such as "≈ 0.411"',
    axis="the name of an axis of the floor",
)


class Heading(NamedTuple):
    """A playground's title, and the task that is set under it."""

    title: str
    task: str


# By the playground's name.
HEADINGS = {
    "one-dot": Heading(
        say("one_dot", "Tilt the line through one dot"),
        say("one_dot_task", "Can you find a slope that makes the cost @J rise above 0?"),
    ),
    "both-knobs": Heading(
        say("both_knobs", "Set the line yourself"),
        say("both_knobs_task", "Make the cost @J as small as you can, then check with the button."),
    ),
    "column": Heading(
        say("column", "Tilt about a stacked column"),
        say(
            "column_task",
            "Watch the residuals and the cost @J as the line turns about the column's mean.",
        ),
    ),
    "drag": Heading(
        say("drag", "Move a dot"),
        say(
            "drag_task",
            "Drag a dot. Which dots swing the best line most, and what lowers @Rsquared?",
        ),
    ),
    "bowl": Heading(
        say("bowl", "Roll the marble"),
        say(
            "bowl_task",
            "Click the surface to drop the marble, or drag to turn it. How high can the learning "
            "rate @alpha go?",
        ),
    ),
}
LABELS = {
    "dots": say("dots", "Dots"),
    "two_dots": say("two_dots", "Two dots"),
    "all_dots": say("all_dots", "All the dots"),
    "slope": say("slope", "Slope"),
    "intercept": say("intercept", "Intercept"),
    "height": say("height", "Height"),
    "rate": say("rate", "Learning rate"),
    "step": say("step", "Step"),
    "dot": say("dot", "Dot"),
    "best": say("best", "Jump to the best fit"),
    "a_best": say("a_best", "Jump to a best fit"),
    "one_step": say("one_step", "One step"),
    "run": say("run", "Run"),
    "pause": say("pause", "Pause"),
    "again": say("again", "Start again"),
    "restore": say("restore", "Put the dots back"),
    "plot": say("plot", "The dots, the line, and the residuals between them"),
    "surface": say("surface", "The cost surface. The arrow keys turn it."),
    "ties": say("ties", "Every @x is the same, so many lines tie for best."),
    "level": say("level", "Every @y is the same, so there is no @Rsquared."),
}


def start_of(axis: str) -> str:
    """The label of the slider that sets the start on this axis."""
    return say("start", "Start: {axis}", axis=axis)


def sample_note(count: int) -> str:
    """The note that only so many of the dots are drawn."""
    return say("sample", "{count} of the dots are drawn; every figure uses all.", count=count)


def states_of_descent(view: DataView) -> dict[str, str]:
    """The status line for each state of a run. The script adds the steps after `converged`."""
    limit = view.cost.stable_limit
    return {
        "ready": say("ready", "Each step moves the marble by −@alpha times the gradient."),
        "bottom": say("bottom", "The marble starts at the bottom, so it has nowhere to roll."),
        "converged": say(
            "converged",
            "Converged: {share}% of the way down. Steps needed:",
            share=100 * (1 - TOLERANCE),
        ),
        "endless": say("endless", "At this very rate the marble bounces for ever."),
        "diverges": say(
            "growing",
            "Diverging: @J grows at every step. The limit is @alpha {limit}.",
            limit=view.digits.eq(limit),
        ),
    }
