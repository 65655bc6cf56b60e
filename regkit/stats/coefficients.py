"""The figures of each coefficient."""

import numpy as np

from regkit.errors import check_alpha
from regkit.estimate import Estimate
from regkit.solver import Array, Mask
from regkit.stats.distributions import critical, ratio, two_sided
from regkit.stats.wald import inestimable


def t_values(estimate: Estimate) -> Array:
    return ratio(estimate.coefficients, estimate.standard_errors)


def p_values(estimate: Estimate) -> Array:
    return two_sided(t_values(estimate), estimate.df_tests)


def intervals(estimate: Estimate, alpha: float) -> Array:
    """A row of lower and upper confidence limits for each coefficient."""
    check_alpha(estimate.lang, alpha)
    margin = critical(alpha, estimate.df_tests) * estimate.standard_errors
    return np.column_stack([estimate.coefficients - margin, estimate.coefficients + margin])


def covariance_matrix(estimate: Estimate, normalized: bool = False) -> Array:
    """The coefficients' covariance, or (XᵀWX)⁻¹ itself. Aliased rows and columns are NaN."""
    root, middle = estimate.solution.root, estimate.covariance.middle
    if normalized or middle is None:
        matrix = root @ root.T * (1.0 if normalized else estimate.scale)
    else:
        matrix = root @ middle @ root.T
    matrix[estimate.solution.aliased] = matrix[:, estimate.solution.aliased] = np.nan
    return matrix


def spreads(estimate: Estimate) -> Array:
    """The length of each column of [X y] about its mean; without a constant, about zero."""
    lengths = np.linalg.norm(estimate.centred(estimate.solution.triangle), axis=0)
    whole = np.linalg.norm(estimate.solution.triangle, axis=0)
    return np.where(lengths > 1e-14 * whole, lengths, 0.0)


def inflation_factors(estimate: Estimate) -> Array:
    """Each column's VIF, 1 / (1 − R²) from its fit on the others.

    It is NaN for the constant, for dummies that make up the constant, and for aliased columns.
    """
    solution = estimate.solution
    factors = (solution.unit_errors * spreads(estimate)[:-1]) ** 2
    factors[solution.aliased | (factors == 0)] = np.nan
    factors[_makes_constant(estimate)] = np.nan
    return factors


def tied_columns(estimate: Estimate) -> Mask:
    """The columns that cannot change while all others stay fixed.

    They make up the constant, or take part in an exact dependence.
    """
    tied = _makes_constant(estimate)
    if estimate.solution.aliased.any():
        tied |= inestimable(estimate, np.eye(len(tied)))
    return tied


def _makes_constant(estimate: Estimate) -> Mask:
    solution = estimate.solution
    makes = np.zeros(len(solution.aliased), dtype=bool)
    if solution.basis.constant:
        makes[solution.basis.constant] = True
    elif estimate.ones is not None:
        lengths = np.linalg.norm(solution.triangle[:, :-1], axis=0)
        makes = np.abs(solution.root @ estimate.ones) * lengths > 1e-8
    return makes
