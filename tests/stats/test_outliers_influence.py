"""Influence in closed form against refits, and the outlier test's options."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from regkit import RegkitError, load_dataset, ols, wls

DATA = load_dataset("stackloss")
FORMULA = "stackloss ~ airflow + watertemp"
FIT = ols(FORMULA, DATA).fit()


def test_closed_forms_equal_weighted_refits():
    found = wls(FORMULA, DATA, weights="acidconc").fit().get_influence()
    refits = [wls(FORMULA, DATA.drop(row), weights="acidconc").fit() for row in DATA.index]
    np.testing.assert_allclose(found.params_not_obsi, [fit.params for fit in refits])
    np.testing.assert_allclose(found.sigma2_not_obsi, [fit.scale for fit in refits])


def test_origin_does_not_count():
    moved = ols(FORMULA, DATA + 1e12).fit().get_influence().summary_frame()
    expected = FIT.get_influence().summary_frame()
    pd.testing.assert_frame_equal(moved.iloc[:, 1:], expected.iloc[:, 1:], rtol=1e-8)


def test_a_duplicate_index_keeps_one_row_for_each_row():
    fit = ols(FORMULA, DATA.set_axis([0] * len(DATA))).fit()
    np.testing.assert_allclose(
        fit.get_influence().summary_frame(), FIT.get_influence().summary_frame()
    )


@pytest.mark.parametrize("y", [[2, 4, 6, 8], [5, 5, 5, 5], [1, 7]])
def test_without_residuals_only_leverage_is_defined(y):
    fit = ols("y ~ x", {"y": y, "x": range(len(y))}).fit()
    frame = fit.get_influence().summary_frame()
    assert frame.pop("hat_diag").sum() == pytest.approx(2)
    assert frame.isna().all(axis=None)
    assert fit.outlier_test("holm").isna().all(axis=None)


def test_editing_a_measure_leaves_the_fit_alone():
    fit = ols(FORMULA, DATA).fit()
    fit.get_influence().hat_matrix_diag[:] = 0
    fit.get_influence().resid[:] = 0
    np.testing.assert_array_equal(fit.HC3_se, FIT.HC3_se)


def test_memory_grows_with_the_rows_not_their_square():
    data = pd.DataFrame(np.random.default_rng(0).normal(size=(100_000, 3)), columns=list("xyz"))
    fit = ols("y ~ x + z", data).fit()
    tracemalloc.start()
    frame = fit.get_influence().summary_frame()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4 * frame.memory_usage().sum()
    change = fit.params - ols("y ~ x + z", data.iloc[:-1]).fit().params
    np.testing.assert_allclose(fit.get_influence().dfbeta[-1], change, rtol=1e-7)


@pytest.mark.parametrize(
    "options",
    [
        *({"method": method} for method in ("bonferroni", "sidak", "holm", "fdr_bh", "fdr_by")),
        {"order": True, "method": "sidak", "cutoff": 0.99},
        {"order": True, "cutoff": 0.9, "labels": list("abcdefghijklmnopqrstu")},
    ],
)
def test_outlier_test_options(options):
    expected = smf.ols(FORMULA, DATA).fit().outlier_test(**options)
    pd.testing.assert_frame_equal(FIT.outlier_test(**options), expected, rtol=1e-8)


@pytest.mark.parametrize("options", [{"method": "hommel"}, {"labels": ["a"]}, {"alpha": 5}])
def test_outlier_test_refusals(options):
    with pytest.raises(RegkitError, match=next(iter(options))):
        FIT.outlier_test(**options)
