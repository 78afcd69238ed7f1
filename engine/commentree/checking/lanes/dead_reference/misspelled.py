"""A name in a comment that no code has, and that is one slip of the keys from one in its file."""

from collections.abc import Iterator
from itertools import takewhile
from operator import eq

from commentree.checking.detector import Notes
from commentree.checking.lanes.dead_reference import reference_filter, vanished
from commentree.checking.lanes.dead_reference.notes import Reference, Vocabulary
from commentree.checking.words.vocabulary import parts
from commentree.unit.model import Unit

_SHORTEST_NAME, _SHORTEST_WORD = 8, 5


def _is_slip(typed: str, meant: str) -> bool:
    """Whether one letter inside a word is missing, added, wrong, or swapped with the next."""
    if min(len(typed), len(meant)) < _SHORTEST_WORD - 1 or len(meant) < _SHORTEST_WORD:
        return False
    same = sum(takewhile(bool, map(eq, typed, meant)))
    one, other = typed[same:], meant[same:]
    # The first letter often tells two names apart, and the last one inflects a word.
    if not same or {one, other} <= {"", "s", "d", "r", "e"} or not (typed + meant).isalpha():
        return False
    is_swap = one[:2] == other[1::-1] and one[2:] == other[2:]
    return is_swap or one[1:] in (other, other[1:]) or one == other[1:]


def _meant(name: str, words: list[bytes]) -> str | None:
    typed, first = parts(name), name.encode()[0]
    for word in words:
        if word[0] == first and abs(len(word) - len(name)) <= 1:
            other = word.decode(errors="replace")
            if len(meant := parts(other)) == len(typed) and other.isidentifier():
                differing = [pair for pair in zip(typed, meant, strict=True) if pair[0] != pair[1]]
                if len(differing) == 1 and _is_slip(*differing[0]):
                    return other
    return None


def find(notes: Notes, references: vanished.References) -> Iterator[tuple[Unit, Reference, str]]:
    """The references to misspelled names, each with the name that is meant."""
    long = [
        (unit, each)
        for unit, each in references
        if each.form == "name" and len(each.text) >= _SHORTEST_NAME and not each.package
    ]
    unused = vanished.unused((each.text for _, each in long), notes)
    found = [
        (unit, each, meant)
        for unit, each in long
        if each.text in unused and len(parts(each.text)) > 1
        for known in notes.files[unit.path].of_type(Vocabulary)
        if (meant := _meant(each.text, sorted(known.words.split())))
        if meant not in unit.text and not reference_filter.looks_back(unit.text)
    ]
    nowhere = vanished.nowhere(notes, [each.text for _, each, _ in found])
    return ((unit, each, meant) for unit, each, meant in found if each.text in nowhere)
