"""Nothing that is published tells the order of the file, which is often the class register's."""

import random
import re
from fractions import Fraction

import pytest

from costbowl.core.framing.sample import MOST_DOTS_DRAWN
from costbowl.core.maths import dataset
from costbowl.core.maths.dataset import Dataset
from costbowl.core.questions.by_clip import questions_for
from costbowl.publish.build.plan import make_plan
from costbowl.publish.page.pages import pages

from support.family import lesson_of


def marks(count):
    """With ties in x, and rows that are the same."""
    dice = random.Random(count)
    xs = [dice.randint(1, count // 3) for _ in range(count)]
    return [(x, 2 * x + dice.randint(0, 9)) for x in xs]


def lesson_with(rows):
    return lesson_of("Hours,Mark\n" + "".join(f"{x},{y}\n" for x, y in rows))


def table_of(lesson):
    page = pages(lesson, [], [])["index.html"].decode()
    return [(int(x), int(y)) for x, y in re.findall(r"<tr><td>(\d+)</td><td>(\d+)</td></tr>", page)]


@pytest.mark.parametrize("count", [12, MOST_DOTS_DRAWN + 50])
def test_a_shuffled_file_gives_the_same_facts_questions_and_pages(count):
    def published(rows):
        plan = make_plan(lesson := lesson_with(rows), None, None)
        facts = {name: repr(job.facts) for name, job in plan.jobs.items()}
        return facts, plan.impossible, list(questions_for(lesson, [*facts])), pages(lesson, [], [])

    rows = marks(count)
    assert published(rows) == published(random.Random(0).sample(rows, count))


def test_the_table_lists_the_rows_in_order():
    assert table_of(lesson_with(marks(12))) == sorted(marks(12)) != marks(12)


def test_a_long_table_is_a_sample_of_the_whole_range():
    rows = marks(900)
    listed = table_of(lesson_with(rows))
    assert len(listed) == 200 and listed == sorted(listed) and set(listed) <= set(rows)
    assert (listed[0][0], listed[-1][0]) == (min(rows)[0], max(rows)[0])


def test_a_skipped_row_is_still_named_by_its_line_in_the_file():
    lesson = lesson_with([(9, 1), (8, "NA"), (1, 3), (2, 5)])
    assert [row.line for row in lesson.skipped] == [3]


@pytest.mark.parametrize("many", [1, 100], ids=["numpy", "python"])
@pytest.mark.parametrize("scale", [Fraction(1, 7), 2**60, 10**40])
def test_rows_of_any_size_are_sorted_exactly(many, scale, monkeypatch):
    monkeypatch.setattr(dataset, "_MANY_ROWS", many)
    rows = [((x - 2) * Fraction(scale), y * Fraction(scale) + y % 2) for x, y in marks(30)]
    data = Dataset.of(rows).sorted()
    assert [data[row] for row in range(len(data))] == sorted(rows)
