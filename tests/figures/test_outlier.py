from fractions import Fraction

import pytest

from support import oracle
from support.family import REFUSED, STORIES, rows_of
from support.screen import conventions, family, numbers, play, readout

CLIP = "Outlier"
# On these the slips are tried on only some of the rows.
SETS_ASIDE = ("rows_200", "rows_10000", "years", "outlier")


def leverages(rows):
    middle, spread = oracle.mean(x for x, _ in rows), oracle.spread(rows)
    return [(x - middle) ** 2 / spread + Fraction(1, len(rows)) for x, _ in rows]


def raised(rows, row, lift):
    return [(x, y + lift * (index == row)) for index, (x, y) in enumerate(rows)]


def slope_at(screen, beat):
    return readout(screen.end_of(beat), "slope now")


def is_rounded(shown, exact):
    return abs(shown.value - exact) <= shown.step / 2


@conventions()
def test_builtin_figures_are_the_published_ones_under_any_convention(settings):
    screen = play(CLIP, "builtin", settings)
    assert "about 0.52" in screen.cue("share").caption
    assert "no clear outlier" in screen.cue("real").caption
    assert "1.52" in screen.cue("real").caption


@family(without=(*REFUSED[CLIP], *SETS_ASIDE))
def test_each_slip_gives_the_line_of_the_mistyped_rows(data):
    screen, rows = play(CLIP, data), rows_of(data)
    shares, (slip,) = leverages(rows), numbers(screen.cue("two_slips").caption)
    tilts = []
    for beat, share in (("lifts", min(shares)), ("swings", max(shares))):
        w, _ = oracle.fit(raised(rows, shares.index(share), slip.value))
        assert is_rounded(slope_at(screen, beat), w)
        tilts.append(abs(w - oracle.fit(rows)[0]))
    assert screen.right_choice == ("The slip in B" if tilts[1] > tilts[0] else "Both the same")
    assert ("very little" in screen.cue("lifts").caption) == (3 * tilts[0] <= tilts[1])
    percent, share = numbers(screen.cue("share").caption)
    assert percent.is_true_of(100 * max(shares))
    assert share.is_true_of(max(shares))


@pytest.mark.parametrize("data", ["builtin", "levelling_off"])
def test_with_no_outlier_the_slopes_range_is_that_of_leaving_out_every_row(data):
    rows = rows_of(data)
    slopes = [oracle.fit(rows[:row] + rows[row + 1 :])[0] for row in range(len(rows))]
    low, high = numbers(play(CLIP, data).cue("real").caption)
    assert is_rounded(low, min(slopes))
    assert is_rounded(high, max(slopes))


def test_among_many_rows_the_edge_dot_has_its_real_leverage():
    _, share = numbers(play(CLIP, "levelling_off").cue("crowd").caption)
    assert share.is_true_of(max(leverages(rows_of("levelling_off"))))


@pytest.mark.parametrize(("data", "y"), [("glaring_outlier", 520), ("outlier", 950)])
def test_the_row_that_stands_out_is_the_one_that_residual_plot_rings(data, y):
    screen, rows = play(CLIP, data), rows_of(data)
    before, after = numbers(screen.cue("real").caption)
    assert is_rounded(before, oracle.fit(rows)[0])
    assert is_rounded(after, oracle.fit([row for row in rows if row[1] != y])[0])
    assert "One stands out" in play("ResidualPlot", data).cue("verdict").caption


@pytest.mark.parametrize(
    ("data", "beat", "says"),
    [
        (STORIES["curve"], "real", "no clear outlier"),
        (STORIES["lone"], "real", "any slope fits"),
        ("pass_or_fail", "real", "only two values"),
        ("float_noise", "real", "all lie on the line"),
        ("three_rows", "real", "too few"),
        ("x,y\n1,1\n1,2\n3,4\n3,6\n", "swings", "just as much"),
    ],
    ids=["curve", "lone", "yes_or_no", "float_noise", "three_rows", "two_columns"],
)
def test_the_story_follows_the_data(data, beat, says):
    assert says in play(CLIP, data).cue(beat).caption
