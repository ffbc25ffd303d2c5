"""Each audit, fed a planted fault, and the nearest thing that is no fault."""

from fractions import Fraction

import pytest

from costbowl.core.lessons.catalogue import catalogue
from costbowl.scenes.base.clip import scene_class
from costbowl.scenes.base.stage import SAFE
from costbowl.scenes.engine.figure import Sketch
from costbowl.scenes.engine.geometry import FRAME, Box
from costbowl.scenes.engine.lettering.typeset import width_of

from support.audit import clip_faults, typed_figures
from support.family import CASES, lesson_of, rows_of
from support.screen import Screen, numbers, stated

PANEL = Box(200, 200, 1000, 800)
HERE = 500, 500
ACROSS = [(300, 480), (700, 520)]
PLATE = Box(420, 470, 580, 530)
W = Fraction(8, 7)


def faults_of(*drawings, panel=PANEL, dimmed=1.0):
    """Of a clip of these figures, the first at the bottom and perhaps dimmed."""
    entry, lesson = catalogue()["OneDot"], lesson_of("builtin")

    class Planted(scene_class(entry)):
        def construct(self):
            first, *rest = (Sketch(panel, lambda pen, _, draw=draw: draw(pen)) for draw in drawings)
            with self.beat("One.", shows="A picture."):
                self.play(first.appear(opacity=dimmed), *(each.appear() for each in rest))
            with self.beat("Two.", shows="The same picture."):
                self.wait(20)

    return clip_faults(Screen(Planted, entry.facts(lesson), lesson.style))


def label(pen):
    pen.text("label", HERE)


def line(pen):
    pen.line(ACROSS, "line")


def label_on_a_plate(pen, opacity=0.8):
    pen.box(PLATE, "background", fill_opacity=opacity)
    label(pen)


def labels_that_fit(room):
    def draw(pen):
        for text, y in (("short", 300), ("a much longer label", 400)):
            if width_of(text, 36) < room:
                pen.text(text, (600, y))

    return draw


@pytest.mark.parametrize(
    ("fault", "drawings"),
    [
        ("overlaps 'two'", [label, lambda pen: pen.text("two", (520, 510))]),
        ("safe margin", [lambda pen: pen.text("edge", (1870, 500))]),
        ("leaves its panel", [lambda pen: pen.ball((990, 500), 18, "line")]),
        ("leaves its panel", [lambda pen: pen.star((500, 210), 18)]),
        ("is 33.0 px", [lambda pen: pen.text("small", HERE, 33)]),
        ("is 27.0 px", [lambda pen: pen.text("1", HERE, 27, kind="tick:x")]),
        ("repeats", [lambda pen: [pen.text("1.0", (x, 500), kind="tick:x") for x in (300, 600)]]),
        ("crossed by dot", [lambda pen: pen.discs([(300, 300), HERE], 6, "data", "dot"), label]),
        ("crossed by marble", [label, lambda pen: pen.ball(HERE, 18, "line")]),
        ("crossed by star", [label, lambda pen: pen.star(HERE, 18)]),
        ("crossed by Shape", [line, label]),
        ("crossed by Shape", [label_on_a_plate, line]),
        ("crossed by Shape", [line, lambda pen: label_on_a_plate(pen, 0.3)]),
        ("crossed by Rectangle", [label, lambda pen: pen.box(PLATE.shifted(80, 0), None, "line")]),
        ("hidden by Rectangle", [label, lambda pen: pen.box(PLATE, "background")]),
        ("'a much longer label' is dropped", [labels_that_fit(200)]),
        ("unsightly", [lambda pen: pen.text("3 + −2", HERE)]),
    ],
)
def test_the_layout_audit_finds(fault, drawings):
    assert fault in "\n".join(faults_of(*drawings))


@pytest.mark.parametrize(
    "drawings",
    [
        [line, label_on_a_plate],
        [lambda pen: pen.line(ACROSS, "grid"), label],
        [lambda pen: pen.box(PLATE, "line", "line", fill_opacity=0.3), label],
        [lambda pen: pen.line([(300, 300), (700, 300), (700, 700)], "line"), label],
        [lambda pen: pen.discs([(300, 300), (700, 700)], 6, "data"), label],
        [label, lambda pen: pen.line(ACROSS, "line", kind="strike")],
        [labels_that_fit(600)],
    ],
)
def test_the_layout_audit_passes(drawings):
    assert faults_of(*drawings) == []


def test_text_may_stand_over_what_is_dimmed():
    assert faults_of(line, label, dimmed=0.3) == []


@pytest.mark.parametrize("panel", [FRAME, SAFE, SAFE.inset(bottom=110)])
def test_the_whole_frame_is_no_panel_for_text(panel):
    assert faults_of(label, panel=panel) == ["beat 0: 'label' has the whole frame as its panel"]
    assert faults_of(line, panel=panel) == []


@pytest.mark.parametrize(
    ("text", "exact", "is_true"),
    [
        ("w ≈ 1.1429", W, True),
        ("w ≈ 1.14", W, True),
        ("w = 1.1429", W, False),
        ("w ≈ 1.1428", W, False),
        ("w ≈ 1.1", W, False),
        ("w ≈ 1", W, False),
        ("w ≈ 0", W / 10, False),
        ("w ≈ 0.0000", W / 10**6, False),
        ("w ≈ 1.14 × 10⁻⁶", W / 10**6, True),
        ("w = 1.2", "1.2", True),
        ("w ≈ 1.2", "1.2", False),
        ("w ≈ 0", 0, False),
        ("w = −1.1429", -W, False),
        ("w ≈ 265,000", 265_432, True),
        ("w = 265,000", 265_432, False),
        ("w ≈ 270,000", 265_432, False),
        ("w ≈ 1950", 1948, False),
    ],
)
def test_the_figure_audit_weighs_the_sign_and_the_digits(text, exact, is_true):
    (shown,) = numbers(text)
    assert stated("w", text) == [shown]
    assert shown.is_true_of(exact) == is_true


@pytest.mark.parametrize(
    ("text", "relations"),
    [
        ("ŷ = 0.2x + 2.05", ["=", "="]),
        ("ŷ ≈ 0.2x + 2.0533", ["", ""]),
        ("(1.5 − 2)² = 0.25 after 3 steps", ["", "", "=", ""]),
        ("w = 0.2, b ≈ 2.0533.", ["=", "≈"]),
        ("It is about 1.14.", ["≈"]),
        ("J = half of 2.5", [""]),
    ],
)
def test_a_sign_binds_the_numbers_that_it_speaks_of(text, relations):
    assert [shown.relation for shown in numbers(text)] == relations


@pytest.mark.parametrize(
    ("text", "exact", "is_true"),
    [
        ("about 1.1", W, True),
        ("about 1", W, False),
        ("about 1.2", W, False),
        ("about $9400", 9449, True),
        ("about 9000", 9449, False),
    ],
)
def test_a_caption_may_round_to_two_digits_after_about(text, exact, is_true):
    assert numbers(text)[0].is_true_of(exact) == is_true


def test_an_oracle_in_floats_is_as_strict():
    texts = "≈ 1.1429", "= 1.1429", "≈ 1", "≈ 1.1431"
    assert [numbers(text)[0].is_near(8 / 7) for text in texts] == [True, False, False, False]


def test_a_small_value_may_keep_the_places_of_its_column():
    (shown,) = numbers("≈ 0.0011")
    assert shown.is_true_of(W / 1000, among=W)
    assert not shown.is_true_of(W / 1000, among=W / 500)


def test_a_typed_figure_is_found_in_any_string_but_a_docstring():
    source = '"""Such as 1.5."""\npen.text(f"{name} = 1.14", (0.5, 2))'
    assert typed_figures(source) == [" = 1.14"]


def test_a_case_keeps_its_own_settings_unless_told_otherwise():
    assert all(map(rows_of, CASES))
    assert lesson_of("overshoot").settings.rate == 5
    assert lesson_of("overshoot", "rate = 2").settings.rate == 2


def test_nothing_may_stand_in_the_logos_corner():
    (fault,) = faults_of(lambda pen: pen.disc((1830, 980), 9, "data"), panel=SAFE)
    assert "logo's place" in fault
