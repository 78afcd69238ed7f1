"""The edits that a change made to code. Reformatting and moving code are none."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from rapidfuzz.distance import Indel, Levenshtein

from commentree.checking.lanes.drift.layout import Layout
from commentree.checking.lanes.drift.words import names, tokens, words_in

_MOST_CELLS = 10**9
"""`Indel` aligns better, but takes a bit of memory for each pair of lines."""

Code = dict[int, str]
"""Lines of code by their numbers, in order."""


class ChangedFile(NamedTuple):
    """A file that was added or deleted has `NO_FILE` on one side."""

    path: str
    before: Layout
    after: Layout


class Edit:
    """Neighbouring lines that a change took out of one file, and those that it put there."""

    def __init__(self, file: ChangedFile, removed: Code, added: Code, line: int) -> None:
        self.file, self.removed, self.added = file, removed, added
        self.line = line
        """Where it is in the later version."""
        self.size = len(removed) + len(added)

    @cached_property
    def old_names(self) -> set[str]:
        return names("\n".join(self.removed.values()))

    @cached_property
    def new_names(self) -> set[str]:
        return names("\n".join(self.added.values()))

    @cached_property
    def old_words(self) -> set[str]:
        return words_in(self.old_names)

    @cached_property
    def new_words(self) -> set[str]:
        return words_in(self.new_names)

    @cached_property
    def words(self) -> set[str]:
        return self.old_words | self.new_words

    @cached_property
    def lost_words(self) -> set[str]:
        return self.old_words - self.new_words


class _Stretch(NamedTuple):
    """The numbers of the earlier and the later lines that differ."""

    removed: list[int]
    added: list[int]
    line: int
    """Where it starts in the later version."""


class _Side:
    """One version of a file, with each line as the tokens that a formatter leaves alone."""

    def __init__(self, layout: Layout) -> None:
        self.code, self.tokens = layout.code, [tokens(line) for line in layout.code]
        spans = [each.lines for each in layout.definitions if each.role == "function"]
        self.functions = [(s, "".join(self.tokens[s.first - 1 : s.last])) for s in spans]
        self.in_function = {line for span in spans for line in span.numbers()}

    def without(self, unchanged: set[str]) -> list[int]:
        """The numbers of the lines that have code and are in none of these functions."""
        spans = [span for span, text in self.functions if text in unchanged]
        left_out = {line for span in spans for line in span.numbers()}
        return [n for n, line in enumerate(self.tokens, 1) if line and n not in left_out]

    def text(self, lines: Sequence[int]) -> list[str]:
        return [self.tokens[line - 1] for line in lines]

    def loose(self, lines: Sequence[int]) -> list[str]:
        """Those of the lines that are in no function, where order seldom matters."""
        return self.text([line for line in lines if line not in self.in_function])

    def unmoved(self, lines: Sequence[int], moved: Counter[str]) -> Code:
        """The code of the lines, less the loose ones in `moved`, which are counted off."""
        code: Code = {}
        for line in lines:
            text = self.tokens[line - 1]
            if moved[text] and line not in self.in_function:
                moved[text] -= 1
            else:
                code[line] = self.code[line - 1].rstrip()
        return code


def _differences(old: _Side, new: _Side, unchanged: set[str]) -> Iterator[_Stretch]:
    before, after = old.without(unchanged), new.without(unchanged)
    had, has = old.text(before), new.text(after)
    if "".join(had) == "".join(has):
        return
    i = j = 0
    metric = Indel if len(had) * len(has) <= _MOST_CELLS else Levenshtein
    for same in metric.editops(had, has).as_matching_blocks():
        if "".join(had[i : same.a]) != "".join(has[j : same.b]):
            removed, added = before[i : same.a], after[j : same.b]
            shift = after[j - 1] - before[i - 1] if i else 0
            yield _Stretch(removed, added, added[0] if added else removed[0] + shift)
        i, j = same.a + same.size, same.b + same.size


def edits_of(files: Sequence[ChangedFile]) -> list[Edit]:
    """What differs, once each function that is the same on both sides is set aside."""
    sides = [(file, _Side(file.before), _Side(file.after)) for file in files]
    unchanged = {text for _, old, _ in sides for _, text in old.functions}
    unchanged &= {text for _, _, new in sides for _, text in new.functions}
    found = [
        (file, old, new, stretch)
        for file, old, new in sides
        for stretch in _differences(old, new, unchanged)
    ]
    taken = Counter(line for _, old, _, stretch in found for line in old.loose(stretch.removed))
    put = Counter(line for _, _, new, stretch in found for line in new.loose(stretch.added))
    left, arrived = taken & put, taken & put
    edits = []
    for file, old, new, stretch in found:
        removed, added = old.unmoved(stretch.removed, left), new.unmoved(stretch.added, arrived)
        if removed or added:
            line = next(iter(added), min(stretch.line, len(file.after.code)))
            edits.append(Edit(file, removed, added, line))
    return edits
