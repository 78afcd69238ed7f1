"""Coverage by folder, and the folder to take next."""

import posixpath
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Set

from msgspec import Struct

from commentree.corpus.paths import ancestors, is_under


class LedgerRow(Struct, frozen=True, gc=False, omit_defaults=True):
    """How much of a folder, or of a file, has been judged."""

    key: str
    units: int
    examined: int
    stale: int
    last_pass: str | None
    """The date, as YYYY-MM-DD."""
    self_cited: int = 0
    """How many of the examined were kept on a basis that cites only the comment's own lines."""

    @property
    def to_judge(self) -> int:
        return self.units - self.examined

    @property
    def coverage(self) -> str:
        """The share of units examined, rounded down so that 100% means all."""
        return f"{100 * self.examined // self.units}%" if self.units else "-"


class NextFolder(Struct, frozen=True):
    key: str
    reason: str
    scope: list[str]
    """The paths to start a pass on."""
    unexamined: bool = False
    """The pass is to leave out the units that are examined."""


def total(key: str, rows: Collection[LedgerRow]) -> LedgerRow:
    return LedgerRow(
        key,
        sum(row.units for row in rows),
        sum(row.examined for row in rows),
        sum(row.stale for row in rows),
        max((row.last_pass for row in rows if row.last_pass), default=None),
        sum(row.self_cited for row in rows),
    )


def _folder(path: str, depth: int | None) -> str:
    return "/".join(path.split("/")[:-1][:depth]) or "."


def by_folder(files: Iterable[LedgerRow], depth: int | None) -> list[LedgerRow]:
    """Sum the files' rows up by folder, with folders cut to `depth` levels."""
    grouped = defaultdict(list)
    for file in files:
        grouped[_folder(file.key, depth)].append(file)
    rows = (total(key, grouped[key]) for key in sorted(grouped))
    return [row for row in rows if row.units or row.last_pass]


def overview(folders: Collection[LedgerRow]) -> list[LedgerRow]:
    """The rows of `by_folder`, summed up one level below the folder that holds them all."""
    shared = posixpath.commonpath([row.key for row in folders] or [""])
    depth, grouped = shared.count("/") + bool(shared) + 1, defaultdict(list)
    for row in folders:
        grouped["/".join(row.key.split("/")[:depth])].append(row)
    return [total(key, rows) for key, rows in grouped.items()]


def _reason(row: LedgerRow) -> str:
    if not row.last_pass:
        return f"it was never examined, and is the largest such folder: {row.units:,} to judge"
    if row.examined < row.units:
        counts = f"{row.examined:,} of {row.units:,} examined, {row.stale:,} stale"
        return f"it is the least covered: {counts}, {row.to_judge:,} to judge"
    return f"every folder is fully examined, and its pass of {row.last_pass} is the oldest"


def next_up(
    files: list[LedgerRow], times: Mapping[str, int], depth: int | None, named: Set[str]
) -> NextFolder | None:
    """The largest folder never examined, or else the least covered, or else the longest ago.

    A pass takes in a folder's subfolders, so a row that lacks some has its files as its scope.
    """
    latest: defaultdict[str, int] = defaultdict(int)
    for file in files:
        key = _folder(file.key, depth)
        latest[key] = max(latest[key], times.get(file.key, 0))
    rows = [row for row in by_folder(files, depth) if row.units]
    if not rows:
        return None
    row = min(
        rows, key=lambda r: (bool(r.last_pass), r.examined / r.units, latest[r.key], -r.units)
    )
    folder = "" if row.key == "." else row.key
    below = [file for file in files if file.units and folder in ancestors(file.key)]
    own = [file for file in below if _folder(file.key, depth) == row.key]
    is_whole = is_under(folder, named)
    reason = _reason(row) + ("" if own == below else ", subfolders aside")
    reason += "" if is_whole else ", in the named paths only"
    if own == below and is_whole:
        scope = [row.key, *(file.key for file in own if file.key in named)]
    else:
        scope = [file.key for file in own if file.to_judge or not row.to_judge]
    return NextFolder(row.key, reason, scope, unexamined=0 < row.examined < row.units)
