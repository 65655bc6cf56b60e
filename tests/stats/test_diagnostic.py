"""The residual tests and the VIF: their options, their invariances and their refusals."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from statsmodels.stats import diagnostic as theirs

from regkit import RegkitError, logit, ols
from regkit.stats.diagnostic import acorr_breusch_godfrey, het_breuschpagan, het_white, linear_reset
from regkit.stats.outliers_influence import variance_inflation_factor as vif

rng = np.random.default_rng(1)
# Multiples of 1/8 survive a shift of 1e12 exactly.
DATA = pd.DataFrame(np.round(rng.normal(size=(60, 3)) * 32) / 8, columns=["x", "z", "y"])
DATA["y"] += DATA["x"] ** 2 / 8
DATA["g"] = rng.choice(list("abc"), 60)
FIT = ols("y ~ x + z + g", DATA).fit()


def every_test(fit):
    exog = fit.model.exog
    return [
        *het_breuschpagan(fit.resid, exog),
        *het_breuschpagan(fit.resid, exog, robust=False),
        *het_white(fit.resid, exog),
        *acorr_breusch_godfrey(fit),
        *(linear_reset(fit, test_type=kind).pvalue for kind in ("fitted", "exog", "princomp")),
        vif(exog, -1),
    ]


@pytest.mark.parametrize(("unit", "origin"), [(1, 1e4), (1, 1e12), (1e-30, 0), (1e40, 0)])
def test_unit_and_origin_do_not_count(unit, origin):
    moved = DATA.assign(**{name: DATA[name] * unit + origin for name in "xyz"})
    found = every_test(ols("y ~ x + z + g", moved).fit())
    np.testing.assert_allclose(found, every_test(FIT), rtol=1e-8)


@pytest.mark.filterwarnings("ignore:.*cannot be estimated")
@pytest.mark.parametrize("origin", [0, 1e7])
def test_a_dependent_column_adds_no_degrees_of_freedom(origin):
    data = DATA.assign(x=DATA.x + origin, tenth=(DATA.x + origin) / 10)
    fit = ols("y ~ x + z + g + tenth", data).fit()
    np.testing.assert_allclose(every_test(fit)[:18], every_test(FIT)[:18], rtol=1e-8)


def test_any_constant_or_none_gives_the_same_test():
    dummies = pd.get_dummies(DATA[["x", "z", "g"]])
    for test in (het_breuschpagan, het_white):
        expected = test(FIT.resid, FIT.model.exog)
        np.testing.assert_allclose(test(FIT.resid, dummies), expected)
        np.testing.assert_allclose(test(FIT.resid, dummies.drop(columns="g_a")), expected)


def test_pandas_rows_are_matched_by_label():
    fit = ols("y ~ x", DATA.iloc[5:]).fit()
    shuffled = DATA[["x"]].sample(frac=1, random_state=0)
    np.testing.assert_allclose(het_white(fit.resid, shuffled), het_white(fit.resid, fit.model.exog))


@pytest.mark.parametrize("formula", ["y ~ x + z + g", "y ~ 0 + x + z"])
@pytest.mark.parametrize(("kind", "precision"), [("exog", 1e-8), ("princomp", 1e-5)])
def test_reset_of_other_columns(formula, kind, precision):
    """statsmodels finds the component by an iteration that it stops at 5e-8."""
    expected = theirs.linear_reset(smf.ols(formula, DATA).fit(), test_type=kind).statistic
    found = linear_reset(ols(formula, DATA).fit(), test_type=kind).statistic
    assert found == pytest.approx(expected, rel=precision)


def test_powers_that_the_model_already_spans_test_nothing():
    test = linear_reset(ols("y ~ g", DATA).fit(), use_f=True)
    assert test.df_num == 0
    assert np.isnan([test.fvalue, test.pvalue]).all()
    assert "NA" in str(test)


def test_a_perfect_fit_has_no_tests():
    fit = ols("y ~ x + z", DATA.assign(y=DATA.x * 0.1 + DATA.z)).fit()
    assert np.isnan(every_test(fit)[:-1]).all()


def test_vif_of_dependent_constant_and_tiny_columns():
    x, z = DATA["x"], DATA["z"]
    assert vif(np.column_stack([x, z, x + z]), 0) == np.inf
    assert vif(np.column_stack([x, np.ones(60)]), 1) == 1
    assert vif(np.column_stack([x + 9, z + 9]) * 1e-12, 0) == pytest.approx(
        1 / (1 - x.corr(z) ** 2)
    )


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: het_white(FIT.resid.to_numpy()[1:], FIT.model.exog), "each of the 60 rows"),
        (lambda: het_white(FIT.resid, DATA), "table of numbers"),
        (lambda: het_white(FIT, FIT.model.exog), "fit.resid"),
        (lambda: het_white(FIT.resid, DATA[["x"]].iloc[1:]), "at index 0"),
        (lambda: het_white(FIT.resid, rng.normal(size=(60, 200))), "limit is 10,000"),
        (lambda: het_breuschpagan(FIT.resid, np.ones(60)), "varies"),
        (lambda: het_breuschpagan(FIT.resid, FIT.model.exog, studentize=True), "studentize="),
        (lambda: acorr_breusch_godfrey(FIT, nlags=60), "nlags"),
        (lambda: acorr_breusch_godfrey(FIT, store=True), "store=True"),
        (lambda: acorr_breusch_godfrey(FIT.resid), "of type Series"),
        (lambda: linear_reset(FIT, power=1), "power must"),
        (lambda: linear_reset(FIT, power=[2, 2]), "power must"),
        (lambda: linear_reset(ols("y ~ 1", DATA).fit()), "varies"),
        (lambda: linear_reset(ols("y ~ g", DATA).fit(), test_type="exog"), "two values"),
        (lambda: linear_reset(logit("I(y > 2) ~ x", DATA).fit()), "logit"),
        (lambda: vif(DATA[["x", "z"]], "x"), "from 0 to 1"),
        (lambda: vif(pd.DataFrame({"키": [1, np.nan, 3], "z": [1, 2, 4]}), 0), "있습니다: 1"),
    ],
)
def test_refusals(call, words):
    with pytest.raises(RegkitError, match=words):
        call()
