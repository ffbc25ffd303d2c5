"""The arguments and options that several commands take."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand
from typer.main import get_command

from costbowl.core.errors import InputError
from costbowl.core.lessons.lesson import LessonInputs, find_inputs
from costbowl.core.lessons.settings import DecimalMark
from costbowl.publish.quality import Quality

SITE = Path("renders/site")

Source = Annotated[
    Path | None,
    typer.Argument(
        help="A data file or a lesson file. "
        "Without it: COSTBOWL_LESSON, then ./lesson.toml, then the built-in lesson.",
        readable=False,
    ),
]
X = Annotated[str | None, typer.Option(metavar="COL", help="The input: a header, or a number.")]
Y = Annotated[str | None, typer.Option(metavar="COL", help="The output: a header, or a number.")]
X2 = Annotated[str | None, typer.Option(metavar="COL", help="A second input, for SecondInput.")]
Sheet = Annotated[str | None, typer.Option(metavar="NAME", help="The sheet of a workbook.")]
Mark = Annotated[DecimalMark | None, typer.Option(help="The file's decimal mark.")]
Where = Annotated[
    list[str] | None, typer.Option(metavar="COL=VALUE", help="Only these rows. May be repeated.")
]
Encoding = Annotated[str | None, typer.Option(metavar="NAME", help="Of a text file, as cp932.")]
Missing = Annotated[
    list[str] | None,
    typer.Option(metavar="CODE", help='A code for "missing", as -999, or none. May be repeated.'),
]
Lines = Annotated[
    str | None, typer.Option(metavar="A-B", help="Only these lines of the file, as 1-52 or 8-.")
]
Only = Annotated[str | None, typer.Option(metavar="Clip,Clip", help="Just these.")]
Level = Annotated[
    Quality | None, typer.Option(help="480p15, 720p30, 1080p60 or 2160p60. Without it, 1080p30.")
]
Out = Annotated[Path, typer.Option(metavar="DIR", help="The folder of the site.")]
Jobs = Annotated[int | None, typer.Option(min=1, help="Clips to render at once.")]
Narrate = Annotated[bool, typer.Option("--narrate", help="Speak the captions.")]
Output = Annotated[
    Path, typer.Option("-o", "--output", metavar="FILE", help="The file to write.", readable=False)
]


def reading_keys(
    x: X = None, y: Y = None, x2: X2 = None, sheet: Sheet = None, decimal: Mark = None,
    where: Where = None, encoding: Encoding = None, missing: Missing = None, lines: Lines = None,
) -> dict[str, object]:  # fmt: skip
    """The lesson keys that the reading options stand for. Its signature declares those options."""
    conditions: dict[str, str] = {}
    for condition in where or ():
        column, equals, value = condition.partition("=")
        if not equals:
            raise InputError(f'--where "{condition}" has no "=". Write it as Entity=France.')
        if conditions.setdefault(column, value) != value:
            raise InputError(f'--where gives "{column}" two values, and no row has both. Keep one.')
    return {
        "x": x, "y": y, "x2": x2, "sheet": sheet, "decimal": decimal, "encoding": encoding,
        "lines": lines, "where": tuple(conditions.items()) or None, "missing": missing or None,
    }  # fmt: skip


class ReadingCommand(TyperCommand):
    """A command that also takes the options of `reading_keys`, for `inputs_from` to apply."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        reading = typer.Typer(add_completion=False)
        reading.command()(reading_keys)
        self._reading = get_command(reading).params
        self.params = [*self._reading, *self.params]

    def invoke(self, ctx: Any) -> Any:
        """Moves the reading options from the command's arguments to its context, and runs it."""
        ctx.obj = reading_keys(
            **{str(each.name): ctx.params.pop(each.name) for each in self._reading}
        )
        return super().invoke(ctx)


def inputs_from(source: Source, context: typer.Context, narrate: Narrate = False) -> LessonInputs:
    """Finds the lesson's inputs, with a `ReadingCommand`'s options in place of its keys."""
    return find_inputs(source, narration=narrate or None, **context.obj)
