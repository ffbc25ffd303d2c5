from functools import partial

from costbowl.core.facts.one_dot import OneDotFacts
from costbowl.core.framing.few_dots import as_given, coordinates, relation_of, rule_through
from costbowl.core.text.symbols import phrases
from costbowl.scenes.base.stage import GUTTER, LEFT_SIDE, RIGHT_PANEL, ROW, Size
from costbowl.scenes.drawings.one_dot import LineLog, fan
from costbowl.scenes.engine.figure import appear, vanish
from costbowl.scenes.engine.geometry import between
from costbowl.scenes.parts.sequences.few_dots import SURFACE, FewDotsClip, headline
from costbowl.scenes.parts.sequences.recall import MODEL
from costbowl.scenes.parts.sequences.ties import Track, badge, floor_badge
from costbowl.scenes.parts.surface.bowl import Bowl
from costbowl.scenes.parts.text.formula import Formula

_LOG, _PLOT = LEFT_SIDE.split_top(3 * ROW)


class OneDot(FewDotsClip[OneDotFacts]):
    """Endlessly many lines fit a single dot."""

    def construct(self) -> None:
        facts = self.facts
        self.set_stage(facts.view, _PLOT, facts.shifted[1])
        self.log = LineLog(facts.view, self.guess, facts.perfect_lines, _LOG.inset(right=-GUTTER))
        self.bowl = Bowl(facts.view.cost, facts.window, SURFACE)
        self.track = Track(self.bowl, facts.dot)
        self.show_the_dot()
        self.hit_it()
        self.pivot_through_it()
        self.raise_the_trough()
        self.slide_along_the_level_floor()

    def show_the_dot(self) -> None:
        facts, plot = self.facts, self.plot
        # Up and to one side is the corner that none of the lines crosses.
        lean = -1 if facts.perfect_lines[0].w > 0 else 1
        self.place = plot.labels(size=Size.LABEL).place(
            coordinates(facts.dot), plot.at(*facts.dot), (lean, -1.5)
        )
        caption = "Take just one dot."
        self.open_on_the_dots(caption, [self.place], self.log.readouts, plot.intercept(self.guess))

    def hit_it(self) -> None:
        dot, panel = self.facts.dot, RIGHT_PANEL.grown(-GUTTER)
        with self.beat(
            "Slide the line onto the dot. The gap closes, and @J = 0: no line can do better.",
            shows="The line moves up until it passes through the dot.",
        ):
            self.visit(self.facts.perfect_lines[0], run_time=2.5)
        x, y = as_given(dot.x).factor(dot.x), as_given(dot.y)(dot.y)
        predicted = phrases(self.style.notation)["model"].replace("@x", f" · [[x|{x}]]")
        model, hit, self.rule = (
            Formula(markup, panel.band(down), Size.HUGE)
            for markup, down in (
                (MODEL, 0.26),
                (f"[[y|{y}]] {relation_of(dot)} {predicted}", 0.48),
                (rule_through(dot), 0.7),
            )
        )
        self.working = model, hit
        with self.beat(
            "But is it the only one? Hitting the dot is just one equation, in two unknowns.",
            shows="The dot's two numbers fly into the line's formula.",
        ):
            self.play(self.opening.recall.clear(into=model))
            place = self.plot.at(*dot)
            self.play(hit.grow_from(model, x=place, y=place, run_time=1.8))
        with self.beat("Pick any slope @w you like, and this intercept @b solves it."):
            self.play(self.rule.grow_from(hit, run_time=1.8))

    def pivot_through_it(self) -> None:
        bowl, rule = self.bowl, headline(rule_through(self.facts.dot))
        with self.beat(
            "Each line is one point, @pair, on this floor.",
            shows="Beside the plot lies a floor of slopes and intercepts.",
        ):
            self.play(vanish(*self.working), rule.take_over_from(self.rule))
            self.play(bowl.floor.appear(), bowl.shadow(self.guess).reveal(), self.log.table.open())
        self.rule = rule
        with self.beat(
            "Now pivot the line about the dot. The slope changes, but @J stays 0.",
            shows="The line pauses at three slopes. Each is entered in a table and on the floor.",
        ):
            for row, line in enumerate(self.facts.perfect_lines):
                if row:
                    self.play(self.guess.move_to(line, 1.5))
                letter, ends = self.log.letters[row], self.plot.ends_of(line)
                assert ends
                on_line = badge(letter, partial(between, *ends, 0.93), LEFT_SIDE)
                on_floor = floor_badge(letter, bowl, partial(bowl.on_floor, line))
                self.play(self.log.record(row), appear(self.plot.ghost(line), on_line, on_floor))
                self.wait(0.4)

    def raise_the_trough(self) -> None:
        bowl, lines = self.bowl, self.facts.perfect_lines
        with self.beat("All the lines through the dot lie along one straight track."):
            self.play(self.track.on_floor().reveal(1.5), self.guess.move_to(lines[0], 1.5))
        with self.beat(
            "Over each point, mark its cost @J as a height. The marble is our line. "
            "Off the track it misses, so walls rise on both sides: a trough.",
            shows="A trough rises over the floor. A marble climbs each wall as the line misses.",
        ):
            self.play(bowl.post.appear(), bowl.marble(self.guess).reveal())
            self.play(bowl.surface.reveal(1.8), bowl.rings.reveal(1.8), self.place.vanish())
            self.visit(*self.facts.shifted, lines[0], pause=0.3)

    def slide_along_the_level_floor(self) -> None:
        dot, track = self.facts.dot, self.track
        first, last = track.line(0.06), track.line(0.94)
        with self.beat(
            "Along the bottom it is dead level. The marble has no reason to stop anywhere.",
            shows="The marble slides along the trough while the line pivots, leaving a fan.",
        ):
            self.play(track.in_trough().reveal(1.5), self.guess.move_to(first, 1.5))
            self.play(self.place.appear(0.4))
            opening = fan(self.plot, dot, first.w, last.w).reveal(3.5)
            self.play(opening, self.guess.move_to(last, 3.5))
        which = f"with {rule_through(dot)}" if relation_of(dot) == "=" else "through the dot"
        finding = headline(f"every line {which} has @J = 0")
        with self.beat("One dot cannot choose a line. Endlessly many lines tie for best."):
            self.play(
                finding.take_over_from(self.rule),
                self.guess.move_to(self.facts.perfect_lines[0], 2),
            )
