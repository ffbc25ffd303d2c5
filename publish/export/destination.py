"""Checks the name that -o gives an export, and replaces that file safely."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from costbowl.core.errors import InputError, printable
from costbowl.core.files import destination_of, real_path, staged_file, writing_to
from costbowl.core.lessons.lesson import find_source
from costbowl.publish.build.folder import Folder
from costbowl.publish.build.own_inputs import files_read_by_own_clips
from costbowl.publish.build.request import Request
from costbowl.publish.manifest import file_names
from costbowl.publish.snapshot import Snapshot


def check_destination(
    output: Path, endings: Sequence[str], source: Path | None, snapshot: Snapshot
) -> None:
    """Refuses a name of another kind, a file of the lesson, and a file of any built site."""
    if os.path.isdir(output):  # noqa: PTH112 (a name that is too long is no folder)
        raise InputError(f"{output} is a folder. Give -o the name of a file.")
    if output.suffix.lower() not in endings:
        raise InputError(f"{output} is unchanged: give -o a name ending in {' or '.join(endings)}.")
    if _is_among(output, _lesson_files(source, snapshot)):
        raise InputError(f"The lesson is made from {output}. Give -o another name.")
    with writing_to(output):
        folder = destination_of(output).parent
        if folder.is_dir() and _is_among(output, [folder / n for n in Folder(folder).owned]):
            raise _site_file_error(output)
    # This runs the teacher's clips, so it comes last, and only if there is a file to lose.
    if output.exists() and _is_among(output, files_read_by_own_clips(snapshot)):
        raise InputError(f"A clip of your own is made from {output}. Give -o another name.")


def refuse_name_of_clip(output: Path, request: Request) -> None:
    """Refuses a name that the build is about to give to one of a clip's files."""
    destination = real_path(output)
    if destination.parent == real_path(request.out):
        from costbowl.core.lessons.catalogue import entries_of  # Slow, and seldom needed.

        clips = entries_of(request.snapshot.settings, request.only or ())
        names = (name for clip in clips for name in file_names(clip))
        if destination.name.casefold() in map(str.casefold, names):
            raise _site_file_error(output)


@contextmanager
def writing_export(output: Path) -> Iterator[Path]:
    """Gives a temporary path whose file replaces the output, and then reports it as written."""
    with staged_file(output) as staged:
        yield staged
    print(printable(f"Wrote {output}"), file=sys.stderr)


def _lesson_files(source: Path | None, snapshot: Snapshot) -> list[Path | None]:
    """The lesson file, and the data, words, logo, font, voice and recordings that it names."""
    lesson_file, style, words = find_source(source), snapshot.style, snapshot.settings.words
    assets = [asset.path for asset in (style.logo, style.font, style.voice) if asset]
    assets += [recording.path for recording in style.edits.recordings]
    words_file = lesson_file.parent / Path(words).expanduser() if lesson_file and words else None
    return [lesson_file, snapshot.data_file, words_file, *assets]


def _is_among(output: Path, files: Iterable[Path | None]) -> bool:
    for file in filter(None, files):
        with suppress(OSError):
            if output.samefile(file):
                return True
    return False


def _site_file_error(output: Path) -> InputError:
    return InputError(f"{output} is one of the site's own files. Give -o another name.")
