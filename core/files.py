"""Atomic file replacement: whatever happens, a file is the old one or the new one, whole."""

import errno
import os
import secrets
import shutil
import stat
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from costbowl.core.errors import OutputError

_STAGING_PREFIX = ".costbowl-tmp-"
_IN_USE, _ABANDONED = "in-use", "abandoned"


@contextmanager
def writing_to(place: Path) -> Iterator[None]:
    """Turns an OSError in the block, such as a full disk, into an OutputError about this path."""
    try:
        yield
    except OSError as error:
        raise OutputError(
            f"Cannot write to {place}: {error.strerror or error}. The earlier files are unchanged. "
            + _cure_for(error)
        ) from None


def _cure_for(error: OSError) -> str:
    """A sentence that tells the user what to do about this failure to write a file."""
    if isinstance(error, PermissionError):
        # Windows gives the same error for a file that another program has open.
        return (
            "Close any program that has it open, such as a video player, or check its permissions."
        )
    if error.errno == errno.ELOOP:
        return "A symbolic link in its path leads back to itself. Remove it, or use another name."
    if error.errno in (errno.EEXIST, errno.ENOTDIR, errno.EISDIR, errno.ENAMETOOLONG):
        return "Check the path, or use another name."
    return "Free some space, or choose another folder."


def real_path(path: Path) -> Path:
    """The absolute path with symbolic links followed. Unlike `resolve`, a loop raises nothing."""
    return Path(os.path.realpath(path))


def write_atomically(target: Path, content: bytes) -> None:
    """Replaces the target with these bytes, or creates it."""
    with staged_file(target) as staged:
        staged.write_bytes(content)


@contextmanager
def staged_file(target: Path) -> Iterator[Path]:
    """Gives a temporary path, whose file replaces the target if the block succeeds.

    It has the target's ending, in lower case, and a folder to itself. Write it with Python's own
    file methods: given a file, Cairo and Pillow's JPEG encoder overlook a write that falls short.
    """
    destination = destination_of(target)
    with staging_folder(destination.parent) as folder:
        staged = folder.absolute() / f"staged{target.suffix.lower()}"
        with writing_to(target):
            yield staged
            _rename_over(staged, destination)


def replace_file(finished: Path, target: Path) -> None:
    """Moves a finished file from a staging folder to the target, in one step.

    An existing target keeps its mode. A symbolic link stays, and the file it leads to is replaced.
    """
    with writing_to(target):
        if target.is_symlink():
            # It may lead to another disk, which a rename cannot reach.
            with staged_file(target) as staged:
                shutil.copyfile(finished, staged)
        else:
            _rename_over(finished, destination_of(target))


def destination_of(target: Path) -> Path:
    """The file that a write to the target replaces. Refuses a link loop, a folder or a device."""
    with writing_to(target):
        with suppress(FileNotFoundError):
            if not stat.S_ISREG(target.stat().st_mode):
                raise OSError(errno.EEXIST, "It is not a regular file")
        return real_path(target) if target.is_symlink() else target


def _rename_over(finished: Path, destination: Path) -> None:
    with finished.open("rb+") as file:
        os.fsync(file.fileno())
    with suppress(FileNotFoundError):
        mode = stat.S_IMODE(destination.stat().st_mode)
        # A disk that has no modes, such as a FAT stick, may refuse to set one.
        if mode != stat.S_IMODE(finished.stat().st_mode):
            finished.chmod(mode)
    destination.parent.mkdir(parents=True, exist_ok=True)
    finished.replace(destination)


@contextmanager
def staging_folder(folder: Path) -> Iterator[Path]:
    """Gives a temporary folder inside this one, for files that are not finished yet.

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
                    staging = folder / (_STAGING_PREFIX + secrets.token_hex(8))
                    # On Windows, files would carry mkdtemp's owner-only access out with them.
                    staging.mkdir()
                    cleanup.callback(shutil.rmtree, staging, ignore_errors=True)
                    cleanup.enter_context(FileLock(staging / _IN_USE, timeout=0))
                    if not (staging / _ABANDONED).exists() and (staging / _IN_USE).exists():
                        break
        yield staging


def clear_leftovers(folder: Path) -> None:
    """Deletes the staging folders that dead processes left in this folder."""
    for staging in folder.glob(f"{_STAGING_PREFIX}*"):
        lock, mark = staging / _IN_USE, staging / _ABANDONED
        with suppress(Timeout, OSError):
            with FileLock(lock, timeout=0):
                for path in set(staging.iterdir()) - {lock, mark}:
                    (shutil.rmtree if path.is_dir() else os.unlink)(path)
                mark.touch()
            # Windows deletes no open file, so the lock goes once it is closed. Till it has gone,
            # the mark turns away a process that has only just made this folder.
            lock.unlink(missing_ok=True)
            mark.unlink()
            staging.rmdir()
