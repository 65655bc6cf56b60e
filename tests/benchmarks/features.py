"""Every public feature, through each interface, against statsmodels, worst first.

Run: python -m tests.benchmarks.features [--rows 300 150000 1500000] [--only WORD]
Each time includes the fit. Where statsmodels lacks a feature, its bare fit is the yardstick.
"""

import argparse
import io
import subprocess
import sys
import tempfile
import warnings
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import matplotlib.pyplot as plt
import numpy as np
import statsmodels.api
from statsmodels.stats.outliers_influence import variance_inflation_factor
from tabulate import tabulate

import regkit.api
from regkit.stats import outliers_influence
from tests.benchmarks.measuring import (
    formula_of,
    fresh,
    make_frame,
    peak_bytes,
    print_setting,
    seconds,
    shown,
)

OURS = SimpleNamespace(sm=regkit.api, vif=outliers_influence.variance_inflation_factor)
THEIRS = SimpleNamespace(sm=statsmodels.api, vif=variance_inflation_factor)
# Past this many cells in X, statsmodels' copies would not fit in memory.
MOST_CELLS = 200_000_000

SHAPES = {
    "10 numbers": "ols(ten, data)",
    "transforms": "ols('y ~ np.log(x0) + I(x1**2) + center(x2) + I(x3 / x4) + I(w > 1)', data)",
    "standardize": "ols('y ~ standardize(x0) + x1', data)",
    "interactions": "ols('y ~ (x0 + x1 + x2)**2 + g * x3 + g:flag', data)",
    "B-splines": "ols('y ~ bs(x0, df=8) + x1', data)",
    "cubic splines": "ols('y ~ cr(x0, df=6, constraints=\"center\") + x1', data)",
    "1,000 levels": "ols('y ~ C(many) + x0 + x1', data)",
    "sum contrasts": "ols('y ~ C(g, Sum) * C(flag, Sum) + x0', data)",
    "no intercept": "ols(ten + ' - 1', data)",
    "gaps": "ols(ten + ' + g', gappy)",
    "nullable types": "ols(ten, nullable)",
    "Arrow types": "ols(ten, arrow)",
    "whole numbers": "ols(ten, whole)",
    "near twins": "ols(ten + ' + twin', data)",
    "degree 6": "ols('y ~ ' + '+'.join(f'I(x0**{k})' for k in range(1, 7)), data)",
    "dependent column": "ols(ten + ' + I(x0 + x1)', data)",
    "wls": "sm.formula.wls(ten, data, weights=data['w'])",
    "logit": "sm.formula.logit('hit' + ten[1:], data)",
    "arrays: OLS": "sm.OLS(y, sm.add_constant(x))",
    "arrays: OLS on frames": "sm.OLS(data['y'], sm.add_constant(data[names]))",
    "arrays: WLS": "sm.WLS(y, exog, weights=w)",
    "arrays: Logit": "sm.Logit(hit, exog)",
}
SHARED = {name: f"figures({model})" for name, model in SHAPES.items()} | {
    "summary": "str(fit().summary())",
    "logit summary": "str(sm.formula.logit('hit' + ten[1:], data).fit(disp=0).summary())",
    "residuals": "fit().resid",
    "predict": "fit().predict(data)",
    "prediction intervals": "fit().get_prediction(data).summary_frame()",
    "HC1": "fit(cov_type='HC1').bse",
    "HC3": "fit(cov_type='HC3').bse",
    "HAC": "fit(cov_type='HAC', cov_kwds={'maxlags': 4}).bse",
    "clusters": "fit(cov_type='cluster', cov_kwds={'groups': data['many']}).bse",
    "t_test": "fit().t_test('x0 = x1').pvalue",
    "f_test": "fit().f_test('x0 = 0, x1 = 0').pvalue",
    "anova_lm 1": "sm.stats.anova_lm(fit())",
    "anova_lm 2": "sm.stats.anova_lm(ols('y ~ g * flag + x0', data).fit(), typ=2)",
    "anova_lm 3": "sm.stats.anova_lm(fit(), typ=3)",
    "anova_lm nested": "sm.stats.anova_lm(ols('y ~ x0 + x1', data).fit(), fit())",
    "Cook's distance": "fit().get_influence().cooks_distance",
    "VIF": "[vif(exog, place) for place in (1, 2, 3)]",
    "Jarque-Bera": "sm.stats.jarque_bera(fit().resid)",
    "Breusch-Pagan": "sm.stats.het_breuschpagan(fit().resid, exog)",
    "White": "sm.stats.het_white(fit().resid, exog[:, :5])",
    "Breusch-Godfrey": "sm.stats.acorr_breusch_godfrey(fit(), nlags=4)",
    "RESET": "sm.stats.linear_reset(fit(), use_f=True).pvalue",
    "arrays: HC3": "sm.OLS(y, exog).fit(cov_type='HC3').bse",
    "arrays: prediction intervals": "sm.OLS(y, exog).fit().get_prediction(exog).conf_int(obs=True)",
    "qqplot": "draw(sm.qqplot(fit().resid, line='s'))",
    "plot_ccpr": "draw(sm.graphics.plot_ccpr(fit(), 'x0'))",
}
OWN = {
    "steps": "str(fit().steps())",
    "geometry": "str(fit().geometry())",
    "diagnose": "str(fit().diagnose())",
    "diagnose, a curve": "str(ols('bent' + ten[1:], data).fit().diagnose())",
    "diagnose, unequal variance": "str(ols('fanned' + ten[1:], data).fit().diagnose())",
    "plot": "draw(fit().plot())",
    "select, 55 terms": "str(ols('y ~ (' + ten[4:] + ')**2', data).fit().select())",
    "select": "str(fit().select())",
    "tidy and glance": "(lambda result: (result.tidy(), result.glance()))(fit())",
    "compare": "str(regkit.compare(ols('y ~ x0 + x1', data).fit(), fit()))",
    "influence table": "fit().get_influence().summary_frame()",
    "pca": "regkit.pca(data[names]).scores",
    "cross_products": "regkit.cross_products(data[names], kind='correlation')",
}
SCRIPT = """
import sys, pandas as pd, statsmodels.formula.api as smf
read = pd.read_csv if sys.argv[2].endswith("csv") else pd.read_parquet
print(smf.ols(sys.argv[1], read(sys.argv[2])).fit().summary())
"""


def make_inputs(rows):
    rng = np.random.default_rng(rows)
    data = make_frame(rows, 10, levels=8, seed=rows)
    names = list(data.columns[1:-1])
    numbers = data[["y", *names]]
    data = data.assign(
        flag=rng.random(rows) < 0.4,
        many=rng.permutation(rows) % min(1000, rows // 6),
        w=rng.uniform(0.5, 2, rows),
        twin=data["x0"] * (1 + 1e-8 * rng.normal(size=rows)),
        hit=(data["y"] - 50 + 2 * rng.logistic(size=rows) > 0) * 1.0,
    )
    z = (data["x0"] - data["x0"].mean()) / data["x0"].std()
    errors = regkit.ols(formula_of(numbers), numbers).fit().resid
    data = data.assign(bent=data["y"] + z**2, fanned=data["y"] + errors * np.expm1(z / 2))
    x = np.ascontiguousarray(data[names])
    return {
        "data": data,
        "names": names,
        "ten": formula_of(numbers),
        "gappy": data[["y", *names, "g"]].mask(rng.random((rows, 12)) < 0.01),
        "nullable": numbers.astype("Float64"),
        "arrow": numbers.astype("double[pyarrow]"),
        "whole": (numbers * 100).astype(int),
        "x": x,
        "exog": np.column_stack([np.ones(rows), x]),
        **{name: data[name].to_numpy() for name in ("y", "w", "hit")},
    }


def figures(model):
    result = model.fit(disp=0) if "Logit" in type(model).__name__ else model.fit()
    return result.params, result.bse, result.pvalues


def draw(figure):
    figure.savefig(io.BytesIO(), format="png")
    plt.close("all")


def work(code, library, inputs):
    def ols(formula, data):
        return library.sm.formula.ols(formula, data)

    def fit(**options):
        return ols(inputs["ten"], inputs["data"]).fit(**options)

    names = {"ols": ols, "fit": fit, "figures": figures, "draw": draw, "regkit": regkit, "np": np}
    compiled, names = compile(code, "<feature>", "eval"), names | vars(library) | inputs
    return lambda: eval(fresh(compiled), names)


def in_python(rows, only):
    inputs = make_inputs(rows)
    bare = None
    for name, code in (SHARED | OWN).items():
        if only.lower() not in name.lower():
            continue
        ours = work(code, OURS, inputs)
        if name in OWN:
            theirs = bare = bare or seconds(work("fit().bse", THEIRS, inputs), 0.3)
        elif "1,000" in name and rows * 1000 > MOST_CELLS:
            theirs = np.nan
        else:
            theirs = seconds(work(code, THEIRS, inputs), 0.3)
        yield (
            name + " (against the bare fit)" * (name in OWN),
            seconds(ours, 0.3),
            theirs,
            peak_bytes(ours),
        )


def by_command(rows, only):
    frame = make_frame(rows, 10, seed=rows)
    with tempfile.TemporaryDirectory() as folder:
        for kind in ("csv", "parquet"):
            if only.lower() in f"command: {kind}":
                path = Path(folder, f"data.{kind}")
                getattr(frame, f"to_{kind}")(path, index=False)
                calls = (
                    [sys.executable, *how, formula_of(frame), path]
                    for how in (["-m", "regkit"], ["-c", SCRIPT])
                )
                runs = (
                    partial(subprocess.run, call, stdout=subprocess.DEVNULL, check=True)
                    for call in calls
                )
                yield f"command: {kind}", *(seconds(run, 2) for run in runs), np.nan


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--rows", type=int, nargs="+", default=[300, 150_000, 1_500_000])
    parser.add_argument("--only", default="")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    plt.switch_backend("agg")
    print_setting("statsmodels")
    found = {}
    for rows in options.rows:
        for name, *measured in (*in_python(rows, options.only), *by_command(rows, options.only)):
            found.setdefault(name, []).append(measured)
    table = []
    for name, sizes in sorted(
        found.items(), key=lambda item: np.nanmin([t / o for o, t, _ in item[1]])
    ):
        cells = [
            f"{theirs / ours:.1f}× ({shown(ours)})".replace("nan×", "-")
            for ours, theirs, _ in sizes
        ]
        before, last = np.array(sizes[-2:])[[0, -1]]
        table.append([name, *cells, "{0:.1f} / {2:.1f}".format(*last / before).replace("nan", "-")])
    header = ["feature", *(f"{rows:,} rows" for rows in options.rows), "last step: time / memory"]
    print(tabulate(table, header, "github", disable_numparse=True))


if __name__ == "__main__":
    main()
