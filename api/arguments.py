"""Converts Python arguments to lesson keys, and the command's messages to Python's terms."""

import os
import re
import shlex
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from numbers import Integral, Real
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field, PositiveInt, ValidationError

from costbowl.core.errors import CostbowlError, InputError
from costbowl.core.lessons.lesson import inputs_of, is_lesson_file, settings_and_style, settings_of
from costbowl.publish.quality import Quality
from costbowl.publish.snapshot import Snapshot

_OPTION = r"(?<= )--(x2|x|y|sheet|decimal|encoding|where|lines|only|out|jobs)\b(?: (?=[\d\"]))?"
_LINES = r"(?<= )--lines (\d(?:[-\d]|,(?=\d))*)"
_MISSING = r"""(?: --missing=(?:'[^']*'|"'"|[^\s;'])+)+"""
_AXES = "x", "y", "x2"
_FILE_NAME = r"(?i).*\.(?:ttf|otf|ttc|otc|onnx|py:\w+)"


def read_arguments(source: object, keys: Mapping[str, object]) -> Snapshot:
    """Reads a lesson from `Lesson`'s arguments. The keys replace a lesson file's own."""
    keys = {key: value for key, value in keys.items() if value is not None}
    if any(_is_column(keys.get(axis)) for axis in _AXES):
        keys = _with_columns_as_data(source, keys)
    path = Path(source).expanduser() if isinstance(source, str | os.PathLike) else None
    if source is not ... and not is_lesson_file(path):
        if "data" in keys:
            raise InputError("The data is given twice. Leave out data=.")
        if not path:
            keys["data"] = source
    data = keys.pop("data", ...)
    if isinstance(data, str | os.PathLike):
        keys["data"], data = data, ...
    plain = {key: _from_here(key, _as_toml(value)) for key, value in keys.items()}
    if isinstance(plain.get("where"), dict):
        from costbowl.core.reading.formats.values import cell_of

        plain["where"] = {
            name: value if isinstance(value, str | list | dict) else str(cell_of(value))
            for name, value in plain["where"].items()
        }
    if data is ...:
        return Snapshot(*inputs_of(path, plain))
    from costbowl.core.reading.formats.frame import read_frame

    if for_files := sorted(plain.keys() & {"sheet", "encoding"}):
        raise InputError(f"A table has no {for_files[0]}. Leave out {for_files[0]}=.")
    settings, style = settings_and_style(settings_of(path, plain), path)
    table = read_frame(data, settings.read_options())
    return Snapshot(settings, style, table)


def _is_column(value: object) -> bool:
    is_sequence = hasattr(value, "__len__") and getattr(value, "ndim", 1) > 0
    return is_sequence and not isinstance(value, str | bytes)


def _with_columns_as_data(source: object, keys: dict[str, object]) -> dict[str, object]:
    """The keys with `x`, `y` and any `x2`, which hold values and not names, made into a table."""
    columns = {axis: keys.get(axis) for axis in _AXES if axis != "x2" or axis in keys}
    names = {axis: getattr(column, "name", None) or axis for axis, column in columns.items()}
    is_lesson = isinstance(source, str | os.PathLike) and is_lesson_file(Path(source))
    if "data" in keys or not (source is ... or is_lesson):
        example = ", ".join(
            f"{axis}={names[axis]!r}" for axis, column in columns.items() if _is_column(column)
        )
        raise InputError(
            f"With a table or a file, x and y are its columns' names, as in {example}. "
            "To give the values themselves, write Lesson(x=xs, y=ys)."
        )
    if not all(map(_is_column, columns.values())):
        which, x2 = ("all three", ", x2=[4, 4]") if "x2" in keys else ("both", "")
        raise InputError(
            f"Give the values of {which} columns, as in Lesson(x=[1, 2], y=[3, 5]{x2})."
        )
    folded = {axis: str(name).casefold() for axis, name in names.items()}
    if folded["x"] == folded["y"]:
        names |= {"x": "x", "y": "y"}
    if folded.get("x2", "") in (str(names[axis]).casefold() for axis in "xy"):
        names["x2"] = f"{names['x2']} 2"
    data = {names[axis]: column for axis, column in columns.items()}
    return {**keys, "data": data, **{axis: str(name) for axis, name in names.items()}}


def _as_toml(value: Any) -> Any:
    """Converts a Python or numpy value to what a lesson file would hold."""
    if isinstance(value, bool | bytes):
        return value
    if isinstance(value, str | os.PathLike):
        return os.fspath(value)
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Real):
        # A numpy float32 has a shortest decimal of its own, which `float` would lose.
        return Decimal(str(value if hasattr(value, "dtype") else float(value)).removesuffix(".0"))
    if isinstance(value, Mapping):
        return {str(key): _as_toml(each) for key, each in value.items()}
    if getattr(value, "shape", None) == () and value.dtype.kind not in "Mm":
        return _as_toml(value.item())
    return list(map(_as_toml, value)) if isinstance(value, Iterable) else value


def _from_here(key: str, value: Any) -> Any:
    """Makes a path absolute, from the current folder and not from the lesson file's."""
    if key == "clips" and isinstance(value, list):
        return [_from_here(key, each) for each in value]
    if isinstance(value, str) and (
        key in ("data", "words", "logo", "recordings")
        or (key in ("font", "voice", "clips") and re.fullmatch(_FILE_NAME, value))
    ):
        return str(Path(value).expanduser().absolute())
    return value


class Options(BaseModel):
    """The arguments of `clip`, `build` and `quiz` that are no keys of a lesson."""

    quality: Quality | None = None
    only: list[str] = Field(default=[], min_length=1)
    jobs: PositiveInt | None = None
    variants: PositiveInt = 1


def checked_options(**options: object) -> Options:
    """Validates the options, or raises an error that names the argument."""
    try:
        return Options.model_validate(options)
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(f"{fault['loc'][0]}={fault['input']!r}: {fault['msg']}.") from None


def in_python_terms(message: str) -> str:
    """The message with the command's options written as arguments."""
    message = re.sub(_LINES, r'lines="\1"', re.sub(_MISSING, _as_missing, message))
    return re.sub(_OPTION, r"\1=", message)


def _as_missing(found: re.Match[str]) -> str:
    codes = [option.removeprefix("--missing=") for option in shlex.split(found[0])]
    written = [code if re.fullmatch(r"-?[1-9]\d*(\.\d+)?", code) else repr(code) for code in codes]
    return f" missing=[{', '.join(written)}]"


@contextmanager
def python_errors() -> Iterator[None]:
    """Rewrites the message of any error of ours to name arguments, not options."""
    try:
        yield
    except CostbowlError as error:
        raise type(error)(in_python_terms(str(error))) from None
