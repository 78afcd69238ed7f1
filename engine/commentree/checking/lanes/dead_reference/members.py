"""A member that a comment names with its type, and that a change took out of that type."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from commentree.checking.detector import Notes
from commentree.checking.lanes.dead_reference.notes import Defined, MemberMention
from commentree.regexes import lazy_regex
from commentree.unit.model import Unit

if TYPE_CHECKING:
    from commentree.checking.parsed import ParsedUnit
    from commentree.syntax.analysis import Analysis

_JOINTS = (".", "#", "::")
_MEMBER = lazy_regex(r"\b(?=(([A-Z]\w+)(?:\.|#|::)([A-Za-z_]\w+)))")
_MOST = 40
"""A change that takes out more has rewritten its types, and each slows the search."""

Lost = dict[tuple[str, str], str]
"""Each type and member, with the file that had them."""


def defined(analysis: "Analysis") -> list[tuple[str, str]]:
    names = (each.name.split(".") for each in analysis.definitions)
    return [(name[-2], name[-1]) for name in names if name[1:] and name[-2][:1].isupper()]


def mentioned(unit: "ParsedUnit") -> Iterator[MemberMention]:
    for text, holder, name in dict.fromkeys(_MEMBER.findall(unit.body)):
        yield MemberMention(unit.index, holder, name, text)


def lost(notes: Notes) -> Lost:
    """Those that left their file. One that went to another type may be inherited from there."""
    run = notes.run
    if not (run.change and run.base):
        return {}
    had = {m: path for path, each in notes.earlier().on_files(Defined) for m in each.members}
    has = {member for _, each in notes.on_files(Defined) for member in each.members}
    moved = {name for _, name in has - had.keys()}
    return {
        (holder, name): path
        for (holder, name), path in had.items()
        if (holder, name) not in has and name not in moved
        if (later := run.pairing.successor(path))
        for words in [run.code(later).words.split()]
        if holder.encode() in words and name.encode() not in words
    }


def mentions_of(notes: Notes, gone: Lost) -> Iterator[tuple[Unit, MemberMention, str]]:
    """Each mention in the tree, with the file that had the member."""
    spelled = [joint.join(each).encode() for each in list(gone)[:_MOST] for joint in _JOINTS]
    others = notes.elsewhere(notes.run.after.holding(spelled))
    for unit, each in notes.on_units(MemberMention) + others.on_units(MemberMention):
        if path := gone.get((each.holder, each.name)):
            yield unit, each, path
