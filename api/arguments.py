"""Python's values as a lesson file would have them, and the command's messages as Python would."""

import os
import re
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

_OPTION = r"(?<= )--(x|y|sheet|decimal|encoding|where|only|out|jobs)\b(?: (?=[\d\"]))?"
_FILE_NAME = r"(?i).*\.(?:ttf|otf|ttc|otc|onnx|py:\w+)"


def read_arguments(source: object, keys: Mapping[str, object]) -> Snapshot:
    """A lesson file gives way to the keys, and its `data` may be a table."""
    keys = {key: value for key, value in keys.items() if value is not None}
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


def _as_toml(value: Any) -> Any:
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
    """A path in an argument starts from the current folder, not from the lesson file's."""
    if key == "clips" and isinstance(value, list):
        return [_from_here(key, each) for each in value]
    if isinstance(value, str) and (
        key in ("data", "words", "logo")
        or (key in ("font", "voice", "clips") and re.fullmatch(_FILE_NAME, value))
    ):
        return str(Path(value).expanduser().absolute())
    return value


class Options(BaseModel):
    quality: Quality | None = None
    only: list[str] = Field(default=[], min_length=1)
    jobs: PositiveInt | None = None


def checked_options(**options: object) -> Options:
    try:
        return Options.model_validate(options)
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(f"{fault['loc'][0]}={fault['input']!r}: {fault['msg']}.") from None


def in_python_terms(message: str) -> str:
    return re.sub(_OPTION, r"\1=", message)


@contextmanager
def python_errors() -> Iterator[None]:
    try:
        yield
    except CostbowlError as error:
        raise type(error)(in_python_terms(str(error))) from None
