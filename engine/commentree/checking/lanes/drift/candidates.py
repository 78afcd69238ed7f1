"""The comments that a change left standing, each with the edits around it."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from commentree.checking.lanes.drift.edits import ChangedFile, Code, Edit
from commentree.checking.lanes.drift.layout import Comment, Layout, Lines
from commentree.checking.lanes.drift.overview import Overview, by_word
from commentree.checking.lanes.drift.words import names, words, words_in, words_of

_MOST_TWINS = 20
_ABOVE_COUNTS = 2.5
"""A comment speaks of what follows it, so an edit above it is taken for so much farther away."""


class Nearest(NamedTuple):
    distance: float
    edit: Edit


class Standing(NamedTuple):
    comment: Comment
    earlier: Comment | None
    """The comment before the change, unless it was in another file."""
    text: str
    """The lines of it that the change left alone."""


class Version:
    """One version of a file, and which of its lines are those of an edit."""

    def __init__(self, layout: Layout, edited: Sequence[tuple[Code, Edit]]) -> None:
        self.layout = layout
        self._edits = {line: edit for code, edit in edited for line in code}
        self._lines = sorted(self._edits)

    @cached_property
    def _functions(self) -> dict[int, Lines]:
        spans = (each.lines for each in self.layout.definitions if each.role == "function")
        return {line: span for span in spans for line in span.numbers()}

    def function_around(self, comment: Comment) -> Lines | None:
        return None if comment.documents else self._functions.get(comment.lines.first)

    def edits_in(self, span: Lines | None) -> list[Edit]:
        if span is None:
            return []
        start, end = bisect_left(self._lines, span.first), bisect_right(self._lines, span.last)
        return list(dict.fromkeys(self._edits[line] for line in self._lines[start:end]))

    def nearest(self, comment: Comment) -> Nearest | None:
        first, last = comment.lines.first, comment.lines.last
        index = bisect_left(self._lines, first)
        found = [
            Nearest(max(line - last, (first - line) * _ABOVE_COUNTS, 0), self._edits[line])
            for line in self._lines[max(index - 1, 0) : index + 1]
        ]
        return min(found, key=lambda each: each.distance, default=None)


class FileEdits:
    """The edits of one file, ready for the questions that each of its comments asks."""

    def __init__(self, file: ChangedFile, edits: Sequence[Edit]) -> None:
        self.path, self.edits_by_word = file.path, by_word(edits)
        self.before = Version(file.before, [(edit.removed, edit) for edit in edits])
        self.after = Version(file.after, [(edit.added, edit) for edit in edits])
        self.removed_names = {name: edit for edit in reversed(edits) for name in edit.old_names}

    @cached_property
    def comments_with(self) -> Counter[str]:
        """How many of the file's comments have each word."""
        return Counter(word for each in self.after.layout.comments for word in words(each.body))


class Candidate:
    """A comment that may have become false."""

    def __init__(self, change: Overview, file: FileEdits, standing: Standing) -> None:
        self.change, self.file = change, file
        self.comment, self.earlier, self.text = standing
        self.names = names(self.text)
        self.words = words_in(self.names)
        self.function = file.after.function_around(self.comment)

    @cached_property
    def edits_of_its_code(self) -> list[Edit]:
        before = self.file.before.edits_in(self.earlier.code) if self.earlier else []
        return list(dict.fromkeys([*before, *self.file.after.edits_in(self.comment.code)]))

    @cached_property
    def edits_of_what_it_names(self) -> list[Edit]:
        """Those of a function that its code only declares, or that it names with a lost word."""
        edited, layout, code = self.change.edited, self.file.after.layout, self.comment.code
        head, parenthesis, _ = _head(layout, self.comment).partition("(")
        is_declaration = parenthesis and "=" not in head and not self.function
        is_declaration = is_declaration and layout.code[code.last - 1].rstrip().endswith(";")
        declared = sorted(names(head) & edited.keys()) if is_declaration else []
        return [edit for name in declared for edit in edited[name]] + [
            edit
            for name in sorted(self.names & edited.keys())
            for edit in edited[name]
            if (self.words & edit.lost_words) - words_of(name)
        ]

    @cached_property
    def edits_in_scope(self) -> list[Edit]:
        """Those of its code, and then the others in the function around it."""
        before, after = self.file.before, self.file.after
        earlier = before.edits_in(before.function_around(self.earlier)) if self.earlier else []
        return list(
            dict.fromkeys([*self.edits_of_its_code, *earlier, *after.edits_in(self.function)])
        )

    @cached_property
    def code(self) -> str:
        return self.file.after.layout.text(self.comment.code)


def _standing(file: ChangedFile, old_lines: set[str]) -> Iterator[Standing]:
    """The file's comments that are not new. `old_lines` are those of all earlier comments."""
    twins: dict[str, list[Comment]] = {}
    for comment in file.before.comments:
        twins.setdefault(comment.body, []).append(comment)
    by_line = {line: each for each in reversed(file.before.comments) for line in _lines(each)}
    for comment in file.after.comments:
        if waiting := twins.get(comment.body):
            head = _head(file.after, comment)
            same = (each for each in waiting[:_MOST_TWINS] if _head(file.before, each) == head)
            waiting.remove(earlier := next(same, waiting[0]))
            yield Standing(comment, earlier, comment.body)
        elif kept := [line for line in _lines(comment) if line in old_lines]:
            yield Standing(comment, by_line.get(max(kept, key=len)), "\n".join(kept))


def _lines(comment: Comment) -> list[str]:
    return [text for line in comment.body.split("\n") if (text := line.strip())]


def _head(layout: Layout, comment: Comment) -> str:
    return layout.text(Lines(comment.code.first, comment.code.first))


def candidates(change: Overview) -> Iterator[Candidate]:
    """The comments of the change's files, but not what it wrote itself."""
    old_lines = {line for f in change.files for each in f.before.comments for line in _lines(each)}
    edits: dict[str, list[Edit]] = {}
    for edit in change.edits:
        edits.setdefault(edit.file.path, []).append(edit)
    for file in change.files:
        file_edits = FileEdits(file, edits.get(file.path, []))
        for standing in _standing(file, old_lines):
            if (candidate := Candidate(change, file_edits, standing)).words:
                yield candidate
