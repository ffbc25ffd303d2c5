from functools import partial

from costbowl.core.facts.one_dot import OneDotFacts
from costbowl.core.framing.few_dots import coordinate_format, coordinates, relation_of, rule_through
from costbowl.core.text.messages import messages
from costbowl.core.text.symbols import phrases
from costbowl.scenes.base.stage import GUTTER, LEFT_PLOT, RIGHT_PANEL, ROW, Size
from costbowl.scenes.drawings.one_dot import fan
from costbowl.scenes.engine.figure import Figure, appear, vanish
from costbowl.scenes.engine.geometry import between
from costbowl.scenes.parts.sequences.bowl_clip import BowlClip
from costbowl.scenes.parts.sequences.few_dots import SURFACE, floor_caption, headline
from costbowl.scenes.parts.sequences.plot_clip import above_readouts
from costbowl.scenes.parts.sequences.recall import MODEL
from costbowl.scenes.parts.sequences.ties import Track, badge, floor_badge
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.score_table import ScoreTable

say = messages("OneDot")

_WORKING = RIGHT_PANEL.grown(-GUTTER)
# The table stands where the trough will rise.
_, _TABLE, _ = SURFACE.split_top(GUTTER, 3.2 * ROW)


class OneDot(BowlClip[OneDotFacts]):
    """Endlessly many lines fit a single dot."""

    def construct(self) -> None:
        facts = self.facts
        self.set_stage(facts.view, facts.shifted[1])
        self.set_bowl(facts.window, SURFACE)
        # Until it rises, the words on the floor need not make way for it.
        self.marble.set_opacity(0)
        self.track = Track(self.bowl, facts.dot)
        self.ends = self.track.line(0.1), self.track.line(0.9)
        self.readouts = self.readouts_for([*facts.perfect_lines, *self.ends])
        self.show_the_dot()
        self.hit_it()
        self.pivot_through_it()
        self.raise_the_trough()
        self.roll_along_the_level_bottom()

    def show_the_dot(self) -> None:
        facts, plot = self.facts, self.plot
        # Up and to one side is the corner that none of the lines crosses.
        lean = -1 if facts.perfect_lines[0].w > 0 else 1
        self.place = plot.labels(size=Size.LABEL).place(
            coordinates(facts.dot), plot.at(*facts.dot), (lean, -1.5)
        )
        caption = say("one_dot", "Take just one dot from the data.")
        self.opening.play(self.readouts, caption, [self.place], [plot.intercept(self.guess)])

    def hit_it(self) -> None:
        dot = self.facts.dot
        with self.beat(
            say("hit", "Slide the line onto the dot. With no [[gap|error]] left, @J = 0."),
            say("hit_shown", "The line moves up until it passes through the dot."),
        ):
            self.visit(self.facts.perfect_lines[0], run_time=2.5, pause=0.4)
        x, y = coordinate_format(dot.x).factor(dot.x), coordinate_format(dot.y)(dot.y)
        predicted = phrases(self.style.notation)["model"].replace("@x", f" · [[x|{x}]]")
        self.model, self.hit, self.rule = (
            Formula(markup, _WORKING.band(down), Size.HUGE)
            for markup, down in (
                (MODEL, 0.26),
                (f"[[y|{y}]] {relation_of(dot)} {predicted}", 0.48),
                (rule_through(dot), 0.7),
            )
        )
        with self.beat(
            say(
                "only",
                "Is this the only perfect line? The dot gives one equation, in two unknowns.",
            ),
            say("only_shown", "The dot's two numbers fly into the line's formula."),
        ):
            self.play(self.opening.recall.clear(into=self.model))
            place = self.plot.at(*dot)
            self.play(self.hit.grow_from(self.model, x=place, y=place, run_time=1.8))
        with self.beat(
            say("any_slope", "Pick any slope @w you like, and this intercept @b solves it.")
        ):
            self.play(self.rule.grow_from(self.hit, run_time=1.8))

    def pivot_through_it(self) -> None:
        facts, bowl = self.facts, self.bowl
        numbered = {str(row + 1): line for row, line in enumerate(facts.perfect_lines)}
        heads = say("line", "line"), "@w", "@b", "@J"
        table = ScoreTable(facts.view, heads, numbered, _TABLE, Size.TEXT)
        with self.beat(
            floor_caption(facts.window),
            say("floor_shown", "Beside the plot lies a floor, with one point on it for the line."),
        ):
            rule = above_readouts(rule_through(facts.dot))
            self.play(vanish(self.model, self.hit), rule.take_over_from(self.rule))
            self.play(bowl.floor.appear(), self.shadow.reveal())
            self.mark_the_anchor()
        self.records: list[Figure] = [*table.figures]
        with self.beat(
            say("pivot", "Now pivot the line about the dot. The slope changes, but @J stays 0."),
            say(
                "pivot_shown",
                "The line pauses at three slopes. Each goes in a table and on the floor.",
            ),
        ):
            self.play(table.open(0.5))
            for row, (number, line) in enumerate(numbered.items()):
                if row:
                    self.play(self.guess.move_to(line, 1.5))
                ends = self.plot.ends_of(line)
                assert ends
                marks = (
                    self.plot.ghost(line),
                    badge(number, partial(between, *ends, 0.93), LEFT_PLOT),
                    floor_badge(number, bowl, partial(bowl.on_floor, line)),
                )
                self.play(table.record(row, self.readouts, 0.9), appear(*marks))
                self.records += marks
                self.wait(0.4)
        self.on_floor = self.track.on_floor()
        with self.beat(say("track", "All the lines through the dot lie along one straight track.")):
            self.play(self.on_floor.reveal(1.5), self.guess.move_to(facts.perfect_lines[0], 1.5))

    def raise_the_trough(self) -> None:
        facts, bowl = self.facts, self.bowl
        with self.beat(
            say(
                "heights",
                "Over each point, draw that line's cost @J as a height. The marble is our line.",
            ),
            say("heights_shown", "A surface rises from the floor on both sides of the track."),
            teaches="bowl",
        ):
            self.play(vanish(*self.records, self.place))
            self.play(bowl.post.appear(), self.marble.reveal())
            self.play(bowl.surface.reveal(2.2))
            self.play(self.height_label().appear())
        with self.beat(
            say(
                "trough",
                "Off the track the line misses, and the marble climbs. This surface is a trough.",
            ),
            say(
                "trough_shown",
                "The marble climbs each wall as the line passes above and below the dot.",
            ),
        ):
            self.visit(*facts.shifted, facts.perfect_lines[0], run_time=1.5, pause=0.5)

    def roll_along_the_level_bottom(self) -> None:
        facts, bowl, (first, last) = self.facts, self.bowl, self.ends
        with self.beat(
            say("level", "Along the bottom it is perfectly level. The marble could rest anywhere."),
            say(
                "level_shown",
                "The marble rolls along the trough while the line pivots, leaving a fan.",
            ),
        ):
            self.play(
                bowl.move_to(bowl.close(first, last), 2),
                self.guess.move_to(first, 2),
                self.on_floor.vanish(),
            )
            opening = fan(self.plot, facts.dot, first.w, last.w).reveal(4)
            bottom = self.track.in_trough()
            self.play(opening, bottom.appear(), self.guess.move_to(last, 4))
        finding = headline(say("finding", "every line through the dot has @J = 0"))
        with self.beat(
            say("tie", "One dot cannot choose a line. Endlessly many lines tie for best.")
        ):
            self.play(
                appear(finding, self.place),
                bottom.vanish(),
                self.guess.move_to(facts.perfect_lines[0], 2),
                bowl.move_to(bowl.wide(), 2),
            )
