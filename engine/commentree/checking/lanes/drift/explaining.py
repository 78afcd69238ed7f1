"""Says why a comment was picked, and shows the lines of the change that bear on it."""

from collections.abc import Iterable

from commentree.checking.findings import Hunk, Line
from commentree.checking.lanes.drift.candidates import Candidate
from commentree.checking.lanes.drift.edits import Code, Edit
from commentree.checking.lanes.drift.layout import Comment
from commentree.checking.lanes.drift.ranking import Ranked
from commentree.checking.lanes.drift.signals import Clue
from commentree.checking.lanes.drift.words import rarity, together, words, words_of
from commentree.unit.model import Unit

_MOST_HUNKS, _MOST_LINES, _LINES_AROUND, _LONGEST_LINE = 3, 8, 2, 200
_WORTH_SHOWING = 0.3


def _clues(ranked: Ranked) -> list[Clue]:
    """The clues that point at a part of the change, and are not faint beside the others."""
    pointing = [clue for clue in ranked.clues if clue.edit or clue.word]
    return [clue for clue in pointing if clue.strength >= _WORTH_SHOWING] or pointing[:1]


def edits_behind(ranked: Ranked) -> list[Edit]:
    """The edits that bear on a comment, the most telling first."""
    edits = [clue.edit for clue in _clues(ranked) if clue.edit] + ranked.candidate.edits_in_scope
    return list(dict.fromkeys(edits))[:_MOST_HUNKS]


def _most_telling(spelled: Iterable[str]) -> str | None:
    def worth(name: str) -> tuple[float, int]:
        return max(map(rarity, words_of(name))), len(name)

    return max(sorted(filter(words_of, spelled)), key=worth, default=None)


def reason(ranked: Ranked) -> str:
    """Such as "`reverse` left line 19"."""
    clues = _clues(ranked)
    _, edit, word = next((clue for clue in clues if clue.word), clues[0])
    if edit is None:
        return f"`{word}` is gone"
    file = edit.file
    place = f"line {edit.line}" if file.after.code else ""
    if file.path != ranked.candidate.file.path:
        place = f"{file.path}:{edit.line}" if place else file.path
    lost = edit.old_names - edit.new_names
    spelled = {word} & lost or [name for name in lost if word in words_of(name)] or lost
    if name := _most_telling(spelled):
        return f"`{name}` left {place}"
    if name := _most_telling(edit.new_names - edit.old_names):
        return f"`{name}` is new at {place}"
    return f"The code at {place} changed"


def _telling_lines(code: Code, it: Candidate, comment: Comment | None) -> tuple[Line, ...]:
    """Those that share most words with the comment, and then those nearest to it."""

    def worth(number: int) -> tuple[float, int]:
        distance = abs(number - comment.lines.last) if comment else number
        return together(map(rarity, it.words & words(code[number]))), -distance

    chosen = sorted(code, key=worth, reverse=True)[:_MOST_LINES]
    return tuple(Line(number, code[number][:_LONGEST_LINE]) for number in sorted(chosen))


def _context(code: list[str], numbers: range) -> tuple[Line, ...]:
    lines = (Line(n, code[n - 1][:_LONGEST_LINE].rstrip()) for n in numbers if 0 < n <= len(code))
    return tuple(line for line in lines if line.text)


def hunk(edit: Edit, it: Candidate) -> Hunk:
    is_own, code = edit.file.path == it.file.path, edit.file.after.code
    before = _telling_lines(edit.removed, it, it.earlier if is_own else None)
    after = _telling_lines(edit.added, it, it.comment if is_own else None)
    start, end = edit.line, max(edit.added, default=edit.line - 1) + 1
    above, below = range(start - _LINES_AROUND, start), range(end, end + _LINES_AROUND)
    return Hunk(edit.file.path, before, after, _context(code, above), _context(code, below))


def key_line(unit: Unit, ranked: Ranked) -> int:
    """The line of the comment that shares most with the edits, above all what they took out."""
    edits = edits_behind(ranked)
    shared = [edit.words for edit in edits] + [edit.lost_words for edit in edits]
    shared += [words(clue.word) for clue in ranked.clues]
    lines = dict(enumerate(map(words, unit.text.split("\n")), unit.start_line))
    return max(lines, key=lambda n: sum(together(map(rarity, lines[n] & each)) for each in shared))
