"""The verdict of one check."""

from dataclasses import dataclass, field
from typing import Any, Literal

Status = Literal["ok", "flag", "unknown"]

CODES = (
    "small_sample",
    "nonlinearity",
    "collinearity",
    "overfit",
    "heteroscedasticity",
    "non_normality",
    "autocorrelation",
    "influence",
)
# Five checks are tests. At 5% each, one correct model in five would be flagged.
LEVEL = 0.01
# With fewer residual degrees of freedom, a curve or a stray row cannot be told from noise.
LEAST_DF = 5


@dataclass(frozen=True)
class Finding:
    """One check of a fit: its verdict, its evidence and its remedy.

    Attributes
    ----------
    code
        Which check this is, such as ``"collinearity"``.
    status
        ``"ok"``, ``"flag"``, or ``"unknown"`` where the data cannot tell.
    terms
        The terms involved.
    evidence
        The figures behind the verdict, by name.
    formula, alternative
        A formula for the same data that clears the flag, and a second one; or None.
    fit_options
        Arguments of ``fit()`` that allow for the fault.
    rows
        The labels of the rows involved.
    reason
        What the status rests on, if not on the evidence alone. It is another finding's code when
        that fault accounts for this one's symptoms.

    Examples
    --------
    >>> from regkit import load_dataset, ols
    >>> second = load_dataset("anscombe").query("dataset == 'II'")
    >>> finding = ols("y ~ x", data=second).fit().diagnose()["nonlinearity"]
    >>> finding.status, finding.terms, finding.formula
    ('flag', ('x',), 'y ~ poly(x, 2)')
    """

    code: str
    status: Status
    terms: tuple[str, ...] = ()
    evidence: dict[str, Any] = field(default_factory=dict)
    formula: str | None = None
    alternative: str | None = None
    fit_options: dict[str, Any] = field(default_factory=dict)
    rows: tuple[Any, ...] = ()
    reason: str | None = None

    @property
    def flagged(self) -> bool:
        return self.status == "flag"
