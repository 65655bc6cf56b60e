"""Narrowing a column of text to the few labels that a check could be about."""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
import pandas as pd

_SAMPLE = 500
_WORTH_THREADS = 100_000


class Labels(NamedTuple):
    """A sample of the texts, and all that may be padded, broken, totals, gaps or errors."""

    sample: list[str]
    notable: pd.Series


def find_labels(cells: pd.Series) -> Labels:
    """Gather the texts if they repeat, and otherwise pass over ids, dates and phone numbers."""
    sample = spread(cells)
    if 2 * len(set(sample)) < len(sample):
        cells = _distinct(cells)
    elif len(cells) > _SAMPLE:
        # No word for a total, a gap or an error ends in a digit.
        cells = cells.iloc[np.flatnonzero(~_are_codes(cells))]
    return Labels(list(dict.fromkeys(sample)), cells.dropna().astype(str))


def spread(cells: pd.Series) -> list[str]:
    """Some hundreds of texts from all along a column."""
    return list(map(str, cells.iloc[:: len(cells) // _SAMPLE | 1].dropna().tolist()))


def _distinct(cells: pd.Series) -> pd.Series:
    if len(cells) > _WORTH_THREADS:
        halves = cells.iloc[: len(cells) // 2], cells.iloc[len(cells) // 2 :]
        with ThreadPoolExecutor() as pool:
            cells = pd.concat(map(pd.Series, pool.map(pd.Series.unique, halves)))
    return pd.Series(cells.unique())


def _are_codes(cells: pd.Series) -> np.ndarray:
    """Which cells are one line that starts with no space and ends in a digit."""
    if not isinstance(cells.array, pd.arrays.ArrowStringArray):
        texts = map(str, np.asarray(cells).tolist())
        return np.array([t[-1:].isdigit() and t[0] != " " and t.isprintable() for t in texts])
    chunks = cells.array.__arrow_array__().cast("large_string").chunks
    return np.concatenate([_are_codes_in_utf8(c.buffers(), c.offset, len(c)) for c in chunks])


def _are_codes_in_utf8(buffers: list[memoryview], start: int, count: int) -> np.ndarray:
    """The same from Arrow's bytes, where one pattern would take half as long as the reading."""
    offsets = np.frombuffer(buffers[1], np.int64, count + 1, 8 * start)
    content = np.frombuffer(buffers[2] or b"\0", np.uint8)
    if content.min() < ord(" "):
        return np.zeros(count, bool)
    first, last = (content.take(at, mode="clip") for at in (offsets[:-1], offsets[1:] - 1))
    # The spaces outside ASCII all start with a byte from C2 to E3.
    is_padded = (first == ord(" ")) | ((first >= 0xC2) & (first <= 0xE3))
    return (last >= ord("0")) & (last <= ord("9")) & ~is_padded
