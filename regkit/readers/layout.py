"""Finding the header and the style of a table from its first rows."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice, takewhile
from typing import NamedTuple

from regkit.messages import language_of
from regkit.messages import reading as say
from regkit.readers.notation import GAP_MARKS, NUMBER, Notation, find_notation
from regkit.readers.options import Options

SAMPLE_ROWS = 100
_YEAR = re.compile("(19|20)[0-9]{2}")


class Row(NamedTuple):
    """A row's line number, its stripped cells, and its position among the file's rows."""

    line: int
    cells: list[str]
    position: int

    @property
    def filled(self) -> int:
        """How many cells are not empty."""
        return len(self.cells) - self.cells.count("")

    def cell(self, column: int) -> str:
        """A cell's text, empty past the row's end."""
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Layout:
    """What the first rows show."""

    header: list[str]
    start: int
    body: list[Row]
    number_columns: frozenset[int]
    notation: Notation
    gap_marks: frozenset[str]

    def is_named(self, column: int) -> bool:
        """Whether the header names a column."""
        return column < len(self.header) and bool(self.header[column])

    def name(self, column: int) -> str:
        """A column's name, made up from its position where the header has none."""
        return self.header[column] if self.is_named(column) else f"column_{column + 1}"


def sample(rows: Iterable[Row], options: Options) -> list[Row]:
    """The first rows that hold something, from the header on if its line is known."""
    first = options.header[0] if options.header else 1
    kept = (
        row for row in rows if row.filled and row.line >= first and row.line not in options.skip
    )
    return list(islice(kept, SAMPLE_ROWS))


def usual(counts: Iterable[int]) -> int:
    """The count of cells that accounts for the most cells; titles and notes weigh little."""
    weights = {count: count * rows for count, rows in Counter(counts).items()}
    return max(weights, key=weights.__getitem__, default=0)


def find_layout(rows: list[Row], sep: str, source: str, options: Options) -> Layout:
    """Split a sample into titles, header and body."""
    if not rows and not options.header:
        raise options.refusal(say.EMPTY, name=source)
    if options.header is None:
        heading = [_find_header(rows, options)]
    else:
        heading = [row for row in rows if row.line in options.header]
        if absent := set(options.header) - {row.line for row in heading}:
            raise options.refusal(say.EMPTY_HEADER, line=min(absent))
    header = _joined(heading)
    options.hear(header)
    start = heading[-1].position + 1 if heading else rows[0].position
    body = [row for row in rows if row.position >= start]
    if not body:
        raise options.refusal(say.NO_ROWS, name=source)
    numbers = _number_columns(body)
    cells = [row.cell(column) for row in body for column in numbers]
    notation = find_notation(cells, sep, language_of(*header) == "ko", options)
    return Layout(header, start, body, frozenset(numbers), notation, GAP_MARKS.intersection(cells))


def _number_columns(rows: Sequence[Row]) -> list[int]:
    balance: Counter[int] = Counter()
    for row in rows:
        for column, cell in enumerate(row.cells):
            if cell and cell not in GAP_MARKS:
                balance[column] += 1 if NUMBER.fullmatch(cell) else -1
    return sorted(column for column, lead in balance.items() if lead >= 0)


def _find_header(rows: list[Row], options: Options) -> Row:
    """The last row of words above the first full row of numbers."""
    full = usual(row.filled for row in rows)
    wide = [row for row in rows if 2 * row.filled > full]
    numbers = _number_columns(wide[1:])
    data = (row for row in wide if row.filled >= full and _is_data(row, numbers, wide[-1]))
    if not (first := next(data, None)):
        return wide[0]
    above = list(takewhile(lambda row: row is not first, rows))
    while above and (_is_data(above[-1], numbers, wide[-1]) or _is_void(above[-1], numbers)):
        first = above.pop()
    if not above or not (_is_wide(above[-1], full) or _touches_wider(above, 1)):
        options.hear(first.cells)
        raise options.refusal(say.NO_HEADER, line=first.line)
    # Under a full row of names, words are cells gone wrong, which the columns will report.
    width = max(full, above[-1].filled)
    for at in range(len(above) - 2, -1, -1):
        if above[at].position + 1 != rows[at + 1].position:
            break
        if above[at].filled >= width and not _is_data(above[at], numbers, wide[-1]):
            del above[at + 1 :]
    names = [above[-1].cell(column) for column, cell in enumerate(first.cells) if cell]
    if _touches_wider(above, 1) and ("" in names or len(set(names)) < len(names)):
        options.hear(above[-2].cells + names)
        raise options.refusal(say.TWO_HEADERS, first=above[-2].line, last=above[-1].line)
    if any(row.filled >= width for row in above[:-1]):
        options.hear(names)
        options.warn(say.HEADER_TAKEN, line=above[-1].line)
    return above[-1]


def _is_wide(row: Row, full: int) -> bool:
    # R and pandas leave the first column's name empty.
    return 2 * (row.filled + (not row.cells[0])) > full


def _touches_wider(rows: list[Row], cells: int) -> bool:
    """Whether the last row lies right under one with more than so many cells."""
    return len(rows) > 1 and rows[-2].position + 1 == rows[-1].position and rows[-2].filled > cells


def _is_void(row: Row, numbers: list[int]) -> bool:
    return all(row.cell(column) in GAP_MARKS or not row.cell(column) for column in numbers)


def _is_data(row: Row, numbers: list[int], last: Row) -> bool:
    cells = [cell for cell in map(row.cell, numbers) if cell and cell not in GAP_MARKS]
    found = list(filter(NUMBER.fullmatch, cells))
    are_years = len(found) > 1 and found == sorted(set(found)) and all(map(_YEAR.fullmatch, found))
    if are_years and not all(_YEAR.fullmatch(last.cell(column)) for column in numbers):
        return False
    return 2 * len(found) > len(cells)


def _joined(heading: list[Row]) -> list[str]:
    """One name a column. In upper rows a name also covers the empty cells to its right."""
    names = []
    spanning: list[str] = []
    for column in range(max((len(row.cells) for row in heading), default=0)):
        parts = [row.cell(column) for row in heading]
        first = next((level for level, part in enumerate(parts) if part), 0)
        spanning = spanning[:first] + [""] * (first - len(spanning)) + parts[first:]
        name = "_".join(dict.fromkeys(filter(None, spanning)))
        name = re.sub("[\u200b\ufeff]", "", unicodedata.normalize("NFC", name))
        names.append(" ".join(name.split()))
    return names
