"""The schema of the guard's TOML files, and their loading."""

from functools import cache
from pathlib import Path

import msgspec

from commentree.syntax.languages.language import CommentRule, Language
from commentree.syntax.languages.tables import ForLanguages, Table
from commentree.syntax.rules.matching import RuleSet

_DATA = Path(__file__).with_name("data")


class Wrapper(ForLanguages, frozen=True):
    """A decorator, attribute or annotation: code that is handed a definition with its docs."""

    noun: str
    pattern: str
    """The pattern's group holds one name, or several with commas between."""
    inert: str
    """Matches the names that are known to read no documentation."""


class Demand(ForLanguages, frozen=True):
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


class Rulebook(Table, frozen=True):
    guard: tuple[CommentRule[str], ...]
    wrapper: tuple[Wrapper, ...]
    demand: tuple[Demand, ...]


@cache
def rulebook() -> Rulebook:
    """The rules in the order of their files. The first that holds for a line gives the reason."""
    names = ("files", "shapes", "context")
    text = "\n".join((_DATA / f"{name}.toml").read_text("utf-8") for name in names)
    return msgspec.toml.decode(text, type=Rulebook)


@cache
def rules_of(language: Language) -> RuleSet[str]:
    return RuleSet(language, rulebook().guard)
