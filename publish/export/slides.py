"""The lesson as PowerPoint slides: a title, a video for each beat, and the review questions."""

import os
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from itertools import count
from pathlib import Path
from string import ascii_uppercase
from typing import Any
from uuid import NAMESPACE_OID, uuid5
from zipfile import ZipFile

import pptx
from pptx.dml.color import RGBColor
from pptx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from pptx.opc.package import Part
from pptx.opc.packuri import PackURI
from pptx.oxml import parse_xml
from pptx.oxml.ns import qn
from pptx.util import Emu, Pt

from costbowl.core.framing.view import view_of
from costbowl.core.lessons.theme import colours
from costbowl.core.questions.question import Question
from costbowl.core.text.markup import literal
from costbowl.core.text.messages import messages
from costbowl.publish.export.answers import answer_and_margin
from costbowl.publish.export.archive import write_zip
from costbowl.publish.export.built_lesson import BuiltLesson
from costbowl.publish.export.footage import Cut, cuts_of
from costbowl.publish.export.rendering import for_xml, render_template
from costbowl.publish.export.splicing import Splice, open_mp4
from costbowl.publish.manifest import Beat, ClipRecord
from costbowl.publish.page import words
from costbowl.publish.page.review import review_items
from costbowl.publish.subtitles import with_choices

say = messages(
    "slides",
    title="the clip's title",
    number="the place of a slide among those of its clip",
    total="how many slides the clip has",
    answer="the right answer to the slide's question",
)

_WIDTH, _HEIGHT = Emu(12_192_000), Emu(6_858_000)
# The layouts of python-pptx's template.
_TITLE, _TITLE_AND_LIST, _TITLE_ONLY = 0, 1, 5
_TEXT_SIZE = Pt(24)


def write(built: BuiltLesson, path: Path) -> None:
    """Writes the .pptx file. Each slide's video is first made in the path's folder."""
    # After its hold, a beat may clear the stage for the next.
    clips = [
        (clip, [(beat, cut.up_to(beat.hold) if beat.hold else cut) for beat, cut in cuts])
        for clip, cuts in cuts_of(built)
    ]
    pool, media = ThreadPoolExecutor(built.request.at_once or os.cpu_count()), {}
    try:
        for number, cut in enumerate(cut for _, cuts in clips for _, cut in cuts):
            video, poster = _media_names(number)
            media[video] = pool.submit(_video, cut, path.with_name(f"{number}.mp4"))
            media[poster] = pool.submit(_poster, cut)
        # python-pptx stamps each part with the time of day, and would deflate the videos.
        _deck(built, clips).save(without_media := BytesIO())
        with ZipFile(without_media) as parts:
            files = (
                (name, media.pop(name).result() if name in media else parts.read(name))
                for name in parts.namelist()
            )
            write_zip(path, files)
    finally:
        pool.shutdown(cancel_futures=True)


def _media_names(number: int) -> tuple[str, str]:
    return f"ppt/media/beat{number + 1}.mp4", f"ppt/media/beat{number + 1}.jpg"


def _video(cut: Cut, scratch: Path) -> bytes:
    with open_mp4(scratch) as file:
        Splice(file, [cut]).write()
    return scratch.read_bytes()


def _poster(cut: Cut) -> bytes:
    """The cut's first frame as a JPEG. PowerPoint shows it while the video loads."""
    cut.first_picture().save(poster := BytesIO(), "jpeg", quality=88, subsampling=0)
    return poster.getvalue()


def _deck(built: BuiltLesson, clips: list[tuple[ClipRecord, list[tuple[Beat, Cut]]]]) -> Any:
    """The whole presentation, with empty parts in place of its videos and posters."""
    deck, plain = _empty_deck(built), built.style.dialect().plain
    master = deck.part.relate_to(deck.part.notes_master_part, RELATIONSHIP_TYPE.NOTES_MASTER)
    # To name each slide's notes, python-pptx would search the whole deck.
    deck.part.package.next_partname = lambda form: PackURI(form % len(deck.slides))
    lesson, videos = built.request.snapshot.lesson, count()
    items, sections, first = review_items(lesson, built.clips), [], 0
    slide = _add_slide(deck, _TITLE, built.title, [], built.language)
    _set_text(
        slide.placeholders[1].text_frame, [plain(words.lead(view_of(lesson)))], built.language
    )
    for clip, cuts in clips:
        for number, (beat, cut) in enumerate(cuts, 1):
            title = say(
                "title",
                "{title} ({number} of {total})",
                title=literal(clip.title),
                number=number,
                total=len(cuts),
            )
            notes = [with_choices(beat)]
            if beat.ask:
                notes.append(plain(_answer(ascii_uppercase[beat.ask.answer - 1])))
            slide = _add_slide(deck, _TITLE_ONLY, plain(title), notes, built.language)
            _add_video(slide, beat, cut, *_media_names(next(videos)))
        for item in items:
            if item.clip is clip:
                _add_question(deck, item.question, built)
        # Every slide must be in a section, so the first has the title slide too.
        ids = [each.id for each in deck.element.sldIdLst[first:]]
        sections.append((for_xml(clip.title), str(uuid5(NAMESPACE_OID, clip.name)).upper(), ids))
        first += len(ids)
    _add_sections(deck, sections, master)
    return deck


def _answer(answer: str) -> str:
    return say("answer", "Answer: {answer}", answer=answer)


def _add_slide(deck: Any, layout: int, title: str, notes: list[str], language: str) -> Any:
    slide = deck.slides.add_slide(deck.slide_layouts[layout])
    _set_text(slide.shapes.title.text_frame, [title], language)
    if notes:
        _set_text(slide.notes_slide.notes_text_frame, notes, language)
    return slide


def _add_question(deck: Any, question: Question, built: BuiltLesson) -> None:
    """Adds a slide with a review question and its choices. The answer is in its notes."""
    plain, language = built.style.dialect().plain, built.language
    notes = [plain(_answer(" ".join(answer_and_margin(question)))), plain(question.explanation)]
    slide = _add_slide(deck, _TITLE_AND_LIST, plain(words.WORDS["review"]), notes, language)
    choices = zip(ascii_uppercase, question.choices, strict=False)
    lines = [plain(question.asks), *(f"({letter}) {plain(each.text)}" for letter, each in choices)]
    _set_text(frame := slide.placeholders[1].text_frame, lines, language)
    for paragraph in frame.paragraphs:
        paragraph.runs[0].font.size, paragraph.space_after = _TEXT_SIZE, _TEXT_SIZE // 2
        properties = paragraph._p.get_or_add_pPr()
        properties.attrib.update({"marL": "0", "indent": "0"})
        properties.append(properties.makeelement(qn("a:buNone")))


def _empty_deck(built: BuiltLesson) -> Any:
    """python-pptx's own template, made wide and rid of its author's details."""
    deck: Any = pptx.Presentation()
    stretch = _WIDTH / deck.slide_width
    deck.slide_width, deck.slide_height = _WIDTH, _HEIGHT
    deck.element.sldSz.attrib.pop("type", None)
    for sheet in (deck.slide_master, *deck.slide_layouts):
        for shape in sheet.shapes:
            if shape.element.xpath("p:spPr/a:xfrm"):
                shape.left, shape.width = round(shape.left * stretch), round(shape.width * stretch)
    style = built.style
    codes = colours(style.theme, style.colours)
    master = deck.slide_master
    master.background.fill.solid()
    master.background.fill.fore_color.rgb = RGBColor(*bytes.fromhex(codes["background"][1:]))
    if style.theme == "dark":
        # So that the teacher's own slides get light text.
        master.element.find(qn("p:clrMap")).attrib.update(
            {"bg1": "dk1", "tx1": "lt1", "bg2": "dk2", "tx2": "lt2"}
        )
    properties = deck.core_properties
    properties._element[:] = []
    properties.title, properties.language = for_xml(built.title)[:255], built.language
    package = deck.part.package
    for key, relation in list(package._rels.items()):
        if relation.reltype == RELATIONSHIP_TYPE.THUMBNAIL:
            package.drop_rel(key)
    return deck


def _set_text(frame: Any, paragraphs: list[str], language: str) -> None:
    for number, text in enumerate(paragraphs):
        run = (frame.add_paragraph() if number else frame.paragraphs[0]).add_run()
        run.text = for_xml(text)
        run.font._element.set("lang", language)


def _add_video(slide: Any, beat: Beat, cut: Cut, video: str, poster: str) -> None:
    """Adds a video that fills the slide and starts by itself.

    It covers the title, which is for the outline and for screen readers.
    `add_movie` would search the whole deck four times a slide, and its video waits for a click.
    """
    part = slide.part
    movie = Part(PackURI(f"/{video}"), CONTENT_TYPE.MP4, part.package, b"")
    picture = Part(PackURI(f"/{poster}"), CONTENT_TYPE.JPEG, part.package, b"")
    filled = render_template(
        "video_slide.xml",
        shape=slide.shapes.title.shape_id + 1,
        described=for_xml(beat.shows or beat.caption),
        media=part.relate_to(movie, RELATIONSHIP_TYPE.MEDIA),
        video=part.relate_to(movie, RELATIONSHIP_TYPE.VIDEO),
        poster=part.relate_to(picture, RELATIONSHIP_TYPE.IMAGE),
        size=(_WIDTH, _HEIGHT),
        milliseconds=round(cut.seconds * 1000),
    )
    shape, timing = parse_xml(filled)
    slide.shapes.element.append(shape)
    slide.element.append(timing)


def _add_sections(deck: Any, sections: list[tuple[str, str, list[int]]], master: str) -> None:
    """Adds the sections, and the list of notes masters, which python-pptx omits."""
    masters, extensions = parse_xml(render_template("deck.xml", master=master, sections=sections))
    root = deck.element
    root.find(qn("p:sldMasterIdLst")).addnext(masters)
    root[:] = [*(each for each in root if each.tag != extensions.tag), extensions]
