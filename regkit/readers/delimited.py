"""Delimited text. pandas reads it; the csv module samples it and finds the line of a fault."""

import codecs
import csv
import io
import re
import warnings
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from regkit.errors import RegkitError
from regkit.messages import reading as say
from regkit.readers.columns import PADDED_CODE, to_frame
from regkit.readers.layout import Row, find_layout, sample, usual
from regkit.readers.notation import GAP_MARKS, NUMBER
from regkit.readers.options import Options
from regkit.readers.source import Source
from regkit.readers.table import Table, drop_notes, holds_text, labels_of

# pandas rounds correctly by itself from 3.1, where asking for it is deprecated.
_PANDAS = tuple(map(int, pd.__version__.split(".")[:2]))
EXACT_FLOATS = {"float_precision": "round_trip"} if _PANDAS < (3, 1) else {}

_ENCODINGS = ["utf_8", "utf_16", "cp949", "cp1252"]
_BLOCK_BYTES = 2**18


class DelimitedFile:
    """A delimited file whose first rows have been examined."""

    def __init__(self, source: Source, options: Options) -> None:
        self.source, self.options = source, options
        self.encoding = source.encoding or self._find_encoding()
        self.sep = options.sep or self._find_separator()
        rows = [row for row in sample(self._rows(), options) if row.cells[0] != "sep="]
        self.layout = find_layout(rows, self.sep, source.name, options)
        self.width = self._find_width()

    def arguments(self) -> dict[str, Any]:
        """Keywords with which pandas alone reads a file that goes on as it begins."""
        layout, options, notation = self.layout, self.options, self.layout.notation
        head = self._table(self._parse(range(self.width), nrows=layout.body[-1].position + 1))
        head.drop(head.cells.index.difference([row.position for row in layout.body]))
        self._refuse_ragged(layout.body)
        frame = to_frame(head)
        numbers = list(frame.select_dtypes("number"))
        grouped = (
            mark
            for row in layout.body
            for column in layout.number_columns
            if layout.name(column) in numbers
            for mark in notation.thousands
            if mark in row.cell(column)
        )
        return self._dialect() | {
            "names": [layout.name(column) for column in range(self.width)],
            "usecols": list(frame),
            "thousands": options.thousands or next(grouped, None),
            "dtype": {name: "float64" if name in numbers else str for name in frame},
            "na_values": {
                name: [
                    "",
                    *options.missing(name),
                    *(GAP_MARKS if name in numbers else layout.gap_marks),
                ]
                for name in frame
            },
        }

    def read(self) -> pd.DataFrame:
        """The whole table."""
        cells = self._parse(self._text_columns())
        if doubted := [column for column in cells if self._needs_rereading(cells[column])]:
            cells = self._parse([*self._text_columns(), *doubted])
        table = self._table(cells)
        ragged = [] if self._is_regular(table) else self._survey(table)
        drop_notes(table)
        self._refuse_ragged(row for row in ragged if row.position in table.cells.index)
        return to_frame(table)

    def _find_encoding(self) -> str:
        from charset_normalizer import from_bytes

        head = self.source.head
        # End the sample between characters, which in UTF-16 it already does.
        if not self.source.head_is_all and b"\0" not in head:
            head = head[: max(head.rfind(b"\n"), head.rfind(b"\r"))]
        if (match := from_bytes(head, cp_isolation=_ENCODINGS).best()) is None:
            raise self.options.refusal(say.NOT_TEXT, name=self.source.name)
        return match.encoding.replace("_", "-")

    def _find_separator(self) -> str:
        """The separator that cuts the most rows to one width; a comma is the last resort."""
        if declared := re.match(r'\ufeff?"?sep=([^\w\r\n])', self._first_line()):
            return declared[1]
        agreeing = {}
        for sep in "\t;|,":
            widths = [len(row.cells) for row in sample(self._rows(sep), self.options)]
            width = usual(widths)
            agreeing[sep] = widths.count(width) if width > 1 else 0
        if any(agreeing.values()):
            return max(agreeing, key=agreeing.__getitem__)
        rows = sample(self._rows(" "), self.options)
        is_spaced = len({row.filled for row in rows}) == 1 and rows[0].filled > 1
        return " " if is_spaced and any(map(NUMBER.fullmatch, rows[-1].cells)) else ","

    def _find_width(self) -> int:
        """The header's count of fields, or the rows' where only empty fields differ."""
        header, body = self.layout.header, self.layout.body
        width = usual(len(row.cells) for row in body)
        shared = min(width, len(header))
        beyond = [header[shared:], *(row.cells[shared:width] for row in body)]
        return len(header) if header and any(map(any, beyond)) else width

    def _open(self) -> io.TextIOWrapper:
        is_utf8 = codecs.lookup(self.encoding).name == "utf-8"
        encoding = "utf-8-sig" if is_utf8 else self.encoding
        # pandas decodes strictly, so nothing is lost by looking ahead leniently.
        return io.TextIOWrapper(self.source.open(), encoding, errors="replace", newline="")

    def _first_line(self) -> str:
        with self._open() as file:
            return file.readline(10)

    def _rows(self, sep: str | None = None, strict: bool = False) -> Iterator[Row]:
        with self._open() as file:
            reader = csv.reader(
                file, delimiter=sep or self.sep, skipinitialspace=True, strict=strict
            )
            line = 1
            try:
                for position, fields in enumerate(reader):
                    if line == 1 and "\0" in "".join(fields):
                        raise self.options.refusal(say.NOT_TEXT, name=self.source.name)
                    yield Row(line, [field.strip() for field in fields], position)
                    line = reader.line_num + 1
            except csv.Error as error:
                # While separators are being tried, a wrong one may misplace the quotes.
                if sep is None:
                    raise self.options.refusal(say.OPEN_QUOTE, line=line) from error

    def _lines(self, positions: Iterable[int]) -> list[int]:
        wanted = set(positions)
        return [row.line for row in islice(self._rows(), max(wanted) + 1) if row.position in wanted]

    def _text_columns(self) -> list[int]:
        """The columns that pandas must not interpret: all but those of plain numbers."""
        layout = self.layout
        plain = rf"(?!{PADDED_CODE}$)[-+0-9eE{layout.notation.decimal}]*"
        numbers = {
            column
            for column in layout.number_columns
            if layout.name(column) not in self.options.text
            and all(
                cell in layout.gap_marks or re.fullmatch(plain, cell)
                for cell in (row.cell(column) for row in layout.body)
            )
        }
        return [column for column in range(self.width) if column not in numbers]

    def _needs_rereading(self, cells: pd.Series) -> bool:
        """Whether a column began with plain numbers and went on otherwise."""
        if cells.dtype.kind == "f":
            return self.layout.notation.decimal in self.layout.notation.doubtful
        return holds_text(cells) and cells.name not in self._text_columns()

    def _dialect(self) -> dict[str, Any]:
        return EXACT_FLOATS | {
            "sep": self.sep,
            "encoding": self.encoding,
            "decimal": self.layout.notation.decimal,
            "header": None,
            "skiprows": self.layout.start,
            "skipinitialspace": True,
            "keep_default_na": False,
        }

    def _parse(self, text_columns: Iterable[int], nrows: int | None = None) -> pd.DataFrame:
        layout, columns = self.layout, range(self.width)
        self._refuse_ragged(row for row in layout.body[:1] if len(row.cells) > self.width)
        # Labels that repeat are gathered by pandas, so that each is examined once.
        types = {
            column: "category"
            if 2 * len({row.cell(column) for row in layout.body}) < len(layout.body)
            else str
            for column in text_columns
        }
        first = layout.body[0].position
        skipped = self._skipped(first)
        arguments = self._dialect() | {
            "skiprows": {*range(first), *skipped} if skipped else first,
            "names": columns,
            "dtype": types,
            "na_values": {at: [""] if at in types else ["", *layout.gap_marks] for at in columns},
            "skip_blank_lines": False,
            "compression": None,
            "nrows": nrows,
        }
        try:
            with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
                cells = pd.read_csv(self.source.for_pandas(), **arguments)
        except UnicodeError as error:
            raise self._undecodable() from error
        except pd.errors.ParserError as error:
            self._refuse_ragged(row for row in self._body(strict=True) if row.filled)
            raise self.options.refusal(say.NOT_TEXT, name=self.source.name) from error
        positions = pd.RangeIndex(first, first + len(cells) + len(skipped))
        cells.index = positions.difference(skipped)[: len(cells)]
        return cells

    def _skipped(self, first: int) -> list[int]:
        skip = self.options.skip
        rows = islice(self._rows(), first, max(first, *skip)) if skip else ()
        return [row.position for row in rows if row.line in skip]

    def _undecodable(self) -> RegkitError:
        with self._open() as file:
            line = next((at for at, text in enumerate(file, 1) if "\ufffd" in text), 1)
        return self.options.refusal(say.UNDECODABLE, line=line, encoding=self.encoding)

    def _table(self, cells: pd.DataFrame) -> Table:
        for column in cells:
            if holds_text(cells[column]):
                labels = labels_of(cells[column])
                if not labels.str.strip().equals(labels):
                    cells[column] = cells[column].str.strip().replace("", np.nan)
        return Table(cells, self.layout, self.options, self._lines)

    def _body(self, strict: bool = False) -> Iterator[Row]:
        rows = islice(self._rows(strict=strict), self.layout.body[0].position, None)
        return (row for row in rows if row.line not in self.options.skip)

    def _is_regular(self, table: Table) -> bool:
        """Whether every row is full and none is blank, told without walking through the rows.

        pandas pads a short row in silence, so the file's separators are counted.
        """
        cells = table.cells
        texts = [column for _, column in cells.items() if holds_text(column)]
        quoted = [column for column in texts if _contains(column, self.sep)]
        if any(self._may_have_swallowed_rows(column) for column in quoted):
            deque(self._body(strict=True), maxlen=0)
        if self.options.skip or "\n".encode(self.encoding) != b"\n" or len(_blank_rows(cells)):
            return False
        above = islice(self._rows(), self.layout.body[0].position)
        expected = sum(self.sep.join(row.cells).count(self.sep) for row in above)
        expected += len(cells) * (self.width - 1)
        expected += sum(column.str.count(re.escape(self.sep)).sum() for column in quoted)
        with self.source.open() as file:
            blocks = (
                np.frombuffer(b, np.uint8) for b in iter(lambda: file.read(_BLOCK_BYTES), b"")
            )
            return expected == sum(np.count_nonzero(block == ord(self.sep)) for block in blocks)

    def _may_have_swallowed_rows(self, cells: pd.Series) -> bool:
        """A stray quote joins every line up to the next quote into one cell."""
        labels = labels_of(cells)
        broken = labels[labels.str.contains("[\r\n]")]
        return bool((broken.str.count(re.escape(self.sep)) >= self.width - 1).any())

    def _survey(self, table: Table) -> list[Row]:
        """Drop the blank rows, and return those of another width."""
        odd = [row for row in self._body() if len(row.cells) != self.width or not row.filled]
        table.drop(row.position for row in odd if not row.filled)
        for column, values in table.cells.select_dtypes("float").items():
            # Only the blank rows made these floats.
            if odd and ((values == values.round()) & (values.abs() < 2**53)).all():
                table.cells[column] = values.astype("int64")
        return [row for row in odd if row.filled]

    def _refuse_ragged(self, rows: Iterable[Row]) -> None:
        for row in rows:
            if len(row.cells) != self.width:
                found = {"line": row.line, "count": len(row.cells), "width": self.width}
                raise self.options.refusal(say.RAGGED, sep=self.sep, **found)


def _contains(cells: pd.Series, text: str) -> bool:
    return bool(labels_of(cells).str.contains(text, regex=False).any())


def _blank_rows(cells: pd.DataFrame) -> pd.Index:
    for column in cells:
        cells = cells[cells[column].isna().to_numpy()]
        if cells.empty:
            break
    return cells.index
