from costbowl.core.facts.best_line import BestLineFacts
from costbowl.core.maths.cost import Line
from costbowl.core.text.numbers import written
from costbowl.scenes.base.clip import Clip
from costbowl.scenes.base.stage import LEFT_PLOT, READOUTS, RIGHT_PANEL, Size, sides
from costbowl.scenes.drawings.best_line import NudgeChart
from costbowl.scenes.engine.figure import Figure, appear, vanish
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.sequences.opening import Opening, above_readouts, answer
from costbowl.scenes.parts.sequences.recall import MODEL
from costbowl.scenes.parts.surface.bowl import Bowl
from costbowl.scenes.parts.text.readout import line_readouts, score_cells
from costbowl.scenes.parts.text.table import Table

_, SCORES = RIGHT_PANEL.rows((1, 2))
UPPER, LOWER = sides(0.475)[1].rows(2)


class BestLine(Clip[BestLineFacts]):
    """One line costs less than any other: it is the bottom of the bowl."""

    def construct(self) -> None:
        self.cost = self.facts.view.cost
        self.best = self.cost.bottom
        self.guess = Guess(self.facts.tries[0])
        self.plot = DataPlot(self.facts.view, LEFT_PLOT)
        self.price_a_line()
        self.keep_score()
        self.nudge_it()
        self.find_it_in_the_bowl()
        self.state_the_result()

    def price_a_line(self) -> None:
        facts, opening = self.facts, Opening(self, self.plot, self.guess).name_the_columns()
        lines = [*facts.tries, *facts.slope_nudges, *facts.intercept_nudges, *facts.ties]
        readouts = line_readouts(self.guess, self.cost, facts.view.digits, READOUTS, lines)
        self.sources = [readout.box.middle for readout in readouts]
        opening.play(readouts)
        self.model = above_readouts(MODEL)
        self.play(opening.recall.clear(into=self.model))

    def keep_score(self) -> None:
        view, tries = self.facts.view, self.facts.tries
        count, unique = self.cost.count, self.cost.best_line
        rows = [[f"try {index}", *score_cells(view, line)] for index, line in enumerate(tries, 1)]
        rows.append(["@star best" if unique else "lowest", *score_cells(view, self.best)])
        table = Table(
            ["line", "slope @w", "intercept @b", "cost @J"], rows, SCORES, Size.FORMULA, total=True
        )
        dots = {1: "the dot", 2: "both dots"}.get(count, f"all {written(count)} dots")
        hope = f"No line hits {dots}." if self.cost.least else f"Can a line hit {dots}?"
        ghosts: list[Figure] = []

        def enter(row: int) -> None:
            name, *cells = table.cells[row]
            flights = zip(cells, self.sources, strict=True)
            self.play(name.appear(), *(cell.grow_from(value=at) for cell, at in flights))

        with self.beat(
            f"{hope} Try a few, and keep score: lower is better.",
            shows="The line tries three positions, and a table records the cost of each.",
        ):
            self.play(table.open())
            for row, line in enumerate(tries):
                if row:
                    self.play(self.guess.move_to(line))
                enter(row)
                ghosts.append(self.plot.ghost(line))
                self.add(ghosts[-1])
        least = f"@J {self.facts.view.digits.cost.eq(self.cost.least)}"
        found = "No line can beat this one" if self.cost.least else "This one leaves no gap at all"
        with self.beat(f"{found}: {least}.", shows="The line settles among the dots."):
            self.play(self.guess.move_to(self.best, 1.8))
            enter(len(tries))
            self.wait(1.2)
        self.play(vanish(*table.figures, *ghosts))

    def nudge_it(self) -> None:
        facts, shown = self.facts, list[Figure]()
        pivoting = "Check it: nudge the slope alone, down or up, and @J rises either way."
        if self.cost(facts.slope_nudges[0]) == self.cost.least:
            pivoting = "At @x = 0 the slope makes no difference: nudge it, and @J stays the same."
        sliding = "Nudge the intercept down or up, and @J rises either way."
        charts = (
            NudgeChart(facts.view, "w", facts.slope_nudges, UPPER),
            NudgeChart(facts.view, "b", facts.intercept_nudges, LOWER),
        )
        self.play(appear(*charts))
        for caption, chart in zip((pivoting, sliding), charts, strict=True):
            marble = chart.marble(self.guess)
            shown += [chart, chart.curve, chart.reading(self.best)]
            with self.beat(caption, shows="A marble follows the cost along a curve, and returns."):
                self.play(appear(*shown[-2:], marble))
                for line, seconds in zip(chart.nudges, (1.1, 1.7), strict=True):
                    self.play(self.guess.move_to(line, seconds))
                    shown.append(chart.reading(line))
                    self.play(shown[-1].appear())
                self.play(self.guess.move_to(self.best, 1.1))
                self.play(marble.vanish())
        self.play(vanish(*shown))

    def find_it_in_the_bowl(self) -> None:
        facts, guess = self.facts, self.guess
        self.bowl = bowl = Bowl(self.cost, facts.window, RIGHT_PANEL)
        shape = "bowl" if self.cost.best_line else "trough"
        with self.beat(
            f"Now draw the cost of every pair @pair as a height, and you get a {shape}. "
            "The marble is our line.",
            shows=f"A {shape} rises over a floor of slopes and intercepts, with a marble in it.",
        ):
            self.play(appear(bowl.floor, bowl.post), bowl.shadow(guess).reveal(0.6))
            self.play(bowl.marble(guess).reveal())
            self.play(bowl.surface.reveal(2.4), bowl.rings.reveal(2.4), bowl.star.reveal(2.4))
        with self.beat(
            "Every other line sits higher up the wall, like our three tries."
            if self.cost.best_line
            else "But turn both knobs together, pivoting on the column, and many lines tie."
        ):
            visited = list[Line]()
            self.add(bowl.pins(lambda: visited))
            for line in facts.ties or facts.tries:
                self.play(guess.move_to(line, 1.4))
                visited.append(line)
                self.wait(0.3)

    def state_the_result(self) -> None:
        view, best = self.facts.view, self.best
        figures = f"{view.digits.knobs(best)}, @J {view.digits.cost.eq(self.cost.least)}"
        heading = answer(view, best)
        landing = self.guess.move_to(best, 2.5), self.bowl.turn_to(0.5, 2.5)
        with self.beat(
            f"The best line is the @star at the bottom of the bowl: {figures}."
            if self.cost.best_line
            else f"No single line wins. This is one of the tied lines: {figures}.",
            shows="The marble rests at the bottom, and the line runs among the dots.",
        ):
            self.play(*landing)
            self.play(heading.take_over_from(self.model))
