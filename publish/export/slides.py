"""The lesson as PowerPoint slides: one a beat, whose video plays by itself and holds."""

import os
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path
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
from pptx.util import Emu

from costbowl.core.lessons.theme import colours
from costbowl.core.text.markup import literal
from costbowl.core.text.messages import messages
from costbowl.publish.export.archive import write_zip
from costbowl.publish.export.footage import Cut, cuts_of
from costbowl.publish.export.material import Material
from costbowl.publish.export.rendering import fill, for_xml
from costbowl.publish.export.splicing import Splice, open_mp4
from costbowl.publish.manifest import Beat

say = messages(
    "slides",
    title="the clip's title",
    number="the place of a slide among those of its clip",
    total="how many slides the clip has",
)

_WIDTH, _HEIGHT = Emu(12_192_000), Emu(6_858_000)
_TITLE_ONLY = 5


def write(material: Material, path: Path) -> None:
    deck, plain = _empty_deck(material), material.style.dialect().plain
    sections, waiting = [], []
    for clip, cuts in cuts_of(material):
        ids = []
        for number, (beat, cut) in enumerate(cuts, 1):
            title = say(
                "title",
                "{title} ({number} of {total})",
                title=literal(clip.title),
                number=number,
                total=len(cuts),
            )
            slide = deck.slides.add_slide(deck.slide_layouts[_TITLE_ONLY])
            _set_text(slide.shapes.title.text_frame, plain(title), material.language)
            _set_text(slide.notes_slide.notes_text_frame, beat.caption, material.language)
            # After its hold, a beat may clear the stage for the next.
            waiting.append((slide, beat, cut.up_to(beat.hold) if beat.hold else cut))
            ids.append(slide.slide_id)
        guid = str(uuid5(NAMESPACE_OID, clip.name)).upper()
        sections.append((for_xml(clip.title), guid, ids))
    _add_sections(deck, sections)
    scratches = (path.with_name(f"{number}.mp4") for number in range(len(waiting)))
    with ThreadPoolExecutor(material.request.at_once or os.cpu_count()) as pool:
        made = pool.map(_media, (cut for _, _, cut in waiting), scratches)
        for (slide, beat, cut), (video, poster) in zip(waiting, made, strict=True):
            _add_video(slide, beat, cut, video, poster)
    # python-pptx stamps each part with the time of day.
    deck.save(stamped := BytesIO())
    with ZipFile(stamped) as parts:
        write_zip(path, ((name, parts.read(name)) for name in parts.namelist()))


def _empty_deck(material: Material) -> Any:
    """python-pptx's own template, made wide and rid of its author's details."""
    deck: Any = pptx.Presentation()
    stretch = _WIDTH / deck.slide_width
    deck.slide_width, deck.slide_height = _WIDTH, _HEIGHT
    deck.element.sldSz.attrib.pop("type", None)
    for sheet in (deck.slide_master, *deck.slide_layouts):
        for shape in sheet.shapes:
            if shape.element.xpath("p:spPr/a:xfrm"):
                shape.left, shape.width = round(shape.left * stretch), round(shape.width * stretch)
    style = material.style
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
    properties.title, properties.language = for_xml(material.title)[:255], material.language
    package = deck.part.package
    for key, relation in list(package._rels.items()):
        if relation.reltype == RELATIONSHIP_TYPE.THUMBNAIL:
            package.drop_rel(key)
    return deck


def _set_text(frame: Any, text: str, language: str) -> None:
    run = frame.paragraphs[0].add_run()
    run.text = for_xml(text)
    run.font._element.set("lang", language)


def _media(cut: Cut, scratch: Path) -> tuple[bytes, bytes]:
    """A beat's video, and its last frame as the poster."""
    with open_mp4(scratch) as file:
        Splice(file, [cut]).write()
    cut.last_picture().save(poster := BytesIO(), "jpeg", quality=88, subsampling=0)
    return scratch.read_bytes(), poster.getvalue()


def _add_video(slide: Any, beat: Beat, cut: Cut, video: bytes, poster: bytes) -> None:
    """It covers the title, which is for the outline and for screen readers.

    `add_movie` would search the whole deck four times a slide, and its video waits for a click.
    """
    part, name = slide.part, f"/ppt/media/beat{slide.slide_id}"
    movie = Part(PackURI(f"{name}.mp4"), CONTENT_TYPE.MP4, part.package, video)
    picture = Part(PackURI(f"{name}.jpg"), CONTENT_TYPE.JPEG, part.package, poster)
    filled = fill(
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


def _add_sections(deck: Any, sections: list[tuple[str, str, list[int]]]) -> None:
    """And the list of notes masters, which python-pptx leaves out and Keynote needs."""
    master = deck.part.relate_to(deck.part.notes_master_part, RELATIONSHIP_TYPE.NOTES_MASTER)
    masters, extensions = parse_xml(fill("deck.xml", master=master, sections=sections))
    root = deck.element
    root.find(qn("p:sldMasterIdLst")).addnext(masters)
    root[:] = [*(each for each in root if each.tag != extensions.tag), extensions]
