"""Formulas and data in, a design out. This is the only package that imports patsy."""

from regkit.design.design import Design
from regkit.design.schema import Factor, Schema, Term
from regkit.design.selection import Dropped

__all__ = ["Design", "Dropped", "Factor", "Schema", "Term"]
