"""TwoDots: a second dot leaves one perfect line, and closes the trough into a bowl."""

from manim import Succession

from costbowl.core.facts.two_dots import TwoDotsFacts
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import GUTTER, RIGHT_PANEL, STAGE
from costbowl.scenes.drawings.two_dots import (
    TippingMap,
    bent_track,
    dot_name,
    guides,
    hollow_dot,
    outline,
)
from costbowl.scenes.engine.figure import Figure, appear, vanish
from costbowl.scenes.engine.knob import ease
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.sequences.few_dots import FewDotsClip, popping
from costbowl.scenes.parts.sequences.plot_clip import above_readouts
from costbowl.scenes.parts.sequences.ties import fan
from costbowl.scenes.parts.surface.contour_map import ContourMap
from costbowl.scenes.parts.text.terms import NAMED_B, NAMED_W

say = messages("TwoDots", knobs="the slope and the intercept, each with its symbol")

MAP = RIGHT_PANEL.inset(left=GUTTER)
_LETTERS, _COLOURS = "PQ", ("mean", "spread")


class TwoDots(FewDotsClip[TwoDotsFacts]):
    """A second dot leaves one perfect line, and closes the trough into a bowl."""

    def construct(self) -> None:
        facts = self.facts
        self.set_stage(facts.view, facts.through_first[0])
        self.set_bowl(
            facts.window, turn=-0.2, cost=facts.trough, holding=[facts.trough, facts.view.cost]
        )
        self.set_symbols([*facts.through_first, *facts.through_second, facts.lifted])
        names = NAMED_W, facts.window.names[1] if facts.window.anchor else NAMED_B
        self.bowl.names.value = names
        self.chart = ContourMap(facts.view.cost, facts.map_window, MAP, names)
        self.add_a_second_dot()
        self.map_the_line()
        self.cross_the_tracks()
        self.miss_the_first_dot()
        self.raise_the_trough()
        self.count_the_second_dot()
        self.find_the_bottom()
        self.state_the_result()

    def add_a_second_dot(self) -> None:
        guess, dots, (start, end) = self.guess, self.view.points, self.facts.through_first
        wide = DataPlot(self.view, STAGE)
        wide.rows.value = dots[:1]
        line, lines = wide.line(guess), fan(wide, dots[0], start.w, end.w, _COLOURS[0])
        p_name, q_name = self.letters_on(wide)
        self.add(wide, wide.dots, line, p_name)
        with self.beat(
            say(
                "add_second",
                "One measurement of {y_name} cannot choose a line. What if we add a second?",
                y_name=self.view.names.y.name,
            ),
            say("add_second_shown", "A line swings about one dot, P. A second dot, Q, arrives."),
            id="puzzle",
        ) as seconds:
            self.play(guess.move_to(end, 0.55 * seconds), lines.reveal(0.55 * seconds))
            wide.rows.value = dots
            self.play(popping(wide, dots[1:]).reveal(0.3 * seconds), q_name.appear())
        self.play(vanish(wide, wide.dots, line, lines, p_name, q_name))
        guess.place(self.facts.lifted)
        self.play(appear(self.plot, self.plot.dots, *self.letters_on(self.plot), self.chart))

    def letters_on(self, plot: DataPlot) -> list[Figure]:
        named = zip(self.view.points, _LETTERS, _COLOURS, strict=True)
        return [dot_name(plot, self.guess, *each) for each in named]

    def map_the_line(self) -> None:
        facts, guess, chart = self.facts, self.guess, self.chart
        names = [say("through_p", "lines through P"), say("through_q", "lines through Q")]
        self.map = TippingMap(chart, self.bowl, self.view.points, names, _COLOURS)
        self.point, self.guides = self.map.point(guess), guides(chart, guess)
        with self.beat(
            say("one_point", "Two numbers fix a line, so each line is one point on this map."),
            say("one_point_shown", "The line moves, and a point follows it on a map."),
        ) as seconds:
            symbols = appear(self.keys[0], *self.readouts[:2], self.guides)
            self.play(self.opening.line.reveal(), self.point.reveal(), symbols)
            self.play(guess.move_to(facts.through_first[1], 0.6 * seconds))

    def fan_through(self, index: int) -> Figure:
        """The fan that the line leaves as it pivots about one dot, in that dot's colour."""
        first, last = (self.facts.through_first[::-1], self.facts.through_second)[index]
        return fan(self.plot, self.view.points[index], first.w, last.w, _COLOURS[index])

    def cross_the_tracks(self) -> None:
        facts, guess, fans = self.facts, self.guess, (self.fan_through(0), self.fan_through(1))
        (p_track, q_track), (p_name, q_name) = self.map.tracks, self.map.names
        with self.beat(
            say("p_track", "Many lines pass through P, and their points form a straight track."),
            say("first_track_shown", "On a map, a point runs straight as the line pivots about P."),
            id="first_track",
        ) as seconds:
            self.play(self.guides.vanish())
            turn = max(6, 0.8 * seconds)
            drawing = (each.reveal(turn) for each in (p_track, fans[0]))
            self.play(guess.move_to(facts.through_first[0], turn), *drawing, p_name.appear(turn))
        with self.beat(
            say("second_track", "The lines through Q have a track of their own."),
            say(
                "second_track_shown",
                "The line pivots about Q, and a second track crosses the first.",
            ),
        ) as seconds:
            self.play(guess.move_to(facts.through_second[0], 0.3 * seconds), fans[0].vanish())
            turn = max(3, 0.6 * seconds)
            drawing = (each.reveal(turn) for each in (q_track, fans[1]))
            self.play(guess.move_to(facts.through_second[1], turn), *drawing, q_name.appear(turn))
        with self.beat(
            say(
                "cross",
                "The tracks cross only once, so just one line hits both dots: {knobs}.",
                knobs=self.view.digits.parameters(facts.best),
            ),
            say("cross_shown", "The line settles on both dots, and its point on the crossing."),
            teaches="two tracks",
        ) as seconds:
            self.play(guess.move_to(facts.best, 0.7 * seconds), fans[1].vanish(0.7 * seconds))

    def miss_the_first_dot(self) -> None:
        facts, bowl, plot = self.facts, self.bowl, self.plot
        first, second = self.view.points
        self.aside, tipping = hollow_dot(plot, second), self.map
        self.bent = bent_track(bowl, first, _COLOURS[0])
        with self.beat(
            say("tip_over", "Can the cost @J find that line? Tip the map over, to make a floor."),
            say("tip_over_shown", "The map tips over with both its tracks, and becomes a floor."),
            id="lay_flat",
        ) as seconds:
            self.play(self.chart.vanish(), appear(tipping.grid, self.keys[1], self.readouts[2]))
            self.play(tipping.tipped.to(1, 0.6 * seconds))
            self.play(vanish(tipping.grid, self.point), bowl.floor.appear(), self.marble.reveal())
        with self.beat(
            say(
                "p_only",
                "First, measure the [[gap|error]] at P only. "
                "A line that misses P has a cost, shown as the marble's height.",
            ),
            say("p_only_shown", "Q turns hollow. The line slides off P, and its marble rises."),
            id="miss",
        ) as seconds:
            plot.rows.value = (first,)
            self.add(self.aside).play(vanish(tipping.tracks[1], tipping.names[1]))
            self.play(appear(self.opening.gaps, self.shadow))
            self.play(self.guess.move_to(facts.lifted, 0.6 * seconds))

    def raise_the_trough(self) -> None:
        facts, guess = self.facts, self.guess
        with self.beat(
            say(
                "trough",
                "The costs of all the lines form a trough. "
                "Its bottom is P's track, where every line ties at 0.",
            ),
            say("trough_shown", "A trough rises, and the marble rolls along its level bottom."),
            id="tie",
        ) as seconds:
            self.play(self.bowl.surface.reveal(0.4 * seconds), self.bent.appear())
            self.play(guess.move_to(facts.best, 0.2 * seconds))
            self.visit(*facts.through_first, run_time=0.22 * seconds)

    def count_the_second_dot(self) -> None:
        facts, bowl, plot = self.facts, self.bowl, self.plot
        curls = say("curls", "Both ends curl up")
        self.ask(
            say("ask_trough", "What happens to the trough if we measure Q's error too?"),
            [say("lifts", "It all rises"), curls, say("tilts", "It tilts like a slide")],
            curls,
        )
        with self.beat(
            say(
                "track_bends",
                "Nearly every line through P misses Q, and now has a cost. "
                "So P's track curls up at both ends.",
            ),
            say(
                "curl_up_shown", "An error opens at Q, and the ends of the trough lift the marble."
            ),
            id="curl_up",
            answers=True,
        ) as seconds:
            plot.rows.value = self.view.points
            self.ghost = outline(bowl, facts.trough)
            arrival = popping(plot, self.view.points[1:]).reveal(0.6)
            self.play(arrival, self.aside.vanish(), self.ghost.appear())
            self.play(bowl.cost.to(self.view.cost, 0.9 * seconds, _slow_at_first))

    def find_the_bottom(self) -> None:
        facts, bowl = self.facts, self.bowl
        with self.beat(
            say(
                "stays_down",
                "Only one point stays at cost 0: where Q's track crosses, "
                "and the line hits Q as well.",
            ),
            say("stays_down_shown", "Q's track returns, and the marble settles on the crossing."),
            id="one_slope",
        ) as seconds:
            crossing = self.map.tracks[1].reveal(0.25 * seconds), self.map.names[1].appear()
            self.play(*crossing, self.ghost.vanish(), bowl.surface.dim_to(0.75))
            self.play(self.guess.move_to(facts.through_first[0], 0.35 * seconds))
            self.play(self.guess.move_to(facts.best, 0.3 * seconds))
            self.play(bowl.star.reveal(0.6), self.shadow.vanish())

    def state_the_result(self) -> None:
        facts = self.facts
        with self.beat(
            say(
                "result",
                "So a second dot closes the trough into a bowl. "
                "Its one lowest point, the @star, is the line through both dots.",
            ),
            say("result_shown", "The marble climbs the bowl's side, and returns to the star."),
            teaches="bowl",
        ) as seconds:
            self.play(self.guess.move_to(facts.lifted, 0.28 * seconds), self.bent.vanish())
            self.play(self.guess.move_to(facts.best, 0.28 * seconds))
            equation = above_readouts(self.view.original_equation(facts.best))
            self.play(
                Succession(self.keys[0].vanish(), self.keys[1].vanish(0.1), equation.reveal())
            )


def _slow_at_first(share: float) -> float:
    """An easing for the second dot's weight, a little of which bends the trough a lot."""
    return ease(share) * share / (2 - share)
