"""Correct digits of the worst coefficient and the worst standard error.

Run: python -m tests.benchmarks.accuracy [FOLDER], where FOLDER has NIST's StRD .dat files.
"""

import re
import sys
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from tabulate import tabulate

import regkit
from tests import hard_designs, rational
from tests.benchmarks.measuring import formula_of

SEEDS = {30: 40, 2000: 10, 100_000: 3}


def digits(library, formula, frame, coefficients, errors):
    fit = library.ols(formula, frame).fit()
    return rational.digits(fit.params, coefficients), rational.digits(fit.bse, errors)


def pair(found):
    return "{:.1f} / {:.1f}".format(*np.abs(found))


def nist(path):
    lines = path.read_text().splitlines()
    certified = [line.split() for line in lines[:60] if re.match(r"\s*B\d", line)]
    data = np.loadtxt(lines[60:])
    frame = pd.DataFrame(data, columns=["y", *(f"x{place}" for place in range(data.shape[1] - 1))])
    formula = formula_of(frame)
    if certified[0][0] != "B0":
        formula += " - 1"
    elif data.shape[1] == 2:
        formula += "".join(f" + I(x0**{power})" for power in range(2, len(certified)))
    truth = np.array([line[1:3] for line in certified], dtype=float).T
    return [path.stem, *(pair(digits(each, formula, frame, *truth)) for each in (regkit, smf))]


def generated(design):
    worst = {regkit: (15, 15), smf: (15, 15)}
    for rows, count in SEEDS.items():
        for seed in range(1000, 1000 + count):
            x, y = design(np.random.default_rng(seed), rows)
            frame = pd.DataFrame({"y": y}).join(pd.DataFrame(x).add_prefix("x"))
            truth = rational.least_squares(np.column_stack([np.ones(rows), x]), y)[:2]
            for library, so_far in worst.items():
                worst[library] = np.minimum(
                    so_far, digits(library, formula_of(frame), frame, *truth)
                )
    return [design.__name__.replace("_", " "), *map(pair, worst.values())]


def main():
    warnings.simplefilter("ignore")
    header = ["data", "regkit", "statsmodels"]
    for folder in sys.argv[1:]:
        print(tabulate(map(nist, sorted(Path(folder).glob("*.dat"))), header, "github"), end="\n\n")
    print(tabulate(map(generated, hard_designs.ALL), header, "github"))


if __name__ == "__main__":
    main()
