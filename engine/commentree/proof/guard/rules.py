"""The schema of the guard's TOML files, and their loading."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Literal

from msgspec import Struct, convert

from commentree.regexes import compiled
from commentree.syntax.languages.language import Kind, Placement

DATA = Path(__file__).with_name("data")
_TERM = re.compile(r"<([A-Z_]{3,})>")

Place = Literal["anywhere", "opening", "first", "alone"]
"""Where a line stands in its run of comments. Each place is also all those before it."""


class GuardTable(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    languages: tuple[str, ...] = ()
    """The table applies to these languages, or with none to all."""
    not_languages: tuple[str, ...] = ()

    def speaks(self, language: str) -> bool:
        return language not in self.not_languages and language in (self.languages or (language,))


class Sign(GuardTable, frozen=True):
    """A sign that a program reads a comment. Every condition that is given must hold."""

    reason: str
    """`{}` stands for the group `word` of `line`."""

    path: str | None = None
    code: str | None = None
    """Searched in the file without its comments."""
    alias: str | None = None
    """Finds the variables that `{alias}` stands for in `code`."""
    file: str | None = None
    """Searched in the whole file."""
    unread_template: bool = False
    """The file is not read as a template."""

    kinds: tuple[Kind, ...] = ()
    placements: tuple[Placement, ...] = ()
    opener: str | None = None
    documents: bool = False
    header: bool = False
    """The comment stands before the file's first code."""
    before: str | None = None
    """Searched in the last bytes of code before the comment."""
    after: str | None = None
    """Matched at the comment's end."""

    line: str | None = None
    """Matched at the first mark of a line of the comment. Without it, every line is guarded."""
    unless: str | None = None
    following: str | None = None
    """Matched in the same way in the next line of the run."""
    where: Place = "opening"
    glued: bool = False
    """No space parts the line from the comment's marker."""
    terse: bool = False
    """The line is no sentence."""
    foreign: bool = False
    """The group `word` is no name in the file's code."""
    uncommon: bool = False
    """The group `word` is no common English word."""
    not_in_table: bool = False
    """The comment is no row's label in a table, where each row ends with a different comment."""
    even_code: bool = False
    """The sign also holds for a line that looks like commented-out code."""
    extent: Literal["line", "rest", "run"] = "rest"
    """How much of its run of comments the sign guards."""


class Wrapper(GuardTable, frozen=True):
    """A decorator, attribute or annotation: code that is handed a definition with its docs."""

    noun: str
    pattern: str
    """The pattern's group holds one name, or several with commas between."""
    inert: str
    """Matches the names that are known to read no documentation."""


class Demand(GuardTable, frozen=True):
    """A setting in a folder above a file, which makes a build or a check read its docs."""

    reason: str
    """`{}` stands for the path of the file with the setting."""
    files: tuple[str, ...]
    """Paths from that folder, or globs for names in it."""
    pattern: str
    text: str | None = None
    """Searched in the unit."""
    private_too: bool = False
    rewordable: bool = False
    boundary: str | None = None
    """The search ends at the first folder that has this file."""


class Rulebook(Struct, frozen=True, forbid_unknown_fields=True):
    terms: dict[str, str]
    """Parts of regexes, which any regex includes as `<NAME>`."""
    sign: tuple[Sign, ...]
    wrapper: tuple[Wrapper, ...]
    demand: tuple[Demand, ...]


@cache
def rulebook() -> Rulebook:
    """The signs are in the order of their files, and the first that holds gives the reason."""
    names = ("terms", "files", "shapes", "context")
    text = "\n".join((DATA / f"{name}.toml").read_text("utf-8") for name in names)
    return convert(tomllib.loads(text), Rulebook)


def expanded(pattern: str) -> str:
    terms = rulebook().terms
    return _TERM.sub(lambda match: f"(?x:{expanded(terms[match[1]])})", pattern)


@cache
def text_regex(pattern: str) -> re.Pattern[str]:
    return compiled(expanded(pattern), re.MULTILINE)


@cache
def code_regex(pattern: str) -> re.Pattern[bytes]:
    return compiled(expanded(pattern).encode(), re.MULTILINE)
