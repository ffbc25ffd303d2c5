"""The `costbowl` command. It imports Manim only in the processes that render."""

import os
import signal
import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from costbowl.core.errors import CostbowlError, InputError, printable
from costbowl.core.lessons.lesson import find_inputs, find_source, read_lesson
from costbowl.core.lessons.settings import Settings
from costbowl.core.lessons.style import Style
from costbowl.publish import options

app = typer.Typer(
    help="Animated explainers of linear regression, made from your own two columns of data.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


@app.command(cls=options.ReadingCommand)
def fit(
    context: typer.Context,
    source: options.Source = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Print the best line and its cost."""
    from costbowl.publish.fit_report import fit_as_json, fit_as_text

    inputs = options.inputs_from(source, context)
    lesson = read_lesson(inputs.in_english())
    lesson.report_skipped()
    print(fit_as_json(lesson) if as_json else printable(fit_as_text(lesson)))


@app.command(cls=options.ReadingCommand)
def build(
    context: typer.Context,
    source: options.Source = None,
    only: options.Only = None,
    quality: options.Level = None,
    out: options.Out = options.SITE,
    jobs: options.Jobs = None,
    check: Annotated[bool, typer.Option("--check", help="Only exit 1 if out of date.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Render even what is up to date.")] = False,
    watch: Annotated[bool, typer.Option("--watch", help="Build again on each save.")] = False,
    storyboard: Annotated[
        bool, typer.Option("--storyboard", help="One contact sheet a clip, and no video.")
    ] = False,
    narrate: options.Narrate = False,
) -> None:
    """Render the clips that are out of date, and the course page."""
    from costbowl.publish.build.request import Request, clip_names
    from costbowl.publish.build.summary import Summary
    from costbowl.publish.snapshot import Snapshot

    if check and (force or watch or storyboard):
        raise InputError("--check writes nothing, so leave out --force, --watch and --storyboard.")
    names = clip_names(only)

    def once(summary: Summary) -> int:
        """Runs one build, check or storyboard, and gives its exit status."""
        nonlocal force
        inputs = options.inputs_from(source, context, narrate)
        has_no_source = not find_source(source)
        request = Request(Snapshot(*inputs), out, names, quality, jobs, has_no_source, force=force)
        if check:
            stale = request.what_is_stale()
            print(printable("\n".join(stale or [f"{out} is up to date."])))
            return 1 if stale else 0
        if storyboard:
            from costbowl.publish.build.storyboards import build_storyboards

            build_storyboards(request, summary)
            return summary.exit_status
        with request.built(summary):
            # Under --watch, only the first build is forced.
            force = False
            return summary.exit_status

    if watch:
        from costbowl.publish.build.watch import on_every_save

        on_every_save(source, once)
    raise typer.Exit(once(Summary()))


@app.command(cls=options.ReadingCommand)
def export(
    context: typer.Context,
    kind: Annotated[
        Literal["film", "slides", "handout", "scorm", "quiz"],
        typer.Argument(
            help="film (.mp4), slides (.pptx), handout (.pdf), scorm (.zip), "
            "or quiz (.xml for Moodle, .zip for Canvas, .pdf, .json)."
        ),
    ],
    output: options.Output,
    source: options.Source = None,
    only: options.Only = None,
    quality: options.Level = None,
    out: options.Out = options.SITE,
    jobs: options.Jobs = None,
    narrate: options.Narrate = False,
    variants: Annotated[
        int | None, typer.Option(metavar="N", help="Of a quiz: one a student. Without it, 30.")
    ] = None,
    no_answers: Annotated[
        bool, typer.Option("--no-answers", help="Of a handout: leave out the key.")
    ] = False,
) -> None:
    """Write the lesson as one file, or its homework. All but a quiz first update the site."""
    from costbowl.publish.build.request import Request, clip_names
    from costbowl.publish.export.exporting import export_lesson
    from costbowl.publish.snapshot import Snapshot

    if no_answers and kind != "handout":
        raise InputError(f"--no-answers is for a handout. Leave it out to export the {kind}.")
    inputs = options.inputs_from(source, context, narrate)
    if kind == "quiz":
        from costbowl.publish.export.quiz.exporting import export_quiz

        count = 30 if variants is None else variants
        export_quiz(output, source, Snapshot(*inputs), count, clip_names(only))
        return
    if variants is not None:
        raise InputError(f"--variants is for a quiz. Leave it out to export the {kind}.")
    has_no_source = not find_source(source)
    request = Request(Snapshot(*inputs), out, clip_names(only), quality, jobs, has_no_source)
    chosen = {"with_answers": False} if no_answers else {}
    print(printable(export_lesson(kind, output, source, request, **chosen)), end="")


@app.command(cls=options.ReadingCommand)
def still(
    context: typer.Context,
    clip: Annotated[str, typer.Argument(help="Its name, as `costbowl list` prints it.")],
    output: options.Output,
    source: options.Source = None,
    beat: Annotated[
        int | None,
        typer.Option(metavar="N", help="1 is the first. Without it, the last."),
    ] = None,
    paper: Annotated[
        bool, typer.Option("--paper", help="On white, without title, caption and logo.")
    ] = False,
) -> None:
    """Write the picture that a beat ends on, as .png, .svg or .pdf."""
    from costbowl.publish.export.still import write_still
    from costbowl.publish.snapshot import Snapshot

    inputs = options.inputs_from(source, context)
    write_still(clip, beat, paper, output, source, Snapshot(*inputs))


@app.command(cls=options.ReadingCommand)
def diff(
    context: typer.Context,
    source: options.Source = None,
    only: options.Only = None,
    quality: options.Level = None,
    out: options.Out = options.SITE,
    jobs: options.Jobs = None,
    narrate: options.Narrate = False,
    report: Annotated[
        Path | None, typer.Option("-o", metavar="FILE", help="An .html file, with the pictures.")
    ] = None,
) -> None:
    """Say what a build would change in the site, and exit 1 if it would change anything."""
    from costbowl.publish.build.request import Request, clip_names
    from costbowl.publish.changes.diff import differences
    from costbowl.publish.export.destination import check_destination
    from costbowl.publish.snapshot import Snapshot

    snapshot = Snapshot(*options.inputs_from(source, context, narrate))
    if report:
        check_destination(report, (".html",), source, snapshot)
    lines = differences(Request(snapshot, out, clip_names(only), quality, jobs, False), report)
    print(printable("\n".join(lines or [f"{out} is up to date."])))
    raise typer.Exit(1 if lines else 0)


@app.command()
def pin(out: options.Out = options.SITE) -> None:
    """Print the built site's automatic choices as lesson keys, to keep them when data changes."""
    from costbowl.publish.changes.pin import pinned_keys

    print(printable(pinned_keys(out)), end="")


@app.command(cls=options.ReadingCommand)
def beats(
    context: typer.Context,
    source: options.Source = None,
    only: options.Only = None,
    jobs: options.Jobs = None,
) -> None:
    """List each beat's id, its caption on this data, and its recording's file name."""
    from costbowl.publish.beats import list_of_beats
    from costbowl.publish.build.plan import make_plan
    from costbowl.publish.build.request import clip_names
    from costbowl.publish.build.workers import warm_up

    warm_up()
    lesson = read_lesson(options.inputs_from(source, context))
    lesson.report_skipped()
    print(printable("\n".join(list_of_beats(make_plan(lesson, clip_names(only), None), jobs))))


@app.command()
def init(
    folder: Annotated[Path, typer.Argument(metavar="[DIR]")] = Path(),
    course: Annotated[
        Literal["school", "statistics", "machine-learning"] | None,
        typer.Option(help="Start from a short course, with its field's clips and notation."),
    ] = None,
) -> None:
    """Write a commented lesson.toml and a data.csv to start from."""
    from costbowl.publish.starter import write_starter

    for path in write_starter(folder, course):
        print(printable(f"Wrote {path}"))


@app.command()
def script(
    source: options.Source = None,
    output: Annotated[
        Path | None, typer.Option("-o", metavar="FILE", help="A new file to write it to.")
    ] = None,
) -> None:
    """Print every word of the lesson as TOML, ready to edit."""
    from costbowl.core.files import write_atomically
    from costbowl.core.lessons.catalogue import entries_of
    from costbowl.core.lessons.words_file import in_ascii, script_of
    from costbowl.core.text.extraction import our_messages

    if output and os.path.lexists(output):
        raise InputError(f"{output} exists already, and is unchanged. Name a new file.")
    settings, style, _ = find_inputs(source)
    text = script_of(our_messages().values(), style.phrasebook, entries_of(settings))
    if output:
        write_atomically(output, text.encode())
    else:
        # PowerShell reads what it redirects in an old code page.
        print(in_ascii(text) if sys.platform == "win32" and not sys.stdout.isatty() else text)


@app.command("list")
def list_clips(
    source: Annotated[
        Path | None, typer.Argument(help="A lesson file, for its clips, order and words.")
    ] = None,
) -> None:
    """List the clips, in the order of the lesson."""
    from costbowl.core.lessons.catalogue import entries_of

    settings, style = find_inputs(source)[:2] if source else (Settings(), Style())
    entries = entries_of(settings)
    width = max(map(len, entries))
    for name, entry in entries.items():
        title = f"({entry.file.name})" if entry.file else style.dialect().plain(entry.title)
        print(printable(f"{name:{width}}  {title}"))


def main() -> None:
    """Runs the command line, and prints a CostbowlError as one message with its exit status."""
    # As an exception, SIGTERM ends the workers and clears their files just as Ctrl-C does.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    for stream in (sys.stdout, sys.stderr):
        # Windows would write a file or a pipe in its local code page, which has no − or ≈.
        encoding = stream.encoding if stream.isatty() else "utf-8"
        stream.reconfigure(encoding=encoding, errors="replace")  # type: ignore[union-attr]
    try:
        app()
    except CostbowlError as error:
        error.report()
        sys.exit(error.exit_status)
