import json
import random
from fractions import Fraction as F

import pytest
from scipy.stats import linregress, t

from costbowl.core.maths.convention import Convention
from costbowl.core.maths.dataset import Dataset, Point
from costbowl.core.maths.line import Line
from costbowl.core.maths.statistics.extrapolation import range_position
from costbowl.core.maths.statistics.inference import Inference
from costbowl.core.maths.statistics.influence import cooks_distance, with_dot_raised, without_dot
from costbowl.core.maths.statistics.patterns import diagnose
from costbowl.core.maths.statistics.screening import Screening
from costbowl.publish.fit_report import fit_as_json, fit_as_text

from support.family import lesson_of
from support.processes import costbowl_command, succeed
from support.screen import family

BUILTIN = lesson_of("builtin").data
ELEVEN = range(11)
NOISE = [0.3, -0.9, 1.1, -0.2, -1.2, 0.8, 0.1, -0.6, 1.0, -0.7, 0.4]


def dataset(xs, ys):
    return Dataset.of((F(str(x)), F(str(y))) for x, y in zip(xs, ys, strict=True))


def noisy(count, seed, size=lambda x: 1):
    chance = random.Random(seed)
    xs = [chance.randrange(1000) for _ in range(count)]
    return dataset(xs, [round(x + chance.gauss(0, 300) * size(x)) for x in xs])


def rounded(*values):
    return [round(float(value), 4) for value in values]


def test_the_builtin_lesson():
    cost, fit, screening = BUILTIN.cost, Inference(BUILTIN.cost.stats), Screening(BUILTIN)
    assert rounded(fit.r_squared, fit.correlation, fit.residual_sd) == [0.4920, 0.7015, 1.1179]
    assert rounded(fit.se_w, fit.interval.margin) == [0.5193, 1.3349]
    assert rounded(fit.leverage(BUILTIN.x[screening.greatest_leverage_row])) == [0.5237]
    dot = BUILTIN[screening.most_influential_row]
    assert rounded(cooks_distance(fit, dot), without_dot(fit, dot).line.w) == [0.3859, 1.5176]
    one, five = (cost.penalised(F(penalty)).best_line for penalty in (1, 5))
    assert rounded(one.w, one.b, five.w, five.b) == [0.9400, 1.4239, 0.5497, 2.1376]
    assert (fit.slope_sign.name, diagnose(BUILTIN).pattern.name) == ("HOLDS_ZERO", "TOO_FEW_ROWS")
    assert [range_position(BUILTIN, F(x)).name for x in (0, 3, 4)] == ["NEAR", "INSIDE", "FAR"]


@pytest.mark.parametrize(("kind", "divisor"), [("half-mse", 6), ("mse", 3), ("sse", 1)])
def test_ridge_closes_a_trough(kind, divisor):
    cost = dataset([2, 2, 2], [1, 2, 6]).cost.under(Convention(kind)).penalised(F(5))
    assert cost(Line(F(2), F(1))) == F(16 + 9 + 1 + 5 * 4, divisor)
    assert cost.best_line == Line(0, 3)


@pytest.mark.parametrize("count", [3, 4, 30, 500])
def test_against_scipy(count):
    data = noisy(count, count)
    fit, other = Inference(data.stats), linregress(data.x.numerators, data.y.numerators)
    ours = fit.correlation, fit.se_w, fit.se_b, fit.interval.low, fit.interval.high
    ends = t.interval(0.95, count - 2, other.slope, other.stderr)
    theirs = other.rvalue, other.stderr, other.intercept_stderr, *ends
    assert list(map(float, ours)) == pytest.approx(theirs)


@pytest.mark.parametrize("scale", [F(1), F(10**99), F(1, 10**99)])
@pytest.mark.parametrize("seed", range(5))
def test_cooks_distance_is_that_of_refitting_though_floats_would_cancel(seed, scale):
    plain = noisy(12, seed)
    rows = [plain[row] for row in range(12)]
    rows = [Point((x + 10**20) * scale, (y + x * 10**25) / scale) for x, y in rows]
    data = Dataset.of(rows)
    variance = sum(data.cost.bottom.height_above(dot) ** 2 for dot in rows) / 10
    refits = [Dataset.of(rows[:row] + rows[row + 1 :]).cost.bottom for row in range(12)]
    moves = [sum((line(x) - data.cost.bottom(x)) ** 2 for x, _ in rows) for line in refits]
    assert [cooks_distance(Inference(data.stats), dot) * 2 * variance for dot in rows] == moves
    assert Screening(data).most_influential_row == moves.index(max(moves))
    slopes = [line.w for line in refits]
    tilting = {slopes[row] for row in Screening(data).most_tilting_rows}
    assert {min(slopes), max(slopes)} <= tilting
    raised = Dataset.of([Point(rows[0].x, rows[0].y + 2), *rows[1:]])
    assert with_dot_raised(Inference(data.stats), rows[0], F(2)).stats == raised.stats


@pytest.mark.parametrize(
    ("xs", "ys", "story"),
    [
        (ELEVEN, [x + NOISE[x] for x in ELEVEN], "NONE_FOUND POSITIVE"),
        (ELEVEN, [-((x - 2) ** 2) for x in ELEVEN], "CURVE NEGATIVE"),
        (ELEVEN, [x + 6 * (x == 9) for x in ELEVEN], "OUTLIER POSITIVE"),
        ([3] * 10 + [9], [*NOISE[:10], 8], "LONE_X POSITIVE"),
        ([1, 2], [3, 5], "TOO_FEW_ROWS TOO_FEW_ROWS"),
        ([1, 2, 3], [3, 5, 4], "TOO_FEW_ROWS HOLDS_ZERO"),
        (ELEVEN, ELEVEN, "PERFECT_FIT NO_SCATTER"),
        (ELEVEN, [4] * 11, "PERFECT_FIT NO_SCATTER"),
        ([4] * 11, ELEVEN, "NO_LINE NO_LINE"),
    ],
)
def test_stories(xs, ys, story):
    data = dataset(xs, ys)
    verdicts = diagnose(data).pattern, Inference(data.stats).slope_sign
    assert [verdict.name for verdict in verdicts] == story.split()


def test_a_funnel_and_its_direction():
    found = diagnose(noisy(200, 0, lambda x: 1 - x / 1000))
    assert (found.pattern.name, found.direction) == ("FUNNEL", -1)


@pytest.mark.parametrize(
    ("ys", "is_yes_or_no"),
    [
        ([0, 0, 1, 0, 1, 1, 0, 1], True),
        ([0, 0, 0, 0, 0, 0, 1, 0], True),
        ([2.5, 2.5, 7, 2.5, 7, 7, 7, 7], True),
        ([5, 5, 5, 5, 5, 9, 5, 5], False),
        ([0, 0, 1, 0, 1, 2, 2, 1], False),
    ],
)
def test_a_y_of_two_values_is_yes_or_no(ys, is_yes_or_no):
    found = diagnose(dataset(range(8), ys))
    assert (found.pattern.name == "YES_OR_NO") == is_yes_or_no
    assert found.casts_doubt or not is_yes_or_no


def test_a_glaring_row_stands_out_from_a_curve_but_its_end_does_not():
    curve = [(x - 2) ** 2 for x in ELEVEN]
    assert diagnose(dataset(ELEVEN, [*curve[:4], 500, *curve[5:]])).row == 4
    assert diagnose(dataset(ELEVEN, [2**x for x in ELEVEN])).pattern.name == "CURVE"


def test_clean_data_seldom_raises_an_alarm():
    found = [diagnose(noisy(20, seed)).pattern.name for seed in range(300)]
    assert found.count("NONE_FOUND") >= 0.94 * 300


@family()
def test_fit_reports_a_figure_just_where_there_is_one(data):
    lesson = lesson_of(data)
    fit, text = json.loads(fit_as_json(lesson)), fit_as_text(lesson)
    defined = fit["unique"] and fit["n"] > 2
    assert (fit["se_w"] is not None) == (fit["se_b"] is not None) == ("SE(" in text) == defined
    assert (fit["r2"] is None) == ("no R²" in text) == (len(set(lesson.data.y.numerators)) == 1)


@pytest.mark.parametrize(("x", "y"), [(10**99, F(1, 10**99)), (F(1, 10**99), 10**99)])
def test_json_of_huge_and_tiny_values(tmp_path, x, y):
    xs, ys = [1, 2, 3, 4], [2, 3, 7, 6]
    rows = (f"{float(a * x):g},{float(b * y):g}\n" for a, b in zip(xs, ys, strict=True))
    (tmp_path / "a.csv").write_text("".join(rows))
    done = succeed(costbowl_command("fit", "a.csv", "--json"), tmp_path)
    fit, other = json.loads(done.stdout), linregress(xs, ys)
    ours = fit["r2"], fit["se_w"] * x / y, fit["se_b"] / y
    assert ours == pytest.approx((other.rvalue**2, other.stderr, other.intercept_stderr))
