"""Knobs, the values that change during an animation, with easing and interpolation for them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import fields, is_dataclass
from fractions import Fraction
from typing import Any, Generic, TypeVar

from manim import Animation, Mobject, Scene

T = TypeVar("T")
Easing = Callable[[float], float]
KnobValues = dict["Knob[Any]", object]

# An odd prime, so that a value in mid-motion is never mistaken for an exact decimal.
_SHARE_DENOMINATOR = 1_000_003
_trackers: list[KnobValues] = []


def ease(share: float) -> float:
    """Smootherstep easing: from 0 to 1, slow at both ends."""
    return share * share * share * (10 + share * (6 * share - 15))


def linear(share: float) -> float:
    """No easing: a constant speed."""
    return share


def clamped(share: float) -> float:
    """Limits a share to the range from 0 to 1."""
    return min(1.0, max(0.0, share))


def stagger(progress: float, index: int, count: int, overlap: float = 0.5) -> float:
    """The eased progress of item `index` of `count`, when they start one after another."""
    begins = (1 - overlap) * index / (count - 1) if count > 1 else 0
    return ease(clamped((progress - begins) / (overlap if count > 1 else 1)))


def mix(start: Any, end: Any, share: float) -> Any:
    """Interpolates linearly between two numbers, or two tuples or dataclasses of them."""
    if share == 0:
        return start
    if share == 1 or start == end:
        return end
    if isinstance(start, Fraction):
        exact = Fraction(round(share * _SHARE_DENOMINATOR), _SHARE_DENOMINATOR)
        return start + (end - start) * exact
    if isinstance(start, tuple):
        parts = [mix(first, last, share) for first, last in zip(start, end, strict=True)]
        return type(start)(*parts) if hasattr(start, "_fields") else tuple(parts)
    if is_dataclass(start):
        names = [field.name for field in fields(start)]
        build: Any = type(start)
        return build(*(mix(getattr(start, name), getattr(end, name), share) for name in names))
    return start + (end - start) * share


@contextmanager
def tracking_reads() -> Iterator[KnobValues]:
    """Collects each knob that is read within the block, with the value that it had."""
    _trackers.append({})
    try:
        yield _trackers[-1]
    finally:
        _trackers.pop()


class Knob(Generic[T]):
    """An animatable value, like a `ValueTracker` of any type. Figures that read it follow it."""

    def __init__(self, value: T) -> None:
        self._value = value

    @property
    def value(self) -> T:
        """The current value. A figure that reads it is drawn again when it changes."""
        if _trackers:
            _trackers[-1][self] = self._value
        return self._value

    @value.setter
    def value(self, value: T) -> None:
        self._value = value

    def still_is(self, value: object) -> bool:
        """Whether the value is still this very object. This does not count as a read."""
        return self._value is value

    def to(self, end: T, run_time: float = 1.0, easing: Easing = ease) -> Animation:
        """Animates the value to `end`, from whatever it is when the animation begins."""

        def begin() -> Callable[[float], T]:
            start = self._value
            return lambda share: mix(start, end, share)

        return KnobAnimation(self, begin, run_time, easing)

    def along(
        self, path: Callable[[float], T], run_time: float = 1.0, easing: Easing = ease
    ) -> Animation:
        """Animates the value through path(0) to path(1)."""
        return KnobAnimation(self, lambda: path, run_time, easing)


class KnobAnimation(Animation):
    """Animates a knob. It copies no mobject, which is most of what a stock animation costs."""

    def __init__(
        self,
        knob: Knob[T],
        begin: Callable[[], Callable[[float], T]],
        run_time: float,
        easing: Easing,
        introduces: Mobject | None = None,
    ) -> None:
        super().__init__(introduces, run_time=run_time, rate_func=easing, introducer=True)
        self._knob, self._begin, self._introduces = knob, begin, introduces

    def _setup_scene(self, scene: Scene) -> None:
        if scene is not None and self._introduces is not None:
            scene.add(self._introduces)

    def begin(self) -> None:
        """Works out the knob's path, and sets it to the start."""
        self._path = self._begin()
        self.interpolate(0)

    def interpolate(self, alpha: float) -> None:
        """Sets the knob to its value at this share of the run time."""
        self._knob.value = self._path(float(self.rate_func(min(1.0, float(alpha)))))

    def update_mobjects(self, dt: float) -> None:
        """Does nothing, as there are no copies to update."""

    def finish(self) -> None:
        """Sets the knob to the end of its path."""
        self.interpolate(1)
