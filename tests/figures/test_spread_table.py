from statistics import fmean, pvariance, variance

import pytest

from costbowl.core.facts.spread_table import facts

from support import oracle
from support.family import lesson_of, rows_of
from support.screen import family, numbers, play, readout, texts_of


def finished(screen):
    """The last frame that has the table."""
    return [shot for shot in screen.shots if "total" in texts_of(shot)][-1]


def table_of(shot):
    """The rows of the table on screen, by their label."""
    cells = [mark for mark in shot.words if mark.bounds.left > 1080 and 226 < mark.bounds.top < 924]
    rows = {}
    for mark in sorted(cells, key=lambda mark: mark.bounds.left):
        rows.setdefault(round(mark.origin[1]), []).append(mark.layout.text)
    return {label: texts for label, *texts in rows.values()}


def test_builtin_table_holds_the_published_figures():
    screen = play("SpreadTable")
    table = table_of(finished(screen))
    _, distances, squares = zip(*(table[str(row)] for row in range(1, 8)), strict=True)
    assert " ".join(distances) == "−1.3286 −0.8286 −0.3286 0.1714 0.4714 0.6714 1.1714"
    assert " ".join(squares) == "1.7651 0.6865 0.1080 0.0294 0.2222 0.4508 1.3722"
    assert table["total"] == ["12.8", "0", "4.6343"]
    for text in ("≈ 1.8286", "≈ 4.6343", "Totals use unrounded values"):
        assert text in screen.text


@family()
def test_every_cell_and_total_is_true(data):
    rows, table = rows_of(data), table_of(finished(play("SpreadTable", data)))
    mean = oracle.mean(x for x, _ in rows)
    expected = {"total": (mean * len(rows), 0, oracle.spread(rows))}
    for label in filter(lambda label: label[0].isdigit(), table):
        x = rows[int(label.replace(",", "")) - 1][0]
        expected[label] = x, x - mean, (x - mean) ** 2
    assert len(expected) > min(len(rows), 3)
    largest = [max(map(abs, column)) for column in zip(*expected.values(), strict=True)]
    for label, values in expected.items():
        for text, exact, among in zip(table[label], values, largest, strict=True):
            assert numbers(text)[0].is_true_of(exact, among), (label, text)


@family(without=("one_row", "equal_x"))
def test_both_chains_are_half_the_total_distance(data):
    xs = [x for x, _ in rows_of(data)]
    mean, lines = oracle.mean(xs), play("SpreadTable", data).text.splitlines()
    half = sum(abs(x - mean) for x in xs) / 2
    right, left = (numbers(line)[0] for line in lines if line.startswith("to the"))
    assert right.is_true_of(half)
    assert left.is_true_of(-half)


@family()
def test_the_variances_are_the_textbooks(data):
    xs, lines = [x for x, _ in rows_of(data)], play("SpreadTable", data).closing_text.splitlines()
    expected = {"variance": pvariance(xs)}
    if len(xs) > 1:
        expected["sample variance"] = variance(xs)
    assert [line for line in lines if "variance" in line] == list(expected)
    for name, exact in expected.items():
        assert numbers(lines[lines.index(name) + 1])[-1].is_true_of(exact)


def test_a_row_is_finished_before_the_next_is_begun():
    tables = [table_of(shot) for shot in play("SpreadTable").shots if "total" in texts_of(shot)]
    filled = {(len(table["1"]), len(table["2"])) for table in tables}
    assert filled == {(0, 0), (1, 1), (2, 1), (3, 1), (3, 2), (3, 3)}


def test_the_variance_is_drawn_as_the_average_square():
    marks = next(
        shot.marks for shot in play("SpreadTable").beat_ends if "variance" in texts_of(shot)
    )
    areas = [mark.bounds.grown(-1.5).width ** 2 for mark in marks if mark.kind == "square"]
    (side,) = [mark.bounds.grown(-2.5).width for mark in marks if mark.kind == "variance"]
    assert side**2 == pytest.approx(fmean(areas))


def test_squares_are_square_and_in_proportion():
    marks = play("SpreadTable").shots[-1].marks
    boxes = [mark.bounds.grown(-1.5) for mark in marks if mark.kind == "square"]
    xs = [x for x, _ in rows_of("builtin")]
    distances = [float(abs(x - oracle.mean(xs))) for x in xs]
    sides = [distance * boxes[0].width / distances[0] for distance in distances]
    assert [box.width for box in boxes] == pytest.approx(sides)
    assert [box.height for box in boxes] == pytest.approx(sides)


def test_gathered_inputs_have_no_spread_and_no_squares():
    shot = play("SpreadTable").beat_ends[-2]
    assert readout(shot, "spread").value == 0
    assert not any(mark.kind == "square" for mark in shot.marks)


@pytest.mark.parametrize("data", ["equal_x", "one_row"])
def test_no_spread_is_called_a_tie(data):
    assert "spread of 0. That is why many lines tie" in play("SpreadTable", data).captions[-1]


def test_footnote_fits_the_table():
    assert "rounded" not in play("SpreadTable", "perfect").text
    assert "all 10,000 rows" in play("SpreadTable", "rows_10000").text


def test_the_first_square_is_not_that_of_a_row_beside_the_mean():
    assert facts(lesson_of("x,y\n51,1\n0,2\n100,4\n")).example_row == 1
