from functools import partial

from costbowl.core.facts.two_dots import TwoDotsFacts
from costbowl.core.framing.few_dots import coordinates, rule_through
from costbowl.core.maths.cost import Line
from costbowl.scenes.base.stage import BESIDE_TITLE, LEFT_PLOT, READOUTS, Size
from costbowl.scenes.drawings.two_dots import popping
from costbowl.scenes.engine.figure import Figure, appear, vanish
from costbowl.scenes.engine.knob import Knob
from costbowl.scenes.engine.pen import DASHED
from costbowl.scenes.parts.sequences.few_dots import SURFACE, FewDotsClip, headline
from costbowl.scenes.parts.sequences.opening import above_readouts, answer
from costbowl.scenes.parts.sequences.recall import MODEL
from costbowl.scenes.parts.sequences.ties import Track, floor_badge
from costbowl.scenes.parts.surface.bowl import Bowl
from costbowl.scenes.parts.text.readout import line_readouts

_LETTERS = "PQ"


class TwoDots(FewDotsClip[TwoDotsFacts]):
    """A second dot leaves one perfect line, and closes the trough into a bowl."""

    def construct(self) -> None:
        facts = self.facts
        self.set_stage(facts.view, LEFT_PLOT, facts.opening)
        self.plot.rows.value = facts.view.points[:1]
        self.cost = Knob(facts.trough)
        self.bowl = Bowl(facts.trough, facts.window, SURFACE)
        self.marble = self.bowl.marble(self.guess)
        self.tracks = [Track(self.bowl, dot) for dot in facts.view.points]
        self.level = self.tracks[0].in_trough(), self.tracks[0].tag("@J = 0", 0.15)
        self.labels = self.plot.labels(size=Size.LABEL)
        self.letters, self.places = zip(self.labels_of(0), self.labels_of(1), strict=True)
        self.recall_the_tie()
        self.add_the_second_dot()
        self.cross_the_tracks()
        self.close_the_trough()
        self.state_the_result()

    def labels_of(self, index: int) -> tuple[Figure, Figure]:
        """A dot's letter and coordinates, on the side that the line through both leaves clear."""
        dot, other = self.facts.view.points[index], self.facts.view.points[1 - index]
        lean = 1 if other.x > dot.x else -1
        down = 1.5 if (other.y, other.x) > (dot.y, dot.x) else -1.5
        place, at = self.labels.place, self.plot.at(*dot)
        return place(_LETTERS[index], at, (-lean, down)), place(coordinates(dot), at, (lean, down))

    def lay_track(self, index: int) -> None:
        dot, letter, track = self.facts.view.points[index], _LETTERS[index], self.tracks[index]
        rule = headline(f"{letter}:  {rule_through(dot)}", BESIDE_TITLE.columns(2)[index])
        place = self.plot.at(*dot)
        self.play(
            track.on_floor(DASHED if index else ()).reveal(),
            floor_badge(letter, self.bowl, partial(track.at, 0.12 if index else 0.9)).appear(),
            rule.grow_from(x=place, y=place),
        )

    def recall_the_tie(self) -> None:
        facts, bowl = self.facts, self.bowl
        lines = [*facts.through_first, *facts.through_second, *facts.slope_nudges]
        readouts = line_readouts(
            self.guess, lambda: self.cost.value, facts.view.digits, READOUTS, lines
        )
        mark = self.plot.intercept(self.guess)
        labels = self.letters[0], self.places[0]
        self.open_on_the_dots("Start with one dot, P.", labels, readouts, mark)
        self.model = above_readouts(MODEL)
        with self.beat(
            "Each line is a point, @pair, on this floor, and its cost is a height. "
            "The lines through P lie on one track, and tie at @J = 0 in a trough.",
            shows="A marble slides along a level trough while the line pivots about the dot.",
        ):
            self.play(self.opening.recall.clear(self.model), self.places[0].vanish())
            self.play(self.guess.move_to(facts.through_first[0], 0.8))
            self.play(appear(*bowl.scenery, *self.level, bowl.shadow(self.guess), self.marble))
            self.lay_track(0)
            self.visit(*reversed(facts.through_first), run_time=2)

    def add_the_second_dot(self) -> None:
        facts, bowl = self.facts, self.bowl
        with self.beat(
            "Now add a second dot, Q. A line can hit P but miss Q, and then @J is above 0.",
            shows="The trough fades, leaving its track. A gap opens at the new dot.",
        ):
            self.play(vanish(bowl.surface, bowl.rings, self.marble, *self.level))
            arrival = popping(self.plot, facts.view.points[1]).reveal()
            self.play(arrival, appear(self.letters[1], self.places[1]))
            self.plot.rows.value, self.cost.value = facts.view.points, facts.view.cost
            self.play(self.opening.gaps.reveal(0.6))
            self.wait(1)
            self.play(self.places[1].vanish())
            self.visit(facts.through_first[1], run_time=1.8)
        with self.beat(
            "Lines through Q have a track of their own. All but one of them miss P.",
            shows="The line pivots about the second dot, and a second track crosses the first.",
        ):
            self.play(self.guess.move_to(facts.through_second[0]))
            self.lay_track(1)
            self.visit(facts.through_second[1], run_time=1.8)

    def cross_the_tracks(self) -> None:
        knobs = self.facts.view.digits.knobs(self.facts.best)
        with self.beat(
            f"The tracks cross at just one point: {knobs}. Only that line hits both dots.",
            shows="The line settles on both dots, and both gaps close.",
        ):
            self.visit(self.facts.best, run_time=2)

    def close_the_trough(self) -> None:
        facts, bowl = self.facts, self.bowl
        with self.beat(
            "Back to the trough. Counting Q lifts both its ends, and it closes into a bowl.",
            shows="The trough's ends curl up. A star marks the bottom, over the crossing.",
        ):
            self.play(appear(bowl.surface, bowl.rings, self.marble))
            self.wait(0.6)
            self.play(bowl.reshape(facts.view.cost, facts.window, 3.5), bowl.turn_to(0.5, 3.5))
            self.play(bowl.star.reveal(0.6))
        with self.beat("Nudge the slope either way, and the line misses again."):
            self.nudge(facts.slope_nudges)
        with self.beat("Nudge the intercept, and it misses too. Every way out is uphill."):
            self.play(vanish(*self.traces))
            self.nudge(facts.intercept_nudges)

    def nudge(self, lines: tuple[Line, Line]) -> None:
        self.traces: list[Figure] = []
        for line in lines:
            self.visit(line, run_time=1, pause=0.35)
            self.traces += [self.plot.ghost(line), self.bowl.pins(partial(list, [line]))]
            self.add(*self.traces)
        self.play(self.guess.move_to(self.facts.best, 1))

    def state_the_result(self) -> None:
        view, best = self.facts.view, self.facts.best
        equation = view.original_equation(best)
        with self.beat(
            f"Two dots at different @rawx leave one best line, the @star, with @J = 0. "
            f"It is {equation}."
        ):
            self.play(vanish(*self.traces))
            self.play(answer(view, best).take_over_from(self.model), appear(*self.places))
