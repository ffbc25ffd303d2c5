"""The lesson as notes on paper: each clip, the formulas, questions, exercises and the key."""

from pathlib import Path

import numpy as np

from costbowl.core.framing.view import view_of
from costbowl.core.homework.variants import variants_of
from costbowl.core.lessons.catalogue import catalogue, entries_of, sections_of
from costbowl.core.lessons.style import Style
from costbowl.core.lessons.theme import colours, contrast
from costbowl.core.notes.by_clip import formulas_in, notes_of
from costbowl.core.notes.note import Formula, Note, Working
from costbowl.core.questions.question import Question
from costbowl.core.text.markup import literal
from costbowl.core.text.messages import messages
from costbowl.publish.build.plan import job_of
from costbowl.publish.build.workers import results_of, warm_up
from costbowl.publish.export.answers import answer_and_margin
from costbowl.publish.export.built_lesson import BuiltLesson
from costbowl.publish.export.paper import on_paper
from costbowl.publish.export.passages import KeyPictures
from costbowl.publish.export.text_runs import TextRuns
from costbowl.publish.export.typesetting import write_pdf
from costbowl.publish.page import words
from costbowl.publish.page.review import review_items

say = messages("handout")

_HEADINGS = {
    "point": say("point", "The point"),
    "formulas": say("formulas", "Formulas"),
    "sums": say("sums", "Each Σ adds over all @m rows."),
    "review": words.WORDS["review"],
    "exercises": say("exercises", "Exercises"),
    "answers": say("answers", "Answers"),
}
_LOGO = "logo.png"
_FAINTEST_LOGO = 1.5


def write(built: BuiltLesson, path: Path, with_answers: bool = True) -> None:
    """Writes the handout. Its pictures and Typst source go in the path's folder."""
    lesson, paper = built.request.snapshot.lesson, on_paper(built.style)
    runs, names = TextRuns(paper), [clip.name for clip in built.clips]
    # A teacher's clip that derives from one of ours has its note and its homework.
    ours = [clip.base or clip.name for clip in built.clips]
    notes, pictures = notes_of(lesson, ours), _draw(built, path.parent)
    (variant,) = variants_of(lesson, 1, ours)
    clips = {
        record.name: {
            "number": number,
            "title": runs(literal(record.title)),
            "question": runs(literal(record.question)),
            "point": runs(catalogue()[name].teaches if name in catalogue() else ""),
            **_note(note, runs, paper),
            "passages": _passages(pictures[record.name], runs),
        }
        for number, (record, name, note) in enumerate(zip(built.clips, ours, notes, strict=True), 1)
    }
    content: dict[str, object] = {
        "name": built.title,
        "title": runs(literal(built.title)),
        "lead": runs(words.lead(view_of(lesson))),
        "language": built.bare_language,
        "logo": _logo(built.style, path.parent),
        "headings": {key: runs(text) for key, text in _HEADINGS.items()},
        "with_answers": with_answers,
        "parts": [
            {
                "label": runs(words.part_number(section.number)),
                "title": runs(section.title),
                "clips": [clips[name] for name in section.names],
            }
            for section in sections_of(names)
        ],
        "formulas": [_formula(each, runs) for each in formulas_in(notes)],
        "review": [
            {"clip": clips[item.clip.name]["title"], **_question(item.question, runs)}
            for item in review_items(lesson, built.clips)
        ],
        "exercises": {
            "intro": runs(variant.intro),
            "table": [list(map(runs, row)) for row in variant.table],
            "questions": [_question(each, runs) for each in variant.questions],
        },
    }
    write_pdf(path, "handout.typ", content, runs, paper)


def _draw(built: BuiltLesson, folder: Path) -> dict[str, KeyPictures]:
    """Writes each clip's key pictures in the folder."""
    warm_up()
    kept = {
        clip.name: [number for number, beat in enumerate(clip.beats) if beat in beats]
        for clip, beats in built.kept_beats()
    }
    lesson, at_once = built.request.snapshot.lesson_to_draw(), built.request.at_once
    entries = entries_of(lesson.settings, kept)
    jobs = [job_of(entries[name], lesson) for name in kept]
    return results_of("export.pictures:draw_key_pictures", jobs, folder, at_once, kept=kept)


def _passages(drawn: KeyPictures, runs: TextRuns) -> list[dict[str, object]]:
    return [
        {**each._asdict(), "caption": runs(each.caption, drawn.dialect)} for each in drawn.passages
    ]


def _note(note: Note, runs: TextRuns, paper: Style) -> dict[str, object]:
    """A clip's note as the values that the handout's template takes."""

    def working(each: Working) -> dict[str, object]:
        def lines(markups: tuple[str, ...]) -> list[object]:
            return [runs(markup, paper.dialect(each.input)) for markup in markups]

        return {
            "heading": runs(each.heading),
            "given": lines(each.given),
            "table": list(map(lines, each.table)),
            "steps": lines(each.steps),
        }

    return {
        "text": runs(note.text),
        "formulas": [_formula(each, runs) for each in note.formulas],
        "workings": list(map(working, note.workings)),
    }


def _formula(formula: Formula, runs: TextRuns) -> dict[str, object]:
    equations = [runs(f"$display({each})$") for each in formula.equations]
    return {"name": runs(formula.name), "equations": equations}


def _question(question: Question, runs: TextRuns) -> dict[str, object]:
    answer, margin = answer_and_margin(question)
    return {
        "asks": runs(question.asks),
        "choices": [runs(choice.text) for choice in question.choices],
        "answer": runs(answer),
        "margin": runs(margin),
        "working": list(map(runs, question.explanation.split("\n"))),
    }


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
