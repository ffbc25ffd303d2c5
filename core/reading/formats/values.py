"""Converts Python, numpy, pandas and polars values to the cells that a file would hold."""

import re
from decimal import Decimal
from math import isfinite
from typing import Any

import numpy as np

from costbowl.core.reading.cells.numerals import MISSING, Native, as_text, duration_text

# `to_list` would widen these, and 0.1 would become 0.10000000149011612.
_NARROW_FLOATS = re.compile(r"(?i)^(?:sparse\[)?float(?:16|32)|^(?:half)?float\[")
# It would cut these to microseconds.
_POLARS_DURATIONS = "Duration("


def values_of(column: Any) -> "np.ndarray[Any, Any] | list[object]":
    """A column as something that slices by position, with no digit lost or made up."""
    dtype = getattr(column, "dtype", None)
    stored = getattr(dtype, "categories", None)
    stored = stored.dtype if stored is not None and hasattr(stored, "dtype") else dtype
    lossy = _NARROW_FLOATS.search(str(stored)) or str(dtype).startswith(_POLARS_DURATIONS)
    if isinstance(dtype, np.dtype) or lossy:
        array: np.ndarray[Any, Any] = np.asanyarray(column)
        return array
    return list(column.to_list() if hasattr(column, "to_list") else column)


def cells_of(values: Any, number: type[str] = Native) -> list[str]:
    """Converts a column's values to cells.

    With `str` for numbers it is much quicker, but a decimal mark would then apply to them.
    """
    if isinstance(values, np.ndarray):
        if values.dtype.kind == "f" and values.itemsize != 8:
            return [
                number(text.removesuffix(".0")) if text and text[-1] <= "9" else MISSING
                for text in values.astype(str).tolist()
            ]
        if values.dtype.kind == "m" and np.datetime_data(values.dtype)[0] == "ns":
            return [MISSING if each is None else duration_text(each) for each in values.tolist()]
        if values.dtype.kind in "Mm":
            values = values.astype(f"{values.dtype.kind}8[us]")
        values = values.tolist()
    # Most columns are plain numbers, and a call for each would double the time.
    return [
        number(repr(value).removesuffix(".0"))
        if type(value) is int or (type(value) is float and isfinite(value))
        else cell_of(value)
        for value in values
    ]


def cell_of(value: object) -> str:
    """Converts one value to a cell. A float is its shortest decimal, so 0.1 is exactly a tenth."""
    if isinstance(value, np.datetime64 | np.timedelta64):
        return cells_of(np.array([value]))[0]
    if type(value) is int or isinstance(value, float | Decimal | np.floating | np.integer):
        return _number(str(value).lower())
    if value is None or value is np.ma.masked:
        return MISSING
    text = as_text(value).removesuffix("T00:00:00")
    return MISSING if text in ("", "NaT") else text


def _number(text: str) -> str:
    return Native(text.removesuffix(".0")) if text[-1].isdigit() else MISSING
