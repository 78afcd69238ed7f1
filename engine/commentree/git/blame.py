"""Asks git blame when each line of a file was written."""

import re

from commentree.errors import CommentreeError
from commentree.git.history import is_shallow
from commentree.git.repository import Repository

_ENTRY = re.compile(rb"(?m)^[0-9a-f]{40,} \d+ (\d+).*\n((?:[^\t].*\n)*)")
_TIME = re.compile(rb"(?m)^author-time (\d+)")
_MOST_RANGES = 200


def line_times(
    repository: Repository, commit: str | None, path: str, lines: list[int]
) -> dict[int, int]:
    """Each line's time, at a commit or on disk. Lines older than a shallow clone have none."""
    ranges = [f"-L{line},{line}" for line in lines] if len(lines) <= _MOST_RANGES else []
    options = ["--line-porcelain", "--no-textconv", *ranges, *filter(None, [commit])]
    command = ("-c", "blame.showRoot=false", "blame", *options)
    try:
        blamed = repository.run(*command, "--", path)
    except CommentreeError:
        # A user's `blame.ignoreRevsFile` may name a file that this repository lacks.
        blamed = repository.run(*command, "--no-ignore-revs-file", "--", path)
    entries = _ENTRY.findall(blamed)
    oldest = {line for line, headers in entries if b"\nboundary\n" in headers}
    unknown = oldest if oldest and is_shallow(repository) else set()
    return {
        int(line): int(time[1])
        for line, headers in entries
        if line not in unknown and (time := _TIME.search(headers))
    }
