"""What became of each comment. Only those at the same place in the code can be the same one."""

from bisect import bisect_right
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple, TypeVar

from commentree.proof.result import Fate
from commentree.proof.rewrapping import list_numbers, say_the_same, words
from commentree.proof.version import Version
from commentree.syntax.comments.comment import Comment
from commentree.unit.grouping import group
from commentree.unit.rules import BUILT_IN

T = TypeVar("T")
Run = list[Comment]


class AlignedPair(NamedTuple):
    """Without `old`, a comment was added, and its fate means nothing."""

    fate: Fate
    old: Comment | None
    new: Comment | None


def _aligned(
    old: Sequence[T], new: Sequence[T], keys: tuple[list[Hashable], list[Hashable]]
) -> Iterator[tuple[bool, Sequence[T], Sequence[T]]]:
    """Stretches of a longest common subsequence, and those between them."""
    here = there = 0
    if old and new:
        from rapidfuzz.distance import LCSseq

        numbers: dict[Hashable, int] = {}
        one, other = ([numbers.setdefault(key, len(numbers)) for key in side] for side in keys)
        for start, other_start, size in LCSseq.editops(one, other).as_matching_blocks():
            yield False, old[here:start], new[there:other_start]
            here, there = start + size, other_start + size
            yield True, old[start:here], new[other_start:there]
    yield False, old[here:], new[there:]


def _trails(comment: Comment) -> bool:
    """Whether a comment belongs to the code before it, and not to the code after it."""
    return comment.placement == "trailing"


def _keys(version: Version, run: Run) -> list[Hashable]:
    return [(version.text(comment), _trails(comment)) for comment in run]


def _flat(runs: Sequence[Run]) -> Run:
    return [comment for run in runs for comment in run]


def _by_place(version: Version, placed: bool) -> dict[object, list[Run]]:
    places, index = version.comment_places, 0
    runs: dict[object, list[Run]] = {}
    for run in group(version.analysis, BUILT_IN["exact"]):
        runs.setdefault(places[index] if placed else None, []).append(run)
        index += len(run)
    return runs


class CommentAligner:
    def __init__(self, old: Version, new: Version, expected: Collection[int]) -> None:
        self.old, self.new, self.expected = old, new, expected

    def links(self, placed: bool) -> list[AlignedPair]:
        ours, theirs = _by_place(self.old, placed), _by_place(self.new, placed)
        return [
            link
            for place in ours | theirs
            for link in self._at_one_place(ours.get(place, []), theirs.get(place, []))
        ]

    @cached_property
    def _numbers(self) -> set[int]:
        return list_numbers(self.new.comments)

    def _at_one_place(self, old: list[Run], new: list[Run]) -> Iterator[AlignedPair]:
        stayed = [c for c in _flat(old) if c.start_byte not in self.expected]
        if _keys(self.old, stayed) == _keys(self.new, _flat(new)):
            yield from self._kept(stayed, _flat(new))
            yield from (
                AlignedPair("removed", c, None) for c in _flat(old) if c.start_byte in self.expected
            )
        else:
            yield from self._runs(old, new, self._text_of, self._reflowed_runs)

    def _text_of(self, version: Version, run: Run) -> Hashable:
        return tuple(_keys(version, run))

    def _words_of(self, version: Version, run: Run) -> Hashable:
        return tuple(word.text for word in words(run) if not word.is_label)

    def _runs(
        self,
        old: Sequence[Run],
        new: Sequence[Run],
        key: Callable[[Version, Run], Hashable],
        rest: Callable[[Sequence[Run], Sequence[Run]], Iterator[AlignedPair]],
    ) -> Iterator[AlignedPair]:
        keys = [key(self.old, run) for run in old], [key(self.new, run) for run in new]
        for same, ours, theirs in _aligned(old, new, keys):
            if same:
                for one, other in zip(ours, theirs, strict=True):
                    yield from self._comments(one, other)
            elif ours or theirs:
                yield from rest(ours, theirs)

    def _reflowed_runs(self, old: Sequence[Run], new: Sequence[Run]) -> Iterator[AlignedPair]:
        return self._runs(old, new, self._words_of, lambda a, b: self._comments(_flat(a), _flat(b)))

    def _comments(self, old: Run, new: Run) -> Iterator[AlignedPair]:
        """Align two runs. Identical lines are paired, unless that would cut through a re-wrap."""
        keys = _keys(self.old, old), _keys(self.new, new)
        links: list[AlignedPair] = []
        for same, ours, theirs in _aligned(old, new, keys):
            links += self._kept(ours, theirs) if same else self._changed(list(ours), list(theirs))
        is_mechanical = all(link.old and link.new and link.fate != "reworded" for link in links)
        if not is_mechanical and words(old) and self._say_the_same(old, new):
            return self._paired("reflowed", old, new)
        return iter(links)

    def _say_the_same(self, old: Run, new: Run) -> bool:
        is_in_place = bool(old and new) and _trails(old[0]) == _trails(new[0])
        return is_in_place and say_the_same(words(old), words(new), self._numbers)

    def _kept(self, old: Sequence[Comment], new: Sequence[Comment]) -> Iterator[AlignedPair]:
        for one, other in zip(old, new, strict=True):
            moved = _indent(self.old, one) != _indent(self.new, other)
            yield AlignedPair("reflowed" if moved else "kept", one, other)

    def _changed(self, old: Run, new: Run) -> Iterator[AlignedPair]:
        if not old or not new or (_trails(new[0]) and not _trails(old[0])):
            yield from (AlignedPair("removed", one, None) for one in old)
            yield from (AlignedPair("kept", None, other) for other in new)
            return
        first, last = self._source_of(old, new) or (0, 0)
        if first == last and _trails(old[0]) != _trails(new[0]):
            yield from self._changed(old[:1], [])
            yield from self._changed(old[1:], new)
        elif first == last:
            yield from self._reworded(old, new)
        else:
            yield from self._paired("reflowed", old[first:last], new)
            yield from self._changed(old[:first] + old[last:], [])

    def _reworded(self, old: Run, new: Run) -> Iterator[AlignedPair]:
        """Pair reworded comments. If both sides have protected ones, those are paired first."""
        ours, theirs = ([c for c in side if c.protected] for side in (old, new))
        if ours and theirs and len(ours) + len(theirs) < len(old) + len(new):
            yield from self._paired("reworded", ours, theirs)
            yield from self._changed(*([c for c in side if not c.protected] for side in (old, new)))
        else:
            yield from self._paired("reworded", old, new)

    def _source_of(self, old: Run, new: Run) -> tuple[int, int] | None:
        """The neighbours among the old comments whose words are the new ones'."""
        wanted = len(words(new))
        counts = list(accumulate((len(words([comment])) for comment in old), initial=0))
        for first in range(len(old)):
            last = bisect_right(counts, counts[first] + wanted) - 1
            fits = counts[last] - counts[first] == wanted
            if fits and self._say_the_same(old[first:last], new):
                return first, last
        return None

    def _paired(self, fate: Fate, old: Run, new: Run) -> Iterator[AlignedPair]:
        """Pair comments in order. A re-wrap changes their number, so the last may serve several."""
        yield from (AlignedPair(fate, one, new[min(i, len(new) - 1)]) for i, one in enumerate(old))
        for other in new[len(old) :]:
            yield AlignedPair(fate, old[-1] if fate == "reflowed" else None, other)


def _indent(version: Version, comment: Comment) -> bytes | None:
    if comment.code_before:
        return None
    return version.indent_of(comment)
