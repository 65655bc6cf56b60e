"""The words around a plot: its heading, its notes, and the names of rows that stand out."""

import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from wcwidth import wcswidth

from regkit.design import Schema
from regkit.graphics.canvas import GREY, MOST_POINTS
from regkit.messages import Lang
from regkit.messages import plots as says
from regkit.solver import Array, Indices

# Latin letters to an inch, at the sizes of a heading and of a note.
_HEADING_LETTERS = 10
_NOTE_LETTERS = 15
# The share of a panel that a letter takes up, across and upwards.
_LETTER_WIDTH, _LETTER_HEIGHT = 0.018, 0.05


def shortened(name: object, most: int = 40) -> str:
    """A name on one line, no wider than ``most`` Latin letters. Both ends tell names apart."""
    text = " ".join(str(name).split())
    if wcswidth(text) <= most:
        return text
    half = max(len(text) * most // wcswidth(text) // 2 - 1, 1)
    return f"{text[:half]}…{text[-half:]}"


def caption(figure: Any, schema: Schema, notes: Iterable[str]) -> None:
    """Put the model above the plot, and the notes below it."""
    inches = figure.get_figwidth()
    heading = schema.formula or schema.response.name
    figure.suptitle(shortened(heading, int(inches * _HEADING_LETTERS)))
    lines = []
    for note in dict.fromkeys(notes):
        letters = inches * _NOTE_LETTERS * len(note) / max(wcswidth(note), len(note))
        lines += textwrap.wrap(note, int(letters))
    if lines:
        figure.supxlabel("\n".join(lines), x=0.01, ha="left", fontsize="small", color=GREY)


def crowding(count: int, lang: Lang) -> list[str]:
    """The note that explains the shades of a crowded scatter, if it is one."""
    return [says.CROWDED(lang, count=count)] if count > MOST_POINTS else []


def largest(sizes: Array, count: int) -> Indices:
    """The places of the largest sizes, in falling order, passing over NaN."""
    places = np.flatnonzero(~np.isnan(sizes))
    if len(places) > count:
        places = places[np.argpartition(-sizes[places], count)[:count]]
    return places[np.argsort(-sizes[places], kind="stable")]


def name_rows(
    axes: Any, x: Array, y: Array, rows: Indices, index: pd.Index, gap: float = 5.0
) -> None:
    """Write the labels of rows ``gap`` points from them, on the side with room and apart."""
    (left, right), (bottom, top) = axes.get_xlim(), axes.get_ylim()
    taken: list[Sequence[float]] = []
    for row in rows:
        label = shortened(index[row], 24)
        across, up = (x[row] - left) / (right - left), (y[row] - bottom) / (top - bottom)
        width = _LETTER_WIDTH * (wcswidth(label) + 1)
        inward = 1 if across < 0.5 else -1
        sides = [-inward, inward] if width < across < 1 - width else [inward]
        places = [(side, step) for step in (0, -1, 1, -2, 2) for side in sides]
        boxes = [(across + s * width / 2, up + step * _LETTER_HEIGHT, width) for s, step in places]
        best = int(np.argmin([sum(_overlap(box, other) for other in taken) for box in boxes]))
        taken.append(boxes[best])
        side, step = places[best]
        axes.annotate(
            label,
            (x[row], y[row]),
            (side * gap, step * 10),
            textcoords="offset points",
            ha="left" if side > 0 else "right",
            va="center",
            fontsize="small",
            in_layout=False,
        )


def _overlap(box: Sequence[float], other: Sequence[float]) -> bool:
    is_level = abs(box[1] - other[1]) < 0.9 * _LETTER_HEIGHT
    return is_level and abs(box[0] - other[0]) < (box[2] + other[2]) / 2
