"""Limits on the size of a data file, and the messages for a file that exceeds them."""

MOST_ROWS = 1_000_000
MOST_COLUMNS = 16_384
MOST_CHARACTERS_IN_A_LINE = 1_000_000
MOST_BYTES = 100_000_000
MOST_DIGITS = 40
MOST_EXPONENT = 100
MOST_CELLS = 25_000_000

TOO_LARGE = f"it is over {MOST_BYTES // 10**6} MB. Save just the two columns that you need."
TOO_MANY_ROWS = f"it has over {MOST_ROWS:,} rows. Keep a sample of them."
TOO_WIDE = (
    f"has over {MOST_COLUMNS:,} columns or {MOST_CHARACTERS_IN_A_LINE:,} characters. "
    "Save just the two columns that you need, with one row on each line."
)
TOO_MANY_CELLS = (
    f"a sheet spans over {MOST_CELLS:,} cells. Delete any stray cells far from the table, "
    "or copy the two columns into a new file."
)
