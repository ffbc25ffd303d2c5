"""A lesson: the data and the settings that every clip is made from."""

import os
import sys
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from costbowl.core.errors import InputError, printable
from costbowl.core.lessons.language import check_font, check_translated, check_voice, notices_of
from costbowl.core.lessons.settings import Conditions, Settings, Start, read_settings
from costbowl.core.lessons.style import Style, style_of
from costbowl.core.lessons.supplied import TITLE, unit_words
from costbowl.core.maths.convention import Convention
from costbowl.core.maths.cost import Cost, Line
from costbowl.core.maths.dataset import Dataset
from costbowl.core.maths.units import Units
from costbowl.core.reading.measures import with_unit
from costbowl.core.reading.rows import Skipped
from costbowl.core.reading.table import read_table
from costbowl.core.text.messages import Phrasebook

BUILTIN = Path(__file__).parents[1] / "builtin"
# Descent runs in floats, and needs room above its start to diverge in.
_HIGHEST_START = 10**250
_MOST_NOTICES = 50
_BUILTIN_NOTICE = (
    "Using the built-in dots. For your own, name a data file, or set `data` in a lesson."
)


@dataclass(frozen=True)
class Lesson:
    """The names are the user's own text, with their units; empty if the columns have none."""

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

    @property
    def convention(self) -> Convention:
        return Convention(self.settings.cost, self.settings.error)

    @property
    def cost(self) -> Cost:
        return self.data.cost.under(self.convention)

    def start(self, units: Units) -> Line | None:
        """The lesson file's starting line, if it sets one, in these units."""
        start = self.settings.start
        return units.line(self._line("start", start)) if start else None

    def worked_start(self, units: Units) -> Line:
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

    def report_skipped(self) -> None:
        """And whatever else the reader left out or assumed."""
        for notice in self.notices:
            print(printable(notice), file=sys.stderr)
        if self.is_builtin:
            print(_BUILTIN_NOTICE, file=sys.stderr)
        for row in self.skipped[:_MOST_NOTICES]:
            print(printable(f"Skipped line {row.line}: {row.reason}."), file=sys.stderr)
        if (more := len(self.skipped) - _MOST_NOTICES) > 0:
            print(
                f"Skipped {more} more, the last at line {self.skipped[-1].line}.", file=sys.stderr
            )


def find_source(named: Path | None = None) -> Path | None:
    """The file named, else COSTBOWL_LESSON, else ./lesson.toml, else None for the built-in one."""
    if named:
        return named
    if from_environment := os.environ.get("COSTBOWL_LESSON"):
        return Path(from_environment)
    nearby = Path("lesson.toml")
    return nearby if os.path.lexists(nearby) else None


def locate(source: Path | None) -> tuple[Settings, Path]:
    """A source's settings and its data file."""
    if source and source.suffix.lower() != ".toml":
        return Settings(), source
    settings = _with_own_clips_found(read_settings(source), source.parent) if source else Settings()
    if source and settings.data is not None:
        return settings, source.parent / Path(settings.data).expanduser()
    examples = read_settings(BUILTIN / "examples.toml")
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
        """For a report to the teacher, or to a program."""
        style = replace(self.style, phrasebook=Phrasebook(), voice=None)
        return self._replace(
            settings=self.settings.model_copy(update={"language": "en"}), style=style
        )


def _with_own_clips_found(settings: Settings, folder: Path) -> Settings:
    """In "mine.py:MyClip", the path becomes absolute."""
    clips = settings.clips and tuple(
        str((folder / Path(clip).expanduser()).absolute()) if ":" in clip else clip
        for clip in settings.clips
    )
    return settings.model_copy(update={"clips": clips})


def load_lesson(source: Path | None = None, **overrides: str | bool | Conditions | None) -> Lesson:
    """Reads a data file or a lesson file. Overrides that are not None replace its keys."""
    return read_lesson(find_inputs(source, **overrides))


def find_inputs(source: Path | None, **overrides: str | bool | Conditions | None) -> LessonInputs:
    source = find_source(source)
    settings, data_file = locate(source)
    given = {key: value for key, value in overrides.items() if value is not None}
    settings = settings.model_copy(update=given)
    style = style_of(settings, source.parent if source else Path())
    if "title" not in settings.model_fields_set:
        settings = settings.model_copy(update={"title": style.dialect().plain(TITLE)})
    return LessonInputs(settings, style, data_file)


def read_lesson(inputs: LessonInputs) -> Lesson:
    settings, style, data_file = inputs
    check_translated(settings)
    check_font(settings.language, style.font.path if style.font else None)
    if style.voice:
        check_voice(settings.language, style.voice.name, style.voice.path)
    table = read_table(
        data_file,
        settings.x,
        settings.y,
        settings.sheet,
        settings.decimal,
        dict(settings.where),
        settings.encoding,
    )
    x_unit, y_unit = (
        style.dialect().plain(unit_words(unit)) if unit in table.chosen_units else unit
        for unit in (table.x_unit, table.y_unit)
    )
    return Lesson(
        table.data,
        settings,
        style,
        _axis_name("x", table.x_name, settings.x_label, settings.x_unit, x_unit),
        _axis_name("y", table.y_name, settings.y_label, settings.y_unit, y_unit),
        table.skipped,
        x_unit if settings.x_unit is None else settings.x_unit,
        y_unit if settings.y_unit is None else settings.y_unit,
        (*table.notices, *notices_of(style.phrasebook)),
        is_builtin=data_file == BUILTIN / "data.csv",
    )


def _axis_name(letter: str, header: str, label: str | None, unit: str | None, found: str) -> str:
    name = label if label is not None else "" if header.casefold() == letter else header
    if unit is None:
        return with_unit(" ".join(name.split()), found)
    return " ".join(f"{name} ({unit})".split() if unit else name.split())
