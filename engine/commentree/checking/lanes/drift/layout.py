"""What the ranking must know of one version of a file. A worker makes it, and it is cached."""

from msgspec import Struct

from commentree.checking.detector import Note
from commentree.syntax.symbols.definitions import Role


class Lines(Struct, frozen=True, array_like=True, gc=False):
    """A stretch of a file, from its first line to its last."""

    first: int
    last: int

    def __contains__(self, line: int) -> bool:
        return self.first <= line <= self.last

    def numbers(self) -> range:
        return range(self.first, self.last + 1)


class Comment(Struct, frozen=True, array_like=True, gc=False):
    index: int
    """The position of its unit among those of the file."""
    body: str
    lines: Lines
    code: Lines
    """The attached code."""
    digest: str
    """That of the attached code."""
    documents: bool


class Definition(Struct, frozen=True, array_like=True, gc=False):
    name: str
    """Without the names of the definitions around it."""
    role: Role
    lines: Lines


class Layout(Note, frozen=True):
    code: list[str]
    """Each line of the file, without its comments."""
    comments: list[Comment]
    """Those that speak to a reader: no licence, and no order to a tool."""
    definitions: list[Definition]
    """In order, each before those inside it."""

    def text(self, lines: Lines) -> str:
        return "\n".join(self.code[max(lines.first - 1, 0) : lines.last])

    def definitions_by_line(self) -> dict[int, Definition]:
        """The innermost definition around each line that is in one."""
        return {line: each for each in self.definitions for line in each.lines.numbers()}


NO_FILE = Layout([], [], [])
