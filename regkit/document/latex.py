"""LaTeX: a fragment for a thesis, or a whole document for xelatex."""

from typing import BinaryIO

from regkit.document.emphasis import runs
from regkit.document.maths import Equation
from regkit.document.nodes import (
    Block,
    Bullets,
    Code,
    Document,
    Grid,
    Note,
    Paragraph,
    Placed,
    Section,
    Table,
    walk,
)
from regkit.document.numbers import Cell
from regkit.document.tex import cell, escape, typeset

_PACKAGES = ("adjustbox", "amsmath", "booktabs", "longtable", "pifont")
# A table with more rows may not fit one page, so it becomes a longtable.
_ROWS_ON_A_PAGE = 30
_PAGE = r"""%% Compile with xelatex.
\documentclass[a4paper]{article}
\usepackage[margin=25mm]{geometry}
\usepackage{fontspec}
%s
\setlength{\parindent}{0pt}
\setlength{\parskip}{.5em}
\begin{document}
\raggedright

%s

\end{document}
"""
# The width of that page's text, in points.
_LINE = 455


def render(document: Document) -> str:
    """A fragment, under a comment that names its packages."""
    body = _body(document)
    return f"% {_preamble(body)}\n{body}"


def write(document: Document, file: BinaryIO) -> None:
    """Write a whole document."""
    body = _body(document)
    file.write((_PAGE % (_preamble(body), body)).encode())


def _preamble(body: str) -> str:
    # An English report may still hold Korean names, and kotex has Chinese and Japanese too.
    has_wide_text = max(body, default="") >= "\u3000"
    return rf"\usepackage{{{','.join([*_PACKAGES, *['kotex'] * has_wide_text])}}}"


def _body(document: Document) -> str:
    chunks = [document.title and rf"\section*{{{escape(document.title)}}}"]
    chunks.append(escape(document.subtitle))
    chunks += [_block(block, depth) for block, depth in walk(document.blocks)]
    return "\n\n".join(filter(None, chunks))


def _block(block: Block, depth: int) -> str:
    match block:
        case Section():
            return rf"\{'subsub' if depth else 'sub'}section*{{{escape(block.heading)}}}"
        case Paragraph(text):
            return escape(text)
        case Note(text):
            return rf"{{\small {escape(text)}\par}}"
        case Code(text):
            return rf"\noindent\adjustbox{{max width=\linewidth}}{{\texttt{{{escape(text)}}}}}"
        case Bullets(items):
            lines = [rf"\item {escape(item)}" for item in items]
            return "\n".join([r"\begin{itemize}", *lines, r"\end{itemize}"]) if lines else ""
        case Equation():
            return typeset(block)
        case Table():
            return _table(block)


def _table(table: Table) -> str:
    grid = table.laid_out()
    sides = "".join("r" if numeric else "l" for numeric in grid.numeric) or "l"
    rows = [
        "\\midrule\n" * (index in grid.rules) + _row(row)
        for index, row in enumerate(grid.placed[bool(grid.header) :])
    ]
    if len(rows) <= _ROWS_ON_A_PAGE:
        start = [rf"\adjustbox{{max width=\linewidth}}{{\begin{{tabular}}{{{sides}}}"]
        body = [*start, *_head(grid), *rows, r"\bottomrule", r"\end{tabular}}"]
    else:
        # A longtable cannot be scaled, so its type is made as small as its width needs.
        size = min(10, _LINE / sum(grid.ems()))
        start = [
            rf"{{\fontsize{{{size:.1f}}}{{{1.25 * size:.1f}}}\selectfont\tabcolsep=.4em",
            rf"\begin{{longtable}}[l]{{{sides}}}",
        ]
        ends = [r"\endhead", r"\bottomrule", r"\endfoot"]
        body = [*start, *_head(grid), *ends, *rows, r"\end{longtable}}"]
    caption = [rf"\textbf{{{escape(table.caption)}}}\par\nopagebreak\smallskip"]
    notes = [rf"\par\nopagebreak\smallskip{{\footnotesize {_text(note)}}}" for note in table.notes]
    lines = [*(caption if table.caption else []), *body, *notes]
    return "\n".join([r"\begin{flushleft}", *lines, r"\end{flushleft}"])


def _head(grid: Grid) -> list[str]:
    lines = [r"\toprule"]
    if grid.spanners:
        spans = [f"{start + 1}-{stop}" for label, start, stop in grid.spanners if label]
        rules = "".join(rf"\cmidrule(lr){{{span}}}" for span in spans)
        lines.append(_row([Placed(*span, True) for span in grid.spanners]) + rules)
    if grid.header:
        lines += [_row(grid.placed[0]), r"\midrule"]
    return lines


def _row(cells: list[Placed]) -> str:
    return " & ".join(map(_cell, cells)) + r" \\"


def _cell(placed: Placed) -> str:
    text = _text(placed.content) + (placed.room and rf"\phantom{{{placed.room}}}")
    span = placed.stop - placed.start
    return rf"\multicolumn{{{span}}}{{c}}{{{text}}}" if placed.is_merged else text


def _text(content: Cell) -> str:
    if not isinstance(content, str):
        return cell(content)
    return "".join(rf"\textit{{{run}}}" if italic else escape(run) for run, italic in runs(content))
