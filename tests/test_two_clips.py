"""What a clip's figures get from it: its palette, its notation, and the meaning of `@x`."""

from dataclasses import dataclass, fields
from itertools import permutations

import pytest
from manim import tempconfig

from costbowl.core.errors import InputError
from costbowl.core.framing.view import DataView, descent_view, view_of
from costbowl.core.lessons.catalogue import catalogue
from costbowl.core.lessons.theme import palette
from costbowl.scenes.base.clip import Clip, FactsWithView, PlainFacts
from costbowl.scenes.base.rehearsal import rehearse
from costbowl.scenes.base.stage import STAGE
from costbowl.scenes.parts.shapes import card
from costbowl.scenes.parts.text.formula import Formula

from support.family import lesson_of

# A theme, a notation, and how that notation writes the slope.
LOOKS = [("dark", "wb", "w"), ("light", "beta", "β₁")]


class Symbol(Clip):
    def meanwhile(self):
        pass

    def construct(self):
        self.meanwhile()
        # A copy is drawn outside the camera, which has a palette of its own.
        self.add(Formula("@w", STAGE).copy())
        self.tell("A symbol.")

    def shown(self):
        (words,) = (mark for layer in self.layers() for mark in layer.marks if not mark.kind)
        return words.layout.text, words.colours[0][1][:3]


def given(theme, notation):
    lesson = lesson_of("builtin", f'theme = "{theme}"\nnotation = "{notation}"')
    return PlainFacts.of(lesson), lesson.style


@pytest.fixture(autouse=True)
def _no_video():
    size = {"pixel_width": 32, "pixel_height": 18}
    with tempconfig({"dry_run": True, "verbosity": "ERROR", **size}):
        yield


@pytest.mark.parametrize("order", list(permutations(range(2))))
def test_two_clips_made_together_keep_their_own_colours_and_notation(order):
    clips = [Symbol(given=given(theme, notation)) for theme, notation, _ in LOOKS]
    for index in order:
        clips[index].render_or_raise()
    assert [clip.shown() for clip in clips] == [
        (letter, palette(theme)["slope"]) for theme, _, letter in LOOKS
    ]


@pytest.mark.parametrize(("outer", "inner"), list(permutations(LOOKS)))
def test_a_rehearsal_in_the_middle_of_another_clip_disturbs_neither(outer, inner):
    clip, played = Symbol(given=given(*outer[:2])), []
    clip.meanwhile = lambda: played.append(rehearse(Symbol, *given(*inner[:2])))
    clip.render_or_raise()
    assert clip.shown() == (outer[2], palette(outer[0])["slope"])
    (words,) = (mark for mark in played[0].beat_ends[-1].words if not mark.kind)
    assert (words.layout.text, words.colours[0][1][:3]) == (inner[2], palette(inner[0])["slope"])


def test_a_formula_outside_any_clip_says_where_to_make_it():
    clip = Symbol(given=given("light", "beta"))
    with pytest.raises(InputError, match="construct"):
        Formula("@w", STAGE)
    with pytest.raises(InputError, match="palette"):
        card(STAGE).get_center()
    with clip.active():
        assert Formula("@w", STAGE).layout.text == "β₁"


@dataclass(frozen=True)
class OwnFacts:
    view: object


@pytest.mark.parametrize(
    ("facts_of", "letter"),
    [
        (lambda lesson: OwnFacts(descent_view(lesson)), "u"),
        (lambda lesson: OwnFacts(view_of(lesson)), "x"),
        (lambda lesson: OwnFacts("from above"), "x"),
        (lambda lesson: object(), "x"),
    ],
)
def test_x_is_written_u_only_where_the_facts_view_is_rescaled(facts_of, letter):
    lesson = lesson_of("years")
    assert Symbol(given=(facts_of(lesson), lesson.style)).dialect.plain("@x") == letter


@pytest.mark.parametrize("name", catalogue())
def test_facts_that_hold_a_view_call_one_of_them_view(name):
    facts = catalogue()[name].facts(lesson_of("builtin"))
    views = [each for each in fields(facts) if isinstance(getattr(facts, each.name), DataView)]
    assert isinstance(facts, FactsWithView) or not views
