"""Unit rules: which comments count, and which of them form one unit."""

from typing import Literal, get_args

import msgspec
from xxhash import xxh3_64_hexdigest

from commentree.syntax.languages.language import Kind, Placement

Group = Literal["run", "paragraph", "none", "adjacent"]
_KINDS, _PLACEMENTS = get_args(Kind), get_args(Placement)


class Wording(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a rule asks of a unit's text and size. `unit.wording` applies it."""

    match: str | None = None
    unless: str | None = None
    max_words: int | None = None
    max_doc_words: int | None = None
    max_lines: int | None = None

    @property
    def has_cap(self) -> bool:
        return self.max_words is not None or self.max_lines is not None


ANY_WORDING = Wording()


class Rule(msgspec.Struct, frozen=True):
    name: str
    meaning: str
    group: Group
    legacy: bool = False
    """Only the comments that a regex over lines could see."""
    kinds: tuple[Kind, ...] = _KINDS
    placements: tuple[Placement, ...] = _PLACEMENTS
    languages: tuple[str, ...] | None = None
    include: tuple[str, ...] | None = None
    exclude: tuple[str, ...] = ()
    queries: tuple[tuple[str, str], ...] = ()
    """Pairs of a language and the source of its `@scope` query."""
    wording: Wording = ANY_WORDING

    @property
    def filters_kinds(self) -> bool:
        return self.kinds != _KINDS or self.placements != _PLACEMENTS

    @property
    def digest(self) -> str:
        """The rule's hash. Records store it, so a new key may change it only where it is set."""
        languages = None if self.languages is None else sorted(self.languages)
        comments = (self.group, self.legacy, sorted(self.kinds), sorted(self.placements))
        files = (languages, self.include, self.exclude, sorted(self.queries))
        wording = () if self.wording == ANY_WORDING else (self.wording,)
        return xxh3_64_hexdigest(msgspec.json.encode(comments + files + wording))


BUILT_IN = {
    rule.name: rule
    for rule in (
        Rule("exact", "Every comment; a run of line comments is one unit", "run"),
        Rule("paragraph", "As exact, and a line with only a marker ends the unit", "paragraph"),
        Rule("atomic", "One unit for each comment", "none"),
        Rule(
            "comment",
            "Standalone line comments and /* */ blocks, merged where their lines touch",
            "adjacent",
            legacy=True,
        ),
    )
}
DEFAULT = "exact"
