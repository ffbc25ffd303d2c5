"""The lesson on paper: each clip's words and key pictures, the questions, and then the answers."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
import typst

from costbowl.core.errors import InputError
from costbowl.core.framing.view import view_of
from costbowl.core.lessons.catalogue import entries_of, sections_of
from costbowl.core.lessons.logo import read_logo
from costbowl.core.lessons.style import Style
from costbowl.core.lessons.theme import colours, contrast
from costbowl.core.questions.question import questions_for
from costbowl.core.text.markup import literal
from costbowl.core.text.messages import messages
from costbowl.publish.build.plan import job_of
from costbowl.publish.build.workers import results_of, warm_up
from costbowl.publish.export.material import Material
from costbowl.publish.export.paper import on_paper
from costbowl.publish.export.prose import Prose
from costbowl.publish.export.rendering import TEMPLATES
from costbowl.publish.page import words
from costbowl.scenes.engine.lettering.glyphs import FAMILIES, fonts_with

say = messages("handout")

_ANSWERS = say("answers", "Answers")
_TEMPLATE, _LOGO = "handout.typ", "logo.png"
_FAINTEST_LOGO = 1.5


def write(material: Material, path: Path) -> None:
    warm_up()
    style, folder = material.style, path.parent
    kept = {
        clip.name: [number for number, beat in enumerate(clip.beats) if number and beat in beats]
        for clip, beats in material.told()
    }
    lesson, at_once = material.request.snapshot.lesson_to_draw(), material.request.at_once
    entries = entries_of(lesson.settings, kept)
    jobs = [job_of(entries[name], lesson) for name in kept]
    drawn = results_of("export.pictures:draw_passages", jobs, folder, at_once, kept=kept)
    content = _content(material, drawn)
    content["logo"] = _logo(style, folder)
    # The template reads all this as data, so no text of the user's is ever Typst source.
    (folder / "content.json").write_text(json.dumps(content), "utf-8")
    shutil.copyfile(TEMPLATES / _TEMPLATE, folder / _TEMPLATE)
    fonts = fonts_with(style.font)
    path.write_bytes(typst.compile(folder / _TEMPLATE, font_paths=fonts, ignore_system_fonts=True))


def _content(material: Material, drawn: dict[str, Any]) -> dict[str, object]:
    lesson, paper = material.request.snapshot.lesson, on_paper(material.style)
    prose, records = Prose(paper), {clip.name: clip for clip in material.clips}

    def clip(name: str) -> dict[str, object]:
        passages, dialect = drawn[name]
        return {
            "number": list(records).index(name) + 1,
            "title": prose(literal(records[name].title)),
            "question": prose(literal(records[name].question)),
            "passages": [
                passage | {"captions": prose(" ".join(passage["captions"]), dialect)}
                for passage in passages
            ],
            "questions": [
                {"asks": prose(asks), "answer": prose(answer)}
                for asks, answer in questions_for(lesson, [name])
            ],
        }

    content: dict[str, object] = {
        "name": material.title,
        "title": prose(literal(material.title)),
        "lead": prose(words.lead(view_of(lesson))),
        "review": prose(words.WORDS["review"]),
        "answers": prose(_ANSWERS),
        "language": material.bare_language,
        "fonts": [*([paper.font.name] if paper.font else []), *FAMILIES],
        "colours": colours(paper.theme, paper.colours),
        "parts": [
            {
                "label": prose(words.part_number(section.number)),
                "title": prose(section.title),
                "clips": list(map(clip, section.names)),
            }
            for section in sections_of(records)
        ],
    }
    if missing := prose.undrawable():
        raise InputError(
            f"The handout has the character {missing} (U+{ord(missing):04X}), which the fonts "
            "cannot draw. In the lesson file, set `font` to a font that has it, or reword the text."
        )
    return content


def _logo(style: Style, folder: Path) -> dict[str, str] | None:
    """One that would be lost on white keeps the ground that it has in the clips."""
    if not (style.logo and style.logo.path):
        return None
    logo = read_logo(style.logo.path)
    logo.convert("RGBA").save(folder / _LOGO)
    red, green, blue, alpha = np.asarray(logo, float).sum(axis=(0, 1))
    is_faint = contrast((red / alpha, green / alpha, blue / alpha), (1, 1, 1)) < _FAINTEST_LOGO
    ground = style if is_faint else on_paper(style)
    return {"file": _LOGO, "ground": colours(ground.theme, ground.colours)["background"]}
