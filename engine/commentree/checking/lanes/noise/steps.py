"""Keeps a series of numbered steps whole, so that `--fix` leaves no gap in its numbers."""

from collections.abc import Collection, Iterable

from commentree.checking.lanes.noise.phrase import step_number
from commentree.syntax.comments.comment import Comment


def _series(comments: Iterable[Comment]) -> list[list[Comment]]:
    """A step goes on with the latest series of its definition whose last number it can follow."""
    by_symbol: dict[str | None, list[tuple[int, list[Comment]]]] = {}
    for comment in comments:
        if (number := step_number(comment.body)) is None:
            continue
        begun = by_symbol.setdefault(comment.symbol, [])
        open_ = (i for i in reversed(range(len(begun))) if 0 <= number - begun[i][0] <= 2)
        index = next(open_, None) if number > 1 or (begun and begun[-1][0] == 0) else None
        begun.append((number, [*([] if index is None else begun.pop(index)[1]), comment]))
    return [steps for begun in by_symbol.values() for _, steps in begun]


def needed(comments: Iterable[Comment], doomed: Collection[int]) -> set[int]:
    """The offsets of the steps that come before a step that stays. `doomed` has offsets too."""
    held: set[int] = set()
    for steps in _series(comments):
        while steps and steps[-1].start in doomed:
            steps.pop()
        held.update(step.start for step in steps)
    return held
