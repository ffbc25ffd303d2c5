"""A lesson's variants, ready to write, and their form as plain data."""

import json
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any

from costbowl.core.errors import InputError
from costbowl.core.homework.variants import (
    MOST_VARIANTS,
    TAUGHT_BY,
    Variant,
    short_id,
    variants_of,
)
from costbowl.core.lessons.catalogue import entries_of
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.questions.question import Number, Question
from costbowl.core.text.markup import Dialect, literal
from costbowl.core.text.messages import messages

say = messages("homework", number="the number of a student's version of the homework")


@dataclass(frozen=True)
class Bank:
    """The lesson, and the variants of its homework."""

    lesson: Lesson
    variants: list[Variant]

    @staticmethod
    def of(lesson: Lesson, count: int, only: list[str] | None = None) -> "Bank":
        """So many variants, on the lesson's clips or on just those named."""
        if not 1 <= count <= MOST_VARIANTS:
            raise InputError(f"Ask for 1 to {MOST_VARIANTS} variants, not {count}.")
        # This also refuses a name that is no clip's.
        entries = entries_of(lesson.settings, only or ())
        teachers = dict.fromkeys(clip for clips in TAUGHT_BY.values() for clip in clips)
        if not teachers.keys() & (clips := only or entries.keys()):
            raise InputError(
                f"None of these clips has homework. Include one of: {', '.join(teachers)}."
            )
        return Bank(lesson, variants_of(lesson, count, clips))

    @cached_property
    def dialect(self) -> Dialect:
        """The interpreter of the variants' markup."""
        return self.lesson.style.dialect()

    @property
    def title(self) -> str:
        """Markup of the homework's title."""
        return say("title", "Homework: {title}", title=literal(self.lesson.settings.title))

    @property
    def fingerprint(self) -> str:
        """Hex digits that tell this homework from another, whatever the number of variants."""
        first = self.variants[0]
        texts = [self.title, *(cell for row in first.table for cell in row)]
        texts += [question.asks for question in first.questions]
        return sha256(ascii(list(map(self.dialect.plain, texts))).encode()).hexdigest()

    def as_data(self) -> dict[str, Any]:
        """What the JSON file holds."""
        return {
            "variants": [
                {
                    "number": variant.number,
                    "intro": self.dialect.plain(variant.intro),
                    "columns": list(map(self.dialect.plain, variant.table[0])),
                    "rows": [[_float(x), _float(y)] for x, y in variant.rows],
                    "questions": list(map(self._question_data, variant.questions)),
                }
                for variant in self.variants
            ]
        }

    def _question_data(self, question: Question) -> dict[str, object]:
        plain, key = self.dialect.plain, question.key
        marking: dict[str, object]
        if isinstance(key, Number):
            marking = {"answer": _float(key.value), "tolerance": _float(key.tolerance)}
        else:
            marking = {"answer": plain(key.right), "choices": [plain(c.text) for c in key.offered]}
        text, working = plain(question.asks), plain(question.explanation)
        return {"id": short_id(question), "text": text, **marking, "working": working}


def label(variant: Variant) -> str:
    """Markup of 'Variant 7'."""
    return say("variant", "Variant {number}", number=variant.number)


def write_json(bank: Bank, path: Path) -> None:
    """Writes the bank as JSON."""
    path.write_bytes(json.dumps(bank.as_data(), ensure_ascii=False, indent=1).encode() + b"\n")


def _float(value: Fraction) -> float:
    if value and not 1e-300 < abs(value) < 1e300:
        raise InputError("An answer is too large or too small for a float. Use other units.")
    return float(value)
