"""Least squares on arrays: no names, no formulas and no messages."""

from regkit.solver.exact import Array, Indices, Mask
from regkit.solver.least_squares import Solution, solve
from regkit.solver.matrix import Dummies, Lookup, Matrix, Rows, Vector

__all__ = [
    "Array",
    "Dummies",
    "Indices",
    "Lookup",
    "Mask",
    "Matrix",
    "Rows",
    "Solution",
    "Vector",
    "solve",
]
