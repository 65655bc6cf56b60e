"""Seeded designs that lose digits in ordinary solvers. Each gives predictors and a response."""

import numpy as np


def _correlated(rng, rows, width=4):
    return rng.normal(size=(rows, width)) + rng.normal(size=(rows, 1)) + rng.uniform(5, 50, width)


def _with_noise(rng, x, noise=1.0):
    standard = (x - x.mean(axis=0)) / x.std(axis=0)
    return x, standard @ rng.normal(size=x.shape[1]) + 3 + noise * rng.normal(size=len(x))


def ordinary(rng, rows):
    return _with_noise(rng, _correlated(rng, rows))


def large_offsets(rng, rows):
    x, y = _with_noise(rng, _correlated(rng, rows) + np.array([1e6, 1e9, 1e12, 1e14]))
    return x, y + 1e9


def mixed_units(rng, rows):
    return _with_noise(rng, _correlated(rng, rows) * [1e-30, 1e-6, 1e9, 1e40])


def near_twins(rng, rows):
    x = _correlated(rng, rows)
    x[:, 2] = x[:, 1] + 10.0 ** -rng.uniform(1, 12) * rng.normal(size=rows)
    return _with_noise(rng, x)


def near_perfect(rng, rows):
    return _with_noise(rng, _correlated(rng, rows), 10.0 ** -rng.uniform(1, 12))


def powers_of_the_year(rng, rows):
    year = rng.integers(1990, 2025, rows).astype(float)
    return _with_noise(rng, year[:, None] ** np.arange(1, 5))


def degree_ten(rng, rows):
    return _with_noise(rng, rng.uniform(-9, -3, (rows, 1)) ** np.arange(1, 11), 0.01)


def tiny_effects(rng, rows):
    x, noise = _correlated(rng, rows), rng.normal(size=rows)
    basis = np.linalg.qr(np.column_stack([np.ones(rows), x]))[0]
    return x, noise - basis @ (basis.T @ noise) + 1e-9 * (1 + x.sum(axis=1))


def sorted_steps(rng, rows):
    time = np.arange(rows) * 0.1 + 1.7e9
    steps = np.floor(np.linspace(0, 6.9, rows)) * 0.1
    x = np.column_stack([time, steps, steps**2])
    return x, np.sin(np.linspace(0, 9, rows)) + 0.01 * rng.normal(size=rows)


def one_outlier(rng, rows):
    x, y = ordinary(rng, rows)
    x[rows // 3] *= 1e7
    return x, y


ALL = [
    ordinary,
    large_offsets,
    mixed_units,
    near_twins,
    near_perfect,
    powers_of_the_year,
    degree_ten,
    tiny_effects,
    sorted_steps,
    one_outlier,
]
