"""The signs that a change made a comment false. The ranking is their weighted sum."""

import math
import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from commentree.checking.lanes.drift.candidates import Candidate
from commentree.checking.lanes.drift.edits import Edit
from commentree.checking.lanes.drift.words import (
    code_names,
    file_names,
    names,
    rarity,
    together,
    words,
)

_UNFINISHED = re.compile(
    r"\b(?:TODO|FIXME|XXX|HACK)\b"
    r"|(?i:\b(?:not yet|for now|work.?around|in the future|currently|right now|temporar|compatib))"
)
_VALUE = re.compile(r"\d|(?:tru|fals)\Z")
_HALF_AS_CLOSE, _HALF_AS_SMALL = 8, 8
"""The number of lines at which a distance and an edit count half."""
_FEWEST_WORDS, _MOST_WORDS, _ADDING_COUNTS, _FAINT = 5, 30, 0.75, 0.2


class Clue(NamedTuple):
    """How strongly a signal holds for a comment, and what it rests on."""

    strength: float
    edit: Edit | None = None
    word: str = ""
    """A name or a stem of the comment that the edit took out, or the path of a file that went."""


def _strongest(clues: Iterable[Clue]) -> Clue | None:
    ordered = sorted(clues, key=lambda clue: (clue.edit.line if clue.edit else 0, clue.word))
    return max(ordered, key=lambda clue: clue.strength, default=None)


def _rarest(found: Iterable[str]) -> str:
    return max(sorted(found), key=rarity, default="")


def _smallness(edit: Edit) -> float:
    return 1 / (1 + edit.size / _HALF_AS_SMALL)


def name_gone(it: Candidate) -> Clue | None:
    """It names something that left the tree."""
    gone, files = it.change.gone, it.change.gone_files
    if found := it.names & gone.keys():
        return Clue(1, gone[min(found)], min(found))
    named = files.keys() & file_names(it.text) if files else None
    return Clue(1, None, files[min(named)]) if named else None


def name_left(it: Candidate) -> Clue | None:
    """A name that it writes as code left its code or its file."""
    removed = it.file.removed_names
    if removed.keys().isdisjoint(it.names):
        return None
    for name in sorted(code_names(it.text) & removed.keys()):
        edit = next((edit for edit in it.edits_of_its_code if name in edit.old_names), None)
        if edit and name not in names(it.code):
            return Clue(1, edit, name)
        if name not in it.change.names_in[it.file.path]:
            return Clue(1, removed[name], name)
    return None


def word_left(it: Candidate) -> Clue | None:
    """Words of it left its code."""
    lost = {word: edit for edit in it.edits_of_its_code for word in edit.lost_words & it.words}
    if left := lost and lost.keys() - words(it.code):
        return Clue((1 + together(map(rarity, left))) / 2, lost[_rarest(left)], _rarest(left))
    return None


def _edits_sharing(it: Candidate, by_word: dict[str, list[Edit]]) -> set[Edit]:
    return {edit for word in it.words & by_word.keys() for edit in by_word[word]}


def shares_words(it: Candidate) -> Clue | None:
    """A small edit of its file, or of what it names, shares words that few comments have."""
    clues = []
    for edit in _edits_sharing(it, it.file.edits_by_word).union(it.edits_of_what_it_names):
        counts, lost = it.file.comments_with, it.words & edit.lost_words
        shared = (rarity(w) / (1 + math.log(counts[w] or 1) / 2) for w in it.words & edit.words)
        clues.append(
            Clue(together(shared) * _smallness(edit) / (1 if lost else 2), edit, _rarest(lost))
        )
    return _strongest(clues)


def shares_words_elsewhere(it: Candidate) -> Clue | None:
    """A small edit in another file shares rare words with it, and lost one."""
    return _strongest(
        Clue(
            together(map(rarity, it.words & edit.old_words)) * _smallness(edit), edit, _rarest(lost)
        )
        for edit in _edits_sharing(it, it.change.edits_by_word)
        if edit.file.path != it.file.path and (lost := it.words & edit.lost_words)
    )


def value_replaced(it: Candidate) -> Clue | None:
    """It has a number or a truth value that was replaced in its code, or beside words of it."""
    clues = []
    for value in filter(_VALUE.match, it.words):
        for edit in it.file.edits_by_word.get(value, ()):
            if edit.added and value in edit.lost_words:
                beside = together(map(rarity, it.words & edit.old_words & edit.new_words))
                tie = 1 if edit in it.edits_of_its_code else min(beside, 1)
                clues.append(Clue(tie * _smallness(edit), edit, value))
    return _strongest(clues)


def in_scope(it: Candidate) -> Clue | None:
    """Its code was edited, or the function around it, or one that it describes by name."""
    edits = it.edits_in_scope or it.edits_of_what_it_names
    return Clue(1, edits[0]) if edits else None


def closeness(it: Candidate) -> Clue | None:
    """An edit is close to it. One that only adds lines counts less."""
    removal = it.earlier and it.file.before.nearest(it.earlier)
    return _strongest(
        Clue(share / (1 + near.distance / _HALF_AS_CLOSE), near.edit)
        for near, share in ((removal, 1), (it.file.after.nearest(it.comment), _ADDING_COUNTS))
        if near
    )


def unfinished(it: Candidate) -> Clue | None:
    """It is a TODO, or describes a workaround or a passing state."""
    return Clue(1) if _UNFINISHED.search(it.text) else None


def length(it: Candidate) -> Clue:
    """The more it says, the more can be false."""
    return Clue(math.log(min(max(len(it.words), _FEWEST_WORDS), _MOST_WORDS)))


def small_change(it: Candidate) -> Clue:
    """Among many edits, some bear on a comment by chance."""
    return Clue(-math.log1p(len(it.change.edits)))


SIGNALS: tuple[Callable[[Candidate], Clue | None], ...] = (
    name_gone,
    name_left,
    word_left,
    shares_words,
    shares_words_elsewhere,
    value_replaced,
    in_scope,
    closeness,
    unfinished,
    length,
    small_change,
)


def clues_of(candidate: Candidate) -> dict[str, Clue]:
    """The clues by their signals' names. There are none unless one points at part of the change."""
    clues = {signal.__name__: clue for signal in SIGNALS if (clue := signal(candidate))}
    is_touched = any((c.edit or c.word) and c.strength >= _FAINT for c in clues.values())
    return clues if is_touched else {}
