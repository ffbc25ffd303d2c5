"""Stock Manim 0.22, written the way the docs suggest. No LaTeX. Speed baseline."""

import numpy as np
from manim import *

X = np.array([0.5, 1, 1.5, 2, 2.3, 2.5, 3])
Y = np.array([2.15, 1.15, 2.95, 2.45, 5.50, 4.15, 3.65])


def cost(w, b):
    return float(np.mean((w * X + b - Y) ** 2) / 2)


def descend(w, b, lr, n):
    out = [(w, b)]
    for _ in range(n):
        e = w * X + b - Y
        w, b = w - lr * np.mean(e * X), b - lr * np.mean(e)
        out.append((w, b))
    return np.array(out)


def at(path, t):
    i = min(int(t), len(path) - 2)
    return interpolate(path[i], path[i + 1], t - i)


NUM = {"include_numbers": True, "label_constructor": MathTypst, "font_size": 24}


class OneDot(Scene):
    def construct(self):
        ax = Axes(
            [0, 3.5, 0.5], [-2, 6, 1], x_length=8, y_length=6, axis_config=NUM, tips=False
        ).to_edge(LEFT)
        w = ValueTracker(1.2)

        def b():
            return 2.45 - 2 * w.get_value()

        dot = Dot(ax.c2p(2, 2.45), color=YELLOW)
        line = always_redraw(lambda: ax.plot(lambda x: w.get_value() * x + b(), color=BLUE))
        wn = DecimalNumber(1.2, mob_class=MathTypst).add_updater(
            lambda m: m.set_value(w.get_value())
        )
        bn = DecimalNumber(0.05, mob_class=MathTypst).add_updater(lambda m: m.set_value(b()))
        panel = (
            VGroup(
                MathTypst("hat(y) = w x + b"),
                VGroup(MathTypst("w ="), wn).arrange(),
                VGroup(MathTypst("b ="), bn).arrange(),
                MathTypst("J = 0"),
            )
            .arrange(DOWN, aligned_edge=LEFT)
            .to_edge(RIGHT, buff=1)
        )
        self.play(Create(ax), FadeIn(dot))
        self.play(Create(line), FadeIn(panel))
        for v in (0, 2, 1.2):
            self.play(w.animate.set_value(v), run_time=1.5)
            self.wait(0.5)


class SpreadTable(Scene):
    def construct(self):
        d = X - X.mean()
        t = (
            Table(
                [[f"{x:g}", f"{v:.4f}", f"{v * v:.4f}"] for x, v in zip(X, d, strict=True)],
                col_labels=[
                    MathTypst("x"),
                    MathTypst("x - overline(x)"),
                    MathTypst("(x - overline(x))^2"),
                ],
                element_to_mobject=MathTypst,
                v_buff=0.4,
            )
            .scale(0.75)
            .to_edge(LEFT)
        )
        total = MathTypst(f"sum (x - overline(x))^2 approx {np.sum(d * d):.4f}").to_edge(RIGHT)
        self.play(
            Create(t.get_horizontal_lines()), Create(t.get_vertical_lines()), Write(t.get_rows()[0])
        )
        for row in t.get_rows()[1:]:
            self.play(FadeIn(row), run_time=0.6)
        self.play(Write(total))
        self.wait()


class BowlDescent(ThreeDScene):
    def construct(self):
        ax = ThreeDAxes(
            [-1, 3, 1], [-2, 4, 1], [0, 30, 10], x_length=4.5, y_length=4.5, z_length=3
        ).shift(IN)
        surf = Surface(
            lambda w, b: ax.c2p(w, b, cost(w, b)),
            u_range=[-1, 3],
            v_range=[-2, 4],
            resolution=(32, 32),
            fill_opacity=0.8,
        )
        surf.set_fill_by_value(
            axes=ax, colorscale=[(BLUE, 0), (GREEN, 8), (YELLOW, 16), (RED, 30)], axis=2
        )
        labels = ax.get_axis_labels(MathTypst("w"), MathTypst("b"), MathTypst("J"))
        path = descend(-0.8, -1.5, 0.1, 60)
        t = ValueTracker(0)

        def wb():
            return at(path, t.get_value())

        def pos():
            return ax.c2p(*wb(), cost(*wb()))

        marble = Sphere(radius=0.12, resolution=(12, 12)).set_color(RED).move_to(pos())
        marble.add_updater(lambda m: m.move_to(pos()))
        trail = TracedPath(marble.get_center, stroke_color=WHITE, stroke_width=3)

        data = Axes(
            [0, 3.5, 1], [-4, 6, 2], x_length=3.2, y_length=3, axis_config=NUM, tips=False
        ).to_corner(UL)
        dots = VGroup(*[Dot(data.c2p(x, y), radius=0.05) for x, y in zip(X, Y, strict=True)])
        line = always_redraw(lambda: data.plot(lambda x: wb()[0] * x + wb()[1], color=BLUE))
        res = always_redraw(
            lambda: VGroup(
                *[
                    Line(
                        data.c2p(x, y),
                        data.c2p(x, wb()[0] * x + wb()[1]),
                        color=YELLOW,
                        stroke_width=2,
                    )
                    for x, y in zip(X, Y, strict=True)
                ]
            )
        )
        jn = DecimalNumber(cost(*wb()), num_decimal_places=4, mob_class=MathTypst)
        readout = VGroup(MathTypst("J ="), jn).arrange().to_corner(UR)
        # set_value makes new glyphs, which must be pinned to the frame again
        jn.add_updater(lambda m: self.camera.add_fixed_in_frame_mobjects(m.set_value(cost(*wb()))))

        self.set_camera_orientation(phi=65 * DEGREES, theta=-60 * DEGREES)
        self.add_fixed_in_frame_mobjects(data, dots, line, res, readout)
        self.add(ax, labels)
        self.play(Create(surf), run_time=2)
        self.add(trail, marble)
        self.begin_ambient_camera_rotation(rate=0.15)
        self.play(t.animate.set_value(60), run_time=9, rate_func=linear)
        self.wait(1)


class LearningRates(Scene):
    def construct(self):
        panels = VGroup(
            *[
                Axes([-1, 3, 1], [-2, 4, 1], x_length=4, y_length=4, axis_config=NUM, tips=False)
                for _ in range(3)
            ]
        ).arrange(buff=0.5)
        t = ValueTracker(0)
        for ax, lr, c in zip(panels, (0.01, 0.2, 0.43), (BLUE, GREEN, RED), strict=True):
            path = descend(-0.5, -0.5, lr, 30)
            self.add(ax, MathTypst(f"alpha = {lr}", color=c).next_to(ax, UP))
            for lv in (0.6, 1, 2, 4, 8, 16):
                self.add(
                    ax.plot_implicit_curve(
                        lambda w, b, lv=lv: cost(w, b) - lv, color=GREY, stroke_width=1
                    )
                )
            dot = Dot(ax.c2p(*path[0]), color=c).add_updater(
                lambda m, ax=ax, p=path: m.move_to(ax.c2p(*at(p, t.get_value())))
            )
            jn = DecimalNumber(cost(*path[0]), num_decimal_places=4, mob_class=MathTypst).next_to(
                ax, DOWN
            )
            jn.add_updater(lambda m, p=path: m.set_value(cost(*at(p, t.get_value()))))
            self.add(TracedPath(dot.get_center, stroke_color=c), dot, jn)
        self.play(t.animate.set_value(30), run_time=8, rate_func=linear)
        self.wait()


def capped(w, height):
    """The capped cost of the line with this slope and this height at the mean of x."""
    return float(np.mean(1 - np.exp(-(((w * (X - X.mean()) + height - Y) / 0.75) ** 2))))


class Landscape(ThreeDScene):
    def construct(self):
        ax = ThreeDAxes(
            [-1.5, 3.5, 1], [1, 5, 1], [0, 1, 0.5], x_length=6, y_length=6, z_length=2.5
        ).shift(IN)
        surf = Surface(
            lambda w, h: ax.c2p(w, h, capped(w, h)),
            u_range=[-1.5, 3.5],
            v_range=[1, 5],
            resolution=(32, 32),
        )
        surf.set_fill_by_value(
            axes=ax, colorscale=[(BLUE, 0.45), (GREEN, 0.75), (YELLOW, 1)], axis=2
        )
        path = [np.array([1.6, 3.4])]
        for _ in range(60):
            p = path[-1]
            path.append(
                p
                - 0.3
                * np.array([capped(*(p + d)) - capped(*(p - d)) for d in np.eye(2) * 1e-5])
                / 2e-5
            )
        t = ValueTracker(0)

        def wh():
            return at(path, t.get_value())

        def pos():
            return ax.c2p(*wh(), capped(*wh()))

        marble = Sphere(radius=0.12, resolution=(12, 12)).set_color(RED).move_to(pos())
        marble.add_updater(lambda m: m.move_to(pos()))
        jn = DecimalNumber(capped(*wh()), num_decimal_places=4, mob_class=MathTypst)
        readout = VGroup(MathTypst("J ="), jn).arrange().to_corner(UR)
        jn.add_updater(
            lambda m: self.camera.add_fixed_in_frame_mobjects(m.set_value(capped(*wh())))
        )

        self.set_camera_orientation(phi=55 * DEGREES, theta=-60 * DEGREES)
        self.add_fixed_in_frame_mobjects(readout)
        self.add(
            ax, surf, TracedPath(marble.get_center, stroke_color=WHITE, stroke_width=3), marble
        )
        self.begin_ambient_camera_rotation(rate=0.15)
        self.play(t.animate.set_value(60), run_time=9, rate_func=linear)
        self.wait(1)
