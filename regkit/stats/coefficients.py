"""The figures of each coefficient."""

import numpy as np

from regkit.errors import check_alpha
from regkit.estimate import Estimate
from regkit.solver import Array
from regkit.stats.distributions import critical, ratio, two_sided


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
    if estimate.ones is not None:
        makes_constant = np.abs(solution.root @ estimate.ones)
        lengths = np.linalg.norm(solution.unshifted_triangle[:, :-1], axis=0)
        constant = solution.basis.constant or makes_constant * lengths > 1e-8
        factors[constant] = np.nan
    return factors
