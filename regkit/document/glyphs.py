"""Characters that a format or a stream cannot carry, and what stands in for them."""

import re

# Controls, line separators, direction overrides, and code points that XML or UTF-8 forbid.
_UNSAFE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
_NON_ASCII = re.compile("⁻¹|[^\x00-\x7f]")
_CIRCLED = dict(zip("➊➋➌➍➎➏➐➑➒➓", "①②③④⑤⑥⑦⑧⑨⑩", strict=True))
# A stand-in may have a stand-in of its own.
_STAND_INS = {
    **_CIRCLED,
    **{mark: f"({number})" for number, mark in enumerate(_CIRCLED.values(), 1)},
    **dict(zip("₀₁₂₃₄₅₆₇₈₉ᵢⱼ", "0123456789ij", strict=True)),
    **dict(zip("−–—─•·×‘’“”\xa0⋮", "-----*x''\"\" :", strict=True)),
}
_STAND_INS |= {"ŷ": "y_hat", "ȳ": "y_bar", "\u0302": "_hat", "\u0304": "_bar"}
_STAND_INS |= {"ᵀ": "'", "⁻¹": "^-1", "²": "^2", "³": "^3", "⁺": "^+", "√": "sqrt", "‖": "||"}
_STAND_INS |= {"≈": "≒", "≒": "~=", "≠": "!=", "≤": "<=", "≥": ">=", "±": "+/-", "→": "->"}
_STAND_INS |= {"⋯": "...", "…": "...", "⋱": "", "°": " deg", "∞": "inf", "⊥": "_|_"}
_STAND_INS |= {"∑": "Σ", "Σ": "sum ", "Δ": "Delta ", "α": "alpha", "β": "beta", "ε": "epsilon"}
_STAND_INS |= {"θ": "theta", "λ": "lambda", "μ": "mu", "ρ": "rho", "σ": "sigma", "χ": "chi"}


def visible(text: str) -> str:
    """The text on one line: a tab or line break becomes a space, another control its escape."""
    return text if text.isprintable() else _UNSAFE.sub(_shown, text)


def encodable(text: str, encoding: str) -> str:
    """The text with a stand-in, or else an escape, for each character the encoding lacks."""
    if _encodes(text, encoding):
        return text
    return _NON_ASCII.sub(lambda match: _stand_in(match[0], encoding), text)


def _shown(match: re.Match[str]) -> str:
    return " " if match[0] in "\t\n\r" else _escape(match[0])


def _stand_in(glyph: str, encoding: str) -> str:
    while not _encodes(glyph, encoding):
        glyph = _STAND_INS.get(glyph, _escape(glyph))
    return glyph


def _escape(glyph: str) -> str:
    return glyph.encode("unicode_escape").decode()


def _encodes(text: str, encoding: str) -> bool:
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        return False
    return True
