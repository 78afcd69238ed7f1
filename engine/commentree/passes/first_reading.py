"""Keeps a pass of the first release valid, now that more files are read, or read in layers.

A record says `reading: 2` if that matters to one of its files. Without that key, each file is read
as the first release read it, unless the record's entries show that its author saw more.
"""

import posixpath
from collections.abc import Iterable

from commentree.config.governing import Config
from commentree.corpus.discovery.listing import implied_language
from commentree.corpus.files import File
from commentree.corpus.workspace import Workspace
from commentree.passes.pairing import pair
from commentree.passes.record import Entry, Record
from commentree.passes.targets import TargetSet
from commentree.syntax.languages import released
from commentree.unit.rules import Rule

CURRENT = "2"
_CORRECTED = ("tcl", "perl", "fortran", "fortran77", "sql")
"""The languages in which the first release took some code for a comment."""


def _changed(files: Iterable[File], config: Config) -> dict[str, str | None]:
    """The former language of each file that has another today."""
    former = {}
    for file in files:
        name, _ = named = implied_language(config.of(file.path), file.path)
        if name and named != implied_language(Config(), file.path):
            then: str | None = released.as_released(name, file.data)
        else:
            then = released.language_of(posixpath.basename(file.path), file.data)
        if then != file.language:
            former[file.path] = then
    return former


def reading_for(files: Iterable[File]) -> str:
    """The value of `reading` in a new record of these files."""
    return CURRENT if _changed(files, Config()) else ""


def as_recorded(
    workspace: Workspace, record: Record, files: dict[str, File], config: Config, rule: Rule
) -> dict[str, File]:
    """The files as the record's author read them."""
    if record.reading:
        return files
    known = {path: name for path, name in _changed(files.values(), config).items() if name}
    then = workspace.reader.read_as(
        [(files[p], n) for p, n in known.items() if files[p].data], rule
    )
    strays: dict[str, int] = dict.fromkeys(then, 0)
    entries = [entry for entry in record.entries if entry.file in then]
    for weight, reading in ((1, then), (-1, files)):
        for entry in pair(entries, [unit for path in then for unit in reading[path].units]).strays:
            strays[entry.file] += weight
    return files | {path: file for path, file in then.items() if strays[path] <= 0}


def floor_as_recorded(
    workspace: Workspace, record: Record, found: TargetSet, config: Config
) -> frozenset[str]:
    """The paths of today's floor, as the record's author would have found them."""
    if record.reading:
        return frozenset(found.files)
    dropped = found.left_out.keys() & record.paths
    unread = workspace.reader.whole(
        workspace.at(found.observed, config), dropped, found.rule
    ).values()
    new = {path for path, name in _changed(found.files.values(), config).items() if not name}
    lost = {path for path, name in _changed([f for f in unread if f.data], config).items() if name}
    return frozenset(found.files.keys() - new.difference(record.paths) | lost)


def may_be_misread(record: Record, entry: Entry, file: File) -> bool:
    """Whether an entry for no unit may be for such code, which the pass has left alone."""
    is_kept = bool(entry.id) and not entry.goes
    return not record.reading and is_kept and file.language in _CORRECTED
