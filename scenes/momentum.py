"""The script of Momentum."""

from dataclasses import replace

from costbowl.core.facts.momentum import MomentumFacts
from costbowl.core.text.marks import COMMA
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import written
from costbowl.core.text.wording import step_count
from costbowl.scenes.base.stage import GUTTER, NOTE_ROW, STAGE, Layer
from costbowl.scenes.drawings.momentum import ArrowSum, ValleyLane
from costbowl.scenes.engine.figure import Figure, appear, vanish
from costbowl.scenes.engine.geometry import Box, between
from costbowl.scenes.engine.knob import linear
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.sequences.plot_clip import PlotClip
from costbowl.scenes.parts.sequences.race import SIDE, TRACK, rate_is
from costbowl.scenes.parts.sequences.rescaling import explain_any_rescaling
from costbowl.scenes.parts.shapes import Segment, arrows
from costbowl.scenes.parts.surface.bowl import Bowl
from costbowl.scenes.parts.surface.hops import leaping_marble
from costbowl.scenes.parts.text.legend import RATE_KEY, STAR_KEY, legend

say = messages(
    "Momentum",
    share="the share of the last step that is kept, with its sign of equality",
    plain="how many steps plain descent takes",
)

_UPPER, _LOWER = TRACK.rows(2, GUTTER / 3)
_KEYS, _BELOW_KEYS = SIDE.split_top(2 * NOTE_ROW + GUTTER / 2)
_FIRST_STEPS, _SUMMED_STEPS = 8, 4


class Momentum(PlotClip[MomentumFacts]):
    """Keeping part of the last step cancels a zigzag, and gathers speed along the valley."""

    def construct(self) -> None:
        facts, self.share = self.facts, f"= {written(self.facts.beta)}"
        plain = f"{say('plain', 'Plain descent')}{COMMA}  {rate_is(facts.plain)}"
        heavy = f"{say('heavy', 'With momentum')}{COMMA}  {rate_is(facts.heavy)}"
        self.plain = ValleyLane(facts, facts.plain, _UPPER, "line", plain)
        self.heavy = ValleyLane(facts, facts.heavy, _LOWER, "rate", heavy)
        self.set_stage(facts.view, self.plain.guess, _BELOW_KEYS)
        self.pose_the_puzzle()
        self.watch_the_zigzag()
        self.split_the_steps()
        self.give_it_momentum()
        self.add_the_plain_step()
        self.race()

    def sums_of(
        self, steps: list[Segment], colours: list[str], slots: list[Box], lane: ValleyLane
    ) -> list[ArrowSum]:
        """Close-ups of the steps' parts: across the valley, and along it if they go that way."""
        total = say("sum_label", "sum"), "text"
        if lane is self.heavy:
            total = say("new_step", "new step"), lane.colour
        across, along = (
            ArrowSum(steps, colours, total, slot is slots[0], slot, lane.panel) for slot in slots
        )
        return [across, along] if self.facts.follows_a_valley else [across]

    def add_up(self, parts: ArrowSum, seconds: float) -> None:
        """Opens a close-up, and flies the parts into it."""
        parts.drawn.value = 0.0
        self.play(parts.frame.appear(0.4))
        self.play(parts.reveal(0.75 * seconds, linear))

    def pose_the_puzzle(self) -> None:
        """Shows the line jumping to and fro, on a large plot."""
        view, guess = self.view, self.guess
        plot = DataPlot(view, STAGE.inset(left=STAGE.width / 6, right=STAGE.width / 6))
        self.large = [plot, plot.dots, plot.line(guess), plot.gaps(guess)]
        self.add(*self.large)
        with self.beat(
            say(
                "puzzle",
                "Gradient descent is fitting a line to predict {y_name}. Why does it keep jumping?",
                y_name=view.names.y.name,
            ),
            say("puzzle_shown", "At each step, the line swings up or down past the dots."),
        ) as seconds:
            for _ in range(_FIRST_STEPS - 2):
                self.large.append(plot.ghost(guess.line))
                self.add(self.large[-1])
                self.play(guess.hop(seconds / (_FIRST_STEPS - 2)))
        explain_any_rescaling(self, plot)

    def watch_the_zigzag(self) -> None:
        """Shows the same steps on the map."""
        plain, opening = self.plain, self.opening
        bowl = Bowl(
            self.view.cost, self.facts.window, _LOWER.inset(bottom=-GUTTER / 3), start=plain.run[0]
        )
        # Lower than usual, to fill a low panel.
        bowl.shot.value = replace(bowl.head_on(plain.run), z_scale=0.55)
        self.in_3d = [bowl.star, leaping_marble(bowl, plain.guess, plain.run, "line", False)]
        self.keys = legend(RATE_KEY, *[STAR_KEY] * bool(self.view.cost.best_line), slot=_KEYS)
        self.data_side: list[Figure] = [self.plot, self.plot.dots, opening.line, *self.keys]
        with self.beat(
            say(
                "map",
                "Our line is a marble in a bowl, where higher means a worse fit. The map shows "
                "its valley from above, turned sideways.",
            ),
            say("map_shown", "A bowl is seen along its valley, under a map of its rings."),
        ) as seconds:
            self.play(vanish(*self.large))
            plain.guess.start(plain.run)
            self.play(appear(*self.data_side, *self.in_3d), bowl.surface.reveal(0.25 * seconds))
            self.play(plain.map.reveal(0.35 * seconds, linear))
            self.play(plain.marble.reveal(), appear(plain.labels, plain.scale_note))
        self.in_3d.append(bowl.surface)
        with self.beat(
            say(
                "zigzag",
                "To go fast, we take big steps downhill, with a large rate @alpha. Each one "
                "overshoots, so the marble zigzags.",
            ),
            say("zigzag_shown", "The marble hops from side to side, and the line jumps with it."),
        ) as seconds:
            self.play(appear(plain.heading, plain.status))
            for _ in range(_FIRST_STEPS):
                self.play(plain.guess.hop(0.9 * seconds / _FIRST_STEPS))

    def split_the_steps(self) -> None:
        """Adds up the first plain steps across the valley, and along it."""
        steps = [self.plain.step(n + 1) for n in range(min(_SUMMED_STEPS, self.plain.run.steps))]
        slots = _LOWER.inset(top=GUTTER / 2).columns(2, GUTTER)
        self.sums = self.sums_of(steps, ["line"] * len(steps), slots, self.plain)
        with self.beat(
            say(
                "undone",
                "Across the valley, each step nearly undoes the one before. That is wasted.",
            ),
            say("undone_shown", "Four arrows point down and up in turn, and their sum is short."),
        ) as seconds:
            self.play(vanish(*self.in_3d, self.plain.status))
            self.add_up(self.sums[0], seconds)
        for along in self.sums[1:]:
            with self.beat(
                say(
                    "progress",
                    "Only their parts along the valley agree, and carry us toward the @star.",
                ),
                say("progress_shown", "Four arrows point one way, and their sum is long."),
            ) as seconds:
                self.add_up(along, seconds)

    def give_it_momentum(self) -> None:
        """Shows the part of its first step that a second marble keeps, and asks for a guess."""
        heavy = self.heavy
        (x, y), here = heavy.step(1)
        again = 2 * here[0] - x, 2 * here[1] - y
        self.kept = here, between(here, again, float(self.facts.beta))
        self.arrows = [arrows(heavy.panel, [self.kept], "gap", 6, Layer.POINTERS)]
        kept = say("kept_key", "kept: @beta × the last step")
        usual = say("plain_key", "+ the usual step")
        self.arrow_keys = legend(f"[[kept:gap|{kept}]]", f"[[usual:line|{usual}]]", slot=_KEYS)
        line = self.plot.line(heavy.guess, heavy.colour)
        self.data_side.append(line)
        with self.beat(
            say(
                "keeps",
                "Now let a second marble keep a share of its last step, @beta {share}. This is "
                "called momentum.",
                share=self.share,
            ),
            say("keeps_shown", "After its first step, an arrow points on up the far side."),
        ) as seconds:
            self.play(vanish(*self.sums, *(each.frame for each in self.sums), *self.keys))
            self.play(appear(heavy.map, heavy.marble, heavy.heading, line))
            self.play(heavy.guess.hop(0.3 * seconds))
            self.play(self.arrows[0].reveal(0.35 * seconds), self.arrow_keys[0].appear())
        wilder, calmer = say("wilder", "Make it wilder"), say("calmer", "Calm it down")
        self.ask(
            say("guess", "What will momentum do to the zigzag?"),
            [wilder, calmer],
            calmer if self.facts.calms else wilder,
        )

    def add_the_plain_step(self) -> None:
        """Builds the second step from its two arrows, and adds them up across and along."""
        heavy = self.heavy
        downhill = self.kept[1], heavy.step(2)[1]
        self.arrows.append(arrows(heavy.panel, [downhill], "line", 6, Layer.POINTERS))
        with self.beat(
            say(
                "adds",
                "To [[gap|the part that it keeps]], the marble adds [[line|the usual step "
                "downhill]].",
            ),
            say(
                "adds_shown",
                "A second arrow starts at the tip of the first. The marble hops to its end.",
            ),
        ) as seconds:
            self.play(self.arrows[1].reveal(0.5 * seconds), self.arrow_keys[1].appear())
            self.play(heavy.guess.hop(0.4 * seconds))
        slots = _BELOW_KEYS.rows((3, 2), GUTTER / 2)
        self.sums = self.sums_of([self.kept, downhill], ["gap", "line"], slots, heavy)
        with self.beat(
            say(
                "opposed", "Across the valley they point opposite ways, so the new step is shorter."
            ),
            say("opposed_shown", "Close up, one arrow points down and one up. Their sum is short."),
        ) as seconds:
            self.play(vanish(*self.data_side))
            self.add_up(self.sums[0], seconds)
        for along in self.sums[1:]:
            with self.beat(
                say(
                    "agreed",
                    "Along the valley they point the same way, so the marble gathers speed.",
                ),
                say("agreed_shown", "Both arrows point toward the star, and their sum is longer."),
                teaches="momentum",
            ) as seconds:
                self.add_up(along, seconds)

    def race(self) -> None:
        """Runs both marbles from the start, and ends on the close-ups again."""
        facts, lanes = self.facts, (self.plain, self.heavy)
        close_ups = [*self.sums, *(each.frame for each in self.sums), *self.arrow_keys]
        lines = [self.plot.line(lane.guess, lane.colour) for lane in lanes]
        self.data_side = [self.plot, self.plot.dots, *lines, *self.keys]
        with self.beat(
            say(
                "calmed",
                "Let them race, at the same rate. With momentum, the zigzag soon dies down.",
            ),
            say("race_shown", "Both marbles step in time. The lower one straightens out."),
            answers=True,
        ) as seconds:
            self.play(vanish(*close_ups, *self.arrows))
            for lane in lanes:
                lane.guess.start(lane.run)
            self.play(appear(*self.data_side, *(lane.status for lane in lanes)))
            self.play(*(lane.guess.roll_to(2 * _FIRST_STEPS, seconds, False) for lane in lanes))
        with self.beat(
            say(
                "counts",
                "With momentum we arrive in {count} step. Plain descent needs {plain}.",
                "With momentum we arrive in {count} steps. Plain descent needs {plain}.",
                count=step_count(facts.heavy.steps),
                plain=step_count(facts.plain.steps),
            ),
            say("rest_shown", "Both marbles come to rest, under their counts of steps."),
        ) as seconds:
            ends = sorted({lane.run.steps for lane in lanes if lane.run.steps > lane.guess.step})
            for last in ends:
                run_time = seconds / len(ends)
                self.play(*(lane.guess.roll_to(last, run_time, False) for lane in lanes))
        with self.beat(
            say(
                "point",
                "So momentum cancels the steps that disagree, and builds up those that agree.",
            ),
            say("point_shown", "The close-ups return, beside the two finished paths."),
        ) as seconds:
            self.play(vanish(*self.data_side, self.plain.labels))
            self.play(appear(*self.arrow_keys, run_time=0.3))
            for parts in self.sums:
                self.add_up(parts, seconds / 2)
