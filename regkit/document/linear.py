"""Mathematics written along one line, as plain text has it: ``(a + b) / √c``."""

from collections.abc import Sequence
from typing import TypeAlias

from regkit.document.maths import (
    SIGNS,
    SUMS,
    Fraction,
    Group,
    Matrix,
    Operand,
    Operator,
    Part,
    Power,
    Root,
    Symbol,
    as_base,
    is_prefix,
    parts_of,
)

# An operator that stays one stands between spaces, so a line may break before it.
Piece: TypeAlias = str | Operator | Matrix

_ACCENTS = {None: "", "hat": "\u0302", "bar": "\u0304"}
# Terminals draw these better than a letter with a combining mark.
_COMPOSED = {"y\u0302": "ŷ", "y\u0304": "ȳ"}
_RAISED = {"": "", "2": "²", "3": "³", "T": "ᵀ", "-1": "⁻¹", "+": "⁺"}


def pieces(parts: Sequence[Part], continued: bool = False) -> list[Piece]:
    """Flatten parts. With ``continued``, a leading operator acts on an earlier term."""
    flat: list[Piece] = []
    for index, part in enumerate(parts):
        if isinstance(part, str | Matrix):
            flat.append(part)
        elif isinstance(part, Operator):
            flat.append(_operator(part, is_prefix(parts, index) and not (continued and not index)))
        elif isinstance(part, Fraction) and _is_ambiguous(parts, index):
            flat += _compound(Group(part))
        else:
            flat += _compound(part)
    return flat


def spelled(piece: str | Operator) -> str:
    """A piece's text, with an operator's spaces."""
    return piece if isinstance(piece, str) else f" {piece.sign} "


def _operator(operator: Operator, prefix: bool) -> Piece:
    if operator.sign in SUMS or (prefix and operator.sign in SIGNS):
        return operator.sign
    return f"{operator.sign} " if prefix or operator.sign in ",:;" else operator


def _is_ambiguous(parts: Sequence[Part], index: int) -> bool:
    """Whether a fraction touches a factor or follows a division."""
    before, after = parts[max(index - 1, 0) : index], parts[index + 1 : index + 2]
    touches = any(not isinstance(part, Operator) for part in (*before, *after))
    return touches or Operator("/") in before


def _compound(part: Part) -> list[Piece]:
    match part:
        case Symbol(name, sub, sup, accent):
            letter = name + _ACCENTS[accent]
            lowered = sub if not sub or sub.isdigit() else f"_{sub}"
            return [_COMPOSED.get(letter, letter) + lowered + _raised(sup)]
        case Fraction(numerator, denominator):
            return [*_enclosed(numerator), Operator("/"), *_enclosed(denominator)]
        case Root(content):
            return ["√", *_enclosed(content)]
        case Power(base, exponent):
            return [*pieces([as_base(base)]), _raised(exponent)]
        case Group(parts, brackets):
            return [brackets[0], *pieces(parts), brackets[1]]
    return [str(part)]


def _enclosed(operand: Operand) -> list[Piece]:
    parts = parts_of(operand)
    is_single = len(parts) == 1 and not isinstance(parts[0], Fraction)
    return pieces(parts if is_single else [Group(*parts)])


def _raised(exponent: str) -> str:
    return _RAISED.get(exponent, f"^{exponent}" if exponent.isalnum() else f"^({exponent})")
