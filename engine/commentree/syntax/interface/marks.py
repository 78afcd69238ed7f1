"""What the captures of a language's `interface.scm` say about its definitions."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cache
from operator import attrgetter

from msgspec import Struct
from tree_sitter import Node, Query, QueryCursor

from commentree.syntax.analysis import Analysis
from commentree.syntax.interface.documentation import is_documentation
from commentree.syntax.interface.model import Part
from commentree.syntax.languages import catalog
from commentree.syntax.languages.language import Language
from commentree.syntax.parsing.grammar import grammar_of
from commentree.syntax.spans import Span, outermost
from commentree.syntax.symbols.definitions import Definition

CAPTURES = {
    *("hidden", "shown", "documented", "partial", "body", "local"),
    *("group", "exports", "unexport", "test", "test.next"),
}
_NAME = re.compile(r"\w+[?!=]?(?:/\d+)?")
_NAME_START = attrgetter("name_start")


class Marks(Struct):
    hidden: set[Definition] = set()
    shown: set[Definition] = set()
    documented: set[Definition] = set()
    partial: set[Definition] = set()
    body: set[Definition] = set()
    local: set[Definition] = set()
    groups: list[list[Definition]] = []
    """Definitions that one comment can document together."""
    exports: set[str] | None = None
    """If the file lists what it exports, each name, or name and arity."""
    tests: list[Span] = []

    def part_of(self, definition: Definition) -> Part:
        if definition in self.body:
            return "body"
        if definition in self.local:
            return "local"
        return "partial" if definition in self.partial else "whole"


@cache
def _query(language: Language) -> Query | None:
    """Apart from the other queries, so that it cannot change a symbol, and few runs compile it."""
    source = catalog.query_source(language, "interface")
    return grammar_of(language).compile(source) if source else None


def _captured(analysis: Analysis) -> Iterator[tuple[str, Node, Span]]:
    for offset, language, root in analysis.symbols.trees:
        query = _query(language)
        for capture, nodes in QueryCursor(query).captures(root).items() if query else ():
            for node in nodes if capture in CAPTURES else ():
                yield capture, node, (node.start_byte + offset, node.end_byte + offset)


def _marked(by_name: list[Definition], span: Span) -> list[Definition]:
    """The definitions that are named in a span, or else the one before whose name it stands."""
    start, end = span
    first, last = (bisect_left(by_name, each, key=_NAME_START) for each in (start, end))
    return by_name[first:last] or [d for d in by_name[first : first + 1] if d.head <= start]


def marks_of(analysis: Analysis) -> Marks:
    """The analysis must have found every definition."""
    by_name, marks = sorted(analysis.definitions, key=_NAME_START), Marks()
    above = {comment.next: comment for comment in analysis.comments if not comment.code_before}
    view, unexported = analysis.source.view, set[tuple[Definition | None, str]]()
    for capture, node, (start, end) in _captured(analysis):
        if capture == "exports":
            marks.exports = marks.exports or set()
            marks.exports.update(_names(node))
        elif capture == "unexport":
            body = _around(analysis.definitions, start)
            unexported.update((body, name) for name in _names(node))
        elif capture in ("test", "test.next"):
            start, end = _with_its_item(node) if capture == "test.next" else (start, end)
            while start in above and view.count(b"\n", above[start].end, start) <= 1:
                start = above[start].start
            marks.tests.append((start, end))
            marks.hidden.update(_marked(by_name, (start, end)))
        elif capture == "group":
            marks.groups.append(members := _marked(by_name, (start, end)))
            while (comment := above.get(start)) and view.count(b"\n", comment.end, start) <= 1:
                marks.documented.update(members if is_documentation(comment) else ())
                start = comment.start
        else:
            getattr(marks, capture).update(_marked(by_name, (start, end)))
    marks.hidden.update(each for each in by_name if (each.parent, each.own_name) in unexported)
    marks.tests = outermost(marks.tests)
    return marks


def _names(node: Node) -> set[str]:
    """The names in a node's code."""
    text, start = bytearray(node.text or b""), node.start_byte
    for comment in (child for child in node.children if child.is_extra):
        text[comment.start_byte - start : comment.end_byte - start] = b" " * len(
            comment.text or b""
        )
    return set(_NAME.findall(text.decode(errors="replace")))


def _around(definitions: list[Definition], offset: int) -> Definition | None:
    """The innermost of the definitions, which are in order, that holds an offset."""
    index = bisect_right(definitions, offset, key=attrgetter("start"))
    around = definitions[index - 1] if index else None
    while around and around.end <= offset:
        around = around.parent
    return around


def _with_its_item(node: Node) -> Span:
    """An attribute's span, with the attributes beside it and the item that they lead into."""
    first = last = node
    while (before := first.prev_named_sibling) and before.type == node.type:
        first = before
    while (last.type == node.type or last.is_extra) and (after := last.next_named_sibling):
        last = after
    return first.start_byte, last.end_byte
