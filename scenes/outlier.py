"""The script of Outlier."""

from costbowl.core.facts.outlier import OutlierFacts
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.line import Line
from costbowl.core.maths.statistics.patterns import ResidualPattern as Pattern
from costbowl.core.text.findings import yes_or_no
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import written
from costbowl.core.text.wording import rough_percentage, roughly
from costbowl.scenes.base.stage import GUTTER, TEXT_ROW, Layer, sides
from costbowl.scenes.drawings.outlier import (
    FAR,
    NEAR,
    KeptDots,
    LeverageChart,
    dashed_line,
    left_out_mark,
    middle_line,
)
from costbowl.scenes.engine.figure import Figure, appear, vanish
from costbowl.scenes.engine.pen import LEFT
from costbowl.scenes.parts.charts.findings import finding
from costbowl.scenes.parts.sequences.plot_clip import PlotClip
from costbowl.scenes.parts.text.paragraph import Paragraph
from costbowl.scenes.parts.text.readout import Readout

say = messages(
    "Outlier",
    kept="how many rows are kept",
    was="a value of y, as it really is",
    typed="the same value, mistyped",
    equals="a slope with its sign of equality",
    percent='a share as a percentage, after "about" if it is rounded',
    share='a leverage, after "about" if it is rounded',
    low="the least slope",
    high="the greatest slope",
    before="the slope of all the rows",
    after="the slope without one of them",
)

PLOT, RIGHT = sides(0.6, gap=2 * GUTTER)
SLOPE, PLAIN, WITH_A, WITH_B, CHART = RIGHT.split_top(*[TEXT_ROW] * 4)
A, B = say("a", "A"), say("b", "B")
# The line is said to hardly tilt for A if B tilts it so many times as much.
MUCH_MORE = 3


class Outlier(PlotClip[OutlierFacts]):
    """The same slip barely tilts the line near the middle, and swings it at the edge."""

    def construct(self) -> None:
        """Plays the clip."""
        facts, self.slips = self.facts, self.facts.slips
        self.set_stage(facts.view, facts.fit.line, PLOT)
        self.dots = KeptDots(self.plot, self.slips)
        self.add(self.plot, self.dots, self.dots.others)
        self.suppose_a_slip()
        self.slip_in_the_middle()
        self.slip_at_the_edge()
        self.name_the_leverage()
        self.slip_each_in_turn()
        self.take_the_pull_away()
        self.look_at_the_real_rows()
        self.make_the_point()

    def slip(self, row: int, seconds: float) -> None:
        """Mistypes a dot, and the line follows it."""
        moved = self.guess.move_to(self.slips.line_with(row), seconds)
        self.play(self.dots.lift(row, self.slips.size, seconds), moved)

    def undo(self, row: int, seconds: float, line: Line | None = None) -> None:
        """Puts a dot back, and the line with it."""
        moved = self.guess.move_to(line or self.slips.fit.line, seconds)
        self.play(self.dots.lift(row, 0, seconds), moved)

    def set_rows_aside(self, seconds: float) -> None:
        """Fades all but the kept dots, and fits the line to those."""
        self.play(
            self.dots.others.vanish(seconds),
            self.dots.emphasis.to(1.0, seconds),
            self.guess.move_to(self.slips.fit.line, seconds),
        )

    def suppose_a_slip(self) -> None:
        """The puzzle, and the viewer's guess."""
        facts, slips, dots, names = self.facts, self.slips, self.dots, self.view.names
        slopes = [slips.line_with(row).w for row in (slips.near, slips.far)]
        name, write = say("slope", "slope now"), self.view.digits.w
        self.slope = Readout(name, lambda: self.guess.line.w, write, SLOPE, slopes, "line")
        with self.beat(
            say(
                "puzzle",
                "Here is our best line for {y_name}. What would happen to it if just one value "
                "were mistyped?",
                y_name=names.y.name,
            ),
            say("puzzle_shown", "The best line is drawn through the dots."),
        ):
            self.play(self.opening.line.reveal(4))
            self.play(self.slope.appear(1))
        if facts.sets_rows_aside:
            few = say(
                "keep_few",
                "To see what one dot can do, let's keep just {kept} of our rows for now.",
                kept=len(slips.dots),
            )
            stray = say(
                "set_aside", "One dot already strays far from the rest. Set it aside for now."
            )
            with self.beat(few if facts.is_crowded else stray, id="set_aside") as seconds:
                if suspect := facts.set_aside:
                    self.play((ring := self.plot.ring(lambda: suspect)).reveal(0.25 * seconds))
                self.set_rows_aside((0.55 if suspect else 0.8) * seconds)
            if suspect:
                self.play(ring.vanish(0.2))
        self.tags = [dots.tag(slips.near, A, NEAR), dots.tag(slips.far, B, FAR)]
        self.arrows = [dots.arrow(slips.near, NEAR), dots.arrow(slips.far, FAR)]
        with self.beat(
            say(
                "two_slips",
                "Suppose we make a slip, and type dot A or dot B too high by {y_change}.",
                y_change=names.y.change(written(slips.size)),
            ),
            say("two_slips_shown", "Two equal arrows point up from dots A and B."),
        ):
            for tag in self.tags:
                self.play(tag.reveal())
            self.play(*(arrow.reveal(2.5) for arrow in self.arrows))
        same, far = say("same", "Both the same"), say("in_b", "The slip in B")
        self.is_tie = slips.distance(slips.near) == slips.distance(slips.far)
        self.ask(
            say("guess", "Which slip would tilt the line more?"),
            (say("in_a", "The slip in A"), far, same),
            same if self.is_tie else far,
        )

    def slip_in_the_middle(self) -> None:
        """Dot A becomes an outlier, and the line is fitted again."""
        slips, write, row = self.slips, self.view.digits.y, self.slips.near
        y, line = slips.dots[row].y, slips.line_with(row)
        with self.beat(
            say(
                "outlier",
                "Try A first: {was} becomes {typed}. A dot so far off the pattern is called an "
                "outlier.",
                was=write(y),
                typed=write(y + slips.size),
            ),
            say("outlier_shown", "Dot A climbs its arrow."),
        ) as seconds:
            self.play(self.arrows[1].vanish(), self.dots.lift(row, slips.size, 0.8 * seconds))
        self.before = dashed_line(self.plot, slips.fit.line)
        self.middle = middle_line(self.plot, slips.fit.stats.mean_x, say("middle", "middle"))
        central = say(
            "lifts",
            "Now fit again. A is near the middle, so the line lifts, but it tilts very little.",
        )
        if MUCH_MORE * slips.distance(row) > slips.distance(slips.far):
            central = say("follows", "Now fit again. The line lifts, and tilts toward A.")
        words = say("with_a", "with A's slip {equals}", equals=self.view.digits.w.eq(line.w))
        plain = say(
            "no_slip", "with no slip {equals}", equals=self.view.digits.w.eq(slips.fit.line.w)
        )
        self.results = [
            Paragraph(plain, PLAIN, align=LEFT),
            Paragraph(words, WITH_A, align=LEFT, colour=NEAR),
        ]
        with self.beat(
            central, say("lifts_shown", "The line leaves its dashed old place."), id="lifts"
        ) as seconds:
            self.add(self.before)
            self.play(self.middle.reveal(0.25 * seconds), self.results[0].appear())
            self.play(self.guess.move_to(line, 0.55 * seconds))
            self.play(self.results[1].appear())

    def slip_at_the_edge(self) -> None:
        """The same slip in dot B swings the line."""
        slips, row = self.slips, self.slips.far
        line, self.lever = slips.line_with(row), self.dots.lever(row, FAR)
        with self.beat(say("slip_in_b", "Undo that, and make the same slip in B.")):
            self.play(self.arrows[0].vanish(0.2))
            self.undo(slips.near, 1.4)
            self.play(self.arrows[1].appear(), self.dots.lift(row, slips.size, 1.8))
        swings = say(
            "swings", "B is farther from the middle, so it has a longer lever. The line tilts more."
        )
        if self.is_tie:
            swings = say(
                "equal", "B is just as far from the middle, so the line tilts just as much."
            )
        words = say("with_b", "with B's slip {equals}", equals=self.view.digits.w.eq(line.w))
        self.results.append(Paragraph(words, WITH_B, align=LEFT, colour=FAR))
        with self.beat(
            swings,
            say("swings_shown", "A lever reaches from the middle to B, and the line swings."),
            id="swings",
            answers=True,
        ) as seconds:
            self.play(self.lever.reveal(0.35 * seconds))
            self.play(self.guess.move_to(line, 0.5 * seconds))
            self.play(self.results[-1].appear())

    def name_the_leverage(self) -> None:
        """How much of B's slip the line followed."""
        slips, row = self.slips, self.slips.far
        names = "@rawx", say("leverage_axis", "leverage")
        self.chart = chart = LeverageChart(self.plot, slips, names, CHART)
        leverage = slips.leverage(row)
        percent = rough_percentage(leverage)
        self.followed, carried = chart.followed(row, percent)
        with self.beat(
            say(
                "share",
                "At B, the line moved by {percent} of the slip. That share, {share}, is called B's "
                "leverage.",
                percent=percent,
                share=roughly(leverage),
            ),
            say("share_shown", "A bar as long as the line's move becomes a stem on a chart."),
        ) as seconds:
            self.play(self.lever.vanish(), self.followed.reveal(0.4 * seconds))
            self.play(chart.appear(1))
            self.play(carried.reveal(0.3 * seconds))
            chart.heights[row].value = leverage
            self.play(chart.stems.appear(0.3), carried.vanish(0.3))

    def slip_each_in_turn(self) -> None:
        """Every dot gets a stem as tall as its leverage."""
        slips, dots, size = self.slips, self.dots, self.slips.size
        rows, last = range(len(slips.dots)), slips.far
        with self.beat(
            say(
                "each",
                "Give each dot the same slip in turn. The farther a dot is from the middle, the "
                "more "
                "leverage it has.",
            ),
            say("each_shown", "The line rocks as each dot rises. The stems grow toward the edges."),
            teaches="leverage",
        ) as seconds:
            self.play(vanish(self.arrows[1], self.followed, *self.results, run_time=0.2))
            step = 0.93 * seconds / len(rows)
            for row in (row for row in rows if row != slips.far):
                self.play(
                    dots.lift(last, 0, step),
                    dots.lift(row, size, step),
                    self.guess.move_to(slips.line_with(row), step),
                    self.chart.heights[row].to(slips.leverage(row), step),
                )
                last = row
            self.undo(last, step)

    def take_the_pull_away(self) -> None:
        """Leverage does nothing to a dot that agrees with the others."""
        slips, row = self.slips, self.slips.far
        # A crowd has a beat of its own, and there is time for only one of the two.
        if self.facts.crowd_holds_the_line or not (others := self.facts.line_of_others):
            self.play(self.before.vanish())
            return
        words = say("others", "dashed, without B {equals}", equals=self.view.digits.w.eq(others.w))
        key = Paragraph(words, PLAIN, align=LEFT)
        theirs = dashed_line(self.plot, others, Layer.MEASURES)
        with self.beat(
            say(
                "harmless",
                "Leverage is only the power to pull. Put B on the dashed line of the other dots, "
                "and it pulls nothing.",
            ),
            say("harmless_shown", "B slides onto the line of the others, and the two lines meet."),
        ) as seconds:
            self.play(self.before.vanish(), theirs.appear(), key.appear())
            self.slip(row, 0.25 * seconds)
            onto = others.height_above(slips.dots[row])
            self.play(
                self.dots.lift(row, onto, 0.5 * seconds), self.guess.move_to(others, 0.5 * seconds)
            )
        self.play(vanish(theirs, key, run_time=0.3))
        self.undo(row, 0.6)

    def look_at_the_real_rows(self) -> None:
        """All the rows come back, and the screening says whether one stands out."""
        facts, dots = self.facts, self.dots
        self.play(vanish(self.middle, self.tags[0]))
        if facts.sets_rows_aside:
            back = dots.others.appear(1), dots.emphasis.to(0.0), self.guess.move_to(facts.fit.line)
            self.play(*back)
        if facts.crowd_holds_the_line:
            self.slip_in_a_crowd()
        self.play(self.tags[1].vanish(0.3))
        if facts.pattern is Pattern.YES_OR_NO:
            found = finding(self.plot, facts.fit.line, facts.pattern)
            with self.beat(yes_or_no(self.view.names.y.name), id="real") as seconds:
                self.play(found.reveal(0.7 * seconds))
            self.play(found.vanish())
        elif facts.suspect:
            self.leave_the_suspect_out(facts.suspect)
        else:
            self.leave_each_out()

    def slip_in_a_crowd(self) -> None:
        """Among all the rows, B has less leverage."""
        facts, slips, row = self.facts, self.slips, self.slips.far
        marks = dashed_line(self.plot, facts.fit.line), self.arrows[1]
        leverages = [facts.fit.leverage(dot.x) for dot in slips.dots]
        with self.beat(
            say(
                "crowd",
                "With all {count} rows back, the same slip moves the line less. B's leverage is "
                "now {share}.",
                count=self.view.stats.count,
                share=roughly(leverages[row]),
            ),
            say("crowd_shown", "The same slip moves the line less, and the stems sink."),
        ) as seconds:
            self.play(appear(*marks))
            sunk = zip(self.chart.heights, leverages, strict=True)
            self.play(
                self.dots.lift(row, slips.size, 0.75 * seconds),
                self.guess.move_to(facts.line_with_far_slip, 0.75 * seconds),
                *(height.to(leverage, 0.75 * seconds) for height, leverage in sunk),
            )
        self.play(vanish(*marks, run_time=0.2))
        self.undo(row, 0.6, facts.fit.line)

    def leave_the_suspect_out(self, suspect: Point) -> None:
        """The line is fitted without the row that stands out."""
        facts, write = self.facts, self.view.digits.w
        best, without = facts.fit.line, facts.line_without(suspect)
        if not without:
            caption = say(
                "sets_slope",
                "In our real rows, this one dot sets the slope. Without it, any slope fits.",
            )
        elif without.w == best.w:
            caption = say(
                "shifts",
                "In our real rows, this dot stands out. Without it, the line shifts but keeps "
                "its slope.",
            )
        else:
            caption = say(
                "stands_out",
                "In our real rows, this dot stands out. Without it, the slope goes from about "
                "{before} to {after}.",
                before=write(best.w),
                after=write(without.w),
            )
        marks = [
            finding(self.plot, best, facts.pattern, suspect),
            left_out_mark(self.plot, suspect),
            dashed_line(self.plot, best),
        ]
        lines = [without] if without else facts.ties
        with self.beat(
            caption,
            say("stands_out_shown", "The dot is crossed out, and the line refitted."),
            id="real",
        ) as seconds:
            self.play(marks[0].reveal(0.25 * seconds))
            self.play(marks[1].reveal(0.15 * seconds), marks[2].appear())
            self.visit(*lines, run_time=0.5 * seconds / len(lines))
        self.play(vanish(*marks), self.guess.move_to(best, 0.6))

    def leave_each_out(self) -> None:
        """No row stands out, and the slope shows how much any one of them matters."""
        facts, write = self.facts, self.view.digits.w
        low, high = map(write, facts.slope_range)
        if not facts.fit.has_scatter:
            caption = say(
                "on_the_line", "Our real dots all lie on the line. Leave any one out, and it stays."
            )
        elif facts.is_screened:
            caption = say(
                "none",
                "Our real rows have no clear outlier. Leave any one out, and the slope stays "
                "between "
                "{low} and {high}.",
                low=low,
                high=high,
            )
        else:
            caption = say(
                "untested",
                "Our rows are too few to call any an outlier. Leave one out, and the slope is "
                "between "
                "{low} and {high}.",
                low=low,
                high=high,
            )
        left: list[Figure] = []
        with self.beat(
            caption,
            say("none_shown", "Dots are crossed out in turn, and the line refitted."),
            id="real",
        ) as seconds:
            step = seconds / len(facts.left_out)
            for dot in facts.left_out:
                if line := facts.line_without(dot):
                    cross = left_out_mark(self.plot, dot)
                    self.play(cross.reveal(step / 2), self.guess.move_to(line, step))
                    self.remove(cross)
                    left.append(self.plot.ghost(line))
                    self.add(left[-1])
            self.play(self.guess.move_to(facts.fit.line, 0.5))
        self.play(vanish(*left))

    def make_the_point(self) -> None:
        """Both slips once more, side by side."""
        slips = self.slips
        if self.facts.sets_rows_aside:
            self.set_rows_aside(0.6)
        for row, height in enumerate(self.chart.heights):
            height.value = slips.leverage(row)
        with self.beat(
            say(
                "check",
                "So check every outlier. Among few rows, one dot at the edge can swing the "
                "whole line.",
            ),
            say("check_shown", "Dot B is mistyped once more, and the line swings after it."),
        ) as seconds:
            self.play(appear(self.before, self.tags[1], self.arrows[1]))
            self.slip(slips.far, 0.65 * seconds)
