"""``fit.plot()``: which panels each kind has, and how they are arranged."""

from typing import Any

from regkit.errors import RegkitError, check_choice
from regkit.estimate import Estimate
from regkit.graphics.canvas import new_figure
from regkit.graphics.captions import caption, crowding
from regkit.graphics.coefficients import draw_coefficients, slopes, strongest
from regkit.graphics.curves import draw_fit, layout_of
from regkit.graphics.partial import draw_partial
from regkit.graphics.residuals import check_residuals, draw_diagnostics, draw_logit_diagnostics
from regkit.logistic import LogitEstimate
from regkit.messages import Lang, listed
from regkit.messages import plots as says

_MOST_COEFFICIENTS = 40
_MOST_PARTIALS = 12


def plot(estimate: Estimate, kind: str, lang: Lang) -> Any:
    """A Figure of the "residuals", the "fit", the "coefficients" or the "partial" regressions.

    Examples
    --------
    >>> from regkit import load_dataset, ols
    >>> fit = ols("dist ~ speed", data=load_dataset("cars")).fit()
    >>> plot(fit.estimate, "fit", "en").axes[0].get_xlabel()
    'speed'
    """
    kinds = {
        "residuals": _residuals,
        "fit": _fit,
        "coefficients": _coefficients,
        "partial": _partial,
    }
    check_choice(lang, "kind", kind, kinds)
    return kinds[kind](estimate, lang)


def _residuals(estimate: Estimate, lang: Lang) -> Any:
    if isinstance(estimate, LogitEstimate):
        return _logit_residuals(estimate, lang)
    check_residuals(estimate, lang)
    with new_figure(lang, (9.6, 7.2)) as figure:
        notes = draw_diagnostics(figure.subplots(2, 2).flat, estimate, lang)
        caption(figure, estimate.schema, notes)
    return figure


def _logit_residuals(estimate: LogitEstimate, lang: Lang) -> Any:
    """The probability curves lead, since a logit's residuals say little without them."""
    layout = layout_of(estimate, lang) if slopes(estimate) else None
    count = max(len(layout.profiles), 1) if layout else 0
    rows, columns = _shape(count) if count else (0, 1)
    with new_figure(lang, (9.6, 4.0 + 3.2 * rows)) as figure:
        grid = figure.add_gridspec(rows + 1, 2 * columns)
        notes = []
        if layout:
            cells = [divmod(place, columns) for place in range(count)]
            above = [figure.add_subplot(grid[row, 2 * at : 2 * at + 2]) for row, at in cells]
            notes = draw_fit(above, estimate, layout, lang)
        below = [figure.add_subplot(cell) for cell in (grid[-1, :columns], grid[-1, columns:])]
        caption(figure, estimate.schema, notes + draw_logit_diagnostics(below, estimate, lang))
    return figure


def _fit(estimate: Estimate, lang: Lang) -> Any:
    layout = layout_of(estimate, lang)
    count = max(len(layout.profiles), 1)
    width, height = _size(count)
    has_side_legend = count > 1 or layout.by is not None
    with new_figure(lang, (width + 1.5 * has_side_legend, height)) as figure:
        panels = _panels(figure, count)
        for axes in panels[1:]:
            axes.sharey(panels[0])
        caption(figure, estimate.schema, draw_fit(panels, estimate, layout, lang))
    return figure


def _coefficients(estimate: Estimate, lang: Lang) -> Any:
    """The intercept is left out: it is in other units, and would squeeze the rest."""
    columns = slopes(estimate) or list(estimate.schema.constant)
    columns, notes = strongest(estimate, columns, _MOST_COEFFICIENTS, lang)
    with new_figure(lang, (9.0, 2.1 + 0.3 * len(columns))) as figure:
        notes += draw_coefficients(figure.subplots(), estimate, columns, lang)
        caption(figure, estimate.schema, notes)
    return figure


def _partial(estimate: Estimate, lang: Lang) -> Any:
    if isinstance(estimate, LogitEstimate):
        raise RegkitError(says.NO_LOGIT_PARTIAL(lang))
    aliased, names = estimate.solution.aliased, estimate.schema.names
    columns = [column for column in slopes(estimate) if not aliased[column]]
    if not columns:
        raise RegkitError(says.NO_PREDICTORS(lang))
    columns, notes = strongest(estimate, columns, _MOST_PARTIALS, lang)
    if aliased.any():
        lost = [name for name, is_lost in zip(names, aliased, strict=True) if is_lost]
        notes.append(says.LEFT_OUT(lang, names=listed(lang, lost)))
    with new_figure(lang, _size(len(columns))) as figure:
        for axes, column in zip(_panels(figure, len(columns)), columns, strict=True):
            draw_partial(axes, estimate, column, lang)
        notes = [says.PARTIAL(lang), *notes, *crowding(estimate.nobs, lang)]
        caption(figure, estimate.schema, notes)
    return figure


def _shape(count: int) -> tuple[int, int]:
    """Rows and columns, wider than tall as a slide is."""
    rows = 1 if count <= 3 else 2 if count <= 8 else 3
    return rows, -(-count // rows)


def _size(count: int) -> tuple[float, float]:
    rows, columns = _shape(count)
    return (7.0, 4.8) if count == 1 else (0.8 + 3.3 * columns, 1.2 + 2.9 * rows)


def _panels(figure: Any, count: int) -> list[Any]:
    grid = figure.add_gridspec(*_shape(count))
    return [figure.add_subplot(grid[place]) for place in range(count)]
