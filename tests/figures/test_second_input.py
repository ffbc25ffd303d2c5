import json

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


def equation(screen):
    """w, w2 and b, as the transcript has them."""
    text = screen.cue("fit").shows.partition("ŷ")[2].rstrip(".").replace("x₂", "x")
    return numbers(text.replace("− (", "−").replace("− ", "−"))


def figures_in(shot):
    """Every text on the stage that has a sign of equality."""
    return [mark.layout.text for mark in shot.words if {"=", "≈"} & set(mark.layout.text)]


def outline(shot):
    return drawn(shot, "plane")[0].bounds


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
    line_w, plane_w = bars(screen.end_of("held"))
    assert line_w.is_true_of(alone) and plane_w.is_near(w)
    shown = equation(screen)
    assert all(each.is_near(true) for each, true in zip(shown, (w, w2, b), strict=True))
    closing = [stated("slope", text)[0] for text in figures_in(screen.end_of("meaning"))]
    for first, second in (wedge_slopes(end), closing):
        assert first.is_near(w) and second.is_near(w2)
    figures = catalogue()["SecondInput"].facts(lesson_of(data)).figures
    assert figures == pytest.approx({"w": w, "w2": w2, "b": b, "r2": r2}, rel=1e-7)


@with_a_plane
def test_a_prediction_can_be_redone_from_the_equation(data):
    rows = rows_with_x2(data)
    w, w2, b, _ = oracle.plane(rows)
    a, a2, c = (each.value for each in equation(play("SecondInput", data)))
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
    assert outline(before) != outline(after)
    assert residual_lengths(before) == pytest.approx(residual_lengths(after), abs=1e-6)


@with_a_plane
def test_making_the_inputs_collinear_changes_only_x2_and_the_ties_are_the_line(data):
    facts = catalogue()["SecondInput"].facts(lesson_of(data))
    w, b = oracle.fit([row[:2] for row in rows_with_x2(data)])
    moved, fit = facts.collinear_rows, facts.fit_at(1)
    assert [(x, y) for x, _, y in moved] == [(x, y) for x, _, y in facts.rows]
    for slopes in (facts.line_slopes, *facts.ties):
        plane = fit.through_mean(slopes.w, slopes.b)
        assert [plane(x, x2) for x, x2, _ in moved] == [w * x + b for x, _, _ in moved]
        assert fit.r_squared(plane) == facts.fit.alone.r_squared


def test_the_collinear_dots_miss_by_as_much_as_they_missed_the_line():
    rows = [row[:2] for row in rows_with_x2("builtin")]
    w, b = oracle.fit(rows)
    lengths = residual_lengths(play("SecondInput").end_of("collinearity"))
    scales = lengths / [float(abs(w * x + b - y)) for x, y in rows]
    # Perspective makes the far ones a little shorter.
    assert scales.max() / scales.min() < 1.25


@with_a_plane
def test_made_up_dots_are_labelled_and_have_no_figures(data):
    screen = play("SecondInput", data)
    for beat in ("alike", "collinearity"):
        end = screen.end_of(beat)
        assert any(mark.layout.text.startswith("Made-up") for mark in end.words)
        assert not figures_in(end)
    assert not any("Made-up" in mark.layout.text for mark in screen.end_of("meaning").words)


def test_the_bars_of_the_ties_are_in_proportion():
    facts = catalogue()["SecondInput"].facts(lesson_of("builtin"))
    marks = drawn(play("SecondInput").end_of("collinearity"), "tie")
    widths = np.array([mark.bounds.width for mark in marks]).reshape(3, 2)[:, 0]
    slopes = np.array([abs(each.w) for each in (facts.line_slopes, *facts.ties)], float)
    assert sorted(widths / widths.max()) == pytest.approx(sorted(slopes / slopes.max()), abs=0.03)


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
    assert outline(before) != outline(after)
    assert wedge_slopes(before)[1].value == 0 != wedge_slopes(after)[1].value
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
