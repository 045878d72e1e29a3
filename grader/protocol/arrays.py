"""NumPy's arrays and pandas' series and frames, as records that need neither library."""

import datetime
import importlib
import math
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

_USUAL_DTYPES = ("int64", "float64", "complex128", "bool", "object", "str")
"""What the libraries work out from the values, so that it need not be shown."""
Show = Callable[[object], str]


@dataclass(frozen=True)
class Array:
    data: list[Any]
    """As `tolist` gives it."""
    shape: list[int]
    dtype: str

    def compared(self) -> tuple[list[Any], list[Any]]:
        """What has to match: the outline, and the rows."""
        return self.shape, self.data

    def plain(self) -> Any:
        return self.data

    def real(self) -> Any:
        return importlib.import_module("numpy").array(self.data, self.dtype).reshape(self.shape)

    def show(self, show: Show) -> str:
        if 0 in self.shape[:-1]:  # Empty lists would not give this shape.
            return f"np.zeros({show(tuple(self.shape))})"
        return f"np.array({show(self.data)}{_dtype_keyword(self.dtype)})"

    def __bool__(self) -> bool:
        return bool(self.data[0]) if len(self.data) == 1 else bool(self.data)


@dataclass(frozen=True)
class Series:
    data: list[Any]
    index: list[Any]
    name: Any
    dtype: str

    def compared(self) -> tuple[list[Any], list[Any]]:
        return [], list(zip(self.index, self.data, strict=True))

    def plain(self) -> Any:
        return {"index": self.index, "data": self.data, "name": self.name}

    def real(self) -> Any:
        series = importlib.import_module("pandas").Series
        return series(self.data, _index(self.index), self.dtype, self.name)

    def show(self, show: Show) -> str:
        name = "" if self.name is None else f", name={show(self.name)}"
        keywords = _index_keyword(self.index, show) + name + _dtype_keyword(self.dtype)
        return f"pd.Series({show(self.data)}{keywords})"


@dataclass(frozen=True)
class DataFrame:
    data: list[list[Any]]
    """Row by row."""
    index: list[Any]
    columns: list[Any]
    dtypes: list[str]

    def compared(self) -> tuple[list[Any], list[Any]]:
        return self.columns, list(zip(self.index, self.data, strict=True))

    def plain(self) -> Any:
        return {"index": self.index, "columns": self.columns, "data": self.data}

    def _by_column(self) -> list[list[Any]]:
        return [[row[place] for row in self.data] for place in range(len(self.columns))]

    def real(self) -> Any:
        pandas, index = importlib.import_module("pandas"), _index(self.index)
        pairs = zip(self._by_column(), self.dtypes, strict=True)
        columns = [pandas.Series(cells, dtype=dtype) for cells, dtype in pairs]
        frame = pandas.DataFrame(dict(enumerate(columns)), index=range(len(index)))
        return frame.set_axis(index).set_axis(_index(self.columns), axis=1)

    def show(self, show: Show) -> str:
        index, names = _index_keyword(self.index, show), list(map(show, self.columns))
        if len(set(names)) < len(names):
            return f"pd.DataFrame({show(self.data)}, columns={show(self.columns)}{index})"
        pairs = zip(names, self._by_column(), strict=True)
        columns = ", ".join(f"{name}: {show(cells)}" for name, cells in pairs)
        return f"pd.DataFrame({{{columns}}}{index})"


Record = Array | Series | DataFrame


def _counts_from_zero(labels: list[Any]) -> bool:
    return all(type(label) is int and label == place for place, label in enumerate(labels))


def _index(labels: list[Any]) -> Any:
    pandas = importlib.import_module("pandas")
    return pandas.RangeIndex(len(labels)) if _counts_from_zero(labels) else pandas.Index(labels)


def _index_keyword(labels: list[Any], show: Show) -> str:
    return "" if _counts_from_zero(labels) else f", index={show(labels)}"


def _dtype_keyword(dtype: str) -> str:
    return "" if dtype in _USUAL_DTYPES or dtype.startswith("<U") else f", dtype={dtype!r}"


def _cells(column: Any) -> list[Any]:
    """List the values of an array or a table's column.

    Pandas' several marks for a missing value become NaN, and its dates and bins become text.
    """
    pandas = sys.modules["pandas"]
    as_text = (datetime.date, datetime.time, datetime.timedelta, pandas.Period, pandas.Interval)

    def cell(item: Any) -> Any:
        if item is None or item is pandas.NA or item is pandas.NaT:
            return math.nan
        if type(item) is tuple:  # A label of several levels.
            return tuple(map(cell, item))
        return str(item) if isinstance(item, as_text) else item

    return [cell(item) for item in column.tolist()]


def is_real(item: object) -> bool:
    """Whether it is one of the libraries' own objects that has a record here."""
    numpy, pandas = sys.modules.get("numpy"), sys.modules.get("pandas")
    if isinstance(item, getattr(numpy, "ndarray", ())):
        return True
    # Another thread may be half-way through importing pandas, so only its own objects look at it.
    homes = (str(kind.__module__).partition(".")[0] for kind in type(item).__mro__)
    if pandas is None or not hasattr(pandas, "DataFrame") or "pandas" not in homes:
        return False
    extension = pandas.api.extensions.ExtensionArray
    return isinstance(item, pandas.DataFrame | pandas.Series | pandas.Index | extension)


def from_real(item: Any) -> Any:
    """Make the record of a real array or table. One of no dimensions is just its value."""
    if isinstance(item, sys.modules["numpy"].ndarray):
        data = (item.astype(str) if item.dtype.kind in "mM" else item).tolist()
        return Array(data, list(item.shape), str(item.dtype)) if item.shape else data
    pandas = sys.modules["pandas"]
    if isinstance(item, pandas.Series):
        return Series(_cells(item), _cells(item.index), _name(item.name), str(item.dtype))
    if isinstance(item, pandas.DataFrame):
        columns = [_cells(column) for _, column in item.items()]
        rows = [[column[place] for column in columns] for place in range(len(item))]
        return DataFrame(rows, _cells(item.index), _cells(item.columns), [*map(str, item.dtypes)])
    return Array(_cells(item), [len(item)], "object")  # As from `df.columns` or `unique()`.


def _name(name: object) -> object:
    return name if name is None or isinstance(name, str | int) else str(name)


def from_fields(kind: str, fields: list[Any]) -> Record:
    """Make a record from the fields of a reply.

    Raises ValueError unless the fields fit together, since a student's process sent them.
    """
    match kind, fields:
        case "Array", [list(data), list(shape), str(dtype)]:
            if all(type(length) is int for length in shape):
                return Array(data, shape, dtype)
        case "Series", [list(data), list(index), name, str(dtype)]:
            if len(data) == len(index):
                return Series(data, index, name, dtype)
        case "DataFrame", [list(rows), list(index), list(columns), list(dtypes)]:
            even = all(type(row) is list and len(row) == len(columns) for row in rows)
            if even and len(rows) == len(index):
                return DataFrame(rows, index, columns, dtypes)
    raise ValueError("malformed array")
