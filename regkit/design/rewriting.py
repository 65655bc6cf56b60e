"""Rewrites a factor's Python so that every name is settled before anything runs."""

import ast
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from regkit.design import limits, spelling
from regkit.design import scope as scopes
from regkit.design.freezing import frozen
from regkit.design.table import Table
from regkit.errors import RegkitError, suggestion
from regkit.messages import formula as says

TESTS_GAPS = {"isna", "isnull", "notna", "notnull", "isnan", "isfinite"}
LAGS = {"shift", "diff", "pct_change", "rolling"}
_FILLS_GAPS = {"fillna", "nan_to_num", "combine_first", "ffill", "bfill", "interpolate"}
_HANDLES_GAPS = TESTS_GAPS | LAGS | _FILLS_GAPS
# Their later arguments are levels, knots or a mapping, whatever their length.
_TAKES_LISTS = {"C", "bs", "cr", "cc", "isin", "cut", "qcut", "map", "replace", "Poly", "digitize"}
_ARITHMETIC = (ast.Add, ast.Sub, ast.Pow, ast.Mult)


class Rewriter(ast.NodeTransformer):
    """Turns columns into ``_number0``, ``_whole0`` or ``_column0``, and captures other names.

    Each call of a transform becomes ``_apply(place, columns…)``; ``learners`` lists, inner calls
    first, its way of learning, the code of its columns and the code of its options.
    """

    def __init__(self, spelled: str, table: Table, scope: scopes.Scope) -> None:
        self.columns: dict[str, int] = {}
        self.handled: set[str] = set()
        self.captured: dict[str, Any] = {}
        self.called: set[str] = set()
        self.learners: list[tuple[Callable[..., Any], str, str]] = []
        self._spelled, self._table, self._scope = spelled, table, scope
        self._protected = spelling.Protected(spelled)
        self._uses: list[str] = []
        self._bound: set[str] = set()
        self._whole = self._lists_allowed = self._in_options = False

    def rewritten(self) -> str:
        lang = self._table.lang
        try:
            tree = ast.parse(self._protected.text.strip(), mode="eval").body
        except (SyntaxError, ValueError):
            raise RegkitError(says.UNREADABLE_TERM(lang, term=self._spelled)) from None
        except (RecursionError, MemoryError):
            tree = None
        if tree is None or _depth(tree) > limits.EXPRESSION_DEPTH:
            raise RegkitError(says.TERM_TOO_DEEP(lang, limit=limits.EXPRESSION_DEPTH))
        if isinstance(tree, ast.Tuple):
            raise RegkitError(says.UNREADABLE_TERM(lang, term=self._spelled))
        for node in ast.walk(tree):
            if isinstance(node, ast.arg):
                self._bound.add(node.arg)
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                self._bound.add(node.id)
        return ast.unparse(self.visit(tree))

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if node.id in self._bound:
            return node
        name = self._protected.names.get(node.id, node.id)
        found = scopes.MISSING if self._table.find(name) else scopes.value(name, self._scope)
        if found is scopes.MISSING:
            return self._column(name)
        if _is_like_a_column(found, len(self._table)) and not self._lists_allowed:
            text = says.OUTSIDE_ARRAY(self._table.lang, name=name)
            raise RegkitError(text + suggestion(self._table.lang, name, self._table.names))
        return self._capture(found)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if self._is_the_data(node.value) and self._table.find(node.attr):
            return self._column(node.attr)
        for name, module in (("np", np), ("pd", pd)):
            if _is_name(node.value, name) and hasattr(module, node.attr):
                return ast.Attribute(self._capture(module), node.attr, node.ctx)
        if isinstance(node.value, ast.Name) and node.attr == "astype":
            # x.astype(str) must give "2", not "2.0".
            outer, self._whole = self._whole, True
            node.value = self.visit(node.value)
            self._whole = outer
            return node
        return self.generic_visit(node)

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        if self._is_the_data(node.value) and isinstance(node.slice, ast.Constant):
            return self._column(spelling.composed(str(node.slice.value)))
        return self.generic_visit(node)

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        if isinstance(node.op, ast.BitXor) and not isinstance(node.right, ast.Compare):
            power = self._spelled.replace(" ^ ", "**")
            fixed = power if self._protected.text.rstrip().endswith(")") else f"I({power})"
            raise RegkitError(says.CARET(self._table.lang, fixed=fixed))
        # Visited here, not by generic_visit, to spend fewer stack frames on long sums.
        node.left, node.right = self.visit(node.left), self.visit(node.right)
        if isinstance(node.op, _ARITHMETIC):
            node.left, node.right = (
                self._widened(side, node.op) for side in (node.left, node.right)
            )
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        sides = [self.visit(side) for side in (node.left, *node.comparators)]
        if isinstance(node.ops[0], ast.Lt | ast.LtE | ast.Gt | ast.GtE):
            sides = [_call("_widened", s, ast.Constant(""), ast.Constant("float64")) for s in sides]
        sides = [_call("_compared", side) for side in sides]
        return ast.Compare(sides[0], node.ops, sides[1:])

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if _is_name(node.func, "Q"):
            return self._quoted(node)
        name = getattr(node.func, "attr", None) or getattr(node.func, "id", "")
        first_use = len(self._uses)
        called = self._function(node.func)
        self._check_count(node, name, called)
        learn = scopes.learner(called)
        function = self.visit(node.func) if called is None else None
        data = self._visit_arguments(node, name, learns=bool(learn))
        # A summary along an axis stays within its row.
        across = any(keyword.arg == "axis" for keyword in node.keywords)
        if len(self._uses) > first_use and not self._in_options:
            self.called.add(f"{name} across" if across else name)
        if name in _HANDLES_GAPS:
            self.handled.update(self._uses[first_use:])
        if learn:
            return self._transform(learn, node, data)
        node.func = function or self._capture(called)
        return node

    def _check_count(self, node: ast.Call, name: str, called: Any) -> None:
        """NumPy takes a surplus argument, as in log(x, z), for the place to put the result."""
        if isinstance(node.func, ast.Attribute) and _is_name(node.func.value, "np"):
            called = vars(np).get(name)
        if isinstance(called, np.ufunc) and len(node.args) > called.nin:
            words = {"term": self._spelled, "name": name, "count": called.nin}
            raise RegkitError(says.TOO_MANY_ARGUMENTS(self._table.lang, **words))

    def _visit_arguments(self, node: ast.Call, name: str, learns: bool) -> int:
        """Visit the arguments, and count the leading ones that hold columns."""
        outer = self._whole, self._lists_allowed, self._in_options
        data = 0
        for place, argument in enumerate(node.args):
            uses = len(self._uses)
            self._whole = name == "C"
            is_method = name in ("isin", "map", "replace", "Poly")
            self._lists_allowed = outer[1] or (name in _TAKES_LISTS and (place > 0 or is_method))
            node.args[place] = visited = self.visit(argument)
            if name == "C" and isinstance(visited, ast.Name):
                visited.id = visited.id.replace("_whole", "_column")
            data += place == data and len(self._uses) > uses
        self._whole, self._lists_allowed = False, outer[1] or name in _TAKES_LISTS
        # A transform's options, such as knots at quantiles, are worked out once and remembered.
        self._in_options |= learns
        for keyword in node.keywords:
            keyword.value = self.visit(keyword.value)
        self._whole, self._lists_allowed, self._in_options = outer
        return data

    def _function(self, node: ast.expr) -> Any:
        if not isinstance(node, ast.Name) or node.id in self._bound:
            return None
        name = self._protected.names.get(node.id, node.id)
        found = scopes.function(name, self._scope)
        if found is scopes.MISSING:
            lang = self._table.lang
            meant = {"ln": "log", "factor": "C", "c": "C", "i": "I"}.get(name, name)
            text = says.UNKNOWN_FUNCTION(lang, name=name)
            raise RegkitError(text + suggestion(lang, meant, scopes.FUNCTION_NAMES))
        return found

    def _transform(self, learn: Callable[..., Any], node: ast.Call, data: int) -> ast.Call:
        columns = ast.Tuple(node.args[:data], ast.Load())
        options = ast.Call(ast.Name("_options"), node.args[data:], node.keywords)
        self.learners.append((learn, ast.unparse(columns), ast.unparse(options)))
        return _call("_apply", ast.Constant(len(self.learners) - 1), columns)

    def _quoted(self, node: ast.Call) -> ast.expr:
        argument = node.args[0] if len(node.args) == 1 else None
        name = getattr(argument, "value", None) or self._scope.get(getattr(argument, "id", ""))
        if not isinstance(name, str | int):
            raise RegkitError(says.BAD_Q(self._table.lang, term=self._spelled))
        return self._column(spelling.composed(str(name)))

    def _column(self, name: str) -> ast.Name:
        found = self._table.find(name)
        if found is None:
            raise self._table.unknown(name)
        self._uses.append(found)
        place = self.columns.setdefault(found, len(self.columns))
        return ast.Name(f"_whole{place}" if self._whole else f"_number{place}", ast.Load())

    def _capture(self, found: Any) -> ast.Name:
        key = f"_captured{len(self.captured)}"
        self.captured[key] = frozen(found)
        return ast.Name(key, ast.Load())

    def _widened(self, operand: ast.expr, operator: ast.operator) -> ast.expr:
        is_sum = isinstance(operand, ast.BinOp) and isinstance(operand.op, ast.Add | ast.Sub)
        if is_sum or isinstance(operand, ast.Constant):
            return operand
        # A product of conditions stays a condition, and keeps patsy's name for it.
        kinds = "iu" if isinstance(operator, ast.Mult) else "biu"
        dtype = "int64" if self._whole else "float64"
        return _call("_widened", operand, ast.Constant(kinds), ast.Constant(dtype))

    def _is_the_data(self, node: ast.expr) -> bool:
        """Whether this is the caller's own name for the data, as in ``df.y ~ df["x"]``."""
        name = getattr(node, "id", "")
        return not self._table.find(name) and self._scope.get(name, name) is self._table.frame


def _call(name: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(name, ast.Load()), list(arguments), [])


def _is_name(node: ast.expr, name: str) -> bool:
    return isinstance(node, ast.Name) and node.id == name


def _is_like_a_column(found: Any, rows: int) -> bool:
    sequence = isinstance(found, list | tuple | range | np.ndarray | pd.Series | pd.Index)
    return isinstance(found, pd.DataFrame) or (sequence and np.shape(found)[:1] == (rows,))


def _depth(tree: ast.AST) -> int:
    depth, level = 0, [tree]
    while level:
        depth, level = depth + 1, [child for node in level for child in ast.iter_child_nodes(node)]
    return depth
