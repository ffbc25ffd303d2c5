"""The x column on its own: its mean, its Sxx, and how a table lists and writes them."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from costbowl.core.framing.sample import MOST_DOTS_DRAWN, evenly_ranked
from costbowl.core.framing.scale import Scale
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.rounding import magnitude, round_near
from costbowl.core.text.numbers import Format, exact_format

_MOST_LISTED, _LISTED_OF_MANY, _FEWEST_LISTED = 8, 5, 3
# For a table's cells, and what a note that the dots are a sample takes from that.
_MOST_CHARACTERS, _SAMPLE_NOTE = 130, 55
_LONGEST_INPUT, _LONGEST_PLAIN, _LONGEST_SUM = 8, 11, 15
# As a share of the last digit shown.
_NOISE = Fraction(1, 10**7)


def listed_rows(count: int, most: int = _MOST_LISTED) -> tuple[int, ...]:
    """The rows that a table lists: all of a short one, or the first few and the last."""
    return tuple(range(count)) if count <= most else (*range(most - 3), count - 1)


def number_format(size: Fraction, digits: int) -> Format:
    """A format with so many digits at this size, but whole numbers in full while readable."""
    last = magnitude(size) - digits + 1
    return Format.down_to(min(last, 0) if magnitude(size) < _LONGEST_PLAIN else last, size)


def column_format(values: list[Fraction], write: Format) -> Format:
    """The format `write`, less the places that are 0 all the way down the column."""
    if not all(map(write.is_exact, values)):
        return write
    shortest = exact_format(*values, most=write.digits + 3)
    return write if shortest.scientific != write.scientific else shortest


def without_noise(values: list[Fraction], write: Format) -> Format:
    """The format `write`, shortened if the values are short decimals but for float noise.

    0.30000000000000004 is such a value. At least three digits stay.
    """
    rounded, noise = list(map(write.round, values)), write.step(max(map(abs, values))) * _NOISE
    errors = [abs(value - shown) for value, shown in zip(values, rounded, strict=True)]
    if not any(rounded) or not 0 < max(errors) < noise:
        return write
    last = min(exact_format(*rounded).last, magnitude(min(map(abs, filter(None, rounded)))) - 2)
    return write.finer(min(0, write.last - (last if write.scientific else min(last, 0))))


def sum_format(total: Fraction, write_mean: Format) -> Format:
    """A format for a sum: in full if it is a short decimal, or else as fine as its mean's."""
    whole = exact_format(total, most=_LONGEST_SUM)
    if whole.scientific and not write_mean.scientific:
        whole = Format.down_to(min(whole.last, 0), total)
    if whole.is_exact(total):
        return whole
    return without_noise([total], Format.down_to(write_mean.last, total))


@dataclass(frozen=True)
class Inputs:
    """The x column's sums, the values that are listed or drawn, and their formats. It has no y."""

    # The teacher's text for an axis, and markup for a sentence.
    name: str
    caption_name: str
    # The lesson's significant digits.
    digits: int
    count: int
    total: Fraction
    total_of_squares: Fraction
    # In rising order: all the values, or evenly ranked ones with both ends.
    drawn: tuple[Fraction, ...]
    # Those that a table lists: their places in `drawn`, and their rows in the data.
    places: tuple[int, ...]
    rows: tuple[int, ...]

    @property
    def listed(self) -> list[Fraction]:
        """The values that a table lists."""
        return [self.drawn[place] for place in self.places]

    @cached_property
    def mean(self) -> Fraction:
        """The mean of x."""
        return self.total / self.count

    @cached_property
    def sxx(self) -> Fraction:
        """Σ(x − x̄)², which captions call the spread."""
        return self.total_of_squares - self.total * self.mean

    @cached_property
    def distances(self) -> tuple[Fraction, ...]:
        """x − x̄ for each dot drawn."""
        return tuple(x - self.mean for x in self.drawn)

    @property
    def listed_distances(self) -> list[Fraction]:
        """x − x̄ for each row that the table lists."""
        return [x - self.mean for x in self.listed]

    @cached_property
    def reach(self) -> Fraction:
        """The longest distance from the mean; if all are 0, a round one in proportion to x."""
        return max(map(abs, self.distances)) or round_near(abs(self.mean) / 2 or Fraction(1))

    @property
    def scale(self) -> Scale:
        """An axis that holds every x, with the mean in the middle."""
        return Scale.about(self.mean, self.reach * Fraction(27, 25), ticks=6)

    @cached_property
    def write_x(self) -> Format:
        """The format of the listed inputs."""
        write = exact_format(*self.listed, most=_LONGEST_SUM)
        finest = number_format(self.reach, self.digits).last
        if write.digits > _LONGEST_INPUT and write.last < finest:
            write = Format.down_to(finest, max(map(abs, self.listed)))
        return without_noise(self.listed, write)

    @cached_property
    def write_distance(self) -> Format:
        """The format of x − x̄, fine enough that its square can be redone."""
        for_squares = self.write_square.last - magnitude(self.reach)
        last = min(number_format(self.reach, self.digits).last, self.write_x.last, for_squares)
        return without_noise(self.listed_distances, Format.down_to(last, self.reach))

    @property
    def write_mean(self) -> Format:
        """The format of the mean, as fine as that of the distances."""
        write = Format.down_to(self.write_distance.last, max(abs(self.mean), self.reach))
        return without_noise([self.mean], write)

    @property
    def write_total(self) -> Format:
        """The format of Σx."""
        return sum_format(self.total, self.write_mean)

    @cached_property
    def write_square(self) -> Format:
        """The format of each (x − x̄)² and their total, in which a small square does not read 0."""
        last = number_format(self.reach**2, self.digits).last
        write = Format.down_to(last, self.sxx or self.reach**2)
        squares = [distance**2 for distance in self.listed_distances]
        write = write.until(
            lambda finer: all(finer.round(each) for each in squares if each), most=2
        )
        return without_noise([*squares, self.sxx], write)

    @property
    def columns(self) -> list[tuple[list[Fraction], Fraction, Format, Format]]:
        """For x, the distance and its square: the cells, the total, and how each is written."""
        distances = self.listed_distances
        squares = [distance**2 for distance in distances]
        write_square = column_format([*squares, self.sxx], self.write_square)
        write_distance = column_format(distances, self.write_distance)
        return [
            (self.listed, self.total, self.write_x, self.write_total),
            (distances, Fraction(0), write_distance, write_distance),
            (squares, self.sxx, write_square, write_square),
        ]

    @property
    def characters(self) -> int:
        """How many characters the table's cells take."""
        return sum(len(write.fixed(cell)) for cells, _, write, _ in self.columns for cell in cells)


def inputs_of(lesson: Lesson) -> Inputs:
    """The lesson's x column, with as many rows listed as fit the frame."""
    data = lesson.data
    rows = evenly_ranked(list(range(len(data))), MOST_DOTS_DRAWN)
    drawn = tuple(data.x[row] for row in rows)
    room = _MOST_CHARACTERS - _SAMPLE_NOTE * (len(rows) < len(data))
    most = _MOST_LISTED if len(rows) <= _MOST_LISTED else _LISTED_OF_MANY
    for count in range(most, _FEWEST_LISTED - 1, -1):
        places = tuple(evenly_ranked(list(range(len(rows))), count))
        inputs = Inputs(
            name=lesson.x_name,
            caption_name=lesson.names.x.name,
            digits=lesson.settings.digits,
            count=len(data),
            total=data.stats.sum_x,
            total_of_squares=data.stats.sum_xx,
            drawn=drawn,
            places=places,
            rows=tuple(rows[place] for place in places),
        )
        if inputs.characters <= room:
            break
    return inputs
