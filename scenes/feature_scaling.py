"""The script of FeatureScaling."""

from manim import Animation

from costbowl.core.facts.feature_scaling import FeatureScalingFacts
from costbowl.core.maths.line import Line
from costbowl.core.maths.units import Units
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import written
from costbowl.core.text.wording import roughly, step_count
from costbowl.scenes.base.clip import Clip
from costbowl.scenes.base.stage import GUTTER, LEGEND, STAGE, Layer
from costbowl.scenes.drawings.feature_scaling import (
    Cut,
    ScoreCard,
    UnitsMap,
    UnitsPlot,
    card_map,
    slope_working,
    thrown_card,
)
from costbowl.scenes.engine.figure import Figure, Sketch, appear, vanish
from costbowl.scenes.engine.knob import Knob, linear, mix
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.charts.slope_step import SlopeStep
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.sequences.race import target_line
from costbowl.scenes.parts.text.legend import BEST_KEY, RATE_KEY, legend

say = messages(
    "FeatureScaling",
    mean='the mean of the inputs, after "about" if it is rounded',
    std="their standard deviation, in the same way",
    rate="a learning rate, with its sign of equality",
    factor="how many times larger the inputs have become",
    unit='the unit of the inputs, such as "litres"',
    divisor="what the inputs are divided by",
    one='1, with the unit of the inputs if they have one, such as "1 litre"',
)

_LEFT, _MAP, _CARDS = STAGE.columns((12.4, 14.4, 7.4), GUTTER)
_PLOT = _LEFT._replace(top=LEGEND.bottom + GUTTER / 2)
_OPENING = STAGE.inset(left=STAGE.width / 6, right=STAGE.width / 6)
_RESCALED = say("rescaled", "rescaled")
_COUNTED_STEPS, _CLOSE_STEPS = 6, 20
# The longest unit or divisor that a card has room for.
_LONGEST_NAME = 7
# The map holds its scale while the rings shrink, unless they shrink more than this.
_MOST_SHRINKING = 4


class FeatureScaling(Clip[FeatureScalingFacts]):
    """Other units of x squeeze the bowl and slow descent down. Standardising makes it round."""

    def construct(self) -> None:
        facts = self.facts
        self.view, self.guess = facts.view, Guess(facts.start)
        self.map = UnitsMap(facts, self.guess, _MAP)
        usual, awkward = self.names_of_units()
        # An axis has room for the formula that a card has not.
        self.first_label = facts.view.rescaled_x if usual == _RESCALED else usual
        self.usual, self.awkward, self.standard = self.cards = [
            ScoreCard(trial, label, colour, self.guess, slot)
            for trial, label, colour, slot in zip(
                (facts.usual, facts.awkward, facts.standard),
                (usual, awkward, say("standardised", "standardised")),
                ("line", "spread", "gap"),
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

    def names_of_units(self) -> tuple[str, str]:
        """What the usual units and the awkward ones are called."""
        units, x = self.view.units, self.view.names.x
        measured = say("measured", "as measured")
        if not units.changed:
            if 0 < len(x.unit_text) <= _LONGEST_NAME:
                measured = say("in_unit", "in {unit}", unit=x.unit)
            return measured, say("in_tenths", "in tenths")
        if units.origin or len(divisor := written(units.unit)) > _LONGEST_NAME:
            return _RESCALED, measured
        return say("divided_by", "divided by {divisor}", divisor=divisor), measured

    def morph(self, knob: Knob[Units], units: Units, run_time: float) -> Animation:
        """Animates the plot's or the map's units to these."""
        first = knob.value
        return knob.along(lambda share: self.facts.units_between(first, units, share), run_time)

    def reshape(self, units: Units, run_time: float) -> list[Animation]:
        """Animates the map to these units, at a scale that always fits its rings."""
        return [self.morph(knob, units, run_time) for knob in (self.map.units, self.map.zoom)]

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
        plot = UnitsPlot(facts, _OPENING, self.first_label)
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

    def descend_as_usual(self) -> None:
        """Raises the bowl, tips it into a map, and counts the steps in the lesson's own units."""
        self.plot = plot = UnitsPlot(self.facts, _PLOT, self.first_label)

        def draw_line(pen: Pen, drawn: float) -> None:
            plot.draw_line(pen, self.guess.line, self.map.colour.value)

        self.line, gaps = Sketch(plot.panel, draw_line, Layer.LINES), plot.gaps(self.guess)
        target = target_line(plot, self.view.cost.bottom)
        self.data_side = [plot, plot.dots, self.line, target]
        best, rate = legend(
            BEST_KEY,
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
            say("map_of", "From above, the bowl is a map of slopes and intercepts."),
            say("map_shown", "Rings of equal cost surround a star, on axes with equal scales."),
            id="map",
        ) as seconds:
            self.play(self.map.star.reveal(), target.reveal(), best.appear(), gaps.vanish())
            self.play(self.map.tilt.to(0.0, 0.7 * seconds))
        with self.beat(
            say(
                "usual_rate",
                "At the rate @alpha {rate}, descent reaches the @star in {count} step.",
                "At the rate @alpha {rate}, descent reaches the @star in {count} steps.",
                rate=f"= {written(self.usual.trial.run.rate)}",
                count=step_count(self.usual.trial.run.steps),
            ),
            say("usual_shown", "The marble rolls to the star, and a card counts its steps."),
            id="usual",
        ) as seconds:
            self.add(rate)
            self.descend(self.usual, 0.9 * seconds)

    def change_the_unit(self) -> None:
        """Changes the plot's axis, asks for a guess, and only then lets the map follow."""
        facts, plot = self.facts, self.plot
        units, on_the_map = facts.awkward.units, (self.map, self.map.rings, self.map.marble)
        is_larger = units.unit < 1 and not units.origin
        if not self.view.units.changed:
            change = say(
                "tenths",
                "Now count in tenths, so {one} becomes 10. The same line has ten times the run.",
                one=self.view.names.x.amount("1"),
            )
        elif is_larger:
            change = say(
                "undivided",
                "So far we divided the inputs by {factor}. Undo that, and the run is {factor} "
                "times as large.",
                factor=1 / units.unit,
            )
        else:
            change = say(
                "as_measured", "Now take the inputs as measured. The dots stay where they are."
            )
        if is_larger:
            squeeze = say(
                "squeezed",
                "Every line's slope is now {factor} times smaller, so the bowl is squeezed thin.",
                factor=1 / units.unit,
            )
        else:
            squeeze = say(
                "reshaped",
                "Each line now has a new slope or intercept, and that squeezes the bowl thin.",
            )
        first, last = facts.step
        step = SlopeStep(plot, self.view.cost.bottom, first, last)
        working = slope_working(plot, step, last - first)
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
            self.play(*(each.dim_to(1) for each in on_the_map))
            self.add(self.map.ghost)
            self.play(*self.reshape(units, 0.75 * seconds))
        self.play(vanish(step, working, self.map.ghost, run_time=0.2))

    def descend_the_narrow_bowl(self) -> None:
        """Shows why the old rate fails and a safe one is slow, and counts its steps."""
        facts, card, guess = self.facts, self.awkward, self.guess
        run, cuts = card.trial.run, self.cut_the_bowl() if facts.is_steep_and_flat else []
        self.thrown: list[Figure] = []
        if wild := facts.at_the_old_rate():
            self.thrown = [thrown_card(card, wild)]
            with self.beat(
                say(
                    "old_rate",
                    "Steep sides make big steps, so our old rate, @alpha {rate}, throws the marble "
                    "out.",
                    rate=f"= {written(wild.rate)}",
                ),
                say("thrown_shown", "The marble leaps across the valley, and out of the bowl."),
            ) as seconds:
                self.map.colour.value = card.colour
                guess.start(wild)
                dimmed = self.usual, *cuts[1:]
                self.play(appear(*self.thrown), *(each.dim_to() for each in dimmed))
                self.play(guess.roll_to(wild.steps, 0.7 * seconds, quicken=False))
        count = step_count(run.steps)
        caption = say(
            "safe_rate",
            "With a rate that is safe on the steep sides, descent takes {count} step.",
            "With a rate that is safe on the steep sides, descent takes {count} steps.",
            count=count,
        )
        if cuts:
            self.creep(cuts)
            caption = say(
                "fast_forward",
                "We have to fast-forward. Descent now needs {count} steps.",
                count=count,
            )
        with self.beat(
            caption,
            say("crawl_shown", "The marble rolls along the narrow bowl, as a second card counts."),
            id="awkward",
            answers=True,
            teaches="narrow bowl",
        ) as seconds:
            if cuts:
                self.play(vanish(*cuts, self.map.cuts, run_time=0.3))
                self.play(appear(*self.data_side, run_time=0.3))
                self.play(guess.roll_to(run.steps, 0.9 * seconds, quicken=False))
            else:
                self.put_the_cards_back()
                self.descend(card, 0.85 * seconds)

    def put_the_cards_back(self) -> None:
        """Takes away any card of the rate that diverged, and brightens the first card."""
        self.play(self.usual.dim_to(1, 0.3), *(each.vanish(0.3) for each in self.thrown))

    def cut_the_bowl(self) -> list[Cut]:
        """Swaps the plot for close-ups of the ground under the marble: across, and along."""
        slots = _PLOT.rows((3, 2), GUTTER / 2)
        cuts = [
            Cut(self.facts, slot is slots[0], self.guess, self.map.colour, slot) for slot in slots
        ]
        with self.beat(
            say(
                "cuts",
                "This valley is [[gap|steep across]], but almost flat along.",
            ),
            say("cuts_shown", "Two cuts through the marble show a steep dip and a level line."),
        ) as seconds:
            self.play(self.back_to_the_start())
            self.play(vanish(*self.data_side), self.map.cuts.reveal(0.25 * seconds))
            for cut in cuts:
                self.play(cut.appear(0.3 * seconds))
        return cuts

    def creep(self, cuts: list[Cut]) -> None:
        """Takes the safe rate's first steps, on both close-ups."""
        card, guess = self.awkward, self.guess
        with self.beat(
            say(
                "must_lower",
                "The steep sides force us down to @alpha {rate}. Along the flat, that barely "
                "moves the marble.",
                rate=f"= {written(card.trial.run.rate)}",
            ),
            say("creeps_shown", "It settles across the valley, and hardly moves along it."),
            id="creeps",
        ) as seconds:
            self.put_the_cards_back()
            self.map.colour.value = card.colour
            guess.start(card.trial.run)
            self.play(card.appear(0.4), *(each.dim_to(1) for each in cuts))
            self.play(guess.roll_to(_COUNTED_STEPS // 2, 0.4 * seconds, quicken=False))
            self.play(guess.roll_to(_CLOSE_STEPS, 0.45 * seconds, quicken=False))

    def standardise(self) -> None:
        """Divides by the standard deviation and subtracts the mean, on the plot and the map.

        In that order, the bowl is wide enough to be seen straightening.
        """
        facts, plot, stats = self.facts, self.plot, self.view.stats
        divided, standard = facts.divided, facts.standard.units
        std = roughly(stats.std_x / facts.awkward.units.unit)
        mean = roughly(facts.divided_mean)
        if facts.widens:
            divide = say(
                "widen",
                "The cure: divide the inputs by [[mean|their standard deviation]], {std}. The "
                "bowl widens.",
                std=std,
            )
        else:
            divide = say(
                "divide_first",
                "The cure has two parts. First divide the inputs by [[mean|their standard "
                "deviation]], {std}.",
                std=std,
            )
        if tilted := facts.tilted_line:
            centre = say(
                "untie",
                "Subtract [[mean|the inputs' new mean]], {mean}. Now tilting leaves "
                "[[intercept|the intercept]] alone, and the bowl is round.",
                mean=mean,
            )
        elif facts.is_tilted:
            centre = say(
                "straighten",
                "The bowl is still tilted. Subtract [[mean|the inputs' mean]], now {mean}, and it "
                "becomes round.",
                mean=mean,
            )
        else:
            centre = say(
                "then_centre",
                "Then subtract [[mean|their mean]], now {mean}. The rings are circles.",
                mean=mean,
            )
        with self.beat(
            divide,
            say("widen_shown", "A band marks the inputs' spread, which becomes the axis's unit."),
            id="divide_by_std",
        ) as seconds:
            self.map.colour.value = self.standard.colour
            self.play(self.back_to_the_start(), plot.mean.reveal(0.9), plot.band.reveal(1.2))
            self.play(plot.std.appear(0.4))
            self.wait(0.15 * seconds)
            plot.label.value = say("divided_by", "divided by {divisor}", divisor=std)
            run_time = 0.6 * seconds
            self.play(self.morph(plot.units, divided, run_time), *self.reshape(divided, run_time))
        marks = [plot.intercept_of(self.guess), self.map.way] if tilted else []
        if tilted:
            self.show_why_it_slants(tilted, marks)
        before, after = (facts.map_scales(each)[0].span for each in (divided, standard))
        knobs = [plot.units, self.map.units, *[self.map.zoom] * (before > _MOST_SHRINKING * after)]
        with self.beat(
            centre,
            say("centre_shown", "The axis slides until its 0 is under the dots' mean."),
            id="subtract_mean",
        ) as seconds:
            if not tilted:
                self.play(vanish(plot.band, plot.std))
            plot.label.value = self.standard.label
            run_time = (0.45 if tilted else 0.75) * seconds
            self.play(*(self.morph(knob, standard, run_time) for knob in knobs))
            if tilted:
                other_way = mix(tilted, self.view.cost.bottom, 2)
                self.play(
                    self.guess.move_to(other_way, 0.45 * seconds),
                    self.morph(self.map.zoom, standard, 0.2 * seconds),
                )
        with self.beat(
            say(
                "round_descent",
                "That is standardising. One rate, @alpha {rate}, now suits every direction, and "
                "{count} steps are enough.",
                rate=f"= {written(facts.standard.run.rate)}",
                count=step_count(facts.standard.run.steps),
            ),
            say("straight_shown", "From the same line as before, it takes the shortest way down."),
            id="standardised_descent",
            teaches="standardising",
        ) as seconds:
            leaving = (each.vanish() for each in marks)
            self.play(self.morph(self.map.zoom, standard, 1), self.back_to_the_start(), *leaving)
            self.descend(self.standard, 0.65 * seconds)
        on_the_map = self.map, self.map.rings, self.map.star, self.map.marble
        self.play(vanish(*on_the_map, *self.cards, self.line, plot.mean))

    def show_why_it_slants(self, tilted: Line, marks: list[Figure]) -> None:
        """Tilts the line about the mean, which swings its intercept along the valley."""
        plot, guess = self.plot, self.guess
        with self.beat(
            say(
                "slants",
                "The bowl still slants, because tilting the line about its middle also swings "
                "[[intercept|the intercept]].",
            ),
            say("slants_shown", "The line tilts, and the marble moves in slope and in intercept."),
        ) as seconds:
            self.play(vanish(plot.band, plot.std), guess.move_to(self.view.cost.bottom, 0.8))
            self.play(appear(*marks))
            self.play(guess.move_to(tilted, 0.65 * seconds))

    def line_of(self, card: ScoreCard, width: float) -> Figure:
        """The line of a card's descent on the plot."""

        def draw(pen: Pen, drawn: float) -> None:
            self.plot.draw_line(pen, card.guess.line, card.colour, width)

        return Sketch(self.plot.panel, draw, Layer.LINES)

    def compare(self) -> None:
        """Replays all three descents side by side on one clock, with their lines on one plot."""
        facts, slots = self.facts, _MAP._replace(right=_CARDS.right).columns(3, GUTTER / 2)
        cards = [
            ScoreCard(each.trial, each.label, each.colour, Guess(facts.start), slot)
            for each, slot in zip(self.cards, slots, strict=True)
        ]
        # The winner is boldest and lies underneath, so all three show where they coincide.
        lines = [self.line_of(*each) for each in zip(cards[::-1], (18, 8, 4), strict=True)]
        for card in cards:
            card.guess.start(card.trial.run)
        with self.beat(
            say(
                "point",
                "With safe rates, all three reach the same line. But the wait differs, so "
                "standardise your inputs.",
            ),
            say("point_shown", "Three marbles reach their stars, and their three lines coincide."),
        ) as seconds:
            self.play(appear(*cards, *lines, *(card_map(facts, card) for card in cards)))
            for last in sorted({card.trial.run.steps for card in cards}):
                self.play(*(card.guess.roll_to(last, 0.25 * seconds, False) for card in cards))
                self.wait(0.06 * seconds)
