"""Reads each code cell of a notebook in its own language, with IPython's magics set aside."""

import re
from typing import NamedTuple

from commentree.regexes import compiled
from commentree.syntax.decoding import Source
from commentree.syntax.extraction import Extraction, Extractor, Region
from commentree.syntax.languages import catalog
from commentree.syntax.languages.language import Kernels, Language
from commentree.syntax.layers.notebook import CodeCell, Notebook

_CELL_MAGIC = re.compile(rb"\s*+(?:%%(?:script[ \t]++)?|#!)([\w#+-]++).*+")
_MAGIC = compiled(
    rb"[ \t]*+((?:[\w.,\[\]() \t]++=[ \t]*+)?(?:!|%++\w)(?:[^\n\\]++|\\(?s:.))*+"
    rb"|\?.*+|[\w.*]++\?++[ \t]*+$)",
    re.MULTILINE,
)
_MAY_HAVE_MAGIC = re.compile(rb"[!%?]")
_PYTHON_TOKEN = compiled(
    rb"""#[^\n]*+|"{3}(?:[^\\]|\\.)*?"{3}|'{3}(?:[^\\]|\\.)*?'{3}"""
    rb"""|"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|\\\n|[][(){}\n]""",
    re.DOTALL,
)
_LINE_MAGIC = re.compile(rb"^%[a-zA-Z]\w*+(?![\w.]*%).*+", re.MULTILINE)
_PYTHON_PRELUDE = b"pass\n"
"""A string that opens a cell is no docstring, as it would be in a module."""


class CellCode(NamedTuple):
    language: str | None
    """None for a cell that a magic takes as data, as `%%writefile` does."""
    text: bytes
    """The prelude, and then the cell with a name in place of each magic."""
    prelude: int
    magics: list[bytes]


def code_of(notebook: Notebook, cell: CodeCell, kernels: Kernels) -> CellCode:
    text, magics = notebook.view[cell.start : cell.end], []
    word: str | None = cell.language or notebook.kernel
    if magic := _CELL_MAGIC.match(text):
        name, magics = magic[1].decode().lower(), [magic[0].strip()]
        if name not in kernels.transparent:
            word = kernels.names.get(name) or catalog.resolve(name)
        text = re.sub(rb"[^\n]", b" ", magic[0]) + text[magic.end() :]
    if word is None:
        return CellCode(None, text, 0, magics)
    word = word.lower()
    language = kernels.names.get(word) or catalog.resolve(word.rstrip("0123456789")) or word
    is_python = language == "python"
    if is_python:
        spans = _python_magics(text) if _MAY_HAVE_MAGIC.search(text) else []
    else:
        takes_magics = not magic and language not in kernels.without_magics
        spans = [match.span() for match in _LINE_MAGIC.finditer(text)] if takes_magics else []
    masked = bytearray(text)
    for start, end in spans:
        masked[start:end] = (b"x" if is_python else b" ") * (end - start)
    prelude = _PYTHON_PRELUDE if is_python else b""
    return CellCode(
        language, prelude + masked, len(prelude), magics + [text[s:e] for s, e in spans]
    )


def _python_magics(text: bytes) -> list[tuple[int, int]]:
    """A magic starts a statement. In a string or a bracket, `%` and `!=` are Python's own."""
    spans, position, depth, starts_statement = [], 0, 0, True
    while True:
        if starts_statement and (magic := _MAGIC.match(text, position)):
            spans.append(magic.span(1))
            position = magic.end()
        if not (token := _PYTHON_TOKEN.search(text, position)):
            return spans
        depth = max(0, depth + (token[0] in b"([{") - (token[0] in b")]}"))
        position, starts_statement = token.end(), token[0] == b"\n" and not depth


def extract_cells(notebook: Source, language: Language, extract: Extractor) -> Extraction:
    assert language.notebook is not None and isinstance(notebook, Notebook)
    result = Extraction(regions=[Region(language, 0, len(notebook.view))])
    for cell in notebook.cells:
        code = code_of(notebook, cell, language.notebook)
        if code.language and code.language in catalog.names():
            result.embed(extract(code.text, catalog.load(code.language)), cell.start, code.prelude)
        elif code.language and code.language not in language.notebook.data:
            reason = f"cell {cell.number} is in an unknown language, {code.language!r}"
            result.doubts.append((cell.start, reason))
    return result
