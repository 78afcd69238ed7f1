"""What a lexer or the queries found in one language's text."""

from msgspec import Struct
from tree_sitter import Node

from commentree.syntax.languages.language import Language
from commentree.syntax.spans import Doubt, Span
from commentree.syntax.symbols.definitions import Definition


class Reading(Struct):
    comments: list[Span] = []
    docstrings: list[Span] = []
    """The docstrings that stand before their definition."""
    inner_docstrings: list[Span] = []
    injections: dict[Span, str] = {}
    """Embedded code and its language."""
    doubts: list[Doubt] = []
    suspect: bool = False
    """The tree has a syntax error, or code that the grammar is known to misread."""

    definitions: list[Definition] = []
    leads: dict[int, int] = {}
    """The start and end of what may stand before a definition, such as a decorator."""
    tree: tuple[Language, Node] | None = None
    """The root of the tree, if all of the text was parsed and queried."""
    strings: list[Span] = []
    headers: list[Span] = []
    """For an outline by indentation, each definition from its keyword to its body."""
