"""Plots: values in, a matplotlib Figure out. matplotlib is imported when one is drawn."""

from regkit.errors import unsupported_names
from regkit.graphics.canvas import save_figure
from regkit.graphics.gofplots import qqplot
from regkit.graphics.regressionplots import (
    influence_plot,
    plot_ccpr,
    plot_partregress_grid,
    plot_regress_exog,
)

__all__ = [
    "influence_plot",
    "plot_ccpr",
    "plot_partregress_grid",
    "plot_regress_exog",
    "qqplot",
    "save_figure",
]
__getattr__ = unsupported_names(__name__)
