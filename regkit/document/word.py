"""A Word document on A4, with the three-rule tables that theses print."""

from datetime import UTC, datetime
from typing import Any, BinaryIO

import docx
from docx.enum.section import WD_ORIENT
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Mm, Pt, RGBColor

from regkit.document import omml
from regkit.document.emphasis import runs
from regkit.document.glyphs import visible
from regkit.document.linear import pieces, spelled
from regkit.document.mathml import escape
from regkit.document.maths import Equation, Matrix, Operator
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
from regkit.document.numbers import Number
from regkit.errors import RegkitError
from regkit.messages import document as messages

_LATIN, _KOREAN, _MONOSPACE = "Times New Roman", "바탕", "Consolas"
_SHORT_SIDE, _LONG_SIDE, _MARGIN = Mm(210), Mm(297), Mm(25)
_MOST_COLUMNS = 63
# In points. A table that would need smaller type than the second turns the page on its side.
_TABLE_TYPE, _SMALLEST_UPRIGHT_TYPE = 10, 8
# Word counts widths in twentieths of a point, and rules in eighths.
_TWIPS, _HEAVY, _LIGHT = 20, 12, 4
# Widths in Times New Roman, in ems. A star is as wide as a digit.
_DIGIT, _BRACKET = 0.5, 0.333
# A table of up to this many rows is kept on one page.
_ROWS_KEPT_TOGETHER = 30
# Name: points of type, of space before and of space after.
_STYLES = {
    "Normal": (10.5, 0, 6),
    "Heading 1": (14, 0, 6),
    "Heading 2": (12, 14, 6),
    "Heading 3": (10.5, 10, 4),
    "Caption": (10.5, 8, 4),
    "Note": (9, 3, 3),
    "Code": (9.5, 0, 6),
    "Equation": (10.5, 3, 6),
    "Table Text": (_TABLE_TYPE, 2, 2),
}


def write(document: Document, file: BinaryIO) -> None:
    """Write the document."""
    grids = [table.laid_out() for table in document.tables]
    columns = max((len(grid.numeric) for grid in grids), default=0)
    if columns > _MOST_COLUMNS:
        text = messages.TOO_WIDE_FOR_WORD(document.lang, limit=_MOST_COLUMNS, count=columns)
        raise RegkitError(text)
    paper = docx.Document()
    _set_styles(paper)
    line = _set_page(paper.sections[0], max((sum(grid.ems()) for grid in grids), default=0))
    about = paper.core_properties
    about.author = about.comments = ""
    about.created = about.modified = datetime.now(UTC)
    for text, style in ((document.title, "Heading 1"), (document.subtitle, "Normal")):
        if text:
            paper.add_paragraph(visible(text), style)
    for block, depth in walk(document.blocks):
        _add(paper, block, depth, line)
    paper.save(file)


def _set_styles(paper: Any) -> None:
    for name, (size, before, after) in _STYLES.items():
        if name not in paper.styles:
            paper.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = paper.styles[
                "Normal"
            ]
        style = paper.styles[name]
        # The template's theme fonts would override any font that is named.
        fonts = style.element.get_or_add_rPr().get_or_add_rFonts()
        fonts.attrib.clear()
        fonts.set(qn("w:eastAsia"), _KOREAN)
        style.font.name = _MONOSPACE if name == "Code" else _LATIN
        style.font.size, style.font.color.rgb = Pt(size), RGBColor(0, 0, 0)
        style.paragraph_format.space_before = Pt(before)
        style.paragraph_format.space_after = Pt(after)
    for language in paper.styles.element.iter(qn("w:lang")):
        language.set(qn("w:eastAsia"), "ko-KR")
    # Word would otherwise set 20대 as 20 대.
    spacing = paper.styles["Normal"].element.pPr.spacing
    for switch in ("autoSpaceDE", "autoSpaceDN"):
        spacing.addprevious(_parsed(f'<w:{switch} w:val="0"/>'))
    paper.styles["Caption"].paragraph_format.keep_with_next = True
    paper.styles["Table Text"].paragraph_format.line_spacing = 1
    hanging = paper.styles["Equation"].paragraph_format
    hanging.left_indent, hanging.first_line_indent = Pt(24), Pt(-24)


def _set_page(page: Any, widest: float) -> float:
    """Set the paper to suit the widest table, in ems, and give the text's width in points."""
    page.page_width, page.page_height = _SHORT_SIDE, _LONG_SIDE
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = _MARGIN
    if widest * _SMALLEST_UPRIGHT_TYPE > _SHORT_SIDE.pt - 2 * _MARGIN.pt:
        page.orientation = WD_ORIENT.LANDSCAPE
        page.page_width, page.page_height = _LONG_SIDE, _SHORT_SIDE
    return page.page_width.pt - 2 * _MARGIN.pt


def _add(paper: Any, block: Block, depth: int, line: float) -> None:
    match block:
        case Section():
            paper.add_paragraph(visible(block.heading), "Heading 3" if depth else "Heading 2")
        case Paragraph(text):
            paper.add_paragraph(visible(text))
        case Note(text) | Code(text):
            paper.add_paragraph(visible(text), type(block).__name__)
        case Bullets(items):
            for item in items:
                paper.add_paragraph(visible(item), "List Bullet")
        case Equation():
            paper.element.body.sectPr.addprevious(_parsed(_equation(block)))
        case Table():
            if block.caption:
                paper.add_paragraph(visible(block.caption), "Caption")
            if block.header or any(block.rows):
                _add_table(paper, block.laid_out(), line)
            # Even an empty paragraph keeps Word from joining this table to the next.
            for note in block.notes or [""]:
                paragraph = paper.add_paragraph(style="Note")
                for text, is_italic in runs(note):
                    paragraph.add_run(visible(text)).italic = is_italic or None


def _parsed(xml: str) -> Any:
    (element,) = parse_xml(f"<w:body {nsdecls('w', 'm')}>{xml}</w:body>")
    return element


def _run(text: object, properties: str = "") -> str:
    return f'<w:r>{properties}<w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def _equation(equation: Equation) -> str:
    """Names, numbers and the signs between terms are ordinary text, so that the line wraps."""
    content = ""
    for index, term in enumerate(equation.terms()):
        is_plain = all(isinstance(part, str | Number | Operator) for part in term)
        cut = len(term) if is_plain else int(isinstance(term[0], Operator) and index > 0)
        text = [spelled(p) for p in pieces(term[:cut], index > 0) if not isinstance(p, Matrix)]
        content += _run("".join(text))
        content += "" if is_plain else f"<m:oMath>{omml.typeset(term[cut:])}</m:oMath>"
    return f'<w:p><w:pPr><w:pStyle w:val="Equation"/></w:pPr>{content}</w:p>'


def _add_table(paper: Any, grid: Grid, line: float) -> None:
    """Add a table as XML, since python-docx has no way to set rules."""
    ems = grid.ems()
    # Type comes in half points.
    half_points = max(int(2 * min(_TABLE_TYPE, line / sum(ems))), 2)
    widths = [int(line * _TWIPS * em / sum(ems)) for em in ems]
    sides = ["right" if numeric else "left" for numeric in grid.numeric]
    is_short = len(grid.rows) <= _ROWS_KEPT_TOGETHER

    def cell(placed: Placed, rule: str, keep: bool, is_underlined: bool = False) -> str:
        content, start, stop, is_merged, room = placed
        span = f'<w:gridSpan w:val="{stop - start}"/>' if stop - start > 1 else ""
        border = rule and f"<w:tcBorders>{_rule(rule, _LIGHT)}</w:tcBorders>"
        # A rule under the paragraph stops short of the next cell's, which keeps models apart.
        underline = f"<w:pBdr>{_rule('bottom', _LIGHT)}</w:pBdr>" * is_underlined
        is_bracketed = isinstance(content, Number) and content.text.endswith(")")
        spare = len(room) * _DIGIT + is_bracketed * (_DIGIT - _BRACKET)
        indent = f'<w:ind w:right="{spare * half_points * _TWIPS / 2:.0f}"/>' * (spare > 0)
        size = f'<w:sz w:val="{half_points}"/>'
        text = (_run(run, f"<w:rPr>{'<w:i/>' * it}{size}</w:rPr>") for run, it in runs(content))
        return (
            f'<w:tc><w:tcPr><w:tcW w:w="{sum(widths[start:stop])}" w:type="dxa"/>{span}{border}'
            f'</w:tcPr><w:p><w:pPr><w:pStyle w:val="TableText"/>{"<w:keepNext/>" * keep}'
            f"{underline}{indent}"
            f'<w:jc w:val="{"center" if is_merged else sides[start]}"/><w:rPr>{size}</w:rPr>'
            f"</w:pPr>{''.join(text)}</w:p></w:tc>"
        )

    above = [cell(Placed(*span, True), "", True, bool(span[0])) for span in grid.spanners]
    rows = [_row(above, repeats=True)] if above else []
    for index, row in enumerate(grid.placed, -bool(grid.header)):
        rule = "bottom" if index < 0 else "top" * (index in grid.rules)
        rows.append(_row([cell(each, rule, is_short or index < 0) for each in row], index < 0))
    table = _parsed(f"<w:tbl>{_layout(widths, half_points)}</w:tbl>")
    paper.element.body.sectPr.addprevious(table)
    # Row by row: lxml takes quadratic time to move one large tree into a document.
    table.extend(map(_parsed, rows))


def _layout(widths: list[int], half_points: int) -> str:
    padding = f'w:w="{half_points * 3}" w:type="dxa"'
    columns = "".join(f'<w:gridCol w:w="{width}"/>' for width in widths)
    return (
        f'<w:tblPr><w:tblW w:w="{sum(widths)}" w:type="dxa"/>'
        f"<w:tblBorders>{_rule('top', _HEAVY)}{_rule('bottom', _HEAVY)}</w:tblBorders>"
        f'<w:tblLayout w:type="fixed"/><w:tblCellMar><w:left {padding}/><w:right {padding}/>'
        f"</w:tblCellMar></w:tblPr><w:tblGrid>{columns}</w:tblGrid>"
    )


def _row(cells: list[str], repeats: bool) -> str:
    properties = "<w:cantSplit/>" + "<w:tblHeader/>" * repeats
    return f"<w:tr><w:trPr>{properties}</w:trPr>{''.join(cells)}</w:tr>"


def _rule(side: str, weight: int) -> str:
    return f'<w:{side} w:val="single" w:sz="{weight}" w:space="0" w:color="000000"/>'
