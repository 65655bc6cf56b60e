"""The three checks of the errors, each made so that the other two faults do not trip it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from regkit.analysis.diagnosis.autocorrelation import autocorrelation
from regkit.analysis.diagnosis.finding import LEVEL, Finding
from regkit.analysis.diagnosis.trial import Trial, untestable
from regkit.analysis.diagnosis.variables import Predictor
from regkit.analysis.diagnosis.variance import Spread
from regkit.solver import Array
from regkit.stats import influence
from regkit.stats.stattools import jarque_bera, omni_normtest

CODES = ("heteroscedasticity", "non_normality", "autocorrelation")
# The omnibus test is not defined for fewer than 8 values. Below 20, passing it shows little.
_LEAST_DF = 8
_CONVINCING_DF = 20
# Rules of thumb. In a large sample, a test alone flags departures too slight to matter.
LEAST_SKEWNESS = 0.5
LEAST_EXCESS_KURTOSIS = 1.0
# A tail, as opposed to outliers: the rest hint at it, and the next row is at least half as far out.
_HINT = 0.2
_GAP = 2.0


@dataclass(frozen=True)
class Residuals:
    """Those of a trial, without its strays."""

    trial: Trial
    predictors: Sequence[Predictor]

    def findings(self) -> list[Finding]:
        if reason := untestable(self.trial.rest, _LEAST_DF):
            return [Finding(code, "unknown", reason=reason) for code in CODES]
        shape = self.normality
        if shape.flagged and self.variance.flagged:
            # Normal errors of unequal width add up to heavy tails.
            shape = replace(shape, status="unknown", reason="heteroscedasticity")
        found = [self.variance, shape, self.serial]
        if self.trial.rest.df_residual >= _CONVINCING_DF:
            return found
        return [
            replace(each, status="unknown", reason="few_rows") if each.status == "ok" else each
            for each in found
        ]

    @cached_property
    def serial(self) -> Finding:
        return autocorrelation(self.trial.rest)

    @cached_property
    def spread(self) -> Spread:
        return Spread(self.trial, self.predictors, self._standardised)

    @cached_property
    def variance(self) -> Finding:
        return self.spread.finding()

    @cached_property
    def normality(self) -> Finding:
        """Outliers count when they only continue a tail that the other rows show too."""
        trial, finding = self.trial, _normality(self._standardised)
        if finding.flagged or trial.pull.all() or finding.evidence["p_value"] > _HINT:
            return finding
        misses = trial.misses()[~trial.pull] / trial.rest.scale**0.5
        if np.abs(misses).min() > _GAP * np.nanmax(np.abs(self._standardised)):
            return finding
        return _normality(np.append(self._standardised, misses))

    @cached_property
    def _standardised(self) -> Array:
        """Studentized residuals; if they follow one another, only what is new in each."""
        residuals = influence.studentized(self.trial.rest)
        if self.serial.flagged:
            correlation = np.clip(self.serial.evidence["correlation"], -1, 1)
            residuals = np.append(np.nan, residuals[1:] - correlation * residuals[:-1])
            residuals /= np.nanstd(residuals) or 1.0
        return residuals


def _normality(residuals: Array) -> Finding:
    values = residuals[~np.isnan(residuals)]
    *_, skewness, kurtosis = map(float, jarque_bera(values))
    p_value = float(omni_normtest(values).pvalue)
    evidence = {"skewness": skewness, "kurtosis": kurtosis, "p_value": p_value}
    if not p_value < LEVEL:
        return Finding("non_normality", "ok", evidence=evidence)
    if abs(skewness) < LEAST_SKEWNESS and abs(kurtosis - 3) < LEAST_EXCESS_KURTOSIS:
        return Finding("non_normality", "ok", evidence=evidence, reason="slight")
    return Finding("non_normality", "flag", evidence=evidence)
