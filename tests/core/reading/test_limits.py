from fractions import Fraction as F

import pytest

from costbowl.core.errors import InputError
from costbowl.core.reading import limits
from costbowl.core.reading.options import ReadOptions
from costbowl.core.reading.table import read_table

from support.tables import dots


def test_values_at_the_limits_are_exact(read):
    digits = "1." + "3" * 39
    assert dots(read(f"1e-100,{digits}\n1e100,2\n")) == [(F("1e-100"), F(digits)), (10**100, 2)]


def test_too_many_bytes(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(limits.MOST_BYTES + 1)
    with pytest.raises(InputError, match="over 100 MB"):
        read_table(tmp_path / "huge.csv", ReadOptions())


@pytest.mark.sweep
def test_a_million_rows_and_no_more(read):
    assert len(read("x,y\n" + "1,2\n" * limits.MOST_ROWS).data) == limits.MOST_ROWS
    with pytest.raises(InputError, match="over 1,000,000 rows"):
        read("1,2\n" * (limits.MOST_ROWS + 1))


@pytest.mark.parametrize(
    "text",
    ["1," * 600_000, "1 " * 600_000, "x" * 1_200_000, "1\t" * (limits.MOST_COLUMNS + 1)],
    ids=["commas", "spaces", "one word", "one column too many"],
)
def test_too_wide_a_line_is_refused(refusal, text):
    assert refusal("x,y\n" + text).startswith("line 2 has over 16,384 columns")


@pytest.mark.parametrize("options", [{}, {"x": "nowhere"}, {"x": "q" * 5000}, {"x": "same"}])
def test_messages_about_the_widest_table_are_short(refusal, options):
    header = ",".join(f"same ({column})" for column in range(limits.MOST_COLUMNS))
    assert len(refusal(f"{header}\n" + "1," * (limits.MOST_COLUMNS - 1) + "1", **options)) < 800
