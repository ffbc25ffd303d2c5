"""The camera and the typesetter, in this process."""

import numpy as np
import pytest
from PIL import ImageFont

from costbowl.core.errors import InputError
from costbowl.core.lessons.theme import TEXT_ROLES, palette
from costbowl.core.text.markup import Dialect, literal
from costbowl.scenes.engine.lettering.glyphs import STROKE_WIDTH
from costbowl.scenes.engine.lettering.typeset import Typesetter

from support.family import lesson_of
from support.screen import play


def typesetter(font=None):
    return Typesetter(Dialect(), frozenset(palette("dark")), font)


@pytest.mark.parametrize(
    "header",
    ["<script>", "a --> b", '#read("x")', "cost ($)", "# of items", "_id", "a@b.c", "[[a|b]] \\"],
)
def test_a_header_is_drawn_letter_for_letter(header):
    quoted = header.replace('"', '""')
    screen = play("BowlDescent", f'x,"{quoted}"\n1,2\n2,3\n3,5\n', "x = 1\ny = 2")
    assert header.removesuffix(" ($)") in screen.captions[0]
    words = screen.shots[-1].words
    (name,) = [mark.layout for mark in words if mark.layout.text == f"y: {header}"]
    assert len(name.glyphs) == len(f"y:{header}".replace(" ", ""))


@pytest.mark.parametrize("text", ["面积", "سعر", "🙂", "किराया"])
def test_a_missing_glyph_is_an_error_that_names_the_setting(text):
    with pytest.raises(InputError, match="`font`"):
        typesetter().set(literal(text))


@pytest.mark.parametrize(
    ("font", "text"), [("Lohit Devanagari", "面积"), ("DejaVu Sans", "किराया")]
)
def test_a_glyph_that_the_lessons_font_lacks_too_is_an_error(font, text):
    with pytest.raises(InputError, match="`font`"):
        typesetter(lesson_of("builtin", f'font = "{font}"').style.font).set(literal(text))


def test_the_lessons_font_draws_what_the_bundled_ones_lack():
    by_name = lesson_of("builtin", 'font = "dejavu sans"').style.font
    by_file = lesson_of("builtin", f'font = "{by_name.path}"').style.font
    assert by_name == by_file
    assert len(typesetter(by_file).set(literal("سعر")).glyphs) == 3


def test_the_lessons_font_comes_first_for_the_users_text_alone():
    font = lesson_of("builtin", 'font = "DejaVu Sans"').style.font
    width = ImageFont.truetype(font.path, 1000).getlength("Price") / 1000
    assert typesetter(font).set(literal("Price")).width == pytest.approx(width, abs=0.005)
    assert typesetter(font).set("Price").width == typesetter().set("Price").width


@pytest.mark.parametrize("mark_up", [literal, str])
def test_hindi_is_shaped(mark_up):
    setter = typesetter(lesson_of("builtin", 'font = "Lohit Devanagari"').style.font)
    # Three characters make one conjunct, and the vowel of "ki" is written before its consonant.
    assert len(setter.set(mark_up("क्ष")).glyphs) == 1
    assert setter.set(mark_up("कि")).glyphs[1].outline is setter.set("क").glyphs[0].outline


@pytest.mark.parametrize("word", ["AVÉ", "Tärzan", "e\u0301te\u0301", "ГАУСС"])
def test_a_word_is_shaped_whole_in_any_script(word):
    setter = typesetter()
    assert setter.set(word).glyphs == setter.set(literal(word)).glyphs


def test_a_new_number_compiles_nothing():
    setter = typesetter()
    setter.set("coût = 1,234,567.890")
    compiled = setter._compile.cache_info().misses
    setter.set("coût = 9,081.72")
    assert setter._compile.cache_info().misses == compiled


def test_a_fraction_bar_is_the_same_every_time():
    setter = typesetter()
    bars = [setter.set(f"$1/2 + {digit}$").glyphs[2].outline.ink for digit in "123"]
    assert bars[0] == bars[1] == bars[2]
    assert bars[0].height == pytest.approx(0.048 + STROKE_WIDTH, abs=0.001)


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_text_has_wcag_contrast(theme):
    def luminance(colour):
        linear = [
            part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in colour
        ]
        return np.dot(linear, (0.2126, 0.7152, 0.0722)) + 0.05

    colours = palette(theme)
    for role in TEXT_ROLES:
        for ground in ("background", "panel"):
            dark, light = sorted(map(luminance, (colours[role], colours[ground])))
            assert light / dark >= 4.5, (role, ground)
