"""The script of Momentum."""

from costbowl.core.facts.momentum import MomentumFacts
from costbowl.core.text.marks import COMMA
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import written
from costbowl.core.text.wording import rough_percentage, step_count
from costbowl.scenes.base.stage import BESIDE_TITLE, GUTTER, NOTE_ROW, STAGE
from costbowl.scenes.drawings.momentum import (
    FIRST_STEPS,
    ArrowSum,
    ValleyLane,
    step_arrows,
    step_parts,
)
from costbowl.scenes.engine.figure import Figure, appear, vanish
from costbowl.scenes.engine.geometry import between
from costbowl.scenes.engine.knob import linear
from costbowl.scenes.engine.pen import RIGHT
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.sequences.plot_clip import PlotClip
from costbowl.scenes.parts.sequences.race import SIDE, TRACK, rate_is
from costbowl.scenes.parts.sequences.rescaling import explain_any_rescaling
from costbowl.scenes.parts.shapes import Segment
from costbowl.scenes.parts.text.legend import RATE_KEY, STAR_KEY, legend

say = messages(
    "Momentum",
    share="the share of the last step that is kept, with its sign of equality",
    percent="that share as a percentage",
    formula='the rescaled input, such as "x / 100"',
    plain="how many steps plain descent takes",
)

_UPPER, _LOWER = TRACK.rows(2, GUTTER / 3)
_KEYS, _BELOW_KEYS = SIDE.split_top(2 * NOTE_ROW + GUTTER / 2)
_SPLIT_STEPS = 4


class Momentum(PlotClip[MomentumFacts]):
    """Keeping part of the last step cancels a zigzag, and gathers speed along the valley."""

    def construct(self) -> None:
        facts, self.share = self.facts, f"= {written(self.facts.beta)}"
        plain = f"{say('plain', 'Plain descent')}{COMMA}  {rate_is(facts.plain)}"
        heavy = f"{say('heavy', 'With momentum')}{COMMA}  @beta {self.share}"
        self.plain = ValleyLane(facts, facts.plain, _UPPER, "line", plain)
        self.heavy = ValleyLane(facts, facts.heavy, _LOWER, "rate", heavy)
        self.set_stage(facts.view, self.plain.guess, _BELOW_KEYS)
        self.pose_the_puzzle()
        self.tip_the_bowl()
        self.watch_the_zigzag()
        self.split_the_steps()
        self.give_it_momentum()
        self.add_the_plain_step()
        self.race()

    def second_step(self) -> tuple[Segment, Segment]:
        """The two arrows of momentum's second step, in the current shot: kept, and downhill."""
        (x, y), here = self.heavy.step(1)
        tip = between(here, (2 * here[0] - x, 2 * here[1] - y), float(self.facts.beta))
        return (here, tip), (tip, self.heavy.step(2)[1])

    def close_ups(self) -> list[ArrowSum]:
        """Those arrows' parts: across the valley, and along it if they go that way."""
        slots, colours = _BELOW_KEYS.rows((3, 2), GUTTER / 2), ("gap", "line", self.heavy.colour)
        sums = [ArrowSum(self.second_step(), colours, slot is slots[0], slot) for slot in slots]
        return sums if self.facts.follows_a_valley else sums[:1]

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
            for _ in range(FIRST_STEPS - 2):
                self.large.append(plot.ghost(guess.line))
                self.add(self.large[-1])
                self.play(guess.hop(seconds / (FIRST_STEPS - 2)))
        if view.narrows_the_bowl:
            explain_any_rescaling(self, plot)

    def tip_the_bowl(self) -> None:
        """Shows one large bowl from the side, and tips it into a map."""
        plain, shot = self.plain, self.plain.shot
        self.keys = legend(*[STAR_KEY] * bool(self.view.cost.best_line), RATE_KEY, slot=_KEYS)
        self.data_side: list[Figure] = [self.plot, self.plot.dots, *self.keys[:-1]]
        shot.value = plain.side
        with self.beat(
            say(
                "bowl",
                "Picture our line as a marble in a bowl. The higher it is, the worse the fit.",
            ),
            say("bowl_shown", "A bowl rises, with a marble high on its side."),
        ) as seconds:
            self.play(vanish(*self.large))
            plain.guess.start(plain.run)
            self.play(appear(*self.data_side, self.opening.line))
            self.play(plain.map.reveal(0.5 * seconds, linear), plain.scale_note.appear())
            self.play(plain.marble.reveal(0.6))
        with self.beat(
            say(
                "from_above",
                "From above, we see a valley between steep sides. Each ring marks one height.",
            ),
            say("tipped_shown", "The bowl tips until it is a map, and we move closer."),
            id="map",
        ) as seconds:
            self.play(shot.to(plain.whole, 0.45 * seconds))
            self.play(shot.to(plain.large, 0.3 * seconds))
            self.play(plain.labels.appear())

    def watch_the_zigzag(self) -> None:
        """Shows the opening's steps again, on the map."""
        plain, view = self.plain, self.view
        self.data_side.append(self.keys[-1])
        notes = []
        if view.units.changed:
            note = say(
                "rescaled", "the steps use {formula} in place of @rawx", formula=view.rescaled_x
            )
            notes = legend(note, slot=BESIDE_TITLE, align=RIGHT)
        with self.beat(
            say(
                "zigzag",
                "To go fast, we take big steps downhill, with a large rate @alpha. Each one "
                "overshoots, so the marble zigzags.",
            ),
            say("zigzag_shown", "The marble hops from side to side, and the line jumps with it."),
        ) as seconds:
            self.play(appear(plain.heading, plain.status, self.keys[-1], *notes))
            for _ in range(FIRST_STEPS):
                self.play(plain.guess.hop(0.9 * seconds / FIRST_STEPS))

    def split_the_steps(self) -> None:
        """Moves close to the first plain steps, and splits each across the valley and along it."""
        plain, count = self.plain, min(_SPLIT_STEPS, self.plain.run.steps)
        with self.beat(
            say(
                "undone",
                "Look closely. Across the valley, each step nearly undoes the one before. That is "
                "wasted.",
            ),
            say("undone_shown", "Beside the steps, four arrows point down and up in turn."),
        ) as seconds:
            self.play(vanish(plain.status, plain.labels))
            self.play(plain.shot.to(plain.close, 1.2))
            self.play(plain.marble.dim_to(0.5), plain.close_labels.appear(0.5))
            self.parts = [step_parts(plain, count, across=True)]
            self.play(self.parts[0].reveal(0.6 * seconds, linear))
        if self.facts.follows_a_valley:
            self.parts.append(step_parts(plain, count, across=False))
            with self.beat(
                say("progress", "Only their parts along the valley agree, and carry us forward."),
                say("progress_shown", "Four more arrows all point one way."),
            ) as seconds:
                self.play(self.parts[1].reveal(0.8 * seconds, linear))

    def give_it_momentum(self) -> None:
        """Shows the part of its first step that a second marble keeps, and asks for a guess."""
        plain, heavy = self.plain, self.heavy
        heavy.shot.value, percent = plain.close, rough_percentage(self.facts.beta, digits=3)
        self.arrows = step_arrows(heavy, *self.second_step(), percent)
        line = self.plot.line(heavy.guess, heavy.colour)
        self.data_side.append(line)
        with self.beat(
            say(
                "keeps_percent",
                "Start again, but let the marble keep {percent} of its last step. This is "
                "momentum, with @beta {share}.",
                percent=percent,
                share=self.share,
            ),
            say("keeps_shown", "After its first step, an arrow points on up the far side."),
            id="keeps",
        ) as seconds:
            self.play(vanish(*self.parts, plain.marble, plain.heading, self.opening.line))
            self.remove(plain.map)
            self.add(heavy.map)
            self.play(appear(heavy.marble, heavy.heading, line))
            self.play(heavy.guess.hop(0.3 * seconds))
            self.play(self.arrows[0].reveal(0.35 * seconds))
        wilder, calmer = say("wilder", "Make it wilder"), say("calmer", "Calm it down")
        self.ask(
            say("guess", "What will momentum do to the zigzag?"),
            [wilder, calmer],
            calmer if self.facts.calms else wilder,
        )

    def add_the_plain_step(self) -> None:
        """Builds the second step from its two arrows, and adds them up across and along."""
        heavy = self.heavy
        with self.beat(
            say(
                "adds",
                "Before it moves, it adds [[line|the usual step downhill]] to [[gap|the part that "
                "it kept]]. Their sum is its new step.",
            ),
            say(
                "adds_shown",
                "A second arrow starts at the tip of the first. The marble hops to its end.",
            ),
        ) as seconds:
            self.play(*(each.dim_to() for each in self.data_side))
            self.play(self.arrows[1].reveal(0.35 * seconds))
            self.wait(0.1 * seconds)
            self.play(self.arrows[2].reveal(0.25 * seconds))
            self.play(heavy.guess.hop(0.2 * seconds))
        kept_key = say("kept_key", "kept: @beta × the last step")
        usual = say("plain_key", "+ the step downhill")
        self.arrow_keys = legend(f"[[kept:gap|{kept_key}]]", f"[[usual:line|{usual}]]", slot=_KEYS)
        self.sums = self.close_ups()
        with self.beat(
            say(
                "opposed", "Across the valley they point opposite ways, so the new step is shorter."
            ),
            say("opposed_shown", "Close up, one arrow points down and one up. Their sum is short."),
        ) as seconds:
            self.play(vanish(*self.data_side, run_time=0.3))
            self.play(appear(*self.arrow_keys, run_time=0.3))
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
        facts, plain, heavy = self.facts, self.plain, self.heavy
        lanes = plain, heavy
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
            self.play(vanish(*close_ups, *self.arrows, plain.close_labels, plain.scale_note))
            self.play(heavy.shot.to(heavy.in_lane))
            plain.shot.value = plain.in_lane
            for lane in lanes:
                lane.guess.start(lane.run)
            upper = plain.map, plain.marble, plain.heading, plain.labels, plain.scale_note
            self.play(appear(*self.data_side, *upper, plain.status, heavy.status))
            self.play(*(lane.guess.roll_to(2 * FIRST_STEPS, seconds, False) for lane in lanes))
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
            self.play(vanish(*self.data_side, plain.labels))
            self.play(appear(*self.arrow_keys, run_time=0.3))
            for parts in self.close_ups():
                self.add_up(parts, seconds / 2)
