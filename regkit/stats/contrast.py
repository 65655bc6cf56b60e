"""Tests of linear hypotheses about the coefficients."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from regkit.design.patsy_view import constraints
from regkit.errors import check_alpha
from regkit.estimate import Estimate
from regkit.messages import Lang
from regkit.solver import Array
from regkit.stats import wald
from regkit.stats.distributions import chi2_tail, critical, f_tail, ratio, two_sided


@dataclass(frozen=True, repr=False)
class Contrasts:
    """A t or z test of each constraint by itself. Shapes follow statsmodels."""

    hypotheses: Sequence[str]
    effect: Array
    sd: Array
    statistic: Array
    df_denom: float
    distribution: str
    lang: Lang

    @property
    def tvalue(self) -> Array:
        return self.statistic

    @property
    def pvalue(self) -> Array:
        return np.squeeze(two_sided(self.statistic, self._df))

    def conf_int(self, alpha: float = 0.05) -> Array:
        """A row of lower and upper limits for each constraint's left side."""
        check_alpha(self.lang, alpha)
        margin = critical(alpha, self._df) * self.sd.ravel()
        return np.column_stack([self.effect - margin, self.effect + margin])

    def summary_frame(
        self, xname: Sequence[str] | None = None, alpha: float = 0.05
    ) -> pd.DataFrame:
        """The tests as a frame, with statsmodels' labels."""
        letter = "t" if self.distribution == "t" else "z"
        labels = ["coef", "std err", letter, f"P>|{letter}|", "Conf. Int. Low", "Conf. Int. Upp."]
        figures = [np.ravel(each) for each in (self.effect, self.sd, self.statistic, self.pvalue)]
        rows = xname or [f"c{place}" for place in range(len(self.effect))]
        return pd.DataFrame(np.column_stack([*figures, self.conf_int(alpha)]), rows, labels)

    @property
    def _df(self) -> float:
        return self.df_denom if self.distribution == "t" else np.inf


@dataclass(frozen=True, repr=False)
class JointTest:
    """An F or χ² test of all constraints together.

    As in statsmodels, a χ² test has its degrees of freedom in ``df_denom``.
    """

    hypotheses: Sequence[str]
    statistic: float
    pvalue: float
    df_num: float
    df_denom: float
    distribution: str
    lang: Lang

    @property
    def fvalue(self) -> float:
        return self.statistic if self.distribution == "F" else self.statistic / self.df_num


def each_constraint(estimate: Estimate, hypothesis: Any, use_t: bool | None) -> Contrasts:
    lines, targets = _asked(estimate, hypothesis)
    effect = lines @ np.nan_to_num(estimate.coefficients)
    roots, middle = lines @ estimate.solution.root, estimate.covariance.middle
    sd = np.sqrt(
        (roots * (roots * estimate.scale if middle is None else roots @ middle)).sum(axis=1)
    )
    sd = sd[:, None] if len(lines) == 1 else sd
    distribution = "t" if (estimate.covariance.use_t if use_t is None else use_t) else "norm"
    df = float(estimate.covariance.df or estimate.df_residual)
    words = _in_words(estimate, lines, targets)
    return Contrasts(
        words, effect, sd, ratio(effect - targets, sd), df, distribution, estimate.lang
    )


def all_constraints(estimate: Estimate, hypothesis: Any, use_f: bool | None) -> JointTest:
    lines, targets = _asked(estimate, hypothesis)
    words = _in_words(estimate, lines, targets)
    lines, targets = wald.independent_lines(estimate, lines, targets)
    square, df = wald.wald_statistic(estimate, lines, targets), float(len(lines))
    if estimate.covariance.use_t if use_f is None else use_f:
        below = float(estimate.covariance.df or estimate.df_residual)
        p_value = f_tail(square / df, df, below)
        return JointTest(words, square / df, p_value, df, below, "F", estimate.lang)
    return JointTest(words, square, chi2_tail(square, df), df, df, "chi2", estimate.lang)


def _asked(estimate: Estimate, hypothesis: Any) -> tuple[Array, Array]:
    lines, targets = constraints(estimate.schema, hypothesis)
    wald.check_estimable(estimate, lines)
    return lines, targets


def _in_words(estimate: Estimate, lines: Array, targets: Array) -> list[str]:
    equations = []
    for line, target in zip(lines, targets, strict=True):
        left = ""
        for place in np.flatnonzero(line):
            size = "" if abs(line[place]) == 1 else f"{abs(line[place]):g} × "
            left += f" {'-' if line[place] < 0 else '+'} {size}{estimate.schema.names[place]}"
        equations.append(f"{left.removeprefix(' + ').strip() or 0} = {target:zg}")
    return equations
