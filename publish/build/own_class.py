"""Loads and runs a teacher's own clip. Only a worker does, whose process ends with the clip."""

import os
import sys
import tempfile
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any

import av

from costbowl.core.errors import CostbowlError, InputError, did_you_mean
from costbowl.publish.build.plan import Job
from costbowl.publish.build.stock_manim import config
from costbowl.scenes.base.clip import Clip

# Not the file's own name, which might be a library's too.
_MODULE = "_own_clips"


def own_class(file: Path, name: str) -> type[Clip[Any]]:
    """Runs the file, and gives its clip class of this name."""
    sys.path.insert(0, str(file.parent))
    # Cached bytecode would miss an edit of the same length within the same second.
    sys.dont_write_bytecode = True
    spec = spec_from_file_location(_MODULE, file)
    assert spec
    sys.modules[_MODULE] = module = module_from_spec(spec)
    try:
        code = compile(file.read_bytes(), file, "exec")
    except (SyntaxError, ValueError) as error:
        raise InputError(f"{file} is not valid Python: {error}. Correct it.") from None
    exec(code, vars(module))
    clips = {
        key: value
        for key, value in vars(module).items()
        if isinstance(value, type) and issubclass(value, Clip) and value is not Clip
    }
    if name not in clips:
        hint = did_you_mean(name, clips) if clips else "Derive it from Clip, or from one of ours."
        raise InputError(f'{file} has no clip "{name}". {hint}')
    return clips[name]


@contextmanager
def running_own_code(job: Job) -> Iterator[None]:
    """Sets the process up for an own clip, and reports an exception by the teacher's last line.

    For one of our clips it does nothing.
    """
    if not (file := job.entry.file):
        yield
        return
    os.chdir(job.style.folder)
    # Stock `Text` would leave its files in the lesson's folder, and read them back.
    config.media_dir = tempfile.gettempdir()
    _audit_media_files()
    try:
        yield
    except (CostbowlError, OverflowError):
        raise
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        theirs = [
            f"{frame.filename}, line {frame.lineno}"
            for frame in frames
            if Path(frame.filename).is_relative_to(file.parent)
            and "site-packages" not in frame.filename
        ]
        raise InputError(
            f"{theirs[-1] if theirs else file}: {type(error).__name__}: {error}. "
            "Correct that, or take the clip out of `clips`."
        ) from None


def _audit_media_files() -> None:
    """Makes `av.open`, by which `add_sound` reads an MP3, raise the audit event of `open`."""
    unaudited: Any = av.open

    def audited(file: object, mode: str = "r", *args: object, **options: object) -> Any:
        sys.audit("open", file, mode, os.O_WRONLY if mode == "w" else os.O_RDONLY)
        return unaudited(file, mode, *args, **options)

    av.open = audited  # type: ignore[assignment]
