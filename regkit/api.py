"""``import regkit.api as sm``."""

from regkit import tools
from regkit.errors import unsupported_names
from regkit.formula import api as formula
from regkit.graphics import api as graphics
from regkit.graphics.gofplots import qqplot
from regkit.models import OLS, WLS, Logit
from regkit.stats import api as stats
from regkit.tools import add_constant

__all__ = ["OLS", "WLS", "Logit", "add_constant", "formula", "graphics", "qqplot", "stats", "tools"]
__getattr__ = unsupported_names(__name__)
