"""A fit's figures as DataFrames: one row a coefficient, or one row for the whole model."""

import math

import numpy as np
import pandas as pd

from regkit.estimate import Estimate
from regkit.logistic import LogitEstimate
from regkit.solver import Array
from regkit.stats import coefficients, fit
from regkit.stats.distributions import ratio
from regkit.stats.stattools import durbin_watson


def tidy(estimate: Estimate, alpha: float = 0.05) -> pd.DataFrame:
    """One row a coefficient, labelled as ``params`` is.

    Examples
    --------
    >>> from regkit import load_dataset, ols
    >>> table = ols("dist ~ speed", data=load_dataset("cars")).fit().tidy()
    >>> table.loc["speed", ["estimate", "beta", "vif"]].round(3).tolist()
    [3.932, 0.807, 1.0]
    """
    index = pd.Index(estimate.schema.labels, name="term", tupleize_cols=False)
    return pd.DataFrame(coefficient_figures(estimate, alpha), index)


def glance(estimate: Estimate) -> pd.DataFrame:
    """One row for the model. A figure that the fit has as an attribute keeps that name.

    Examples
    --------
    >>> from regkit import load_dataset, ols
    >>> row = ols("dist ~ speed", data=load_dataset("cars")).fit().glance()
    >>> row[["nobs", "rsquared"]].round(3)
       nobs  rsquared
    0    50     0.651
    """
    return pd.DataFrame([model_figures(estimate)])


def coefficient_figures(estimate: Estimate, alpha: float) -> dict[str, Array]:
    """The columns of `tidy`."""
    low, high = coefficients.intervals(estimate, alpha).T
    vif = coefficients.inflation_factors(estimate)
    figures = {
        "estimate": estimate.coefficients,
        "std_error": estimate.standard_errors,
        "statistic": coefficients.t_values(estimate),
        "p_value": coefficients.p_values(estimate),
        "conf_low": low,
        "conf_high": high,
    }
    if isinstance(estimate, LogitEstimate):
        with np.errstate(over="ignore"):
            odds = np.exp([estimate.coefficients, low, high])
        figures |= dict(zip(("odds_ratio", "odds_low", "odds_high"), odds, strict=True))
    else:
        # What has no VIF is part of the constant, which standardising takes out of the model.
        figures["beta"] = np.where(np.isnan(vif), np.nan, _standardised(estimate))
    return figures | {"tolerance": 1 / vif, "vif": vif}


def model_figures(estimate: Estimate) -> dict[str, float]:
    """The row of `glance`."""
    own = _of_logit(estimate) if isinstance(estimate, LogitEstimate) else _of_squares(estimate)
    return {
        "nobs": estimate.nobs,
        "df_model": estimate.df_model,
        "df_resid": estimate.df_residual,
        **own,
        "llf": fit.log_likelihood(estimate),
        "aic": fit.aic(estimate),
        "bic": fit.bic(estimate),
    }


def _standardised(estimate: Estimate) -> Array:
    """β = b sₓ / sᵧ. As in SPSS, s is weighted, and taken about 0 when there is no constant."""
    spreads = coefficients.spreads(estimate)
    return ratio(estimate.coefficients * spreads[:-1], 0.0 if estimate.is_flat else spreads[-1])


def _of_squares(estimate: Estimate) -> dict[str, float]:
    test, has_rows = fit.overall_f(estimate), estimate.design.in_memory
    return {
        "rsquared": fit.r_squared(estimate),
        "rsquared_adj": fit.adjusted_r_squared(estimate),
        "sigma": estimate.scale**0.5,
        "fvalue": test.statistic,
        "f_pvalue": test.p_value,
        "durbin_watson": durbin_watson(estimate.weighted_residuals) if has_rows else math.nan,
    }


def _of_logit(estimate: LogitEstimate) -> dict[str, float]:
    test, null = fit.likelihood_ratio(estimate), fit.null_log_likelihood(estimate)
    cox_snell = -math.expm1(-test.statistic / estimate.nobs)
    return {
        "prsquared": fit.pseudo_r_squared(estimate),
        "cox_snell": cox_snell,
        "nagelkerke": cox_snell / -math.expm1(2 * null / estimate.nobs),
        "llr": test.statistic,
        "llr_pvalue": test.p_value,
        "llnull": null,
    }
