"""The base class of a clip about a teacher's own cost."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, ClassVar

from costbowl.core.errors import InputError
from costbowl.core.framing.own_surface import Start, SurfaceFacts, surface_facts
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.descending.outcomes import Ending, Outcome
from costbowl.core.maths.line import Line
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import Format, written
from costbowl.core.text.punctuation import labelled
from costbowl.core.text.wording import step_label
from costbowl.scenes.base.clip import Clip
from costbowl.scenes.base.stage import GUTTER, LEFT_SIDE, NOTE_ROW, RIGHT_PANEL, Size
from costbowl.scenes.engine.figure import appear
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.knob import mix
from costbowl.scenes.engine.pen import LEFT
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.landscape.landscape import Landscape
from costbowl.scenes.parts.surface.contour_map import ContourMap
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.readout import live_text

say = messages(
    "own_surface",
    number="the marble's number",
    rule="the name of its rule",
    place="its values of the two parameters",
    cost="its cost, with its sign",
    least="the least cost of any dip, with its sign",
)

_COLOURS = "line", "intercept", "gap"
# The share of a roll that is shown before the caption says how it ends.
_BEFORE_THE_VERDICT = 0.86
_RULES = {
    "plain": (
        say("plain", "plain descent"),
        say("plain_rolls", "Each step goes straight downhill, and is longer on steeper ground."),
    ),
    "momentum": (
        say("momentum", "momentum"),
        say("momentum_rolls", "It keeps most of its last step, so it gathers speed and can swing."),
    ),
    "adam": (
        say("adam", "Adam"),
        say("adam_rolls", "Adam keeps its steps about even, whether the ground is steep or not."),
    ),
}


class SurfaceClip(Clip[SurfaceFacts]):
    """One to three marbles descend a cost of your own, and the captions say where each ends.

    Set `w_range`, `b_range` and `starts`, and define `cost`.
    """

    w_range: ClassVar[tuple[float, float] | None] = None
    b_range: ClassVar[tuple[float, float] | None] = None
    starts: ClassVar[Sequence[Start]] = ()

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        cls.entry = replace(cls.entry, facts=cls._facts)

    def cost(self, w: Any, b: Any) -> Any:
        """The cost at each pair of two numpy arrays."""
        raise NotImplementedError

    @classmethod
    def _facts(cls, lesson: Lesson) -> SurfaceFacts:
        if cls.cost is SurfaceClip.cost:
            raise InputError(f"{cls.__name__}: add the method `def cost(self, w, b):`.")
        # A scene is made from its facts, so `cost` is called on one that is not yet set up.
        cost, ranges = object.__new__(cls).cost, (cls.w_range, cls.b_range)
        return surface_facts(cls.__name__, cost, ranges, cls.starts, lesson.settings.digits)

    def construct(self) -> None:
        """Shows the surface, and then releases each marble in turn."""
        facts, count = self.facts, len(self.facts.starts)
        *rows, below = LEFT_SIDE.split_top(*[2 * NOTE_ROW + GUTTER / 3] * count)
        runs = [ending.run for ending in facts.endings]
        self.landscape = Landscape(facts.objective, facts.window, RIGHT_PANEL, runs)
        self.map = ContourMap(facts.objective, facts.window, below)
        self.show_the_surface()
        for index, row in enumerate(rows):
            self.release_a_marble(index, row)

    def show_the_surface(self) -> None:
        """Plays the beats that introduce the surface and its map."""
        land, facts = self.landscape, self.facts
        land.shot.value = land.orbited(-14 if land.home.azimuth > 0 else 14, -6)
        self.add(*land.parts, self.map)
        with self.beat(
            say(
                "surface",
                "Each pair @pair has a cost @J, shown as a height, and from above as a map.",
            ),
            say("surface_shown", "A surface with rings of equal height, beside a map of them."),
        ) as seconds:
            self.play(land.move_to(land.home, 0.9 * seconds), self.map.rings.reveal(0.9 * seconds))
        if facts.lowest:
            with self.beat(self._about_the_dips(), id="dips") as seconds:
                stars = [land.star_on(dip) for dip in facts.lowest]
                stars += [self.map.star_on(dip) for dip in facts.lowest]
                self.play(*(star.reveal(0.6 * seconds) for star in stars))

    def _about_the_dips(self) -> str:
        if len(self.facts.lowest) > 1:
            return say("tied", "Each @star marks a dip, and these dips are equally low.")
        if len(self.facts.objective.minima) > 1:
            return say("dips", "There is more than one dip. The @star marks the lowest in view.")
        return say("dip", "The @star marks the only dip in view.")

    def release_a_marble(self, index: int, row: Box) -> None:
        """Plays one marble's start, descent and verdict, with its read-outs in this row."""
        start, ending, colour = self.facts.starts[index], self.facts.endings[index], _COLOURS[index]
        run, (rule, how) = ending.run, _RULES[start.rule]
        guess = Guess(run[0])
        guess.start(run)
        marbles = self.landscape.marble(guess, colour), self.map.marble(guess, colour, 11)
        heading, status = row.split_top(NOTE_ROW, NOTE_ROW)[:2]
        name = labelled(written(index + 1), f"{rule}, @alpha = {written(run.rate)}")
        with self.beat(
            say(
                "start",
                "Marble {number} starts at {place}. It uses {rule}, with learning rate @alpha.",
                number=index + 1,
                place=self._place(run[0]),
                rule=rule,
            ),
            say("start_shown", "A marble is put on the surface, and on the map."),
            id=f"start_{index + 1}",
        ) as seconds:
            words = Formula(name, heading, Size.NOTE, LEFT, colour)
            reading = live_text(lambda: self._status(guess), status, Size.NOTE, LEFT)
            self.play(*(each.reveal(0.6 * seconds) for each in marbles), appear(words, reading))
        if not index:
            self.ask_where_it_ends(ending.outcome)
        position = self.landscape.pace(run, 0)
        with self.beat(how, id=f"roll_{index + 1}") as seconds:
            early = guess.roll_along(lambda t: position(t * _BEFORE_THE_VERDICT), 1.3 * seconds)
            self.play(early)
        with self.beat(
            self._verdict(ending), id=f"end_{index + 1}", answers=not index, teaches="ending"
        ) as seconds:
            late = guess.roll_along(lambda t: position(mix(_BEFORE_THE_VERDICT, 1, t)), seconds / 2)
            self.play(late)

    def ask_where_it_ends(self, outcome: Outcome) -> None:
        """Asks where the marble will end up, with the choices that this surface allows."""
        dips = self.facts.objective.minima
        if dips:
            choices = {Outcome.LOWEST_DIP: say("on_a_star", "At a @star")}
            if len(dips) > len(self.facts.lowest):
                choices[Outcome.OTHER_DIP] = say("in_another_dip", "In a higher dip")
            otherwise = say("in_no_dip", "In no dip")
        else:
            choices = {Outcome.LEFT: say("over_the_edge", "Out of view")}
            choices[Outcome.DIVERGED] = choices[Outcome.LEFT]
            otherwise = say("in_view", "Still in view")
        offered = [*dict.fromkeys(choices.values()), otherwise]
        self.ask(say("ask", "Where will it end up?"), offered, choices.get(outcome, otherwise))

    def _written(self, value: Fraction, size: Fraction) -> str:
        """'= 1.8' or '≈ −1.04', to the places that suit an axis of this size."""
        return Format.significant(max(abs(value), size), self.facts.digits).eq(value)

    def _place(self, line: Line) -> str:
        window = self.facts.window
        w, b = self._written(line.w, window.w.step), self._written(line.b, window.b.step)
        return f"@w {w}, @b {b}"

    def _cost(self, line: Line) -> str:
        height, gain = self.facts.window.height, Fraction(self.facts.window.log_gain or 10)
        # J is a float, and near a dip it may be 0 but for rounding, so it is never called exact.
        value = self.facts.objective(line)
        write = Format.significant(max(abs(value), height.span / gain / 10), self.facts.digits)
        return f"≈ {write.fixed(value)}"

    def _status(self, guess: Guess) -> str:
        return labelled(step_label(guess.step), f"@J {self._cost(guess.reported)}")

    def _verdict(self, ending: Ending) -> str:
        """The caption that says how a marble's descent ended."""
        end = ending.run[-1]
        place, cost = self._place(end), self._cost(end)
        match ending.outcome:
            case Outcome.LOWEST_DIP if len(self.facts.lowest) > 1:
                return say(
                    "a_lowest", "It settles in one of the lowest dips: {place}.", place=place
                )
            case Outcome.LOWEST_DIP:
                return say("lowest", "It settles in the lowest dip in view: {place}.", place=place)
            case Outcome.OTHER_DIP:
                return say(
                    "other",
                    "It is stuck in another dip, at @J {cost}. The lowest has @J {least}.",
                    cost=cost,
                    least=self._cost(self.facts.lowest[0]),
                )
            case Outcome.SADDLE:
                return say(
                    "saddle", "It stops on a saddle: level here, but with lower ground to the side."
                )
            case Outcome.PEAK:
                return say("peak", "It is balanced on a peak, where the ground is level.")
            case Outcome.PLATEAU:
                return say("plateau", "It all but stops on a plateau, where the ground is so flat.")
            case Outcome.LEFT:
                return say("left", "It rolls downhill, and leaves the window that we can see.")
            case Outcome.DIVERGED:
                return say("diverged", "It has diverged: its steps overshoot. Try a smaller rate.")
            case Outcome.BOUNCING:
                return say(
                    "bouncing", "It bounces to and fro, and never settles. Try a smaller rate."
                )
        return say(
            "unfinished",
            "At step {step} it is still on its way. Try a larger rate.",
            step=ending.run.steps,
        )
