"""Python's own parser as the judge of Python: both the second lexer and the tree."""

import ast
import warnings
from collections.abc import Iterable
from itertools import zip_longest

from commentree.proof.result import Fault
from commentree.proof.version import Version

_DOCUMENTED = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)
_BLOCKS = {"body", "handlers", "orelse", "finalbody"}
_UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)


def _parse(version: Version) -> ast.Module:
    """Parse a version. An ASCII one goes as bytes, since its coding line could hide code."""
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(version.view if version.view.isascii() else version.view.decode())


def ast_faults(old: Version, new: Version) -> list[Fault] | None:
    """The faults, or None if this interpreter cannot parse the old version."""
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


def _first_line(node: ast.stmt) -> int:
    decorators = getattr(node, "decorator_list", None)
    return decorators[0].lineno if decorators else node.lineno


def _source(node: ast.stmt, lines: list[bytes]) -> object:
    return node.col_offset, node.end_col_offset, lines[_first_line(node) - 1 : node.end_lineno]


def _header(node: ast.stmt, lines: list[bytes]) -> list[bytes] | None:
    """The lines before a compound statement's body, if that starts a line of its own."""
    body = getattr(node, "body", None)
    if not body or lines[body[0].lineno - 1][: body[0].col_offset].strip():
        return None
    return lines[_first_line(node) - 1 : body[0].lineno - 1]


def _unsettled(one: ast.AST, other: ast.AST, old: list[bytes], new: list[bytes]) -> Iterable[str]:
    """The fields to compare. Python reads the same lines in the same way, so those need none."""
    if not isinstance(one, ast.stmt) or not isinstance(other, ast.stmt):
        return one._fields
    if _source(one, old) == _source(other, new):
        return ()
    if (header := _header(one, old)) and header == _header(other, new):
        return filter(_BLOCKS.__contains__, one._fields)
    return one._fields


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
        elif fields := _unsettled(one, other, old, new):
            children = [
                (*pair, lines)
                for name in fields
                for pair in zip_longest(_field(one, name), _field(other, name), fillvalue=...)
            ]
            pending += reversed(children)
    return None
