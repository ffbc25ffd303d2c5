"""The figure audit's eyes: the text that is really on screen, read back as numbers."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

import pytest

from costbowl.core.lessons.catalogue import catalogue
from costbowl.scenes.base.rehearsal import rehearse, scene_class

from support.family import FAMILY, lesson_of, rows_of

_NUMBER = r"(−?\d+(?:,\d{3})*(?:\.\d+)?)(?: × 10([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+))?"
_LOWER = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_QUICK = ("builtin", "years")


def family(without=()):
    """Parametrises a test's `data`. A few sets run in `make test`, the rest in `make sweep`."""
    marks = {name: () if name in _QUICK else pytest.mark.sweep for name in FAMILY}
    cases = [pytest.param(name, marks=marks[name]) for name in FAMILY if name not in without]
    return pytest.mark.parametrize("data", cases)


@dataclass(frozen=True)
class Shown:
    """A number as written: its value, what its last digit is worth, and the sign before it."""

    value: Fraction
    step: Fraction
    relation: str = ""

    @staticmethod
    def read(digits, exponent, relation=""):
        scale = Fraction(10) ** int(exponent.translate(_LOWER) or 0)
        digits = digits.replace(",", "").replace("−", "-")
        places = len(digits.partition(".")[2])
        return Shown(Fraction(digits) * scale, scale / 10**places, relation)

    def is_true_of(self, exact):
        """Rounded half away from zero, and after "=" only if nothing was lost."""
        exact = Fraction(exact)
        if self.relation == "=" or (not self.value and not exact):
            return self.value == exact
        if not self.value and self.step == 1:
            return abs(exact) < Fraction(1, 2)
        steps = int(abs(exact) / self.step + Fraction(1, 2))
        return self.value == steps * self.step * (1 if exact >= 0 else -1)

    def is_near(self, approximate):
        """For an oracle in floats."""
        return abs(float(self.value) - approximate) <= float(self.step) * 0.501


def numbers(text):
    return [Shown.read(*found) for found in re.findall(_NUMBER, text)]


def stated(name, text):
    """Each 'name = 1.2' or 'name ≈ 1.1429' in the text."""
    found = re.findall(rf"(?<![^\W\d]){re.escape(name)} ([=≈]) {_NUMBER}", text)
    return [Shown.read(digits, exponent, relation) for relation, digits, exponent in found]


def texts_of(shot):
    return [mark.layout.text for mark in shot.words if not mark.kind.startswith("tick")]


def readout(shot, name):
    """The one read-out of this name in a shot, or None."""
    texts = [mark.layout.text for mark in shot.words if mark.kind == "readout"]
    found = [shown for text in texts for shown in stated(name, text)]
    assert len(found) <= 1
    return found[0] if found else None


class Screen:
    """One clip on one dataset. `shots` are the ends of all plays, `moving` their middles."""

    def __init__(self, clip, data, settings):
        entry, lesson = catalogue()[clip], lesson_of(data, settings)
        played = rehearse(scene_class(entry), entry.facts(lesson), lesson.style, (0.5, 1.0))
        plays = [shot for shot in played.shots if not shot.ends_beat]
        self.data, self.cues, self.beat_ends = data, played.cues, played.beat_ends
        self.moving, self.shots = plays[::2], plays[1::2]
        self.captions = [cue.caption for cue in played.cues]

    @cached_property
    def text(self):
        """Everything but ticks that stood on screen at some time, one item a line."""
        return "\n".join(dict.fromkeys(text for shot in self.shots for text in texts_of(shot)))

    @property
    def closing_text(self):
        return "\n".join(texts_of(self.shots[-1]))

    @cached_property
    def rows(self):
        """The data in the units that the screen says it is in."""
        change = re.search(rf"u = \(?x(?: ([−+]) {_NUMBER})?\)?(?: / \(?{_NUMBER})?", self.text)
        if not change:
            return rows_of(self.data)
        sign, origin, origin_power, unit, unit_power = change.groups("")
        origin = Shown.read(origin or "0", origin_power).value * (-1 if sign == "+" else 1)
        unit = Shown.read(unit or "1", unit_power).value
        return [((x - origin) / unit, y) for x, y in rows_of(self.data)]

    def shows(self, exact, digits=3):
        """Whether the value was on screen, exactly or rounded to at least so many digits."""
        return any(
            shown.value == exact
            or (shown.is_true_of(exact) and abs(shown.value) >= shown.step * 10 ** (digits - 1))
            for shown in numbers(self.text)
        )


@lru_cache(maxsize=24)
def play(clip, data="builtin", settings=""):
    return Screen(clip, data, settings)
