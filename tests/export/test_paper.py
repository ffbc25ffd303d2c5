"""The handout and stills, read back by PDFium."""

from collections import deque
from io import BytesIO
from xml.etree import ElementTree

import av
import numpy as np
import pptx
import pypdfium2
import pytest
import typst
from PIL import Image

from costbowl.core.errors import InputError
from costbowl.core.homework.variants import variants_of
from costbowl.core.lessons.catalogue import catalogue
from costbowl.core.lessons.lesson import find_inputs, load_lesson
from costbowl.core.lessons.style import Style
from costbowl.core.lessons.theme import contrast, palette
from costbowl.core.notes.key_beats import key_beats
from costbowl.core.questions.by_clip import questions_for
from costbowl.core.text.markup import Dialect
from costbowl.core.text.messages import messages
from costbowl.publish.build.request import Request
from costbowl.publish.export import handout
from costbowl.publish.export.built_lesson import BuiltLesson
from costbowl.publish.export.paper import on_paper
from costbowl.publish.export.passages import KeyPictures, printed_caption
from costbowl.publish.snapshot import Snapshot
from costbowl.scenes.base.cue import Cue

from support import made_up
from support.exports import CAPTION, CHAPTER, TITLE, colour_of, command, export
from support.pages import records
from support.screen import every_clip, play
from support.site import Course, short_course


def texts_of(pdf):
    return [
        " ".join(page.get_textpage().get_text_range().split())
        for page in pypdfium2.PdfDocument(pdf)
    ]


def pixels_of(path, scale=2):
    if path.suffix == ".pdf":
        picture = pypdfium2.PdfDocument(path)[0].render(scale).to_pil()
    elif path.suffix == ".svg":
        page = path.with_suffix(".typ")
        page.write_text(
            f'#set page(width: 960pt, height: auto, margin: 0%)\n#image("{path.name}", width: 100%)'
        )
        picture = Image.open(BytesIO(typst.compile(page, format="png", ppi=72 * scale)))
    else:
        picture = Image.open(path)
    return np.asarray(picture.convert("RGB")).astype(int)


def has(pixels, colour):
    return (np.abs(pixels - colour).max(axis=2) < 8).sum() > 100


def test_the_handout_follows_the_teachers_order_words_clips_and_logo(awkward, tmp_path):
    export(awkward, "handout", pdf := tmp_path / "handout.pdf")
    text = " ".join(texts_of(pdf))
    places = [text.index(words) for words in (TITLE, CHAPTER, CAPTION, "Mute", "Again", "Blue.")]
    assert places == sorted(places)
    assert "Yellow" not in text
    page = pixels_of(pdf, 1)
    assert has(page, (255, 0, 255)) and has(page, (255, 0, 0))
    assert (page == 255).all(axis=2).mean() > 0.8


def test_pictures_are_vectors_and_answers_are_on_the_last_page_alone(course):
    export(course, "handout", "handout.pdf")
    *pages, last = texts_of(course.folder / "handout.pdf")
    lesson = load_lesson(course.lesson)
    questions = questions_for(lesson, course.clips)
    assert questions and last.startswith("Answers")
    (variant,) = variants_of(lesson, 1, course.clips)
    for number, question in enumerate([*questions, *variant.questions], 1):
        asks = lesson.style.dialect().plain(question.asks).split()[0]
        assert f"{number}. {asks}" in " ".join(pages)
        right = [each.text for each in question.choices]
        answer = "ABCDEF"[right.index(question.key.right)] if right else question.key.right
        assert f"{number}. {answer}" in last
    export(course, "handout", "bare.pdf", "--no-answers")
    assert texts_of(course.folder / "bare.pdf") == pages
    document = pypdfium2.PdfDocument(course.folder / "handout.pdf")
    kinds = [each.type for page in document for each in page.get_objects()]
    assert kinds.count(pypdfium2.raw.FPDF_PAGEOBJ_PATH) > 20 * kinds.count(
        pypdfium2.raw.FPDF_PAGEOBJ_IMAGE
    )


def test_no_answers_is_refused_where_it_would_do_nothing(unbuilt):
    with pytest.raises(InputError, match="is for a handout"):
        export(unbuilt, "slides", "deck.pptx", "--no-answers")


def test_a_skipped_beat_stays_out_and_a_reworded_one_is_printed(unbuilt):
    course = unbuilt.start(["OneDot"], settings='words = "words.toml"\nskip = ["OneDot.tie"]')
    (course.folder / "words.toml").write_text(
        'format = 1\n[OneDot]\ntie = "Gone."\nheights = "Watch my own words."\n'
        '[notes]\none_dot = "My own note."'
    )
    export(course, "handout", "handout.pdf")
    text = " ".join(texts_of(course.folder / "handout.pdf"))
    assert "Watch my own words." in text and "My own note." in text and "Gone." not in text


@every_clip()
def test_each_key_beat_exists_and_can_be_printed(clip):
    screen = play(clip)
    printable = {
        cue.id
        for cue, caption in zip(screen.cues, screen.markups, strict=True)
        if printed_caption(caption, cue, screen.dialect) and not cue.ask and not cue.recalls
    }
    assert key_beats(clip) <= printable and 2 <= len(key_beats(clip)) <= 3


def test_our_own_caption_is_left_out_if_it_needs_the_picture_to_move():
    cue, say = Cue("Clip.beat", 0, 1, "", ""), messages("Clip")
    assert printed_caption(say("bar", "Watch the bar shrink."), cue, Dialect()) == ""
    assert printed_caption(still := say("bar", "The bar is shorter."), cue, Dialect()) == still


@pytest.mark.parametrize(
    ("settings", "factor"),
    [
        ("", "𝐽=12𝑚∑𝑒2"),
        ('notation = "beta"\ncost = "mse"\nerror = "observed-predicted"', "=−2𝑛∑𝑒𝑥"),
        pytest.param('notation = "theta"\ncost = "sse"', "=2∑𝑒𝑥", marks=pytest.mark.sweep),
    ],
)
def test_every_clips_notes_are_set_and_all_formulas_fit_one_page(
    tmp_path, monkeypatch, settings, factor
):
    (tmp_path / "lesson.toml").write_text(settings)
    snapshot = Snapshot(*find_inputs(tmp_path / "lesson.toml"))
    built = BuiltLesson(
        Request(snapshot, tmp_path, [], None, 1, False), None, records(*catalogue())
    )
    undrawn = dict.fromkeys(catalogue(), KeyPictures([], Dialect()))
    monkeypatch.setattr(handout, "_draw", lambda *_: undrawn)
    handout.write(built, tmp_path / "handout.pdf")
    pages = texts_of(tmp_path / "handout.pdf")
    (at,) = (at for at, page in enumerate(pages) if page.startswith("Formulas"))
    assert " ".join(pages[:at]).count("The point") == len(catalogue())
    assert "Log loss" in pages[at] and pages[at + 1].startswith("Check yourself")
    assert factor in pages[at].replace(" ", "")


def test_a_title_that_no_font_can_draw_is_refused(awkward, tmp_path):
    lesson = awkward.folder / "thai.toml"
    lesson.write_text(awkward.lesson.read_text("utf-8").replace(TITLE, "ก"), "utf-8")
    with pytest.raises(InputError, match=r"U\+0E01.*`font`"):
        export(awkward, "handout", tmp_path / "handout.pdf", lesson, "--only", "Mute")
    assert list(tmp_path.iterdir()) == []


def test_colours_for_a_dark_screen_are_readable_on_paper_and_keep_their_hue():
    paper = on_paper(
        Style(colours=(("background", "#000000"), ("line", "#FFAAAA"), ("panel", "#111111")))
    )
    rgb = palette(paper.theme, paper.colours)
    assert rgb["background"] == (1, 1, 1) and min(rgb["panel"]) > 0.8
    assert contrast(rgb["line"], (1, 1, 1)) >= 4.5 and rgb["line"][0] > 1.3 * rgb["line"][1]


def test_a_still_is_any_beat_and_needs_no_site(awkward, tmp_path):
    for args, colour in ((["--beat", 1], "Red"), ([], "Green"), (["--beat", 0], None)):
        command(awkward, "still", "Zebra", "-o", tmp_path / "still.png", *args)
        assert colour_of(pixels := pixels_of(tmp_path / "still.png")) == colour
        assert has(pixels[900:, 1700:], (255, 0, 255))
    command(awkward, "still", "Zebra", "-o", tmp_path / "still.png", "--paper")
    assert pixels_of(tmp_path / "still.png")[0, 0].tolist() == [255] * 3
    with pytest.raises(InputError, match="from 1 to 2"):
        command(awkward, "still", "Zebra", "-o", tmp_path / "none.png", "--beat", 3)
    assert [path.name for path in tmp_path.iterdir()] == ["still.png"]


@pytest.mark.parametrize("ending", ["png", "svg", pytest.param("pdf", marks=pytest.mark.sweep)])
def test_a_still_is_the_clips_own_frame(course, ending):
    command(course, "still", "OneDot", "-o", still := course.folder / f"still.{ending}")
    small = (214, 120)
    drawn = Image.fromarray(pixels_of(still).astype(np.uint8)).resize(small, Image.Resampling.BOX)
    with av.open(course.site / "OneDot.mp4") as video:
        (last,) = deque(video.decode(video=0), maxlen=1)
    filmed = last.to_image().resize(small, Image.Resampling.BOX)
    assert np.percentile(np.abs(np.asarray(drawn, int) - filmed), 99) < 20
    if ending == "svg":
        assert len(list(ElementTree.parse(still).iter("{http://www.w3.org/2000/svg}path"))) > 50


@pytest.mark.sweep
def test_every_word_of_the_handout_and_the_slides_is_a_message(tmp_path):
    course = Course(tmp_path).start(
        ["SpreadTable"], settings=f'words = "{made_up.FILE}"\ntitle = "T"'
    )
    (tmp_path / made_up.FILE).write_text(made_up.words_file(), "utf-8")
    export(course, "handout", "handout.pdf")
    export(course, "slides", "deck.pptx")
    slides = pptx.Presentation(tmp_path / "deck.pptx").slides
    sheets = [sheet for slide in slides for sheet in (slide, slide.notes_slide)]
    words = [text for sheet in sheets for text in sheet.element.xpath("//a:t/text() | //@descr")]
    lesson, text = load_lesson(course.lesson), " ".join(words + texts_of(tmp_path / "handout.pdf"))
    # A is the letter of a choice.
    names = lesson.x_name, lesson.y_name, lesson.x_unit, lesson.y_unit, "A"
    assert made_up.english_in(text, names) == []


@pytest.mark.sweep
def test_exports_follow_a_language_with_a_region_and_a_font_of_its_own(tmp_path):
    settings = 'language = "zh-CN"\nfont = "WenQuanYi Micro Hei"\ntitle = "线性回归"\npace = 2'
    course = short_course(tmp_path, ["Blank"], settings)
    export(course, "handout", "handout.pdf")
    export(course, "film", "film.mp4")
    assert texts_of(tmp_path / "handout.pdf")[0].startswith("线性回归")
    with av.open(tmp_path / "film.mp4") as film:
        assert (film.metadata["title"], film.streams.subtitles[0].language) == ("线性回归", "zho")
