"""The script of FeatureScaling."""

from manim import Animation

from costbowl.core.facts.feature_scaling import FACTOR, FeatureScalingFacts
from costbowl.core.maths.units import Units
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import written
from costbowl.core.text.wording import step_count
from costbowl.scenes.base.stage import GUTTER, LEGEND, STAGE, Layer
from costbowl.scenes.drawings.feature_scaling import RULER_HEIGHT, Ruler, ScoreCard, UnitsMap
from costbowl.scenes.engine.figure import Sketch, appear, vanish
from costbowl.scenes.engine.knob import Knob, linear
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.sequences.plot_clip import PlotClip
from costbowl.scenes.parts.sequences.race import target_line
from costbowl.scenes.parts.text.legend import RATE_KEY, legend

say = messages(
    "FeatureScaling",
    input="the input in symbols, such as x, 10x or z",
    factor="how many times larger the inputs have become",
)

_LEFT, _MAP, _CARDS = STAGE.columns((12.4, 14.4, 7.4), GUTTER)
_PLOT, _RULER = _LEFT._replace(top=LEGEND.bottom + GUTTER / 2).split_bottom(RULER_HEIGHT)
_OPENING = STAGE.inset(left=STAGE.width / 6, right=STAGE.width / 6)
_COUNTED_STEPS = 6


class FeatureScaling(PlotClip[FeatureScalingFacts]):
    """Other units of x squeeze the bowl and slow descent down. Standardising makes it round."""

    def construct(self) -> None:
        facts = self.facts
        self.set_stage(facts.view, facts.start, _PLOT)
        self.map = UnitsMap(facts, self.guess, _MAP)
        awkward = "@rawx" if facts.view.units.changed else f"{FACTOR}@x"
        self.usual, self.awkward, self.standard = self.cards = [
            ScoreCard(facts, trial, name, colour, self.guess, slot)
            for trial, name, colour, slot in zip(
                (facts.usual, facts.awkward, facts.standard),
                ("@x", awkward, "@z"),
                ("line", "warning", "gap"),
                _CARDS.rows(3, GUTTER / 2),
                strict=True,
            )
        ]
        self.pose_the_puzzle()
        self.descend_as_usual()
        self.change_the_unit()
        self.descend_the_narrow_bowl()
        self.standardise()
        self.compare()

    def morph(self, knob: Knob[Units], units: Units, run_time: float) -> Animation:
        """Animates the ruler's or the map's units to these."""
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
        """Drops the dots of a large plot onto a ruler of the numbers that descent is given."""
        facts, view = self.facts, self.view
        own = facts.awkward.units if view.units.changed else facts.usual.units
        above, below = _OPENING.split_bottom(_RULER.height)
        plot = DataPlot(view, above)
        ruler = Ruler(plot, below, own, "@rawx")
        self.large = [plot, plot.dots, plot.line(self.guess), ruler, ruler.inputs]
        self.add(*self.large[:3])
        with self.beat(
            say(
                "puzzle",
                "Does it matter to gradient descent which unit we use for {x_name}?",
                x_name=view.names.x.name,
            ),
            say("puzzle_shown", "A line misses the dots. Their inputs drop onto a ruler below."),
        ) as seconds:
            self.play(ruler.appear(0.8))
            self.play(ruler.inputs.reveal(0.6 * seconds))
        if view.units.changed:
            with self.beat(
                say(
                    "first_units",
                    "To find out, we first give it {definition} in place of @rawx.",
                    definition=view.unit_definition,
                ),
                say("ruler_shown", "The ruler's numbers change, and the dots stay where they are."),
            ) as seconds:
                ruler.input.value = "@x"
                changing = self.morph(ruler.units, facts.usual.units, 0.8 * seconds)
                self.play(changing, self.opening.units_legend.appear())

    def descend_as_usual(self) -> None:
        """Draws the map, and counts the steps in the lesson's own units."""
        plot = self.plot

        def draw_line(pen: Pen, drawn: float) -> None:
            plot.draw_line(pen, self.guess.line, self.map.colour.value)

        line = Sketch(plot.panel, draw_line, Layer.LINES)
        self.ruler = Ruler(plot, _RULER, self.facts.usual.units, "@x")
        target, _ = target_line(plot, self.view.cost.bottom)
        best, rate = legend(
            say("best_key", "@star and dashes: the best line"),
            RATE_KEY,
            slot=LEGEND._replace(right=_LEFT.right),
        )
        with self.beat(
            say(
                "map",
                "This map shows the bowl of costs from above. Each point is a line, and rings "
                "join equal costs.",
            ),
            say("map_shown", "Rings of equal cost surround a star, on axes with equal scales."),
        ) as seconds:
            self.play(vanish(*self.large))
            self.play(appear(plot, plot.dots, line, self.ruler, self.ruler.inputs, self.map))
            self.play(self.map.rings.reveal(0.5 * seconds, linear))
            self.play(self.map.star.reveal(), target.reveal(), best.appear())
            self.play(self.map.marble.reveal())
        with self.beat(
            say(
                "usual",
                "Our line is the marble. Descent takes {count} step to roll it to the @star.",
                "Our line is the marble. Descent takes {count} steps to roll it to the @star.",
                count=step_count(self.usual.trial.run.steps),
            ),
            say("usual_shown", "The marble rolls to the star, and a card counts its steps."),
        ) as seconds:
            self.add(rate)
            self.descend(self.usual, 0.9 * seconds)

    def change_the_unit(self) -> None:
        """Changes the ruler, asks for a guess, and only then lets the map follow."""
        facts, is_rescaled = self.facts, self.view.units.changed
        units, on_the_map = facts.awkward.units, (self.map, self.map.rings, self.map.marble)
        if is_rescaled:
            change = say(
                "own_units", "Now we give it plain @rawx. The numbers change, but the dots stay."
            )
        else:
            change = say(
                "smaller_unit",
                "Suppose our unit for @rawx were ten times smaller. The numbers grow, but "
                "the dots stay.",
            )
        if units.unit < 1 and not units.origin:
            squeeze = say(
                "squeezed",
                "Each line now needs a slope {factor} times smaller, so the bowl is squeezed thin.",
                factor=1 / units.unit,
            )
        else:
            squeeze = say(
                "reshaped",
                "Each line now has a new slope or intercept, and that squeezes the bowl thin.",
            )
        with self.beat(
            change,
            say("ruler_shown", "The ruler's numbers change, and the dots stay where they are."),
            id="change",
        ) as seconds:
            self.play(self.back_to_the_start(), *(each.dim_to() for each in on_the_map))
            self.ruler.input.value = self.awkward.input
            self.play(self.morph(self.ruler.units, units, 0.7 * seconds))
        before, after = facts.usual.run.steps, facts.awkward.run.steps
        self.ask(
            say("how_many", "How many steps will descent need now?"),
            [say("fewer", "Fewer"), say("same", "The same number"), say("more", "More")],
            2 + (after > before) - (after < before),
        )
        with self.beat(
            squeeze, say("squeeze_shown", "The rings narrow around the star."), id="squeeze"
        ) as seconds:
            self.play(*(each.dim_to(1) for each in on_the_map), self.map.best_slope.appear())
            self.wait(0.1 * seconds)
            self.play(self.morph(self.map.units, units, 0.75 * seconds))
        self.play(self.map.best_slope.vanish(0.2))

    def descend_the_narrow_bowl(self) -> None:
        """Tries the old rate, and then one that is safe."""
        facts, run, units_legend = self.facts, self.awkward.trial.run, self.opening.units_legend
        if wild := facts.at_the_old_rate():
            with self.beat(
                say(
                    "old_rate",
                    "Its sides are so steep that our old rate, @alpha {rate}, throws the marble "
                    "off the map.",
                    rate=f"= {written(wild.rate)}",
                ),
                say("thrown_shown", "The marble leaps off the map, and the line off the plot."),
            ) as seconds:
                # The numbers of a diverging line would outgrow the legend.
                units_legend.line = lambda: facts.start
                self.guess.start(wild)
                self.wait(0.2 * seconds)
                self.play(self.guess.roll_to(wild.steps, 0.7 * seconds, quicken=False))
            self.guess.place(facts.start)
            units_legend.line = lambda: self.guess.reported
        count = step_count(run.steps)
        if facts.crawls:
            caption = say(
                "crawls",
                "A rate that is safe on the steep sides crawls along the valley. It takes "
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
        """Subtracts the mean and divides by the standard deviation, on the ruler and the map."""
        facts, ruler = self.facts, self.ruler

        def measure_in(units: Units, name: str, run_time: float) -> None:
            ruler.input.value = name
            self.play(*(self.morph(each.units, units, run_time) for each in (ruler, self.map)))

        with self.beat(
            say(
                "subtract_mean",
                "There is a cure. First we subtract the mean of the inputs, to centre them on 0.",
            ),
            say("centre_shown", "The ruler slides until its 0 is under the dots' mean."),
        ) as seconds:
            self.play(self.back_to_the_start(), ruler.mean.reveal(0.9))
            name = say("less_mean", "{input} − mean", input=self.awkward.input)
            measure_in(facts.centred, name, 0.7 * seconds)
        with self.beat(
            say(
                "divide_by_std",
                "Then we divide by their standard deviation, their typical distance from 0. The "
                "bowl turns round.",
            ),
            say(
                "round_shown",
                "A band of that width comes to run from −1 to 1. The rings are circles.",
            ),
        ) as seconds:
            self.play(ruler.band.reveal(0.25 * seconds))
            measure_in(facts.standard.units, say("z", "@z, standardised"), 0.65 * seconds)
        with self.beat(
            say(
                "standardised_descent",
                "That is standardising. Downhill now points straight at the @star, and we need "
                "only {count} steps.",
                count=step_count(facts.standard.run.steps),
            ),
            say("straight_shown", "From the same line as before, it takes the shortest way down."),
            teaches="standardising",
        ) as seconds:
            self.descend(self.standard, 0.8 * seconds)

    def compare(self) -> None:
        """Replays all three descents on their cards."""
        with self.beat(
            say(
                "point",
                "Units never change the best line, only how hard it is to reach. So "
                "standardise your inputs.",
            ),
            say("point_shown", "On the three cards, three marbles reach the same star."),
        ) as seconds:
            self.opening.units_legend.line = lambda: self.view.cost.bottom
            shares = zip(self.cards, (0.55, 0.9, 0.25), strict=True)
            self.play(*(card.path.reveal(share * seconds, linear) for card, share in shares))
