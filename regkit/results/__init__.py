"""statsmodels' names, as short methods that call down."""

from regkit.results.linear import RegressionResults
from regkit.results.logit import LogitResults
from regkit.results.model import Model
from regkit.results.results import Results

__all__ = ["LogitResults", "Model", "RegressionResults", "Results"]
