"""SecondInput: the line opens into a plane, whose slopes each hold the other input still."""

from fractions import Fraction
from functools import partial

from costbowl.core.facts.second_input import SecondInputFacts, SlopeChange
from costbowl.core.maths.line import Line
from costbowl.core.maths.two_inputs import Plane
from costbowl.core.text.messages import messages
from costbowl.core.text.punctuation import labelled
from costbowl.scenes.base.clip import Clip
from costbowl.scenes.base.stage import NOTE_ROW, ROW, Layer, Size, sides
from costbowl.scenes.drawings.second_input.bars import Bars, name_or_symbol
from costbowl.scenes.drawings.second_input.plane_plot import PlanePlot
from costbowl.scenes.drawings.second_input.ties import tie_table
from costbowl.scenes.engine.figure import Figure, Sketch, appear, vanish
from costbowl.scenes.engine.pen import DASHED, LEFT, RIGHT
from costbowl.scenes.parts.charts.dots import draw_sample_note
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.surface.plot3d import smoothstep
from costbowl.scenes.parts.text.formula import Formula

say = messages(
    "SecondInput",
    x2_name="the name of the second input",
    other_name="the name of either input",
    shown="how many rows have a second input",
    slope="a slope with its sign of equality, = or ≈",
)

PLOT, SIDE = sides(0.59)
_, MADE_UP, SUMMARY, _ = SIDE.split_top(ROW, ROW, 5 * ROW)
SLOPE_BARS, _ = SUMMARY.split_top(4 * ROW)
NOTES = SIDE.split_bottom(2 * NOTE_ROW)[1]
REAL, COLLINEAR = Fraction(0), Fraction(1)


class SecondInput(Clip[SecondInputFacts]):
    """A second input turns the line into a plane, and changes what the first slope means."""

    def construct(self) -> None:
        facts = self.facts
        self.x, self.x2, self.y = facts.names
        self.short_names = name_or_symbol(self.x, "@rawx"), name_or_symbol(self.x2, "@xtwo")
        self.guess = Guess(facts.line_slopes)
        self.plot = PlanePlot(facts, self.guess, PLOT)
        self.ghost = self.plot.ghost(facts.line_plane)
        self.hinge = self.plot.line_over(facts.collinear, "line")
        self.wedges = [self.plot.wedge(axis) for axis in (0, 1)]
        self.labels = [self.plot.wedge_label(axis, partial(self.slope_of, axis)) for axis in (0, 1)]
        self.make_bars()
        self.pose_the_puzzle()
        self.open_the_plane()
        if facts.fit.is_unique:
            self.guess_the_slope()
            self.fit_the_plane()
            self.hold_x2_still()
            self.see_what_goes_with_x()
            if facts.change is SlopeChange.SAME and facts.inputs_go_together:
                self.find_x2_level()
            self.take_both_steps()
            self.make_them_collinear()
            self.state_the_meaning()
        else:
            self.find_nothing_to_gain()

    def make_bars(self) -> None:
        via = say("via", "via {x2_name}", x2_name=self.short_names[1])
        names = say("line", "line"), say("plane", "plane"), via
        heading = say("slope_for", "Slope for {x_name}", x_name=self.x)
        before, after = self.facts.line_slopes.w, self.facts.best_slopes.w
        bars = Bars(heading, names, SLOPE_BARS, self.written_slope, (before, after))
        self.line_slope = [bars.heading, bars.bar(0, before, "slope")]
        self.plane_slope = bars.bar(1, after, "slope")
        self.borrowed = bars.difference(2, after, before, "second")

    def written_slope(self, w: Fraction) -> str:
        facts = self.facts
        return facts.digits_for(facts.fit.plane._replace(w=w)).w.about(w)

    def slope_of(self, axis: int, plane: Plane) -> str:
        digits = self.facts.digits_for(plane)
        return say("slope", "slope {slope}", slope=(digits.w, digits.w2)[axis].eq(plane[axis]))

    def notes_on_the_rows(self) -> list[Figure]:
        facts, count = self.facts, self.facts.view.stats.count
        notes: list[Figure] = []
        if facts.lacking:
            same = say("same_rows", "both fits use the same {shown} rows", shown=count)
            notes += [Formula(same, NOTES.rows(2)[0], Size.NOTE, RIGHT, "muted")]
        if (shown := len(facts.rows)) < count:
            notes += [
                Sketch(NOTES, lambda pen, _: draw_sample_note(pen, NOTES, shown, count), Layer.TEXT)
            ]
        return notes

    def pose_the_puzzle(self) -> None:
        plot, x, x2, y = self.plot, self.x, self.x2, self.y
        self.add(plot.axes.frame, plot.axes.words, plot.dots, *self.notes_on_the_rows())
        with self.beat(
            say(
                "puzzle",
                "A line predicts {y_name} from {x_name}, but it misses. "
                "Could a second input, {x2_name}, do better?",
                x_name=x, x2_name=x2, y_name=y,
            )
            if self.facts.fit.alone.has_scatter
            else say(
                "puzzle_perfect",
                "A line predicts {y_name} from {x_name} perfectly. "
                "What could a second input, {x2_name}, add?",
                x_name=x, x2_name=x2, y_name=y,
            ),
            say("line_shown", "A flat plot has the dots and their line. A bar shows its slope."),
            id="puzzle",
        ) as seconds:  # fmt: skip
            self.play(plot.sheet.reveal(0.35 * seconds))
            growing = plot.residuals, *self.line_slope
            self.play(*(each.reveal(0.45 * seconds) for each in growing))

    def open_the_plane(self) -> None:
        plot, lacking = self.plot, self.facts.lacking
        with self.beat(
            say(
                "spread_lacking",
                "We give {x2_name} an axis, and move each dot along it. "
                "We leave out the one row that lacks it.",
                "We give {x2_name} an axis, and move each dot along it. "
                "We leave out the {count} rows that lack it.",
                x2_name=self.x2,
                count=lacking,
            )
            if lacking
            else say(
                "spread",
                "Let's give {x2_name} its own axis, and move each dot along it.",
                x2_name=self.x2,
            ),
            say("spread_shown", "The plot swings round, and the dots spread out in depth."),
            id="turn",
        ) as seconds:
            self.play(plot.axes.turned.to(1.0, 0.5 * seconds, smoothstep), plot.residuals.vanish())
            self.play(plot.shadows.appear(), plot.spread.to(1.0, 0.5 * seconds, smoothstep))
        with self.beat(
            say(
                "two_slopes",
                "Our line opens into a plane, with [[slope|one slope for {x_name}]] and "
                "[[second|one for {x2_name}]], which starts at 0.",
                x_name=self.x,
                x2_name=self.x2,
            ),
            say("two_slopes_shown", "The plane is level along the second input. No error changes."),
            id="open",
        ) as seconds:
            self.play(plot.opened.to(1.0, 0.3 * seconds, smoothstep))
            self.play(plot.residuals.appear())
            self.show_both_slopes(0.5 * seconds)

    def show_both_slopes(self, seconds: float) -> None:
        for wedge, label in zip(self.wedges, self.labels, strict=True):
            self.play(wedge.reveal(seconds / 2), label.appear())

    def guess_the_slope(self) -> None:
        change = self.facts.change
        last = SlopeChange.SIGN if change is SlopeChange.SIGN else SlopeChange.FLATTER
        choices = {
            SlopeChange.SAME: say("same", "Hardly change"),
            SlopeChange.STEEPER: say("steeper", "Get steeper"),
            SlopeChange.FLATTER: say("flatter", "Get flatter"),
            SlopeChange.SIGN: say("sign", "Change sign"),
        }
        self.ask(
            say(
                "ask",
                "With both inputs, what will the slope for {x_name} do?",
                x_name=self.x,
            ),
            [choices[each] for each in (SlopeChange.SAME, last, SlopeChange.STEEPER)],
            choices[change],
        )

    def visit(self, slopes: list[Line], seconds: float) -> None:
        for each in slopes:
            self.play(self.guess.move_to(each, seconds / len(slopes), smoothstep))

    def fit_the_plane(self) -> None:
        facts = self.facts
        if facts.fits_better:
            caption = say(
                "fit_shrinks",
                "Multiple regression tilts the plane until it fits best. "
                "The [[gap|errors]] shrink.",
            )
        elif facts.fit.alone.has_scatter:
            caption = say(
                "fit_alike",
                "Multiple regression looks for the tilt that fits best. "
                "Here, the best is hardly better than the line.",
            )
        else:
            caption = say(
                "fit_perfect",
                "Multiple regression looks for the tilt that fits best. "
                "Here, any new tilt only adds errors.",
            )
        best = facts.digits_for(facts.fit.plane).equation(facts.fit.plane)
        with self.beat(
            caption,
            say("free_shown", "The plane settles among the dots, as {formula}.", formula=best),
            id="fit",
            teaches="plane",
        ) as seconds:
            tries = [] if facts.fits_better else facts.trials
            self.visit([*tries, facts.best_slopes], 0.85 * seconds)

    def hold_x2_still(self) -> None:
        plot, x, x2 = self.plot, self.x, self.x2
        captions = {
            SlopeChange.SAME: say(
                "held_same",
                "The slope for {x_name} hardly changed. "
                "It measures [[slope|a step in {x_name}]], with {x2_name} held still.",
                x_name=x, x2_name=x2,
            ),
            SlopeChange.FLATTER: say(
                "held_flatter",
                "The slope for {x_name} got flatter. "
                "It now measures [[slope|a step in {x_name}]], with {x2_name} held still.",
                x_name=x, x2_name=x2,
            ),
            SlopeChange.STEEPER: say(
                "held_steeper",
                "The slope for {x_name} got steeper. "
                "It now measures [[slope|a step in {x_name}]], with {x2_name} held still.",
                x_name=x, x2_name=x2,
            ),
            SlopeChange.SIGN: say(
                "held_sign",
                "The slope for {x_name} changed sign. "
                "It now measures [[slope|a step in {x_name}]], with {x2_name} held still.",
                x_name=x, x2_name=x2,
            ),
        }  # fmt: skip
        self.walk = self.facts.walk(self.facts.fit.inputs.line, self.facts.fit.plane)
        self.steps = [plot.step(self.walk, axis) for axis in (0, 1)]
        with self.beat(
            captions[self.facts.change],
            say("step_shown", "An arrow crosses the plane, along the first input alone."),
            id="held",
            answers=True,
            teaches="held still",
        ) as seconds:
            self.play(self.plane_slope.reveal(0.3 * seconds))
            self.play(
                vanish(*self.wedges, *self.labels, plot.residuals, plot.shadows),
                plot.sheet.dim_to(0.6),
            )
            self.tags = plot.step_labels(self.walk, self.short_names[:1])
            self.play(self.steps[0].reveal(0.4 * seconds), appear(*self.tags))

    def look_from_above(self, seconds: float) -> None:
        plot = self.plot
        self.play(plot.axes.overhead.to(1.0, seconds, smoothstep), plot.sheet.dim_to(0, seconds))

    def look_from_the_side(self, seconds: float, plane: float = 1) -> None:
        plot = self.plot
        self.play(
            plot.axes.overhead.to(0.0, seconds, smoothstep), plot.sheet.dim_to(plane, seconds)
        )

    def see_what_goes_with_x(self) -> None:
        facts, x, x2 = self.facts, self.x, self.x2
        if facts.change is SlopeChange.SAME and not facts.inputs_go_together:
            caption = say(
                "comes_with_little",
                "Seen from above, [[slope|a step in {x_name}]] "
                "tends to come with only [[second|a small step in {x2_name}]].",
                x_name=x, x2_name=x2,
            )  # fmt: skip
        elif facts.fit.inputs.line.w > 0:
            caption = say(
                "trend_up",
                "But from above, the dots follow a dashed trend: [[slope|a step in {x_name}]] "
                "comes with [[second|a step up in {x2_name}]].",
                x_name=x, x2_name=x2,
            )  # fmt: skip
        else:
            caption = say(
                "trend_down",
                "But from above, the dots follow a dashed trend: [[slope|a step in {x_name}]] "
                "comes with [[second|a step down in {x2_name}]].",
                x_name=x, x2_name=x2,
            )  # fmt: skip
        self.trend = self.plot.line_over(facts.fit.inputs.line, "muted", DASHED)
        with self.beat(
            caption,
            say("above_shown", "From above, a second arrow leads back to the trend of the dots."),
            id="above",
        ) as seconds:
            self.play(vanish(*self.tags))
            self.look_from_above(0.35 * seconds)
            self.tags = self.plot.step_labels(self.walk, self.short_names)
            self.play(self.trend.reveal(0.2 * seconds), self.tags[0].appear())
            self.play(self.steps[1].reveal(0.25 * seconds), self.tags[1].appear())
            self.wait(1)

    def find_x2_level(self) -> None:
        with self.beat(
            say(
                "adds_little",
                "Take both steps on the plane. It is nearly level along {x2_name}, "
                "so [[second|that step]] adds almost nothing.",
                x2_name=self.x2,
            ),
            say("level_shown", "The plane's edge along the second input is nearly level."),
            id="rises",
        ) as seconds:
            self.play(vanish(self.trend, *self.tags))
            self.look_from_the_side(0.4 * seconds, plane=0.6)
            # In depth a level arrow seems to climb, so the plane's level edge is shown with it.
            self.tags = [self.wedges[1], self.labels[1]]
            self.play(self.wedges[1].reveal(0.3 * seconds), self.labels[1].appear())

    def take_both_steps(self) -> None:
        facts, plot, x, x2 = self.facts, self.plot, self.x, self.x2
        if facts.change is SlopeChange.SAME:
            caption = say(
                "sum_same",
                "From the front, our [[line|old line]] is both steps in one. "
                "Here, nearly all of it is [[slope|the step in {x_name}]].",
                x_name=x,
            )
        else:
            caption = say(
                "sum_mixed",
                "From the front, our [[line|old line]] is both steps in one. "
                "It credited {x_name} with [[second|the part from {x2_name}]] too.",
                x_name=x, x2_name=x2,
            )  # fmt: skip
        self.old_line = plot.line_over(facts.fit.inputs.line, "line")
        with self.beat(
            caption,
            say(
                "sum_shown",
                "Back in the flat plot, the line runs from the start of one arrow to the tip of "
                "the other. The two rises add up to the line's.",
            ),
            id="both_steps",
        ) as seconds:
            self.play(vanish(self.trend, *self.tags))
            if plot.axes.overhead.value:
                self.look_from_the_side(0.2 * seconds, plane=0.6)
            # Only from the front does depth add nothing to a rise.
            self.turn(0.0, 0.25 * seconds)
            self.tags = plot.step_labels(self.walk, self.short_names, on_rises=True)
            self.play(appear(*self.tags))
            self.play(self.old_line.reveal(0.25 * seconds))
            self.play(self.borrowed.reveal(0.2 * seconds))
            self.wait(0.25 * seconds)

    def turn(self, turned: float, seconds: float) -> None:
        """Turns to the flat plot (0), where the plane is hidden, or back into depth (1)."""
        plot = self.plot
        self.play(
            plot.axes.turned.to(turned, seconds, smoothstep), plot.sheet.dim_to(turned, seconds)
        )

    def make_them_collinear(self) -> None:
        facts, plot = self.facts, self.plot
        bars = *self.line_slope, self.plane_slope, self.borrowed
        walk = facts.walk(facts.collinear, facts.line_plane)
        trend = plot.line_over(facts.collinear, "muted", DASHED)
        made_up = say("made_up", "Made-up values of {x2_name}", x2_name=self.short_names[1])
        self.made_up = Formula(made_up, MADE_UP, Size.TEXT, colour="second")
        alone = plot.step(walk, 0)
        held = say("held_tag", "{x2_name} held still", x2_name=self.short_names[1])
        with self.beat(
            say(
                "no_dots_there",
                "Suppose {x2_name} followed {x_name} exactly. "
                "Then [[slope|a step in {x_name} alone]] leads where we have no dots.",
                x_name=self.x,
                x2_name=self.x2,
            ),
            say("no_dots_shown", "From above, the dots slide onto one line. An arrow leaves it."),
            id="alike",
        ) as seconds:
            self.play(vanish(self.old_line, *bars, *self.steps, *self.tags))
            self.turn(1.0, 0.15 * seconds)
            self.look_from_above(0.2 * seconds)
            self.play(
                plot.alike.to(COLLINEAR, 0.35 * seconds, smoothstep),
                # Once x2 follows x, no plane beats the line.
                self.guess.move_to(facts.line_slopes, 0.35 * seconds),
                appear(trend, self.made_up),
            )
            (tag,) = plot.step_labels(walk, [held])
            self.play(alone.reveal(0.25 * seconds), tag.appear())
            self.wait(1)
        with self.beat(
            say(
                "cannot_tell",
                "The plane see-saws and no [[gap|error]] changes, "
                "so we cannot tell the slopes apart. This is collinearity.",
            ),
            say("rocks_shown", "The dots stand over one line, and the plane rocks about them."),
            id="collinearity",
            teaches="collinearity",
        ) as seconds:
            stops = self.seesaw_stops()
            heading = say("ties", "These slopes fit equally well")
            self.table = tie_table(facts, heading, self.short_names, stops, SUMMARY)
            self.play(vanish(alone, tag, trend, run_time=0.3))
            self.look_from_the_side(1.2)
            marks = plot.residuals, plot.shadows, self.ghost, self.hinge
            self.play(appear(*self.table[:2], *marks, run_time=0.4))
            for stop, row, share in zip(stops[1:], self.table[2:], (0.3, 0.4), strict=True):
                self.visit([stop], share * seconds)
                self.play(row.appear(0.5))

    def seesaw_stops(self) -> list[Line]:
        """The line's slopes, and then their ties, with the plane that is better seen last."""
        return [self.facts.line_slopes, *sorted(self.facts.ties, key=self.plot.how_well_seen)]

    def reading_of(self, axis: int) -> list[Figure]:
        """Two rows that give a slope of the best plane, and what is held still for it."""
        names, role = (self.x, self.x2), self.facts.box.roles[axis]
        first, second = SUMMARY.rows(5)[3 * axis : 3 * axis + 2]
        slope = labelled(names[axis], self.slope_of(axis, self.facts.fit.plane))
        held = say("while_held", "with {other_name} held still", other_name=names[1 - axis])
        return [
            Formula(slope, first, Size.HEADING, LEFT, role),
            Formula(held, second, Size.HEADING, LEFT),
        ]

    def state_the_meaning(self) -> None:
        with self.beat(
            say(
                "each_slope",
                "Back to our real data. With two inputs, "
                "each slope is measured with the other input held still.",
            ),
            say("meaning_shown", "The real dots return, and one pair of slopes is best again."),
            id="meaning",
        ) as seconds:
            self.play(
                self.plot.alike.to(REAL, 0.3 * seconds, smoothstep),
                self.guess.move_to(self.facts.best_slopes, 0.3 * seconds),
                vanish(self.ghost, self.hinge, *self.table),
            )
            self.play(self.made_up.vanish(0.3))
            for axis, wedge in enumerate(self.wedges):
                self.play(wedge.reveal(0.22 * seconds), appear(*self.reading_of(axis)))
            self.wait(0.2 * seconds)

    def find_nothing_to_gain(self) -> None:
        facts, x, x2 = self.facts, self.x, self.x2
        yes, no = say("yes", "Yes, a new input always helps"), say("no", "No, not here")
        question = say(
            "ask_gain", "Can the plane fit better by tilting along {x2_name}?", x2_name=x2
        )
        self.ask(question, [yes, no], no)
        with self.beat(
            say(
                "above_constant",
                "No. From above, we see that every row has the same {x2_name}.",
                x2_name=x2,
            )
            if facts.is_constant
            else say(
                "above_follows",
                "No. From above, we see that {x2_name} follows {x_name} exactly.",
                x_name=x,
                x2_name=x2,
            ),
            say("one_line_shown", "From above, all the dots are on one line."),
            id="above",
            answers=True,
        ) as seconds:
            self.play(vanish(*self.wedges, *self.labels, *self.line_slope))
            self.look_from_above(0.5 * seconds)
            self.play(self.hinge.reveal(0.35 * seconds))
        with self.beat(
            say("seesaw", "So the plane can see-saw on that line, and no [[gap|error]] changes.")
            if facts.is_constant
            else say(
                "seesaw_collinear",
                "So the plane can see-saw, and very different slopes fit equally well. "
                "This is collinearity.",
            ),
            say("rocks_shown", "The dots stand over one line, and the plane rocks about them."),
            id="rocks",
            teaches="plane" if facts.is_constant else ("plane", "collinearity"),
        ) as seconds:
            self.look_from_the_side(0.35 * seconds)
            self.play(appear(*self.labels, self.ghost))
            self.visit(self.seesaw_stops()[1:], 0.75 * seconds)
        with self.beat(
            say(
                "needs_variety",
                "To find a slope for {x2_name}, we would need rows "
                "in which it varies separately from {x_name}.",
                x_name=x,
                x2_name=x2,
            ),
            say("needs_variety_shown", "The plane rocks again, and comes back to the line."),
        ) as seconds:
            self.visit([self.seesaw_stops()[1], facts.best_slopes], 0.9 * seconds)
