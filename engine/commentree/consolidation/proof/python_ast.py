"""Python's own parser as the judge of Python: both the second lexer and the tree."""

import ast
import warnings
from itertools import zip_longest

from commentree.consolidation.proof.result import Fault
from commentree.consolidation.proof.version import Version

_DOCUMENTED = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)
_UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)


def _parse(version: Version) -> ast.Module:
    """The view ignores the coding line of an ASCII file, yet a codec could hide code there."""
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(version.view if version.view.isascii() else version.view.decode())


def ast_faults(old: Version, new: Version) -> list[Fault] | None:
    """None if this interpreter cannot parse the old version."""
    try:
        before = _parse(old)
    except _UNPARSABLE:
        return None
    try:
        after = _parse(new)
    except _UNPARSABLE as error:
        reason = f"code changed: Python cannot parse it now ({getattr(error, 'msg', error)})"
        return [Fault("code", reason, None, getattr(error, "lineno", None))]
    lines = _first_difference(before, after, old.view.split(b"\n"), new.view.split(b"\n"))
    return [Fault("code", "code changed: Python reads it differently", *lines)] if lines else []


def _field(node: ast.AST, name: str) -> list[object]:
    value = getattr(node, name, None)
    if not isinstance(value, list):
        return [value]
    if name == "body" and isinstance(node, _DOCUMENTED):
        return value[ast.get_docstring(node, clean=False) is not None :]
    return value


def _source(node: ast.stmt, lines: list[bytes]) -> object:
    first = min([node.lineno, *(d.lineno for d in getattr(node, "decorator_list", ()))])
    return node.col_offset, node.end_col_offset, lines[first - 1 : node.end_lineno]


def _first_difference(
    before: ast.AST, after: ast.AST, old: list[bytes], new: list[bytes]
) -> tuple[int, int] | None:
    """The line in each version at which the trees part, docstrings aside."""
    pending: list[tuple[object, object, tuple[int, int]]] = [(before, after, (1, 1))]
    while pending:
        one, other, lines = pending.pop()
        lines = getattr(one, "lineno", lines[0]), getattr(other, "lineno", lines[1])
        if type(one) is not type(other):
            return lines
        if not isinstance(one, ast.AST) or not isinstance(other, ast.AST):
            if one != other:
                return lines
        elif not (
            isinstance(one, ast.stmt)
            and isinstance(other, ast.stmt)
            and _source(one, old) == _source(other, new)
        ):
            children = [
                (*pair, lines)
                for name in one._fields
                for pair in zip_longest(_field(one, name), _field(other, name), fillvalue=...)
            ]
            pending += reversed(children)
    return None
