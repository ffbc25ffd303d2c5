"""A lesson: the data and the settings that every clip is made from."""

import os
import sys
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from costbowl.core.errors import InputError, printable
from costbowl.core.files import real_path
from costbowl.core.lessons.language import check_font, check_translated, check_voice, notices_of
from costbowl.core.lessons.outcome import coding_note, outcome_notice, positive_value
from costbowl.core.lessons.pinned import Choices
from costbowl.core.lessons.settings import Settings, Start, checked_settings, read_toml
from costbowl.core.lessons.style import Style, style_of
from costbowl.core.lessons.supplied import TITLE, unit_words
from costbowl.core.maths.convention import Convention
from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.dataset import Dataset
from costbowl.core.maths.line import Line
from costbowl.core.maths.statistics.descriptive import Statistics
from costbowl.core.maths.two_inputs import TwoInputData
from costbowl.core.maths.units import Units
from costbowl.core.reading.cells.measures import with_unit
from costbowl.core.reading.cells.outcomes import OutcomeWords
from costbowl.core.reading.rows.scan import Skipped
from costbowl.core.reading.table import DataTable, read_table
from costbowl.core.text.column_names import ColumnNames
from costbowl.core.text.messages import Phrasebook

BUILTIN = Path(__file__).parents[1] / "builtin"
# Descent runs in floats, and needs room above its start to diverge in.
_HIGHEST_START = 10**250
_MOST_NOTICES = 50
_BUILTIN_NOTICE = (
    "Using the built-in dots. For your own, name a data file, or set `data` in a lesson."
)


class WithX2(NamedTuple):
    """The rows that have a second input, and its name, with its unit, as for x."""

    data: TwoInputData
    name: str
    unit: str


@dataclass(frozen=True)
class Lesson:
    """The rows, the settings and the style of one lesson.

    The rows are in order of x. The names are the user's own text, with their units; empty if the
    columns have none.
    """

    data: Dataset
    settings: Settings
    style: Style
    x_name: str = ""
    y_name: str = ""
    skipped: tuple[Skipped, ...] = ()
    x_unit: str = ""
    y_unit: str = ""
    notices: tuple[str, ...] = ()
    is_builtin: bool = False
    with_x2: WithX2 | None = None
    row_noun: str = "line"
    # If y is an outcome: the value that counts as yes, and any words that 0 and 1 stand for.
    positive: Fraction | None = None
    y_words: OutcomeWords | None = None

    @cached_property
    def choices(self) -> Choices:
        """Where an automatic choice is made, so that it is recorded and can be pinned."""
        return Choices(self.settings.pinned)

    @property
    def convention(self) -> Convention:
        """Which cost the lesson uses, and which sign of error."""
        return Convention(self.settings.cost, self.settings.error)

    @property
    def stats(self) -> Statistics:
        """The count, means and sums of the rows."""
        return self.data.stats

    @property
    def cost(self) -> QuadraticCost:
        return self.data.cost.under(self.convention)

    @property
    def names(self) -> ColumnNames:
        """What sentences call the two columns."""
        return ColumnNames.of(self.x_name, self.y_name, self.x_unit, self.y_unit)

    def start(self, units: Units) -> Line | None:
        """The lesson file's starting line, if it sets one, in these units."""
        start = self.settings.start
        return units.line(self._line("start", start)) if start else None

    def worked_start(self, units: Units) -> Line:
        """WorkedStep's starting line in these units: the lesson file's, or 0 and 0."""
        if not (start := self.settings.worked_start):
            return Line(Fraction(0), Fraction(0))
        return units.line(self._line("worked_start", start))

    def _line(self, key: str, start: Start) -> Line:
        line = Line(start.w, start.b)
        if self.data.cost(line) > _HIGHEST_START:
            raise InputError(
                f"`{key}` is too far from the data: its cost is over 10²⁵⁰. "
                f"Choose a line nearer the dots, or leave `{key}` out."
            )
        return line

    def remarks(self) -> list[str]:
        """Sentences for the teacher on what was left out or assumed."""
        noun, rows = self.row_noun, self.skipped
        remarks = [*self.notices, *self.choices.notices(), *[_BUILTIN_NOTICE] * self.is_builtin]
        remarks += [f"Skipped {noun} {row.line}: {row.reason}." for row in rows[:_MOST_NOTICES]]
        if (more := len(rows) - _MOST_NOTICES) > 0:
            remarks.append(f"Skipped {more} more, the last at {noun} {rows[-1].line}.")
        return remarks

    def report_skipped(self) -> None:
        """Prints the remarks on stderr."""
        for remark in self.remarks():
            print(printable(remark), file=sys.stderr)


def find_source(named: Path | None = None) -> Path | None:
    """The file named, else COSTBOWL_LESSON, else ./lesson.toml, else None for the built-in one."""
    if named:
        return named
    if from_environment := os.environ.get("COSTBOWL_LESSON"):
        return Path(from_environment)
    nearby = Path("lesson.toml")
    return nearby if os.path.lexists(nearby) else None


def is_lesson_file(source: Path | None) -> bool:
    """Whether the source is a lesson file, and not a data file."""
    return source is not None and source.suffix.lower() == ".toml"


def settings_of(source: Path | None, keys: Mapping[str, object]) -> Settings:
    """The source's settings if it is a lesson file, with these keys in place of its own."""
    if not (source and is_lesson_file(source)):
        return checked_settings({**keys})
    own = read_toml(source)
    settings = checked_settings(own, f"{source}: ")
    return with_own_clips_found(
        checked_settings({**own, **keys}) if keys else settings, source.parent
    )


def settings_and_data_file(
    source: Path | None, keys: Mapping[str, object] | None = None
) -> tuple[Settings, Path]:
    """A source's settings and its data file."""
    settings = settings_of(source, keys or {})
    if source and not is_lesson_file(source):
        return settings, source
    if settings.data is not None:
        return settings, (source.parent if source else Path()) / Path(settings.data).expanduser()
    examples = checked_settings(read_toml(BUILTIN / "examples.toml"))
    unset = {key: getattr(examples, key) for key in examples.model_fields_set}
    unset = {key: value for key, value in unset.items() if getattr(settings, key) is None}
    if settings.worked_points:
        unset.pop("worked_rate", None)
    return settings.model_copy(update=unset), BUILTIN / "data.csv"


class LessonInputs(NamedTuple):
    """All that a lesson is made from, with the data still unread."""

    settings: Settings
    style: Style
    data_file: Path

    def in_english(self) -> "LessonInputs":
        """The same inputs in English and with no voice, as `fit` reports them."""
        style = replace(self.style, phrasebook=Phrasebook(), voice=None)
        return self._replace(
            settings=self.settings.model_copy(update={"language": "en"}), style=style
        )


def with_own_clips_found(settings: Settings, folder: Path) -> Settings:
    """The settings with the path of each "mine.py:MyClip" made absolute."""
    clips = settings.clips and tuple(
        str(real_path(folder) / Path(clip).expanduser()) if ":" in clip else clip
        for clip in settings.clips
    )
    return settings.model_copy(update={"clips": clips})


def load_lesson(source: Path | None = None, **overrides: object) -> Lesson:
    """Reads a data file or a lesson file. Overrides that are not None replace its keys."""
    return read_lesson(find_inputs(source, **overrides))


def find_inputs(source: Path | None, **overrides: object) -> LessonInputs:
    """The inputs of the source that `find_source` picks, with these overrides."""
    given = {key: value for key, value in overrides.items() if value is not None}
    return inputs_of(find_source(source), given)


def inputs_of(source: Path | None, keys: Mapping[str, object]) -> LessonInputs:
    """The inputs of just this source. None is the built-in lesson, whatever lies nearby."""
    settings, data_file = settings_and_data_file(source, keys)
    return LessonInputs(*settings_and_style(settings, source), data_file)


def settings_and_style(settings: Settings, source: Path | None) -> tuple[Settings, Style]:
    """The settings with a title in their language, and their style."""
    style = style_of(settings, source.parent if source and is_lesson_file(source) else Path())
    if "title" not in settings.model_fields_set:
        settings = settings.model_copy(update={"title": style.dialect().plain(TITLE)})
    return settings, style


def read_lesson(inputs: LessonInputs) -> Lesson:
    """Reads the data file, and makes the lesson."""
    check_language(inputs.settings, inputs.style)
    return lesson_of(table_of(inputs), *inputs)


def check_language(settings: Settings, style: Style) -> None:
    """Raises InputError if the language lacks its words, its font or its voice."""
    check_translated(settings)
    check_font(settings.language, style.font.path if style.font else None)
    if style.voice:
        check_voice(settings.language, style.voice.name, style.voice.path)


def table_of(inputs: LessonInputs, content: bytes | None = None) -> DataTable:
    """Reads the lesson's columns from its data file, or from that file's `content`."""
    return read_table(inputs.data_file, inputs.settings.read_options(), content)


def lesson_of(
    table: DataTable, settings: Settings, style: Style, data_file: Path | None = None
) -> Lesson:
    """Makes the lesson from a table that is already read, and names its axes."""
    x_unit, y_unit = (
        style.dialect().plain(unit_words(unit)) if unit in table.chosen_units else unit
        for unit in (table.x_unit, table.y_unit)
    )
    y_name = _axis_name("y", table.y_name, settings.y_label, settings.y_unit, y_unit)
    if table.y_words and settings.y_label is None:
        y_name = (y_name or "y") + coding_note(table.y_words)
    positive = positive_value(table, settings)
    outcome = [] if positive is None else [outcome_notice(table, positive)]
    return Lesson(
        # The file's order is often the class register's, and would tell whose row is whose.
        table.data.sorted(),
        settings,
        style,
        _axis_name("x", table.x_name, settings.x_label, settings.x_unit, x_unit),
        y_name,
        table.skipped,
        x_unit if settings.x_unit is None else settings.x_unit,
        y_unit if settings.y_unit is None else settings.y_unit,
        (*table.notices, *outcome, *notices_of(style.phrasebook)),
        with_x2=_with_x2(table, settings, style),
        is_builtin=data_file == BUILTIN / "data.csv",
        row_noun=table.row_noun,
        positive=positive,
        y_words=table.y_words,
    )


def _with_x2(table: DataTable, settings: Settings, style: Style) -> WithX2 | None:
    if not (second := table.second):
        return None
    unit = style.dialect().plain(unit_words(second.unit)) if second.is_converted else second.unit
    name = _axis_name("x2", second.name, settings.x2_label, settings.x2_unit, unit)
    return WithX2(
        second.data.sorted(), name, unit if settings.x2_unit is None else settings.x2_unit
    )


def _axis_name(letter: str, header: str, label: str | None, unit: str | None, found: str) -> str:
    name = label if label is not None else "" if header.casefold() == letter else header
    if unit is None:
        return with_unit(" ".join(name.split()), found)
    return " ".join(f"{name} ({unit})".split() if unit else name.split())
