"""Homework as Moodle XML.

A variant is one "embedded answers" question, so one random question brings all its parts.
"""

from html import escape
from pathlib import Path

from costbowl.core.homework.variants import Variant
from costbowl.core.maths.rounding import power
from costbowl.core.questions.question import Choices, Question
from costbowl.core.text.markup import Dialect
from costbowl.publish.export.quiz.bank import Bank, label
from costbowl.publish.export.quiz.lms import TypedNumber, as_html, rows_as_html
from costbowl.publish.export.rendering import for_xml, render_template

# Moodle adds 10⁻¹⁴ to every tolerance, and marks in floats.
_FINEST, _LARGEST = power(-11), power(300)
_LONGEST_CATEGORY = 200
_GAP_SYNTAX = {ord(each): f"&#{ord(each)};" for each in "}~#\\"}


def write(bank: Bank, path: Path) -> None:
    """Writes one category, with a question for each variant."""
    title = for_xml(bank.dialect.plain(bank.title))[:_LONGEST_CATEGORY]
    variants = [_cloze(bank.dialect, variant) for variant in bank.variants]
    # A single slash would begin another category, and other homework must not be drawn from this.
    category = f"{title.replace('/', '//')} [{bank.fingerprint[:6]}]"
    path.write_bytes(render_template("quiz-moodle.xml", category=category, variants=variants))


def _cloze(dialect: Dialect, variant: Variant) -> dict[str, str]:
    parts = "".join(f"<li>{_part(dialect, each)}</li>" for each in variant.questions)
    workings = "".join(
        f"<li>{as_html(dialect, each.explanation)}</li>" for each in variant.questions
    )
    return {
        "name": for_xml(dialect.plain(label(variant))),
        "text": f"{rows_as_html(dialect, variant)}<ol>{parts}</ol>",
        "feedback": f"<ol>{workings}</ol>",
    }


def _part(dialect: Dialect, question: Question) -> str:
    """The question, and the gap that marks it: {1:KIND:=right~%0%wrong#reply}."""

    def inside(markup: str) -> str:
        # Moodle undoes one layer of escapes as it reads a gap.
        return escape(as_html(dialect, markup), quote=False).translate(_GAP_SYNTAX)

    key, asks = question.key, question.asks
    if isinstance(key, Choices):
        kind = "MULTICHOICE_V"
        answers = [(text == key.right, inside(text), reply) for text, reply in key.offered]
    else:
        number = TypedNumber.within(key, _FINEST, _LARGEST)
        kind, asks, margin = "NUMERICAL", asks + number.note, number.write(key.tolerance)
        answers = [
            (value == key.value, f"{number.write(value)}:{margin}", reply)
            for value, reply in [(key.value, ""), *key.wrong]
        ]
    gap = "~".join(
        ("=" if is_right else "%0%") + answer + (f"#{inside(reply)}" if reply else "")
        for is_right, answer, reply in answers
    )
    return f"<p>{as_html(dialect, asks)}</p><div>{{1:{kind}:{gap}}}</div>"
