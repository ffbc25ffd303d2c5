"""The script of FeatureScaling."""

from manim import Animation

from costbowl.core.facts.feature_scaling import FACTOR, FeatureScalingFacts
from costbowl.core.maths.units import Units
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import written
from costbowl.core.text.wording import roughly, step_count
from costbowl.scenes.base.clip import Clip
from costbowl.scenes.base.stage import GUTTER, LEGEND, STAGE, Layer
from costbowl.scenes.drawings.feature_scaling import (
    ScoreCard,
    UnitsMap,
    UnitsPlot,
    card_map,
    slope_working,
)
from costbowl.scenes.engine.figure import Figure, Sketch, appear, vanish
from costbowl.scenes.engine.knob import Knob, linear
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.charts.slope_step import SlopeStep
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.sequences.race import target_line
from costbowl.scenes.parts.text.legend import RATE_KEY, legend

say = messages(
    "FeatureScaling",
    mean='the mean of the inputs, after "about" if it is rounded',
    std="their standard deviation, in the same way",
    rate="a learning rate, with its sign of equality",
    factor="how many times larger the inputs have become",
)

_LEFT, _MAP, _CARDS = STAGE.columns((12.4, 14.4, 7.4), GUTTER)
_PLOT = _LEFT._replace(top=LEGEND.bottom + GUTTER / 2)
_OPENING = STAGE.inset(left=STAGE.width / 6, right=STAGE.width / 6)
_COUNTED_STEPS = 6


class FeatureScaling(Clip[FeatureScalingFacts]):
    """Other units of x squeeze the bowl and slow descent down. Standardising makes it round."""

    def construct(self) -> None:
        facts = self.facts
        self.view, self.guess = facts.view, Guess(facts.start)
        self.map = UnitsMap(facts, self.guess, _MAP)
        measured = say("measured", "as measured")
        labels = measured, say("multiplied", "times {factor}", factor=FACTOR)
        if facts.view.units.changed:
            labels = say("rescaled", "rescaled"), measured
        self.usual, self.awkward, self.standard = self.cards = [
            ScoreCard(trial, label, colour, self.guess, slot)
            for trial, label, colour, slot in zip(
                (facts.usual, facts.awkward, facts.standard),
                (*labels, say("standardised", "standardised")),
                ("line", "warning", "gap"),
                _CARDS.rows(3, GUTTER / 2),
                strict=True,
            )
        ]
        self.measured = self.awkward if facts.view.units.changed else self.usual
        self.pose_the_puzzle()
        self.descend_as_usual()
        self.change_the_unit()
        self.descend_the_narrow_bowl()
        self.standardise()
        self.compare()

    def morph(self, knob: Knob[Units], units: Units, run_time: float) -> Animation:
        """Animates the plot's or the map's units to these."""
        first = knob.value
        return knob.along(lambda share: self.facts.units_between(first, units, share), run_time)

    def back_to_the_start(self) -> Animation:
        """Returns the line and its marble to where every descent begins."""
        return self.guess.move_to(self.facts.start, 0.9)

    def descend(self, card: ScoreCard, run_time: float) -> None:
        """Plays the card's descent: the first steps slowly, and the rest at a steady pace."""
        run = card.trial.run
        self.map.colour.value = card.colour
        self.guess.start(run)
        self.play(card.appear(0.4))
        if run.steps > 3 * _COUNTED_STEPS:
            self.play(self.guess.roll_to(_COUNTED_STEPS, run_time / 3, quicken=False))
            run_time *= 2 / 3
        self.play(self.guess.roll_to(run.steps, run_time, quicken=False))

    def pose_the_puzzle(self) -> None:
        """Shows a line that misses the dots of a large plot."""
        facts, view = self.facts, self.view
        plot = UnitsPlot(view, _OPENING, self.measured.trial.units, self.measured.label)
        line, gaps = plot.line(self.guess), plot.gaps(self.guess)
        self.large = [plot, plot.dots, line, gaps]
        self.add(*self.large[:3])
        with self.beat(
            say(
                "puzzle",
                "Gradient descent moves a line to fit the dots. Does our unit for {x_name} matter?",
                x_name=view.names.x.name,
            ),
            say("puzzle_shown", "A line that misses the dots moves to fit them."),
        ) as seconds:
            self.play(gaps.reveal(0.25 * seconds))
            self.play(self.guess.move_to(view.cost.bottom, 0.65 * seconds))
        if view.units.changed:
            with self.beat(
                say(
                    "first_units",
                    "First we try a rescaled input, {definition}.",
                    definition=view.unit_definition,
                ),
                say("ruler_shown", "The axis's numbers change, and the dots stay where they are."),
            ) as seconds:
                plot.label.value = self.usual.label
                self.play(self.morph(plot.units, facts.usual.units, 0.8 * seconds))

    def descend_as_usual(self) -> None:
        """Raises the bowl, tips it into a map, and counts the steps in the lesson's own units."""
        self.plot = plot = UnitsPlot(self.view, _PLOT, self.facts.usual.units, self.usual.label)

        def draw_line(pen: Pen, drawn: float) -> None:
            plot.draw_line(pen, self.guess.line, self.map.colour.value)

        self.line, gaps = Sketch(plot.panel, draw_line, Layer.LINES), plot.gaps(self.guess)
        target, _ = target_line(plot, self.view.cost.bottom)
        best, rate = legend(
            say("best_key", "@star and dashes: the best line"),
            RATE_KEY,
            slot=LEGEND._replace(right=_LEFT.right),
        )
        with self.beat(
            say(
                "bowl",
                "The worse a line misses, the higher its cost. The costs form a bowl, and our "
                "line is the marble.",
            ),
            say("bowl_shown", "As the line leaves the dots, a marble climbs the side of a bowl."),
        ) as seconds:
            self.play(vanish(*self.large))
            self.play(appear(plot, plot.dots, self.line, gaps, self.map, self.map.marble))
            self.play(self.map.rings.reveal(0.25 * seconds, linear))
            self.play(self.guess.move_to(self.facts.start, 0.5 * seconds))
        with self.beat(
            say("from_above", "From above, the bowl is a map. The @star marks its bottom."),
            say("map_shown", "Rings of equal cost surround a star, on axes with equal scales."),
            id="map",
        ) as seconds:
            self.play(self.map.star.reveal(), target.reveal(), best.appear(), gaps.vanish())
            self.play(self.map.tilt.to(0.0, 0.7 * seconds))
        with self.beat(
            say(
                "usual",
                "Descent steps downhill, and a rate @alpha scales each step. It needs {count} "
                "step.",
                "Descent steps downhill, and a rate @alpha scales each step. It needs {count} "
                "steps.",
                count=step_count(self.usual.trial.run.steps),
            ),
            say("usual_shown", "The marble rolls to the star, and a card counts its steps."),
        ) as seconds:
            self.add(rate)
            self.descend(self.usual, 0.9 * seconds)

    def change_the_unit(self) -> None:
        """Changes the plot's axis, asks for a guess, and only then lets the map follow."""
        facts, plot, tilt = self.facts, self.plot, self.map.tilt
        units, on_the_map = facts.awkward.units, (self.map, self.map.rings, self.map.marble)
        if self.view.units.changed:
            change = say(
                "own_units",
                "Now go back to the numbers as measured. The dots stay, but the slope is worked "
                "out anew.",
            )
        else:
            change = say(
                "tenfold",
                "Now use a unit ten times smaller. The dots stay, but the same rise takes ten "
                "times the run.",
            )
        if units.unit < 1 and not units.origin:
            squeeze = say(
                "squeezed",
                "Every line's slope is now {factor} times smaller, so the bowl is squeezed thin "
                "and steep.",
                factor=1 / units.unit,
            )
        else:
            squeeze = say(
                "reshaped",
                "Each line now has a new slope or intercept, and that squeezes the bowl thin.",
            )
        first, last = facts.step
        step = SlopeStep(plot, self.view.cost.bottom, first, last)
        working = slope_working(plot, last - first, self.awkward.panel)
        with self.beat(
            change,
            say("ruler_shown", "The axis's numbers change, and the dots stay where they are."),
            id="change",
        ) as seconds:
            self.play(step.reveal(1), working.appear(), *(each.dim_to() for each in on_the_map))
            self.wait(0.1 * seconds)
            plot.label.value = self.awkward.label
            self.play(self.morph(plot.units, units, 0.65 * seconds))
        before, after = facts.usual.run.steps, facts.awkward.run.steps
        self.ask(
            say("how_many", "How many steps will descent need now?"),
            [say("fewer", "Fewer"), say("same", "The same number"), say("more", "More")],
            2 + (after > before) - (after < before),
        )
        with self.beat(
            squeeze, say("squeeze_shown", "The rings narrow around the star."), id="squeeze"
        ) as seconds:
            self.play(*(each.dim_to(1) for each in on_the_map), self.back_to_the_start())
            self.play(tilt.to(1.0, 0.13 * seconds))
            self.play(self.morph(self.map.units, units, 0.5 * seconds))
            self.play(tilt.to(0.0, 0.2 * seconds))
        self.play(vanish(step, working, run_time=0.2))

    def descend_the_narrow_bowl(self) -> None:
        """Tries the old rate, and then one that is safe."""
        facts, run = self.facts, self.awkward.trial.run
        if wild := facts.at_the_old_rate():
            with self.beat(
                say(
                    "old_rate",
                    "Steep sides make big steps, so our old rate, @alpha {rate}, throws the marble "
                    "off the map.",
                    rate=f"= {written(wild.rate)}",
                ),
                say("thrown_shown", "The marble leaps off the map, and the line off the plot."),
            ) as seconds:
                self.guess.start(wild)
                self.wait(0.2 * seconds)
                self.play(self.guess.roll_to(wild.steps, 0.7 * seconds, quicken=False))
            self.guess.place(facts.start)
        count = step_count(run.steps)
        if facts.crawls:
            caption = say(
                "crawls",
                "Only a tiny rate is safe, and tiny steps add up slowly. Now descent needs "
                "{count} steps.",
                count=count,
            )
        else:
            caption = say(
                "safe_rate",
                "With a rate that is safe on the steep sides, descent takes {count} step.",
                "With a rate that is safe on the steep sides, descent takes {count} steps.",
                count=count,
            )
        with self.beat(
            caption,
            say("crawl_shown", "The marble rolls along the narrow bowl, as a second card counts."),
            id="awkward",
            answers=True,
            teaches="narrow bowl",
        ) as seconds:
            self.descend(self.awkward, 0.85 * seconds)

    def standardise(self) -> None:
        """Subtracts the mean and divides by the standard deviation, on the plot and the map."""
        facts, plot, stats = self.facts, self.plot, self.view.stats
        units, digits = facts.awkward.units, self.view.digits.significant
        intercept = plot.intercept(self.guess, at=stats.mean_x)

        def measure_in(units: Units, label: str, run_time: float) -> None:
            plot.label.value = label
            self.play(*(self.morph(each.units, units, run_time) for each in (plot, self.map)))

        with self.beat(
            say(
                "centre",
                "The cure: subtract the inputs' mean, {mean}. That moves 0, and the "
                "[[intercept|intercept]], to their middle.",
                mean=roughly(units.x(stats.mean_x), digits=digits),
            ),
            say("centre_shown", "The axis slides until its 0 is under the dots' mean."),
            id="subtract_mean",
        ) as seconds:
            self.play(self.back_to_the_start(), plot.mean.reveal(0.9))
            measure_in(facts.centred, say("centred", "minus the mean"), 0.65 * seconds)
            self.play(intercept.appear())
        with self.beat(
            say(
                "divide",
                "Then divide by their typical distance from 0, the standard deviation: {std}. The "
                "rings become circles.",
                std=roughly(stats.std_x / units.unit),
            ),
            say(
                "round_shown",
                "A band of that width comes to run from −1 to 1. The rings are circles.",
            ),
            id="divide_by_std",
        ) as seconds:
            self.play(plot.band.reveal(0.25 * seconds))
            measure_in(facts.standard.units, self.standard.label, 0.65 * seconds)
        with self.beat(
            say(
                "round_descent",
                "That is standardising. No side is too steep, so @alpha {rate} is safe, and "
                "{count} steps are enough.",
                rate=f"= {written(facts.standard.run.rate)}",
                count=step_count(facts.standard.run.steps),
            ),
            say("straight_shown", "From the same line as before, it takes the shortest way down."),
            id="standardised_descent",
            teaches="standardising",
        ) as seconds:
            self.descend(self.standard, 0.8 * seconds)
        on_the_map = self.map, self.map.rings, self.map.star, self.map.marble
        self.play(vanish(*on_the_map, *self.cards, self.line, intercept, plot.mean, plot.band))

    def line_of(self, card: ScoreCard, width: float) -> Figure:
        """The line of a card's descent on the plot."""

        def draw(pen: Pen, drawn: float) -> None:
            self.plot.draw_line(pen, card.guess.line, card.colour, width)

        return Sketch(self.plot.panel, draw, Layer.LINES)

    def compare(self) -> None:
        """Replays all three descents side by side, with their lines on one plot."""
        facts, slots = self.facts, _MAP._replace(right=_CARDS.right).columns(3, GUTTER / 2)
        cards = [
            ScoreCard(each.trial, each.label, each.colour, Guess(facts.start), slot)
            for each, slot in zip(self.cards, slots, strict=True)
        ]
        # Each line is thinner than the last, so all three show where they coincide.
        lines = [self.line_of(*each) for each in zip(cards, (16, 10, 4), strict=True)]
        for card in cards:
            card.guess.start(card.trial.run)
        with self.beat(
            say(
                "point",
                "All three reach the same line. Units only change how long it takes, so "
                "standardise your inputs.",
            ),
            say("point_shown", "Three marbles reach their stars, and their three lines coincide."),
        ) as seconds:
            self.play(appear(*cards, *lines, *(card_map(facts, card) for card in cards)))
            self.play(
                *(
                    card.guess.roll_to(card.trial.run.steps, share * seconds, quicken=False)
                    for card, share in zip(cards, (0.55, 0.85, 0.25), strict=True)
                )
            )
