"""Generalised variance inflation factors of groups of columns, as groups are dropped."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from regkit.solver import Array


@dataclass(frozen=True)
class Inflation:
    """``root @ root.T`` is the inverse correlation matrix, once each group is made orthonormal.

    ``root @ effects`` are the coefficients. Group g has the lines ``edges[g]:edges[g + 1]``.
    """

    root: Array
    effects: Array
    edges: np.ndarray

    @classmethod
    def of(cls, groups: Sequence[Array], response: Array) -> Self:
        """From each group's centred columns, which together are independent."""
        columns = np.column_stack([*map(_orthonormal, groups), response])
        triangle = np.asarray(np.linalg.qr(columns, mode="r"))
        edges = np.cumsum([0, *(group.shape[1] for group in groups)])
        size = edges[-1]
        return cls(np.linalg.inv(triangle[:size, :size]), triangle[:size, -1], edges)

    @cached_property
    def factors(self) -> Array:
        """GVIF^(1/df): the VIF of one column, and on the same scale for several."""
        factors = self._squares[self.edges[:-1]]
        for group, (_, triangle) in self._wide.items():
            factors[group] = np.exp(2 * np.log(np.abs(np.diag(triangle))).mean())
        return factors

    def loss(self, group: int) -> float:
        """The sum of squares, per column, that the fit would lose with a group."""
        return float(np.mean((self.effects @ self._axes(group)) ** 2))

    def ties(self, group: int) -> Array:
        """Each other group's squared partial (canonical) correlation with this one."""
        axes = self._axes(group)
        ties = (np.square(self.root @ axes).sum(axis=1) / self._squares)[self.edges[:-1]]
        for other in self._wide.keys() - {group}:
            ties[other] = np.linalg.norm(axes.T @ self._axes(other), 2) ** 2
        ties[group] = 0.0
        return ties

    def without(self, group: int) -> "Inflation":
        start, stop = self.edges[group : group + 2]
        axes, root = self._axes(group), np.delete(self.root, slice(start, stop), axis=0)
        edges = np.append(self.edges[:group], self.edges[group + 1 :] - (stop - start))
        return Inflation(root - (root @ axes) @ axes.T, self.effects, edges)

    def _axes(self, group: int) -> Array:
        if group in self._wide:
            return self._wide[group][0]
        return _orthonormal(self.root[self.edges[group], :, None])

    @cached_property
    def _squares(self) -> Array:
        return np.einsum("ij,ij->i", self.root, self.root)

    @cached_property
    def _wide(self) -> dict[int, tuple[Array, Array]]:
        return {
            group: np.linalg.qr(self.root[self.edges[group] : self.edges[group + 1]].T)
            for group in np.flatnonzero(np.diff(self.edges) > 1).tolist()
        }


def _orthonormal(columns: Array) -> Array:
    return columns / np.linalg.norm(columns) if columns.shape[1] == 1 else np.linalg.qr(columns)[0]
