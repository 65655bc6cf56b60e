"""The estimate: a design joined to its solution. Every feature starts from one."""

import copy
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

import numpy as np

from regkit.design import Design, Schema
from regkit.errors import warn
from regkit.messages import Lang, listed
from regkit.messages import fitting as says
from regkit.solver import Array, Matrix, Rows, Solution, rowwise, solve

_SCREENED_ROWS = 512
# A robust variance this far below the classical one is what rounding left of zero.
ONLY_ROUNDING = 1e-12


@dataclass(frozen=True)
class Covariance:
    """How the coefficients vary: their covariance is ``root @ middle @ root.T``.

    Without a ``middle`` it is the classical one. ``df`` replaces the residual degrees of freedom
    in tests, as clusters do.
    """

    kind: str = "nonrobust"
    middle: Array | None = None
    use_t: bool = True
    df: float | None = None
    options: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Estimate:
    """A least-squares fit.

    The rows of ``solution.triangle`` are coordinates along orthonormal columns that span X.
    ``ones`` is the direction of the constant in them, or None if X does not span a constant.
    """

    design: Design
    solution: Solution
    ones: Array | None
    covariance: Covariance = field(default_factory=Covariance)

    @property
    def schema(self) -> Schema:
        return self.design.schema

    @property
    def lang(self) -> Lang:
        return self.design.schema.lang

    @property
    def coefficients(self) -> Array:
        return self.solution.coefficients

    @property
    def nobs(self) -> int:
        return self.solution.length

    @property
    def rank(self) -> int:
        return len(self.solution.kept)

    @property
    def has_constant(self) -> bool:
        return self.ones is not None

    @property
    def is_weighted(self) -> bool:
        return self.design.weighted

    @property
    def df_model(self) -> int:
        return self.rank - self.has_constant

    @property
    def df_residual(self) -> int:
        return self.nobs - self.rank

    @property
    def df_tests(self) -> float:
        """The degrees of freedom of a t test, and infinity for a z test."""
        return (self.covariance.df or self.df_residual) if self.covariance.use_t else np.inf

    @property
    def ss_residual(self) -> float:
        return self.solution.ss_residual

    @cached_property
    def ss_model(self) -> float:
        """About the mean when the model has a constant, and otherwise about zero."""
        if self.df_model == 0 or self.is_flat:
            return 0.0
        effects = self.centred(self.solution.triangle[:, -1])[:-1]
        explained = float(effects @ effects)
        return explained if explained > 1e-30 * self.ss_residual else 0.0

    @property
    def ss_total(self) -> float:
        return self.ss_model + self.ss_residual

    @cached_property
    def is_flat(self) -> bool:
        """Whether the response is constant, up to its own rounding."""
        if self.ss_residual:
            return False
        spread = np.linalg.norm(self.centred(self.solution.triangle[:, -1]))
        return bool(spread <= 1e-15 * np.linalg.norm(self.solution.unshifted_triangle[:, -1]))

    @property
    def scale(self) -> float:
        """The residual variance; NaN without residual degrees of freedom."""
        return self.ss_residual / self.df_residual if self.df_residual else np.nan

    @cached_property
    def standard_errors(self) -> Array:
        middle, solution = self.covariance.middle, self.solution
        if middle is None:
            errors = solution.unit_errors * self.scale**0.5
        else:
            errors = self.errors_along(solution.root)
        errors[solution.aliased] = np.nan
        return errors

    @cached_property
    def residuals(self) -> Array:
        """y − ŷ for the rows used. A perfect fit has none, rather than rounding noise."""
        return self.residuals_of(self.design.matrix)

    @cached_property
    def weighted_residuals(self) -> Array:
        weights = self.design.matrix.weights
        return self.residuals if weights is None else self.residuals * np.sqrt(weights)

    @cached_property
    def fitted(self) -> Array:
        return self.design.matrix.response() - self.residuals

    @cached_property
    def leverage(self) -> Array:
        """The diagonal of the projection matrix."""
        return self.leverage_of(self.design.matrix)

    def errors_along(self, roots: Array) -> Array:
        """The standard errors of the combinations L·b, given L @ root.

        A robust one is NaN where it rests on residuals that cancel by construction, as those of a
        level's only row or cluster do.
        """
        classical = (roots * roots).sum(axis=1) * self.scale
        if self.covariance.middle is None:
            return np.sqrt(classical)
        variances = ((roots @ self.covariance.middle) * roots).sum(axis=1)
        return np.sqrt(np.where(variances < ONLY_ROUNDING * classical, np.nan, variances))

    def residuals_of(self, rows: Matrix) -> Array:
        return rowwise.residuals(rows, self.solution) if self.ss_residual else np.zeros(rows.length)

    def leverage_of(self, rows: Matrix) -> Array:
        forms = rowwise.quadratic_forms(rows, self.solution)
        return forms if rows.weights is None else forms * rows.weights

    def centred(self, columns: Array) -> Array:
        """Columns of the triangle less their means, if the model has a constant."""
        if self.ones is None:
            return columns
        centred = columns.copy()
        centred[:-1] -= np.multiply.outer(self.ones, self.ones @ columns[:-1])
        return centred

    def with_covariance(self, covariance: Covariance) -> Self:
        """The same fit with other standard errors. What is known of the rows carries over."""
        other = copy.copy(self)
        vars(other).pop("standard_errors", None)
        vars(other)["covariance"] = covariance
        return other


def least_squares(design: Design) -> Estimate:
    """Fit a design, and name any column that depends on earlier ones."""
    solution = solve(design.rows)
    warn_of_aliased(design.schema, solution)
    return Estimate(design, solution, constant_direction(design.rows, solution))


def warn_of_aliased(schema: Schema, solution: Solution) -> None:
    if len(solution.kept) < len(schema.names):
        warn(aliased_text(schema, solution, schema.lang))


def aliased_text(schema: Schema, solution: Solution, lang: Lang) -> str:
    names = [schema.names[place] for place in np.flatnonzero(solution.aliased)]
    return says.ALIASED(lang, names=listed(lang, names), count=len(names))


def constant_direction(rows: Rows, solution: Solution) -> Array | None:
    """Columns may span a constant without holding one, as a user's own full set of dummies does."""
    constant = solution.basis.constant
    if constant == [0]:
        return (solution.kept == 0).astype(float)
    if constant:
        weights = np.zeros(len(solution.coefficients))
        weights[constant] = 1.0
    else:
        ones = rows.rebuilt(lambda matrix: matrix.with_response(1.0))
        sample = ones.sample(_SCREENED_ROWS + 2 * len(solution.kept))
        fit = solve(sample, polish=False)
        if not fit.ss_residual and sample is not ones:
            fit = solve(ones, polish=False)
        if fit.ss_residual or not len(solution.kept):
            return None
        weights = np.nan_to_num(fit.coefficients)
    direction = solution.triangle[:-1, :-1] @ weights
    return direction / np.linalg.norm(direction)
