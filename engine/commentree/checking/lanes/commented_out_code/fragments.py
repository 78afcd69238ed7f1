"""Tests whether text, cut from anywhere in a file, parses as statements that do something."""

import re
from collections.abc import Iterator
from functools import cache
from textwrap import dedent

from tree_sitter import Node, Query, QueryCursor

from commentree.regexes import compiled
from commentree.syntax.comments.markers import regex_of
from commentree.syntax.languages import catalog
from commentree.syntax.languages.language import Language
from commentree.syntax.parsing.grammar import grammar_of

CAPTURES = {"inert", "effect"}
"""In `statements.scm`: what parses as a statement but does nothing, and the exceptions."""

_STRING = (
    r'"""(?s:.*?)"""|'
    r"'''(?s:.*?)'''|"
    r""""(?:[^"\\\n]|\\.)*"|(?<![&<])'(?:[^'\\\n]|\\.)*'|`[^`]*`"""
)
_BRACKET = re.compile(r"[(\[{}\])]")
_CLOSER_OF = {"(": ")", "[": "]", "{": "}"}

# A fragment that matches may parse only between these two. Each setting serves a family of
# languages, and in the others costs a parse that fails.
_SETTINGS = tuple(
    (compiled(pattern), before, after)
    for pattern, before, after in (
        (r"\A(?:case\b|default:)", "switch (x) {\n", "\n}"),
        (r"\Aelse\b[^:]", "if (x) {} ", ""),
        (r"\A(?:catch|finally\s*\{)", "try {} ", ""),
        (r"\A(?:elif\b|else:)", "if x: pass\n", ""),
        (r"\A(?:except\b|finally:)", "try: pass\n", ""),
        (r"\A(?!case\b|default:|else\b|elif\b|catch\b|finally\b|except\b)", "", ""),
        (r"(?s)\A[\w@\[~].*[;}]\Z", "class X {\n", "\n};"),
        (r"[;}]\Z", "class X { X() {\n", "\n}};"),
        (r"\A(?:return|throw|break|continue)\b", "func x() {\n", "\n}"),
    )
)
_PROLOGUES = {"php": "<?php\n"}
_LINES_FOR_EACH_INERT = 5


def is_known(language: Language) -> bool:
    return "@inert" in catalog.query_source(language, "statements")


@cache
def _query(language: Language) -> Query:
    return grammar_of(language).compile(catalog.query_source(language, "statements"))


@cache
def _strings_and_comments(language: Language) -> re.Pattern[str]:
    comments = [f"{regex_of(opener)}.*" for opener in language.line]
    comments += [f"{regex_of(opener)}(?s:.*?){regex_of(end)}" for opener, end in language.block]
    return compiled("|".join([f"({_STRING})", *comments]))


def skeleton(text: str, language: Language) -> str:
    """Roughly the text without its comments, and with its strings emptied."""
    return _strings_and_comments(language).sub(lambda m: '""' if m[1] else "", text).strip()


def _completed(text: str, bare: str) -> tuple[str, str] | None:
    """Open the block that it closes at its start, and close the ones that it opens at its end."""
    if bare.startswith("}"):
        text, bare = text.replace("}", "", 1).lstrip(), bare[1:].lstrip()
    unclosed: list[str] = []
    for bracket in _BRACKET.findall(bare):
        if bracket in _CLOSER_OF:
            unclosed.append(_CLOSER_OF[bracket])
        elif not unclosed or unclosed.pop() != bracket:
            return None
    if unclosed and unclosed[-1] == "}":
        closers = "".join(reversed(unclosed))
        end = ";" if closers.endswith(")") else ""
        return f"{text}\n{closers}{end}", bare + closers
    if bare.endswith(":") and not bare.startswith(("default", "case")):
        return f"{text}\n{' ' * 80}pass", bare
    return None if unclosed or not bare else (text, bare)


def _faults(root: Node) -> Iterator[Node]:
    stack = [root]
    while stack:
        node = stack.pop()
        if node.is_error or node.is_missing:
            yield node
        else:
            stack += [child for child in node.children if child.has_error]


def _is_macro_argument_or_loop(fault: Node, code: bytes) -> bool:
    """No grammar can parse `f(a, struct b)` or `for_each(a) { … }`."""
    before = code[: fault.start_byte].rstrip()
    if fault.is_missing:
        return re.search(rb"(?:_|each)\w*\(.*\)\Z", before[-200:]) is not None
    return before.endswith((b"struct", b"unsigned")) or fault.text in (b"struct", b"unsigned")


def _does_something(root: Node, language: Language, start: int, lines: int) -> bool:
    captures = QueryCursor(_query(language)).captures(root)
    inert = set(captures.get("inert", ())).difference(captures.get("effect", ()))
    return len(inert) * _LINES_FOR_EACH_INERT <= lines and all(n.start_byte > start for n in inert)


def parses(text: str, language: Language) -> bool:
    text = dedent(text).strip()
    completed = _completed(text, skeleton(text, language))
    if completed is None:
        return False
    text, bare = completed
    terminated = bare.endswith((";", "}"))
    for pattern, before, after in _SETTINGS:
        if pattern.search(bare):
            before = _PROLOGUES.get(language.name, "") + before
            code = f"{before}{text}{after}".encode()
            root = grammar_of(language).parse(code).root_node
            if not root.has_error or (
                terminated and all(_is_macro_argument_or_loop(f, code) for f in _faults(root))
            ):
                return _does_something(root, language, len(before), bare.count("\n") + 1)
    return False


def comments_in(text: str, language: Language) -> list[str]:
    return [match[0] for match in _strings_and_comments(language).finditer(text) if not match[1]]
