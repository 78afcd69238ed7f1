"""Applies a rule's keys on text and size to one unit. Users' regexes run here, so use a worker."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from commentree.regexes import compiled, lazy_regex
from commentree.syntax.analysis import Analysis
from commentree.syntax.comments.comment import Comment
from commentree.unit import prose
from commentree.unit.rules import Wording

_LONGEST_HEADER = 500
"""In comments, of which a run has one on each line."""
_NOTE = lazy_regex(r"(?m)^[-*+ \t]*(?:TODO|FIXME|XXX|HACK|BUG|TBD)\b")


class Excess(NamedTuple):
    """How a unit's prose passes a cap."""

    measure: Literal["words", "lines"]
    size: int
    limit: int


def words_of(comments: list[Comment]) -> str:
    """A unit's text on one line, without its markers."""
    return " ".join(" ".join([comment.body for comment in comments]).split())


def fits(wording: Wording, analysis: Analysis, comments: list[Comment]) -> bool:
    """Whether a unit has `match`, lacks `unless` and passes a cap, as far as those are set."""
    if wording.has_cap and not excess(wording, analysis, comments):
        return False
    if wording.match is not None:
        return any(matches(wording, comments))
    return wording.unless is None or not compiled(wording.unless).search(words_of(comments))


def matches(wording: Wording, comments: list[Comment]) -> Iterator[re.Match[str]]:
    """Each `match` in a unit's words that `unless` does not excuse.

    A list of notes is excused note by note, so that one ticket does not serve two TODOs.
    """
    assert wording.match is not None
    words, is_excused, note_end = words_of(comments), False, -1
    notes = _notes(comments)
    for match in compiled(wording.match).finditer(words):
        while wording.unless is not None and match.start() > note_end:
            note = next(notes)
            note_end += len(note) + 1
            is_excused = bool(compiled(wording.unless).search(note))
        if not is_excused:
            yield match


def _notes(comments: list[Comment]) -> Iterator[str]:
    """A unit's words, cut before each line that starts a note such as a TODO, but the first."""
    body = "\n".join(comment.body for comment in comments)
    cuts = [note.start() for note in _NOTE.finditer(body)][1:]
    for start, end in zip([0, *cuts], [*cuts, len(body)], strict=True):
        yield " ".join(body[start:end].split())


def excess(wording: Wording, analysis: Analysis, comments: list[Comment]) -> Excess | None:
    most_words, most_lines = wording.max_words, wording.max_lines
    # Telling prose from the rest is slow, so first see whether everything together would fit.
    everything = prose.count_words(words_of(comments))
    if most_words is not None and wording.max_doc_words and everything > most_words:
        is_doc = _may_be_longer(analysis, comments[0])
        most_words = max(most_words, wording.max_doc_words) if is_doc else most_words
    rows = comments[-1].end_row - comments[0].row + 1
    may_be_wordy = most_words is not None and everything > most_words
    if not (may_be_wordy or (most_lines is not None and rows > most_lines)):
        return None
    lines = prose.words_by_line(comments)
    if most_words is not None and (words := sum(lines)) > most_words:
        return Excess("words", words, most_words)
    if most_lines is not None and len(lines) > most_lines:
        return Excess("lines", len(lines), most_lines)
    return None


def _may_be_longer(analysis: Analysis, comment: Comment) -> bool:
    """Whether a comment is documentation, or heads its file and is on no definition."""
    analysis.symbols.attach()
    if prose.is_documentation(comment):
        return True
    position = 0
    for other in analysis.comments[:_LONGEST_HEADER]:
        if analysis.source.view[position : other.start].strip() not in (b"", b"<?php"):
            return False
        if other is comment:
            return not (comment.documents and comment.owner)
        position = other.end
    return False
