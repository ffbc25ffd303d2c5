"""Homework as a QTI 1.2 package for Canvas.

Canvas draws single questions, and its only question with several blanks compares text, with no
tolerance. So each kind of question is a group to draw one from, and each carries its own rows.
"""

from pathlib import Path

from costbowl.core.homework.variants import Variant, short_id
from costbowl.core.maths.rounding import power
from costbowl.core.questions.question import Choices, Question
from costbowl.core.text.markup import Dialect
from costbowl.publish.export.archive import write_zip
from costbowl.publish.export.quiz.bank import Bank, label
from costbowl.publish.export.quiz.lms import TypedNumber, as_html, rows_as_html
from costbowl.publish.export.rendering import for_xml, render_template

# Canvas rounds what a student types to four decimal places.
_PLACE, _LARGEST = power(-4), power(11)
_FILE, _LONGEST_TITLE = "quiz.xml", 200


def write(bank: Bank, path: Path) -> None:
    """Writes a package of one quiz."""
    dialect = bank.dialect
    groups: dict[str, list[dict[str, object]]] = {}
    for variant in bank.variants:
        rows = rows_as_html(dialect, variant)
        for question in variant.questions:
            item = _item(dialect, variant, question, rows)
            groups.setdefault(short_id(question), []).append(item)
    title = for_xml(dialect.plain(bank.title))[:_LONGEST_TITLE]
    # Canvas replaces an earlier import of the same identifier, so other homework gets another.
    ident = f"costbowl_{bank.fingerprint[:16]}"
    manifest = render_template("quiz-manifest.xml", ident=ident, file=_FILE)
    quiz = render_template("quiz-qti.xml", ident=ident, title=title, groups=groups)
    write_zip(path, [("imsmanifest.xml", manifest), (_FILE, quiz)])


def _item(dialect: Dialect, variant: Variant, question: Question, rows: str) -> dict[str, object]:
    """One question as the values of a QTI item: its text, its marking and its working."""
    key, asks = question.key, question.asks
    marking: dict[str, object]
    if isinstance(key, Choices):
        # These questions bring their own numbers.
        texts, rows = [choice.text for choice in key.offered], ""
        choices = [as_html(dialect, text) for text in texts]
        marking = {"number": None, "choices": choices, "right": texts.index(key.right) + 1}
    else:
        number = TypedNumber.within(key, _PLACE, _LARGEST)
        exact, asks = number.rounded(key.value), asks + number.note
        margin = number.rounded(key.tolerance + _PLACE * power(number.exponent) / 2)
        ends = {"exact": exact, "low": exact - margin, "high": exact + margin}
        marking = {"number": {name: number.write(value) for name, value in ends.items()}}
    return marking | {
        "title": for_xml(dialect.plain(label(variant))),
        "text": f"<div>{rows}<p>{as_html(dialect, asks)}</p></div>",
        "working": f"<p>{as_html(dialect, question.explanation)}</p>",
    }
