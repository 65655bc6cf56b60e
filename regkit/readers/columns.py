"""Deciding whether each column holds numbers or labels, and refusing one that mixes them."""

import re
from collections import Counter
from collections.abc import Iterable

import numpy as np
import pandas as pd

from regkit.errors import RegkitError, warn
from regkit.messages import Message, listed
from regkit.messages import reading as say
from regkit.readers.labels import spread
from regkit.readers.notation import GAP_MARKS, NUMBER, TICKED_BOXES, UNIT
from regkit.readers.table import Table, holds_text, settle_bare_sum, settle_totals

UNCALCULATED = "#UNCALCULATED!"
PADDED_CODE = "0[0-9]+"
_ERRORS = ["#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#SPILL!", "#CALC!", UNCALCULATED]
# The other gap marks are as likely to be answers.
_SUSPECT_LABELS = GAP_MARKS - {"None", "na", "."}
_MOST_CATEGORIES = 12
_TRUTH = "(?i:true|false)"
# Classes beside whole numbers: 4+, <1, 3-5, 5 or more, 5명 이상.
_CLASS = (
    "[<>≤≥]=? ?[0-9]+|[0-9]+ ?(?:[+]|[-~–] ?[0-9]+)"
    "|[0-9]+[^0-9]*(?:more|less|over|plus|이상|이하|미만|초과)"
)
# Identifiers and multiple answers beside whole numbers: PC 17599, 85123A, 12345-6789, "1, 5, 8".
_IDENTIFIER = "[A-Z][^a-z]*[0-9]|[0-9]+[A-Z]|[0-9]+(?:(?:[-/;]|, ?)[0-9]+)+"
_WITH_UNIT = "-?[0-9]+(?:[.,][0-9]+)* ?[^-0-9 .,]{1,4}"
# These count or date things, and measure nothing.
_ORDINAL = "[0-9]+ ?(?:[A-Z]|st|nd|rd|th|년도?|[일시주회번호반기차조동층]|[주회일]차)"


def to_frame(table: Table) -> pd.DataFrame:
    """The wanted columns of the table's observations, each with its type."""
    layout, options = table.layout, table.options
    settle_totals(table)
    names = {
        column: layout.name(column)
        for column, cells in table.cells.items()
        if layout.is_named(column) or cells.notna().any()
    }
    options.check_names(list(names.values()))
    wanted = {column: name for column, name in names.items() if options.wants(name)}
    for name, count in Counter(wanted.values()).items():
        if count > 1:
            positions = listed(options.lang, [at + 1 for at in wanted if wanted[at] == name])
            raise options.refusal(say.DUPLICATE_NAME, name=name, positions=positions)
    typed = {name: _Column(table, column).typed() for column, name in wanted.items()}
    if layout.header and (unnamed := [wanted[at] for at in wanted if not layout.is_named(at)]):
        options.warn(say.UNNAMED, names=listed(options.lang, unnamed))
    frame = settle_bare_sum(table, pd.DataFrame(typed, index=table.cells.index, copy=False))
    frame.index = pd.RangeIndex(len(frame))
    return frame


class _Column:
    def __init__(self, table: Table, column: int) -> None:
        self.table, self.column, self.options = table, column, table.options
        self.name = table.layout.name(column)
        self.cells = table.cells[column]
        self.declared = self.options.missing(self.name)

    def typed(self) -> pd.Series:
        if self.name in self.options.text:
            return self._labels(self.declared)
        if not holds_text(self.cells):
            return self._without_codes(self.cells)
        sample, labels = self.table.labels(self.column)
        marks = set(labels[labels.isin([*_ERRORS, *GAP_MARKS])]).difference(self.declared)
        if errors := list(marks.intersection(_ERRORS)):
            cells = self.cells[self.cells.isin(errors)]
            is_formula = cells.iloc[0] == UNCALCULATED
            raise self._refusal(say.UNCALCULATED if is_formula else say.ERROR_CELL, cells)
        # Numbers count only if they are most of the cells or of the labels, which samples show.
        has_numbers = any(map(NUMBER.fullmatch, sample + spread(labels)))
        if has_numbers and (found := self._numbers()) is not None:
            return self._without_codes(found)
        return self._categories(sample, marks & _SUSPECT_LABELS)

    def _numbers(self) -> pd.Series | None:
        """The column as numbers, or None if it is better taken for labels."""
        cells, notation = self.cells.dropna(), self.table.layout.notation
        # A worksheet may hold some numbers as numbers and others as text.
        is_stored = cells.map(type).isin([int, float]) if cells.dtype == object else False
        is_stored = pd.Series(is_stored, index=cells.index)
        texts = cells[~is_stored].astype(str)
        texts = texts[~texts.isin([*GAP_MARKS, *self.declared])]
        is_number = texts.str.fullmatch(NUMBER.pattern)
        words, numbers = texts[~is_number], pd.concat([texts[is_number], cells[is_stored]])
        if len(words) >= len(numbers) and words.nunique() >= numbers.nunique():
            return None
        if (codes := texts[texts.str.fullmatch(PADDED_CODE)]).size and all(
            texts[is_number].str.isdigit()
        ):
            self.options.warn(say.CODES, name=self.name, value=codes.iloc[0])
            return None
        if words.size:
            if self._are_labels(words, numbers):
                return None
            is_first = list(words.index) == [self.table.layout.start]
            raise self._refusal(say.STRAY_WORD, words, say.SECOND_HEADER if is_first else None)
        if (unclear := texts[~notation.fits(texts)]).size:
            raise self._refusal(say.UNCLEAR_NUMBER, unclear)
        self._check_units(texts, is_stored.any())
        parts = [notation.parse(texts), cells[is_stored].infer_objects()]
        return pd.concat([part for part in parts if part.size]).reindex(self.cells.index)

    def _are_labels(self, words: pd.Series, numbers: pd.Series) -> bool:
        """Whether the words make classes or identifiers of the whole numbers among them."""
        digits, kinds = numbers.drop_duplicates().astype(str), words.drop_duplicates()
        if not _all_match(digits, f"[0-9]+|{TICKED_BOXES.pattern}"):
            return False
        if len(digits) + len(kinds) <= _MOST_CATEGORIES and _all_match(kinds, _CLASS):
            return True
        # One or two could be slips of the hand.
        if len(identifiers := kinds[kinds.str.fullmatch(f"(?:{_IDENTIFIER})")]) < 3:
            return False
        warn(self._about(say.IDENTIFIERS, identifiers))
        return True

    def _check_units(self, texts: pd.Series, has_stored: bool) -> None:
        marked = texts[texts.str.contains(UNIT)]
        units = marked.str.replace(UNIT.replace("[", "[^"), "", regex=True)
        units = units.str.replace(r"[￦원\\]", "₩", regex=True)
        if units.empty:
            return
        if (others := marked[units != units.iloc[0]]).size:
            raise self._refusal(say.MIXED_UNITS, others)
        if units.iloc[0] == "%":
            # Beside 12%, a bare 0.3 could be 0.3% or 30%.
            if has_stored or len(marked) < len(texts):
                raise self._refusal(say.MIXED_UNITS, marked)
            self.options.warn(say.PERCENT, name=self.name, value=marked.iloc[0])

    def _categories(self, sample: list[str], suspects: set[str]) -> pd.Series:
        marks = [*GAP_MARKS, *self.declared]
        words = [word for word in sample if word not in marks]
        # One ordinary label shows that the column is not gaps, measurements or truth values.
        if _all_match(words, f"{_WITH_UNIT}|{_TRUTH}"):
            distinct = self.cells[~self.cells.isin(marks)].dropna().drop_duplicates().astype(str)
            if not (words := distinct.tolist()):
                return pd.Series(np.nan, index=self.cells.index)
            if _are_measurements(words):
                raise self._refusal(say.UNIT_IN_CELLS, distinct)
        gaps = suspects & (self.table.layout.gap_marks | {"#N/A", "#NULL!"})
        for mark in sorted(suspects):
            message = say.TAKEN_AS_MISSING if mark in gaps else say.TAKEN_AS_LABEL
            self.options.warn(message, name=self.name, value=mark)
        values = self._labels([*gaps, *self.declared])
        if _all_match(words, _TRUTH):
            return values.str.lower().map({"true": True, "false": False})
        return values

    def _labels(self, missing: list[str]) -> pd.Series:
        cells = self.cells
        if not pd.api.types.is_string_dtype(cells):
            cells = cells.map(str, na_action="ignore")
        return cells.mask(cells.isin(missing)) if missing else cells

    def _without_codes(self, values: pd.Series) -> pd.Series:
        if not self.declared or values.dtype.kind not in "iuf":
            return values
        codes = pd.Series(self.declared)
        codes = codes[codes.str.fullmatch(NUMBER.pattern)].str.replace(",", ".")
        return values.mask(values.isin(pd.to_numeric(codes, errors="coerce")))

    def _about(self, message: Message, cells: pd.Series, hint: Message | None = None) -> str:
        """A message about the first of the cells."""
        place, lang = self.table.place(cells.index[0], self.column), self.options.lang
        text = message(lang, name=self.name, value=str(cells.iloc[0])[:60], **place)
        return f"{text} {hint(lang, **place)}" if hint else text

    def _refusal(
        self, message: Message, cells: pd.Series, hint: Message | None = None
    ) -> Exception:
        return RegkitError(self._about(message, cells, hint))


def _all_match(labels: Iterable[str], pattern: str) -> bool:
    return all(map(re.compile(pattern).fullmatch, labels))


def _are_measurements(labels: list[str]) -> bool:
    """Whether labels such as "39.1 mm" are quantities; "20대" and "12월" are categories."""
    if not _all_match(labels, _WITH_UNIT) or _all_match(labels, _ORDINAL):
        return False
    return len(labels) > _MOST_CATEGORIES or not _all_match(labels, "[^.,]*")
