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
from regkit.readers.table import Table, drop_notes, holds_text

# pandas rounds correctly by itself from 3.1, where asking for it is deprecated.
_PANDAS = tuple(map(int, pd.__version__.split(".")[:2]))
EXACT_FLOATS = {"float_precision": "round_trip"} if _PANDAS < (3, 1) else {}

# Strictest first. The library's own ranking takes accented UTF-8 for cp949.
_ENCODINGS = ["utf_8", "cp949", "utf_16", "cp1252"]


class DelimitedFile:
    """A delimited file whose first rows have been examined."""

    def __init__(self, source: Source, options: Options) -> None:
        self.source, self.options = source, options
        self.encoding = source.encoding or self._find_encoding()
        # Skipping spaces slows pandas down, and only matters before a quote.
        head = source.head.replace(b"\0", b"")
        self._has_padded_quotes = b' "' in head
        # pandas skips one row too many after an empty line that ends in a bare CR.
        self._has_bare_returns = b"\r" in head and bool(re.search(b"\r[^\n]", head))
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
            "skipinitialspace": True,
            "lineterminator": None if b"\n" in self.source.head else "\r",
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
        guarded = {column for column in range(self.width) if not self._is_plain(column)}
        cells = self._parse(guarded)
        if doubted := [at for at in cells if at not in guarded and self._is_doubted(cells[at])]:
            cells = self._parse(guarded.union(doubted))
        table = self._table(cells)
        self._check_quotes(table)
        odd = [
            row for row in self._doubtful(table) if len(row.cells) != self.width or not row.filled
        ]
        table.drop(row.position for row in odd if not row.filled)
        drop_notes(table)
        self._refuse_ragged(row for row in odd if row.position in table.cells.index)
        return to_frame(table)

    def _find_encoding(self) -> str:
        from charset_normalizer import from_bytes

        head = self.source.head
        # End the sample between characters, which in UTF-16 it already does.
        if not self.source.head_is_all and b"\0" not in head:
            head = head[: max(head.rfind(b"\n"), head.rfind(b"\r"))]
        matches = from_bytes(head, cp_isolation=_ENCODINGS, threshold=2, preemptive_behaviour=False)
        possible = {name for match in matches for name in match.could_be_from_charset}
        if not possible:
            raise self.options.refusal(say.NOT_TEXT, name=self.source.name)
        return min(possible, key=_ENCODINGS.index).replace("_", "-")

    def _find_separator(self) -> str:
        """The separator that cuts the most rows to one width; a comma is the last resort."""
        if declared := re.match(r'\ufeff?"?sep=([^\w\r\n])', self._first_line()):
            return declared[1]
        agreeing = {}
        for sep in (mark for mark in "\t;|," if mark.encode() in self.source.head):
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

    def _splitting(self, sep: str) -> dict[str, Any]:
        return {"delimiter": sep, "skipinitialspace": self._has_padded_quotes or sep == " "}

    def _rows(self, sep: str | None = None, strict: bool = False) -> Iterator[Row]:
        with self._open() as file:
            reader = csv.reader(file, strict=strict, **self._splitting(sep or self.sep))
            line = 1
            try:
                for position, fields in enumerate(reader):
                    if line == 1 and "\0" in "".join(fields):
                        raise self.options.refusal(say.NOT_TEXT, name=self.source.name)
                    yield _row(line, fields, position)
                    line = reader.line_num + 1
            except csv.Error as error:
                # While separators are being tried, a wrong one may misplace the quotes.
                if sep is None:
                    raise self.options.refusal(say.OPEN_QUOTE, line=line) from error

    def _lines(self, positions: Iterable[int]) -> list[int]:
        wanted = set(positions)
        return [row.line for row in islice(self._rows(), max(wanted) + 1) if row.position in wanted]

    def _is_plain(self, column: int) -> bool:
        """Whether pandas may be left to type a column: all bare numbers, or all words."""
        layout = self.layout
        cells = {row.cell(column) for row in layout.body} - {"", *layout.gap_marks}
        if not cells or layout.name(column) in self.options.text:
            return False
        if column not in layout.number_columns:
            return not any(map(NUMBER.fullmatch, cells))
        bare = re.compile(f"(?!{PADDED_CODE}$)[-+0-9eE{layout.notation.decimal}]+")
        return all(map(bare.fullmatch, cells))

    def _is_doubted(self, cells: pd.Series) -> bool:
        """Whether a column that pandas typed has to be read again as text."""
        if cells.name not in self.layout.number_columns:
            return pd.api.types.infer_dtype(cells) != "string"
        notation = self.layout.notation
        return cells.dtype.kind not in ("iu" if notation.decimal in notation.doubtful else "iuf")

    def _dialect(self) -> dict[str, Any]:
        return EXACT_FLOATS | {
            "sep": self.sep,
            "encoding": self.encoding,
            "decimal": self.layout.notation.decimal,
            "header": None,
            "skiprows": self.layout.start,
            "keep_default_na": False,
        }

    def _parse(self, text_columns: Iterable[int], nrows: int | None = None) -> pd.DataFrame:
        layout, columns = self.layout, range(self.width)
        self._refuse_ragged(row for row in layout.body[:1] if len(row.cells) > self.width)
        types = dict.fromkeys(text_columns, str)
        marked = layout.number_columns.difference(types)
        first = layout.body[0].position
        skipped = self._skipped(first)
        arguments = self._dialect() | {
            "skiprows": {*range(first), *skipped} if skipped else first,
            "names": columns,
            "dtype": types,
            "na_values": {at: ["", *layout.gap_marks] if at in marked else [""] for at in columns},
            "skipinitialspace": self._splitting(self.sep)["skipinitialspace"],
            "skip_blank_lines": False,
            "compression": None,
            "nrows": nrows,
        }
        try:
            with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
                cells = self._read_csv(arguments)
        except UnicodeError as error:
            raise self._undecodable() from error
        except pd.errors.ParserError as error:
            self._refuse_ragged(row for row in self._body(strict=True) if row.filled)
            raise self.options.refusal(say.NOT_TEXT, name=self.source.name) from error
        positions = pd.RangeIndex(first, first + len(cells) + len(skipped))
        cells.index = positions.difference(skipped)[: len(cells)] if skipped else positions
        return cells

    def _read_csv(self, arguments: dict[str, Any]) -> pd.DataFrame:
        if not self._has_bare_returns:
            return pd.read_csv(self.source.for_pandas(), **arguments)
        with io.TextIOWrapper(self.source.open(), self.encoding) as file:
            return pd.read_csv(file, **arguments)

    def _skipped(self, first: int) -> list[int]:
        skip = self.options.skip
        rows = islice(self._rows(), first, max(first, *skip)) if skip else ()
        return [row.position for row in rows if row.line in skip]

    def _undecodable(self) -> RegkitError:
        with self._open() as file:
            line = next((at for at, text in enumerate(file, 1) if "\ufffd" in text), 1)
        return self.options.refusal(say.UNDECODABLE, line=line, encoding=self.encoding)

    def _table(self, cells: pd.DataFrame) -> Table:
        table = Table(cells, self.layout, self.options, self._lines)
        for column, values in list(cells.items()):
            labels = table.labels(column).notable if holds_text(values) else None
            if labels is not None and not labels.str.strip().equals(labels):
                stripped = values.str.strip()
                table.replace(column, stripped.mask(stripped == ""))
        return table

    def _body(self, strict: bool = False) -> Iterator[Row]:
        rows = islice(self._rows(strict=strict), self.layout.body[0].position, None)
        return (row for row in rows if row.line not in self.options.skip)

    def _check_quotes(self, table: Table) -> None:
        """Refuse a stray quote, which joins every line up to the next quote into one cell."""
        for column, cells in table.cells.items():
            if holds_text(cells):
                labels = table.labels(column).notable
                broken = labels[labels.str.contains("[\r\n]")]
                if any(text.count(self.sep) >= max(self.width - 1, 1) for text in broken):
                    deque(self._body(strict=True), maxlen=0)
                    return

    def _doubtful(self, table: Table) -> Iterable[Row]:
        """The rows that may be blank or of another width, found as cheaply as the file allows.

        pandas pads a short row in silence, and before 3.1 cuts a long one that opens a block.
        """
        cells = table.cells
        ends_in_gap = blank = np.flatnonzero(pd.isna(cells[self.width - 1].array))
        for _, values in cells.items():
            blank = blank[pd.isna(values.array.take(blank))]
        # A row of gap marks is an observation, and looks blank once pandas has read it.
        if _PANDAS >= (3, 1) and len(blank) == len(ends_in_gap):
            if not (len(blank) and self.layout.gap_marks):
                return [Row(0, [], position) for position in cells.index[blank]]
        elif not len(blank) and self._separators_add_up(table):
            return []
        return self._single_lines(set(cells.index[ends_in_gap]), cells.index[-1])

    def _separators_add_up(self, table: Table) -> bool:
        if self.options.skip or "utf-16" in codecs.lookup(self.encoding).name:
            return False
        cells, sep = table.cells, self.sep
        above = islice(self._rows(), self.layout.body[0].position)
        expected = sum(sep.join(row.cells).count(sep) for row in above)
        expected += len(cells) * (self.width - 1)
        separators, has_quotes = self.source.count(ord(sep), ord('"'))
        if has_quotes:
            texts = (values for _, values in cells.items() if holds_text(values))
            quoted = (values for values in texts if values.str.contains(sep, regex=False).any())
            expected += sum(values.str.count(re.escape(sep)).sum() for values in quoted)
        return expected == separators

    def _single_lines(self, positions: set[int], last: int) -> Iterable[Row]:
        """The rows at some positions, and any that may be too long; all if cells span lines."""
        sep, width, first = self.sep, self.width, self.layout.body[0].position
        found, at = [], 0
        with self._open() as file:
            for at, text in enumerate(file):
                if at in positions or (at >= first and text.count(sep) >= width):
                    found.append((at, text))
        if at != last:
            return self._body()
        reader = csv.reader((text for _, text in found), **self._splitting(sep))
        rows = (_row(at + 1, fields, at) for (at, _), fields in zip(found, reader, strict=True))
        return (row for row in rows if row.line not in self.options.skip)

    def _refuse_ragged(self, rows: Iterable[Row]) -> None:
        for row in rows:
            if len(row.cells) != self.width:
                found = {"line": row.line, "count": len(row.cells), "width": self.width}
                raise self.options.refusal(say.RAGGED, sep=self.sep, **found)


def _row(line: int, fields: list[str], position: int) -> Row:
    return Row(line, [field.strip() for field in fields], position)
