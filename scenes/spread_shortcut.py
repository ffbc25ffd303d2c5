"""The script of SpreadShortcut."""

from costbowl.core.facts.spread_shortcut import SpreadShortcutFacts
from costbowl.core.text.messages import messages
from costbowl.scenes.base.clip import Clip
from costbowl.scenes.base.stage import GUTTER, STAGE, Size, row_height, sides
from costbowl.scenes.drawings.spread_shortcut import working
from costbowl.scenes.drawings.spread_shortcut.tiles import Tiles
from costbowl.scenes.engine.figure import appear, vanish
from costbowl.scenes.engine.knob import linear
from costbowl.scenes.parts.charts.number_line import SUM_OF_SQUARES, NumberLine
from costbowl.scenes.parts.text.formula import Formula

say = messages(
    "SpreadShortcut",
    values="a few whole numbers, with commas between them",
    mean="their mean, a whole number",
    total="a whole number",
    side="a whole number",
)

_PICTURE, _RIGHT = sides(0.46)
_ROW = row_height(Size.LARGE)
_, _HEAD, _TERMS, _RESULT, _ = _RIGHT.split_top(_ROW, 1.3 * _ROW, 4 * _ROW, 1.3 * _ROW)
_, _TOTALS, _, _FORMULA, _NUMBERS, _ANSWER, _ = _RIGHT.split_top(
    _ROW, 3 * _ROW, _ROW / 2, *[1.2 * _ROW] * 3
)
_UPPER, _LOWER, _, _TILES = STAGE.split_top(_ROW, _ROW, GUTTER)


class SpreadShortcut(Clip[SpreadShortcutFacts]):
    """Σx² is the spread plus m squares of the mean, so two running totals give the spread."""

    def construct(self) -> None:
        """Plays the storyboard."""
        self.line = NumberLine(self.facts.inputs, _PICTURE)
        self.tiles = Tiles(self.facts.easy, _TILES)
        self.add(self.line, self.line.dots)
        self.take_the_long_way()
        self.square_easy_numbers()
        self.cut_up_the_squares()
        self.write_the_algebra()
        self.take_the_shortcut()

    def take_the_long_way(self) -> None:
        """The puzzle, and why the definition is a chore."""
        facts, line, inputs = self.facts, self.line, self.facts.inputs
        head, terms = Formula(working.DEFINITION, _HEAD, Size.LARGE), working.long_sum(line, _TERMS)
        result = Formula(working.arithmetic(facts)[1], _RESULT, Size.LARGE)
        with self.beat(
            say(
                "puzzle",
                "The [[spread|spread]] of {x_name} is the sum, Σ, "
                "of squared distances from the mean. "
                "Is there a quicker way?",
                x_name=inputs.caption_name,
            ),
            say("puzzle_shown", "A square rises on each dot's distance from the mean."),
        ) as seconds:
            self.play(line.mean.reveal(0.6), head.appear())
            self.play(*(each.reveal(0.65 * seconds, linear) for each in (line.squares, terms)))
            self.play(result.appear())
        newcomers = working.newcomers(facts, line)
        with self.beat(
            say(
                "redo",
                "Suppose [[line|more data]] arrives. The mean moves, so we must redo every square.",
            ),
            say("redo_shown", "New dots pull the mean aside, and every term of the sum changes."),
        ) as seconds:
            self.play(newcomers.reveal(0.35 * seconds, linear), result.vanish())
            self.play(line.centre.to(facts.moved_mean, 0.55 * seconds))
        self.long_way = [line, line.dots, line.mean, line.squares, head, terms, newcomers]

    def square_easy_numbers(self) -> None:
        """The tempting shortcut, Σx², overshoots."""
        easy, tiles = self.facts.easy, self.tiles
        spread, squares, _ = working.easy_sums(easy)
        self.upper = Formula(spread, _UPPER, Size.LARGE)
        self.lower = Formula(squares, _LOWER, Size.LARGE)
        with self.beat(
            say(
                "easy",
                "Let's explore with three easy numbers: {values}. "
                "Their mean, @xbar, is {mean}, and their spread is {total}.",
                values=", ".join(map(str, easy.values)),
                mean=str(easy.mean),
                total=str(sum(easy.squared_distances)),
            ),
            say("easy_shown", "Three lengths, each with a square on its distance from the mean."),
        ) as seconds:
            self.play(vanish(*self.long_way))
            self.play(tiles.reveal(0.35 * seconds, linear))
            rising = tiles.distance_squares.reveal(0.45 * seconds, linear)
            self.play(rising, self.upper.reveal(0.45 * seconds))
        with self.beat(
            say(
                "too_much",
                "What if we skip the mean, and square the numbers themselves? "
                "We get {total}: far too much.",
                total=str(sum(easy.squares)),
            ),
            say("too_much_shown", "A large square rises on each whole length."),
        ) as seconds:
            self.play(tiles.distance_squares.vanish())
            rising = tiles.whole_squares.reveal(0.7 * seconds, linear)
            self.play(rising, self.lower.reveal(0.7 * seconds))
        choices = [
            say("once", "@xbar² once"),
            say("twice_over", "@xbar² twice"),
            say("thrice", "@xbar² three times"),
        ]
        question = say("take_away", "What must we take away to leave the spread?")
        self.ask(question, choices, easy.mean_squares_over)

    def cut_up_the_squares(self) -> None:
        """The proof in pictures."""
        tiles = self.tiles
        with self.beat(
            say(
                "overlay",
                "Lay the [[mean|mean's square]] over each one. Two stick out, and one falls short.",
            ),
            say("overlay_shown", "Two squares have spare strips and a corner. One leaves a gap."),
        ) as seconds:
            self.play(
                tiles.whole_squares.vanish(0.4 * seconds),
                tiles.outlines.appear(0.4 * seconds),
                tiles.pieces.reveal(0.8 * seconds, linear),
            )
        cancelling = Formula(
            working.cancelling_distances(self.facts.easy), _TILES.band(0.06).columns(3)[0]
        )
        with self.beat(
            say(
                "distances_cancel",
                "Distances from a mean always cancel. "
                "So the spare [[gap|strips]] together are as wide as the gap.",
            ),
            say("distances_shown", "The gap and the strips are measured. The widths add up to 0."),
        ) as seconds:
            self.play(tiles.outlines.vanish())
            self.play(tiles.distances.reveal(0.45 * seconds, linear))
            self.play(cancelling.reveal(0.35 * seconds))
        with self.beat(
            say(
                "fill",
                "Slide them in. They fill the gap, but cover its corner twice.",
            ),
            say("fill_shown", "The four strips slide into the gap, and overlap in its corner."),
        ) as seconds:
            self.play(tiles.moved.to(1.0, seconds, linear))
        with self.beat(
            say(
                "corner",
                "That corner is {side} by {side}: a squared distance, like the other two. "
                "Lift it out.",
                side=str(-self.facts.easy.distances[0]),
            ),
            say("corner_shown", "The overlap lights up, and moves out of the first square."),
        ) as seconds:
            self.play(tiles.overlap.to(1.0, 0.45 * seconds))
            self.play(vanish(cancelling, tiles.distances))
            self.play(tiles.lifted.to(1.0, 0.4 * seconds))
        made_of = Formula(working.easy_sums(self.facts.easy)[2], _LOWER, Size.LARGE)
        with self.beat(
            say(
                "left_over",
                "So we have the [[mean|mean's square]] three times, plus our [[spread|spread]].",
            ),
            say("left_over_shown", "Three equal squares remain, each with a squared distance."),
            answers=True,
            teaches="shortcut picture",
        ) as seconds:
            self.play(self.lower.vanish())
            self.play(made_of.reveal(0.7 * seconds))
        self.lower = made_of

    def write_the_algebra(self) -> None:
        """The same pieces in symbols, for any numbers."""
        tiles = self.tiles
        summed, solved = (
            Formula(each, _UPPER, Size.LARGE) for each in (working.SUMMED, working.SOLVED)
        )
        put_in = Formula(working.MEAN_PUT_IN, _LOWER, Size.LARGE)
        with self.beat(
            say(
                "any_count", "With @m numbers in place of three, we get the mean's square @m times."
            ),
            say("any_count_shown", "The same sum is written in symbols, above the numbers."),
        ) as seconds:
            self.play(self.upper.vanish())
            self.play(summed.reveal(0.7 * seconds))
        with self.beat(
            say("subtract", "Take those away, and only the [[spread|spread]] is left."),
            say("solve_shown", "The mean's squares fade, and leave only the squared distances."),
        ) as seconds:
            self.play(vanish(summed, self.lower))
            self.play(solved.reveal(0.7 * seconds), tiles.removed.to(0.8, 0.7 * seconds))
        with self.beat(
            say("put_in", "The mean is just the total, Σ@x, over the count, @m. So put that in."),
            say("put_in_shown", "The total over the count takes the place of the mean."),
        ) as seconds:
            self.play(put_in.reveal(0.8 * seconds))
        self.upper, self.lower = solved, put_in

    def take_the_shortcut(self) -> None:
        """The shortcut on the lesson's data."""
        facts, line, inputs = self.facts, self.line, self.facts.inputs
        running = working.RunningTotals(facts, line, _TOTALS.inset(left=GUTTER))
        formula = Formula(working.SHORTCUT, _FORMULA, Size.LARGE)
        line.centre.value = inputs.mean
        with self.beat(
            say(
                "one_pass",
                "Back to {x_name}. Each new value just adds to the totals. Nothing is redone.",
                x_name=inputs.caption_name,
            ),
            say("one_pass_shown", "A pointer passes along the dots, and the totals grow."),
        ) as seconds:
            self.play(vanish(self.tiles, self.tiles.pieces, self.upper, self.lower))
            figures = line, running, *running.readouts
            self.play(
                formula.appear(),
                appear(*figures),
                line.dots.appear(opacity=0.35),
            )
            self.play(running.passed.to(1.0, 0.72 * seconds, linear))
        numbers, answer = (
            Formula(markup, slot, Size.LARGE)
            for markup, slot in zip(working.arithmetic(facts), (_NUMBERS, _ANSWER), strict=True)
        )
        worked = numbers.reveal(1.8)
        if facts.nearly_cancels:
            with self.beat(
                say(
                    "close",
                    "Here the two terms nearly cancel, so keep every digit until you subtract.",
                )
            ):
                self.play(worked)
        with self.beat(
            say(
                "same_spread",
                "The shortcut gives the same [[spread|spread]] as the squares, "
                "without measuring a single distance.",
            ),
            say("same_spread_shown", "The shortcut and the long way show the same result."),
            teaches="shortcut",
        ) as seconds:
            self.play(
                running.vanish(), line.dots.dim_to(1), *([] if facts.nearly_cancels else [worked])
            )
            self.play(answer.reveal(0.2 * seconds))
            long_way = f"${SUM_OF_SQUARES}$ {working.arithmetic(facts)[1]}"
            check = Formula(long_way, _PICTURE.band(0.07))
            squares = line.squares.reveal(0.35 * seconds, linear)
            self.play(line.mean.reveal(0.6), squares, check.reveal(0.35 * seconds))
