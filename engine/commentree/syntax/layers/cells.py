"""Reads each code cell of a notebook in its own language, with IPython's magics set aside."""

import re
from typing import NamedTuple

from commentree.regexes import compiled
from commentree.syntax.decoding import Source
from commentree.syntax.extraction import Extraction, Extractor, Region
from commentree.syntax.languages import catalog
from commentree.syntax.languages.language import Language
from commentree.syntax.languages.template_tables import Kernels
from commentree.syntax.layers.notebook import CodeCell, Notebook
from commentree.syntax.spans import Span

_CELL_MAGIC = re.compile(rb"\s*+(?:%%(?:script[ \t]++)?|#!)([\w#+-]++).*+")
_DATABRICKS_MAGIC = re.compile(rb"\s*+%(?P<name>[\w-]++)(?!\S)(?=[ \t]*+(?P<argument>\S)?)")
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
    """A cell's code as its language's parser can read it."""
    text = notebook.view[cell.start : cell.end]
    word, opening = _opening_magics(text, notebook, kernels, cell.language or notebook.kernel)
    magics = [text[:opening].strip()] if opening else []
    text = re.sub(rb"[^\n]", b" ", text[:opening]) + text[opening:]
    if word is None:
        return CellCode(None, text, 0, magics)
    word = word.lower()
    language = kernels.names.get(word) or catalog.resolve(word.rstrip("0123456789")) or word
    is_python = language == "python"
    if is_python:
        spans = _python_magics(text, kernels) if _MAY_HAVE_MAGIC.search(text) else []
    else:
        takes_magics = not opening and language not in kernels.without_magics
        spans = [match.span() for match in _LINE_MAGIC.finditer(text)] if takes_magics else []
    masked = bytearray(text)
    for start, end in spans:
        masked[start:end] = (b"x" if is_python else b" ") * (end - start)
    prelude = _PYTHON_PRELUDE if is_python else b""
    return CellCode(
        language, prelude + masked, len(prelude), magics + [text[s:e] for s, e in spans]
    )


def _opening_magics(
    text: bytes, notebook: Notebook, kernels: Kernels, language: str
) -> tuple[str | None, int]:
    """The language that a cell's opening magics give it, or None for data, and where they end."""
    end = 0
    if language.lower() not in kernels.without_magics and (magic := _DATABRICKS_MAGIC.match(text)):
        name = magic["name"].decode()
        takes_only_its_line = magic["argument"] and name in kernels.also_line_magics
        if name in kernels.switches and (notebook.is_databricks or not takes_only_its_line):
            language, end = kernels.switches[name], magic.end()
    while magic := _CELL_MAGIC.match(text, end):
        name, end = magic[1].decode().lower(), magic.end()
        if name not in kernels.transparent:
            return kernels.names.get(name) or catalog.resolve(name), end
        if not kernels.nests:
            break
    return language, end


def _python_magics(text: bytes, kernels: Kernels) -> list[Span]:
    """The magics among a cell's statements. In a string or a bracket, `%` and `!=` are Python's."""
    spans: list[Span] = []
    position, depth, starts_statement = 0, 0, True
    while True:
        if starts_statement and (magic := _MAGIC.match(text, position)):
            # Colab runs a cell magic below comments, and gives it the rest of the cell.
            late = _CELL_MAGIC.match(magic[1]) if kernels.nests else None
            if late and late[1].decode().lower() not in kernels.transparent:
                return [*spans, (magic.start(1), len(text))]
            spans.append(magic.span(1))
            position = magic.end()
        if not (token := _PYTHON_TOKEN.search(text, position)):
            return spans
        depth = max(0, depth + (token[0] in b"([{") - (token[0] in b")]}"))
        position, starts_statement = token.end(), token[0] == b"\n" and not depth


def extract_cells(notebook: Source, language: Language, extract: Extractor) -> Extraction:
    """The comments of all code cells."""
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
