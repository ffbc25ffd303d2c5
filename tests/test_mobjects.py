"""Manim's habits, on figures and in clips."""

from fractions import Fraction

import manim as m
import numpy as np
import pytest

from costbowl.core.errors import InputError
from costbowl.core.text.markup import Dialect
from costbowl.scenes.base.clip import Clip
from costbowl.scenes.base.rehearsal import rehearse
from costbowl.scenes.bowl_descent import BowlDescent
from costbowl.scenes.engine.canvas import paint
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import FRAME, Box
from costbowl.scenes.engine.knob import Knob
from costbowl.scenes.feature_scaling import FeatureScaling
from costbowl.scenes.parts.text.formula import Formula

from support.family import lesson_of

# One unit is 135 pixels, so this is the square from (1, 1) to (3, 3).
SQUARE = Box(1095, 135, 1365, 405)
RED, BLUE = (1.0, 0.0, 0.0), (0.0, 0.0, 1.0)


def square(box=SQUARE, colour=RED):
    return Sketch(FRAME, lambda pen, drawn: pen.box(box, colour, kind="square"))


def act(story, base=Clip, data="builtin", settings="", sample_at=(0.5, 1.0)):
    """The shots of `story(clip)`, played after the base clip's own."""

    class Mine(base):
        def construct(self):
            super().construct()
            self.began = self.time
            scenes.append(self)
            story(self)

    scenes, lesson = [], lesson_of(data, settings)
    shots = rehearse(Mine, Mine.entry.facts(lesson), lesson.style, sample_at).shots
    return [shot for shot in shots if shot.time > scenes[0].began + 1e-9]


def squares(shot):
    """Each square's box, colour and opacity."""
    return [
        pytest.approx((*mark.bounds, *mark.fill[:3], mark.fill[3] * layer.opacity), abs=1e-6)
        for layer in shot.layers
        for mark in layer.marks
        if mark.kind == "square"
    ]


def pixel_of(point):
    return pytest.approx((960 + 135 * point[0], 540 - 135 * point[1]), abs=0.01)


def corners(mobject):
    return np.array([mobject.get_corner(m.DL), mobject.get_corner(m.UR)])


@pytest.mark.parametrize(
    "habit",
    [
        lambda it: it,
        lambda it: it.shift(m.LEFT).scale(0.5),
        lambda it: it.scale(2, about_point=m.UP).to_edge(m.DOWN),
        lambda it: it.next_to(m.Circle(), m.LEFT),
        lambda it: m.Dot().next_to(it, m.DOWN),
        lambda it: it.scale_to_fit_width(5).copy().move_to(m.DL),
        lambda it: m.Group(it, it.copy(), m.Dot()).arrange(m.RIGHT).scale(0.7)[1],
        lambda it: m.SurroundingRectangle(it),
        lambda it: it.save_state().shift(m.UP).scale(3).restore(),
    ],
)
def test_a_figure_goes_where_a_stock_square_would(habit):
    ours, stock = habit(square()), habit(m.Square(2).move_to((2, 2, 0)))
    assert corners(ours) == pytest.approx(corners(stock))


@pytest.mark.parametrize(
    ("animation", "halfway", "at_last"),
    [
        (m.FadeIn, (*SQUARE, *RED, 0.5), (*SQUARE, *RED, 1)),
        (lambda it: m.FadeIn(m.Group(it)), (*SQUARE, *RED, 0.5), (*SQUARE, *RED, 1)),
        (lambda it: m.FadeIn(it.set_opacity(0)), (*SQUARE, *RED, 0.5), (*SQUARE, *RED, 1)),
        (lambda it: m.FadeOut(it, shift=m.DOWN * 2), (*SQUARE.shifted(0, 135), *RED, 0.5), None),
        (m.Indicate, (*SQUARE.grown(27), 1, 1, 0, 1), (*SQUARE, *RED, 1)),
        (m.Circumscribe, (*SQUARE, *RED, 1), (*SQUARE, *RED, 1)),
        (m.GrowFromCenter, (*SQUARE.grown(-67.5), *RED, 1), (*SQUARE, *RED, 1)),
        (
            lambda it: it.animate.shift(m.LEFT * 2).set_color(m.PURE_BLUE).set_opacity(0.5),
            (*SQUARE.shifted(-135, 0), 0.5, 0, 0.5, 0.75),
            (*SQUARE.shifted(-270, 0), *BLUE, 0.5),
        ),
        (
            lambda it: it.animate(path_arc=m.PI).shift(m.LEFT * 2),
            (*SQUARE.shifted(-135, -135), *RED, 1),
            (*SQUARE.shifted(-270, 0), *RED, 1),
        ),
    ],
)
def test_stock_animations_reach_the_marks(animation, halfway, at_last):
    shots = act(lambda clip: clip.add(it := square()).play(animation(it)))
    assert squares(shots[0]) == [halfway]
    assert squares(shots[-1]) == ([at_last] if at_last else [])


def test_create_reveals_a_figure_and_fades_in_a_copy():
    def story(clip):
        it = Sketch(FRAME, lambda pen, t: pen.box(SQUARE.grown(10 * t), RED, kind="square"))
        clip.play(m.Create(it), m.Create(it.copy()))

    assert squares(act(story)[0]) == [(*SQUARE.grown(5), *RED, 1), (*SQUARE.grown(10), *RED, 0.5)]


@pytest.mark.parametrize("transform", [m.Transform, m.ReplacementTransform])
def test_one_figure_transforms_into_another(transform):
    small, between = Box(95, 135, 165, 205), Box(595, 135, 765, 305)
    shots = act(lambda clip: clip.play(transform(square(), square(small, BLUE))))
    assert squares(shots[0]) == [(*between, *RED, 0.5), (*between, *BLUE, 0.5)]
    assert squares(shots[-1]) == [(*small, *BLUE, 1)]


def test_a_copy_stays_as_it_was_and_an_animated_figure_still_follows_its_knob():
    def story(clip):
        down = Knob(0.0)
        it = Sketch(
            FRAME, lambda pen, _: pen.box(SQUARE.shifted(0, down.value), RED, kind="square")
        )
        clip.add(it.copy())
        clip.play(it.animate.shift(m.LEFT), down.to(100.0))
        clip.play(down.to(300.0))

    moved = (*SQUARE.shifted(-135, 300), *RED, 1)
    assert squares(act(story)[-1]) == [moved, (*SQUARE, *RED, 1)]


def test_every_kind_of_mark_is_painted_moved_and_scaled():
    def story(clip):
        figures = [each for each in clip.get_mobject_family_members() if isinstance(each, Figure)]
        clip.add(it := square())
        layers, backdrop = clip.layers(), clip.camera.background_rgba
        m.Group(*figures, it).scale(0.5, about_point=m.ORIGIN).shift(m.RIGHT * 2)
        moved = paint(clip.layers(), backdrop)[270:810, 750:1710].astype(int)
        differences.append(np.abs(moved - paint(layers, backdrop, 960)).max())

    differences = []
    act(story, BowlDescent, sample_at=())
    # Edges are smoothed a little differently. A mark left behind would differ by 100 or more.
    assert differences[0] <= 8


@pytest.mark.parametrize(
    "habit",
    [
        lambda it: it.rotate(0.1),
        lambda it: it.rotate(m.PI),
        lambda it: it.flip(),
        lambda it: it.stretch(2, 0),
        lambda it: it.set_fill(m.RED, 1),
        lambda it: m.Rotate(it),
        lambda it: m.Transform(it, m.Circle()),
        lambda it: m.Transform(m.Circle(), it),
    ],
)
def test_what_a_figure_cannot_do_is_one_clear_error(habit):
    with pytest.raises(InputError, match=r"A figure \(Sketch\) cannot .* It can be moved"):
        act(lambda clip: clip.play(habit(square())))


def test_an_arrow_follows_the_marble_and_not_its_trail():
    tips = {}

    def story(clip):
        arrow = m.Arrow()
        arrow.add_updater(lambda it: it.put_start_and_end_on(m.UL, clip.marble.get_center()))
        arrow.add_updater(lambda it: tips.update({clip.renderer.clock.value: it.get_end()}))
        clip.add(arrow).play(clip.bowl.turn_to(0.5, 1))
        clip.play(clip.guess.move_to(clip.facts.tries[0]))

    places = set()
    for shot in act(story, BowlDescent):
        (ball,) = [mark.bounds.middle for mark in shot.marks if mark.kind == "marble"]
        assert ball == pixel_of(tips[shot.time])
        places.add(ball)
    assert len(places) == 4


@pytest.mark.parametrize("base", [BowlDescent, FeatureScaling])
def test_c2p_takes_the_files_units_where_x_is_rescaled(base):
    def story(clip):
        assert clip.plot.shown_x(2000) != 2000
        m.Group(clip.plot, clip.plot.dots).scale(0.8).shift(m.RIGHT)
        clip.clear().add(clip.plot.dots.set_opacity(1))
        points.extend(clip.plot.c2p(float(x), Fraction(y)) for x, y in lesson_of("years").data)

    points = []
    packed = [mark.centres for mark in act(story, base, "years")[-1].marks if mark.kind == "dot"]
    dots = sorted(map(tuple, np.frombuffer(b"".join(packed)).reshape(-1, 2)))
    assert dots == [pixel_of(point) for point in sorted(map(tuple, points))]


def test_our_own_clips_never_measure_a_figure(monkeypatch):
    """Measuring draws it afresh, which on Manim's hot paths would slow every frame."""
    measured = []
    monkeypatch.setattr(Figure, "_ink_corners", measured.append)
    assert act(lambda clip: clip.wait(), BowlDescent)
    assert not measured


def test_a_sketch_follows_a_value_tracker():
    def story(clip):
        down = m.ValueTracker(0)

        def draw(pen, drawn):
            pen.box(SQUARE.shifted(0, down.get_value()), RED, kind="square")

        clip.add(Sketch(FRAME, draw)).play(down.animate.set_value(100))

    halfway, at_last = act(story)[:2]
    assert squares(halfway) == [(*SQUARE.shifted(0, 50), *RED, 1)]
    assert squares(at_last) == [(*SQUARE.shifted(0, 100), *RED, 1)]


def test_clear_leaves_the_title_and_the_captions():
    def story(clip):
        clip.add(square()).clear()
        with clip.beat("Still here."):
            pass

    last = act(story)[-1]
    assert {words.layout.text for words in last.words} == {"Mine", "Still here."}
    assert not squares(last)


def test_stock_mobjects_are_dark_on_the_light_theme_and_only_there(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def story(clip):
        made = m.Text("a")[0], m.Typst("a"), m.Dot(), m.Square(), m.Arrow(), m.Dot(color=m.RED)
        colours.extend(each.family_members_with_points()[0].get_color().to_hex() for each in made)

    colours = []
    act(story, settings='theme = "light"')
    assert colours == [*["#181B21"] * 5, m.RED.to_hex()]
    assert m.Dot().get_color() == m.VMobject().color == m.WHITE


def test_a_clip_is_titled_by_its_class_or_its_keywords():
    class MyFirstClip(Clip):
        pass

    class Renamed(BowlDescent, title="Downhill"):
        pass

    assert MyFirstClip.entry.title == "My first clip"
    assert (Dialect().plain(Renamed.entry.title), Renamed.entry.question) == (
        "Downhill",
        BowlDescent.entry.question,
    )


def test_terms_fly_between_formulas_where_manim_has_put_them():
    def story(clip):
        old, new = Formula("@w", (100, 300)), Formula("@w", (500, 900))
        clip.add(old.move_to(m.LEFT * 2)).play(new.move_to(m.RIGHT * 4).grow_from(old))

    (flying,) = [mark for mark in act(story)[0].words if mark.kind == "moving"]
    assert flying.bounds.middle[0] == pytest.approx(960 + 135, abs=1)
