"""The ➊–➍ summary of a least-squares or logit fit."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from regkit.document import Block, Cell, Document, Note, Number, Paragraph, Readable, Section, Table
from regkit.document.numbers import column, count, fixed, number, p_value
from regkit.estimate import Estimate
from regkit.logistic import LogitEstimate
from regkit.messages import Lang, listed
from regkit.messages import summary as says
from regkit.report import classic_tables
from regkit.report.equation import equation, reading
from regkit.report.notes import notes, percent, statistic_name, untestable
from regkit.stats import coefficients, fit
from regkit.stats.stattools import durbin_watson

_GAP = "    "


@dataclass(frozen=True, repr=False)
class Summary(Readable):
    """➊ coefficients, ➋ R², ➌ F and ➍ t, each read out in a sentence."""

    estimate: Estimate
    lang: Lang
    response: str
    names: Sequence[str]
    title: str | None = None
    alpha: float = 0.05
    slim: bool = False
    frames: bool = False

    @property
    def tables(self) -> list[Any]:
        """statsmodels' tables, with its headers, for scripts that parse them."""
        build = classic_tables.frames if self.frames else classic_tables.tables
        return build(self.estimate, self.response, self.names, self.alpha)

    def document(self) -> Document:
        return self._document

    @cached_property
    def _document(self) -> Document:
        estimate, lang = self.estimate, self.lang
        words = (estimate, self.response, self.names, lang)
        first = Section(says.COEFFICIENTS(lang), [equation(*words), Paragraph(reading(*words))], 1)
        if isinstance(estimate, LogitEstimate):
            kind, test = says.LOGISTIC, fit.likelihood_ratio(estimate)
            second, third = self._pseudo_r_squared(estimate), self._ratio_test(estimate, test)
        else:
            kind = says.WEIGHTED if estimate.is_weighted else says.LEAST_SQUARES
            test = fit.overall_f(estimate)
            second, third = self._r_squared(), self._f_test(test)
        fourth = self._coefficient_tests(test.p_value < self.alpha)
        closing = [] if self.slim else [self._figures()]
        blocks: list[Block] = [first, second, third, fourth, *closing, *notes(estimate, lang)]
        title = self.title or estimate.schema.formula or self.response
        return Document(title, blocks, lang, kind(lang, n=estimate.nobs))

    @property
    def _level(self) -> str:
        return f"{100 * self.alpha:g}%"

    def _r_squared(self) -> Section:
        estimate, lang = self.estimate, self.lang
        share = fit.r_squared(estimate)
        figures = [
            f"R² {fixed(share, 4)}",
            f"{says.ADJUSTED(lang)} {fixed(fit.adjusted_r_squared(estimate), 4)}",
            f"{says.RESIDUAL_ERROR(lang)} {number(estimate.scale**0.5)}",
        ]
        blocks: list[Block] = [Paragraph(_GAP.join(figures))]
        if estimate.is_flat:
            blocks.append(Paragraph(says.FLAT(lang, response=self.response)))
        else:
            sentence = says.EXPLAINS if estimate.has_constant else says.EXPLAINS_UNCENTRED
            blocks.append(Paragraph(sentence(lang, share=percent(share), response=self.response)))
        if not estimate.has_constant:
            blocks.append(Note(says.UNCENTRED(lang)))
        return Section(says.R_SQUARED(lang), blocks, 2)

    def _f_test(self, test: fit.Test) -> Section:
        estimate, lang = self.estimate, self.lang
        sums = column([estimate.ss_model, estimate.ss_residual, estimate.ss_total])
        means = column([fit.mean_square_model(estimate), estimate.scale])
        above, below = estimate.df_model, estimate.df_residual
        header = (says.SOURCE, says.SUM_OF_SQUARES, says.DF, says.MEAN_SQUARE)
        outcome = [number(test.statistic), p_value(test.p_value)]
        rows: list[list[Cell]] = [
            [says.REGRESSION(lang), sums[0], count(above), means[0], *outcome],
            [says.RESIDUAL(lang), sums[1], count(below), means[1]],
            [says.TOTAL(lang), sums[2], count(above + below)],
        ]
        table = Table([*(label(lang) for label in header), "F", says.P_VALUE(lang)], rows)
        blocks: list[Block] = [table]
        if estimate.covariance.middle is not None and not np.isnan(test.statistic):
            kind, df = estimate.covariance.kind, count(test.df_below)
            blocks.append(Note(says.ROBUST_F(lang, kind=kind, above=above, below=df)))
        undefined = untestable(estimate, lang) or says.SINGULAR_ROBUST(lang)
        return Section(says.F_TEST(lang), [*blocks, self._verdict(test, undefined)], 3)

    def _pseudo_r_squared(self, estimate: LogitEstimate) -> Section:
        lang, share = self.lang, fit.pseudo_r_squared(estimate)
        blocks: list[Block] = [Paragraph(f"McFadden R² {fixed(share, 4)}")]
        if estimate.has_constant:
            blocks.append(Paragraph(says.MCFADDEN(lang, share=percent(max(share, 0.0)))))
        blocks.append(Note(says.NO_ORDINARY_R_SQUARED(lang)))
        return Section(says.PSEUDO_R_SQUARED(lang), blocks, 2)

    def _ratio_test(self, estimate: LogitEstimate, test: fit.Test) -> Section:
        lang = self.lang
        null, fitted = column([fit.null_log_likelihood(estimate), fit.log_likelihood(estimate)])
        header = [
            says.MODEL(lang),
            says.LOG_LIKELIHOOD(lang),
            says.DF(lang),
            "χ²",
            says.P_VALUE(lang),
        ]
        outcome = [count(test.df), number(test.statistic), p_value(test.p_value)]
        rows: list[list[Cell]] = [
            [says.INTERCEPT_ONLY(lang), null],
            [says.FITTED_MODEL(lang), fitted, *outcome],
        ]
        verdict = self._verdict(test, says.NOT_NESTING(lang))
        return Section(says.RATIO_TEST(lang), [Table(header, rows), verdict], 3)

    def _verdict(self, test: fit.Test, undefined: str) -> Paragraph:
        if not test.df:
            return Paragraph(says.NOTHING_TO_TEST(self.lang))
        if np.isnan(test.p_value):
            return Paragraph(undefined)
        sentence = says.SOME_EFFECT if test.p_value < self.alpha else says.NO_EVIDENCE
        return Paragraph(sentence(self.lang, level=self._level))

    def _coefficient_tests(self, model_is_significant: bool) -> Section:
        estimate, lang, alpha = self.estimate, self.lang, self.alpha
        statistic, p_values = statistic_name(estimate), coefficients.p_values(estimate)
        limits = coefficients.intervals(estimate, alpha)
        header = [says.TERM(lang), says.COEFFICIENT(lang), says.STANDARD_ERROR(lang), statistic]
        header.append(says.P_VALUE(lang))
        columns: list[Sequence[Cell]] = [
            self.names,
            column(estimate.coefficients, fewest=4),
            column(estimate.standard_errors, fewest=4),
            [fixed(value, 3) for value in coefficients.t_values(estimate).tolist()],
            [p_value(value) for value in p_values.tolist()],
        ]
        remarks = []
        if isinstance(estimate, LogitEstimate):
            header.append(says.ODDS_RATIO(lang))
            columns += map(_odds, (estimate.coefficients, *limits.T))
            remarks.append(says.ODDS_INTERVAL(lang))
        else:
            both = column(limits.ravel().tolist(), 3)
            columns += [both[::2], both[1::2]]
        header += [f"{50 * alpha:g}%", f"{100 - 50 * alpha:g}%", ""]
        columns.append(["*" if value < alpha else "" for value in p_values.tolist()])
        table = Table(header, list(zip(*columns, strict=True)), notes=remarks)
        reason = untestable(estimate, lang)
        sentences = [reason] if reason else self._significance(p_values, model_is_significant)
        title = says.COEFFICIENT_TESTS(lang, statistic=statistic)
        return Section(title, [table, *map(Paragraph, sentences)], 4)

    def _significance(self, p_values: np.ndarray, model_is_significant: bool) -> list[str]:
        estimate, lang = self.estimate, self.lang
        kept = [place for place in estimate.solution.kept.tolist() if p_values[place] >= 0]
        tested = [place for place in kept if estimate.schema.constant != (place,)] or kept
        weak = [self.names[place] for place in tested if not p_values[place] < self.alpha]
        shown = weak or [self.names[place] for place in tested]
        words = {"names": listed(lang, shown), "count": len(shown)}
        if not tested:
            return []
        if not (weak and model_is_significant):
            sentence = says.NONE_SIGNIFICANT if weak else says.ALL_SIGNIFICANT
            return [sentence(lang, level=self._level, **words)]
        if isinstance(estimate, LogitEstimate):
            return [says.LOGIT_PUZZLE(lang, **words)]
        puzzle = says.PUZZLE(lang, **words)
        return [puzzle, says.SEE_DIAGNOSE(lang)] if estimate.design.in_memory else [puzzle]

    def _figures(self) -> Paragraph:
        estimate = self.estimate
        figures = [
            f"{says.LOG_LIKELIHOOD(self.lang)} {number(fit.log_likelihood(estimate))}",
            f"AIC {fixed(fit.aic(estimate), 2)}",
            f"BIC {fixed(fit.bic(estimate), 2)}",
        ]
        if estimate.design.in_memory and not isinstance(estimate, LogitEstimate):
            figures.append(f"Durbin-Watson {fixed(durbin_watson(estimate.weighted_residuals), 3)}")
        return Paragraph(_GAP.join(figures))


def _odds(log_odds: np.ndarray) -> list[Number]:
    """An intercept's odds can run to a dozen digits, which would swamp the column."""
    with np.errstate(over="ignore"):
        odds = np.exp(log_odds).tolist()
    return [Number(value, f"{value:.2e}") if value >= 1e5 else number(value) for value in odds]
