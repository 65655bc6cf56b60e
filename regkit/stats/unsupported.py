"""What an object that stands in for one of statsmodels' says about a name that it lacks."""

from typing import TYPE_CHECKING, Any

from regkit.errors import unsupported_name


class SaysUnsupported:
    """An unknown attribute gets a refusal, in the object's ``lang``, with the nearest names."""

    # Hidden from type checkers, which would otherwise accept every misspelt name.
    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            lang = vars(self).get("lang", "en")
            raise unsupported_name(lang, type(self).__name__, name, dir(self))
