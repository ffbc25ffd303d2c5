from functools import partial

from costbowl.core.facts.outlier import Drag, OutlierFacts
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.statistics.influence import (
    INFLUENTIAL_DISTANCE,
    NOTABLE_DISTANCE,
    Influence,
    with_dot_moved,
)
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import about, eq_to, paired
from costbowl.scenes.base.stage import GUTTER, ROW, TEXT_ROW, Size, sides
from costbowl.scenes.drawings.outlier import DistanceChart, star_mark, track
from costbowl.scenes.engine.figure import Figure, appear, vanish
from costbowl.scenes.engine.knob import mix
from costbowl.scenes.parts.sequences.plot_clip import PlotClip
from costbowl.scenes.parts.surface.bowl import Bowl
from costbowl.scenes.parts.text.paragraph import Paragraph

say = messages(
    "Outlier",
    ratio="how many times as much, after ≈ if it is rounded",
    leverage="a leverage with its sign of equality",
    distance="Cook's distance, after ≈ if it is rounded",
    limit="a rule of thumb's limit for Cook's distance",
)

LEFT, RIGHT = sides(0.5, gap=2 * GUTTER)
READOUTS, PLOT = LEFT.split_top(TEXT_ROW)
_, LEVERAGE = READOUTS.columns((2, 3), gap=0)
CHART, WITH, WITHOUT = RIGHT.split_bottom(ROW, ROW)
DRAGS_SHOWN = {
    True: say("drag_shown", "A ringed dot moves up and down, and the line follows it."),
    False: say("light_drag_shown", "A ringed dot moves up and down, and the line barely moves."),
}
VERDICTS = {
    Influence.TOO_FEW_ROWS: say(
        "too_few", "With only three dots, there are too few to call any of them unusual."
    ),
    Influence.MODEST: say(
        "modest",
        "Its distance is not above {limit}, so a rule of thumb raises no alarm. Still, compare "
        "the two slopes.",
        limit=NOTABLE_DISTANCE,
    ),
    Influence.NOTABLE: say(
        "notable",
        "Its distance is above {limit}. By a rule of thumb, such a dot is worth a second look.",
        limit=NOTABLE_DISTANCE,
    ),
    Influence.INFLUENTIAL: say(
        "influential",
        "Its distance is above {limit}. By a rule of thumb, such a dot is called influential.",
        limit=INFLUENTIAL_DISTANCE,
    ),
}


class Outlier(PlotClip[OutlierFacts]):
    """A dot far out to the side can swing the line. Leaving it out shows whether it does."""

    def construct(self) -> None:
        view = self.facts.view
        self.cost, self.best = view.cost, view.cost.bottom
        self.set_stage(view, self.best, PLOT, RIGHT)
        dragged = [*self.facts.near.costs(self.cost), *self.facts.far.costs(self.cost)]
        self.bowl = Bowl(self.cost, self.facts.window, RIGHT, holding=[self.cost, *dragged])
        self.show_the_line_and_its_bowl()
        self.drag_two_dots()
        self.find_the_most_influential()
        self.lift_it_out()
        self.judge_it()

    def show_the_line_and_its_bowl(self) -> None:
        facts, bowl, opening = self.facts, self.bowl, self.opening.name_the_columns()
        lines = [cost.bottom for cost in (*facts.far.costs(self.cost), facts.rest)]
        self.readouts = self.readouts_for(lines, READOUTS, "w")
        opening.play(self.readouts)
        with self.beat(
            say(
                "bowl",
                "Each line's cost is a height in this bowl. Our line is the best: the @star.",
            ),
            say("bowl_shown", "A bowl stands beside the plot, with a star at its bottom."),
        ):
            self.play(opening.recall.clear(), opening.gaps.vanish())
            self.play(appear(*bowl.parts, bowl.star))

    def drag_two_dots(self) -> None:
        facts, ratio = self.facts, self.facts.swing_ratio
        near = say("near", "Drag a dot near the middle up and down. The line and the @star follow.")
        far = say(
            "far_alone", "That left the slope alone. But drag the farthest dot, and it changes."
        )
        if ratio and ratio < 2:
            near = say("any", "Drag one dot up and down. The line and the @star follow.")
        if not facts.near.is_followed:
            near = say(
                "among_many", "Drag one dot up and down. The line and the @star barely move."
            )
        if ratio == 1:
            far = say(
                "far_equal", "No dot here is farther from the middle, so none swings it more."
            )
        elif ratio:
            far = say(
                "far",
                "Drag the farthest dot as much, and the slope changes {ratio} times as much.",
                ratio=about(ratio, 3),
            )
        with self.beat(near, DRAGS_SHOWN[facts.near.is_followed]):
            traces = self.drag(facts.near)
        self.play(vanish(*traces))
        with self.beat(far, DRAGS_SHOWN[facts.far.is_followed]):
            traces = self.drag(facts.far)
        self.play(traces.pop(0).vanish())
        self.name_the_leverage(traces)

    def drag(self, drag: Drag) -> list[Figure]:
        """To each stop and back. Returns what it leaves, arrows first."""
        plot, row = self.plot, self.view.points.index(drag.dot)
        traces = [track(plot, drag), plot.ring(lambda: plot.rows.value[row])]
        self.play(appear(*traces))
        for stop, seconds in zip(drag.stops, (1.3, 2), strict=False):
            self.move_the_dot(row, stop, seconds)
            traces += [plot.ghost(self.guess.line), star_mark(self.bowl)]
            self.add(*traces[-2:])
        self.move_the_dot(row, drag.dot, 1.3)
        return traces

    def move_the_dot(self, row: int, to: Point, seconds: float) -> None:
        """The line and the bowl follow it."""
        points, start = self.view.points, self.plot.rows.value[row]
        cost_with = partial(with_dot_moved, self.cost, points[row])
        self.play(
            self.plot.rows.to((*points[:row], to, *points[row + 1 :]), seconds),
            self.guess.move_to(cost_with(to).bottom, seconds),
            self.bowl.cost.along(lambda share: cost_with(mix(start, to, share)), seconds),
        )

    def name_the_leverage(self, traces: list[Figure]) -> None:
        facts = self.facts
        leverage = eq_to(facts.far.leverage, 4)
        words = say("leverage_label", "leverage {leverage}", leverage=leverage)
        label = Paragraph(words, LEVERAGE, align=1, colour="mean")
        with self.beat(
            say(
                "leverage",
                "Statisticians also use the word leverage for a dot's pull: the share of its move "
                "that the line follows.",
            )
        ):
            self.play(label.appear())
        most = say("most", "The farther out to the side, the more leverage. No dot here has more.")
        if facts.far.leverage == 1:
            most = say(
                "most_possible", "With a leverage of 1, the line goes wherever this dot goes."
            )
        elif not facts.far.is_followed:
            most = say("crowded", "No dot here has more. Among so many, each has little pull.")
        self.tell(most)
        self.play(vanish(label, *traces, *self.bowl.parts, self.bowl.star))

    def find_the_most_influential(self) -> None:
        facts, digits = self.facts, self.view.digits
        picked = self.plot.ring(lambda: facts.suspect)
        if not (distance := facts.distance):
            self.play(picked.appear())
            return
        name = say("cooks_distance", "Cook's distance")
        self.chart = chart = DistanceChart(self.plot, facts.distances, name, CHART)
        with self.beat(
            say("cook", "Cook's distance measures how far the line moves if a dot is left out."),
            say("cook_shown", "A chart has a stem for each dot, as tall as its Cook's distance."),
        ):
            self.play(chart.appear(), chart.stems.reveal(1.5))
        with self.beat(
            say(
                "greatest",
                "It is greatest for the dot at {dot}, where it is {distance}.",
                dot=paired(digits.x(facts.suspect.x), digits.y(facts.suspect.y)),
                distance=about(distance, 4),
            )
        ):
            self.play(appear(picked, chart.ring(facts.suspect.x)))

    def lift_it_out(self) -> None:
        facts, plot, write = self.facts, self.plot, self.view.digits.w
        others, without = list(plot.view.points), facts.rest.best_line
        others.remove(facts.suspect)
        after = say("without_none", "without it: no best slope")
        caption = say(
            "decides", "Lift it out, and every @x is the same. This one dot sets the slope."
        )
        if without:
            after = say("without", "without it: @w {w}", w=write.eq(without.w))
            caption = say("lifted", "Lift it out and fit again: now @w {w}.", w=write.eq(without.w))
        if facts.influence is Influence.NO_PULL:
            caption = say(
                "no_pull", "Lift it out, and the line stays: the other dots lie on it too."
            )
        before = say("with", "with it: @w {w}", w=write.eq(self.best.w))
        slots = (WITH, WITHOUT) if facts.distances else RIGHT.rows((3, 1, 1, 3))[1:3]
        with self.beat(
            caption, say("lifted_shown", "The ringed dot is gone, and the line refitted.")
        ):
            plot.rows.value = tuple(others)
            self.add(plot.ghost(self.best))
            self.play(Paragraph(before, slots[0], Size.HEADING).appear())
            if not without:
                self.play(vanish(*self.readouts))
            self.visit_leaving_ghosts(*facts.ties or [facts.rest.bottom], run_time=1.5, pause=0)
            self.play(Paragraph(after, slots[1], Size.HEADING).appear())
            if not without:
                self.play(self.opening.line.vanish())

    def judge_it(self) -> None:
        if verdict := VERDICTS.get(self.facts.influence):
            with self.beat(verdict):
                if self.facts.influence is not Influence.TOO_FEW_ROWS:
                    self.play(self.chart.limits.appear())
        advice = say(
            "advice",
            "If you ever meet an outlier, a dot far off the pattern, check it before you drop it.",
        )
        if self.facts.is_curved:
            advice = say(
                "curved",
                "These dots also suggest a curve, so a line may be the wrong shape.",
            )
        elif self.facts.influence is Influence.DECIDES_SLOPE:
            advice = say(
                "unchecked", "No other dot can confirm this slope. That takes more values of @x."
            )
        self.tell(advice)
