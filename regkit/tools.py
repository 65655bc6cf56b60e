"""statsmodels' helper for the array interface."""

from typing import Any

import numpy as np
import pandas as pd

from regkit.design.arrays import array_language, as_frame, is_constant, is_pandas
from regkit.errors import RegkitError, check_choice, known_arguments
from regkit.messages import fitting as says


@known_arguments
def add_constant(data: Any, prepend: bool = True, has_constant: str = "skip") -> Any:
    """Add a column of ones, named ``const``, unless there is one.

    Only a column of ones counts as the constant, and in a single row only if it is named so.
    Rows to predict for may happen to agree in any other column.

    Parameters
    ----------
    prepend
        Whether the column goes first, rather than last.
    has_constant
        What to do if there is one: "skip", "add" or "raise".

    Examples
    --------
    >>> add_constant([[3, 4]])
    array([[1., 3., 4.]])
    """
    lang = array_language(data)
    check_choice(lang, "has_constant", has_constant, ("skip", "add", "raise"))
    frame = as_frame(data, "data", lang)
    for name, column in frame.items() if has_constant != "add" and len(frame) else ():
        if _is_ones(column) and (len(frame) > 1 or name in ("const", "Intercept")):
            if has_constant == "raise":
                raise RegkitError(says.HAS_CONSTANT(lang, name=name))
            return frame.copy(deep=False) if is_pandas(data) else frame.to_numpy(copy=True)
    ones = pd.Series(1.0, frame.index, name="const")
    if is_pandas(data):
        return pd.concat([ones, frame] if prepend else [frame, ones], axis=1)
    lines = [ones.to_numpy(), frame.to_numpy().T]
    return np.vstack(lines if prepend else lines[::-1]).T


def _is_ones(column: pd.Series) -> bool:
    return (
        column.iloc[:1].eq(1).fillna(False).all()
        and not column.hasnans
        and is_constant(column.to_numpy())
    )
