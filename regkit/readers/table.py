"""The cells under a header, and the rows among them that are not observations."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import takewhile

import numpy as np
import pandas as pd

from regkit.messages import listed
from regkit.messages import reading as say
from regkit.readers.layout import Layout
from regkit.readers.notation import NUMBER
from regkit.readers.options import Options

_LONGEST_FOOTER = 50
_NOTE = re.compile(r"※|[*#]+ |(주|자료|출처|단위|참고|비고|notes?|sources?) ?[0-9]* ?[:：).]", re.I)
_TOTAL = r"계|(?:.* )?(?:총? ?합 *계|총 *계|소 *계|총합)|(?:sub|grand)[ -]?total"
# These can be real labels too, so they count only when alone in their column, at the table's ends.
_SUMMARY = r"합|전 *체|전 *국|(?:전체 ?)?평 *균|표준 ?편차|totals?|sum|mean|average|avg|overall|sd"
_ENDING = r" ?(?:\(.*\))?:?"


@dataclass
class Table:
    """Cells indexed by their row's and column's position in the file."""

    cells: pd.DataFrame
    layout: Layout
    options: Options
    lines: Callable[[Iterable[int]], list[int]]
    letter: Callable[[int], str] | None = None

    def place(self, row: int, column: int | None = None) -> dict[str, object]:
        """A row's ``line`` number and its ``place`` in words, or a worksheet cell's."""
        line, lang = self.lines([row])[0], self.options.lang
        if self.letter and column is not None:
            return {"line": line, "place": say.CELL(lang, cell=f"{self.letter(column)}{line}")}
        return {"line": line, "place": (say.ROW if self.letter else say.LINE)(lang, line=line)}

    def drop(self, rows: Iterable[int]) -> None:
        """Leave rows out."""
        if rows := list(rows):
            self.cells = self.cells.drop(rows)


def labels_of(cells: pd.Series) -> pd.Series:
    """The texts to examine: each distinct one once, where pandas has already gathered them."""
    is_gathered = isinstance(cells.dtype, pd.CategoricalDtype)
    labels = pd.Series(cells.cat.categories) if is_gathered else cells.dropna()
    return labels.astype(str) if labels.dtype == object or labels.empty else labels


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
    totals: dict[int, str] = {}
    summaries: dict[int, str] = {}
    for _, cells in table.cells.items():
        if holds_text(cells):
            labels = labels_of(cells)
            found = labels[labels.str.fullmatch(f"(?i:{_TOTAL}|{_SUMMARY}){_ENDING}")]
            for label in found.unique():
                rows = dict.fromkeys(cells.index[cells == label], label)
                if re.fullmatch(f"(?i:{_TOTAL}){_ENDING}", label):
                    totals |= rows
                elif len(rows) == 1:
                    summaries |= rows
    for row in takewhile(lambda row: row in totals or row in summaries, table.cells.index[::-1]):
        totals.setdefault(row, summaries.get(row, ""))
    for row, label in summaries.items():
        if label.lower().startswith(("total", "전")) and row == table.cells.index[0]:
            totals[row] = label
    if totals and table.options.totals is None:
        first = min(totals)
        raise table.options.refusal(say.TOTAL_ROW, label=totals[first], **table.place(first))
    table.drop(totals)


def settle_bare_sum(table: Table, frame: pd.DataFrame) -> pd.DataFrame:
    """Refuse or drop a last row without a label whose every number is its column's sum."""
    numbers = [values for _, values in frame.items() if values.dtype.kind in "iuf"]
    # Two columns and three addends make a coincidence unlikely.
    if table.options.totals == "keep" or len(frame) < 4:
        return frame
    ending = [values for values in numbers if pd.notna(values.iloc[-1]) and values.iloc[-1]]
    if len(ending) < 2 or not all(map(_ends_in_sum, ending)):
        return frame
    if table.options.totals is None:
        raise table.options.refusal(say.SUM_ROW, **table.place(frame.index[-1]))
    return frame.iloc[:-1]


def _ends_in_sum(values: pd.Series) -> bool:
    addends = values.to_numpy()[:-1]
    with np.errstate(all="ignore"):
        adds_up = np.isclose(np.nansum(addends), values.iloc[-1], rtol=1e-9, atol=0)
    return bool(adds_up and np.count_nonzero(addends) > 2)
