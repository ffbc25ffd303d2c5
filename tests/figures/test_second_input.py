import json
from itertools import pairwise

import numpy as np
import pytest

from costbowl.core.errors import ImpossibleClip
from costbowl.core.lessons.catalogue import catalogue
from costbowl.publish.build.plan import make_plan

from support import oracle
from support.family import FAMILY, ON_A_LINE, ONE_X, lesson_of, rows_with_x2
from support.screen import family, numbers, play, stated
from support.site import Course

CONSTANT, COLLINEAR = ("falling",), ("two_rows", "negative_x")
with_a_plane = family((*ONE_X, *CONSTANT, *COLLINEAR, *ON_A_LINE), also=["levelling_off"])


def bars(shot):
    """The values beside the bars, from the top."""
    marks = sorted(drawn(shot, "bar"), key=lambda mark: mark.bounds.top)
    return [numbers(mark.layout.text)[0] for mark in marks]


def equation(shot):
    """w, w2 and b, as they are shown."""
    text = " ".join(mark.layout.text for mark in shot.words if mark.kind == "readout")
    return numbers(text.replace("− (", "−").replace("− ", "−"))


def drawn(shot, kind):
    return [mark for mark in shot.marks if mark.kind == kind]


def residual_lengths(shot):
    return np.frombuffer(drawn(shot, "gap")[0].rectangles).reshape(-1, 4)[:, 3]


def wedge_slopes(shot):
    return [stated("slope", mark.layout.text)[0] for mark in drawn(shot, "slope")]


@with_a_plane
def test_both_fits_are_of_the_rows_that_have_an_x2(data):
    screen, rows = play("SecondInput", data), rows_with_x2(data)
    (w, w2, b, r2), flat = oracle.plane(rows), [row[:2] for row in rows]
    alone, _ = oracle.fit(flat)
    end = screen.end_of("fit")
    (line_w, line_r2, plane_r2), (_, plane_w) = bars(end), bars(screen.end_of("held"))
    assert line_w.is_true_of(alone) and plane_w.is_near(w) and plane_r2.is_near(r2)
    assert line_r2.is_near(np.corrcoef(np.array(flat, float).T)[0, 1] ** 2)
    assert all(shown.is_near(each) for shown, each in zip(equation(end), (w, w2, b), strict=True))
    for shot in (end, screen.end_of("meaning")):
        first, second = wedge_slopes(shot)
        assert first.is_near(w) and second.is_near(w2)
    cells = [numbers(mark.layout.text) for mark in drawn(screen.end_of("both_steps"), "sum")]
    (step, _), (step2, _), (_, line_slope) = (cell for cell in cells if len(cell) == 2)
    first, second, both = (rise[0] for product, rise in pairwise(cells) if len(product) == 2)
    step = float(step.value)
    assert step2.is_near(step * oracle.fit([(x, x2) for x, _, x2 in rows])[0])
    assert first.is_near(step * w) and second.is_near(step * (alone - w), among=step * w)
    assert both.is_near(step * alone, among=step * w) and line_slope.is_near(alone, among=w)
    figures = catalogue()["SecondInput"].facts(lesson_of(data)).figures
    assert figures == pytest.approx({"w": w, "w2": w2, "b": b, "r2": r2}, rel=1e-7)


@with_a_plane
def test_a_prediction_can_be_redone_from_the_equation(data):
    rows = rows_with_x2(data)
    w, w2, b, _ = oracle.plane(rows)
    a, a2, c = (each.value for each in equation(play("SecondInput", data).end_of("fit")))
    worst = max(abs(a * x + a2 * x2 + c - (w * x + w2 * x2 + b)) for x, _, x2 in rows)
    assert worst < np.std([float(y) for _, y, _ in rows]) / 20


@with_a_plane
def test_the_answer_and_its_reason_are_the_oracles(data):
    screen, rows = play("SecondInput", data), rows_with_x2(data)
    ratio = oracle.plane(rows)[0] / oracle.fit([row[:2] for row in rows])[0]
    if abs(ratio - 1) < 0.05:
        assert screen.right_choice == "Hardly change"
        return
    expected = "Change sign" if ratio < 0 else "Get flatter" if ratio < 1 else "Get steeper"
    rises = oracle.fit([(x, x2) for x, _, x2 in rows])[0] > 0
    assert screen.right_choice == expected
    assert ("step up" if rises else "step down") in screen.cue("above").caption
    assert "credited" in screen.cue("both_steps").caption


@with_a_plane
def test_the_seesaw_changes_the_slopes_and_no_error(data):
    screen = play("SecondInput", data)
    after = screen.end_of("collinearity")
    before = next(shot for shot in screen.shots if shot.beat == after.beat and drawn(shot, "gap"))
    assert equation(before) != equation(after)
    assert residual_lengths(before) == pytest.approx(residual_lengths(after), abs=1e-6)


def test_the_listed_slopes_tie_once_x2_follows_its_trend():
    rows = rows_with_x2("builtin")
    (alone, _), (trend, _) = (oracle.fit([(row[0], row[i]) for row in rows]) for i in (1, 2))
    cells = drawn(play("SecondInput").end_of("collinearity"), "tie")
    table = np.array([float(numbers(mark.layout.text)[0].value) for mark in cells]).reshape(3, 3)
    pairs = table[:, :2]
    assert len(set(table[:, 2])) == 1
    assert len(set(pairs[:, 0])) == 3
    # One slope is rounded to hundredths.
    assert pairs @ (1, float(trend)) == pytest.approx(float(alone), abs=0.005)


def test_the_residuals_are_upright_and_in_proportion():
    screen, rows = play("SecondInput"), rows_with_x2("builtin")
    w, w2, b, _ = oracle.plane(rows)
    end = screen.end_of("fit")
    scales = residual_lengths(end) / [abs(w * x + w2 * x2 + b - y) for x, y, x2 in rows]
    # Perspective makes the far ones a little shorter.
    assert 1 < scales.max() / scales.min() < 1.25
    assert all(min(mark.bounds.width, mark.bounds.height) > 30 for mark in drawn(end, "wedge"))


@pytest.mark.parametrize("data", [*CONSTANT, *COLLINEAR])
def test_a_constant_or_collinear_x2_gains_nothing_and_is_called_so(data):
    screen = play("SecondInput", data)
    before, after = screen.end_of("open"), screen.end_of("rocks")
    assert screen.right_choice == "No, not here"
    assert ("has the same" if data in CONSTANT else "exactly") in screen.cue("above").caption
    assert ("collinearity" in " ".join(screen.captions)) == (data in COLLINEAR)
    assert equation(before) != equation(after) and bars(after)[1] == bars(after)[2]
    assert residual_lengths(before) == pytest.approx(residual_lengths(after), abs=1e-6)
    assert set(catalogue()["SecondInput"].facts(lesson_of(data)).figures) == {"r2"}


def test_it_says_how_many_rows_lack_an_x2():
    screen = play("SecondInput", "rows_200")
    assert "the 22 rows that lack it" in screen.cue("turn").caption
    assert "the same 178 rows" in screen.text


def test_without_x2_it_says_how_to_get_it():
    with pytest.raises(ImpossibleClip, match="--x2"):
        catalogue()["SecondInput"].facts(lesson_of(FAMILY["builtin"]))


def test_x2_changes_no_other_clip_even_where_it_has_gaps():
    text = "a,b,c\n1,2,7\n2,5,\n3,4,1\n3,4,0\n5,9,4\n6,8,NA\n"
    plain, both = (
        make_plan(lesson_of(text, keys), None, None).jobs for keys in ("x = 1\ny = 2", "x2 = 3")
    )
    assert both.pop("SecondInput")
    assert {name: job.fingerprint for name, job in both.items()} == {
        name: job.fingerprint for name, job in plain.items()
    }


def test_a_build_names_x2_among_its_columns(tmp_path):
    course = Course(tmp_path).start(["SpreadTable"], "a,b,Rain\n1,2,7\n2,5,1\n3,4,2\n")
    assert 'x2 is "Rain"' in course.build("--x2", "rain").stdout
    (manifest,) = tmp_path.rglob("manifest.json")
    assert json.loads(manifest.read_bytes())["columns"] == {"x": "a", "y": "b", "x2": "Rain"}
