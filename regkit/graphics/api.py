"""``import regkit.graphics.api as smg``."""

from regkit.errors import unsupported_names
from regkit.graphics.gofplots import qqplot
from regkit.graphics.regressionplots import (
    influence_plot,
    plot_ccpr,
    plot_partregress_grid,
    plot_regress_exog,
)

__all__ = ["influence_plot", "plot_ccpr", "plot_partregress_grid", "plot_regress_exog", "qqplot"]
__getattr__ = unsupported_names(__name__)
