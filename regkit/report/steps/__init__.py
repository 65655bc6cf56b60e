"""The summary worked by hand."""

from dataclasses import dataclass

from regkit.analysis.derivation import Derivation
from regkit.document import Document, Note, Readable
from regkit.messages import Lang
from regkit.messages import steps as says
from regkit.report.notes import notes
from regkit.report.steps.coefficients import normal_equations
from regkit.report.steps.significance import f_test, t_tests
from regkit.report.steps.variation import r_squared
from regkit.report.working import heading


@dataclass(frozen=True, repr=False, eq=False)
class Steps(Derivation, Readable):
    """➊ b, ➋ R², ➌ F and ➍ t, each formula followed by the numbers put into it.

    Every number is also an attribute, and is the fit's own.

    Examples
    --------
    >>> from regkit import load_dataset, ols
    >>> ols("dist ~ speed", data=load_dataset("cars")).fit().steps().xtx
               Intercept    speed
    Intercept       50.0    770.0
    speed          770.0  13228.0
    """

    lang: Lang

    def document(self) -> Document:
        lang = self.lang
        title, subtitle = heading(self.estimate, lang)
        sections = [build(self, lang) for build in (normal_equations, r_squared, f_test, t_tests)]
        remarks = [*notes(self.estimate, lang), Note(says.ROUNDED(lang))]
        return Document(title, [*sections, *remarks], lang, subtitle)
