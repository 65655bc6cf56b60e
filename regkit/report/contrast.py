"""Tests of hypotheses, as they print."""

from collections.abc import Sequence
from dataclasses import dataclass

from regkit.document import Bullets, Cell, Document, Paragraph, Readable, Table
from regkit.document.numbers import column, count, number, p_value
from regkit.errors import known_arguments
from regkit.messages import summary as says
from regkit.stats.contrast import Contrasts, JointTest

_LEVEL = 0.05


@dataclass(frozen=True, repr=False)
class ContrastResults(Contrasts, Readable):
    """What ``t_test`` returns."""

    def document(self) -> Document:
        return self.summary()

    @known_arguments
    def summary(
        self, xname: Sequence[str] | None = None, alpha: float = _LEVEL, title: str | None = None
    ) -> Document:
        lang, frame = self.lang, self.summary_frame(xname, alpha)
        letter = frame.columns[2]
        header = [
            says.NULL_HYPOTHESIS(lang),
            says.ESTIMATE(lang),
            says.STANDARD_ERROR(lang),
            letter,
        ]
        header += [says.P_VALUE(lang), f"{50 * alpha:g}%", f"{100 - 50 * alpha:g}%"]
        columns: list[Sequence[Cell]] = [column(values) for _, values in frame.items()]
        columns[3] = [p_value(value) for value in frame.iloc[:, 3]]
        table = Table(header, list(zip(xname or self.hypotheses, *columns, strict=True)))
        return Document(title or says.COEFFICIENT_TESTS(lang, statistic=letter), [table], lang)


@dataclass(frozen=True, repr=False)
class WaldResults(JointTest, Readable):
    """What ``f_test`` and ``wald_test`` return."""

    def document(self) -> Document:
        lang, is_f = self.lang, self.distribution == "F"
        name = (
            f"F({count(self.df_num)}, {count(self.df_denom)})"
            if is_f
            else f"χ²({count(self.df_num)})"
        )
        figures = f"{name} {number(self.statistic)}    {says.P_VALUE(lang)} {p_value(self.pvalue)}"
        verdict = says.REJECTED if self.pvalue < _LEVEL else says.NOT_REJECTED
        blocks = [Paragraph(figures)]
        if self.pvalue >= 0:
            blocks.append(Paragraph(verdict(lang, level=f"{_LEVEL:.0%}")))
        title = says.F_TEST(lang) if is_f else says.WALD_TEST(lang)
        return Document(
            title, [Bullets(self.hypotheses), *blocks], lang, says.NULL_HYPOTHESIS(lang)
        )

    def summary(self) -> Document:
        return self.document()
