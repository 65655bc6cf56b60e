"""The picture of a projection.

The view is oblique: the triangle of the mean, ŷ and y is parallel to the page, so its sides and
angles are true, and the column space runs into the page. The hypotenuse is the unit of length.
"""

from typing import Any

import numpy as np

from regkit.analysis.geometry import Triangle
from regkit.document.numbers import fixed, number
from regkit.errors import RegkitError
from regkit.graphics.canvas import BLACK, BLUE, GREEN, GREY, RED, legend, new_figure
from regkit.messages import Lang
from regkit.messages import geometry as says
from regkit.solver import Array

_DEPTH = np.array([0.6, 0.8])
_LONGEST_MEAN = 0.33
_ARC = 0.3
# In inches, and the share of the width that the plane takes.
_WIDTH, _TITLE, _NOTE, _LEGEND = 8.0, 0.65, 0.25, 0.5
_DRAWN = 0.96


def plot(triangle: Triangle, lang: Lang) -> Any:
    if not triangle.ss_total:
        response = triangle.estimate.schema.response.name
        raise RegkitError(says.NO_TRIANGLE(lang, response=response))
    hypotenuse = triangle.total_length
    fitted = np.array([triangle.model_length / hypotenuse, 0.0])
    observed = np.array([fitted[0], triangle.residual_length / hypotenuse])
    # Lengths into the page are halved, as in any cabinet drawing.
    depth = abs(triangle.centre) * triangle.total_weight**0.5 / hypotenuse / 2
    origin = -_DEPTH * min(depth, _LONGEST_MEAN)
    corners = _plane(origin, fitted)
    outline = np.vstack([corners, observed])
    (left, bottom), (width, height) = outline.min(axis=0), np.ptp(outline, axis=0)
    is_shortened = depth > _LONGEST_MEAN
    # The figure is cut to the drawing, which a layout engine would leave adrift in it.
    under, drawn = _LEGEND + _NOTE * is_shortened, _DRAWN * _WIDTH * height / width
    tall = under + drawn + _TITLE
    with new_figure(lang, (_WIDTH, tall), "none") as figure:
        axes = figure.add_axes(((1 - _DRAWN) / 2, under / tall, _DRAWN, drawn / tall))
        axes.set(aspect="equal", xlim=(left, left + width), ylim=(bottom, bottom + height))
        axes.set_axis_off()
        _space(axes, triangle, corners, lang)
        _vectors(axes, triangle, origin, fitted, observed, lang)
        _sides(figure, axes, triangle, fitted, observed, lang)
        _angles(axes, fitted, observed)
        angle, share = number(triangle.theta_degrees, 3), fixed(triangle.r_squared, 4)
        axes.set_title(f"θ = {angle}°,   R² = cos²θ = {share}", pad=22)
        if is_shortened:
            style = {"xycoords": "axes fraction", "ha": "center", "va": "top", "color": GREY}
            _label(axes, (0.5, 0), says.TO_SCALE(lang), (0, -7), **style)
    return figure


def _label(axes: Any, point: Any, text: str, offset: tuple[int, int], **style: Any) -> None:
    axes.annotate(text, point, offset, textcoords="offset points", annotation_clip=False, **style)


def _plane(origin: Array, fitted: Array) -> Array:
    """The corners of the column space, with room inside it for the labels of the mean and ŷ."""
    near, far = origin - 0.14 * _DEPTH, 0.2 * _DEPTH
    left, right = np.array([-0.36, 0.0]), np.array([max(fitted[0], 0.6) + 0.36, 0.0])
    return np.array([near + left, near + right, far + right, far + left])


def _space(axes: Any, triangle: Triangle, corners: Array, lang: Lang) -> None:
    axes.fill(*corners.T, facecolor="#E8F1F8", edgecolor="#A9C4D8", zorder=0, clip_on=False)
    text = says.PLANE(lang, rank=triangle.rank)
    _label(axes, corners[1], text, (-4, 5), ha="right", color="#3F6480")


def _vectors(
    axes: Any, triangle: Triangle, origin: Array, fitted: Array, observed: Array, lang: Lang
) -> None:
    arrow = {"arrowstyle": "-|>", "color": GREY, "shrinkA": 0, "shrinkB": 3, "linewidth": 1}
    tips = [(observed, says.OBSERVED, (7, 2), "left", "bottom")]
    tips.append((fitted, says.FITTED, (7, -2), "left", "top"))
    if triangle.estimate.has_constant:
        tips.append((np.zeros(2), says.MEAN, (-7, 2), "right", "bottom"))
    for tip, name, offset, across, down in tips:
        if np.linalg.norm(origin) > 0.02:
            axes.annotate("", tip, origin, arrowprops=arrow, zorder=1, annotation_clip=False)
        axes.plot(*tip, "o", color=BLACK, markersize=4, zorder=4, clip_on=False)
        _label(axes, tip, name(lang), offset, ha=across, va=down, fontsize="large")
    _label(axes, origin, "0", (-4, -2), ha="right", va="top", fontsize="large")


def _sides(
    figure: Any, axes: Any, triangle: Triangle, fitted: Array, observed: Array, lang: Lang
) -> None:
    mean = np.zeros(2)
    sides = [
        (mean, observed, GREEN, says.TOTAL_SIDE, triangle.total_length),
        (mean, fitted, BLUE, says.MODEL_SIDE, triangle.model_length),
        (fitted, observed, RED, says.RESIDUAL_SIDE, triangle.residual_length),
    ]
    lines = [
        axes.plot(*np.column_stack([start, end]), color=colour, linewidth=2.2, zorder=3)[0]
        for start, end, colour, _, _ in sides
    ]
    labels = [name(lang, length=number(length)) for *_, name, length in sides]
    legend(figure, lines, labels, loc="lower center", ncols=3, fontsize="medium")


def _angles(axes: Any, fitted: Array, observed: Array) -> None:
    """The arc of θ, and the mark of the right angle."""
    width, height = observed
    theta = np.arctan2(height, width)
    radius = _ARC * (1 - 0.6 * height)
    turn = np.linspace(0, theta, 40)
    thin = {"color": BLACK, "linewidth": 0.8, "zorder": 2}
    axes.plot(radius * np.cos(turn), radius * np.sin(turn), **thin)
    # A narrow angle has no room for its letter, which then stands above it.
    at, offset = (theta / 2, (4, -3)) if theta > 0.25 else (theta, (-3, 5))
    _label(axes, radius * np.array([np.cos(at), np.sin(at)]), "θ", offset, fontsize="large")
    size = min(0.035, height / 2, width / 2)
    axes.plot(fitted[0] - size * np.array([1, 1, 0]), size * np.array([0, 1, 1]), **thin)
