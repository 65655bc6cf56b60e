"""The timings of docs/explaining.md. Run: python tests/benchmarks/explaining.py"""

import time

import numpy as np
import pandas as pd
import statsmodels.formula.api as smf

from regkit import ols
from regkit.analysis.products import cross_products
from regkit.report.components import pca


def data_of(rows, columns):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({f"x{j}": rng.normal(size=rows) for j in range(columns)})
    formula = "y ~ " + " + ".join(frame)
    return formula, frame.assign(y=frame.x0 + frame.x1 + rng.normal(size=rows))


def report(name, work, prepare=lambda: None):
    """The best of five, each on a fresh input, so that nothing is cached."""
    seconds = []
    for _ in range(5):
        given = prepare()
        start = time.perf_counter()
        work(given)
        seconds.append(time.perf_counter() - start)
    print(f"{name:40}{1000 * min(seconds):8.0f} ms")


def million_rows():
    formula, data = data_of(1_000_000, 10)
    columns = data.drop(columns="y")
    report("statsmodels, formula and fit", lambda _: smf.ols(formula, data).fit())
    report("regkit, formula and fit", lambda _: ols(formula, data).fit())
    report("steps, printed", lambda fit: str(fit.steps()), ols(formula, data).fit)
    report("geometry, printed", lambda fit: str(fit.geometry()), ols(formula, data).fit)
    report("cross_products, correlation", lambda _: cross_products(columns, "correlation"))
    report("pca with scores", lambda _: pca(columns).scores)


def many_terms(count):
    model = ols(*data_of(20_000, count))
    report(f"select, {count} terms, printed", lambda fit: str(fit.select()), model.fit)


if __name__ == "__main__":
    million_rows()
    many_terms(50)
    many_terms(200)
