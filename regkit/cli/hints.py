"""The flags for advice that the library gives in Python's terms."""

import re
from argparse import Namespace

from regkit.messages import command as says
from regkit.messages.data import NEEDS_ALL_ROWS

_FLAGS = {
    r"""cov_type=["'](HC\d)["']""": r"--cov-type \1",
    r"""cov_type=["']cluster["']""": "--cluster COLUMN",
    r"""cov_kwds=\{["']maxlags["']: (\d+)\}""": r"--maxlags \1",
    r"""plot\(kind=["'](\w+)["']\)""": r"--plot FILE --plot-kind \1",
    r"\b(diagnose|logit)\(\)": r"--\1",
}


def hint(text: str, options: Namespace) -> str:
    """How to follow a text's advice on the command line; empty if it needs no translation."""
    if NEEDS_ALL_ROWS(options.lang) in text:
        return says.GIVE_ONE_FILE(options.lang)
    pairs = {
        says.FLAG_FOR(options.lang, python=match[0], flag=match.expand(flag)): None
        for pattern, flag in _FLAGS.items()
        for match in re.finditer(pattern, text)
        if not (match[0].endswith("()") and getattr(options, match[1]))
    }
    return says.AS_FLAGS(options.lang, pairs=", ".join(pairs)) if pairs else ""
