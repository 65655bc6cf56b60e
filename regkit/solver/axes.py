"""The principal axes of a covariance or correlation matrix."""

import numpy as np

from regkit.solver.exact import Array


def principal_axes(matrix: Array) -> tuple[Array, Array]:
    """Variances from the largest down, and their axes as columns.

    An axis has no sign of its own. Its first loading of any size is made positive, so that the
    result does not depend on the LAPACK build.
    """
    variances, axes = np.linalg.eigh(matrix)
    variances, axes = variances[::-1], axes[:, ::-1]
    leading = axes[(np.abs(axes) > 1e-8).argmax(axis=0), np.arange(len(axes))]
    return np.maximum(variances, 0.0), axes * np.sign(leading)
