"""The 3D surface: its camera, its light and its marble."""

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
from costbowl.scenes.parts.surface.camera import Z_SCALE
from costbowl.scenes.parts.surface.light import WallLight
from costbowl.scenes.parts.surface.marble import RADIUS, spin_along

from support import oracle
from support.family import lesson_of, rows_of
from support.screen import numbers

COLOURS = palette("dark")
SHAPES = pytest.mark.parametrize("data", ["builtin", "negative_x", "equal_x"])


@pytest.fixture(autouse=True)
def _typesetter():
    with TYPESETTER.using(Typesetter(Dialect(), frozenset(COLOURS), None)):
        yield


def staged(data, panel=RIGHT_PANEL):
    lesson = lesson_of(data)
    facts = facts_of(lesson)
    guess = Guess(facts.run[0])
    guess.start(facts.run)
    bowl = Bowl(facts.view.cost, facts.window, panel, start=facts.run[0])
    on_it = bowl.star, bowl.marble(guess), bowl.height_label(guess, facts.view.digits.cost)
    figures = split_figures([*bowl.parts, *on_it])[0]
    return facts.run, bowl, lambda: [each for f in figures if (each := f.layer(COLOURS))]


def flight(bowl, run, frames):
    shots = [bowl.wide(), bowl.close(run), bowl.head_on(run), bowl.wide().orbited(120, 35)]
    return [mix(*pair, frame / frames) for pair in pairwise(shots) for frame in range(frames)]


@SHAPES
@pytest.mark.parametrize("panel", [RIGHT_PANEL, Box(100, 200, 660, 620)])
def test_every_shot_fits_its_panel_with_no_label_on_another(data, panel):
    run, bowl, layers = staged(data, panel)
    for shot in flight(bowl, run, 8):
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


def test_each_height_label_lies_on_the_surface_where_the_cost_is_what_it_says():
    run, bowl, layers = staged("builtin")
    bowl.shot.value = bowl.close(run)
    view, window = bowl.view, bowl.window.value
    rows = [(float(x), float(y)) for x, y in rows_of("builtin")]
    words = [mark for layer in layers() for mark in layer.marks if mark.kind.startswith("tick:J")]
    heights = [(float(numbers(mark.layout.text)[0].value), mark) for mark in words]
    assert len(heights) >= 4
    for said, mark in heights:
        if said:
            # Follow the ray through the label down to the height that it names.
            middle = mark.origin[0] + mark.layout.width * mark.size / 2
            ray = np.linalg.solve(view.matrix, [middle, mark.origin[1] - 0.33 * mark.size, 1])
            p, q, _ = view.eye + ray * (said / float(window.rim) - view.eye[2]) / ray[2]
            line = Line(window.w.at((p + 1) / 2), window.b.at((q + 1) / 2))
            assert oracle.cost(rows, float(line.w), float(line.b)) == pytest.approx(said)


def test_a_ring_writes_its_power_of_ten_as_the_marble_does():
    run, bowl, layers = staged("prices")
    bowl.shot.value = bowl.close(run)
    words = [mark for layer in layers() for mark in layer.marks if mark.kind.startswith("tick:J")]
    said = {mark.layout.text for mark in words}
    assert {"J = 2 × 10⁹", "J = 4 × 10⁹"} <= said
    assert not any(text.startswith("J = 0.") for text in said)


@SHAPES
def test_the_floors_zero_stays_on_the_floor(data):
    run, bowl, layers = staged(data)
    seen = 0
    for shot in (bowl.wide(), *(bowl.following(run, step) for step in (0, 5, 20))):
        bowl.shot.value = shot
        view, (low, high) = bowl.view, bowl.view.cutaway.floor_box
        for mark in (mark for layer in layers() for mark in layer.marks):
            if isinstance(mark, Words) and mark.layout.text == "J = 0":
                ray = np.linalg.solve(view.matrix, [*mark.bounds.middle, 1])
                under = (view.eye - ray * view.eye[2] / ray[2])[:2]
                assert (low < under).all() and (under < high).all()
                seen += 1
    assert seen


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
    assert turned == pytest.approx(covered / RADIUS, rel=0.03)


def test_light_is_cast_only_when_a_frame_is_painted(monkeypatch):
    casts, cast = [], WallLight.shade
    monkeypatch.setattr(WallLight, "shade", lambda *args: casts.append(1) or cast(*args))
    run, bowl, layers = staged("builtin")
    bowl.shot.value = bowl.close(run).orbited(1.234)
    drawn = layers()
    assert not casts
    pixels = paint(drawn, (*COLOURS["background"], 1), 640)
    assert casts
    x, y = (bowl.view.surface(bowl.terrain.centre - bowl.view.axes[0] * 0.25) / 3).astype(int)
    red, _, blue, _ = pixels[y, x].tolist()
    assert blue > red + 40, "low ground is blue"
