"""Excel workbooks, through openpyxl, which tells an error or a formula from an empty cell."""

import re
import warnings
import zipfile
from contextlib import closing
from typing import Any

import numpy as np
import pandas as pd

from regkit.errors import RegkitError, require, suggestion
from regkit.messages import listed
from regkit.messages import reading as say
from regkit.readers.columns import UNCALCULATED, to_frame
from regkit.readers.layout import SAMPLE_ROWS, Row, find_layout, sample
from regkit.readers.notation import NUMBER
from regkit.readers.options import Options
from regkit.readers.source import Source
from regkit.readers.table import Table, drop_notes

MOST_MEGABYTES = 250
# An extent counts empty cells too: formatting 26 whole columns declares 27 million.
MOST_CELLS = 50_000_000
_LAST_ROW = 1_048_576
_MERGED = re.compile(rb"<(?:\w{1,20}:)?mergeCell ref=[\"']([A-Z]+[0-9]+:[A-Z]+[0-9]+)")
_FORMULA = re.compile(rb"<(?:\w{1,20}:)?f[ >]")

# Row number, then column position, to value.
Grid = dict[int, dict[int, Any]]


def read_workbook(source: Source, options: Options) -> pd.DataFrame:
    """Read the chosen sheet, or the only one that holds data."""
    openpyxl = require("openpyxl", "openpyxl", options.lang)
    try:
        # openpyxl warns of the styles and validations that it would lose on saving.
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")
            grid = _load(openpyxl, source, options)
    except (RegkitError, MemoryError):
        raise
    except Exception as error:  # A damaged workbook can raise nearly anything.
        raise options.refusal(say.DAMAGED, name=source.name, format="XLSX") from error
    rows = (
        Row(line, [str(row.get(column, "")) for column in range(max(row) + 1)], line)
        for line, row in grid.items()
    )
    layout = find_layout(sample(rows, options), ",", source.name, options)
    lines = [line for line in grid if line >= layout.start and line not in options.skip]
    used = {column for line in lines for column in grid[line]}
    used.update(filter(layout.is_named, range(len(layout.header))))
    _check_extent(len(lines) * len(used), options)
    columns = {at: [grid[line].get(at, np.nan) for line in lines] for at in sorted(used)}
    cells = pd.DataFrame(columns, index=lines, dtype=object)
    table = Table(cells, layout, options, list, lambda at: openpyxl.utils.get_column_letter(at + 1))
    drop_notes(table)
    for column in cells:
        if layout.name(column) not in options.text:
            table.replace(column, table.cells[column].infer_objects())
    return to_frame(table)


def _load(openpyxl: Any, source: Source, options: Options) -> Grid:
    with source.open() as file:
        # zipfile never yields more than a member's stated size.
        unpacked = sum(member.file_size for member in zipfile.ZipFile(file).infolist())
        if unpacked > MOST_MEGABYTES * 10**6:
            raise options.refusal(say.TOO_LARGE, size=unpacked / 10**6, limit=MOST_MEGABYTES)
        reading = {"read_only": True, "keep_links": False}
        with closing(openpyxl.load_workbook(file, data_only=True, **reading)) as book:
            sheet = _choose(book.worksheets, options)
            grid, valueless = _values(sheet, options)
            # A read-only sheet does not report its merged cells.
            with sheet._get_source() as part:
                xml = part.read()
        if valueless and _FORMULA.search(xml):
            with closing(openpyxl.load_workbook(file, **reading)) as book:
                formulas, _ = _values(book[sheet.title], options)
            for line, column in valueless:
                if column in formulas.get(line, ()):
                    grid.setdefault(line, {})[column] = UNCALCULATED
    merged = [openpyxl.utils.range_boundaries(ref.decode()) for ref in _MERGED.findall(xml)]
    _check_extent(sum(abs(bottom - top) for _, top, _, bottom in merged), options)
    for left, top, _, bottom in merged:
        if left - 1 in grid.get(top, ()):
            for line in filter(grid.__contains__, range(top + 1, bottom + 1)):
                grid[line][left - 1] = grid[top][left - 1]
    return dict(sorted(grid.items()))


def _choose(sheets: list[Any], options: Options) -> Any:
    titles = [sheet.title for sheet in sheets]
    if options.sheet is not None:
        known = {str(at): sheet for at, sheet in enumerate(sheets, 1)}
        if not isinstance(options.sheet, int):
            known |= dict(zip(titles, sheets, strict=True))
        if str(options.sheet) not in known:
            options.hear(titles)
            near = suggestion(options.lang, options.sheet, titles)
            names = listed(options.lang, titles, 20)
            raise options.refusal(say.NO_SUCH_SHEET, name=options.sheet, near=near, names=names)
        return known[str(options.sheet)]
    visible = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
    samples = [(sheet, _values(sheet, options, SAMPLE_ROWS)[0]) for sheet in visible]
    counts = [(sheet, _numbers_in(grid), sum(map(len, grid.values()))) for sheet, grid in samples]
    most = max((numbers for _, numbers, _ in counts), default=0)
    # Prose or a codebook beside a sheet of numbers leaves no doubt.
    filled = [
        sheet for sheet, numbers, cells in counts if 10 * numbers > most or 2 * numbers > cells
    ]
    if len(filled) == 1 < sum(numbers > 0 for _, numbers, _ in counts):
        options.hear(titles)
        options.warn(say.SHEET_TAKEN, name=filled[0].title)
    filled = filled or [sheet for sheet, grid in samples if grid]
    if len(filled) > 1:
        titles = [sheet.title for sheet in filled]
        options.hear(titles)
        names = listed(options.lang, titles, 20)
        raise options.refusal(say.WHICH_SHEET, names=names, first=titles[0])
    return (filled or sheets)[0]


def _numbers_in(grid: Grid) -> int:
    return sum(bool(NUMBER.fullmatch(str(cell))) for row in grid.values() for cell in row.values())


def _values(
    sheet: Any, options: Options, most_rows: int = _LAST_ROW
) -> tuple[Grid, list[tuple[int, int]]]:
    """A sheet's filled cells, and the cells that are listed with no value."""
    _check_extent((sheet.max_row or 0) * (sheet.max_column or 0), options)
    # Some programs declare too small an extent, which would cut rows off.
    sheet.reset_dimensions()
    grid: Grid = {}
    valueless, seen = [], 0
    for line, row in enumerate(sheet.iter_rows(), 1):
        seen += len(row)
        _check_extent(seen if line <= _LAST_ROW else np.inf, options)
        for column, cell in enumerate(row):
            value = cell.value.strip() if isinstance(cell.value, str) else cell.value
            if value is not None and value != "":
                grid.setdefault(line, {})[column] = value
            elif cell.data_type == "n" and hasattr(cell, "row"):
                valueless.append((line, column))
        if len(grid) > most_rows:
            break
    return grid, valueless


def _check_extent(cells: float, options: Options) -> None:
    if cells > MOST_CELLS:
        raise options.refusal(say.TOO_WIDE, limit=MOST_CELLS)
