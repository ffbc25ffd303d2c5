from functools import partial

from costbowl.core.facts.two_dots import TwoDotsFacts
from costbowl.core.framing.few_dots import coordinates, rule_through
from costbowl.core.maths.line import Line
from costbowl.core.text.messages import messages
from costbowl.core.text.punctuation import labelled
from costbowl.scenes.base.stage import BESIDE_TITLE, READOUTS, ROW, Size
from costbowl.scenes.drawings.two_dots import popping
from costbowl.scenes.engine.figure import Figure, appear, vanish
from costbowl.scenes.engine.knob import Knob
from costbowl.scenes.engine.pen import DASHED
from costbowl.scenes.parts.sequences.bowl_clip import BowlClip
from costbowl.scenes.parts.sequences.few_dots import SURFACE, floor_caption, headline
from costbowl.scenes.parts.sequences.ties import Track, floor_badge
from costbowl.scenes.parts.text.readout import line_readouts

say = messages("TwoDots", knobs="the slope and the intercept, each with its symbol")

_LETTERS = "PQ"
# The second rule is up only while no surface stands there.
_RULES = BESIDE_TITLE, BESIDE_TITLE.shifted(down=ROW)


class TwoDots(BowlClip[TwoDotsFacts]):
    """A second dot leaves one perfect line, and closes the trough into a bowl."""

    def construct(self) -> None:
        facts = self.facts
        self.set_stage(facts.view, facts.opening)
        self.plot.rows.value = facts.view.points[:1]
        self.cost = Knob(facts.trough)
        self.set_bowl(facts.window, SURFACE, cost=facts.trough)
        self.raised = self.bowl.surface, self.bowl.post, self.marble
        self.working: list[Figure] = []
        self.laid: list[Figure] = []
        self.ghosts: list[Figure] = []
        self.tracks = [Track(self.bowl, dot) for dot in facts.view.points]
        self.bottom = self.tracks[0].in_trough()
        self.labels = self.plot.labels(size=Size.LABEL)
        self.letters, self.places = zip(self.labels_of(0), self.labels_of(1), strict=True)
        self.recall_the_tie()
        self.add_the_second_dot()
        self.cross_the_tracks()
        self.close_the_trough()
        self.nudge_the_line()
        self.state_the_result()

    def labels_of(self, index: int) -> tuple[Figure, Figure]:
        """A dot's letter and coordinates, on the side that the line through both leaves clear."""
        dot, other = self.view.points[index], self.view.points[1 - index]
        lean = 1 if other.x > dot.x else -1
        down = 1.5 if (other.y, other.x) > (dot.y, dot.x) else -1.5
        place, at = self.labels.place, self.plot.at(*dot)
        return place(_LETTERS[index], at, (-lean, down)), place(coordinates(dot), at, (lean, down))

    def lay_track(self, index: int) -> None:
        dot, letter, track = self.view.points[index], _LETTERS[index], self.tracks[index]
        rule = headline(labelled(letter, f" {rule_through(dot)}"), _RULES[index])
        line, place = track.on_floor(DASHED if index else ()), self.plot.at(*dot)
        badge = floor_badge(letter, self.bowl, partial(track.at, 0.12 if index else 0.8))
        self.play(line.reveal(), badge.appear(), rule.grow_from(x=place, y=place))
        self.working += rule, badge
        self.laid.append(line)

    def recall_the_tie(self) -> None:
        facts, bowl = self.facts, self.bowl
        lines = [*facts.through_first, *facts.through_second, *facts.slope_nudges]
        readouts = line_readouts(
            self.guess, lambda: self.cost.value, facts.view.digits, READOUTS, lines
        )
        caption, labels = say("first", "Start with one dot, P."), (self.letters[0], self.places[0])
        self.opening.play(readouts, caption, labels, [self.plot.intercept(self.guess)])
        height = say("heights", "Its cost is a height.")
        with self.beat(f"{floor_caption(facts.window)} {height}"):
            self.play(self.keep_the_model(), self.places[0].vanish())
            self.play(self.guess.move_to(facts.through_first[1], 0.8))
            self.play(appear(bowl.floor, self.shadow, *self.raised))
            self.mark_the_anchor()
        with self.beat(
            say("tie", "The lines through P lie on one track, and all tie at @J = 0 in a trough."),
            say("tie_shown", "A marble rolls along a level trough while the line pivots about P."),
        ):
            self.play(self.bottom.reveal(0.8))
            self.lay_track(0)
            self.visit(facts.through_first[0], run_time=3, pause=0.4)

    def add_the_second_dot(self) -> None:
        facts = self.facts
        with self.beat(
            say(
                "second", "Now add a second dot, Q. A line that hits P but misses Q has @J above 0."
            ),
            say(
                "second_shown",
                "The trough fades, leaving its track. An error opens at the new dot.",
            ),
        ):
            self.play(vanish(*self.raised, self.bottom))
            arrival = popping(self.plot, facts.view.points[1]).reveal()
            self.play(arrival, appear(self.letters[1], self.places[1]))
            self.plot.rows.value, self.cost.value = facts.view.points, facts.view.cost
            self.play(self.opening.gaps.reveal(0.6))
            self.wait(1)
            self.play(self.places[1].vanish())
            self.visit(facts.through_first[1], run_time=1.8, pause=0.4)
        with self.beat(
            say(
                "second_track",
                "Lines through Q have a track of their own. All but one of them miss P.",
            ),
            say(
                "second_track_shown",
                "The line pivots about Q, and a second track crosses the first.",
            ),
        ):
            self.play(self.guess.move_to(facts.through_second[0]))
            self.lay_track(1)
            self.visit(facts.through_second[1], run_time=1.8, pause=0.4)

    def cross_the_tracks(self) -> None:
        knobs = self.view.digits.parameters(self.facts.best)
        with self.beat(
            say(
                "cross",
                "The tracks cross just once. Only that line hits both dots: {knobs}.",
                knobs=knobs,
            ),
            say("cross_shown", "The line settles on both dots, and both errors close."),
        ):
            self.visit(self.facts.best, run_time=2, pause=0.4)

    def close_the_trough(self) -> None:
        facts, bowl = self.facts, self.bowl
        with self.beat(
            say(
                "bowl",
                "Back to the trough. Counting Q lifts both its ends, and it closes into a bowl.",
            ),
            say(
                "bowl_shown",
                "The trough's ends curl up. A star marks the bottom, over the crossing.",
            ),
        ):
            self.play(vanish(*self.working))
            self.play(appear(*self.raised))
            self.wait(0.6)
            self.play(bowl.reshape(facts.view.cost, facts.window, 3.5))
            self.play(bowl.star.reveal(0.6))
            close = bowl.close(*facts.slope_nudges, *facts.intercept_nudges)
            self.play(bowl.move_to(close, 2), vanish(*self.laid))

    def nudge_the_line(self) -> None:
        facts = self.facts
        caption = say("nudge_slope", "Nudge the slope either way, and the line misses again.")
        if facts.window.anchor:
            caption = say(
                "nudge_slope_anchored",
                "With {height} fixed, nudge the slope either way. The line misses again.",
                height=facts.window.names[1],
            )
        with self.beat(caption, say("nudge_shown", "With each nudge the marble climbs the wall.")):
            self.try_both(facts.slope_nudges)
        with self.beat(
            say(
                "nudge_intercept",
                "Nudge the intercept, and it misses too. Every way out is uphill.",
            )
        ):
            self.try_both(facts.intercept_nudges)

    def try_both(self, lines: tuple[Line, Line]) -> None:
        if self.ghosts:
            self.play(vanish(*self.ghosts))
        self.ghosts = self.visit_leaving_ghosts(*lines, run_time=1.2)
        self.play(self.guess.move_to(self.facts.best, 1))

    def state_the_result(self) -> None:
        with self.beat(
            say("result", "Two dots at different @x leave one best line: the @star, where @J = 0."),
            say(
                "result_shown", "The marble rests on the star, and the line's equation is written."
            ),
        ):
            self.play(
                self.write_the_answer(self.view, self.facts.best),
                appear(*self.places),
                vanish(*self.ghosts),
            )
