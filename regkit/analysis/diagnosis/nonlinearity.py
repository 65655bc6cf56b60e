"""Raise each predictor's degree until no curve is left, and write that model as a formula."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from regkit.analysis.diagnosis.curvature import Curvature, curvature
from regkit.analysis.diagnosis.finding import Finding
from regkit.analysis.diagnosis.trial import Trial, refitted, untestable
from regkit.analysis.diagnosis.variables import Predictor, Ruler
from regkit.design import spelling
from regkit.estimate import Estimate
from regkit.solver import Indices
from regkit.stats.auxiliary import extended
from regkit.stats.fit import r_squared

MOST_ADDED_DEGREES = 5
_ROUNDS = 8
# In columns: two more powers are better than a row that the curve leaves out.
_STRAY_COST = 2.5
# Farther than this many spreads from zero, plain powers round the curve away.
_FAR = 1e3


@dataclass(frozen=True)
class Shape:
    """The model with its ``original`` predictors changed into these ``predictors``."""

    estimate: Estimate
    lone: Indices
    original: Sequence[Predictor]
    predictors: Sequence[Predictor]

    @cached_property
    def changed(self) -> list[tuple[Predictor, Predictor]]:
        pairs = zip(self.original, self.predictors, strict=True)
        return [(old, new) for old, new in pairs if old is not new]

    @cached_property
    def trial(self) -> Trial:
        if not self.changed:
            return Trial.of(self.estimate, self.lone)
        rows = self.estimate.design.matrix
        logged = [old.term for old, new in self.changed if old.spelled != new.spelled]
        if gone := {place for term in logged if term for place in term.columns}:
            rows = rows.only([place for place in range(rows.width - 1) if place not in gone])
        columns = []
        for old, new in self.changed:
            scaled = new.ruler.read()
            columns += [(scaled,) * power for power in _added(old, new)]
        return Trial.of(refitted(self.estimate, extended(rows, columns)), self.lone)

    @cached_property
    def curvature(self) -> Curvature:
        if not self.predictors or untestable(self.trial.rest):
            return Curvature(np.full(len(self.predictors), np.nan), {})
        return curvature(self.trial, self.predictors)

    @property
    def is_straight(self) -> bool:
        return not self.curvature.lacking

    @property
    def leaves_rows(self) -> bool:
        return len(self.trial.strays) > len(self.lone)

    def differs(self, predictors: Sequence[Predictor]) -> bool:
        return any(new is not old for new, old in zip(predictors, self.predictors, strict=True))

    def raised(self) -> "Shape":
        """Add the powers that are lacking, for as long as the degree stays reasonable."""
        shape = self
        for _ in range(_ROUNDS):
            predictors = list(shape.predictors)
            for place, added in shape.curvature.lacking.items():
                predictors[place] = _higher(self.original[place], predictors[place], added)
            if not shape.differs(predictors):
                break
            shape = replace(shape, predictors=predictors)
        return shape

    def formula(self) -> str | None:
        schema = self.estimate.schema
        if schema.formula is None or not self.is_straight:
            return None
        terms = {term.name: term.spelled for term in schema.terms}
        aliased = iter(self.trial.whole.solution.aliased[len(schema.names) :])
        more = []
        for old, new in self.changed:
            powers = [power for power in _added(old, new) if not next(aliased)]
            if new.term is None:
                more += [_power(new, power) for power in powers]
            elif new.degree == 1:
                terms[new.term.name] = new.spelled
            else:
                terms[new.term.name] = f"poly({new.spelled}, {new.degree}{new.raw})"
        return schema.formula_with([*terms.values(), *more])


def _added(old: Predictor, new: Predictor) -> range:
    return range(old.degree + 1 if old.spelled == new.spelled else 1, new.degree + 1)


def _power(predictor: Predictor, power: int) -> str:
    base, ruler = predictor.spelled, predictor.ruler
    if abs(ruler.centre) > _FAR * ruler.spread:
        base = f"center({base})"
    elif base != predictor.name and spelling.column_of(base) is None:
        base = f"({base})"
    return f"I({base}**{power})"


def straightened(start: Shape) -> Shape:
    """A polynomial; or, where a square is not enough, a logarithm if that is simpler."""
    shape = _reaching(start.raised())
    if not shape.changed:
        return shape
    doubted = {new.name for _, new in shape.changed if shape.leaves_rows or new.degree > 2}
    pairs = zip(start.original, shape.predictors, strict=True)
    logged = [(_logged(old) or new) if new.name in doubted else new for old, new in pairs]
    if not shape.differs(logged):
        return shape
    return min(shape, _reaching(replace(start, predictors=logged).raised()), key=_cost)


def _reaching(shape: Shape) -> Shape:
    """Try higher degrees: the far end of a steep curve strays, and so the tests do not see it."""
    if not (shape.changed and shape.leaves_rows):
        return shape
    pairs = list(zip(shape.original, shape.predictors, strict=True))
    rivals = ([new if old is new else _higher(old, new, by) for old, new in pairs] for by in (1, 2))
    others = [replace(shape, predictors=each).raised() for each in rivals if shape.differs(each)]
    return min([shape, *others], key=_cost)


def _cost(shape: Shape) -> tuple[bool, float]:
    return not shape.is_straight, shape.trial.whole.rank + _STRAY_COST * len(shape.trial.strays)


def _higher(old: Predictor, new: Predictor, added: int) -> Predictor:
    fits = new.degree + added <= old.degree + MOST_ADDED_DEGREES
    return replace(new, degree=new.degree + added) if fits else new


def _logged(predictor: Predictor) -> Predictor | None:
    values = predictor.ruler.values
    is_plain = predictor.term and predictor.centred and predictor.degree == 1
    if not is_plain or spelling.column_of(predictor.spelled) is None:
        return None
    # Over a narrow range the logarithm is all but a straight line.
    if not 0 < 2 * values.min() < values.max():
        return None
    spelled = f"np.log({predictor.spelled})"
    return replace(predictor, spelled=spelled, ruler=Ruler.of(np.log(values)))


def nonlinearity(start: Shape, shape: Shape) -> Finding:
    """The finding, given the model as it is and as it was straightened."""
    p_values = start.curvature.p_values
    if np.isnan(p_values).all():
        if not start.predictors:
            return Finding("nonlinearity", "ok", reason="nothing_to_bend")
        obstacle = untestable(start.trial.rest) or "few_values"
        return Finding("nonlinearity", "unknown", reason=obstacle)
    evidence: dict[str, object] = {"p_value": float(np.nanmin(p_values))}
    if start.is_straight:
        return Finding("nonlinearity", "ok", evidence=evidence)
    evidence |= {
        "degree": {old.name: new.degree for old, new in shape.changed if old.ruler is new.ruler},
        "log_degree": {
            old.name: new.degree for old, new in shape.changed if old.ruler is not new.ruler
        },
        "r_squared": r_squared(start.estimate),
        "r_squared_after": r_squared(shape.trial.whole),
    }
    terms = tuple(old.name for old, _ in shape.changed)
    reason = None if shape.is_straight else "no_polynomial"
    return Finding("nonlinearity", "flag", terms, evidence, shape.formula(), reason=reason)
