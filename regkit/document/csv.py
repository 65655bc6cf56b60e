"""Comma-separated text that a spreadsheet opens without running anything."""

import csv
import io

from regkit.document.glyphs import visible
from regkit.document.nodes import Document, Section, Table
from regkit.document.numbers import Cell, Number, is_numeral
from regkit.document.sheet import flattened


def render(document: Document) -> str:
    """Each table's rows, with the other text in the first column."""
    rows: list[list[Cell]] = []
    for block in flattened(document):
        if isinstance(block, Table):
            rows += _rows(block)
        elif isinstance(block, Section):
            rows += [[], [block.heading]] if rows else [[block.heading]]
        else:
            rows.append([block.text])
    buffer = io.StringIO()
    csv.writer(buffer, lineterminator="\n").writerows(map(_inert, row) for row in rows)
    return buffer.getvalue()


def _rows(table: Table) -> list[list[Cell]]:
    grid = table.laid_out()
    above = [label for label, start, stop in grid.spanners for _ in range(start, stop)]
    return [[*row] for row in (above, *grid.with_header()) if row]


def _inert(cell: Cell) -> str:
    """Spreadsheets take a cell that starts with = + - or @ for a formula, but not after a '."""
    text = visible(str(cell))
    is_number = isinstance(cell, Number) or is_numeral(text)
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@")) and not is_number else text
