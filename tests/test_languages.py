"""Every clip, and the page, in each of our languages."""

import json
import re

import pytest

from costbowl.core.errors import InputError
from costbowl.core.text.markup import Dialect
from costbowl.core.text.messages import Phrasebook
from costbowl.core.text.speech import spoken
from costbowl.publish.page.pages import pages
from costbowl.scenes.engine.lettering.typeset import Typesetter

from support.audit import clip_faults
from support.family import lesson_of
from support.languages import LINES, OURS, in_english_marks
from support.screen import every_clip, numbers, play

TICK = re.compile(r"−?(\d{1,4}|[1-9]\d{0,2}(,\d{3})+)(\.\d+)?")


def figures(screen, language="en"):
    """A translation may have a word for a small whole number, or the reverse."""
    texts = [screen.text, *screen.captions, *(cue.shows for cue in screen.cues)]
    # Without the English "about", every language's digits are read as they are written.
    shown = numbers(re.sub(r"\b[Aa]bout ", "", in_english_marks("\n".join(texts), language)))
    return {(each.value, each.step) for each in shown if each.step != 1 or abs(each.value) > 12}


@every_clip()
@pytest.mark.parametrize(
    ("data", "language"),
    [
        pytest.param(
            data, each, marks=() if (data, each) == ("builtin", "de") else pytest.mark.sweep
        )
        for data in ("builtin", "prices")
        for each in OURS
    ],
)
def test_clip_is_readable_with_the_figures_of_the_english(clip, data, language):
    screen = play(clip, data, LINES[language])
    faults = clip_faults(screen)
    assert not faults, "\n".join(faults)
    assert figures(screen, language) == figures(play(clip, data))
    words = (mark for shot in screen.shots for mark in shot.words)
    ticks = {mark.layout.text for mark in words if mark.kind.startswith("tick")}
    for tick in ticks:
        for figure in re.findall(r"−?\d[\d.,? ]*\d", in_english_marks(tick, language)):
            assert TICK.fullmatch(figure), tick
    for caption in screen.markups:
        assert not re.search(r"[\d=≈×−+/²%\ue000-\uf8ff]", spoken(caption, screen.dialect))


@pytest.mark.parametrize("markup", ["0.4464", "$0.4464$", "$1/0.4464$"])
def test_a_decimal_comma_has_no_more_room_than_a_point(markup):
    english, german = (
        Typesetter(Dialect(phrasebook=Phrasebook(language)), frozenset(), None).set(markup)
        for language in ("en", "de")
    )
    assert german.width == pytest.approx(english.width, abs=0.01)
    assert [
        a.outline is b.outline for a, b in zip(english.glyphs, german.glyphs, strict=True)
    ].count(False) == 1


def test_chinese_punctuation_keeps_its_full_width():
    style = lesson_of("builtin", LINES["zh"]).style
    assert Typesetter(style.dialect(), frozenset(), style.font).set("线，点。").width == 4


def test_a_word_inside_a_formula_is_drawn_in_the_lessons_font_or_refused():
    style = lesson_of("builtin", LINES["zh"]).style
    with_font, without = (
        Typesetter(style.dialect(), frozenset(), font) for font in (style.font, None)
    )
    word, fraction = (
        {glyph.outline for glyph in with_font.set(markup).glyphs}
        for markup in ("方差", '$"方差"/2$')
    )
    assert len(word & fraction) == 2
    with pytest.raises(InputError, match="cannot draw"):
        without.set('$"方差"/2$')


def test_the_page_has_the_language_and_its_marks():
    page = b"".join(pages(lesson_of("builtin", LINES["de"]), [], []).values()).decode()
    assert '<html lang="de"' in page
    assert "<td>2,45</td>" in page
    assert not re.search("[\ue000-\uf8ff]", page)
    setups = re.findall(r'<script type="application/json"[^>]*>(.*?)</script>', page, re.DOTALL)
    labels = []
    for setup in (each for text in setups for each in json.loads(text)):
        assert setup["marks"]["point"] == ","
        axes = [setup["x"], setup["y"], *(setup["floor"][k] for k in "wb" if "floor" in setup)]
        labels += [label for axis in axes for _, label in axis["ticks"]]
        labels += setup.get("rate_labels", [])
    assert "," in "".join(labels)
    assert "." not in "".join(labels)
