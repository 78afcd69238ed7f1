"""Python: comments from `tokenize`, docstrings from `ast`."""

import ast
import codecs
import io
import tokenize
import warnings
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

from benchmarks.oracles.spans import Answer, Rejected, Span, trimmed

_DOCUMENTED = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)


def lex(files: list[Path]) -> Iterator[Answer]:
    return (answer(file.read_bytes()) for file in files)


def answer(source: bytes) -> Answer:
    try:
        lines = _Lines(source)
        return trimmed(source, [*_comments(lines), *_docstrings(lines)])
    except (SyntaxError, ValueError, tokenize.TokenError) as error:
        return Rejected(str(error))


class _Lines:
    """The decoded source, and the way back from its positions to bytes as stored."""

    def __init__(self, source: bytes) -> None:
        body = source.removeprefix(codecs.BOM_UTF8)
        stored = body.splitlines(keepends=True)
        self._encoding, _ = tokenize.detect_encoding(io.BytesIO(body).readline)
        self._starts = list(accumulate(map(len, stored), initial=len(source) - len(body)))
        self._lines = [line.rstrip(b"\r\n").decode(self._encoding) for line in stored]
        self.text = "\n".join(self._lines) + "\n"

    def at_character(self, row: int, column: int) -> int:
        return self._starts[row - 1] + len(self._lines[row - 1][:column].encode(self._encoding))

    def at_utf8(self, row: int, column: int) -> int:
        return self.at_character(row, len(self._lines[row - 1].encode()[:column].decode()))

    def suffix(self, row: int, text: str) -> Span:
        end = len(self._lines[row - 1])
        return self.at_character(row, end - len(text)), self.at_character(row, end)


def _comments(lines: _Lines) -> Iterator[Span]:
    for token in tokenize.generate_tokens(io.StringIO(lines.text).readline):
        if token.type == tokenize.COMMENT:
            yield lines.suffix(token.start[0], token.string)


def _docstrings(lines: _Lines) -> Iterator[Span]:
    with warnings.catch_warnings(action="ignore"):
        tree = ast.parse(lines.text)
    for node in ast.walk(tree):
        if isinstance(node, _DOCUMENTED) and ast.get_docstring(node, clean=False) is not None:
            (string,) = ast.iter_child_nodes(node.body[0])
            assert isinstance(string, ast.Constant)
            assert string.end_lineno is not None and string.end_col_offset is not None
            yield (
                lines.at_utf8(string.lineno, string.col_offset),
                lines.at_utf8(string.end_lineno, string.end_col_offset),
            )
