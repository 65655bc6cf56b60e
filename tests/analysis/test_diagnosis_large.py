"""The short cuts that large data takes lead to the findings that all the rows give."""

import numpy as np
import pytest

from regkit import ols
from regkit.analysis.diagnosis import shape, trial
from tests.benchmarks import advice

ROWS = 110_000


def growing(random, n):
    x = advice.normal(random, n, 2)
    return advice.Case("y ~ x1 + x2", x.assign(y=np.exp((x.x1 + random.normal(size=n)) / 2)))


def verdicts(case):
    return [
        (each.code, each.status, each.formula, each.alternative, each.fit_options, set(each.rows))
        if each.flagged
        else (each.code, each.status)
        for each in case.diagnose()
    ]


CASES = {
    "correct": advice.CORRECT["weights"],
    "two squares": advice.PLANTED["nonlinearity"]["two squares"],
    "logarithm": advice.logarithmic,
    "too faint for the sample": advice.curved(lambda x: 0.013 * x.x1**2),
    "unequal variance": advice.PLANTED["heteroscedasticity"]["σ = exp(x / 2)"],
    "heavy tails": advice.PLANTED["non_normality"]["t(3) errors"],
    "outliers": advice.spoilt("y", 30, 150),
    "logarithm of the response": growing,
}


@pytest.mark.parametrize("name", CASES)
def test_short_cuts_change_no_verdict_or_remedy(name, monkeypatch):
    case = CASES[name](np.random.default_rng(1), ROWS)
    quick = verdicts(case)
    assert any(verdict[1] == "flag" for verdict in quick) == (name != "correct")
    monkeypatch.setattr(shape, "_MANY_ROWS", ROWS)
    monkeypatch.setattr(trial, "_TAIL_ROWS", ROWS)
    assert verdicts(case) == quick


def test_the_tail_of_a_log_normal_response_is_not_blamed_on_rows():
    diagnosis = growing(np.random.default_rng(1), 5000).diagnose()
    assert diagnosis["heteroscedasticity"].alternative == "np.log(y) ~ x1 + x2"
    assert not diagnosis["influence"].flagged


def test_many_gross_outliers_do_not_hide_lesser_ones():
    random = np.random.default_rng(2)
    case = advice.linear(random, advice.normal(random, 20_000, 2))
    case.data.loc[:149, "y"] += 1000 * random.choice([-1, 1], 150)
    case.data.loc[500:502, "y"] += 20
    rows = ols(case.formula, case.data).fit().diagnose()["influence"].rows
    assert set(rows) == {*range(150), 500, 501, 502}


@pytest.mark.parametrize("seed", range(3))
def test_a_skewed_tail_that_widens_is_no_curve(seed):
    random = np.random.default_rng(seed)
    x = random.normal(size=20_000)
    y = x + (random.exponential(size=20_000) - 1) * np.exp(x / 2)
    diagnosis = ols("y ~ x", {"x": x, "y": y}).fit().diagnose()
    assert diagnosis["nonlinearity"].status == "ok"
    assert diagnosis["heteroscedasticity"].status == "flag"
