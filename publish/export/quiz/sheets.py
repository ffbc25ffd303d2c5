"""Homework on paper: one PDF with a page for each student, and another with the key."""

from pathlib import Path

from costbowl.core.errors import InputError
from costbowl.core.files import writing_to
from costbowl.core.questions.question import Number, Question
from costbowl.core.text.messages import messages
from costbowl.publish.export.answers import answer_and_margin
from costbowl.publish.export.paper import on_paper
from costbowl.publish.export.quiz.bank import Bank, label
from costbowl.publish.export.text_runs import TextRuns
from costbowl.publish.export.typesetting import write_pdf

say = messages("homework")

_NAME = say("name", "Name:")
_WARNING = say("key", "Answer key: do not hand out")
# A keyword in a key's metadata, by which an earlier key is told from a file of the teacher's.
_KEY_MARK = "costbowl-answer-key"


def key_beside(output: Path) -> Path:
    """The key's file. Refuses to replace one that is not a key, since -o did not name it."""
    key = output.with_stem(f"{output.stem}-key")
    with writing_to(key):
        if key.is_file() and _KEY_MARK.encode() not in key.read_bytes():
            raise InputError(f"The key would replace {key}. Move that, or give -o another name.")
    return key


def write(bank: Bank, path: Path, is_key: bool = False) -> None:
    """Writes the students' sheets, or else the key."""
    paper = on_paper(bank.lesson.style)
    runs = TextRuns(paper)

    def asked(question: Question) -> dict[str, object]:
        offered = [] if isinstance(question.key, Number) else question.key.offered
        return {"asks": runs(question.asks), "choices": [runs(each.text) for each in offered]}

    def answered(question: Question) -> dict[str, object]:
        answer, margin = answer_and_margin(question)
        return {
            "answer": runs(answer),
            "margin": runs(margin),
            "working": list(map(runs, question.explanation.split("\n"))),
        }

    content: dict[str, object] = {
        "name": bank.dialect.plain(_WARNING if is_key else bank.title),
        "keywords": [_KEY_MARK] * is_key,
        "language": bank.lesson.settings.language,
        "title": runs(bank.title),
        "student": runs(_NAME),
        "warning": runs(_WARNING) if is_key else None,
        "variants": [
            {
                "label": runs(label(variant)),
                "intro": runs(variant.intro),
                "table": [list(map(runs, row)) for row in variant.table],
                "questions": list(map(answered if is_key else asked, variant.questions)),
            }
            for variant in bank.variants
        ],
    }
    write_pdf(path, "quiz.typ", content, runs, paper)
