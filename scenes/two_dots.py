"""TwoDots: a second dot leaves one perfect line, and closes the trough into a bowl."""

from manim import Succession

from costbowl.core.facts.two_dots import TwoDotsFacts
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import GUTTER, RIGHT_PANEL, STAGE, Size
from costbowl.scenes.drawings.two_dots import floor_track, hollow_dot, tracks
from costbowl.scenes.engine.figure import Figure, appear, vanish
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
        self.set_bowl(facts.window, cost=facts.trough)
        self.set_symbols([*facts.through_first, *facts.through_second, facts.lifted])
        names = NAMED_W, facts.window.names[1] if facts.window.anchor else NAMED_B
        self.bowl.names.value = names
        self.chart = ContourMap(facts.view.cost, facts.map_window, MAP, names)
        self.pick_two_dots()
        self.cross_the_tracks()
        self.miss_the_first_dot()
        self.raise_the_trough()
        self.count_the_second_dot()
        self.find_the_bottom()
        self.state_the_result()

    def pick_two_dots(self) -> None:
        pick_out, dots = self.show_all_dots(self.facts.whole, STAGE), self.view.points
        labels = self.plot.labels(self.plot.ends_of(self.facts.best), size=Size.HEADING)
        self.letters = [
            labels.place(letter, self.plot.at(*dot), (1 if dot == max(dots) else -1, 1.3), colour)
            for letter, dot, colour in zip(_LETTERS, dots, _COLOURS, strict=True)
        ]
        with self.beat(
            say(
                "puzzle",
                "Suppose we had measured {y_name} only twice, at P and Q. "
                "Is that enough to choose a line?",
                y_name=self.view.names.y.name,
            ),
            say("puzzle_shown", "Two dots are ringed, and any others fade away."),
        ) as seconds:
            pick_out(0.65 * seconds)
            self.play(appear(*self.letters, self.chart))

    def fan_through(self, index: int) -> Figure:
        """The fan that the line leaves as it pivots about one dot, in that dot's colour."""
        first, last = (self.facts.through_first[::-1], self.facts.through_second)[index]
        return fan(self.plot, self.view.points[index], first.w, last.w, _COLOURS[index])

    def cross_the_tracks(self) -> None:
        facts, guess, chart = self.facts, self.guess, self.chart
        names = [say("through_p", "lines through P"), say("through_q", "lines through Q")]
        (p_track, p_name), (q_track, q_name) = tracks(chart, self.view.points, names, _COLOURS)
        fans, point = (self.fan_through(0), self.fan_through(1)), chart.marble(guess)
        self.map = [chart, point, p_track, p_name, q_track, q_name]
        guess.place(facts.through_first[1])
        with self.beat(
            say(
                "first_track",
                "Each line is one point on this map. "
                "Many lines pass through P, and their points form a straight track.",
            ),
            say("first_track_shown", "On a map, a point runs straight as the line pivots about P."),
        ) as seconds:
            symbols = appear(self.keys[0], *self.readouts[:2])
            self.play(self.opening.line.reveal(0.25 * seconds), point.reveal(), symbols)
            turn = 0.65 * seconds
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
        self.aside, self.track = hollow_dot(plot, second), floor_track(bowl, first, _COLOURS[0])
        with self.beat(
            say(
                "lay_flat",
                "Can the cost @J find that line? Lay the map flat, and count only P for now.",
            ),
            say("lay_flat_shown", "Q turns hollow. The map becomes a floor, with P's track on it."),
        ) as seconds:
            plot.rows.value = (first,)
            self.add(self.aside).play(vanish(*self.map))
            self.play(appear(bowl.floor, self.keys[1], self.readouts[2]), self.marble.reveal())
            self.play(self.track.reveal(0.5 * seconds))
        with self.beat(
            say(
                "miss",
                "A line that misses P has an [[gap|error]], and so a cost. "
                "We show that cost as the marble's height.",
            ),
            say("miss_shown", "The line slides off P, and its marble leaves the track and rises."),
        ) as seconds:
            self.play(appear(self.opening.gaps, self.shadow))
            self.play(self.guess.move_to(facts.lifted, 0.7 * seconds))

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
            self.play(self.bowl.surface.reveal(0.4 * seconds))
            self.play(guess.move_to(facts.best, 0.2 * seconds))
            self.visit(*facts.through_first, run_time=0.3 * seconds)

    def count_the_second_dot(self) -> None:
        facts, bowl, plot = self.facts, self.bowl, self.plot
        curls = say("curls", "Both ends curl up")
        self.ask(
            say("ask_trough", "What happens to the trough if we count Q too?"),
            [say("lifts", "It all rises"), curls, say("tilts", "It tilts like a slide")],
            curls,
        )
        with self.beat(
            say(
                "curl_up",
                "This line misses Q, so its cost rises. So does a line tilted the other way: "
                "both ends curl up.",
            ),
            say(
                "curl_up_shown", "An error opens at Q, and the ends of the trough lift the marble."
            ),
            answers=True,
        ) as seconds:
            plot.rows.value = self.view.points
            arrival = popping(plot, self.view.points[1:]).reveal(0.6)
            self.play(arrival, vanish(self.aside, self.track))
            curling = bowl.reshape(self.view.cost, facts.window, 0.45 * seconds)
            self.play(curling)
            self.play(self.guess.move_to(facts.through_first[0], 0.35 * seconds))

    def find_the_bottom(self) -> None:
        facts, bowl = self.facts, self.bowl
        with self.beat(
            say(
                "one_slope", "In between, one slope hits Q as well. Only there is the cost still 0."
            ),
            say("one_slope_shown", "The error closes, and the marble settles on a star."),
        ) as seconds:
            self.play(self.guess.move_to(facts.best, 0.55 * seconds))
            self.play(bowl.star.reveal(0.2 * seconds))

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
            self.visit(facts.lifted, facts.through_first[1], facts.best, run_time=0.28 * seconds)
            equation = above_readouts(self.view.original_equation(facts.best))
            self.play(
                Succession(self.keys[0].vanish(), self.keys[1].vanish(0.1), equation.reveal())
            )
