"""A name in a comment that no code has, and that is one slip of the keys from one in its file."""

from collections.abc import Iterator
from itertools import takewhile
from operator import eq

from commentree.checking.detector import Mark, Survey
from commentree.checking.lanes.dead_reference import reference_filter, vanished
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


def find(survey: Survey, marked: vanished.Marked) -> Iterator[tuple[Unit, Mark, str]]:
    """The marks of misspelled names, each with the name that is meant."""
    long = [
        (unit, mark)
        for unit, mark in marked
        if mark.message == "name" and len(mark.claim) >= _SHORTEST_NAME and not mark.details
    ]
    unused = vanished.unused((mark.claim for _, mark in long), survey.indexes.values())
    found = [
        (unit, mark, meant)
        for unit, mark in long
        if mark.claim in unused and len(parts(mark.claim)) > 1
        if (meant := _meant(mark.claim, sorted(survey.indexes[unit.path].split())))
        if meant not in unit.text and not reference_filter.looks_back(unit.text)
    ]
    nowhere = vanished.nowhere(survey, [mark.claim for _, mark, _ in found])
    return (each for each in found if each[1].claim in nowhere)
