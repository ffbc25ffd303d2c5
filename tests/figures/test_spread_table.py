from statistics import fmean, pvariance, variance

import numpy as np
import pytest

from support import oracle
from support.family import rows_of
from support.screen import family, numbers, play, texts_of


def table_of(shot):
    """The rows of the table on screen, by their label."""
    cells = [mark for mark in shot.words if mark.bounds.left > 985 and 200 < mark.bounds.top < 924]
    rows = {}
    for mark in sorted(cells, key=lambda mark: mark.bounds.left):
        rows.setdefault(round(mark.origin[1]), []).append(mark.layout.text)
    return {label: texts for label, *texts in rows.values()}


def spreads(shot):
    return [numbers(text)[-1] for text in texts_of(shot) if text.startswith("spread =")]


def test_builtin_table_holds_the_published_figures():
    screen = play("SpreadTable")
    table = table_of(screen.end_of("total"))
    _, distances, squares = zip(*(table[str(row)] for row in range(1, 8)), strict=True)
    assert " ".join(distances) == "−1.33 −0.83 −0.33 0.17 0.47 0.67 1.17"
    assert " ".join(squares) == "1.77 0.69 0.11 0.03 0.22 0.45 1.37"
    assert table["total"] == ["12.8", "0", "4.63"]
    for text in ("≈ 1.83", "≈ 4.63", "Totals use unrounded values"):
        assert text in screen.text


@family()
def test_every_cell_and_total_is_true(data):
    rows, table = rows_of(data), table_of(play("SpreadTable", data).end_of("total"))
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
    xs, lines = [x for x, _ in rows_of(data)], play("SpreadTable", data).text.splitlines()
    expected = {"variance": pvariance(xs)}
    if len(xs) > 1:
        expected["sample variance"] = variance(xs)
    assert [line for line in lines if line.endswith("variance")] == list(expected)
    for name, exact in expected.items():
        assert numbers(lines[lines.index(name) + 1])[-1].is_true_of(exact)


@family()
def test_the_right_choice_is_the_sum_of_the_distances(data):
    xs = [x for x, _ in rows_of(data)]
    mean = oracle.mean(xs)
    assert numbers(play("SpreadTable", data).right_choice)[0].value == sum(x - mean for x in xs)


@family(without=("one_row", "equal_x"))
def test_the_wobbling_lines_fit_their_dots_and_the_bunched_one_is_steeper(data):
    shot, slopes = play("SpreadTable", data).end_of("steady"), []
    for layer in shot.layers:
        if dots := [mark for mark in layer.marks if mark.kind == "reading"]:
            *_, line = (mark for mark in layer.marks if mark.kind == "line")
            slopes.append(np.polyfit(*np.frombuffer(line.paths[0]).reshape(-1, 2).T, 1)[0])
            fitted = np.polyfit(*np.frombuffer(dots[0].centres).reshape(-1, 2).T, 1)[0]
            assert slopes[-1] == pytest.approx(fitted)
    assert slopes[1] == pytest.approx(5 * slopes[0])
    assert spreads(shot)[0].is_true_of(oracle.spread(rows_of(data)))


def test_the_variance_is_drawn_as_the_average_square():
    marks = next(
        shot.marks for shot in play("SpreadTable").beat_ends if "variance" in texts_of(shot)
    )
    areas = [mark.bounds.grown(-1.5).width ** 2 for mark in marks if mark.kind == "square"]
    (side,) = [mark.bounds.grown(-2.5).width for mark in marks if mark.kind == "variance"]
    assert side**2 == pytest.approx(fmean(areas))


def test_squares_are_square_and_in_proportion():
    marks = play("SpreadTable").end_of("total").marks
    boxes = [mark.bounds.grown(-1.5) for mark in marks if mark.kind == "square"]
    xs = [x for x, _ in rows_of("builtin")]
    distances = [float(abs(x - oracle.mean(xs))) for x in xs]
    sides = [distance * boxes[0].width / distances[0] for distance in distances]
    assert [box.width for box in boxes] == pytest.approx(sides)
    assert [box.height for box in boxes] == pytest.approx(sides)


def test_gathered_inputs_have_no_spread_and_no_squares():
    shot = play("SpreadTable").end_of("gather")
    assert spreads(shot)[0].value == 0
    assert not any(mark.kind == "square" for mark in shot.marks)


@pytest.mark.parametrize("data", ["equal_x", "one_row"])
def test_no_spread_is_called_a_tie(data):
    assert "spread of 0. That is why many lines tie" in play("SpreadTable", data).captions[-1]


def test_footnote_fits_the_table():
    assert "rounded" not in play("SpreadTable", "perfect").text
    assert "all 10,000 rows" in play("SpreadTable", "rows_10000").text
