"""Lettering: an installed Hangul font, set on each text so that no global setting changes."""

import contextlib
from typing import Any

from regkit.errors import warn
from regkit.messages import Lang, language_of
from regkit.messages import plots as says

_PREFERRED = (
    "Malgun Gothic",
    "Apple SD Gothic Neo",
    "NanumBarunGothic",
    "NanumGothic",
    "Noto Sans KR",
    "Noto Sans CJK KR",
    "Noto Sans CJK JP",
    "AppleGothic",
    "UnDotum",
)
# It ships with matplotlib and has the minus sign, which several Hangul fonts lack.
_SIGNS = "DejaVu Sans"


def written(artist: Any) -> dict[Any, str]:
    """Every text of a figure or axes, and what it says."""
    from matplotlib.text import Text

    return {text: text.get_text() for text in artist.findobj(Text)}


def letter(artist: Any, lang: Lang, earlier: dict[Any, str]) -> None:
    """Make texts show as they are written, Hangul and dollar signs too.

    Those that still say what they said ``earlier`` are the user's own, and may be mathtext.
    """
    texts = written(artist)
    has_hangul = language_of(*texts.values()) == "ko"
    family = hangul_family() if has_hangul else _preferred_family()
    if has_hangul and family is None:
        warn(says.NO_HANGUL_FONT(lang))
        _box_hangul(artist)
    fallbacks = [_SIGNS] if family is None else [_SIGNS, family]
    for text, words in texts.items():
        # matplotlib takes each glyph from the first family that has it. Later ticks copy these.
        text.set_fontfamily(list(dict.fromkeys([*text.get_fontfamily(), *fallbacks])))
        if words != earlier.get(text):
            text.set_usetex(False)
            # Numbers on an axis may be matplotlib's own mathtext.
            text.set_parse_math("$" not in words or "\\mathdefault" in words)


def hangul_family() -> str | None:
    """The name of an installed font that has Hangul."""
    from matplotlib import font_manager

    if family := _preferred_family():
        return family
    manager = font_manager.fontManager
    # matplotlib lists fonts once and caches the list, so it misses any installed since.
    for path in set(font_manager.findSystemFonts()) - {font.fname for font in manager.ttflist}:
        with contextlib.suppress(OSError, RuntimeError):
            manager.addfont(path)
    others = (font.name for font in manager.ttflist if _has_hangul(font))
    return _preferred_family() or next(others, None)


def _preferred_family() -> str | None:
    from matplotlib.font_manager import fontManager

    fonts = [font for font in fontManager.ttflist if font.name in _PREFERRED]
    fonts.sort(key=lambda font: _PREFERRED.index(font.name))
    return next((font.name for font in fonts if _has_hangul(font)), None)


def _has_hangul(font: Any) -> bool:
    from matplotlib.ft2font import FT2Font

    # A last-resort font claims every character, and draws a placeholder for it.
    if "lastresort" in font.name.replace(" ", "").lower():
        return False
    try:
        return bool(FT2Font(font.fname).get_char_index(ord("한")))
    except (OSError, RuntimeError):
        return False


def _box_hangul(artist: Any) -> None:
    """Left to itself, matplotlib draws boxes too, with a warning for each letter."""
    from matplotlib.axis import Axis

    def boxed(text: Any) -> str:
        return "".join("□" if language_of(sign) == "ko" else sign for sign in text.get_text())

    for axis in artist.findobj(Axis):
        labels = [tick.label1 for tick in axis.get_major_ticks()]
        if any(boxed(label) != label.get_text() for label in labels):
            axis.set_ticks(axis.get_majorticklocs(), [boxed(label) for label in labels])
    for text in written(artist):
        text.set_text(boxed(text))
