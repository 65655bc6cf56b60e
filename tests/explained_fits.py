"""Awkward fits, on which every explaining report must be right or say why not."""

import warnings
from functools import cache

import numpy as np
import pandas as pd

from regkit import OLS, RegkitWarning, ols, wls


def sample(n=40, seed=0):
    rng = np.random.default_rng(seed)
    data = pd.DataFrame(rng.normal(size=(n, 4)), columns=["a", "b", "c", "noise"])
    for name, levels in (("g", "uvw"), ("h", "pq"), ("k", "rs")):
        data[name] = rng.permutation(np.resize(list(levels), n))
    data["w"] = rng.uniform(0.5, 3, n)
    data["y"] = 5 + data.a + 0.3 * data.b + (data.g == "v") * (1 + data.a) + data.noise
    return data


def _with(**columns):
    return sample().assign(**columns)


_BUILDERS = {
    "plain": lambda: ols("y ~ a + b + g", sample()).fit(),
    "intercept only": lambda: ols("y ~ 1", sample()).fit(),
    "no intercept": lambda: ols("y ~ 0 + a + b", sample()).fit(),
    "full dummies": lambda: ols("y ~ 0 + g + a", sample()).fit(),
    "implicit constant": lambda: wls(
        "y ~ 0 + a + rest + b", _with(rest=lambda d: 1 - d.a), weights=sample().w
    ).fit(),
    "weighted": lambda: wls("y ~ a + b + g", sample(), weights=sample().w).fit(),
    "HC3": lambda: ols("y ~ a + b", sample()).fit(cov_type="HC3"),
    "HAC": lambda: ols("y ~ a + b", sample()).fit(cov_type="HAC", cov_kwds={"maxlags": 2}),
    "two clusters": lambda: ols("y ~ a + b", sample()).fit(
        cov_type="cluster", cov_kwds={"groups": sample().h}, use_t=True
    ),
    "gaps": lambda: ols("y ~ a + c", _with(c=lambda d: d.c.mask(d.index < 3))).fit(),
    "aliased": lambda: ols("y ~ a + b + s + c", _with(s=lambda d: 2 * d.a - d.b + 3)).fit(),
    "zeros": lambda: ols("y ~ 0 + z", _with(z=0.0)).fit(),
    "perfect": lambda: ols("y ~ a + b", _with(y=lambda d: 1 + 2 * d.a)).fit(),
    "nearly perfect": lambda: ols("y ~ a", _with(y=lambda d: d.a + 1e-10 * d.noise)).fit(),
    "flat": lambda: ols("y ~ a", _with(y=0.3)).fit(),
    "saturated": lambda: ols("y ~ a + b", sample(3)).fit(),
    "one row": lambda: ols("y ~ 1", sample(1)).fit(),
    "arrays": lambda: OLS(sample().y.to_numpy(), _with(one=1.0)[["a", "one", "c"]].values).fit(),
    "offset": lambda: ols("y ~ a + b", _with(a=lambda d: d.a + 1e9, y=lambda d: d.y + 1e9)).fit(),
    "odd names": lambda: ols(
        "y ~ `<b>-` + `x $1`", sample().rename(columns={"a": "<b>-", "b": "x $1"})
    ).fit(),
    "wide": lambda: ols("y ~ a + C(id)", sample(200).assign(id=np.arange(200) % 60)).fit(),
}
NAMES = list(_BUILDERS)


@cache
def awkward(name):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", RegkitWarning)
        return _BUILDERS[name]()
