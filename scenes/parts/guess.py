"""The one moving line. Every view reads it, so the views cannot disagree."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from manim import Animation

from costbowl.core.maths.descending.run import Run
from costbowl.core.maths.line import Line
from costbowl.scenes.engine.knob import Easing, Knob, KnobAnimation, ease, linear, mix


class _State(NamedTuple):
    """Where the guess is drawn, what its read-outs say, and how far along a run it is."""

    line: Line
    reported: Line
    run: Run | None = None
    position: float = 0


class Guess:
    """The current line, which can be moved freely or stepped along a run of descent."""

    def __init__(self, line: Line) -> None:
        self._state = Knob(_State(line, line))

    @property
    def line(self) -> Line:
        """The line as it is drawn now, which may be between two steps."""
        return self._state.value.line

    @property
    def reported(self) -> Line:
        """The line that read-outs show: in a descent, that of the last whole step."""
        return self._state.value.reported

    @property
    def run(self) -> Run | None:
        """The run that it is following, or None if it moves freely."""
        return self._state.value.run

    @property
    def position(self) -> float:
        """How many steps of the run are done, with the fraction of the current one."""
        return self._state.value.position

    @property
    def step(self) -> int:
        """How many whole steps of the run are done."""
        return int(self.position)

    def place(self, line: Line) -> None:
        """Jumps to this line, with no animation, and leaves any run."""
        self._state.value = _State(line, line)

    def move_to(self, line: Line, run_time: float = 1.2, easing: Easing = ease) -> Animation:
        """Animates it to this line, and leaves any run."""

        def begin() -> Callable[[float], _State]:
            start = self.line
            return lambda share: _free(mix(start, line, share))

        return KnobAnimation(self._state, begin, run_time, easing)

    def along(
        self, path: Callable[[float], Line], run_time: float = 1.2, easing: Easing = ease
    ) -> Animation:
        """Animates it through the lines path(0) to path(1), and leaves any run."""
        return self._state.along(lambda share: _free(path(share)), run_time, easing)

    def start(self, run: Run) -> None:
        """Puts it at step 0 of the run. Trails are drawn from here on."""
        self._state.value = _on(run, 0)

    def hop(self, run_time: float = 0.8) -> Animation:
        """Animates the next step of the run, easing in and out."""
        return self._roll(lambda start, share: int(start) + share, run_time, ease)

    def roll_to(self, step: int, run_time: float, quicken: bool = True) -> Animation:
        """Animates the run up to this step, or its last: ever faster, or at a steady pace."""

        def position(start: float, share: float) -> float:
            if share == 1:
                return step
            if quicken:
                return float((start + 1) * ((step + 1) / (start + 1)) ** share - 1)
            return start + (step - start) * share

        return self._roll(position, run_time, linear)

    def roll_along(self, position: Callable[[float], float], run_time: float) -> Animation:
        """Animates the run from position(0) to position(1), which count steps and fractions."""
        return self._roll(lambda start, share: position(share), run_time, linear)

    def _roll(
        self, position: Callable[[float, float], float], run_time: float, easing: Easing
    ) -> Animation:
        def begin() -> Callable[[float], _State]:
            run, start = self.run, self.position
            assert run, "Call start(run) first"
            return lambda share: _on(run, max(start, position(start, share)))

        return KnobAnimation(self._state, begin, run_time, easing)


def _free(line: Line) -> _State:
    return _State(line, line)


# A hop lasts many frames.
_line_at = lru_cache(maxsize=16)(Run.__getitem__)


def _on(run: Run, position: float) -> _State:
    position = min(position, run.steps)
    step = int(position)
    reached = _line_at(run, step)
    line = mix(reached, _line_at(run, step + 1), position - step) if position > step else reached
    return _State(line, reached, run, position)
