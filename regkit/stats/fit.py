"""The figures of a whole fit. Conventions follow statsmodels."""

import math
from typing import NamedTuple

import numpy as np

from regkit.estimate import Estimate
from regkit.logistic import LogitEstimate
from regkit.solver import Matrix, solve
from regkit.stats.distributions import chi2_tail, f_tail, ratio
from regkit.stats.wald import robust_square


class Test(NamedTuple):
    """A statistic on ``df`` degrees of freedom; for an F, over ``df_below``."""

    statistic: float
    p_value: float
    df: float
    df_below: float = math.inf


def r_squared(estimate: Estimate) -> float:
    return ratio(estimate.ss_model, estimate.ss_total)


def adjusted_r_squared(estimate: Estimate) -> float:
    return 1 - ratio(estimate.scale, mean_square_total(estimate))


def mean_square_model(estimate: Estimate) -> float:
    return ratio(estimate.ss_model, estimate.df_model)


def mean_square_total(estimate: Estimate) -> float:
    return ratio(estimate.ss_total, estimate.df_model + estimate.df_residual)


def overall_f(estimate: Estimate) -> Test:
    """The test that the model explains no more than a constant; with robust errors, Wald's."""
    df_below = estimate.covariance.df or estimate.df_residual
    middle = estimate.covariance.middle
    if middle is None or not estimate.df_model:
        statistic = ratio(mean_square_model(estimate), estimate.scale)
    else:
        directions = np.eye(estimate.rank)
        if estimate.ones is not None:
            directions = np.linalg.qr(estimate.ones[:, None], mode="complete")[0][:, 1:]
        effects = estimate.centred(estimate.solution.triangle[:, -1])[:-1] @ directions
        statistic = robust_square(estimate, effects, directions) / estimate.df_model
    p_value = float(f_tail(statistic, estimate.df_model, df_below))
    return Test(statistic, p_value, estimate.df_model, df_below)


def log_likelihood(estimate: Estimate) -> float:
    """NaN for a perfect least-squares fit, whose likelihood has no maximum."""
    if isinstance(estimate, LogitEstimate):
        return float(estimate.row_likelihoods.sum())
    if not estimate.ss_residual:
        return math.nan
    n = estimate.nobs
    value = -n / 2 * (math.log(2 * math.pi * estimate.ss_residual / n) + 1)
    return value + estimate.design.log_weights / 2


def aic(estimate: Estimate) -> float:
    """Unlike R's, it does not count the residual variance as a parameter."""
    return -2 * log_likelihood(estimate) + 2 * estimate.rank


def bic(estimate: Estimate) -> float:
    return -2 * log_likelihood(estimate) + math.log(estimate.nobs) * estimate.rank


def centred_total(estimate: Estimate) -> float:
    """The response's sum of squares about its mean, whether or not the model has a constant."""
    if estimate.has_constant:
        return estimate.ss_total

    def mean_only(rows: Matrix) -> Matrix:
        return Matrix(rows.length, ((), rows.columns[-1]), (), (0,), rows.weights)

    return solve(estimate.design.rows.rebuilt(mean_only)).ss_residual


def uncentred_total(estimate: Estimate) -> float:
    return float(np.square(estimate.solution.unshifted_triangle[:, -1]).sum())


def singular_values(estimate: Estimate) -> np.ndarray:
    """Those of the weighted X, from the largest down."""
    values = np.linalg.svd(estimate.solution.unshifted_triangle[:-1, :-1], compute_uv=False)
    return np.pad(values, (0, len(estimate.coefficients) - len(values)))


def condition_number(estimate: Estimate) -> float:
    """The largest singular value of X over the smallest, which depends on the units."""
    if estimate.solution.aliased.any():
        return math.inf
    # The inverse has the smallest singular value to full precision.
    return float(singular_values(estimate)[0] * np.linalg.norm(estimate.solution.root, 2))


def null_log_likelihood(estimate: LogitEstimate) -> float:
    """That of the logit with an intercept only."""
    share = float(estimate.design.matrix.response().mean())
    return estimate.nobs * (share * math.log(share) + (1 - share) * math.log1p(-share))


def likelihood_ratio(estimate: LogitEstimate) -> Test:
    """The test against the intercept-only logit, which a model without a constant does not nest."""
    statistic = 2 * (log_likelihood(estimate) - null_log_likelihood(estimate))
    testable = estimate.has_constant and estimate.df_model
    p_value = float(chi2_tail(statistic, estimate.df_model)) if testable else math.nan
    return Test(statistic, p_value, estimate.df_model)


def pseudo_r_squared(estimate: LogitEstimate) -> float:
    """McFadden's."""
    return 1 - log_likelihood(estimate) / null_log_likelihood(estimate)
