from costbowl.core.facts.best_line import BestLineFacts
from costbowl.core.maths.line import Line
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import GUTTER, RIGHT_PANEL, ROW
from costbowl.scenes.drawings.best_line import NudgeChart, score_table
from costbowl.scenes.engine.figure import appear, vanish
from costbowl.scenes.parts.charts.squares import ErrorSquares
from costbowl.scenes.parts.sequences.bowl_clip import BowlClip
from costbowl.scenes.parts.sequences.few_dots import floor_caption

say = messages("BestLine", x="the x about which the line pivots")

_, SCORES = RIGHT_PANEL.rows((2, 5))
CHART = RIGHT_PANEL.inset(left=GUTTER, top=2 * ROW)


class BestLine(BowlClip[BestLineFacts]):
    """One line costs less than any other: it is the bottom of the bowl."""

    def construct(self) -> None:
        self.set_stage(self.facts.view, self.facts.tries[0])
        self.set_bowl(self.facts.window)
        self.cost, self.best = self.view.cost, self.view.cost.bottom
        self.price_a_line()
        self.keep_score()
        self.nudge_it()
        self.turn_costs_into_heights()
        self.visit_other_lines()
        self.state_the_result()

    def price_a_line(self) -> None:
        facts = self.facts
        lines = [*facts.tries, *facts.slope_nudges, *facts.intercept_nudges, *facts.ties]
        self.readouts = self.readouts_for(lines)
        self.opening.name_the_columns().play(self.readouts)
        self.play(self.keep_the_model())

    def keep_score(self) -> None:
        view, tries = self.view, self.facts.tries
        table, ghosts = score_table(view, tries, SCORES), [self.plot.ghost(line) for line in tries]
        hope = say("can_hit", "Can one line hit every dot?")
        found = say("perfect", "This one leaves no error at all: @J = 0.")
        if self.cost.least:
            hope = say("cannot_hit", "No line hits all {count} dots.", count=self.cost.stats.count)
            least = view.digits.cost.eq(self.cost.least)
            found = say("unbeaten", "No line can beat this one: @J {cost}.", cost=least)
        with self.beat(
            hope + " " + say("keep_score", "Try a few, and keep score: lower is better."),
            say(
                "keep_score_shown",
                "The line tries three positions, and a table records the cost of each.",
            ),
        ):
            self.play(table.open())
            for row, line in enumerate(tries):
                if row:
                    self.play(self.guess.move_to(line))
                self.play(table.record(row, self.readouts, 1.2))
                self.add(ghosts[row])
        with self.beat(found, say("settles_shown", "The line settles among the dots.")):
            self.play(self.guess.move_to(self.best, 1.8))
            self.play(table.record(len(tries), self.readouts, 1.2))
            self.wait(1.2)
        squares = ErrorSquares(self.plot, self.guess, [self.best])
        with self.beat(
            say(
                "least_squares",
                "Finding the smallest total of squared errors is called least squares.",
            )
        ):
            self.play(vanish(*ghosts))
            if squares.fit:
                self.play(squares.reveal(1.5))
        self.play(vanish(*table.figures, squares))

    def nudge_it(self) -> None:
        facts, anchor = self.facts, self.facts.window.anchor
        self.play(self.plot.intercept(self.guess, at=anchor).appear(0.3))
        self.nudge(
            say(
                "pivot",
                "Check it: pivot the line about @x = {x}, and @J rises either way.",
                x=anchor,
            )
            if self.cost(facts.slope_nudges[0]) > self.cost.least
            else say(
                "no_difference",
                "Every dot is at @x = 0, so pivot the line there and @J stays the same.",
            ),
            NudgeChart(facts.view, "w", facts.slope_nudges, CHART),
        )
        self.nudge(
            say("slide", "Slide the line down or up, and @J rises either way."),
            NudgeChart(facts.view, "b", facts.intercept_nudges, CHART),
        )

    def nudge(self, caption: str, chart: NudgeChart) -> None:
        marble, shown = chart.marble(self.guess), [chart, chart.curve, chart.reading(self.best)]
        with self.beat(
            caption, say("nudge_shown", "A marble follows the cost along a curve, and returns.")
        ):
            self.play(appear(*shown, marble))
            for line, seconds in zip(chart.nudges, (1.1, 1.7), strict=True):
                self.play(self.guess.move_to(line, seconds))
                shown.append(chart.reading(line))
                self.play(shown[-1].appear())
            self.play(self.guess.move_to(self.best, 1.1))
            self.play(marble.vanish())
        self.play(vanish(*shown))

    def turn_costs_into_heights(self) -> None:
        bowl, window = self.bowl, self.facts.window
        with self.beat(
            floor_caption(window) + " " + say("height", "Its cost is a height."),
            say("floor_shown", "A marble, which stands for our line, rises from a floor."),
            recalls=() if window.anchor else "bowl",
        ):
            self.play(appear(bowl.floor, bowl.post), self.shadow.reveal(0.6))
            self.play(self.marble.reveal(1.5))
        with self.beat(
            say("bowl", "The costs of all lines form a bowl. The marble is our line.")
            if self.cost.best_line
            else say("trough", "The costs of all lines form a trough. The marble is our line."),
            say("surface_shown", "A surface rises over the floor, with the marble at its bottom."),
        ):
            self.play(bowl.surface.reveal(2.4), bowl.rings.reveal(2.4), bowl.star.reveal(2.4))

    def visit_other_lines(self) -> None:
        bowl, lines, visited = self.bowl, self.facts.ties or self.facts.tries, list[Line]()
        reading = self.height_label()
        with self.beat(
            say("higher", "Every other line sits higher up the wall, like our three tries.")
            if self.cost.best_line
            else say(
                "ties", "Its bottom is level: pivot the line about the dots, and many lines tie."
            ),
            say("visits_shown", "The camera moves in, and the marble rolls as the line moves."),
        ):
            self.play(bowl.move_to(bowl.close(self.best, *lines), 2.2))
            self.play(reading.appear(0.3))
            self.add(bowl.pins(lambda: visited))
            for line in lines:
                self.play(self.guess.move_to(line, 1.4))
                visited.append(line)
                self.wait(0.6)

    def state_the_result(self) -> None:
        with self.beat(
            say(
                "result",
                "Linear regression picks the @star at the bottom: the least-squares line.",
            )
            if self.cost.best_line
            else say(
                "result_tied",
                "Linear regression has no single answer here. This is one of the tied lines.",
            ),
            say(
                "result_shown",
                "The marble rests at the bottom, and the line is {equation}.",
                equation=self.view.original_equation(self.best),
            ),
        ):
            self.play(self.guess.move_to(self.best, 2.5))
            self.play(self.write_the_answer(self.view, self.best))
