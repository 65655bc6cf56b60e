import inspect

import numpy as np
import pytest
import statsmodels.formula.api as smf
import statsmodels.graphics.api as theirs
from matplotlib import pyplot
from numpy.testing import assert_allclose
from scipy import stats

import regkit.graphics.api as ours
from regkit import RegkitError, RegkitWarning, load_dataset, ols

CRIME = load_dataset("statecrime").set_index("state")
FIT = ols("murder ~ poverty + hs_grad + single", CRIME).fit()
THEIR_FIT = smf.ols("murder ~ poverty + hs_grad + single", CRIME).fit()


def assert_same_points(axes, their_axes, place=0):
    expected = their_axes.lines[place].get_xydata()
    assert_allclose(axes.collections[place].get_offsets(), expected, atol=1e-9)


def assert_same_line(line, their_line):
    assert_allclose(np.polyfit(*line.get_data(), 1), np.polyfit(*their_line.get_data(), 1), 0, 1e-9)


@pytest.mark.parametrize("name", ours.__all__)
def test_arguments_have_statsmodels_order_and_defaults(name):
    def positional(module):
        found = inspect.signature(getattr(module, name)).parameters.values()
        named = [p for p in found if p.kind is p.POSITIONAL_OR_KEYWORD]
        return [(p.name, None if p.name == "dist" else p.default) for p in named]

    assert positional(ours) == positional(theirs)


@pytest.mark.parametrize(
    "options",
    [
        {"line": "s"},
        {"line": "r", "a": 0.5, "marker": ".", "alpha": 0.5},
        {"line": "45", "fit": True},
        {"line": "q", "dist": stats.t, "distargs": (4,), "loc": 3, "scale": 2},
        {"line": "q", "dist": stats.t(5)},
        {"line": "45", "dist": stats.t, "fit": True},
    ],
)
def test_qqplot(options):
    drawn = ours.qqplot(THEIR_FIT.resid, **options).axes[0].lines
    expected = theirs.qqplot(THEIR_FIT.resid, **options).axes[0].lines
    assert_allclose(drawn[0].get_xydata(), expected[0].get_xydata(), atol=1e-6)
    assert_same_line(drawn[1], expected[1])


def test_qqplot_leaves_out_gaps_and_keeps_a_crowds_ends():
    sample = np.random.default_rng(0).normal(size=50_000)
    with pytest.warns(RegkitWarning, match="1 missing value"):
        y = ours.qqplot([*sample, np.nan]).axes[0].lines[0].get_ydata()
    assert (y[0], y[-1]) == (sample.min(), sample.max())
    assert len(y) < 1000


@pytest.mark.parametrize("options", [{}, {"external": False, "criterion": "DFFITS", "alpha": 0.2}])
def test_influence_plot(options):
    drawn = ours.influence_plot(FIT, **options).axes[0]
    expected = theirs.influence_plot(THEIR_FIT, **options).axes[0]
    assert_allclose(drawn.collections[0].get_offsets(), expected.collections[0].get_offsets())
    assert_allclose(drawn.collections[0].get_sizes(), expected.collections[0].get_sizes())
    assert {t.get_text() for t in drawn.texts} == {t.get_text() for t in expected.texts}


@pytest.mark.parametrize("options", [{}, {"exog_idx": ["single", 1], "grid": (1, 2)}])
def test_partregress_grid(options):
    figure = pyplot.figure()
    assert ours.plot_partregress_grid(FIT, fig=figure, **options) is figure
    expected = theirs.plot_partregress_grid(THEIR_FIT, **options)
    for axes, their_axes in zip(figure.axes, expected.axes, strict=True):
        assert_same_points(axes, their_axes)
        assert_same_line(axes.lines[0], their_axes.lines[1])
        assert axes.get_gridspec().get_geometry() == their_axes.get_gridspec().get_geometry()


def test_ccpr():
    drawn, expected = ours.plot_ccpr(FIT, -1).axes[0], theirs.plot_ccpr(THEIR_FIT, -1).axes[0]
    assert_same_points(drawn, expected)
    assert_same_line(drawn.lines[0], expected.lines[1])


@pytest.mark.filterwarnings("error:.*layout")
def test_regress_exog():
    figure = ours.plot_regress_exog(FIT, "poverty")
    figure.tight_layout()
    drawn, expected = figure.axes, theirs.plot_regress_exog(THEIR_FIT, "poverty").axes
    for axes, their_axes in zip(drawn, expected, strict=True):
        assert_same_points(axes, their_axes)
    assert_same_points(drawn[0], expected[0], 1)
    intervals = expected[0].collections[0].get_segments()
    assert_allclose(drawn[0].collections[2].get_segments(), intervals)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: ours.qqplot(FIT.resid, colour="red"), "Did you mean color"),
        (lambda: ours.qqplot(FIT.resid, line="x"), "'45'"),
        (lambda: ours.qqplot(FIT.resid, stats.t), "distargs="),
        (lambda: ours.qqplot(FIT.resid, stats.t, (4,), fit=True), "twice"),
        (lambda: ours.qqplot(FIT), "fit.resid"),
        (lambda: ours.qqplot(CRIME), "one column"),
        (lambda: ours.influence_plot(FIT, fontsize=3), "fontsize"),
        (lambda: ours.influence_plot(FIT, criterion="press"), "dffits"),
        (lambda: ours.influence_plot(THEIR_FIT), "influence_plot"),
        (lambda: ours.plot_ccpr(FIT, "povrty"), "Did you mean poverty"),
        (lambda: ours.plot_partregress_grid(FIT, grid=(1, 2)), "4 panels"),
        (lambda: ours.plot_acf, "does not support"),
    ],
)
def test_refusals_leave_no_figure_open(call, words):
    with pytest.raises(RegkitError, match=words):
        call()
    assert pyplot.get_fignums() == []
