"""The figure audit's eyes: the text that is really on screen, read back as numbers."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

import pytest

from costbowl.core.lessons.catalogue import catalogue
from costbowl.scenes.base.captions import caption_rows
from costbowl.scenes.base.clip import scene_class
from costbowl.scenes.base.rehearsal import rehearse
from costbowl.scenes.engine.lettering.typeset import TYPESETTER

from support import made_up
from support.family import FAMILY, lesson_of, rows_of
from support.labels import watching_labels

_NUMBER = r"(−?\d+(?:,\d{3})*(?:\.\d+)?)(?: × 10([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+))?"
_LOWER = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_RELATION = re.compile(r"((?<!:)=|≈|\b[Aa]bout) [$€£]?")
# A sum or product of numbers and one-letter symbols, such as "0.2x + 2.05" or "(1.5 − 2)² / 4".
_TERM = rf"[−(]*(?:{_NUMBER}[^\W\d]?|[^\W\d])(?![^\W\d²])[)²]*"
_EXPRESSION = re.compile(rf"{_TERM}(?: [+−×·/] {_TERM})*")
# A caption's "about" may round harder than the working.
_FEWEST_DIGITS, _FEWEST_AFTER_ABOUT = 3, 2
_QUICK, _QUICK_CLIPS = ("builtin",), ("BowlDescent", "RSquared")


def family(without=(), also=()):
    """Parametrises a test's `data`. All but the built-in set run only in `make sweep`."""
    marks = {name: () if name in _QUICK else pytest.mark.sweep for name in (*FAMILY, *also)}
    cases = [pytest.param(name, marks=marks[name]) for name in marks if name not in without]
    return pytest.mark.parametrize("data", cases)


def every_clip():
    """Parametrises a test's `clip`. Two run in `make test`, the rest in `make sweep`."""
    marks = {name: () if name in _QUICK_CLIPS else pytest.mark.sweep for name in catalogue()}
    return pytest.mark.parametrize("clip", [pytest.param(n, marks=m) for n, m in marks.items()])


def conventions():
    """Parametrises a test's `settings` by each cost and sign. One runs in `make test`."""
    rows = [
        pytest.param(
            f'cost = "{cost}"\nerror = "{error}"',
            marks=() if (cost, error) == ("sse", "observed-predicted") else pytest.mark.sweep,
            id=f"{cost}-{error}",
        )
        for cost in ("half-mse", "mse", "sse")
        for error in ("predicted-observed", "observed-predicted")
    ]
    return pytest.mark.parametrize("settings", rows)


@dataclass(frozen=True)
class Shown:
    """A number as written: its value, what its last digit is worth, and the sign before it."""

    value: Fraction
    step: Fraction
    relation: str = ""
    fewest: int = _FEWEST_DIGITS

    @staticmethod
    def read(digits, exponent, relation=""):
        """Unless it is exact, the last zeros of 265,000 or of "about 9400" only hold places."""
        fewest = _FEWEST_AFTER_ABOUT if relation == "about" else _FEWEST_DIGITS
        may_round_whole = relation == "about" or (relation != "=" and "," in digits)
        scale = Fraction(10) ** int(exponent.translate(_LOWER) or 0)
        digits = digits.replace(",", "").replace("−", "-")
        places = len(digits.partition(".")[2])
        if may_round_whole and not places:
            spare = digits.lstrip("-")[fewest:]
            places = len(spare.rstrip("0")) - len(spare)
        step = scale / Fraction(10) ** places
        return Shown(Fraction(digits) * scale, step, relation.replace("about", "≈"), fewest)

    def is_true_of(self, exact, among=0):
        """Rounded half away from zero, to enough digits, after "=" if exact and "≈" if not.

        A value written to the places of larger ones needs enough digits of those: `among`.
        """
        exact = Fraction(exact)
        if self.value == exact:
            return self.relation != "≈"
        steps = int(abs(exact) / self.step + Fraction(1, 2))
        is_rounded = self.value == steps * self.step * (1 if exact >= 0 else -1)
        return self.relation != "=" and is_rounded and self._has_digits(among)

    def follows(self, result, among=0):
        """From the operands on screen. They may be rounded, so "≈" is right even for their sum."""
        return self.value == result or self.is_true_of(result, among)

    def is_near(self, approximate, among=0):
        """For an oracle in floats, which can show that a value is inexact, but never exact."""
        miss = abs(float(self.value) - approximate)
        if miss <= 1e-9 * max(abs(approximate), self.step):
            return True
        return self.relation != "=" and miss <= self.step * 0.501 and self._has_digits(among)

    def _has_digits(self, among):
        return max(abs(self.value), abs(among)) >= self.step * 10 ** (self.fewest - 1)


def numbers(text):
    """Each with its relation: "=" binds every number of what follows, "≈" only a lone one."""
    relations = {}
    for sign in _RELATION.finditer(text):
        side = _EXPRESSION.match(text, sign.end())
        if side and (sign[1] == "=" or re.fullmatch(_NUMBER, side[0])):
            relations.update(dict.fromkeys(range(*side.span()), sign[1].lower()))
    found = re.finditer(_NUMBER, text)
    return [Shown.read(*each.groups(""), relations.get(each.start(), "")) for each in found]


def stated(name, text):
    """Each 'name = 1.2' or 'name ≈ 1.1429' in the text."""
    found = re.finditer(rf"(?<![^\W\d]){re.escape(name)} (?=[=≈] {_NUMBER})", text)
    return [numbers(text[each.end() :].partition("\n")[0])[0] for each in found]


def texts_of(shot):
    return [mark.layout.text for mark in shot.words if not mark.kind.startswith("tick")]


def readout(shot, name):
    """The one read-out of this name in a shot, or None. In rescaled units, ask for "wᵤ"."""
    texts = [mark.layout.text for mark in shot.words if mark.kind == "readout"]
    found = [shown for text in texts for shown in stated(name, text)]
    assert len(found) <= 1
    return found[0] if found else None


class Screen:
    """One clip on one dataset. `shots` are the ends of all plays, `moving` their middles."""

    def __init__(self, scene, facts, style, data="", lesson=None):
        with watching_labels() as self.dropped:
            played = rehearse(scene, facts, style, (0.5, 1.0))
        plays = [shot for shot in played.shots if not shot.ends_beat]
        self.data, self.cues, self.beat_ends = data, played.cues, played.beat_ends
        self.first_frame, self.moving, self.shots = played.first_frame, plays[::2], plays[1::2]
        self.captions = [cue.caption for cue in played.cues]
        self.markups = played.captions
        with TYPESETTER.using(played.typesetter):
            self.caption_rows = [len(caption_rows(caption)) for caption in played.captions]
        self.dialect = played.typesetter.dialect
        lesson = lesson or lesson_of("builtin")
        self.cost, self.is_made_up = lesson.settings.cost, lesson.settings.words == made_up.FILE
        self.names = lesson.x_name, lesson.y_name, lesson.x_unit, lesson.y_unit
        self.names += (lesson.with_x2.name, lesson.with_x2.unit) if lesson.with_x2 else ()

    @staticmethod
    def of(clip, lesson, data):
        entry = catalogue()[clip]
        return Screen(scene_class(entry), entry.facts(lesson), lesson.style, data, lesson)

    def index_of(self, name):
        """The index of the beat with this id, less its clip's name, or None."""
        names = [cue.id.partition(".")[2] for cue in self.cues]
        return names.index(name) if name in names else None

    def cue(self, name):
        return self.cues[self._found(name)]

    def end_of(self, name):
        return self.beat_ends[self._found(name)]

    def _found(self, name):
        index = self.index_of(name)
        assert index is not None, [cue.id for cue in self.cues]
        return index

    @property
    def right_choice(self):
        """Of the clip's one question."""
        (ask,) = (cue.ask for cue in self.cues if cue.ask)
        return ask.choices[ask.answer - 1]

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
        return self.rows_under(self.text)

    def rows_under(self, definition):
        """The data in the units that this text defines, or in the file's if it defines none."""
        scaled = rf"\(?x(?: ([−+]) {_NUMBER})?\)?(?: / \(?{_NUMBER})?"
        change = re.search(rf"(?:[uv] =|the steps use) {scaled}", definition)
        if not change:
            return rows_of(self.data)
        sign, origin, origin_power, unit, unit_power = change.groups("")
        origin = Shown.read(origin or "0", origin_power).value * (-1 if sign == "+" else 1)
        unit = Shown.read(unit or "1", unit_power).value
        return [((x - origin) / unit, y) for x, y in rows_of(self.data)]

    @property
    def mark(self):
        """The subscript of w and b for `rows`. Bare, they are always the file's own."""
        return "ᵤ" if "u = " in self.text else "ᵥ" if "v = " in self.text else ""

    def shows(self, exact):
        """Whether the value was on screen, exactly or well rounded."""
        return any(shown.is_true_of(exact) for shown in numbers(self.text))


# Tests run clip by clip and dataset by dataset (grouping.py), so a few are enough to keep.
@lru_cache(maxsize=16)
def _play(clip, data, settings):
    return Screen.of(clip, lesson_of(data, settings), data)


def play(clip, data="builtin", settings=""):
    return _play(clip, data, settings)
