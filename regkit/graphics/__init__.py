"""Plots: values in, a matplotlib Figure out. matplotlib is imported when one is drawn."""

from regkit.graphics.canvas import save_figure

__all__ = ["save_figure"]
