"""SecondInput: the line opens into a plane, whose slopes each hold the other input still."""

from fractions import Fraction

from manim import Animation, AnimationGroup

from costbowl.core.facts.second_input import SecondInputFacts, SlopeChange
from costbowl.core.maths.line import Line
from costbowl.core.text.messages import messages
from costbowl.core.text.punctuation import labelled
from costbowl.scenes.base.clip import Clip
from costbowl.scenes.base.stage import NOTE_ROW, ROW, Layer, Size, sides
from costbowl.scenes.drawings.second_input.bars import BarPair
from costbowl.scenes.drawings.second_input.equation import live_equation
from costbowl.scenes.drawings.second_input.plane_plot import PlanePlot
from costbowl.scenes.engine.figure import Figure, Sketch, appear, vanish
from costbowl.scenes.engine.knob import mix
from costbowl.scenes.engine.pen import LEFT, RIGHT
from costbowl.scenes.parts.charts.dots import draw_sample_note
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.surface.bowl import Bowl
from costbowl.scenes.parts.surface.plot3d import smoothstep
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.legend import cost_key, legend

say = messages(
    "SecondInput",
    x2_name="the name of the second input",
    shown="how many rows have a second input",
    slope="a slope with its sign of equality, = or ≈",
)

PLOT, SIDE = sides(0.56)
EQUATION, BELOW = SIDE.split_top(2 * NOTE_ROW + 6)
_, SLOPE_BARS, _, FIT_BARS, _ = BELOW.split_top(ROW, 3 * ROW, ROW, 3 * ROW)
KEYS, SURFACE = BELOW.split_top(2 * NOTE_ROW)
NOTES = BELOW.split_bottom(2 * NOTE_ROW)[1]
REAL, COLLINEAR = Fraction(0), Fraction(1)


class SecondInput(Clip[SecondInputFacts]):
    """A second input turns the line into a plane, and changes what the first slope means."""

    def construct(self) -> None:
        facts = self.facts
        self.x, self.x2, self.y = facts.names
        self.guess = Guess(facts.line_slopes)
        self.plot = PlanePlot(facts, self.guess, PLOT)
        # A rock ends on the plane that is better seen.
        self.ties = sorted(facts.ties, key=self.plot.clearance)
        self.ghost = self.plot.ghost(facts.fit.plane)
        self.pose_the_puzzle()
        self.open_the_plane()
        if facts.fit.is_unique:
            self.guess_the_slope()
            self.keep_the_slope()
            self.free_both_slopes()
            self.walk_two_ways()
            self.raise_the_bowl()
            self.make_them_alike()
            self.slide_along_the_trough()
            self.state_the_meaning()
        else:
            self.find_nothing_to_gain()

    def make_bars(self) -> None:
        facts, plot, fit = self.facts, self.plot, self.facts.fit
        names = say("line", "line"), say("plane", "plane")
        tried = [facts.line_slopes, facts.best_slopes, *(() if fit.is_unique else facts.ties)]
        heading = say("slope_for", "Slope for {x_name}", x_name=self.x)
        pair = BarPair(heading, names, SLOPE_BARS, self.written_slope, (each.w for each in tried))
        self.line_bars = [pair.heading, pair.bar(0, lambda: facts.line_slopes.w, "line")]
        self.plane_bars = [pair.bar(1, lambda: plot.plane.w, "slope")]
        if (before := fit.alone.r_squared) is not None:
            write = facts.view.digits.of_size(Fraction(1, 2)).showing_digits(before, most=2)
            heading = labelled("@Rsquared", say("explained", "the share of variation explained"))
            pair = BarPair(heading, names, FIT_BARS, write.about, [Fraction(1)])
            self.line_bars += [pair.heading, pair.bar(0, lambda: before, "line")]
            self.plane_bars += [pair.bar(1, lambda: fit.r_squared(plot.plane) or REAL, "slope")]

    def written_slope(self, w: Fraction) -> str:
        return self.facts.digits_for(self.facts.fit.plane._replace(w=w)).w.about(w)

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
        self.make_bars()
        self.notes = self.notes_on_the_rows()
        self.add(plot.axes.frame, plot.axes.words, plot.dots, *self.notes)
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
            say("puzzle_shown", "A flat plot has the dots and their line. Bars show its figures."),
            id="puzzle",
        ) as seconds:  # fmt: skip
            equation = live_equation(self.facts, plot, EQUATION)
            self.play(plot.sheet.reveal(0.35 * seconds), equation.appear())
            growing = plot.residuals, *self.line_bars
            self.play(*(each.reveal(0.45 * seconds) for each in growing))

    def open_the_plane(self) -> None:
        plot, lacking = self.plot, self.facts.lacking
        with self.beat(
            say(
                "turn_lacking",
                "Turn the plot, and give {x2_name} an axis. "
                "We leave out the one row that lacks it.",
                "Turn the plot, and give {x2_name} an axis. "
                "We leave out the {count} rows that lack it.",
                x2_name=self.x2,
                count=lacking,
            )
            if lacking
            else say(
                "turn", "Let's turn the plot, and give {x2_name} its own axis.", x2_name=self.x2
            ),
            say("turn_shown", "The plot swings round, and a floor opens for the second input."),
            id="turn",
        ) as seconds:
            self.play(plot.axes.turned.to(1.0, 0.9 * seconds, smoothstep))
        with self.beat(
            say(
                "open",
                "Each dot slides to its own {x2_name}, and casts a [[second|shadow]]. "
                "Our line opens into a plane.",
                x2_name=self.x2,
            ),
            say("open_shown", "The dots spread out in depth. Each error keeps its length."),
        ) as seconds:
            self.play(plot.shadows.appear(), plot.opened.to(1.0, 0.65 * seconds, smoothstep))
            self.play(*(each.reveal(0.25 * seconds) for each in (plot.wedges, *self.plane_bars)))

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
            say("ask", "With both inputs, what will the slope for {x_name} do?", x_name=self.x),
            [choices[each] for each in (SlopeChange.SAME, last, SlopeChange.STEEPER)],
            choices[change],
        )

    def try_around(self, slopes: Line, step: Line, seconds: float) -> None:
        """Tilts the plane a step to either side of these slopes, and settles on them."""
        tries = (Line(slopes.w + way * step.w, slopes.b + way * step.b) for way in (1, -1))
        self.visit([*tries, slopes], seconds)

    def visit(self, slopes: list[Line], seconds: float) -> None:
        for each in slopes:
            self.play(self.guess.move_to(each, seconds / len(slopes), smoothstep))

    def keep_the_slope(self) -> None:
        facts = self.facts
        with self.beat(
            say(
                "keep",
                "First keep that slope, and tilt the plane only along {x2_name}. The fit improves.",
                x2_name=self.x2,
            )
            if facts.tilting_helps
            else say(
                "keep_no_gain",
                "First keep that slope, and tilt the plane only along {x2_name}. "
                "That gains next to nothing.",
                x2_name=self.x2,
            ),
            say("keep_shown", "The plane tilts along the second input, and the errors follow."),
            id="keep",
        ) as seconds:
            if facts.tilting_helps:
                self.visit([facts.kept_slopes], 0.8 * seconds)
            else:
                self.try_around(facts.kept_slopes, facts.trials[1], 0.85 * seconds)

    def free_both_slopes(self) -> None:
        facts, x = self.facts, self.x
        captions = {
            SlopeChange.SAME: say(
                "free_same",
                "Now free both slopes. In the best plane, the slope for {x_name} hardly changes.",
                x_name=x,
            ),
            SlopeChange.FLATTER: say(
                "free_flatter",
                "Now free both slopes. In the best plane, the slope for {x_name} is flatter.",
                x_name=x,
            ),
            SlopeChange.STEEPER: say(
                "free_steeper",
                "Now free both slopes. In the best plane, the slope for {x_name} is steeper.",
                x_name=x,
            ),
            SlopeChange.SIGN: say(
                "free_sign",
                "Now free both slopes. In the best plane, the slope for {x_name} changes sign.",
                x_name=x,
            ),
        }
        best = facts.digits_for(facts.fit.plane).equation(facts.fit.plane)
        with self.beat(
            captions[facts.change],
            say("free_shown", "The plane settles among the dots, as {formula}.", formula=best),
            id="free",
            answers=True,
            teaches="plane",
        ) as seconds:
            if facts.change is SlopeChange.SAME:
                self.try_around(facts.best_slopes, facts.trials[0], 0.8 * seconds)
            else:
                self.visit([facts.best_slopes], 0.75 * seconds)

    def why_the_line_differs(self) -> str:
        facts, x, x2 = self.facts, self.x, self.x2
        if facts.change is SlopeChange.SAME and facts.trend:
            return say(
                "little_tilt",
                "Why? The [[second|shadows]] show that the inputs go together, "
                "but the plane tilts little along {x2_name}.",
                x2_name=x2,
            )
        if facts.change is SlopeChange.SAME:
            return say(
                "unrelated",
                "Why? The [[second|shadows]] show that {x2_name} hardly follows {x_name}, "
                "so the line had little to mix up.",
                x_name=x,
                x2_name=x2,
            )
        if facts.fit.inputs.line.w > 0:
            return say(
                "mixed_higher",
                "Why? The [[second|shadows]] show that {x2_name} tends to rise with {x_name}. "
                "The line's slope mixed the two.",
                x_name=x,
                x2_name=x2,
            )
        return say(
            "mixed_lower",
            "Why? The [[second|shadows]] show that {x2_name} tends to fall as {x_name} rises. "
            "The line's slope mixed the two.",
            x_name=x,
            x2_name=x2,
        )

    def path(self, line: Line, w: Fraction, colour: str) -> tuple[Figure, Figure]:
        """An arrow on the floor, and the plane's climb above it, whose slope is w."""
        write = self.facts.digits_for(self.facts.fit.plane._replace(w=w)).w
        words = say("slope", "slope {slope}", slope=write.eq(w))
        return self.plot.trend(line, colour), self.plot.climb(line, colour, words)

    def walk_two_ways(self) -> None:
        facts, plot, trend = self.facts, self.plot, self.facts.fit.inputs.line
        arrow, climb = self.path(trend, facts.line_slopes.w, "line")
        with self.beat(
            self.why_the_line_differs(),
            say(
                "why_shown",
                "An arrow on the floor follows the two inputs. "
                "Above it, the plane has just the line's slope.",
            ),
            id="why",
        ) as seconds:
            self.play(
                vanish(plot.wedges, plot.residuals), plot.sheet.dim_to(0.2), plot.dots.dim_to(0.25)
            )
            self.play(arrow.reveal(0.4 * seconds))
            self.play(plot.sheet.dim_to(0.7), plot.dots.dim_to(0.6), climb.reveal(0.45 * seconds))
        self.held = self.path(Line(REAL, trend(facts.walk[0])), facts.best_slopes.w, "slope")
        with self.beat(
            say(
                "held",
                "Hold {x2_name} still, and we get the plane's slope instead. "
                "This is what multiple regression measures.",
                x2_name=self.x2,
            ),
            say("held_shown", "A second arrow runs along the first input alone."),
            teaches="held still",
        ) as seconds:
            self.play(climb.vanish(), arrow.dim_to(0.35), self.held[0].reveal(0.3 * seconds))
            self.play(self.held[1].reveal(0.45 * seconds))
        restored = (each.dim_to(1) for each in (plot.sheet, plot.dots, plot.residuals))
        self.play(vanish(arrow, climb, *self.held), *restored)

    def raise_the_bowl(self) -> None:
        facts, window = self.facts, self.facts.window
        assert window
        trough = facts.cost_at(COLLINEAR)
        cost = facts.cost_at(REAL) if facts.fit.is_unique else trough
        self.bowl = bowl = Bowl(cost, window, SURFACE, names=("@w", "@wtwo"), holding=[trough])
        self.beside_the_bowl = bowl.side_view()
        bowl.cost.value = trough
        self.across_the_trough = bowl.wide()
        bowl.cost.value = cost
        write = facts.view.digits.of_size(window.rim).showing_digits(cost.least, most=2)
        slopes = say("slopes_key", "@w and @wtwo: the slopes for @rawx and @xtwo")
        keys = legend(slopes, cost_key(facts.view), slot=KEYS, align=LEFT)
        if not facts.fit.is_unique:
            caption = say(
                "trough",
                "Each pair of slopes has a cost @J. Here the costs form a trough, not a bowl.",
            )
        elif facts.is_narrow:
            caption = say(
                "narrow_bowl",
                "Each pair of slopes has a cost @J. "
                "Our inputs are much alike, so we get a long, narrow bowl.",
            )
        else:
            caption = say(
                "bowl", "Each pair of slopes has a cost @J, and ours is the bottom of a bowl."
            )
        with self.beat(
            caption,
            say("bowl_shown", "A surface rises over the two slopes. A marble marks the plane's."),
            id="bowl",
        ) as seconds:
            self.play(vanish(*self.line_bars, *self.plane_bars, *self.notes))
            self.play(
                appear(*keys, bowl.floor, bowl.post, bowl.height_label(self.guess, write)),
                *(each.reveal(0.3 * seconds) for each in (bowl.surface, bowl.rings, bowl.star)),
                bowl.marble(self.guess).reveal(0.3 * seconds),
            )
            self.visit([self.ties[1], facts.best_slopes], 0.6 * seconds)

    def shift_the_rows(self, start: Fraction, end: Fraction, seconds: float) -> Animation:
        """Moves the dots between their real places and collinear ones. The surface follows."""
        return AnimationGroup(
            self.plot.alike.to(end, seconds, smoothstep),
            self.bowl.cost.along(
                lambda share: self.facts.cost_at(mix(start, end, share)), seconds, smoothstep
            ),
        )

    def make_them_alike(self) -> None:
        with self.beat(
            say(
                "alike",
                "Now suppose {x2_name} followed {x_name} exactly. "
                "The dots line up, and the bowl opens into a trough.",
                x_name=self.x,
                x2_name=self.x2,
            ),
            say("alike_shown", "The dots slide along the plane, until they stand over one line."),
        ) as seconds:
            self.play(
                self.shift_the_rows(REAL, COLLINEAR, 0.9 * seconds),
                self.bowl.move_to(self.across_the_trough, 0.9 * seconds),
            )

    def slide_along_the_trough(self) -> None:
        ghost = [self.ghost.appear()] if self.facts.fit.is_unique else []
        with self.beat(
            say(
                "collinearity",
                "Many planes fit equally well, so the data cannot tell the slopes apart. "
                "This is collinearity.",
            ),
            say("collinearity_shown", "The marble slides along a level bottom. No error changes."),
            teaches="collinearity",
        ) as seconds:
            self.play(self.bowl.move_to(self.bowl.side_view(), 0.25 * seconds), *ghost)
            self.visit(self.ties, 0.7 * seconds)

    def state_the_meaning(self) -> None:
        with self.beat(
            say(
                "meaning",
                "So each slope means “with the other input held still”. "
                "To find it, the inputs must vary separately.",
            ),
            say("meaning_shown", "The real dots return, and one pair of slopes is best again."),
        ) as seconds:
            self.play(
                self.shift_the_rows(COLLINEAR, REAL, 0.5 * seconds),
                self.guess.move_to(self.facts.best_slopes, 0.5 * seconds),
                self.bowl.move_to(self.beside_the_bowl, 0.5 * seconds),
            )
            self.play(self.ghost.vanish(), *(each.reveal(0.4 * seconds) for each in self.held))

    def find_nothing_to_gain(self) -> None:
        facts, x, x2 = self.facts, self.x, self.x2
        yes, no = say("yes", "Yes, a new input always helps"), say("no", "No, not here")
        question = say(
            "ask_gain", "Can the plane fit better by tilting along {x2_name}?", x2_name=x2
        )
        self.ask(question, [yes, no], no)
        line = self.plot.trend(facts.collinear, "second")
        with self.beat(
            say(
                "follows",
                "No. Here {x2_name} follows {x_name} exactly, "
                "so the plane can rock and no error changes.",
                x_name=x,
                x2_name=x2,
            )
            if facts.window
            else say(
                "constant",
                "No. Every row has the same {x2_name}, so the plane can rock and no error changes.",
                x2_name=x2,
            ),
            say("rocks_shown", "The dots stand over one line, and the plane rocks about them."),
            id="rocks",
            answers=True,
            teaches="plane",
        ) as seconds:
            self.play(line.reveal(0.25 * seconds), self.ghost.appear(), self.plot.wedges.vanish())
            self.visit(self.ties, 0.7 * seconds)
        if facts.window:
            self.raise_the_bowl()
            self.slide_along_the_trough()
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
            self.visit([self.ties[0], facts.best_slopes], 0.9 * seconds)
