"""The cells under a header, and the rows among them that are not observations."""

import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import takewhile

import numpy as np
import pandas as pd

from regkit.messages import listed
from regkit.messages import reading as say
from regkit.readers.labels import Labels, find_labels
from regkit.readers.layout import Layout
from regkit.readers.notation import NUMBER
from regkit.readers.options import Options

_LONGEST_FOOTER = 50
_NOTE = re.compile(r"※|[*#]+ |(주|자료|출처|단위|참고|비고|notes?|sources?) ?[0-9]* ?[:：).]", re.I)
_TOTAL = "계|(?:.* )?(?:총? ?합 *계|총 *계|소 *계|총합)|(?:sub|grand)[ -]?total"
# The rest can be real labels too. They count only when they occur once in their column,
# a statistic only at the foot of the table, and an extreme only beside a statistic.
_WHOLE = "전 *체|전 *국|totals?"
_STATISTIC = "합|(?:전체 ?)?평 *균|표준 ?편차|중앙값|sum|mean|average|avg|overall|median|stdev|std"
_EXTREME = "최[대댓소솟]값?|분산|min|max|minimum|maximum|sd|count"


def _label(*words: str) -> str:
    return rf"(?i:{'|'.join(words)}) ?(?:\(.*\))?:?"


_SUMMARY = _label(_TOTAL, _WHOLE, _STATISTIC, _EXTREME)


@dataclass
class Table:
    """Cells indexed by their row's and column's position in the file."""

    cells: pd.DataFrame
    layout: Layout
    options: Options
    lines: Callable[[Iterable[int]], list[int]]
    letter: Callable[[int], str] | None = None
    _labels: dict[int, Labels] = field(default_factory=dict, init=False)

    def place(self, row: int, column: int | None = None) -> dict[str, object]:
        """A row's ``line`` number and its ``place`` in words, or a worksheet cell's."""
        line, lang = self.lines([row])[0], self.options.lang
        if self.letter and column is not None:
            return {"line": line, "place": say.CELL(lang, cell=f"{self.letter(column)}{line}")}
        return {"line": line, "place": (say.ROW if self.letter else say.LINE)(lang, line=line)}

    def labels(self, column: int) -> Labels:
        """The texts of a column that the checks look at."""
        if column not in self._labels:
            self._labels[column] = find_labels(self.cells[column])
        return self._labels[column]

    def replace(self, column: int, cells: pd.Series) -> None:
        """Put other cells in a column."""
        self.cells[column] = cells
        self._labels.pop(column, None)

    def drop(self, rows: Iterable[int]) -> None:
        """Leave rows out."""
        if rows := list(rows):
            emptied = self.cells.loc[rows].select_dtypes("float").isna().any()
            is_foot = self.cells.index[-len(rows) :].tolist() == sorted(rows)
            # Cutting off the foot copies nothing.
            kept = self.cells.iloc[: -len(rows)] if is_foot else self.cells.drop(rows)
            self.cells = kept.copy(deep=False)
            self._labels.clear()
            # Whole numbers that only these rows' gaps made floats.
            for column in emptied.index[emptied.to_numpy(bool)]:
                values = self.cells[column]
                if _are_whole(values.head(100)) and _are_whole(values):
                    self.cells[column] = values.astype("int64")


def _are_whole(values: pd.Series) -> bool:
    return bool(((values == values.round()) & (values.abs() < 2**53)).all())


def holds_text(cells: pd.Series) -> bool:
    """Whether a column still has to be interpreted."""
    return cells.dtype.kind not in "iufbmM"


def drop_notes(table: Table) -> None:
    """Leave out the notes under a table: text that is marked as a note or set apart."""
    tail = table.cells.tail(_LONGEST_FOOTER)
    rows = tail.index.tolist()
    start = len(rows)
    for at in range(len(rows) - 1, 0, -1):
        texts = [str(cell) for cell in tail.iloc[at].dropna()]
        is_marked = bool(texts and _NOTE.match(texts[0]))
        is_alone = len(texts) == 1 < len(table.layout.header) and not NUMBER.fullmatch(texts[0])
        if not is_alone and not (is_marked and len(texts) <= 2):
            break
        if is_marked or rows[at] > rows[at - 1] + 1:
            start = at
    if notes := rows[start:]:
        lines = listed(table.options.lang, table.lines(notes))
        table.options.warn(say.NOTES_LEFT_OUT, lines=lines, count=len(notes))
        table.drop(notes)


def settle_totals(table: Table) -> None:
    """Refuse or drop rows labelled as totals or averages, whichever column has the label."""
    if table.options.totals == "keep":
        return
    found: dict[int, str] = {}
    for column, cells in table.cells.items():
        if holds_text(cells):
            labels = table.labels(column).notable
            if (labels := labels[labels.str.fullmatch(_SUMMARY)]).size:
                hits = cells[cells.isin(labels)].astype(str)
                counts = hits.str.fullmatch(_label(_TOTAL)) | ~hits.duplicated(False)
                found |= hits[counts].to_dict()
    totals = {row for row, label in found.items() if re.fullmatch(_label(_TOTAL, _WHOLE), label)}
    foot = list(takewhile(found.__contains__, table.cells.index[::-1][: len(found)]))
    if not all(re.fullmatch(_label(_EXTREME), found[row]) for row in foot):
        totals.update(foot)
    if totals and table.options.totals is None:
        first = min(totals)
        raise table.options.refusal(say.TOTAL_ROW, label=found[first], **table.place(first))
    table.drop(totals)


def settle_bare_sum(table: Table, frame: pd.DataFrame) -> pd.DataFrame:
    """Refuse or drop a last row without a label whose every number is its column's sum."""
    numbers = [values for _, values in frame.items() if values.dtype.kind in "iuf"]
    if table.options.totals == "keep" or len(frame) < 4:
        return frame
    ending = [values for values in numbers if pd.notna(values.iloc[-1]) and values.iloc[-1]]
    # Two columns of three addends or more make a coincidence unlikely.
    if len(ending) < 2 or not all(map(_ends_in_sum, ending)):
        return frame
    if table.options.totals is None:
        raise table.options.refusal(say.SUM_ROW, **table.place(frame.index[-1]))
    return frame.iloc[:-1]


def _ends_in_sum(values: pd.Series) -> bool:
    addends, last = values.to_numpy(float)[:-1], values.iloc[-1]
    # A sum stands out from its neighbours, which spares adding up most columns.
    if (np.abs(addends[-1000:]) >= abs(last)).any() or not np.isfinite(addends).sum() > 2:
        return False
    return math.isclose(addends[np.isfinite(addends)].sum(), last)
