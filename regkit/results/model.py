"""What every model shows of its data, before and after fitting."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import pandas as pd

from regkit.design import Design, patsy_view
from regkit.errors import UnsupportedNameError, unsupported_name
from regkit.messages import Lang, fitting
from regkit.solver import Array

_OF_A_FIT = ("summary", "params", "rsquared", "resid", "predict", "pvalues", "diagnose", "steps")


@dataclass(frozen=True)
class ModelData:
    """statsmodels' ``model.data``."""

    design: Design

    @cached_property
    def design_info(self) -> Any:
        return patsy_view.design_info(self.design.schema)

    @property
    def row_labels(self) -> pd.Index:
        return self.design.index

    @property
    def orig_exog(self) -> pd.DataFrame:
        return self.design.x

    @property
    def orig_endog(self) -> pd.DataFrame:
        return self.design.y


class Model(ABC):
    """A design that is ready to be fitted."""

    def __init__(self, design: Design) -> None:
        self.design = design
        self.lang: Lang = design.schema.lang

    @classmethod
    def of(cls, design: Design) -> Self:
        """A model of this kind on a design that is already built."""
        model = cls.__new__(cls)
        Model.__init__(model, design)
        return model

    @abstractmethod
    def fit(self, *args: Any, **kwargs: Any) -> Any:
        """Estimate the coefficients."""

    @property
    def formula(self) -> str | None:
        return self.design.schema.formula

    @cached_property
    def exog(self) -> Array:
        return self.design.matrix.predictors()

    @cached_property
    def endog(self) -> Array:
        return self.design.matrix.response().copy()

    @property
    def exog_names(self) -> list[Any]:
        return list(self.design.schema.labels)

    @property
    def endog_names(self) -> str:
        return self.design.schema.response.name

    @property
    def nobs(self) -> float:
        return float(self.design.matrix.length)

    @property
    def data(self) -> ModelData:
        return ModelData(self.design)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.formula or self.endog_names}>"

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            lang = vars(self).get("lang", "en")
            if name in _OF_A_FIT:
                raise UnsupportedNameError(fitting.NOT_FITTED(lang, name=name))
            raise unsupported_name(lang, type(self).__name__, name, dir(self))
