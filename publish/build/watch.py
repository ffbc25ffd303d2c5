"""`costbowl build --watch`."""

import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from watchfiles import watch

from costbowl.core.errors import CostbowlError, InputError
from costbowl.core.lessons.lesson import find_source, locate


def on_every_save(named: Path | None, build: Callable[[], object]) -> NoReturn:
    """A mistake in a saved file is reported, and the watch goes on."""
    while True:
        files = _files_of(named)
        # Folders are watched, since many editors save by replacing the file.
        folders = {path.parent for path in files if path.parent.is_dir()}
        if not folders:
            raise InputError(f"Cannot watch {find_source(named)}: its folder does not exist.")
        # The first, empty, batch comes once the watch is on, so no save during a build is missed.
        batches = watch(
            *folders, watch_filter=None, recursive=False, rust_timeout=200, yield_on_timeout=True
        )
        for count, changes in enumerate(batches):
            if count and files.isdisjoint(Path(path) for _, path in changes):
                continue
            if _files_of(named) != files:
                break
            try:
                build()
            except CostbowlError as error:
                error.report()
            print("Watching for changes. Ctrl-C stops.", file=sys.stderr, flush=True)


def _files_of(named: Path | None) -> set[Path]:
    source = find_source(named)
    paths = [source or Path("lesson.toml")]
    with suppress(InputError):
        paths.append(locate(source)[1])
    # Both a link and its target: either may be the one that is saved.
    return {each for path in paths for each in (path.parent.resolve() / path.name, path.resolve())}
