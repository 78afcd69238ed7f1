"""Cython has Python's comments and strings, and more kinds of function to hold a docstring."""

import re

from commentree.regexes import compiled
from commentree.syntax.comments.docstrings import first_statement
from commentree.syntax.comments.lexers import python
from commentree.syntax.reading import Reading
from commentree.syntax.spans import blank

_HEADER = compiled(
    rb"""^[ \t]*+ (?=(?:async[ \t]++)?(?:c?p?def|ctypedef|class|property)\b) ( [^\n(:=]*+
      (?: \( (?:[^()]++|\((?:[^()]++|\([^()]*+\))*+\))*+ \) [^\n(:=]*+ )*+ (?<!cdef) : )""",
    re.VERBOSE | re.MULTILINE,
)
_DEFINES = re.compile(rb"(?!cdef[ \t]+extern[ \t]+from\b).*?(?:\w[ \t]*\(|\b(?:class|property)\b)")
"""The string that opens `cdef extern from` is C code, and no docstring."""


def lex(view: bytes) -> Reading:
    lexed = python.lex(view)
    code = blank(view, sorted(lexed.comments + lexed.strings))
    lexed.headers = [match.span(1) for match in _HEADER.finditer(code) if _DEFINES.match(match[1])]
    bodies = (0, *(end for _, end in lexed.headers))
    lexed.inner_docstrings = [span for body in bodies for span in first_statement(view, body)]
    return lexed
