"""What the lane notes about a file."""

from commentree.checking.detector import Note, UnitNote
from commentree.checking.words.mentions import Form


class Vocabulary(Note, frozen=True):
    words: bytes
    """The distinct words of the file's code, parted by spaces."""


class Defined(Note, frozen=True):
    """The names that a changed file defines, each with whether it is a local variable."""

    names: dict[str, bool]
    members: list[tuple[str, str]]
    """What its types define, each after the name of its type."""


class MemberMention(UnitNote, frozen=True):
    """A member that a comment names with its type, as in `Pool#close`."""

    holder: str
    name: str
    text: str


class Reference(UnitNote, frozen=True):
    """A name or a path that a comment has, and its own file's code lacks."""

    text: str
    form: Form
    package: str | None = None
    """The package that qualifies the name, as `os` does in `os.path.join`."""


class ParameterMention(Note, frozen=True):
    """A line of a function's documentation, and a word in it that may mean a parameter."""

    function: str
    word: str
    line: str


class UnusedWord(UnitNote, frozen=True):
    """Such a mention, of a word that the function's code lacks."""

    mention: ParameterMention
    is_code: bool
    """Whether the word is written as code."""
