"""Questions, the ids of beats, the teacher's story and the legend."""

import pytest

from costbowl.core.errors import InputError
from costbowl.core.text.messages import messages
from costbowl.publish.manifest import Beat
from costbowl.publish.subtitles import webvtt, with_choices
from costbowl.scenes.kit import (
    LEFT_PLOT,
    LINE_KEY,
    Clip,
    DataPlot,
    Guess,
    Opening,
    PlainFacts,
    cost_key,
    legend,
)

from support.audit import clip_faults
from support.family import lesson_of
from support.screen import Screen, texts_of
from support.teaching import stillness, teaching_faults

say = messages("Test")
CHOICES = ["The same", "A little different", "Very different"]


def quiz(question="Would the slope be the same?", choices=CHOICES, answer=2):
    class Quiz(Clip):
        def construct(self):
            view = self.facts.view
            plot = DataPlot(view, LEFT_PLOT)
            self.add(plot, plot.dots, *legend(LINE_KEY, cost_key(view)))
            with self.beat(f"We have {view.stats.count} dots here, today.", "Dots.") as seconds:
                self.play(plot.line(Guess(view.cost.bottom)).reveal(seconds))
            self.ask(question, choices, answer, id="guess")
            with self.beat(say("outcome", "It differs."), "Dots again.", answers=True):
                self.play(plot.dots.reveal(4))
            self.tell(say("outcome", "It differs."))

    return Quiz


def played(clip, data="builtin", settings=""):
    lesson = lesson_of(data, settings)
    return Screen(clip, PlainFacts.of(lesson), lesson.style, lesson=lesson)


@pytest.mark.parametrize("settings", ["", 'captions = "track"'])
@pytest.mark.parametrize("answer", [2, "A little different"])
def test_a_question_holds_on_its_choices_and_is_answered_only_later(settings, answer):
    screen = played(quiz(answer=answer), settings=settings)
    cue = screen.cue("guess")
    assert (cue.ask.choices, cue.ask.answer) == (tuple(CHOICES), 2)
    assert cue.end - cue.start > 6
    asked, answered = (" ".join(texts_of(screen.end_of(name))) for name in ("guess", "outcome"))
    assert all(text in asked for text in ("Quiz", cue.caption, *CHOICES))
    assert [choice in answered for choice in CHOICES] == [False, True, False]
    assert not any(choice in screen.closing_text for choice in CHOICES)
    assert not [fault for fault in clip_faults(screen) if "lasts" not in fault]
    assert list(teaching_faults(screen)) == []


@pytest.mark.parametrize(
    ("choices", "answer"), [(CHOICES, 0), (CHOICES, 4), (CHOICES, "Other"), (["Yes"], 1), ("ab", 1)]
)
def test_a_question_that_cannot_be_asked_is_refused(choices, answer):
    with pytest.raises(InputError, match="`ask`"):
        played(quiz(choices=choices, answer=answer))


def test_long_choices_are_stacked_whole_and_are_a_fault_in_our_clips():
    choices = [f"{word} would be the answer of someone who had looked" for word in ("One", "Two")]
    screen = played(quiz(choices=choices * 2))
    faults = [fault for fault in clip_faults(screen) if "One" in fault and "leaves" in fault]
    assert not faults
    assert any("cover the stage" in fault for fault in clip_faults(screen))


def test_ids_are_distinct_and_do_not_change_with_the_data():
    ids = ["Quiz.we_have_dots_here", "Quiz.guess", "Quiz.outcome", "Quiz.outcome_2"]
    for data in ("builtin", "years"):
        assert [cue.id for cue in played(quiz(), data).cues] == ids


def test_the_story_is_told_over_the_first_picture_as_plain_text():
    story = "We grew 7 $plants$ @w."
    screen = played(quiz(), settings=f'story = "{story}"')
    assert (screen.cues[0].caption, screen.cues[0].recalls) == (story, ("story",))
    assert any(mark.kind == "dot" for mark in screen.end_of("story").marks)


def test_what_plays_before_any_caption_is_a_beat_under_the_title():
    class Late(Clip, title="Late", question="Why?"):
        def construct(self):
            self.wait(2)
            self.tell("Now.")

    screen = played(Late, settings='story = "Nothing to tell it of."')
    assert [(cue.start, cue.caption) for cue in screen.cues] == [(0, "Late. Why?"), (2, "Now.")]
    assert stillness(screen) == (1, pytest.approx(screen.cues[-1].end))
    assert len(list(teaching_faults(screen))) == 2


def test_transcripts_list_the_choices_and_subtitles_keep_off_them():
    ask = {"choices": ["Yes", "No"], "answer": 2}
    beat = Beat(start=0, end=4, caption="Will it?", ask=ask)
    assert with_choices(beat) == "Will it? (A) Yes (B) No"
    assert "00:00:04.000 line:0\nWill it?" in webvtt([beat])
    assert beat.model_dump(mode="json")["ask"] == ask
    assert "ask" not in Beat(start=0, end=4, caption="It will.").model_dump()


def test_an_opening_introduces_the_dots_the_line_and_its_cost():
    class Mine(Clip):
        def construct(self):
            view = self.facts.view
            Opening(self, DataPlot(view, LEFT_PLOT), Guess(view.cost.bottom)).play()

    lesson = lesson_of("builtin")
    screen = Screen(Mine, PlainFacts.of(lesson), lesson.style)
    assert screen.captions == [
        "A line has slope w and intercept b.",
        "Its cost J is half the mean squared error.",
    ]
    assert "dot" in {mark.kind for mark in screen.first_frame.marks}
    assert {"dot", "line", "gap"} <= {mark.kind for mark in screen.end_of("cost").marks}
