"""Runs a teacher's own file. Only a worker does, in a process that ends with its clip."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any

from costbowl.core.errors import CostbowlError, InputError, did_you_mean
from costbowl.publish.build import stock_manim  # noqa: F401 (it must import Manim first)
from costbowl.scenes.base.clip import Clip

# Not the file's own name, which might be a library's too.
_MODULE = "_own_clips"


def own_class(file: Path, name: str) -> type[Clip[Any]]:
    sys.path.insert(0, str(file.parent))
    # Cached bytecode would miss an edit of the same length within the same second.
    sys.dont_write_bytecode = True
    spec = spec_from_file_location(_MODULE, file)
    assert spec and spec.loader
    sys.modules[_MODULE] = module = module_from_spec(spec)
    spec.loader.exec_module(module)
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
def blaming(file: Path | None) -> Iterator[None]:
    """An exception in a teacher's clip is told with the last line of theirs that led to it."""
    try:
        yield
    except (CostbowlError, OverflowError):
        raise
    except (Exception, SystemExit) as error:
        if file is None:
            raise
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
