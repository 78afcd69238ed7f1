"""The schema of `grammars/templates/`: template languages and notebooks."""

from typing import Literal

from msgspec import field

from commentree.syntax.languages.tables import Table

TagKind = Literal["comment", "statement", "output", "text", "unclosed"]
"""A statement prints nothing. `text` only looks like a tag. `unclosed` is where reading stops."""


class TagRule(Table, frozen=True):
    kind: TagKind
    match: str
    """A verbose regex in which `.` matches a line break. `STRING`, `BRACES` and `PARENTHESES` stand
    for a quoted string and for balanced brackets."""


class Template(Table, frozen=True):
    """The table `template` of a file in `grammars/templates/`, which needs no grammar."""

    host: str | None = None
    tags: tuple[TagRule, ...] = ()
    module: str | None = None
    """A function that finds the tags, where no regex can."""
    code: str | None = None
    """The language of a tag's group `code`, which is read after `prelude`."""
    prelude: str = ""
    strips_before: dict[str, str] = field(default_factory=dict)
    """For a regex at a tag's start, the characters that the tag strips before it."""
    strips_after: dict[str, str] = field(default_factory=dict)
    """For a tag's ending, a regex for what the tag strips after it."""
    trims_blocks: bool = False
    """The engine drops a block tag's line, or can be set to."""
    keeps_ids: str | None = None
    """The language whose comments have the plain ids, if not the host."""


class Kernels(Table, frozen=True):
    """The table `notebook`, whose keys `grammars/templates/notebook.toml` explains."""

    transparent: tuple[str, ...]
    nests: bool
    switches: dict[str, str]
    also_line_magics: tuple[str, ...]
    names: dict[str, str]
    data: tuple[str, ...]
    without_magics: tuple[str, ...]


class TemplateNaming(Table, frozen=True):
    """An entry of `grammars/templates/_names.json`."""

    suffixes: tuple[str, ...]
    host: str | None = None
    needs_host: bool = False
    """The rest of the file's name must name a language."""
    shared: tuple[str, ...] = ()
    """Suffixes that count only with a sign from `_signs.toml`."""


class TemplateSign(Table, frozen=True):
    engine: str
    match: str
    hosts: tuple[str, ...] = ()


class TemplateSigns(Table, frozen=True):
    """The schema of `grammars/templates/_signs.toml`."""

    quoted: dict[str, str]
    sign: tuple[TemplateSign, ...]
