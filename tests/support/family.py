"""Awkward datasets of our own making, as the text of their files."""

import random
from fractions import Fraction
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from costbowl.core.lessons.lesson import BUILTIN, load_lesson
from costbowl.publish.starter import starter_data

from support import made_up


def _table(rows, header="x,y"):
    return "\n".join([header, *(f"{x},{y}" for x, y in rows)]) + "\n"


def _noisy(xs, w, b, noise, places, seed):
    chance = random.Random(seed)
    return [(x, f"{w * float(x) + b + chance.gauss(0, noise):.{places}f}") for x in xs]


def _scattered(count, seed):
    chance = random.Random(seed)
    xs = [f"{chance.uniform(0, 40):.2f}" for _ in range(count)]
    return _noisy(xs, 1.7, 12, 9, 2, seed + 1)


LONG_X = "Average number of hours spent revising in the week of a test"
LONG_Y = "Mark awarded on the final written paper, out of 100 possible"

FAMILY = {
    "builtin": starter_data().decode(),
    "one_row": _table([(3, 7)]),
    "two_rows": _table([(1, 4), (4, 2.5)]),
    "three_rows": _table([(-1, 0.5), (0, 2), (1, 2.25)]),
    "rows_200": _table(_scattered(200, 1)),
    "rows_10000": _table(_scattered(10_000, 2)),
    "years": _table(_noisy(range(1948, 2021, 6), 0.0073, -14.1355, 0.07, 2, 3), "Year,Warming"),
    "prices": _table(
        _noisy([850, 1040, 1210, 1380, 1600, 1790, 2050, 2400, 3100], 131, 265_000, 38_000, 0, 4),
        "Area (sq ft),Price ($)",
    ),
    "tiny": _table(
        (f"{x}e-5", f"{y}e-5")
        for x, y in [(1.1, 2.3), (1.9, 2.9), (3.2, 3.1), (4, 4.8), (5.3, 5.2)]
    ),
    "close_x": _table([(1000.01, 3.2), (1000.02, 3.9), (1000.05, 4.4)]),
    "negative_x": _table([(-3, 1.2), (-2.4, 2.5), (-1.9, 1.9), (-1, 3.6), (-0.4, 3.3)]),
    "falling": _table([(1, 9.1), (2, 8.4), (3, 5.9), (4, 5.6), (5, 2.2), (6, 1.9)]),
    "constant_y": _table([(1, 5), (2, 5), (3, 5), (5, 5)]),
    "perfect": _table([(0, 1), (1, 3), (2, 5), (3, 7)]),
    "equal_x": _table([(4, 1), (4, 2.5), (4, 3), (4, 6)]),
    "repeated": _table([(1, 2), (1, 2), (1, 2), (2, 2.5), (2, 2.5), (3, 4.5), (3, 4.5)]),
    "outlier": _table(
        [(0.5, 1.2), (1, 1.9), (1.5, 2.4), (2, 3.1), (2.5, 950), (3, 4.2), (3.5, 4.4)]
    ),
    "outlier_x": _table([(1, 2.1), (2, 2.9), (3, 4.2), (4, 4.8), (5, 6.3), (9000, 7)]),
    "long_header": _table(_noisy(range(1, 9), 6.5, 38, 6, 0, 5), f'{LONG_X},"{LONG_Y}"'),
}

# These have no second x, which some clips need; all other data has a bowl.
ONE_X = ("one_row", "equal_x")
ON_A_LINE = ("constant_y", "perfect", "celsius", "float_noise", "momentum", "thirds")
# The datasets that each clip must refuse. It must play on all others.
REFUSED = {
    "TwoDots": ONE_X,
    "FeatureScaling": ONE_X,
    "Prediction": ONE_X,
    "SecondInput": ONE_X,
    "RSquared": (*ONE_X, "constant_y"),
    "ResidualPlot": (*ONE_X, "two_rows"),
    "Outlier": (*ONE_X, "two_rows"),
    "Logistic": (*ONE_X, "constant_y"),
    "LogLoss": (*ONE_X, "constant_y"),
    "SlopeUncertainty": (*ONE_X, "two_rows", *ON_A_LINE),
    "Curves": (*ONE_X, "two_rows", "constant_y", "round_bowl"),
    "AbsoluteError": (*ONE_X, "two_rows"),
    "LocalMinima": (*ONE_X, "two_rows", *ON_A_LINE, "round_bowl"),
}

_WOBBLE = (0.3, -0.5, 0.1, 0.6, -0.2, -0.6, 0.4, -0.1, 0.5, -0.4, 0.2, -0.3)
# Rows that a line's figures alone would not tell apart, by the story that they hide.
STORIES = {
    "plain": _table((x, f"{x / 2 + e:.1f}") for x, e in enumerate(_WOBBLE)),
    "curve": _table((x, f"{x - x * x / 16 + e / 9:.2f}") for x, e in enumerate(_WOBBLE)),
    "funnel": _table((x, f"{x / 2 + (-1) ** x * x / 4:.2f}") for x in range(24)),
    "stray": _table((x, f"{x / 2 + e + 9 * (x == 11):.1f}") for x, e in enumerate(_WOBBLE)),
    "lone": _table([*((8, 7 + e) for e in _WOBBLE), (19, 12.5)]),
}

_LESSONS = Path(__file__).parent / "lessons"


def _case(path):
    lesson = path.with_suffix(".toml")
    lines = lesson.read_text("utf-8").splitlines() if lesson.exists() else []
    return path.read_text("utf-8"), [line for line in lines if not line.startswith("data =")]


# Lessons that once misled a clip, as (data, lines of the lesson file).
CASES = {
    f"{path.stem}_case" if path.stem in FAMILY else path.stem: _case(path)
    for path in sorted(_LESSONS.glob("*.csv"))
}
# The other two end in an error, which tests/test_commands.py and test_engine.py cover.
PLAYABLE_CASES = [name for name in CASES if name not in ("chinese_header", "overflow")]

_LINES = {
    "theta": 'notation = "theta"',
    "beta": 'notation = "beta"',
    "mse": 'cost = "mse"',
    "sse": 'cost = "sse"',
    "observed": 'error = "observed-predicted"',
    "own": 'symbols = { cost = "RSS", rate = "η" }',
    "light": 'theme = "light"',
}
_MIXES = (
    "theta_light",
    "mse_observed_own_light",
    "sse_own_light",
    "theta_mse_own",
    "theta_sse_observed",
    "beta_observed_own",
    "beta_mse_light",
    "beta_sse_observed_own_light",
)
# Every clip is audited in each. Any two values meet in some row: put a new one in old rows.
SETTINGS = {
    "default": "",
    **{mix: "\n".join(_LINES[word] for word in mix.split("_")) for mix in _MIXES},
    "made_up": f'words = "{made_up.FILE}"',
}


def _source(name):
    return CASES.get(name) or (FAMILY.get(name, name), [])


LONG_X2 = "Average number of hours spent sleeping in the week of a test"
# Awkward second inputs, as a cell for each row's number, x and y. Other datasets get a plain one.
_X2 = {
    "falling": lambda row, x, y: 7,
    "negative_x": lambda row, x, y: f"{4 - 2 * x:.1f}",
    "celsius": lambda row, x, y: (x + 0.1) / 3,
    "heights": lambda row, x, y: f"{x / 2.54:.1f}",
    "rows_200": lambda row, x, y: "" if row % 9 == 4 else f"{y - x + 20 * _WOBBLE[row % 12]:.1f}",
    "rows_10000": lambda row, x, y: "NA" if row % 50 == 7 else f"{y - 3 * x + row % 17:.1f}",
    "years": lambda row, x, y: f"{1.3 * x - 2230 + 30 * _WOBBLE[row % 12]:.1f}",
    "prices": lambda row, x, y: 2 + row // 3 + row % 2,
    "tiny": lambda row, x, y: f"{9 - row + 4 * _WOBBLE[row]:.1f}e-7",
    "repeated": lambda row, x, y: int(row in (0, 3, 5)),
    "outlier": lambda row, x, y: 4_000_000 + 100_000 * (row * 3 % 7),
    "round_bowl": lambda row, x, y: int(row in (1, 2)),
}
_X2_NAMES = {"long_header": LONG_X2, "years": "CO2 (ppm)", "prices": "Bedrooms", "rows_200": "Age"}


@cache
def with_x2(name):
    """A named dataset's text with a third column, which is made up unless it has one."""
    text = (BUILTIN / "data.csv").read_text() if name == "builtin" else _source(name)[0]
    header, *lines = text.splitlines()
    if lines[0].count(",") == 2:
        return text
    cell = _X2.get(name, lambda row, x, y: f"{5 + row / 2 + 4 * _WOBBLE[row % 12]:.1f}")
    cells = (cell(row, *map(float, line.split(","))) for row, line in enumerate(lines))
    return _table(zip(lines, cells, strict=True), f"{header},{_X2_NAMES.get(name, 'x2')}")


def rows_with_x2(name):
    """(x, y, x2) as Fractions, of the rows that have all three, read without our reader."""
    rows = (line.split(",") for line in with_x2(name).splitlines()[1:])
    return sorted(tuple(map(Fraction, row)) for row in rows if row[2] not in ("", "NA"))


@cache
def lesson_of(name, settings=""):
    """A named dataset, or the text of one, with these lines in its lesson file."""
    text, own = _source(name)
    if name in FAMILY or name in CASES:
        text, own = with_x2(name), [*(line for line in own if line[:2] != "x2"), "x2 = 3"]
    given = {line.partition(" =")[0] for line in settings.splitlines()}
    lines = [line for line in own if line.partition(" =")[0] not in given]
    lines += [] if name == "builtin" else ['data = "data.csv"']
    with TemporaryDirectory() as folder:
        Path(folder, "data.csv").write_text(text, encoding="utf-8")
        if made_up.FILE in settings:
            Path(folder, made_up.FILE).write_text(made_up.words_file(), encoding="utf-8")
        Path(folder, "lesson.toml").write_text("\n".join([*lines, settings]), encoding="utf-8")
        return load_lesson(Path(folder, "lesson.toml"))


@cache
def rows_of(name):
    """The first two columns as Fractions, in a lesson's order, read without our reader."""
    lines = _source(name)[0].splitlines()[1:]
    return sorted(tuple(map(Fraction, line.split(",")[:2])) for line in lines)
