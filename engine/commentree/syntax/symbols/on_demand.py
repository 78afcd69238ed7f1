"""A file's symbols, which cost more than its comments, and so are found only when asked for."""

from collections.abc import Callable

from tree_sitter import Node

from commentree.syntax.comments.comment import Comment
from commentree.syntax.languages.language import Language
from commentree.syntax.reading import Reading
from commentree.syntax.symbols.attaching import attach
from commentree.syntax.symbols.definitions import Definition, nest


class Symbols:
    def __init__(
        self, view: bytes, comments: list[Comment], regions: list[tuple[int, Callable[[], Reading]]]
    ) -> None:
        """`regions` has the offset of each stretch of code, and a call that finds its symbols."""
        self._view, self._comments, self._unread = view, comments, regions
        self.definitions: list[Definition] = []
        """Empty until `attach` has run."""
        self.trees: list[tuple[int, Language, Node]] = []
        """The offset, language and root of each stretch of code that was parsed whole."""

    def attach(self) -> None:
        """Find the definitions and give each comment its owner. A second call does nothing."""
        regions, self._unread = self._unread, []
        if not regions:
            return
        leads: dict[int, int] = {}
        for offset, find in regions:
            found = find()
            leads |= {start + offset: end + offset for start, end in found.leads.items()}
            for definition in found.definitions if offset else ():
                definition.start += offset
                definition.end += offset
                definition.name_start += offset
                definition.head += offset
            self.definitions += found.definitions
            self.trees += [(offset, *found.tree)] if found.tree else []
        nest(self.definitions)
        if self.definitions and (self._comments or self.trees):
            attach(self._view, self._comments, self.definitions, leads)
