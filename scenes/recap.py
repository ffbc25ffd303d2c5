from costbowl.core.facts.recap import RecapFacts
from costbowl.scenes.base.clip import Clip
from costbowl.scenes.base.stage import GUTTER, STAGE, TEXT_ROW, TITLE_ROW, Size, full_height
from costbowl.scenes.drawings.recap import cards, distances_from, link
from costbowl.scenes.engine.figure import appear, vanish
from costbowl.scenes.engine.pen import LEFT
from costbowl.scenes.parts.charts.middle_point import Rectangles, middle_mark
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.sequences.opening import Opening
from costbowl.scenes.parts.sequences.recall import MODEL, cost_formula
from costbowl.scenes.parts.surface.bowl import Bowl
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.readout import line_readouts
from costbowl.scenes.parts.text.rule import BoxedRule

_ABOVE, _BELOW = STAGE.rows((8, 3), GUTTER / 3)
_DATA, _LINKS, _BOWL = _ABOVE.columns((7, 5, 9), GUTTER / 2)
_MODEL, _, _PRICE = _BELOW.columns((7, 5, 9), GUTTER / 2)
_HEADING, _PLOT = _DATA.split_top(TEXT_ROW)
_COSTS, _RULE, _READOUTS = _LINKS.rows((2, 5, 3))
_, _ORIGINAL, _ = TITLE_ROW.columns((4, 5, 6), GUTTER)


class Recap(Clip[RecapFacts]):
    """The data, the bowl and the rule between them; then five things to remember."""

    def construct(self) -> None:
        view = self.facts.view
        self.tied = view.cost.best_line is None
        self.guess = Guess(self.facts.run[0])
        self.plot = DataPlot(view, _PLOT)
        self.bowl = Bowl(view.cost, self.facts.window, full_height(_BOWL), turn=0.8)
        self.middle = self.plot.at(*self.facts.middle)
        self.spread, self.shortcut, self.centre, self.slope, self.tie = cards(self.facts, _BELOW)
        self.price_a_line()
        self.close_the_loop()
        self.remember_the_spread()
        self.remember_the_line()
        self.remember_the_tie()
        self.roll_once_more()

    def price_a_line(self) -> None:
        opening = Opening(self, self.plot, self.guess).name_the_columns()
        self.recall, self.gaps = opening.recall, opening.gaps
        opening.play()

    def close_the_loop(self) -> None:
        bowl, guess = self.bowl, self.guess
        self.model = Formula(MODEL, _MODEL, Size.DISPLAY)
        self.price = Formula(cost_formula(self.facts.view), _PRICE, Size.LARGE)
        shape = "trough" if self.tied else "bowl"
        with self.beat(
            f"The costs of all lines form a {shape}. Our line is a marble on its wall.",
            shows=f"An arrow leads from the plot to a {shape}.",
        ):
            self.play(self.recall.clear(self.model), self.price.take_over_from(self.recall.cost))
            costs = link(_COSTS, "cost", "[[gap|gaps]] give the cost @J")
            self.play(costs.reveal(), bowl.floor.appear(), bowl.post.appear())
            self.play(bowl.surface.reveal(1.5), bowl.rings.reveal(1.5))
            self.play(bowl.marble(guess).reveal(), bowl.star.reveal())
        run, rule = self.facts.run, BoxedRule(_RULE, Size.TEXT)
        lines, slot = [*run.exact, run[-1], *self.facts.tied], _READOUTS.inset(left=3 * GUTTER)
        readouts = line_readouts(
            guess, lambda: bowl.cost.value, self.facts.view.digits, slot, lines, stacked=True
        )
        with self.beat(
            "The update rule steps against the gradient, at a rate @alpha. "
            "As the marble rolls down, the line closes in on the dots.",
            shows="An arrow through the boxed update rule leads back. The marble rolls down.",
        ):
            back = link(_RULE, "rate", backward=True)
            self.play(back.reveal(), rule.reveal(), *(each.appear() for each in readouts))
            guess.start(run)
            self.play(guess.hop(1))
            self.play(guess.roll_to(run.steps, 5))

    def remember_the_spread(self) -> None:
        self.distances = distances_from(self.plot, self.middle)
        self.heading = Formula(MODEL, _HEADING, Size.HEADING, LEFT)
        with self.beat(
            "Five things to remember. "
            "Spread adds up the squared distances from each @x to their mean, @xbar.",
            shows="Level segments join the dots to their mean, and a row of cards begins.",
        ):
            self.play(self.heading.take_over_from(self.model), vanish(self.price, self.gaps))
            self.play(self.distances.reveal())
            self.play(self.spread.deal(mark=self.middle))
        with self.beat("Its shortcut needs just two sums, and no distances."):
            self.play(self.distances.vanish(), self.shortcut.deal(self.spread.formula))

    def remember_the_line(self) -> None:
        which = "Every tied line" if self.tied else "The best line"
        with self.beat(
            f"{which} passes through the middle point: the mean of @x and the mean of @y.",
            shows="A ring marks the middle point, on the line.",
        ):
            self.play(middle_mark(self.plot).reveal())
            self.play(self.centre.deal(mark=self.middle))
        products = Rectangles(self.plot, self.guess, self.facts.filled)
        with self.beat(
            "The best slope, where there is one, is how @x and @y vary together, over the spread."
            if self.tied
            else "Its slope is the sum of these signed rectangles, divided by the spread.",
            shows="" if self.tied else "A rectangle reaches from the middle point to each dot.",
        ):
            growth = (knob.to(1.0, 1.4) for knob in products.grown)
            self.play(appear(products, products.signs), *growth)
            self.play(self.slope.deal(mark=self.middle))
        self.play(vanish(products, products.signs), self.gaps.appear(0.4))

    def remember_the_tie(self) -> None:
        facts, bowl = self.facts, self.bowl
        with self.beat(
            "If every @x is the same, there is no spread to divide by. "
            "The floor is level, and many lines tie.",
            shows="The dots stand in one column. The line pivots, and its cost does not change.",
        ):
            self.guess.place(facts.run.goal)
            if not self.tied:
                self.play(
                    self.plot.rows.to(facts.column, 2),
                    bowl.reshape(facts.column_cost, facts.window, 2),
                )
            self.play(self.tie.deal(self.slope.formula), self.guess.move_to(facts.tied[0], 2))
            self.play(self.guess.move_to(facts.tied[1], 2))

    def roll_once_more(self) -> None:
        facts, view, run = self.facts, self.facts.view, self.facts.run
        equation, original = view.digits.equation(run.goal), view.original_equation(run.goal)
        found = "With spread, one line is best, and descent finds it"
        found = "Descent finds one of the tied lines" if self.tied else found
        with self.beat(
            f"{found}{'. In the original units,' if view.units.changed else ':'} {original}.",
            shows="The marble rolls down once more, and the line settles among the dots.",
        ):
            self.play(
                self.plot.rows.to(view.points, 1.6),
                self.bowl.reshape(view.cost, facts.window, 1.6),
                self.guess.move_to(run[0], 1.6),
            )
            self.guess.start(run)
            self.play(self.guess.roll_to(run.steps, 3))
            self.play(Formula(equation, _HEADING, Size.HEADING, LEFT).take_over_from(self.heading))
            if view.units.changed:
                note = f"[[muted|original units:]] {original}"
                self.play(Formula(note, _ORIGINAL, Size.LABEL).reveal())
