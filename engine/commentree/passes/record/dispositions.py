"""The seven things that can be decided about a unit."""

from typing import Literal

from msgspec import Struct

from commentree.errors import CommentreeError

Effect = Literal["removed", "relocated", "frozen", "kept"]


class Disposition(Struct, frozen=True):
    name: str
    """The name as a record spells it."""
    short: str
    meaning: str
    effect: Effect
    needs_basis: bool = False
    needs_citation: bool = False
    is_judgement: bool = False
    """Whether the disposition counts against REMOVAL_JUDGEMENT_CAP."""
    escalation: str | None = None
    """The kind of intake entry that the disposition leads to."""

    @property
    def removes(self) -> bool:
        return self.effect in ("removed", "relocated")

    @property
    def freezes(self) -> bool:
        return self.effect == "frozen"


RULED = Disposition(
    "ruled → apply", "ruled", "A person ruled on it in the intake", "removed", needs_basis=True
)
DEFECT = Disposition(
    "contradicts code → suspected defect",
    "defect",
    "Its subject exists and behaves otherwise",
    "frozen",
    needs_basis=True,
    needs_citation=True,
    escalation="suspected-defect",
)
UNVERIFIABLE = Disposition(
    "not verifiable",
    "unverifiable",
    "Its truth lies outside the repository",
    "frozen",
    escalation="unverifiable-statement",
)
ADR = Disposition(
    "historical decision → ADR", "adr", "It records a past decision", "relocated", is_judgement=True
)
OBSOLETE = Disposition(
    "obsolete",
    "obsolete",
    "Its subject is gone, or it describes a past state",
    "removed",
    needs_basis=True,
    needs_citation=True,
    is_judgement=True,
)
REGENERABLE = Disposition(
    "regenerable → delete",
    "regenerable",
    "A stranger could rebuild it from this file",
    "removed",
    needs_basis=True,
    is_judgement=True,
)
KEEP = Disposition(
    "still true",
    "keep",
    "True, and says more than the code",
    "kept",
    needs_basis=True,
    needs_citation=True,
)

ALL = (RULED, DEFECT, UNVERIFIABLE, ADR, OBSOLETE, REGENERABLE, KEEP)
"""Where several fit a unit, the first wins."""

_BY_NAME = {each.name.lower(): each for each in ALL}
_BY_ANY_NAME = _BY_NAME | {each.short: each for each in ALL}


def _folded(text: str) -> str:
    return " ".join(text.lower().split())


def spelled(text: str) -> Disposition | None:
    """The disposition that a record names: in full, in any letter case."""
    return _BY_NAME.get(_folded(text))


def nearest(text: str) -> Disposition | None:
    """The disposition that a typo means. It must be close: `delete` is not `defect`."""
    from difflib import get_close_matches

    close = get_close_matches(_folded(text)[:80], _BY_ANY_NAME, 1, 0.8)
    return _BY_ANY_NAME[close[0]] if close else None


def typed(text: str) -> Disposition:
    """The disposition that a command names, where a short name and `->` do too."""
    if found := _BY_ANY_NAME.get(_folded(text.replace("->", " → "))):
        return found
    hint = f"Did you mean {near.short}? " if (near := nearest(text)) else ""
    going, staying = (", ".join(d.short for d in ALL if d.removes is b) for b in (True, False))
    raise CommentreeError(
        f"{text!r} is no disposition",
        f"{hint}These remove a unit: {going}. These do not: {staying}.",
    )
