import sys
from io import BytesIO

import av
import numpy as np
import pptx
import pytest
from PIL import Image

from costbowl.core.errors import MissingLibrary
from costbowl.core.lessons.lesson import load_lesson
from costbowl.core.questions.by_clip import questions_of

from support.exports import CHAPTER, KEPT, TITLE, beeps_in, colour_in, colour_of, export, packets_of
from support.processes import frames_of


@pytest.fixture
def deck(awkward, tmp_path):
    export(awkward, "slides", tmp_path / "deck.pptx")
    return pptx.Presentation(tmp_path / "deck.pptx")


def videos(deck):
    """The slides that play a beat."""
    return [slide for slide in deck.slides if slide.element.xpath(".//a:videoFile")]


def notes_of(slide):
    return slide.notes_slide.notes_text_frame.text


def video_of(slide):
    (key,) = slide.element.xpath(".//a:videoFile/@r:link")
    return BytesIO(slide.part.related_part(key).blob)


def test_each_beat_is_a_slide_with_its_video_poster_and_notes(awkward, deck):
    assert list(map(notes_of, videos(deck))) == KEPT
    built = {
        packet for name in awkward.clips for packet in packets_of(awkward.site / f"{name}.mp4")
    }
    for slide, caption in zip(videos(deck), KEPT, strict=True):
        _, video = slide.shapes
        assert (video.width, video.height) == (deck.slide_width, deck.slide_height)
        assert set(packets_of(video_of(slide))) <= built
        frames = frames_of(video_of(slide))
        assert {colour_of(frame) for frame in frames} == {colour_in(caption)}
        poster = np.asarray(Image.open(BytesIO(video.poster_frame.blob)))
        assert np.abs(poster - frames[0].astype(int)).mean() < 2


def test_a_slide_holds_on_its_beats_very_last_frame_before_the_stage_is_cleared(awkward, deck):
    red = awkward.clips["Zebra"]["beats"][0]
    assert len(packets_of(video_of(deck.slides[1]))) == red["hold"] + 1 - red["frame"]
    frames = frames_of(video_of(deck.slides[1]))
    assert colour_of(frames[-1]) == "Red"
    with av.open(video_of(deck.slides[1])) as file:
        assert [round(each.time * 15) for each in file.decode(video=0)] == list(range(len(frames)))


_RED_TO_BLUE = """
from manim import Square

from costbowl.scenes.kit import Clip


class Change(Clip, title="Change"):
    def construct(self):
        with self.beat("It turns blue."):
            self.add(square := Square(2, color="#FF0000", fill_opacity=1))
            self.play(square.animate.set_color("#0000FF"))
"""


def test_a_poster_is_the_first_frame_so_that_the_ending_never_flashes(unbuilt):
    (unbuilt.start(["mine.py:Change"]).folder / "mine.py").write_text(_RED_TO_BLUE)
    export(unbuilt, "slides", "deck.pptx")
    _, slide = pptx.Presentation(unbuilt.folder / "deck.pptx").slides
    poster = np.asarray(Image.open(BytesIO(slide.shapes[1].poster_frame.blob)))
    assert (colour_of(poster), colour_of(frames_of(video_of(slide))[-1])) == ("Red", "Blue")


def test_a_video_starts_with_its_slide_and_holds(deck):
    for slide in videos(deck):
        find, shape = slide.element.xpath, str(slide.shapes[1].shape_id)
        start = "//p:cTn[p:stCondLst/p:cond/@evt='onBegin']//p:cmd[@cmd='playFrom(0.0)']"
        assert find(f"{start}//p:spTgt/@spid") == [shape]
        assert find("//p:cMediaNode[p:cTn/@fill='hold']//p:spTgt/@spid") == [shape]
        assert not find("//p:cTn[@nodeType='clickEffect'] | //a:hlinkClick")


def test_a_slide_has_its_own_sound(deck):
    assert beeps_in(video_of(deck.slides[-1])) == pytest.approx([0.5], abs=0.05)


def test_titles_sections_and_alt_texts_are_the_teachers_text(deck):
    assert deck.core_properties.title == deck.slides[0].shapes.title.text == TITLE
    assert deck.core_properties.last_modified_by == ""
    assert deck.slides[1].shapes.title.text == f"{CHAPTER} (1 of 2)"
    described = [slide.element.xpath("//p:pic//@descr")[0] for slide in videos(deck)]
    assert described[:2] == ['A "red" <square>.', "Green."]
    sections = deck.element.xpath("//*[local-name()='section']")
    assert [each.get("name") for each in sections] == [CHAPTER, "Mute", "Again"]
    ids = [int(each.get("id")) for section in sections for each in section[0]]
    assert ids == [slide.slide_id for slide in deck.slides]


_ASKING = """
from costbowl.scenes.one_dot import OneDot


class Dot(OneDot):
    def construct(self):
        self.ask("Which?", ["This", "That"], "That")
"""


def test_a_question_has_a_slide_and_its_answer_is_in_the_notes_alone(unbuilt):
    (unbuilt.start(["mine.py:Dot"]).folder / "mine.py").write_text(_ASKING)
    export(unbuilt, "slides", "deck.pptx")
    _, asked, *reviews = pptx.Presentation(unbuilt.folder / "deck.pptx").slides
    assert notes_of(asked) == "Which? (A) This (B) That\nAnswer: B"
    lesson = load_lesson(unbuilt.lesson)
    plain, questions = lesson.style.dialect().plain, questions_of(lesson, "OneDot")
    assert questions
    for slide, question in zip(reviews, questions, strict=True):
        asks, *choices = slide.placeholders[1].text.split("\n")
        assert asks == plain(question.asks)
        assert [each[4:] for each in choices] == [plain(each.text) for each in question.choices]
        answer, explanation = notes_of(slide).split("\n")
        assert plain(question.key.right) in answer and explanation == plain(question.explanation)
        assert not choices or f"({answer[8]}) {plain(question.key.right)}" in choices


def test_without_the_extra_nothing_is_built_and_the_message_names_it(unbuilt, monkeypatch):
    monkeypatch.setitem(sys.modules, "pptx", None)
    with pytest.raises(MissingLibrary, match=r"\[slides\]"):
        export(unbuilt, "slides", "deck.pptx")
    assert not unbuilt.site.exists()
