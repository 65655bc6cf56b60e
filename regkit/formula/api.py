"""``import regkit.formula.api as smf``."""

from regkit.errors import unsupported_names
from regkit.models import logit, ols, wls

__all__ = ["logit", "ols", "wls"]
__getattr__ = unsupported_names(__name__)
