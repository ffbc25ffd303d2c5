"""The 3D surface: its camera, its light and its marble."""

from fractions import Fraction
from itertools import combinations, pairwise

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from costbowl.core.facts.bowl_descent import facts as facts_of
from costbowl.core.lessons.theme import palette
from costbowl.core.maths.line import Line
from costbowl.core.text.markup import Dialect
from costbowl.scenes.base.stage import RIGHT_PANEL
from costbowl.scenes.engine.canvas import paint
from costbowl.scenes.engine.figure import split_figures
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.knob import mix
from costbowl.scenes.engine.lettering.typeset import TYPESETTER, Typesetter
from costbowl.scenes.engine.marks import Words
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.surface.bowl import Bowl
from costbowl.scenes.parts.surface.contour_map import ContourMap
from costbowl.scenes.parts.surface.height_field import HeightField
from costbowl.scenes.parts.surface.light import WallLight
from costbowl.scenes.parts.surface.marble import spin_along
from costbowl.scenes.parts.surface.shots import Z_SCALE

from support import oracle
from support.family import lesson_of, rows_of
from support.screen import numbers

COLOURS = palette("dark")
SHAPES = pytest.mark.parametrize("data", ["builtin", "negative_x", "equal_x"])


@pytest.fixture(autouse=True)
def _typesetter():
    with TYPESETTER.using(Typesetter(Dialect(), frozenset(COLOURS), None)):
        yield


def staged(data, panel=RIGHT_PANEL, settings=""):
    lesson = lesson_of(data, settings)
    facts = facts_of(lesson)
    guess = Guess(facts.run[0])
    guess.start(facts.run)
    bowl = Bowl(facts.view.cost, facts.window, panel, start=facts.run[0])
    on_it = bowl.star, bowl.marble(guess), bowl.height_label(guess, facts.view.digits.cost)
    figures = split_figures([*bowl.parts, *on_it])[0]
    return facts.run, bowl, lambda: [each for f in figures if (each := f.layer(COLOURS))]


def written(layers, kind=""):
    marks = (mark for layer in layers() for mark in layer.marks if isinstance(mark, Words))
    return [mark for mark in marks if mark.kind.startswith(kind)]


def seen_at(bowl, data, w, b):
    """Where the surface's point for a line is on the frame, at the oracle's cost."""
    rows, window = [(float(x), float(y)) for x, y in rows_of(data)], bowl.window.value
    point = np.array(bowl.terrain.place(Line(Fraction(w), Fraction(b))))
    return bowl.view.raised(point, oracle.cost(rows, w, b) / float(window.rim))


def flight(bowl, run, frames):
    shots = [bowl.wide(), bowl.close(run), bowl.side_view(), bowl.end_view()]
    shots += [bowl.head_on(run), bowl.wide().orbited(120, 35), bowl.wide()]
    return [mix(*pair, frame / frames) for pair in pairwise(shots) for frame in range(frames)]


@SHAPES
@pytest.mark.parametrize("panel", [RIGHT_PANEL, Box(100, 200, 660, 620)])
def test_every_shot_fits_its_panel_with_no_label_on_another(data, panel):
    run, bowl, layers = staged(data, panel)
    for shot in flight(bowl, run, 4):
        bowl.shot.value = shot
        marks = [mark for layer in layers() for mark in layer.marks]
        assert [mark.kind for mark in marks if not panel.grown(0.5).holds(mark.bounds)] == []
        solid = [mark for mark in marks if isinstance(mark, Words)]
        assert not any(one.bounds.overlaps(other.bounds) for one, other in combinations(solid, 2))
        assert "marble" in [mark.kind for mark in marks]


def test_labels_glide_as_the_camera_moves_in():
    run, bowl, layers = staged("builtin")
    frames = []
    for shot in flight(bowl, run, 80)[:80]:
        bowl.shot.value = shot
        words = [mark for layer in layers() for mark in layer.marks if isinstance(mark, Words)]
        frames.append({(mark.kind, mark.layout.text): mark.origin for mark in words})
    for before, after in pairwise(frames):
        assert max(np.hypot(*np.subtract(before[k], after[k])) for k in before.keys() & after) < 30


def test_a_level_trough_is_level_on_the_frame():
    run, bowl, _ = staged("equal_x")
    x, y = np.array(rows_of("equal_x"), float).mean(axis=0)
    slopes = [float(bowl.window.value.w.at(share)) for share in (0.1, 0.9)]
    for shot in (bowl.wide(), bowl.close(run), bowl.close(run).swung(20), bowl.side_view()):
        bowl.shot.value = shot
        left, right = (seen_at(bowl, "equal_x", w, y - w * x) for w in slopes)
        assert right[0] - left[0] > 400
        assert right[1] == pytest.approx(left[1])


@pytest.mark.parametrize("data", ["builtin", "negative_x", "three_rows"])
@pytest.mark.parametrize("nudge", [(0, 0), (0, -0.1), (0.1, 0), (-0.1, 0), (0, -0.6)])
def test_no_edge_is_below_the_star(data, nudge):
    run, bowl, _ = staged(data)
    window, best = bowl.window.value, run.goal
    w, b = (
        Fraction(share) * scale.span / 2
        for share, scale in zip(nudge, (window.w, window.b), strict=True)
    )
    held = Line(best.w + w, best.b + b)
    for shot in (bowl.wide(), bowl.close(held), bowl.head_on(held), bowl.side_view()):
        bowl.shot.value = shot
        star = seen_at(bowl, data, float(best.w), float(best.b))
        assert bowl.view.project(bowl.view.cutaway.rim)[:, 1].max() < star[1] + 0.5


def test_the_two_side_views_show_steepness_at_one_true_scale():
    run, bowl, _ = staged("builtin")
    best, (x, _) = (
        np.array([run.goal.w, run.goal.b], float),
        np.array(rows_of("builtin"), float).mean(axis=0),
    )
    spans = np.array([bowl.window.value.w.span, bowl.window.value.b.span], float)
    along = np.array([1, -x])
    across = (along / spans)[::-1] * (-1, 1) * spans
    moves = []
    for shot, direction in ((bowl.side_view(), along), (bowl.end_view(), across)):
        bowl.shot.value = shot
        step = 0.5 * direction / np.hypot(*direction)
        moves.append(abs(seen_at(bowl, "builtin", *best + step) - seen_at(bowl, "builtin", *best)))
    (gentle_run, gentle_rise), (steep_run, steep_rise) = moves
    assert steep_run == pytest.approx(gentle_run, rel=0.01)
    assert steep_rise > 15 * gentle_rise


@pytest.mark.parametrize("data", ["builtin", "negative_x"])
def test_close_up_a_marble_stands_over_its_own_tick(data):
    run, bowl, layers = staged(data)
    for shot in (bowl.close(run), bowl.following(run, 20), bowl.side_view()):
        bowl.shot.value = shot
        ticks = sorted(
            (mark.bounds.middle[0], float(numbers(mark.layout.text)[0].value))
            for mark in written(layers, "tick:0")
        )
        reading = np.polynomial.Polynomial.fit(*zip(*ticks, strict=True), 1)
        for line in (run[0], run[5], run[20], run[-1]):
            x, _ = seen_at(bowl, data, float(line.w), float(line.b))
            assert abs(reading(x) - line.w) < bowl.window.value.w.span / 25
    for shot in (bowl.head_on(run), bowl.close(run).swung(20)):
        bowl.shot.value = shot
        assert not written(layers, "tick:0") + written(layers, "tick:1")


def test_each_height_is_written_outside_the_wall_beside_its_own_contour():
    run, bowl, layers = staged("builtin")
    bowl.shot.value = bowl.close(run)
    x, y = np.array(rows_of("builtin"), float).mean(axis=0)
    slopes = np.linspace(float(bowl.window.value.w.low), float(run.goal.w), 300)
    rows = np.array(rows_of("builtin"), float).tolist()
    costs = np.array([oracle.cost(rows, w, y - w * x) for w in slopes])
    edge = np.array([seen_at(bowl, "builtin", w, y - w * x) for w in slopes])
    heights = [(numbers(mark.layout.text)[0].value, mark) for mark in written(layers, "tick:J")]
    assert len(heights) >= 4
    for said, mark in heights[1:]:
        corner = mark.bounds.right, mark.bounds.top
        assert np.hypot(*(edge[np.abs(costs - float(said)).argmin()] - corner)) < 25
        assert corner[1] > np.interp(corner[0], *edge.T)


def test_a_bowl_that_is_drawn_far_too_round_says_how_long_it_is():
    _, _, layers = staged("years", settings="rescale = false")
    (note,) = (mark.layout.text for mark in written(layers) if "scale" in mark.layout.text)
    xs = np.array(rows_of("years"), float)[:, 0]
    true = np.linalg.cond(np.column_stack([xs, np.ones(len(xs))]))
    assert float(numbers(note)[0].value) == pytest.approx(true, rel=0.11)
    assert not any("scale" in mark.layout.text for mark in written(staged("builtin")[2]))


def test_a_map_with_equal_scales_holds_its_window():
    facts = facts_of(lesson_of("builtin"))
    chart = ContourMap(facts.view.cost, facts.window, RIGHT_PANEL, equal_scales=True)
    right, down = np.subtract(chart.at(1, 0), chart.at(0, 1))
    assert right == pytest.approx(down)
    for share in (0, 1):
        corner = chart.at(facts.window.w.at(share), facts.window.b.at(share))
        assert chart.area.grown(0.01).holds(Box(*corner, *corner))


def test_a_ring_writes_its_power_of_ten_as_the_marble_does():
    run, bowl, layers = staged("prices")
    bowl.shot.value = bowl.close(run)
    words = [mark for layer in layers() for mark in layer.marks if mark.kind.startswith("tick:J")]
    said = {mark.layout.text for mark in words}
    assert {"J = 2 × 10⁹", "J = 4 × 10⁹"} <= said
    assert not any(text.startswith("J = 0.") for text in said)


@SHAPES
def test_the_floors_zero_stays_on_the_floor(data):
    _, bowl, layers = staged(data)
    (zero,) = (mark for mark in written(layers) if mark.layout.text == "J = 0")
    ray = np.linalg.solve(bowl.view.matrix, [*zero.bounds.middle, 1])
    assert np.abs(bowl.view.eye - ray * bowl.view.eye[2] / ray[2]).max() < 1


def test_nearer_things_are_larger():
    _, bowl, _ = staged("builtin")
    # Square on to the w axis, so that its two edges differ only in distance.
    bowl.shot.value = bowl.wide().orbited(-bowl.wide().azimuth)
    near, far = (np.ptp(bowl.view.floor(np.array([[-1, q], [1, q]]))[:, 0]) for q in (-1, 1))
    assert near > 1.2 * far


def test_marble_turns_by_the_distance_that_it_covers():
    run, bowl, _ = staged("builtin")
    terrain, positions = bowl.terrain, np.linspace(20, 200, 200)
    spins = Rotation.from_matrix([spin_along(terrain, run, each) for each in positions])
    turned = (spins[1:] * spins[:-1].inv()).magnitude().sum()
    points = np.array([terrain.place(run[step]) for step in range(20, 201)])
    # The valley runs straight here, so the widening across it adds nothing to speak of.
    covered = np.linalg.norm(
        np.diff(terrain.lifted(points) * (1, 1, Z_SCALE), axis=0), axis=1
    ).sum()
    assert turned > np.pi
    assert turned == pytest.approx(covered / HeightField.marble_size, rel=0.03)


def test_light_is_cast_only_when_a_frame_is_painted(monkeypatch):
    casts, cast = [], WallLight.shade
    monkeypatch.setattr(WallLight, "shade", lambda *args: casts.append(1) or cast(*args))
    run, bowl, layers = staged("builtin")
    bowl.shot.value = bowl.close(run).orbited(1.234)
    drawn = layers()
    assert not casts
    pixels = paint(drawn, (*COLOURS["background"], 1), 640)
    assert casts
    x, y = (bowl.view.surface(bowl.terrain.centre + bowl.terrain.axes[1] * 0.08) / 3).astype(int)
    red, _, blue, _ = pixels[y, x].tolist()
    assert blue > red + 40, "low ground is blue"
