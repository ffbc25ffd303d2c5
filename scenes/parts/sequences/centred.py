"""Keeps a side's figures in the middle of the stage, until the other side is needed."""

from collections.abc import Collection
from typing import Any

from manim import Animation, AnimationGroup, Mobject

from costbowl.scenes.base.stage import STAGE
from costbowl.scenes.engine.figure import Figure
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.pose import to_manim


class Centred:
    """Figures that are laid out in a slot, and shifted from it to the middle of the stage."""

    def __init__(self, slot: Box) -> None:
        x, y = slot.middle
        self._shift = to_manim((STAGE.middle[0], y)) - to_manim((x, y))
        self._figures: list[Figure] = []

    def add(self, *figures: Figure) -> None:
        """Shifts these figures to the middle, each once."""
        for figure in figures:
            if figure not in self._figures:
                self._figures.append(figure.shift(self._shift))

    def move_home(self, on_stage: Collection[Mobject], run_time: float) -> Animation:
        """Slides those that are on the stage back to their slot."""
        shown = [each for each in self._figures if each in on_stage]
        slides: list[Any] = [each.animate.shift(-self._shift) for each in shown]
        return AnimationGroup(*slides, run_time=run_time)
