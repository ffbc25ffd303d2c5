"""Values that change during an animation, and who is watching them."""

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
    return share * share * share * (10 + share * (6 * share - 15))


def linear(share: float) -> float:
    return share


def clamped(share: float) -> float:
    return min(1.0, max(0.0, share))


def stagger(progress: float, index: int, count: int, overlap: float = 0.5) -> float:
    """How far item `index` of `count` has come, when they set off one after another."""
    begins = (1 - overlap) * index / (count - 1) if count > 1 else 0
    return ease(clamped((progress - begins) / (overlap if count > 1 else 1)))


def mix(start: Any, end: Any, share: float) -> Any:
    """Part of the way from start to end: numbers, and tuples and dataclasses of them."""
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
    """Collects every knob read meanwhile, so a figure is drawn again only when one has turned."""
    _trackers.append({})
    try:
        yield _trackers[-1]
    finally:
        _trackers.pop()


class Knob(Generic[T]):
    """One moving value. Anything that changes during a `play` must be a knob."""

    def __init__(self, value: T) -> None:
        self._value = value

    @property
    def value(self) -> T:
        if _trackers:
            _trackers[-1][self] = self._value
        return self._value

    @value.setter
    def value(self, value: T) -> None:
        self._value = value

    def still_is(self, value: object) -> bool:
        return self._value is value

    def to(self, end: T, run_time: float = 1.0, easing: Easing = ease) -> Animation:
        """Turns from wherever it is when the animation begins."""

        def begin() -> Callable[[float], T]:
            start = self._value
            return lambda share: mix(start, end, share)

        return KnobAnimation(self, begin, run_time, easing)

    def along(
        self, path: Callable[[float], T], run_time: float = 1.0, easing: Easing = ease
    ) -> Animation:
        """Takes the values of path(0) to path(1)."""
        return KnobAnimation(self, lambda: path, run_time, easing)


class KnobAnimation(Animation):
    """Moves a knob. It copies no mobject, which is most of what a stock animation costs."""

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
        self._path = self._begin()
        self.interpolate(0)

    def interpolate(self, alpha: float) -> None:
        self._knob.value = self._path(float(self.rate_func(min(1.0, float(alpha)))))

    def update_mobjects(self, dt: float) -> None:
        pass

    def finish(self) -> None:
        self.interpolate(1)
