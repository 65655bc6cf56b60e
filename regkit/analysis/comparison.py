"""What each fit of a hierarchical regression adds to the one before it."""

import math
from collections.abc import Sequence
from itertools import pairwise

from regkit.analysis.frames import model_figures
from regkit.estimate import Estimate
from regkit.logistic import LogitEstimate
from regkit.stats import nesting, wald
from regkit.stats.distributions import f_tail, ratio


def figures_in_turn(estimates: Sequence[Estimate]) -> list[dict[str, float]]:
    """Each fit's figures, with their change where it extends the fit before. All share rows."""
    changes = [{}, *(_change(*pair) for pair in pairwise(estimates))]
    return [model_figures(each) | change for each, change in zip(estimates, changes, strict=True)]


def _change(smaller: Estimate, larger: Estimate) -> dict[str, float]:
    extends = (
        smaller.rank < larger.rank
        # A centred R² cannot be set against an uncentred one.
        and smaller.has_constant == larger.has_constant
        and nesting.same_response(smaller, larger)
        and nesting.is_nested(smaller, larger)
    )
    if not extends:
        return {}
    if isinstance(larger, LogitEstimate):
        statistic, p_value, df = nesting.likelihood_change(smaller, larger)
        return {"llr_change": statistic, "df_change": df, "change_pvalue": p_value}
    gained = max(smaller.ss_residual - larger.ss_residual, 0.0)
    statistic, p_value, df = nesting.f_change(smaller, larger)
    if larger.covariance.middle is not None:
        statistic = _robust_square(smaller, larger, gained) / df
        p_value = f_tail(statistic, df, larger.covariance.df or larger.df_residual)
    return {
        "rsquared_change": ratio(gained, larger.ss_total),
        "f_change": statistic,
        "df_change": df,
        "change_pvalue": p_value,
    }


def _robust_square(smaller: Estimate, larger: Estimate, gained: float) -> float:
    """Wald's statistic for the added columns; NaN if no set of columns is what was added."""
    kept = set(smaller.schema.names)
    added = [place for place, name in enumerate(larger.schema.names) if name not in kept]
    lines = wald.lines_for(larger, added)
    if len(lines) != larger.rank - smaller.rank:
        return math.nan
    # Names can mislead: those of arrays go by position.
    effects = wald.standardised(larger, lines, 0.0)[0]
    if not math.isclose(effects @ effects, gained, abs_tol=1e-9 * smaller.ss_residual):
        return math.nan
    return wald.wald_statistic(larger, lines)
