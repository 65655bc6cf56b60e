"""The command's formulas, fitted as its flags ask."""

from argparse import Namespace
from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import Any

import pandas as pd

from regkit.design import Factor, spelling
from regkit.errors import RegkitError, suggestion, warn
from regkit.messages import Lang, listed
from regkit.messages import command as says
from regkit.messages.reading import NO_SUCH_COLUMN
from regkit.models import logit, ols, wls
from regkit.results import Model
from regkit.stats.nesting import check_same_rows


def fit_all(frame: Any, options: Namespace) -> list[Any]:
    """A fit for each formula, all on the same rows."""
    lang = options.lang
    errors = {"cov_type": options.cov_type or "nonrobust", "cov_kwds": _settings(frame, options)}
    models = [_model(formula, frame, options) for formula in options.formulas]
    if options.same_rows and len(models) > 1:
        frame = _shared_rows(frame, models, lang)
        errors["cov_kwds"] = _settings(frame, options)
        models = [
            model if _is_aligned(model, frame, lang) else _model(formula, frame, options)
            for model, formula in zip(models, options.formulas, strict=True)
        ]
    fits = [model.fit(**errors) for model in models]
    try:
        check_same_rows([fit.estimate for fit in fits])
    except RegkitError:
        sizes = ", ".join(f"n = {fit.nobs:,.0f}" for fit in fits)
        message = says.CANNOT_ALIGN if options.same_rows else says.OTHER_ROWS
        raise RegkitError(message(lang, sizes=sizes)) from None
    return fits


def _model(formula: str, frame: Any, options: Namespace) -> Model:
    build: Callable[..., Model] = logit if options.logit else ols
    if options.weights is not None:
        build = partial(wls, weights=options.weights)
    # A formula sees the variables of the nearest caller outside regkit, which here would be the
    # launcher's. This puts in between a caller that has none.
    call = partial(build, formula, frame, lang=options.lang)
    return eval("globals().pop('call')()", {"call": call})


def _settings(frame: Any, options: Namespace) -> dict[str, Any] | None:
    """The ``cov_kwds`` that the flags give."""
    if options.maxlags is not None:
        return {"maxlags": options.maxlags}
    if options.cluster is None:
        return None
    keys = [_key(frame, name, options.lang) for name in dict.fromkeys(options.cluster)]
    return {"groups": frame[keys if len(keys) > 1 else keys[0]]}


def _key(frame: Any, name: str, lang: Lang) -> Any:
    keys = {spelling.composed(str(key)): key for key in frame.columns}
    if spelling.composed(name) not in keys:
        near, known = suggestion(lang, name, keys), listed(lang, keys, 12)
        raise RegkitError(NO_SUCH_COLUMN(lang, name=name, suggestion=near, names=known))
    return keys[spelling.composed(name)]


def _factors(model: Model) -> list[Factor]:
    return [model.design.schema.response, *model.design.schema.factors.values()]


def _shared_rows(frame: Any, models: Sequence[Model], lang: Lang) -> Any:
    if not any(model.design.dropped.missing for model in models):
        return frame
    if isinstance(frame, pd.DataFrame):
        shared = reduce(pd.Index.intersection, [model.design.index for model in models])
        warn(says.ALIGNED(lang, kept=len(shared), count=len(frame) - len(shared)))
        return frame.loc[shared]
    expressions = [factor.expression for model in models for factor in _factors(model)]
    names = {name for each in expressions for name in each.columns if name not in each.handled}
    return frame.dropna(subset=[_key(frame, name, lang) for name in sorted(names)])


def _is_aligned(model: Model, frame: Any, lang: Lang) -> bool:
    """Whether a model has just these rows. If not, it must survive being built on them."""
    if model.design.in_memory and len(model.design.index) == len(frame):
        return True
    for factor in _factors(model):
        if factor.expression.lags:
            raise RegkitError(says.LAG_WOULD_MOVE(lang, term=factor.spelled))
    return False
