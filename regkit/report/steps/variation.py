"""➋: from the rows to the sums of squares, and from those to R²."""

from regkit.analysis.derivation import Derivation, Excerpt, excerpt
from regkit.document import (
    Block,
    Cell,
    Fraction,
    Group,
    Note,
    Operator,
    Paragraph,
    Part,
    Power,
    Root,
    Section,
    Symbol,
    Table,
)
from regkit.document.numbers import column, count
from regkit.messages import Lang, summary
from regkit.messages import steps as says
from regkit.report import working
from regkit.report.notes import untestable
from regkit.report.working import (
    FITTED,
    MEAN,
    MINUS,
    PLUS,
    R_SQUARED,
    TIMES,
    Y,
    aligned,
    equal,
    figure,
)
from regkit.solver import Array

_SUM = Operator("Σ")
_EXPANDED_TERMS = 3


def r_squared(values: Derivation, lang: Lang) -> Section:
    estimate = values.estimate
    blocks: list[Block] = [
        Paragraph((says.SPLIT if estimate.has_constant else says.SPLIT_ABOUT_ZERO)(lang))
    ]
    rows = None
    if estimate.design.in_memory:
        rows = excerpt(estimate, working.shown(values.n)[0])
        blocks += _rows(values, rows, lang)
    blocks += _sums(values, rows, lang)
    if estimate.is_flat:
        blocks.append(Paragraph(summary.FLAT(lang, response=estimate.schema.response.name)))
    else:
        blocks += [*_ratio(values, lang), *_correlation(values, lang), *_adjusted(values, lang)]
    if not estimate.has_constant:
        blocks.append(Note(summary.UNCENTRED(lang)))
    return Section(summary.R_SQUARED(lang), blocks, 2)


def _deviations(values: Derivation, rows: Excerpt) -> list[Array]:
    """Total, regression and residual. What is 0 by algebra does not show its rounding."""
    total = (rows.y - values.centre) * bool(values.ss_total)
    return [total, (total - rows.residuals) * bool(values.ss_model), rows.residuals]


def _rows(values: Derivation, rows: Excerpt, lang: Lang) -> list[Block]:
    blocks: list[Block] = []
    digits = working.response_digits(values)
    header = [says.ROW(lang), "y", "ŷ"]
    columns = [aligned(rows.y, digits), aligned(rows.y - rows.residuals, digits)]
    total, model, residual = map(aligned, _deviations(values, rows))
    if values.estimate.has_constant:
        w = Symbol("w")
        formula = Fraction([_SUM, Y], Symbol("n"))
        if rows.weights is not None:
            formula = Fraction([_SUM, w, Y], [_SUM, w])
        weight = values.total_weight
        numbers = Fraction(figure(values.centre * weight, digits + 2), figure(weight, digits + 2))
        blocks.append(equal(MEAN, formula, numbers, figure(values.centre, digits + 1)))
        header += ["y - ȳ", "ŷ - ȳ"]
        columns += [total, model]
    header.append("y - ŷ")
    columns.append(residual)
    if rows.weights is not None:
        header.append("w")
        columns.append(aligned(rows.weights))
    lines: list[list[Cell]] = [
        [str(label), *cells] for label, *cells in zip(rows.labels, *columns, strict=True)
    ]
    if gap := working.shown(values.n)[1]:
        lines.insert(gap, ["..."])
    return [*blocks, Table(header, lines)]


def _sums(values: Derivation, rows: Excerpt | None, lang: Lang) -> list[Block]:
    estimate = values.estimate
    less_mean: list[Part] = [MINUS, MEAN] if estimate.has_constant else []
    weight: list[Part] = [Symbol("w")] if estimate.is_weighted else []
    squared: list[list[Part]] = [[Y, *less_mean], [FITTED, *less_mean], [Y, MINUS, FITTED]]
    names = [name(lang) for name in (says.SS_TOTAL, says.SS_MODEL, says.SS_RESIDUAL)]
    sums = [values.ss_total, values.ss_model, values.ss_residual]
    expansions: list[list[list[Part]]] = [[], [], []]
    if rows is not None:
        expansions = [[_expanded(each, rows.weights)] for each in _deviations(values, rows)]
    blocks: list[Block] = [
        equal(name, [_SUM, *weight, Power(base, "2")], *expansion, figure(value))
        for name, base, expansion, value in zip(names, squared, expansions, sums, strict=True)
    ]
    total, model, residual = column(sums)
    return [
        *blocks,
        Paragraph(says.ADDS_UP(lang)),
        equal(names[0], [names[1], PLUS, names[2]]),
        equal(total, [model, PLUS, residual]),
    ]


def _expanded(deviations: Array, weights: Array | None) -> list[Part]:
    """The first squares and the last, as the table shows them."""
    terms: list[list[Part]] = [[Power(cell, "2")] for cell in aligned(deviations)]
    if weights is not None:
        terms = [[cell, TIMES, *term] for cell, term in zip(aligned(weights), terms, strict=True)]
    if len(terms) > _EXPANDED_TERMS:
        terms[_EXPANDED_TERMS - 1 : -1] = [["⋯"]]
    return working.joined(PLUS, terms)


def _ratio(values: Derivation, lang: Lang) -> list[Block]:
    formula = Fraction(says.SS_MODEL(lang), says.SS_TOTAL(lang))
    numbers = Fraction(figure(values.ss_model), figure(values.ss_total))
    result = working.share(values.r_squared)
    return [Paragraph(says.RATIO(lang)), equal(R_SQUARED, formula, numbers, result)]


def _correlation(values: Derivation, lang: Lang) -> list[Block]:
    estimate = values.estimate
    if not values.ss_model:
        return [Note(says.NO_CORRELATION(lang))]
    r, weight = Symbol("r"), [Symbol("w")] * estimate.is_weighted
    product: list[Part] = [Y, FITTED]
    sentence = says.AS_COSINE
    if estimate.has_constant:
        product = [Group(Y, MINUS, MEAN), Group(FITTED, MINUS, MEAN)]
        sentence = says.AS_WEIGHTED_CORRELATION if weight else says.AS_CORRELATION
    total, model = figure(values.ss_total), figure(values.ss_model)
    below = Root([says.SS_TOTAL(lang), TIMES, says.SS_MODEL(lang)])
    formula = Fraction([_SUM, *weight, *product], below)
    result = working.share(values.correlation)
    return [
        Paragraph(sentence(lang)),
        equal(r, formula, Fraction(model, Root([total, TIMES, model])), result),
        equal(R_SQUARED, Power(r, "2"), Power(result, "2"), working.share(values.r_squared)),
    ]


def degrees(values: Derivation) -> tuple[list[Part], list[Part]]:
    """The formulas of the residual and the total degrees of freedom."""
    less_one: list[Part] = [MINUS, "1"] if values.estimate.has_constant else []
    return [Symbol("n"), MINUS, Symbol("p"), *less_one], [Symbol("n"), *less_one]


def _adjusted(values: Derivation, lang: Lang) -> list[Block]:
    if not values.df_residual:
        return [Note(untestable(values.estimate, lang) or "")]

    def adjusted(share: Part, factor: Fraction) -> list[Part]:
        return ["1", MINUS, Group("1", MINUS, share), TIMES, factor]

    residual, total = degrees(values)
    formula = adjusted(R_SQUARED, Fraction(total, residual))
    factor = Fraction(count(values.df_total), count(values.df_residual))
    numbers = adjusted(working.share(values.r_squared), factor)
    result = figure(values.adjusted_r_squared, 4 + working.lost_digits(0.01, 1 - values.r_squared))
    return [
        Paragraph(says.ADJUSTING(lang, n=values.n, p=values.df_model)),
        equal(summary.ADJUSTED(lang), formula, numbers, result),
    ]
