"""SurfaceClip: what is said of each marble, against known minima and SciPy."""

import math
import re
from pathlib import Path

import numpy as np
import pytest
from scipy.optimize import minimize

import costbowl
from costbowl.core.errors import InputError
from costbowl.scenes.kit import Start, SurfaceClip

from support.audit import clip_faults
from support.family import SETTINGS, lesson_of
from support.screen import Screen

PAGE = Path(__file__).parent.parent / "docs" / "your-own-surface.md"


def valleys(w, b):
    return (w**2 - 1) ** 2 + (b - 1) ** 2 + 0.3 * w


def himmelblau(w, b):
    return (w * w + b - 11) ** 2 + (w + b * b - 7) ** 2


def rosenbrock(w, b):
    return (1 - w) ** 2 + 100 * (b - w * w) ** 2


def saddle(w, b):
    return w * w - b * b


def well(w, b):
    return -np.exp(-8 * (w * w + b * b))


def clip_of(function, *starts, ranges=((-2, 2), (-1, 3))):
    keys = {"w_range": ranges[0], "b_range": ranges[1], "starts": list(starts)}
    return type("Mine", (SurfaceClip,), {**keys, "cost": lambda self, w, b: function(w, b)})


def facts_of(clip):
    return clip.entry.facts(lesson_of("builtin"))


def played(clip, settings=""):
    lesson = lesson_of("builtin", settings)
    return Screen(clip, clip.entry.facts(lesson), lesson.style, lesson=lesson)


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.sweep)


@pytest.mark.parametrize(
    ("function", "start", "outcome"),
    [
        (valleys, Start(1.8, 2.5, 0.02), "OTHER_DIP"),
        (valleys, Start(-0.2, 2.5, 0.05, "adam"), "LOWEST_DIP"),
        (valleys, Start(1.8, 2.5, 0.6), "DIVERGED"),
        (valleys, Start(1.2, 2.5, 0.35), "BOUNCING"),
        (valleys, Start(1.8, 2.5, 1e-6), "UNFINISHED"),
        (rosenbrock, Start(-1.5, 2, 0.0002, "momentum"), "LOWEST_DIP"),
        (rosenbrock, Start(-1.5, 2, 0.0001), "UNFINISHED"),
        (saddle, Start(1.5, 0, 0.05), "SADDLE"),
        (saddle, Start(1.5, 0.01, 0.05), "LEFT"),
        (well, Start(1.8, 2.5, 0.1), "PLATEAU"),
        (lambda w, b: -well(w, b), Start(0, 0, 0.1), "PEAK"),
        (lambda w, b: (w + b - 1) ** 2, Start(1, 2, 0.1), "PLATEAU"),
        (lambda w, b: abs(w) + abs(b - 1), Start(1.003, 2, 0.01), "LOWEST_DIP"),
    ],
)
def test_each_ending_is_named(function, start, outcome):
    facts = facts_of(clip_of(function, start))
    assert facts.endings[0].outcome.name == outcome
    if outcome.endswith("DIP"):
        end = facts.figures["w_1"], facts.figures["b_1"]
        best = minimize(lambda at: function(*at), end, method="Powell", tol=1e-12)
        assert end == pytest.approx(best.x, abs=0.02)
        assert facts.figures["cost_1"] == pytest.approx(function(*end))


def test_himmelblaus_four_published_minima_tie():
    facts = facts_of(clip_of(himmelblau, Start(0, 0, 0.01), ranges=[(-5, 5)] * 2))
    published = [(-3.779310, -3.283186), (-2.805118, 3.131312), (3, 2), (3.584428, -1.848126)]
    found = sorted((float(dip.w), float(dip.b)) for dip in facts.lowest)
    assert np.allclose(found, published, atol=1e-5)


THREE = Start(-1.5, 2, 0.0002), Start(0, 2.8, 0.0002, "momentum"), Start(1.9, -0.9, 0.02, "adam")


@pytest.mark.parametrize(
    ("clip", "settings", "said", "right"),
    [
        (clip_of(valleys, Start(1.8, 2.5, 0.02)), "default", "another dip", "In a higher dip"),
        slow(clip_of(valleys, Start(1.8, 2.5, 0.6)), "theta_light", "diverged", "In no dip"),
        slow(clip_of(saddle, Start(1.5, 0.01, 0.05)), "default", "leaves the", "Out of view"),
        slow(clip_of(rosenbrock, *THREE), "beta_mse_light", "still on its way", "In no dip"),
        slow(clip_of(rosenbrock, *THREE), "made_up", "", ""),
    ],
)
def test_the_clip_is_readable_and_says_what_happened(clip, settings, said, right):
    screen = played(clip, SETTINGS[settings])
    # It has a cost of its own, and is titled after its class.
    excused = ("says what J is", "'Mine' is in no message")
    assert [f for f in clip_faults(screen) if not any(text in f for text in excused)] == []
    assert said in screen.cue("end_1").caption
    assert right in screen.right_choice


@pytest.mark.parametrize(
    ("clip", "message"),
    [
        (clip_of(lambda w, b: math.exp(w), Start(1, 1)), "`cost` raised TypeError"),
        (clip_of(lambda w, b: np.log(w), Start(1, 1)), "NaN or infinity at w = -2, b = -1"),
        (clip_of(lambda w, b: np.sum(w), Start(1, 1)), r"shape \(\), for w and b of shape"),
        (clip_of(lambda w, b: None, Start(1, 1)), "one real number"),
        (clip_of(lambda w, b: w * 1j, Start(1, 1)), "one real number"),
        (clip_of(valleys), "one to three"),
        (clip_of(valleys, *[Start(1, 1)] * 4), "one to three"),
        (clip_of(valleys, (1, 1)), "one to three"),
        (clip_of(valleys, Start(9, 1)), "start 1 is outside"),
        (clip_of(valleys, Start(1, 1, 0)), "`rate` above 0"),
        (clip_of(valleys, Start(1, 1, rule="Adams")), 'Did you mean "adam"'),
        (clip_of(valleys, Start(1, 1), ranges=((2, -2), (0, 1))), "`w_range`"),
        (type("Mine", (SurfaceClip,), {}), "def cost"),
    ],
)
def test_a_fault_is_one_clear_error(clip, message):
    with pytest.raises(InputError, match=f"^Mine: .*{message}"):
        facts_of(clip)


@pytest.mark.sweep
def test_the_manuals_example_renders_from_python(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (source,) = re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)
    Path("valleys.py").write_text(source, encoding="utf-8")
    figures = costbowl.Lesson().clip("valleys.py:TwoValleys", "l").figures
    higher, lower = sorted(np.roots([4, 0, -4, 0.3]))[::-2]
    assert [figures[name] for name in ("w_1", "b_1", "w_2", "b_2")] == pytest.approx(
        [higher, 1, lower, 1], abs=1e-4
    )
