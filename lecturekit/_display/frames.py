"""DataFrames whose row labels show as written."""

import numpy as np
import pandas as pd

from lecturekit._display import without_maths


class LiteralFrame(pd.DataFrame):
    """A DataFrame in which a notebook won't typeset what lies between dollar signs."""

    @property
    def _constructor(self) -> type:  # so that round, loc and the rest return one too
        return LiteralFrame

    def _repr_html_(self) -> str | None:
        html = super()._repr_html_()
        return html and without_maths(html)


def data_frame(
    columns: dict[str, np.ndarray], labels: pd.Index | list[str] | None
) -> pd.DataFrame:
    """Return an ordinary DataFrame, unless a label that it may show needs more."""
    frame = pd.DataFrame(columns, labels)
    dollars = frame.index.dtype.kind == "O" and "$" in str(frame.index.tolist())
    return LiteralFrame(frame) if dollars else frame
