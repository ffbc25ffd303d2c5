"""`costbowl export` and `costbowl still`."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from costbowl.core.errors import printable
from costbowl.core.lessons.lesson import find_inputs
from costbowl.publish import options

Kind = Literal["film", "slides", "handout", "scorm"]
Output = Annotated[
    Path, typer.Option("-o", "--output", metavar="FILE", help="The file to write.", readable=False)
]


def export(
    kind: Annotated[
        Kind, typer.Argument(help="film (.mp4), slides (.pptx), handout (.pdf) or scorm (.zip).")
    ],
    output: Output,
    source: options.Source = None,
    x: options.X = None,
    y: options.Y = None,
    sheet: options.Sheet = None,
    decimal: options.Mark = None,
    where: options.Where = None,
    encoding: options.Encoding = None,
    only: options.Only = None,
    quality: options.Level = None,
    out: options.Out = options.SITE,
    jobs: options.Jobs = None,
    narrate: options.Narrate = False,
) -> None:
    """Bring the site up to date, and write the lesson as one file."""
    from costbowl.publish.export.exporting import export_lesson

    rows = options.conditions_of(where)
    inputs = find_inputs(
        source, x=x, y=y, sheet=sheet, decimal=decimal, where=rows, encoding=encoding,
        narration=narrate or None,
    )  # fmt: skip
    names = options.clip_names(only)
    result = export_lesson(kind, output, source, inputs, names, quality, out, jobs)
    _report(output)
    print(printable(result), end="")


def still(
    clip: Annotated[str, typer.Argument(help="Its name, as `costbowl list` prints it.")],
    output: Output,
    source: options.Source = None,
    beat: Annotated[
        int | None,
        typer.Option(metavar="N", help="1 is the first after the title. Without it, the last."),
    ] = None,
    paper: Annotated[
        bool, typer.Option("--paper", help="On white, without title, caption and logo.")
    ] = False,
    x: options.X = None,
    y: options.Y = None,
    sheet: options.Sheet = None,
    decimal: options.Mark = None,
    where: options.Where = None,
    encoding: options.Encoding = None,
) -> None:
    """Write the picture that a beat ends on, as .png, .svg or .pdf."""
    from costbowl.publish.export.still import write_still

    rows = options.conditions_of(where)
    inputs = find_inputs(
        source, x=x, y=y, sheet=sheet, decimal=decimal, where=rows, encoding=encoding
    )
    write_still(clip, beat, paper, output, source, inputs)
    _report(output)


def _report(output: Path) -> None:
    print(printable(f"Wrote {output}"), file=sys.stderr)
