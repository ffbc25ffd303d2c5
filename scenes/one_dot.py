"""OneDot: endlessly many lines fit a single dot, so the cost surface is a trough."""

from functools import partial

from costbowl.core.facts.one_dot import OneDotFacts
from costbowl.core.framing.few_dots import coordinate_format, coordinates, rule_through
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import GUTTER, LEFT_PLOT, RIGHT_PANEL, ROW, Size
from costbowl.scenes.drawings.one_dot import prediction_guide, predictions, slide_marks
from costbowl.scenes.engine.figure import Figure, appear, vanish
from costbowl.scenes.engine.geometry import between
from costbowl.scenes.parts.sequences.few_dots import FewDotsClip
from costbowl.scenes.parts.sequences.ties import Track, badge, fan, floor_badge
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.score_table import ScoreTable

say = messages("OneDot")

# The table stands where the trough will rise.
TABLE, BELOW_TABLE = RIGHT_PANEL.split_top(3.4 * ROW)


class OneDot(FewDotsClip[OneDotFacts]):
    """Endlessly many lines fit a single dot."""

    def construct(self) -> None:
        facts = self.facts
        self.set_stage(facts.view, facts.shifted[1])
        self.set_bowl(facts.window)
        # Until it rises, the words on the floor need not make way for it.
        self.marble.set_opacity(0)
        self.track = Track(self.bowl, facts.dot)
        self.ends = self.track.line(0.1), self.track.line(0.9)
        self.set_symbols([*facts.perfect_lines, *self.ends])
        self.pick_one_dot()
        self.hit_it()
        self.pivot_through_it()
        self.choose_any_slope()
        self.compare_predictions()
        self.lay_the_track()
        self.raise_the_costs()
        self.roll_along_the_level_bottom()

    def pick_one_dot(self) -> None:
        facts, plot = self.facts, self.plot
        pick_out = self.show_all_dots(facts.whole)
        # Up and to one side is the corner that none of the lines crosses.
        lean = -1 if facts.perfect_lines[0].w > 0 else 1
        labels = plot.labels(size=Size.LABEL)
        self.place = labels.place(coordinates(facts.dot), plot.at(*facts.dot), (lean, -1.5))
        with self.beat(
            say(
                "puzzle",
                "Suppose we had measured {y_name} only once. "
                "Could that one dot tell us the best line?",
                y_name=self.view.names.y.name,
            ),
            say("puzzle_shown", "One dot is ringed, and any others fade away."),
        ) as seconds:
            pick_out(0.8 * seconds)
            self.play(self.place.appear())

    def hit_it(self) -> None:
        facts, opening = self.facts, self.opening
        with self.beat(
            say(
                "misses",
                "Let's try a line. It misses the dot, and that [[gap|error]] gives it a cost @J.",
            ),
            say("misses_shown", "A line passes below the dot, and an upright error joins the two."),
        ) as seconds:
            self.play(opening.line.reveal(0.3 * seconds), appear(self.keys[0], *self.readouts[:2]))
            self.play(opening.gaps.reveal(0.35 * seconds))
            self.play(appear(self.keys[1], self.readouts[2]))
        numbered = {str(row + 1): line for row, line in enumerate(facts.perfect_lines)}
        heads = say("line", "line"), "@w", "@b", "@J"
        self.table = ScoreTable(facts.view, heads, numbered, TABLE, Size.HEADING)
        self.ghosts: list[Figure] = []
        self.badges: list[Figure] = []
        with self.beat(
            say(
                "hit",
                "Slide it onto the dot, and @J falls to 0. "
                "No line can do better, so have we found the best one?",
            ),
            say("hit_shown", "The line moves up onto the dot, and its numbers go into a table."),
        ) as seconds:
            self.play(self.guess.move_to(facts.perfect_lines[0], 0.45 * seconds))
            self.play(self.table.open())
            self.record(0, 0.25 * seconds)

    def record(self, row: int, run_time: float) -> None:
        """Enters the line in the table, and leaves a numbered copy of it on the plot."""
        line = self.facts.perfect_lines[row]
        ends = self.plot.ends_of(line)
        assert ends
        self.ghosts.append(self.plot.ghost(line))
        self.badges.append(badge(str(row + 1), partial(between, *ends, 0.93), LEFT_PLOT))
        marks = appear(self.ghosts[-1], self.badges[-1])
        self.play(self.table.record(row, self.readouts, run_time), marks)

    def pivot_through_it(self) -> None:
        endless = say("endless", "Endlessly many")
        self.ask(
            say("ask_others", "How many other lines also have a cost of 0?"),
            [say("none", "No others"), say("a_few", "A few"), endless],
            endless,
        )
        with self.beat(
            say(
                "pivot",
                "Endlessly many. Pivot the line about the dot: the slope changes, but @J stays 0.",
            ),
            say("pivot_shown", "The line pauses at two more slopes, and each goes into the table."),
            answers=True,
        ) as seconds:
            for row, line in enumerate(self.facts.perfect_lines[1:], 1):
                self.play(self.guess.move_to(line, 0.33 * seconds))
                self.record(row, 0.9)

    def choose_any_slope(self) -> None:
        dot, (tilted, slid) = self.facts.dot, self.facts.any_slope
        self.rule = Formula(rule_through(dot), BELOW_TABLE.grown(-GUTTER).band(0.35), Size.HUGE)
        with self.beat(
            say(
                "any_slope",
                "Pick any slope @w you like. We can always slide the line onto the dot, "
                "by choosing this intercept @b.",
            ),
            say("any_slope_shown", "The line tilts off the dot, and slides back onto it."),
        ) as seconds:
            self.play(self.guess.move_to(tilted, 0.3 * seconds), vanish(*self.badges))
            self.slide = slide_marks(self.plot, tilted, dot)
            self.play(self.slide[0].appear(0.1 * seconds), *(each.vanish() for each in self.ghosts))
            self.play(self.guess.move_to(slid, 0.3 * seconds), self.slide[1].reveal(0.3 * seconds))
            at = self.plot.at(*dot)
            self.play(self.rule.grow_from(x=at, y=at, run_time=0.25 * seconds))
            self.wait(1)

    def compare_predictions(self) -> None:
        lines, x, names = self.facts.perfect_lines, self.facts.elsewhere, self.view.names
        guide, marks = prediction_guide(self.plot, self.guess, x), predictions(self.plot, lines, x)
        with self.beat(
            say(
                "disagree",
                "That is a problem: when {x_name} is {x_amount}, "
                "these perfect lines predict quite different values.",
                x_name=names.x.name,
                x_amount=names.x.amount(coordinate_format(x).about(x)),
            ),
            say("disagree_shown", "Each of the three lines crosses a guide at a different height."),
        ) as seconds:
            self.play(appear(guide, *self.ghosts), vanish(self.place, self.rule, *self.slide))
            for line, mark in zip(lines, marks, strict=True):
                self.play(self.guess.move_to(line, 0.18 * seconds))
                self.play(appear(*mark))
        self.play(vanish(guide, *(each for mark in marks for each in mark)))

    def lay_the_track(self) -> None:
        bowl, lines = self.bowl, self.facts.perfect_lines
        self.on_floor = self.track.on_floor()
        with self.beat(
            say(
                "track",
                "To see all lines at once, give each a point on this floor. "
                "The perfect ones form a straight track.",
            ),
            say("track_shown", "The three lines become three points in a row on a floor."),
        ) as seconds:
            self.play(appear(bowl.floor, *self.badges), self.shadow.reveal())
            for row in reversed(range(len(lines))):
                if self.guess.line != lines[row]:
                    self.play(self.guess.move_to(lines[row], 0.17 * seconds))
                point = partial(bowl.on_floor, lines[row])
                self.badges.append(floor_badge(str(row + 1), bowl, point))
                self.play(self.badges[-1].appear(0.4))
            self.play(self.on_floor.reveal(0.25 * seconds))
            self.wait(0.6)

    def raise_the_costs(self) -> None:
        facts, bowl = self.facts, self.bowl
        with self.beat(
            say(
                "heights",
                "Now draw each line's cost as a height. Our line is the marble: "
                "off the track it misses, and climbs.",
            ),
            say(
                "heights_shown", "A surface rises on both sides of the track. A marble climbs each."
            ),
            teaches="bowl",
        ) as seconds:
            self.play(vanish(*self.table.figures, *self.badges, *self.ghosts))
            rising = bowl.surface.reveal(0.35 * seconds)
            self.play(bowl.post.appear(), self.marble.reveal(), rising)
            self.visit(*facts.shifted[::-1], run_time=0.25 * seconds, pause=0.4)

    def roll_along_the_level_bottom(self) -> None:
        facts, bowl, (first, last) = self.facts, self.bowl, self.ends
        with self.beat(
            say(
                "level",
                "This shape is a trough. From the side, its bottom is level, "
                "so the marble could rest anywhere along it.",
            ),
            say("level_shown", "The marble rolls along a level bottom while the line pivots."),
        ) as seconds:
            self.play(self.guess.move_to(facts.perfect_lines[0], 0.2 * seconds))
            self.play(bowl.move_to(bowl.side_view(), 0.3 * seconds), self.on_floor.vanish())
            self.visit(last, first, run_time=0.27 * seconds)
        with self.beat(
            say(
                "tie",
                "One dot tells us where the line passes, but not its slope. "
                "Endlessly many lines tie for best.",
            ),
            say(
                "tie_shown", "As the marble rolls, the line leaves a fan of lines through the dot."
            ),
            teaches="tie",
        ) as seconds:
            opening = fan(self.plot, facts.dot, first.w, last.w).reveal(0.55 * seconds)
            self.play(opening, self.guess.move_to(last, 0.55 * seconds))
            back = bowl.move_to(bowl.wide(), 0.35 * seconds)
            self.play(self.guess.move_to(facts.perfect_lines[0], 0.35 * seconds), back)
