"""Read lists, arrays and tables as numbers, or say what is wrong with them."""

from typing import TYPE_CHECKING, NamedTuple, Self, TypeGuard

import numpy as np

if TYPE_CHECKING:
    import pandas as pd

EPSILON = float(np.finfo(float).eps)


class Table(NamedTuple):
    """Numbers in rows and columns. ``values`` may be the caller's own array."""

    values: np.ndarray
    names: list[str]
    named: bool  # whether the names are the caller's, and not made up here
    labels: "pd.Index | None"  # of the rows
    precision: np.ndarray  # the relative rounding error of each column, as it came

    def take(self, rows: np.ndarray) -> Self:
        """Return some of the rows, without their labels."""
        return self._replace(values=self.values[rows], labels=None)

    def place(self, row: int, column: int = 0) -> str:
        """Say where an entry is: by its row's label, or else its position from 0."""
        label = row if self.labels is None else self.labels.tolist()[row]
        return f"Row {label!r} of {self.names[column]!r}"

    def refuse_gaps(self) -> None:
        """Raise an error at the first entry that is missing or infinite."""
        finite = np.isfinite(self.values)
        if finite.all():
            return
        row, column = divmod(int(finite.argmin()), len(self.names))
        fault = "infinite" if np.isinf(self.values[row, column]) else "missing"
        raise ValueError(
            f"{self.place(row, column)} is {fault}. Fill it in, or drop that row "
            "from all of the data (in pandas, dropna drops the rows with gaps)."
        )


class Rows(NamedTuple):
    """The data for a fit, lined up row for row."""

    x: Table
    y: Table
    weights: np.ndarray | None

    def take(self, rows: np.ndarray) -> "Rows":
        """Return some of the rows."""
        weights = None if self.weights is None else self.weights[rows]
        return Rows(self.x.take(rows), self.y.take(rows), weights)

    def counts(self) -> np.ndarray | slice:
        """Return an index for the rows that count: all but those of weight 0."""
        if self.weights is None or self.weights.all():
            return slice(None)
        return self.weights > 0

    def counted(self) -> "Rows":
        """Return the rows that count."""
        counts = self.counts()
        return self if isinstance(counts, slice) else self.take(counts)


def is_pandas(data: object) -> "TypeGuard[pd.DataFrame | pd.Series]":
    """Say whether this is a DataFrame or Series, without waiting to import pandas."""
    return hasattr(data, "iloc")


def to_pandas(data: object) -> object:
    """Convert a table or column from polars, Arrow or the like. Leave the rest be."""
    if not hasattr(data, "__arrow_c_stream__") or is_pandas(data):
        return data

    import narwhals as nw
    import pandas as pd

    def convert(column: nw.Series) -> pd.Series:
        dtype = "category" if column.dtype in (nw.Categorical, nw.Enum) else None
        name = column.name or None
        return pd.Series(column.to_numpy(), dtype=dtype, name=name, copy=False)

    found = nw.from_native(data, allow_series=True, pass_through=True)
    if isinstance(found, nw.Series):
        return convert(found)
    if not isinstance(found, nw.DataFrame):  # such as one batch of an Arrow table
        found = nw.from_arrow(data, backend="pyarrow")
    columns = {name: convert(found[name]) for name in found.columns}
    return pd.DataFrame(columns, copy=False)


def read_table(data: object, role: str) -> Table:
    """Check ``data``, which messages call ``role``. A 1-D input is one column."""
    if isinstance(data, Table):
        return data
    table = _read(to_pandas(data), role, labelled=is_pandas(data))
    table.refuse_gaps()
    return table


def _read(data: object, role: str, labelled: bool) -> Table:
    """Do all that `read_table` does but look for gaps, which become NaN."""
    labels = None
    dtypes: list[np.dtype] = []
    if is_pandas(data):
        labels = data.index if labelled else None
        dtypes = data.dtypes.tolist() if data.ndim == 2 else [data.dtype]
    elif hasattr(data, "categories") and hasattr(data, "dtype"):
        dtypes = [data.dtype]
    if is_pandas(data) and _becomes_objects(dtypes):
        values = _as_array(data.to_numpy(float, na_value=np.nan), role)
    else:
        values = _as_array(data, role)
    if values.ndim < 2:
        values = values.reshape(-1, 1)
    given = _names(data, role)
    names = given or _made_up_names(values.shape[1], role)
    dtypes = dtypes or [values.dtype] * len(names)
    precision = np.array([_precision(dtype) for dtype in dtypes])
    table = Table(values, names, bool(given), labels, precision)
    if values.dtype.kind not in "biuf":
        table = table._replace(values=_as_numbers(table))
    if isinstance(data, np.ma.MaskedArray) and np.ma.is_masked(data):
        masked = np.ma.getmaskarray(data).reshape(values.shape)
        table = table._replace(values=np.where(masked, np.nan, table.values))
    for j, dtype in enumerate(dtypes):
        if dtype.kind in "iuO":
            _check_whole_numbers(names[j], dtype, table.values[:, j])
    return table


def _becomes_objects(dtypes: list[np.dtype]) -> bool:
    """Say whether NumPy would make slow Python objects of these columns of numbers."""
    kinds = {dtype.kind for dtype in dtypes}
    nullable = not all(isinstance(dtype, np.dtype) for dtype in set(dtypes))
    return kinds <= set("biuf") and (nullable or len(kinds) > 1)


def read_column(
    data: object, role: str, advice: str = "transpose it if its values lie along a row"
) -> Table:
    """Check ``data`` as :func:`read_table` does, and that it is a single column."""
    table = read_table(data, role)
    if len(table.names) != 1:
        raise ValueError(
            f"{role} must be one column, but has {len(table.names)}. "
            f"Pick one, or {advice}."
        )
    return table


def read_rows(x: object, y: object, weights: object = None) -> Rows:
    """Read x, y and any weights, with their rows lined up."""
    x, y = read_table(x, "x"), read_column(y, "y")
    if weights is None:
        x, y = line_up(x=x, y=y)
        return Rows(x, y, None)
    weights = read_column(weights, "weights")
    negative = weights.values < 0
    if negative.any():
        raise ValueError(
            f"{weights.place(int(negative.argmax()))} is negative. A weight is "
            "1 / variance: make it positive, or 0 to leave the row out."
        )
    x, y, weights = line_up(x=x, y=y, weights=weights)
    return Rows(x, y, weights.values[:, 0].astype(float))


def line_up(**tables: Table) -> list[Table]:
    """Put rows with labels in the order of the first such table. Others stay put."""
    first = next(iter(tables))
    m, n = tables[first].values.shape
    labelled = [role for role, table in tables.items() if table.labels is not None]
    for role, table in tables.items():
        if len(table.values) != m:
            sideways = n > 1 and len(table.values) == n
            hint = f" Does {first} need transposing?" if sideways else ""
            raise ValueError(
                f"{first} has {m} rows but {role} has {len(table.values)}. "
                f"Give each the same length: a row per case.{hint}"
            )
        if role in labelled[1:]:
            tables[role] = _match(table, role, tables[labelled[0]].labels, labelled[0])
    return list(tables.values())


def read_new_rows(data: object, names: list[str], by_name: bool) -> Table:
    """Read rows to predict at, leaving the caller to call `Table.refuse_gaps`.

    A flat list is one row if there are several columns.
    """
    labelled, data = is_pandas(data), to_pandas(data)
    if is_pandas(data):
        data = _select_columns(data, names, by_name)
    elif len(names) > 1 and _as_array(data, "new_x").ndim == 1:
        data = data[None] if isinstance(data, np.ndarray) else [data]
    table = _read(data, "new_x", labelled)
    if len(table.names) != len(names):
        raise ValueError(
            f"new_x has {len(table.names)} columns but the fit has {len(names)}. "
            "Give each row one value for each column of x."
        )
    return table


def _select_columns(
    data: "pd.DataFrame | pd.Series", names: list[str], by_name: bool
) -> "pd.DataFrame | pd.Series":
    """Tell a Series that is a row from one that is a column, and pick by name."""
    if data.ndim == 1:
        is_column = [str(data.name)] == names
        if not is_column and (len(names) > 1 or names[0] in data.index):
            data = data.to_frame().T
        elif data.name is not None:
            data = data.to_frame()
    if data.ndim == 1 or not by_name:
        return data
    data = data.set_axis([str(name) for name in data.columns], axis=1)
    absent = [name for name in names if name not in data.columns]
    if absent:
        raise ValueError(
            f"new_x lacks the columns {absent}. Add or rename them, or pass "
            "new_x.to_numpy() to go by position."
        )
    return data[names]


def read_new_weights(weights: object, rows: Table) -> np.ndarray:
    """Read one weight for all the new rows, or one for each."""
    table = read_column(weights, "weights")
    if (table.values <= 0).any():
        raise ValueError(
            "A new observation's weight is 1 / variance. Make it positive."
        )
    if np.ndim(np.asarray(weights)) > 0:
        _, table = line_up(new_x=rows, weights=table)
    return table.values[:, 0].astype(float)


def _as_array(data: object, role: str) -> np.ndarray:
    if hasattr(data, "toarray"):
        raise TypeError(f"{role} is a sparse matrix. Pass {role}.toarray().")
    if hasattr(data, "collect_schema"):
        raise TypeError(f"{role} is a lazy table. Pass {role}.collect().")
    try:
        values = np.asarray(data)
    except ValueError:
        raise ValueError(
            f"The rows of {role} differ in length. Even them up."
        ) from None
    if values.dtype.names:
        raise TypeError(f"{role} holds records. Pass pandas.DataFrame({role}).")
    if values.dtype.kind in "USc":  # one text or complex entry has converted them all
        values = np.asarray(data.astype(object) if is_pandas(data) else data, "O")
    if values.ndim > 2:
        raise ValueError(f"{role} has shape {values.shape}. Make it rows by columns.")
    if values.shape[:1] == (0,):
        raise ValueError(f"{role} has no rows. Check how it was read or filtered.")
    return values


def _names(data: object, role: str) -> list[str]:
    """Return the caller's own names for the columns, if there are any."""
    if is_pandas(data) and data.ndim == 2:
        names = [str(name) for name in data.columns]
        if len(set(names)) < len(names):
            twice = next(name for name in names if names.count(name) > 1)
            raise ValueError(f"{role} has two columns named {twice!r}. Rename one.")
        return names
    name = getattr(data, "name", None)
    return [str(name)] if name is not None and getattr(data, "ndim", 1) == 1 else []


def _made_up_names(count: int, role: str) -> list[str]:
    return [role] if count == 1 else [f"{role}{j + 1}" for j in range(count)]


def _precision(dtype: np.dtype) -> float:
    if dtype.kind == "f" and getattr(dtype, "itemsize", 8) < 8:
        return float(np.finfo(f"f{dtype.itemsize}").eps)
    return EPSILON / 4 if dtype.kind in "biu" else EPSILON  # rounded once at most


def _as_numbers(table: Table) -> np.ndarray:
    """Convert Python objects such as Fractions to floats, and refuse the rest."""
    import pandas as pd

    numbers = np.empty(table.values.shape)
    for j, column in enumerate(table.values.T):
        present = ~pd.isna(column)
        kind = pd.api.types.infer_dtype(column[present])
        if kind not in ("integer", "floating", "boolean", "mixed-integer-float"):
            # Blame an entry such as "12 kg" before its neighbours, such as "12".
            readable = pd.notna(pd.to_numeric(column.astype(str), errors="coerce"))
            for row in np.argsort(readable, kind="stable"):
                if present[row] and (fault := _fault(column[row])):
                    raise TypeError(f"{table.place(int(row), j)} is {fault}")
        numbers[:, j] = np.nan
        numbers[present, j] = column[present]
    return numbers


def _fault(entry: object) -> str | None:
    if isinstance(entry, str | bytes):
        return (
            f"the text {entry!r}. Remove any units and use pandas.to_numeric; for "
            "decimal commas, read_csv(decimal=','); for categories, get_dummies."
        )
    if any(word in type(entry).__name__.lower() for word in ("date", "time", "period")):
        return (
            f"a date or time, {entry}. Convert the column to a number of days: "
            "(dates - dates.min()) / pandas.Timedelta(days=1)."
        )
    if isinstance(entry, complex | np.complexfloating):
        return f"complex, {entry}. Fit the real and imaginary parts separately."
    try:
        float(entry)  # type: ignore[arg-type]
    except TypeError:
        return f"a {type(entry).__name__}. Pass numbers in a list, array or DataFrame."
    return None


def _check_whole_numbers(name: str, dtype: np.dtype, column: np.ndarray) -> None:
    if dtype.name == "category":
        raise TypeError(
            f"{name!r} holds categories. Give each its own column with get_dummies"
            "(drop_first=True), or use astype(float) if they are measurements."
        )
    # Beyond 2⁵³ floats skip integers, which matters if the column varies little.
    first = abs(float(column[0]))
    if first >= 2**53 and 0 < np.ptp(column) < 1e-7 * first:
        raise ValueError(
            f"{name!r} holds integers with more digits than a float can keep. "
            "Subtract the first value from all of them."
        )


def _match(table: Table, role: str, labels: "pd.Index", owner: str) -> Table:
    """Put the rows of ``table`` in the order of ``labels``, which are ``owner``'s."""
    own: pd.Index = table.labels
    levels = list(own.names)
    if len(set(levels)) == len(set(labels.names)) == own.nlevels == labels.nlevels > 1:
        # Levels of a MultiIndex go by name. One without a partner takes what is left.
        spare = [name for name in levels if name not in labels.names]
        order = [name if name in levels else spare.pop(0) for name in labels.names]
        own = own.reorder_levels([levels.index(name) for name in order])
    if own.equals(labels):
        return table
    if labels.is_unique and own.is_unique:
        rows = own.get_indexer(labels)
        if rows.min() >= 0:
            return table.take(rows)
        fault = f"{role} has no row labelled {labels.tolist()[rows.argmin()]!r}"
    else:
        fault = "their labels differ, and some repeat"
    raise ValueError(
        f"The rows of {owner} and {role} can't be matched: {fault}. Take both from "
        f"one table, or pass {role}.to_numpy() to pair the rows by position."
    )
