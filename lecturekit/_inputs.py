"""Read lists, arrays and pandas objects as numbers, or say what is wrong with them."""

from typing import Any, NamedTuple

import numpy as np

EPSILON = float(np.finfo(float).eps)


class Table(NamedTuple):
    """Finite numbers in rows and columns. ``values`` may be the caller's own array."""

    values: np.ndarray
    names: list[str]
    labels: Any  # pandas' row labels, or None
    precision: np.ndarray  # the relative rounding error of each column, as it came

    def take(self, rows: np.ndarray) -> "Table":
        """Return some of the rows, without their labels."""
        return self._replace(values=self.values[rows], labels=None)

    def place(self, row: int, column: int = 0) -> str:
        """Say where an entry is: by its row's label, or else its position from 0."""
        label = int(row) if self.labels is None else self.labels.tolist()[row]
        return f"Row {label!r} of {self.names[column]!r}"


def read_table(data: Any, role: str) -> Table:
    """Check ``data``, which messages call ``role``. A 1-D input is one column."""
    labels, dtypes = None, [data.dtype] if hasattr(data, "categories") else []
    if _is_pandas(data):
        labels = data.index
        dtypes = data.dtypes.tolist() if data.ndim == 2 else [data.dtype]
    kinds = {dtype.kind for dtype in dtypes}
    # Beside numbers, NumPy would turn True and False into slow Python objects.
    mixed = len(kinds) > 1 and kinds <= set("biuf")
    values = _as_array(data.to_numpy(float, na_value=np.nan) if mixed else data, role)
    values = values if values.ndim == 2 else values.reshape(-1, 1)
    names = _names(data, values.shape[1], role)
    dtypes = dtypes or [values.dtype] * len(names)
    table = Table(values, names, labels, np.array([_precision(d) for d in dtypes]))
    if values.dtype.kind not in "biuf":
        table = table._replace(values=_as_numbers(table))

    finite = np.isfinite(table.values)
    if np.ma.is_masked(data):
        finite &= ~np.ma.getmaskarray(data).reshape(finite.shape)
    if not finite.all():
        row, column = divmod(int(finite.argmin()), len(names))
        fault = "infinite" if np.isinf(table.values[row, column]) else "missing"
        raise ValueError(
            f"{table.place(row, column)} is {fault}. Fill it in, or drop that row "
            "from all of the data (in pandas, dropna drops the rows with gaps)."
        )
    for j, dtype in enumerate(dtypes):
        if dtype.kind in "iuO":
            _check_whole_numbers(names[j], dtype, table.values[:, j])
    return table


def read_column(data: Any, role: str) -> Table:
    """Check ``data`` as :func:`read_table` does, and that it is a single column."""
    table = read_table(data, role)
    if len(table.names) != 1:
        raise ValueError(
            f"{role} must be one column, but has {len(table.names)}. Pick one, "
            "or transpose it if its values lie along a row."
        )
    return table


def read_rows(x: Any, y: Any, weights: Any = None) -> tuple[Table, Table, Any]:
    """Read x, y and the weights (an array, or None), with their rows lined up."""
    x, y = read_table(x, "x"), read_column(y, "y")
    if weights is None:
        x, y = line_up(x=x, y=y)
        return x, y, None
    weights = read_column(weights, "weights")
    if (negative := weights.values < 0).any():
        raise ValueError(
            f"{weights.place(negative.argmax())} is negative. A weight is "
            "1 / variance: make it positive, or 0 to leave the row out."
        )
    x, y, weights = line_up(x=x, y=y, weights=weights)
    return x, y, weights.values[:, 0].astype(float)


def line_up(**tables: Table) -> list[Table]:
    """Put rows with labels in the order of the first such table. Others stay put."""
    first = next(iter(tables))
    m, n = tables[first].values.shape
    labelled = [role for role, table in tables.items() if table.labels is not None]
    for role, table in tables.items():
        if len(table.values) != m:
            hint = f" Does {first} need transposing?" * (len(table.values) == n > 1)
            raise ValueError(
                f"{first} has {m} rows but {role} has {len(table.values)}. "
                f"Give each the same length: a row per case.{hint}"
            )
        if role in labelled[1:]:
            tables[role] = _match(table, role, tables[labelled[0]].labels, labelled[0])
    return list(tables.values())


def read_new_rows(data: Any, names: list[str], by_name: bool) -> Table:
    """Read rows to predict at. A flat list is one row if there are several columns."""
    if _is_pandas(data):
        is_column = data.ndim == 1 and [str(data.name)] == names
        if data.ndim == 1 and not is_column and (names[1:] or names[0] in data.index):
            data = data.to_frame().T
        if data.ndim == 2 and by_name:
            data = data.set_axis([str(name) for name in data.columns], axis=1)
            absent = [name for name in names if name not in data.columns]
            if absent and names != ["x"]:  # "x" may be only our name for a Series
                raise ValueError(f"new_x lacks the columns {absent}. Add or rename.")
            data = data if absent else data[names]
    elif len(names) > 1 and _as_array(data, "new_x").ndim == 1:
        data = np.ma.atleast_2d(data)
    table = read_table(data, "new_x")
    if len(table.names) != len(names):
        raise ValueError(
            f"new_x has {len(table.names)} columns but the fit has {len(names)}. "
            "Give each row one value for each column of x."
        )
    return table


def _is_pandas(data: Any) -> bool:
    return hasattr(data, "iloc")  # isinstance would mean importing pandas for a list


def _as_array(data: Any, role: str) -> np.ndarray:
    if hasattr(data, "toarray"):
        raise TypeError(f"{role} is a sparse matrix. Pass {role}.toarray().")
    try:
        values = np.asarray(data)
    except ValueError:
        raise ValueError(
            f"The rows of {role} differ in length. Even them up."
        ) from None
    if values.dtype.names:
        raise TypeError(f"{role} holds records. Pass pandas.DataFrame({role}).")
    if values.dtype.kind in "USc":  # one text or complex entry has converted them all
        values = np.asarray(data.astype(object) if _is_pandas(data) else data, "O")
    if values.ndim > 2:
        raise ValueError(f"{role} has shape {values.shape}. Make it rows by columns.")
    if values.shape[:1] == (0,):
        raise ValueError(f"{role} has no rows. Check how it was read or filtered.")
    return values


def _names(data: Any, count: int, role: str) -> list[str]:
    if hasattr(data, "columns"):
        names = [str(name) for name in data.columns]
        if len(set(names)) < count:
            twice = next(name for name in names if names.count(name) > 1)
            raise ValueError(f"{role} has two columns named {twice!r}. Rename one.")
        return names
    if count == 1:
        name = getattr(data, "name", None)
        return [role if name is None else str(name)]
    return [f"{role}{j + 1}" for j in range(count)]


def _precision(dtype: Any) -> float:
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
                    raise TypeError(f"{table.place(row, j)} is {fault}")
        numbers[:, j] = np.nan
        numbers[present, j] = column[present]
    return numbers


def _fault(entry: Any) -> str | None:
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
        float(entry)
    except TypeError:
        return f"a {type(entry).__name__}. Pass numbers in a list, array or DataFrame."
    return None


def _check_whole_numbers(name: str, dtype: Any, column: np.ndarray) -> None:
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


def _match(table: Table, role: str, labels: Any, owner: str) -> Table:
    if table.labels.equals(labels):
        return table
    if labels.is_unique and table.labels.is_unique:
        rows = table.labels.get_indexer(labels)
        if rows.min() >= 0:
            return table.take(rows)
        fault = f"{role} has no row labelled {labels.tolist()[rows.argmin()]!r}"
    else:
        fault = "their labels differ, and some repeat"
    raise ValueError(
        f"The rows of {owner} and {role} can't be matched: {fault}. Take both from "
        f"one table, or pass {role}.to_numpy() to pair the rows by position."
    )
