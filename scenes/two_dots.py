"""TwoDots: a second dot leaves one perfect line, and closes the trough into a bowl."""

from manim import Succession

from costbowl.core.facts.two_dots import TwoDotsFacts
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import GUTTER, RIGHT_PANEL, Size
from costbowl.scenes.drawings.two_dots import hollow_dot, tracks
from costbowl.scenes.engine.figure import Figure, appear, vanish
from costbowl.scenes.parts.sequences.few_dots import FewDotsClip, popping
from costbowl.scenes.parts.sequences.plot_clip import above_readouts
from costbowl.scenes.parts.sequences.ties import fan
from costbowl.scenes.parts.surface.contour_map import LARGE_STAR, ContourMap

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
        self.pick_two_dots()
        self.set_the_second_aside()
        self.raise_the_trough()
        self.roll_along_the_level_bottom()
        self.count_the_second_dot()
        self.find_the_bottom()
        self.cross_the_tracks()
        self.state_the_result()

    def pick_two_dots(self) -> None:
        pick_out, dots = self.show_all_dots(self.facts.whole), self.view.points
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
            self.play(appear(*self.letters))

    def fan_through(self, index: int) -> Figure:
        """The fan that the line leaves as it pivots about one dot, in that dot's colour."""
        first, last = (self.facts.through_first[::-1], self.facts.through_second)[index]
        return fan(self.plot, self.view.points[index], first.w, last.w, _COLOURS[index])

    def set_the_second_aside(self) -> None:
        facts, plot, opening = self.facts, self.plot, self.opening
        self.aside, self.fan = hollow_dot(plot, self.view.points[1]), self.fan_through(0)
        self.guess.place(facts.through_first[1])
        with self.beat(
            say(
                "first_alone",
                "Set Q aside for now. "
                "Any line through P has no [[gap|error]], so its cost @J is 0.",
            ),
            say("first_alone_shown", "Q turns hollow. The line pivots about P, and leaves a fan."),
        ) as seconds:
            plot.rows.value = self.view.points[:1]
            self.add(self.aside).play(self.letters[1].dim_to(0.45, 0.15 * seconds))
            self.play(opening.line.reveal(0.2 * seconds), appear(*self.keys, *self.readouts))
            turn = 0.55 * seconds
            self.play(self.guess.move_to(facts.through_first[0], turn), self.fan.reveal(turn))

    def roll_along_the_level_bottom(self) -> None:
        with self.beat(
            say(
                "tie",
                "The marble is our line. From the side, the bottom is level: "
                "all the lines through P tie.",
            ),
            say("tie_shown", "A marble rolls along a level trough while the line pivots about P."),
        ) as seconds:
            self.play(self.bowl.move_to(self.bowl.side_view(), 0.35 * seconds))
            self.play(self.guess.move_to(self.facts.through_first[1], 0.55 * seconds))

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
            self.play(arrival, self.letters[1].dim_to(1), vanish(self.aside, self.fan))
            curling = bowl.reshape(self.view.cost, facts.window, 0.45 * seconds)
            self.play(self.opening.gaps.reveal(0.8), curling)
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
            self.play(bowl.star.reveal(), bowl.move_to(bowl.side_view(), 0.3 * seconds))
        with self.beat(
            say(
                "bowl",
                "The trough has closed into a bowl. "
                "Any other line, like this one, sits higher than the @star.",
            ),
            say(
                "bowl_shown",
                "The line slides off both dots, and the marble climbs the bowl's side.",
            ),
            teaches="bowl",
        ) as seconds:
            self.play(bowl.move_to(bowl.close(facts.lifted), 0.4 * seconds))
            self.play(self.guess.move_to(facts.lifted, 0.4 * seconds))
        self.play(vanish(*self.surface, self.shadow), self.guess.move_to(facts.best, 0.6))

    def cross_the_tracks(self) -> None:
        facts, guess = self.facts, self.guess
        chart = ContourMap(self.view.cost, facts.map_window, MAP)
        chart.star_radius = LARGE_STAR
        names = [say("through_p", "lines through P"), say("through_q", "lines through Q")]
        (p_track, p_name), (q_track, q_name) = tracks(chart, self.view.points, names, _COLOURS)
        fans = self.fan_through(0), self.fan_through(1)
        with self.beat(
            say(
                "first_track",
                "Why just one best line? Look down on the bowl. "
                "The lines through P lie along a straight track.",
            ),
            say(
                "first_track_shown",
                "On a map, the marble runs straight as the line pivots about P.",
            ),
        ) as seconds:
            self.play(appear(chart, chart.rings, chart.marble(guess), run_time=0.2 * seconds))
            self.play(guess.move_to(facts.through_first[1], 0.2 * seconds))
            turn = 0.5 * seconds
            drawing = (each.reveal(turn) for each in (p_track, fans[0]))
            self.play(guess.move_to(facts.through_first[0], turn), *drawing, p_name.appear(turn))
        with self.beat(
            say(
                "second_track",
                "The lines through Q have their own track. It runs another way, "
                "because Q has a different @x.",
            ),
            say(
                "second_track_shown",
                "The line pivots about Q, and a second track crosses the first.",
            ),
        ) as seconds:
            self.play(guess.move_to(facts.through_second[0], 0.25 * seconds), fans[0].vanish())
            turn = 0.6 * seconds
            drawing = (each.reveal(turn) for each in (q_track, fans[1]))
            self.play(guess.move_to(facts.through_second[1], turn), *drawing, q_name.appear(turn))
        with self.beat(
            say(
                "cross",
                "Two straight tracks cross only once. That point is the line through both dots: "
                "{knobs}.",
                knobs=self.view.digits.parameters(facts.best),
            ),
            say("cross_shown", "The line settles on both dots, and the marble on the crossing."),
            teaches="two tracks",
        ) as seconds:
            self.play(guess.move_to(facts.best, 0.5 * seconds), fans[1].vanish(0.5 * seconds))
            self.play(chart.star.reveal(0.2 * seconds))

    def state_the_result(self) -> None:
        facts = self.facts
        with self.beat(
            say(
                "result",
                "One dot leaves the line free to pivot. "
                "A second dot, at a different @x, pins it down.",
            ),
            say("result_shown", "The line pivots about P, comes to rest on Q, and is written out."),
        ) as seconds:
            self.visit(*facts.through_first, facts.best, run_time=0.24 * seconds)
            equation = above_readouts(self.view.original_equation(facts.best))
            self.play(
                Succession(self.keys[0].vanish(), self.keys[1].vanish(0.1), equation.reveal())
            )
