"""p-values adjusted for the number of tests."""

import numpy as np

from regkit.solver import Array

METHODS = ("bonf", "bonferroni", "sidak", "holm", "fdr_bh", "fdr_by")


def adjusted(p_values: Array, method: str) -> Array:
    """As in R, a NaN is no test, and is not counted."""
    count = np.count_nonzero(~np.isnan(p_values))
    if method in ("bonf", "bonferroni"):
        return np.minimum(count * p_values, 1.0)
    if method == "sidak":
        with np.errstate(divide="ignore"):
            return -np.expm1(count * np.log1p(-p_values))
    rising, ranks = np.argsort(p_values)[:count], np.arange(1, count + 1)
    if method == "holm":
        stepped = np.maximum.accumulate(p_values[rising] * ranks[::-1])
    else:
        dependence = (1 / ranks).sum() if method == "fdr_by" else 1.0
        stepped = np.minimum.accumulate((p_values[rising] * count * dependence / ranks)[::-1])[::-1]
    result = np.full(len(p_values), np.nan)
    result[rising] = np.minimum(stepped, 1.0)
    return result
