"""Finds the nodes that `needs_comment` captures, and whether each has its comment."""

from bisect import bisect_right
from collections.abc import Iterator

from tree_sitter import Node
from xxhash import xxh3_64_hexdigest

from commentree.checking.declared.notes import Wanted
from commentree.checking.lane import Lane
from commentree.checking.parsed import ParsedFile, ParsedUnit
from commentree.config.declarations import narrowed
from commentree.regexes import compiled, lazy_regex
from commentree.syntax.comments.comment import Comment
from commentree.syntax.symbols.definitions import Definition
from commentree.unit import grouping, scopes
from commentree.unit.rules import BUILT_IN, DEFAULT
from commentree.unit.wording import words_of

_ATTRIBUTE = lazy_regex(r"attribute_item|decorator|annotation")
_STATEMENT = lazy_regex(r"(?:statement|declaration|definition|item|assignment|clause)$")
_BLOCK = lazy_regex(r"block|body|compound|clause|(?:statement|declaration)_list")


def examine(lane: Lane, file: ParsedFile, units: list[ParsedUnit]) -> Iterator[Wanted]:
    declaration, analysis = lane.declaration, file.analysis
    assert declaration and declaration.needs_comment
    queries = {
        language: query
        for language, query in declaration.needs_comment.items()
        if declaration.languages is None or language in declaration.languages
    }
    if not (nodes := list(scopes.captured(analysis, queries, "node"))):
        return
    unless, code, line_at = declaration.unless, file.around.code, analysis.source.line_at
    said = "This needs a comment" + (f" that matches `{unless}`." if unless else ".")
    comments, starts = _Comments(file, lane), [each.start for each in analysis.definitions]
    lines = code.split(b"\n")
    for offset, node in nodes:
        start, end = offset + node.start_byte, offset + node.end_byte
        rows = {line_at(offset + each.start_byte) for each in _starts(node)}
        has_one = any(
            own and (unless is None or compiled(unless).search(words_of(own)))
            for own in comments.of(rows)
        )
        row, (head, _, body) = line_at(start), _code(file, start, end).partition(b"\n")
        index = bisect_right(starts, start)
        yield Wanted(
            row,
            _symbol(analysis.definitions[index - 1] if index else None, start),
            _digest(head + body),
            _digest(head),
            _digest(body if body.strip(b" \t\n})];") else head),
            _digest(b"".join(_near(lines, row))),
            "" if has_one else declaration.message or said,
        )


def _code(file: ParsedFile, start: int, end: int) -> bytes:
    """A stretch of the file, without its comments."""
    view, comments = file.analysis.source.view, file.analysis.comments
    first, last = (bisect_right(comments, at, key=lambda c: c.start) for at in (start - 1, end - 1))
    starts = [start, *(comment.end for comment in comments[first:last])]
    ends = [*(comment.start for comment in comments[first:last]), end]
    return b"".join(view[a:b] for a, b in zip(starts, ends, strict=True))


def _near(lines: list[bytes], row: int) -> Iterator[bytes]:
    for rows in (range(row - 2, -1, -1), range(row - 1, len(lines)), range(row, len(lines))):
        yield next((lines[index] for index in rows if lines[index].strip()), b"")


def _digest(code: bytes) -> str:
    return xxh3_64_hexdigest(b"".join(code.split()))


def _symbol(definition: Definition | None, offset: int) -> str | None:
    """The name of the innermost definition around an offset, given the last that starts before."""
    while definition and definition.end <= offset:
        definition = definition.parent
    return definition.name if definition else None


def _starts(node: Node) -> Iterator[Node]:
    """The node, its name, the statement that it is a part of, and the attributes before that."""
    yield node
    # In Java and C# a definition starts with its annotations, lines above its name.
    yield from node.children_by_field_name("name")[:1]
    outer = node
    while not _STATEMENT.search(outer.type):
        if outer.parent is None or _BLOCK.search(outer.parent.type):
            break
        outer = outer.parent
    if _STATEMENT.search(outer.type) or (outer.parent and _BLOCK.search(outer.parent.type)):
        yield (node := outer)
    before = node.prev_named_sibling
    while before and (_ATTRIBUTE.search(before.type) or before.is_extra):
        yield from [] if before.is_extra else [before]
        before = before.prev_named_sibling


class _Comments:
    """The comments of the kinds and placements that a lane accepts, by their lines."""

    def __init__(self, file: ParsedFile, lane: Lane) -> None:
        assert lane.declaration
        rule = narrowed(BUILT_IN[DEFAULT], lane.declaration)
        self._beside: dict[int, list[Comment]] = {}
        self._above: dict[int, Comment] = {}
        file.analysis.symbols.attach()
        for comment in file.analysis.comments:
            if grouping.is_of_kind(rule, [comment]):
                line = comment.start_line
                if comment.marker.kind == "docstring" and comment.owner:
                    line = file.analysis.source.line_at(comment.owner.start)
                self._beside.setdefault(line, []).append(comment)
                if comment.marker.kind != "docstring" and not file.around.line(comment.row):
                    self._above[comment.end_line] = comment

    def of(self, lines: set[int]) -> Iterator[list[Comment]]:
        """For each line, the comments on it, and those that stand directly above it."""
        for line in lines:
            yield self._beside.get(line, [])
            run: list[Comment] = []
            while comment := self._above.get(line - 1):
                run.append(comment)
                line = comment.start_line
            yield run[::-1]
