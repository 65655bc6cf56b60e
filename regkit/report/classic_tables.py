"""The tables of a statsmodels summary, which scripts parse. Their labels are never translated."""

from collections.abc import Sequence

import pandas as pd

from regkit.document import Cell, Table
from regkit.document.numbers import number
from regkit.estimate import Estimate
from regkit.logistic import LogitEstimate
from regkit.report.notes import statistic_name
from regkit.stats import coefficients, fit, stattools

_DIGITS = 6


class ClassicTable(Table):
    """A table with statsmodels' ``data``: its header and cells as lists of text."""

    @property
    def data(self) -> list[list[str]]:
        return [[str(cell) for cell in row] for row in self.laid_out().with_header()]


def coefficient_frame(estimate: Estimate, names: Sequence[str], alpha: float) -> pd.DataFrame:
    """The coefficient table of ``summary2()``."""
    statistic, limits = statistic_name(estimate), coefficients.intervals(estimate, alpha)
    columns = {
        "Coef.": estimate.coefficients,
        "Std.Err.": estimate.standard_errors,
        statistic: coefficients.t_values(estimate),
        f"P>|{statistic}|": coefficients.p_values(estimate),
        f"[{alpha / 2}": limits[:, 0],
        f"{1 - alpha / 2}]": limits[:, 1],
    }
    return pd.DataFrame(columns, list(names))


def tables(estimate: Estimate, response: str, names: Sequence[str], alpha: float) -> list[Table]:
    frame = coefficient_frame(estimate, names, alpha)
    rows = [
        [name, *(number(value, _DIGITS) for value in line)] for name, *line in frame.itertuples()
    ]
    found = [ClassicTable([], side) for side in _sides(estimate, response)]
    return [found[0], ClassicTable(["", "coef", "std err", *frame.columns[2:]], rows), *found[1:]]


def frames(
    estimate: Estimate, response: str, names: Sequence[str], alpha: float
) -> list[pd.DataFrame]:
    found = [pd.DataFrame(side).map(str) for side in _sides(estimate, response)]
    return [found[0], coefficient_frame(estimate, names, alpha), *found[1:]]


def _sides(estimate: Estimate, response: str) -> list[list[list[Cell]]]:
    """The figures above and below the coefficients, as two pairs of label and value a row."""
    is_logit = isinstance(estimate, LogitEstimate)
    facts: dict[str, Cell] = {
        "Dep. Variable:": response,
        "Model:": "Logit" if is_logit else "WLS" if estimate.is_weighted else "OLS",
        "Method:": "MLE" if is_logit else "Least Squares",
        "No. Observations:": str(estimate.nobs),
        "Df Residuals:": str(estimate.df_residual),
        "Df Model:": str(estimate.df_model),
        "Covariance Type:": estimate.covariance.kind,
    }
    if isinstance(estimate, LogitEstimate):
        test = fit.likelihood_ratio(estimate)
        figures = {
            "Pseudo R-squ.:": fit.pseudo_r_squared(estimate),
            "LL-Null:": fit.null_log_likelihood(estimate),
            "LLR:": test.statistic,
            "LLR p-value:": test.p_value,
        }
    else:
        test = fit.overall_f(estimate)
        figures = {
            "R-squared:": fit.r_squared(estimate),
            "Adj. R-squared:": fit.adjusted_r_squared(estimate),
            "F-statistic:": test.statistic,
            "Prob (F-statistic):": test.p_value,
        }
    figures |= {
        "Log-Likelihood:": fit.log_likelihood(estimate),
        "AIC:": fit.aic(estimate),
        "BIC:": fit.bic(estimate),
    }
    sides = [_paired(facts, _shown(figures))]
    if estimate.design.in_memory and not is_logit:
        sides.append(_residual_figures(estimate))
    return sides


def _residual_figures(estimate: Estimate) -> list[list[Cell]]:
    residuals = estimate.weighted_residuals
    omnibus, shape = stattools.omni_normtest(residuals), stattools.jarque_bera(residuals)
    left = {
        "Omnibus:": omnibus[0],
        "Prob(Omnibus):": omnibus[1],
        "Skew:": shape[2],
        "Kurtosis:": shape[3],
    }
    right = {
        "Durbin-Watson:": stattools.durbin_watson(residuals),
        "Jarque-Bera (JB):": shape[0],
        "Prob(JB):": shape[1],
        "Cond. No.": fit.condition_number(estimate),
    }
    return _paired(_shown(left), _shown(right))


def _shown(figures: dict[str, float]) -> dict[str, Cell]:
    return {label: number(value, _DIGITS) for label, value in figures.items()}


def _paired(left: dict[str, Cell], right: dict[str, Cell]) -> list[list[Cell]]:
    return [[*first, *second] for first, second in zip(left.items(), right.items(), strict=True)]
