"""The lesson as a PDF: each clip's words and key pictures, the questions, and the answers."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
import typst

from costbowl.core.errors import InputError
from costbowl.core.framing.view import view_of
from costbowl.core.lessons.catalogue import entries_of, sections_of
from costbowl.core.lessons.style import Style
from costbowl.core.lessons.theme import colours, contrast
from costbowl.core.questions.by_clip import questions_of
from costbowl.core.text.markup import literal
from costbowl.core.text.messages import messages
from costbowl.publish.build.plan import job_of
from costbowl.publish.build.workers import results_of, warm_up
from costbowl.publish.export.built_lesson import BuiltLesson
from costbowl.publish.export.paper import on_paper
from costbowl.publish.export.rendering import TEMPLATES
from costbowl.publish.export.text_runs import TextRuns
from costbowl.publish.page import words
from costbowl.scenes.engine.lettering.glyphs import FAMILIES, fonts_with

say = messages("handout")

_ANSWERS = say("answers", "Answers")
_TEMPLATE, _LOGO = "handout.typ", "logo.png"
_FAINTEST_LOGO = 1.5


def write(built: BuiltLesson, path: Path) -> None:
    """Writes the handout. Its pictures and Typst source go in the path's folder."""
    warm_up()
    style, folder = built.style, path.parent
    kept = {
        clip.name: [number for number, beat in enumerate(clip.beats) if beat in beats]
        for clip, beats in built.kept_beats()
    }
    lesson, at_once = built.request.snapshot.lesson_to_draw(), built.request.at_once
    entries = entries_of(lesson.settings, kept)
    jobs = [job_of(entries[name], lesson) for name in kept]
    drawn = results_of("export.pictures:draw_passages", jobs, folder, at_once, kept=kept)
    content = _content(built, drawn)
    content["logo"] = _logo(style, folder)
    # The template reads all this as data, so no text of the user's is ever Typst source.
    (folder / "content.json").write_text(json.dumps(content), "utf-8")
    shutil.copyfile(TEMPLATES / _TEMPLATE, folder / _TEMPLATE)
    fonts = fonts_with(style.font)
    path.write_bytes(typst.compile(folder / _TEMPLATE, font_paths=fonts, ignore_system_fonts=True))


def _content(built: BuiltLesson, drawn: dict[str, Any]) -> dict[str, object]:
    """All that the template typesets, as data. Refuses a character that no font has."""
    lesson, paper = built.request.snapshot.lesson, on_paper(built.style)
    runs, records = TextRuns(paper), {clip.name: clip for clip in built.clips}

    def clip(name: str) -> dict[str, object]:
        passages, dialect = drawn[name]
        return {
            "number": list(records).index(name) + 1,
            "title": runs(literal(records[name].title)),
            "question": runs(literal(records[name].question)),
            "passages": [
                passage | {"captions": runs(" ".join(passage["captions"]), dialect)}
                for passage in passages
            ],
            "questions": [
                {
                    "asks": runs(each.asks),
                    "choices": [runs(choice.text) for choice in each.choices],
                    "right": runs(each.key.right),
                    "answer": runs(each.explanation),
                }
                for each in questions_of(lesson, name, records[name].base)
            ],
        }

    content: dict[str, object] = {
        "name": built.title,
        "title": runs(literal(built.title)),
        "lead": runs(words.lead(view_of(lesson))),
        "review": runs(words.WORDS["review"]),
        "answers": runs(_ANSWERS),
        "language": built.bare_language,
        "fonts": [*([paper.font.name] if paper.font else []), *FAMILIES],
        "colours": colours(paper.theme, paper.colours),
        "parts": [
            {
                "label": runs(words.part_number(section.number)),
                "title": runs(section.title),
                "clips": list(map(clip, section.names)),
            }
            for section in sections_of(records)
        ],
    }
    if missing := runs.missing_character():
        raise InputError(
            f"The handout has the character {missing} (U+{ord(missing):04X}), which the fonts "
            "cannot draw. In the lesson file, set `font` to a font that has it, or reword the text."
        )
    return content


def _logo(style: Style, folder: Path) -> dict[str, str] | None:
    """Saves the logo in the folder, and gives its file name and its background colour.

    One that would be lost on white keeps the background that it has in the clips.
    """
    if not style.logo:
        return None
    logo = style.logo.pixels
    logo.convert("RGBA").save(folder / _LOGO)
    red, green, blue, alpha = np.asarray(logo, float).sum(axis=(0, 1))
    is_faint = contrast((red / alpha, green / alpha, blue / alpha), (1, 1, 1)) < _FAINTEST_LOGO
    ground = style if is_faint else on_paper(style)
    return {"file": _LOGO, "ground": colours(ground.theme, ground.colours)["background"]}
