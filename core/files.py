"""Replacing a file so that, whatever happens, it is the old one or the new one, whole."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from costbowl.core.errors import OutputError

_WORKSHOP = ".costbowl-tmp-"
_IN_USE, _ABANDONED = "in-use", "abandoned"


@contextmanager
def writing_to(place: Path) -> Iterator[None]:
    """Turns a full disk or a closed folder into a message."""
    try:
        yield
    except OSError as error:
        # Windows gives the same error for a file that another program has open.
        cure = (
            "Close any program that has it open, such as a video player, or check its permissions."
            if isinstance(error, PermissionError)
            else "Free some space, or choose another folder."
        )
        raise OutputError(
            f"Cannot write to {place}: {error.strerror or error}. The earlier files are unchanged. "
            + cure
        ) from None


@contextmanager
def workshop(folder: Path) -> Iterator[Path]:
    """A private folder inside this one, for files that are not finished yet.

    It is locked while in use. The system frees a dead process's locks, which is how the next run
    tells leftovers from another process's work.
    """
    with ExitStack() as cleanup:
        with writing_to(folder):
            folder.mkdir(parents=True, exist_ok=True)
            clear_leftovers(folder)
            while True:
                # Another process may clear the new folder before it is locked.
                with suppress(FileNotFoundError, Timeout):
                    private = folder / (_WORKSHOP + secrets.token_hex(8))
                    # On Windows, files would carry mkdtemp's owner-only access out with them.
                    private.mkdir()
                    cleanup.callback(shutil.rmtree, private, ignore_errors=True)
                    cleanup.enter_context(FileLock(private / _IN_USE, timeout=0))
                    if not (private / _ABANDONED).exists() and (private / _IN_USE).exists():
                        break
        yield private


def clear_leftovers(folder: Path) -> None:
    for private in folder.glob(f"{_WORKSHOP}*"):
        lock, mark = private / _IN_USE, private / _ABANDONED
        with suppress(Timeout, OSError):
            with FileLock(lock, timeout=0):
                for path in set(private.iterdir()) - {lock, mark}:
                    (shutil.rmtree if path.is_dir() else os.unlink)(path)
                mark.touch()
            # Windows deletes no open file, so the lock goes once it is closed. Till it has gone,
            # the mark turns away a process that has only just made this folder.
            lock.unlink(missing_ok=True)
            mark.unlink()
            private.rmdir()


def publish(finished: Path, target: Path) -> None:
    """Moves a finished file of a workshop into place, in one step."""
    with writing_to(target):
        with finished.open("rb+") as file:
            os.fsync(file.fileno())
        target.parent.mkdir(parents=True, exist_ok=True)
        finished.replace(target)


def write_whole(target: Path, content: bytes) -> None:
    with workshop(target.parent) as private:
        with writing_to(target):
            (private / "file").write_bytes(content)
        publish(private / "file", target)
