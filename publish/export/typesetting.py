"""Compiles one of the exports' Typst templates to a PDF, with the user's text as data."""

import json
import shutil
from pathlib import Path

import typst

from costbowl.core.errors import InputError
from costbowl.core.lessons.style import Style
from costbowl.core.lessons.theme import colours
from costbowl.publish.export.rendering import TEMPLATES
from costbowl.publish.export.text_runs import TextRuns
from costbowl.scenes.engine.lettering.glyphs import FAMILIES, fonts_with

# What every template imports: `lesson` (the content), `ink` and `prose`.
_SHARED = "prose.typ"


def write_pdf(
    path: Path, template: str, content: dict[str, object], runs: TextRuns, paper: Style
) -> None:
    """Writes the PDF. Its Typst source goes in the path's folder, beside any pictures.

    `runs` made the content's texts, and a character among them that no font has is refused.
    """
    if missing := runs.missing_character():
        raise InputError(
            f"The PDF has the character {missing} (U+{ord(missing):04X}), which the fonts "
            "cannot draw. In the lesson file, set `font` to a font that has it, or reword the text."
        )
    style = {
        "fonts": [*([paper.font.name] if paper.font else []), *FAMILIES],
        "colours": colours(paper.theme, paper.colours),
    }
    # The template reads all this as data, so no text of the user's is ever Typst source.
    folder = path.parent
    (folder / "content.json").write_text(json.dumps(content | style), "utf-8")
    for name in (template, _SHARED):
        shutil.copyfile(TEMPLATES / name, folder / name)
    fonts = fonts_with(paper.font)
    path.write_bytes(typst.compile(folder / template, font_paths=fonts, ignore_system_fonts=True))
