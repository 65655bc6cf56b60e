"""Simulate how often diagnose() is right.

Run: python -m tests.benchmarks.advice [--fits 400] [--large-fits 100] [--seed 2026]
Correct models should get any flag in at most 10% of fits, at 250 rows and at 20,000. At 250 rows
a planted fault should be found in 90%, and the proposed remedy should clear its flag.
"""

import argparse
from collections import Counter
from typing import NamedTuple

import numpy as np
import pandas as pd

from regkit import ols, wls

SMALL, LARGE = 250, 20_000


class Case(NamedTuple):
    formula: str
    data: pd.DataFrame
    weights: str | None = None

    def diagnose(self, **options):
        if self.weights:
            return wls(self.formula, self.data, weights=self.weights).fit(**options).diagnose()
        return ols(self.formula, self.data).fit(**options).diagnose()


def normal(random, n, count, correlation=0.0, centre=0.0):
    shared = correlation**0.5 * random.normal(size=(n, 1))
    values = centre + shared + (1 - correlation) ** 0.5 * random.normal(size=(n, count))
    return pd.DataFrame(values, columns=[f"x{place}" for place in range(1, count + 1)])


def linear(random, x, extra=0.0, errors=None):
    """Slopes of 0.5 to 1.5 in either direction, and standard normal errors unless given."""
    slopes = random.uniform(0.5, 1.5, x.shape[1]) * random.choice([-1, 1], x.shape[1])
    errors = random.normal(size=len(x)) if errors is None else errors
    return Case("y ~ " + " + ".join(x), x.assign(y=1 + x @ slopes + extra + errors))


def modelled(random, formula, x, mean):
    return Case(formula, x.assign(y=mean + random.normal(size=len(x))))


def grouped(random, n, interaction=False):
    x = normal(random, n, 2, 0.3, 10).assign(g=random.choice(5, n, p=[0.04, 0.16, 0.2, 0.3, 0.3]))
    mean = x.x1 * (1 + interaction * x.g / 4) + x.x2 + x.g % 3
    return modelled(random, f"y ~ x1 {'*' if interaction else '+'} C(g) + x2", x, mean)


def product(random, n):
    x = normal(random, n, 3, 0.3, 20)
    return modelled(random, "y ~ x1 * x2 + x3", x, x.x1 * x.x2 + x.x3)


def polynomial(random, formula, x):
    return modelled(random, formula, x.assign(square=x.x1**2), x.x1 + x.x1**2 / 2 + x.x2)


def weighted(random, n):
    x = normal(random, n, 3, 0.3)
    case = linear(random, x, errors=random.normal(size=n) * np.exp(x.x1 / 2))
    return Case(case.formula, case.data.assign(w=np.exp(-x.x1)), "w")


def through_origin(random, n):
    x = normal(random, n, 3, 0.3, 10)
    return modelled(random, "y ~ 0 + x1 + x2 + x3", x, x.sum(axis=1))


def panel(random, n):
    x = normal(random, n, 2).assign(g=np.arange(n) // max(n // 100, 15))
    return modelled(random, "y ~ x1 + x2 + C(g)", x, x.x1 + x.x2 + x.g % 4)


def trend(random, n, count=2):
    return normal(random, n, count).assign(x1=np.linspace(-2, 2, n))


CORRECT = {
    "1 predictor": lambda r, n: linear(r, normal(r, n, 1)),
    "3 predictors, no effect": lambda r, n: modelled(r, "y ~ x1 + x2 + x3", normal(r, n, 3), 0),
    "5 predictors, r = 0.7, off-centre": lambda r, n: linear(r, normal(r, n, 5, 0.7, 100)),
    "10 predictors, r = 0.5": lambda r, n: linear(r, normal(r, n, 10, 0.5)),
    "1 log-normal predictor": lambda r, n: linear(r, np.exp(normal(r, n, 1))),
    "10 log-normal predictors": lambda r, n: linear(r, np.exp(normal(r, n, 10, 0.3))),
    "5-point scales": lambda r, n: linear(r, normal(r, n, 4, 0.4, 3).round().clip(1, 5)),
    "time trend": lambda r, n: linear(r, trend(r, n)),
    "category, rare reference": grouped,
    "category by slope": lambda r, n: grouped(r, n, interaction=True),
    "rows sorted by many levels": panel,
    "x1 * x2, off-centre": product,
    "x + I(x**2), off-centre": lambda r, n: polynomial(
        r, "y ~ x1 + I(x1**2) + x2", normal(r, n, 2, 0.3, 30)
    ),
    "ready-made square": lambda r, n: polynomial(
        r, "y ~ x1 + square + x2", normal(r, n, 2, 0.3, 30)
    ),
    "poly(x, 2), log-normal": lambda r, n: polynomial(
        r, "y ~ poly(x1, 2) + x2", np.exp(normal(r, n, 2))
    ),
    "weights": weighted,
    "no intercept": through_origin,
}


def curved(bend, predictors=lambda r, n: normal(r, n, 3, 0.5)):
    def make(random, n):
        x = predictors(random, n)
        return linear(random, x, extra=bend(x))

    return make


def with_errors(errors, predictors=lambda r, n: normal(r, n, 3, 0.3)):
    def make(random, n):
        x = predictors(random, n)
        return linear(random, x, errors=errors(random, random.normal(size=n), x))

    return make


def following(noise, correlation):
    for row in range(1, len(noise)):
        noise[row] += correlation * noise[row - 1]
    return noise


def spoilt(column, size, count=1):
    def make(random, n):
        case = linear(random, normal(random, n, 3, 0.3))
        case.data.loc[random.choice(n, count, replace=False), column] += size
        return case

    return make


def curved_by_group(random, n):
    case = grouped(random, n, interaction=True)
    return case._replace(data=case.data.assign(y=lambda d: d.y + (d.x1 - 10) ** 2 / 2))


def logarithmic(random, n):
    x = np.exp(normal(random, n, 2))
    return modelled(random, "y ~ x1 + x2", x, 2 * np.log(x.x1) + x.x2)


def echoed(random, n, sources):
    x = normal(random, n, 4)
    x["x4"] = x[sources].sum(axis=1) + 0.2 * random.normal(size=n)
    return linear(random, x)


def padded(random, n):
    x = normal(random, n, 60)
    return modelled(random, "y ~ " + " + ".join(x), x, x.x1 / 2)


PLANTED = {
    "nonlinearity": {
        "0.4 x²": curved(lambda x: 0.4 * x.x1**2),
        "0.4 x², 10 predictors": curved(
            lambda x: 0.4 * x.x1**2, lambda r, n: normal(r, n, 10, 0.5)
        ),
        "0.3 x³": curved(lambda x: 0.3 * x.x1**3),
        "exp(x)": curved(lambda x: np.exp(x.x1)),
        "two squares": curved(lambda x: x.x1**2 - x.x2**2 / 2),
        "x², rows sorted by x": curved(lambda x: x.x1**2, trend),
        "2 log(x), log-normal x": logarithmic,
        "x + 2 log(x), log-normal x": curved(
            lambda x: 2 * np.log(x.x1), lambda r, n: np.exp(normal(r, n, 2))
        ),
        "0.5 x² in an interaction": curved_by_group,
    },
    "collinearity": {
        "a near copy": lambda r, n: echoed(r, n, ["x1"]),
        "a near sum": lambda r, n: echoed(r, n, ["x1", "x2", "x3"]),
    },
    "heteroscedasticity": {
        "σ = exp(x / 2)": with_errors(lambda r, e, x: e * np.exp(x.x1 / 2)),
        "σ = exp(x / 2), 10 predictors": with_errors(
            lambda r, e, x: e * np.exp(x.x1 / 2), lambda r, n: normal(r, n, 10, 0.3)
        ),
        "σ = 0.3 + abs(x)": with_errors(lambda r, e, x: e * (0.3 + x.x1.abs())),
        "σ = x, skewed x": with_errors(
            lambda r, e, x: e * x.x1, lambda r, n: np.exp(normal(r, n, 2) / 2)
        ),
        "σ doubles in one group": with_errors(
            lambda r, e, x: e * (1 + x.x1), lambda r, n: normal(r, n, 3).eval("x1 = 1.0 * (x1 > 0)")
        ),
    },
    "non_normality": {
        "exponential errors": with_errors(lambda r, e, x: r.exponential(size=len(e))),
        "t(3) errors": with_errors(lambda r, e, x: r.standard_t(3, len(e))),
    },
    "autocorrelation": {
        "AR(1), 0.4": with_errors(lambda r, e, x: following(e, 0.4)),
        "AR(1), 0.8, time trend": with_errors(lambda r, e, x: following(e, 0.8), trend),
    },
    "influence": {
        "one y off by 10 σ": spoilt("y", 10),
        "three y off by 10 σ": spoilt("y", 10, 3),
        "one x off by 20 σ": spoilt("x1", 20),
    },
    "overfit": {"59 idle predictors": padded},
}


def is_cleared(case, finding):
    """Whether each remedy clears the flag; None if there is none."""
    formulas = filter(None, [finding.formula, finding.alternative])
    after = [case._replace(formula=formula).diagnose() for formula in formulas]
    if finding.fit_options:
        after.append(case.diagnose(**finding.fit_options))
    if finding.rows:
        after.append(case._replace(data=case.data.drop(index=list(finding.rows))).diagnose())
    return all(not each[finding.code].flagged for each in after) if after else None


def false_alarms(make, n, fits, random):
    """How many fits had each flag, and "any"."""
    counts = Counter()
    for _ in range(fits):
        codes = [finding.code for finding in make(random, n).diagnose().flags]
        counts.update([*codes, "any"] if codes else [])
    return counts


def detections(code, make, fits, random):
    """How many fits were "found", had "others" flagged, were "remedied" and were "cleared"."""
    counts = Counter()
    for _ in range(fits):
        case = make(random, SMALL)
        diagnosis = case.diagnose()
        # Too many predictors for the rows is one fault with two names.
        own = {code, "small_sample"} if code == "overfit" else {code}
        others = [each.code for each in diagnosis.flags if each.code not in own]
        counts.update([*others, "others"] if others else [])
        if diagnosis[code].flagged:
            cleared = is_cleared(case, diagnosis[code])
            counts.update(found=1, remedied=cleared is not None, cleared=bool(cleared))
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fits", type=int, default=400)
    parser.add_argument("--large-fits", type=int, default=100)
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    random, fits = np.random.default_rng(options.seed), options.fits
    print("| correct model | any flag, 250 rows | any flag, 20,000 rows |\n|---|--:|--:|")
    for title, make in CORRECT.items():
        sizes = ((SMALL, fits), (LARGE, options.large_fits))
        shares = [false_alarms(make, n, count, random)["any"] / count for n, count in sizes]
        print(f"| {title} | {shares[0]:.1%} | {shares[1]:.1%} |", flush=True)
    print("\n| finding | planted fault | found | another flag | remedy cleared |")
    print("|---|---|--:|--:|--:|")
    for code, faults in PLANTED.items():
        for title, make in faults.items():
            counts = detections(code, make, fits, random)
            cleared = f"{counts['cleared']} of {counts['remedied']}" if counts["remedied"] else ""
            shares = f"{counts['found'] / fits:.1%} | {counts['others'] / fits:.1%}"
            print(f"| `{code}` | {title} | {shares} | {cleared} |", flush=True)


if __name__ == "__main__":
    main()
