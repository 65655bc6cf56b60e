"""Two lines through one cloud: the regression, and the first principal component."""

from typing import Any

import numpy as np

from regkit.analysis.components import Pair
from regkit.graphics.canvas import BLUE, GREEN, RED, legend, new_figure, scatter
from regkit.messages import Lang
from regkit.messages import components as says

_MOST_DISTANCES = 150


def plot(pair: Pair, standardized: bool, lang: Lang) -> Any:
    n = len(pair.points)
    some = pair.points[np.random.default_rng(0).choice(n, min(n, _MOST_DISTANCES), replace=False)]
    regression = np.array([1.0, pair.slope])
    views = [
        (says.VERTICAL, regression, np.outer(some[:, 0], regression), RED),
        (says.PERPENDICULAR, pair.axis, np.outer(some @ pair.axis, pair.axis), GREEN),
    ]
    name = says.STANDARDISED if standardized else says.CENTRED
    reach = 1.08 * max(np.abs(pair.points).max(), *(np.abs(view[2]).max() for view in views))
    with new_figure(lang, (9.6, 6.0)) as figure:
        panels = figure.subplots(1, 2, sharex=True, sharey=True)
        lines = []
        for axes, (title, direction, feet, colour) in zip(panels, views, strict=True):
            distances = np.stack([some, feet, np.full_like(some, np.nan)], axis=1).reshape(-1, 2)
            axes.plot(*distances.T, color=colour, linewidth=0.9, alpha=0.75, zorder=3)
            scatter(axes, pair.points[:, 0], pair.points[:, 1], BLUE)
            lines.append(axes.axline((0, 0), reach * direction, color=colour, linewidth=2))
            for _, other, _, shade in views:
                if other is not direction:
                    axes.axline((0, 0), reach * other, color=shade, linewidth=1, linestyle=":")
            # Only equal units show a right angle as one.
            axes.set(xlim=(-reach, reach), ylim=(-reach, reach), aspect="equal")
            axes.set_title(title(lang), fontsize="medium")
            axes.set_xlabel(name(lang, name=pair.names[0]))
        panels[0].set_ylabel(name(lang, name=pair.names[1]))
        labels = [says.REGRESSION_LINE(lang), says.FIRST_AXIS(lang)]
        remark = says.SOME_DISTANCES(lang, shown=len(some), n=n) if len(some) < n else None
        style = {"fontsize": "medium", "title_fontsize": "small"}
        legend(figure, lines, labels, loc="outside lower center", ncols=2, title=remark, **style)
    return figure
