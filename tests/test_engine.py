"""The camera and the typesetter, in this process."""

import numpy as np
import pytest

from costbowl.core.errors import InputError
from costbowl.core.lessons.catalogue import catalogue
from costbowl.core.text.markup import Dialect, literal
from costbowl.scenes.base.rehearsal import Shot, rehearse, scene_class
from costbowl.scenes.base.stage import SAFE
from costbowl.scenes.base.theme import NOT_FOR_TEXT, palette
from costbowl.scenes.engine.canvas import Canvas
from costbowl.scenes.engine.encoder import Planes
from costbowl.scenes.engine.figure import Layer
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.engine.typeset import Typesetter, use_typesetter

from support.family import lesson_of
from support.layout import layout_faults
from support.screen import play


def typesetter(font=None):
    return Typesetter(Dialect(), frozenset(palette("dark")), font)


@pytest.mark.parametrize(
    "clip",
    [
        pytest.param(name, marks=pytest.mark.sweep if name != "BowlDescent" else ())
        for name in catalogue()
    ],
)
def test_repainting_only_the_changes_leaves_nothing_stale(clip):
    entry, lesson = catalogue()[clip], lesson_of("builtin")
    shots = rehearse(scene_class(entry), entry.facts(lesson), lesson.style, (0.3, 0.6, 1.0)).shots
    canvas, planes = Canvas(np.zeros((360, 640, 4), np.uint8), shots[0].backdrop), Planes(640, 360)
    for shot in shots:
        for patch in canvas.show(shot.layers):
            planes.update(patch, patch.of(canvas.pixels).copy())
        # A cached layer is blended in two steps, each of which rounds.
        assert np.abs(canvas.pixels.astype(int) - shot.pixels(640)).max() <= 12
    whole = Planes(640, 360)
    whole.update(canvas.whole, canvas.pixels)
    assert np.array_equal(planes.frame.to_ndarray(), whole.frame.to_ndarray())


@pytest.mark.parametrize(
    ("fault", "draw"),
    [
        ("overlaps", lambda pen: (pen.text("one", (500, 500)), pen.text("two", (520, 510)))),
        ("safe margin", lambda pen: pen.text("edge", (1900, 500))),
        ("leaves its panel", lambda pen: pen.ball((990, 500), 18, "line")),
        ("leaves its panel", lambda pen: pen.star((500, 210), 18)),
        ("is 20.0 px", lambda pen: pen.text("small", (500, 500), 20)),
        ("repeats", lambda pen: [pen.text("1.0", (x, 500), kind="tick:x") for x in (300, 600)]),
    ],
)
def test_the_layout_audit_can_fail(fault, draw):
    use_typesetter(typesetter())
    draw(pen := Pen(palette("dark")))
    panel = SAFE if fault == "safe margin" else Box(200, 200, 1000, 800)
    (found,) = layout_faults(Shot(0, 0, [Layer(0, panel, 1, tuple(pen.marks))], (0, 0, 0, 1)))
    assert fault in found


@pytest.mark.parametrize(
    "header",
    ["<script>", "a --> b", '#read("x")', "cost ($)", "# of items", "_id", "a@b.c", "[[a|b]] \\"],
)
def test_a_header_is_drawn_letter_for_letter(header):
    quoted = header.replace('"', '""')
    screen = play("BowlDescent", f'x,"{quoted}"\n1,2\n2,3\n3,5\n')
    assert f"The dots show y ({header}) against x." in screen.captions[1]
    words = screen.shots[-1].words
    (name,) = [mark.layout for mark in words if mark.layout.text == f"y: {header}"]
    assert len(name.glyphs) == len(f"y:{header}".replace(" ", ""))


@pytest.mark.parametrize("text", ["面积", "سعر", "🙂"])
def test_a_missing_glyph_is_an_error_that_names_the_setting(text):
    with pytest.raises(InputError, match="`font`"):
        typesetter().set(literal(text))


def test_the_lessons_font_draws_what_the_bundled_ones_lack():
    by_name = lesson_of("builtin", 'font = "dejavu sans"').style.font
    by_file = lesson_of("builtin", f'font = "{by_name.path}"').style.font
    assert by_name == by_file
    assert len(typesetter(by_file).set(literal("سعر")).glyphs) == 3


def test_a_fraction_bar_is_the_same_every_time():
    setter = typesetter()
    bars = [setter.set(f"$1/2 + {digit}$").glyphs[2].outline.ink for digit in "123"]
    assert bars[0] == bars[1] == bars[2]
    assert bars[0].height == pytest.approx(0.048, abs=0.001)


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_text_has_wcag_contrast(theme):
    def luminance(colour):
        linear = [
            part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in colour
        ]
        return np.dot(linear, (0.2126, 0.7152, 0.0722)) + 0.05

    colours = palette(theme)
    for role in colours.keys() - NOT_FOR_TEXT:
        for ground in ("background", "panel"):
            dark, light = sorted(map(luminance, (colours[role], colours[ground])))
            assert light / dark >= 4.5, (role, ground)
