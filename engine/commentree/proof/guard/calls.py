"""What brackets say about code, found in one pass and without a parser."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from commentree.regexes import compiled
from commentree.syntax.rules.patterns import text_regex

_PYTHON_TOKEN = compiled(
    r"""(?x) \"{3}(?:[^"\\]++|\\[\s\S]|"(?!""))*+(?:"{3})?
    | '{3}(?:[^'\\]++|\\[\s\S]|'(?!''))*+(?:'{3})?
    | "(?:[^"\\\n]++|\\.)*+"? | '(?:[^'\\\n]++|\\.)*+'? | \#.*
    | (?P<defined>(?:def|class)\s+\w+\s*\(|import\s*\()
    | (?P<name>\w[\w.]*+) (?:(?P<call>\()|(?P<key>[ ]?=(?!=))|(?P<value>(?=\s*+[,)\]}])))?
    | (?P<open>[(\[{]) | (?P<close>[)\]}]) | (?P<end>\n)"""
)
_RUST_TOKEN = compiled(
    rb"""(?x) r(\#++)"(?s:.*?)(?:"\1|\Z) | "(?:[^"\\]++|\\[\s\S])*+"? | '(?:\\.|[^'\\])'
    | (?P<macro>\w++)(?:!\s*+(?:\w++\s*+)?(?P<body>[(\[{]))?
    | (?P<open>[(\[{]) | (?P<close>[)\]}])"""
)
_DOC_OF = re.compile(r"\b(\w++)\.__doc__\b(?!\s*=[^=])")


def handed_over(code: str) -> Iterator[tuple[str, str, str]]:
    """Each name that Python code uses as a value in brackets, with the callee and the keyword.

    In `Agent(tools=[math.half])` they are `half`, `Agent` and `tools`. The callee of `a.b()(f)`
    is `b`, and outside any call there is none.
    """
    stack = [("", "")]
    closed, closed_at = "", -1
    for token in _PYTHON_TOKEN.finditer(code):
        kind, name = token.lastgroup, (token["name"] or "").rpartition(".")[2]
        callee, key = stack[-1]
        if kind == "call":
            stack.append((name, ""))
        elif kind == "defined":
            stack.append(("def", ""))
        elif kind == "open":
            start = token.start()
            is_subscript = token[0] == "[" and code[start - 1 : start].isalnum()
            is_chained = start == closed_at
            stack.append(("def", "") if is_subscript else (closed, "") if is_chained else stack[-1])
        elif kind == "close" and len(stack) > 1:
            closed, closed_at = stack.pop()[0], token.end()
        elif kind == "key":
            stack[-1] = (callee, name)
        elif kind == "end" and len(stack) == 1:
            stack[0] = ("", "")
        elif (
            kind == "value" and len(stack) > 1 and not text_regex("<INERT_CALL>").fullmatch(callee)
        ):
            yield name, callee, key


def docs_read(code: str) -> list[str]:
    """The names whose `__doc__` Python code reads."""
    return _DOC_OF.findall(code)


class MacroCall(NamedTuple):
    start: int
    end: int
    name: str


def macro_calls(code: bytes) -> Iterator[MacroCall]:
    """Each outermost call of a macro in Rust code without comments."""
    depth, start, name = 0, 0, ""
    for token in _RUST_TOKEN.finditer(code):
        if token.lastgroup == "body" and not depth:
            depth, start, name = 1, token.end(), token["macro"].decode()
        elif depth and token.lastgroup in ("body", "open", "close"):
            depth += -1 if token.lastgroup == "close" else 1
            if not depth:
                yield MacroCall(start, token.start(), name)
