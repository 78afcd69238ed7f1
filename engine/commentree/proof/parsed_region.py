"""The code of one region in one version, and what its tree and Pygments say of it."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property

from tree_sitter import Node

from commentree.proof.gaps import Gap
from commentree.proof.version import CR, CRLF, MASKS, TO_LF, Version, squeeze
from commentree.regexes import compiled
from commentree.syntax.comments.finding import hide_comments
from commentree.syntax.comments.pygments_reader import pygments_strings
from commentree.syntax.extraction import Region
from commentree.syntax.parsing.grammar import grammar_of
from commentree.syntax.spans import Span

_TO_SPACE = bytes.maketrans(MASKS + CRLF + CR, b" \n\n\n")


class ParsedRegion:
    def __init__(self, version: Version, region: Region) -> None:
        self.version, self.language, self.start = version, region.language, region.start
        self.masked = version.masked[region.start : region.end]
        self.view = version.view[region.start : region.end]

    def gap(self, span: Span) -> Gap:
        start, end = (min(max(offset - self.start, 0), len(self.masked)) for offset in span)
        return Gap.at(self.masked, start, end)

    def line_at(self, offset: int) -> int:
        return self.version.source.line_at(self.start + offset)

    @cached_property
    def root(self) -> Node:
        """The code's own tree, so that a grammar's mistakes about comments play no part."""
        code = self.masked.translate(_TO_SPACE)
        if self.language.decided_by == "lexer":
            code = hide_comments(code, self.language, [])
        return grammar_of(self.language).parse(code).root_node

    def node(self, start: int, end: int) -> Node:
        return self.root.descendant_for_byte_range(max(start, 0), end) or self.root

    def neighbours(self, gap: Gap) -> list[tuple[int, bytes]]:
        """The tokens on either side."""
        nodes = self.node(gap.start - 1, gap.start), self.node(gap.end, gap.end + 1)
        return [(n.kind_id, squeeze(self.masked[n.start_byte : n.end_byte])) for n in nodes]

    def ignores_break(self, gap: Gap) -> bool:
        """Whether the language allows a line break here. A grammar may accept more."""
        before = self.masked[max(gap.start - 2, 0) : gap.start].translate(_TO_SPACE)
        after = self.masked[gap.end : gap.end + 2].translate(_TO_SPACE)
        around = before.replace(b"\n", b" ") + b"\n" + after.rstrip()
        return compiled(self.language.layout.breaks.encode()).search(around) is not None

    def shape(self) -> Iterator[tuple[tuple[int, int], int]]:
        """Each node's kind and depth, with its offset."""
        cursor, depth = self.root.walk(), 0
        while node := cursor.node:
            if node.is_named:
                yield (node.kind_id, depth), node.start_byte
            if cursor.goto_first_child():
                depth += 1
                continue
            while not cursor.goto_next_sibling():
                if not cursor.goto_parent():
                    return
                depth -= 1

    @cached_property
    def _strings(self) -> list[Span] | None:
        return pygments_strings(self.view, self.language)

    def may_be_data(self, gap: Gap) -> bool:
        """Whether the tree or Pygments puts any of this white space in a token or a literal."""
        if self._tree_holds(gap):
            return True
        if self._strings is None:
            return self.root.has_error
        index = bisect_right(self._strings, gap.start, key=lambda span: span[1])
        return index < len(self._strings) and self._strings[index][0] < gap.end

    def _tree_holds(self, gap: Gap) -> bool:
        if gap.before and gap.after:
            around = self.node(gap.start - 1, gap.end + 1)
            # A byte that belongs to no child is part of a hidden token.
            sides = self.node(gap.start - 1, gap.start), self.node(gap.end, gap.end + 1)
            if around in sides or grammar_of(self.language).is_literal(around):
                return True
        for node in (self.node(gap.start, gap.start + 1), self.node(gap.end - 1, gap.end)):
            is_token = not node.child_count and squeeze(self.masked[slice(*node.byte_range)])
            if node != self.root and (is_token or grammar_of(self.language).is_literal(node)):
                return True
        return False

    def significant(self, pattern: str) -> list[tuple[tuple[int, object], int]]:
        """Each match's place in the code and the text of its groups, with its offset."""
        regex = compiled(pattern.encode(), re.MULTILINE)
        matches = list(regex.finditer(self.masked.translate(TO_LF)))
        places = self.version.places(self.start + offset for m in matches for offset in m.span())
        return [((next(places), (next(places), *self._groups(m))), m.start()) for m in matches]

    def _groups(self, match: re.Match[bytes]) -> Iterator[bytes]:
        """The text of a match's groups, but for embedded code, which its own language judges."""
        for start, end in match.regs[1:]:
            if (self.start + start, self.start + end) not in self._embedded:
                yield self.masked[start:end].translate(None, MASKS)

    @cached_property
    def _embedded(self) -> set[Span]:
        return {(r.start, r.end) for r in self.version.analysis.regions[1:] if r.start > self.start}
