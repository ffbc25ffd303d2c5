"""Captions, their timing and their wrapping; the order of clips; and the made-up language."""

from dataclasses import replace
from itertools import combinations, product
from types import SimpleNamespace

import pytest

from costbowl.core.errors import InputError, WordsError
from costbowl.core.lessons.catalogue import catalogue, sections_of
from costbowl.core.text.extraction import our_messages
from costbowl.core.text.messages import Phrasebook, messages
from costbowl.core.text.reading_time import reading_time, word_count
from costbowl.publish.manifest import Beat, without_repeats
from costbowl.scenes.base.proofreading import proofread
from costbowl.scenes.base.rehearsal import rehearse
from costbowl.scenes.engine.lettering.typeset import TYPESETTER, typeset
from costbowl.scenes.engine.lettering.wrapping import _gaps, wrapped
from costbowl.scenes.kit import Box, Clip, Formula, Paragraph, PlainFacts

from support.audit import clip_faults
from support.family import SETTINGS, lesson_of
from support.made_up import made_up
from support.screen import Screen

say = messages("Test")
SLOT = Box(200, 200, 700, 400)
LONG = "Each of these words takes its turn on the screen, and none of them is made smaller. " * 3


def clip_of(caption, make=None, shows="A picture."):
    class Trial(Clip, title="Trial"):
        def construct(self):
            with self.beat(caption, shows):
                self.play(make().reveal()) if make else self.wait()

    return Trial


def given(settings=""):
    lesson = lesson_of("builtin", settings)
    return PlainFacts.of(lesson), lesson.style


def faults(clip, settings=""):
    lesson = lesson_of("builtin", settings)
    return "\n".join(clip_faults(Screen(clip, *given(settings), lesson=lesson)))


def test_reading_takes_longer_for_figures_and_counts_ideographs():
    assert reading_time("to be " * 80) == 60
    assert word_count("w ≈ 1,234.5678") == 4
    assert word_count("这条线的代价最小。") == pytest.approx(9 / 1.7)


def test_a_long_caption_is_shown_in_turns_at_full_size():
    clip = clip_of(LONG)
    shots = [shot for shot in rehearse(clip, *given(), (0.9,)).shots if shot.beat == 0]
    rows = [mark for shot in shots for mark in shot.words if mark.kind == "caption"]
    assert {mark.size for mark in rows} == {48}
    assert " ".join(dict.fromkeys(mark.layout.text for mark in rows)).split() == LONG.split()
    assert "its caption needs 4 rows" in faults(clip)


@pytest.mark.parametrize("pace", [0.5, 1.25])
def test_pace_stretches_every_beat(pace):
    clip = clip_of("A caption of some seven or eight words.")
    usual, paced = (rehearse(clip, *given(line)).cues for line in ("", f"pace = {pace}"))
    assert [cue.end * pace for cue in paced] == pytest.approx([cue.end for cue in usual])


def test_an_absurd_pace_is_refused():
    with pytest.raises(InputError, match=r"from 0\.5"):
        given("pace = 80")


def test_wrapping_keeps_colours_formulas_and_equations_whole():
    with TYPESETTER.using(rehearse(clip_of("Sets the type."), *given()).typesetter):
        rows = wrapped("[[slope|one two three four five six]] $a + b + c$ so @w = 12 here", 40, 220)
        layouts = list(map(typeset, rows))
    assert len(rows) > 3
    assert all(layout.width * 40 <= 220 for layout in layouts)
    assert {glyph.role for glyph in layouts[1].glyphs} == {"slope"}
    assert any("$a + b + c$" in row for row in rows)
    assert any("@w = 12" in row for row in rows)
    assert [start for start, _ in _gaps("直线，（最好）的线。")] == [1, 3, 5, 7, 8]


def test_a_paragraph_wraps_in_its_slot_and_never_shrinks_below_reading_size():
    for text, fits in ((LONG[:84], True), (LONG, False)):
        clip = clip_of("Read.", lambda text=text: Paragraph(text, SLOT, 60))
        assert ("leaves its panel" not in faults(clip)) == fits
        assert " px" not in faults(clip)


def test_too_much_text_in_a_frame_is_a_fault():
    assert "glyphs of text" in faults(
        clip_of("Read.", lambda: Paragraph(LONG * 2, Box(100, 200, 1500, 800)))
    )


@pytest.mark.parametrize("key", ["Test.caption", "Test.label", "Test.note"])
def test_only_the_text_that_is_too_long_is_blamed(key):
    class Labelled(Clip):
        def construct(self):
            label = Formula(say("label", "A label"), SLOT)
            note = Paragraph(say("note", "A note"), SLOT.shifted(700, 0))
            with self.beat(say("caption", "A caption.")):
                self.play(label.appear(), note.appear())

    facts, style = given()
    texts = {f"Test.{name}": {"other": "Other words"} for name in ("caption", "label", "note")}
    proofread(Labelled, facts, replace(style, phrasebook=Phrasebook("en", texts, tuple(texts))))
    book = Phrasebook("en", texts | {key: {"other": LONG}}, tuple(texts))
    with pytest.raises(WordsError, match=f'"{key}" is too long'):
        proofread(Labelled, facts, replace(style, phrasebook=book))


def test_a_reminder_is_left_out_only_after_an_earlier_clip_has_shown_it_all():
    def clip(*ideas):
        return SimpleNamespace(
            beats=[
                Beat(
                    start=start, end=9, caption="", teaches=teaches.split(), recalls=recalls.split()
                )
                for start, (teaches, recalls) in enumerate(ideas)
            ]
        )

    first = clip(("line", ""), ("", "line"))
    second = clip(("", ""), ("", "line"), ("", "line cost"), ("bowl", "line"))
    kept = without_repeats([first, second, clip(("", "cost"))])
    assert [[beat.start for beat in beats] for beats in kept] == [[0, 1], [0, 2, 3], []]


def test_numbers_and_sections_come_from_the_order():
    assert [entry.number for entry in catalogue().values()] == list(range(1, len(catalogue()) + 1))
    sections = sections_of(["Mine", "BowlDescent", "OneDot", "Yours", "TwoDots", "UpdateRule"])
    assert [(each.number, each.part, each.names) for each in sections] == [
        (1, 3, ["Mine", "BowlDescent"]),
        (2, 2, ["OneDot", "Yours", "TwoDots"]),
        (3, 3, ["UpdateRule"]),
    ]


def test_recap_joins_the_part_of_the_clip_before_it():
    (section,) = sections_of(["OneDot", "Mine", "Recap"])
    assert (section.part, section.names) == (2, ["OneDot", "Mine", "Recap"])


@pytest.mark.parametrize(
    ("caption", "label", "shows", "found"),
    [
        ("stray", "@w@x", "", "stray"),
        ("@J", "label", "", "label"),
        ("@J", '$sum_i "error"^2$', "", "error"),
        ("@J", "$sum_i sqrt(@x)$", "picture", "picture"),
    ],
)
def test_the_made_up_language_shows_english_left_in_code(caption, label, shows, found):
    clip = clip_of(caption, lambda: Formula(label, SLOT), shows)
    said = [line for line in faults(clip, SETTINGS["made_up"]).split("\n") if "no message" in line]
    assert set(said) == {f"{word!r} is in no message" for word in ("Trial", found)}


def test_the_made_up_language_is_as_long_as_german():
    english = " ".join(message.english["other"] for message in our_messages().values())
    assert 1.2 < len(made_up(english)) / len(english) < 1.4


def test_a_letter_of_another_notation_is_a_fault():
    assert "not in the lesson's notation" in faults(
        clip_of("So J falls."), SETTINGS["theta_mse_own"]
    )
    assert "notation" not in faults(clip_of("So @J falls with @w."), SETTINGS["beta_observed_own"])


def test_any_two_settings_meet_in_some_row():
    lessons = [lesson_of("builtin", lines).settings for lines in SETTINGS.values()]
    rows = [
        (each.notation, each.cost, each.error, each.theme, bool(each.symbols)) for each in lessons
    ]
    for one, other in combinations(zip(*rows, strict=True), 2):
        assert set(zip(one, other, strict=True)) == set(product(one, other))
