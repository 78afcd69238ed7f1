"""Says why a comment was picked, and shows the lines of the change that bear on it."""

from collections.abc import Iterable

from commentree.checking.findings import Hunk, Line
from commentree.checking.lanes.drift.candidates import Candidate
from commentree.checking.lanes.drift.edits import Code, Edit
from commentree.checking.lanes.drift.layout import Comment
from commentree.checking.lanes.drift.ranking import Ranked
from commentree.checking.lanes.drift.signals import Clue
from commentree.checking.lanes.drift.words import names, rarity, together, words, words_of
from commentree.unit.model import Unit

_MOST_HUNKS, _MOST_LINES, _LINES_AROUND, _LONGEST_LINE = 3, 8, 2, 200
_WORTH_SHOWING = 0.3


def _clues(ranked: Ranked) -> list[Clue]:
    """The clues that point at a part of the change, and are not faint beside the others."""
    pointing = [clue for clue in ranked.clues if clue.edit or clue.word]
    return [clue for clue in pointing if clue.strength >= _WORTH_SHOWING * pointing[0].strength]


def edits_behind(ranked: Ranked) -> list[Edit]:
    """The edits that bear on a comment, the most telling first."""
    edits = [clue.edit for clue in _clues(ranked) if clue.edit] + ranked.candidate.edits_in_scope
    return list(dict.fromkeys(edits))[:_MOST_HUNKS]


def _most_telling(spelled: Iterable[str]) -> str | None:
    def worth(name: str) -> tuple[float, int]:
        return max(map(rarity, words_of(name))), len(name)

    return max(sorted(filter(words_of, spelled)), key=worth, default=None)


def _place(edit: Edit, it: Candidate, name: str | None) -> str:
    """Where the edit has or had a name, by the later version's line numbers."""
    line, path = edit.line, edit.file.path
    if holders := [number for number, text in edit.added.items() if name in names(text)]:
        line = holders[0]
    elif edit.added:
        partners = zip(edit.added, edit.removed.values(), strict=False)
        line = next((number for number, text in partners if name in names(text)), line)
    if not edit.file.after.code:
        return path
    return f"line {line}" if path == it.file.path else f"{path}:{line}"


def reason(ranked: Ranked) -> str:
    """Such as "`reverse` left line 19"."""
    it, clues = ranked.candidate, _clues(ranked)
    _, edit, word = next((clue for clue in clues if clue.word), clues[0])
    if edit is None:
        return f"`{word}` is gone"
    lost = edit.old_names - edit.new_names
    shared = [name for name in edit.old_names | edit.new_names if words_of(name) & it.words]
    wordings = (
        ({word} & lost or [name for name in lost if word in words_of(name)], "`{}` left {}"),
        (() if edit in it.edits_in_scope else shared, "The edit at {1} has `{0}`"),
        (lost, "`{}` left {}"),
        (edit.new_names - edit.old_names, "`{}` is new at {}"),
    )
    for spelled, wording in wordings:
        if name := _most_telling(spelled):
            return wording.format(name, _place(edit, it, name))
    return f"The code at {_place(edit, it, None)} changed"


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
