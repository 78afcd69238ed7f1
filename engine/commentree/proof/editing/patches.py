"""Planned writes as a unified diff, in time that grows with the files' length."""

import os
import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from commentree.proof.editing.writing import Write
from commentree.syntax.decoding import Source

_CONTEXT = 3
_NEEDS_QUOTING = re.compile(rb'[\0-\x1f\x7f"\\]')


class ChangedLines(NamedTuple):
    """Old lines, and the new ones that take their place. Lines count from 0."""

    old: range
    new: range


def changed_lines(old: Sequence[Hashable], new: Sequence[Hashable]) -> Iterator[ChangedLines]:
    """Where two lists of lines differ, found in one pass.

    A line is new if the old list has too few of it left. That is the shortest diff when lines only
    go, and near it when comments change. `difflib` takes quadratic time on both.
    """
    old_left, new_left = Counter(old), Counter(new)
    here = there = 0
    while here < len(old) or there < len(new):
        start, new_start = here, there
        while (ours := old[here : here + 1]) != (theirs := new[there : there + 1]):
            is_gone = ours and not new_left[ours[0]]
            if theirs and not is_gone and new_left[theirs[0]] > old_left[theirs[0]]:
                new_left[theirs[0]] -= 1
                there += 1
            else:
                old_left[ours[0]] -= 1
                here += 1
        if (here, there) != (start, new_start):
            yield ChangedLines(range(start, here), range(new_start, there))
        for line in ours:
            old_left[line] -= 1
            new_left[line] -= 1
        here, there = here + 1, there + 1


def patch(writes: Sequence[Write], exact: bool) -> str:
    """The writes as one diff.

    An `exact` one is of the stored bytes, so `git apply` takes it once it is encoded as UTF-8 with
    `surrogateescape`. Any other is of the decoded text, as is that of a file that holds a NUL.
    """
    diff = b"".join(line for write in writes for line in _diff(write, exact))
    return diff.decode(errors="surrogateescape" if exact else "replace")


def _diff(write: Write, exact: bool) -> Iterator[bytes]:
    exact = exact and b"\0" not in (write.before or b"")
    old, new = _lines(write.before or b"", exact), _lines(write.after or b"", exact)
    hunks: list[list[ChangedLines]] = []
    for change in changed_lines(old, new):
        if not hunks or change.old.start - hunks[-1][-1].old.stop > 2 * _CONTEXT:
            hunks.append([])
        hunks[-1].append(change)
    if hunks:
        yield b"--- %s\n" % (b"/dev/null" if write.before is None else _name(f"a/{write.path}"))
        yield b"+++ %s\n" % (b"/dev/null" if write.after is None else _name(f"b/{write.path}"))
    for hunk in hunks:
        yield from _hunk(hunk, old, new)


def _lines(data: bytes, exact: bool) -> list[bytes]:
    *lines, last = (data if exact else Source(data).view).split(b"\n")
    unended = [last + b"\n\\ No newline at end of file\n"] if last else []
    return [line + b"\n" for line in lines] + unended


def _name(path: str) -> bytes:
    """A name as git writes it: quoted if it has an odd character, and ended by a tab if a space."""
    name = os.fsencode(path)
    if _NEEDS_QUOTING.search(name):
        return b'"%s"' % _NEEDS_QUOTING.sub(lambda odd: b"\\%03o" % ord(odd[0]), name)
    return name + b"\t" if b" " in name else name


def _hunk(changes: list[ChangedLines], old: list[bytes], new: list[bytes]) -> Iterator[bytes]:
    first, last = changes[0], changes[-1]
    above, below = min(_CONTEXT, first.old.start), min(_CONTEXT, len(old) - last.old.stop)
    shown = range(first.old.start - above, last.old.stop + below)
    new_shown = range(first.new.start - above, last.new.stop + below)
    yield f"@@ -{_extent(shown)} +{_extent(new_shown)} @@\n".encode()
    reached = shown.start
    for change in changes:
        yield from (b" " + line for line in old[reached : change.old.start])
        yield from (b"-" + old[number] for number in change.old)
        yield from (b"+" + new[number] for number in change.new)
        reached = change.old.stop
    yield from (b" " + line for line in old[reached : shown.stop])


def _extent(lines: range) -> str:
    first = lines.start + 1 if lines else lines.start
    return str(first) if len(lines) == 1 else f"{first},{len(lines)}"
