"""Compares the defaults that fields document with the tables of defaults, in any file."""

import posixpath
from collections.abc import Iterator

from commentree.checking.detector import Mark, Notes
from commentree.checking.lanes.stale_value import literals
from commentree.checking.lanes.stale_value.notes import StatedDefault, TableEntry, wrong_default
from commentree.corpus.discovery.supporting import is_supporting
from commentree.unit.model import Unit


def _tabled(notes: Notes) -> list[tuple[str, TableEntry]]:
    config, entries = notes.run.after.config, notes.on_files(TableEntry)
    return [(path, entry) for path, entry in entries if not is_supporting(path, config)]


def _facts(notes: Notes) -> set[tuple[str, str, str]]:
    """Each key, with a file that gives it a value and that value."""
    stated = {(each.key, unit.path, each.value) for unit, each in notes.on_units(StatedDefault)}
    return stated | {(entry.key, path, entry.value) for path, entry in _tabled(notes)}


def _serves(path: str, entry: TableEntry, unit: Unit, stated: StatedDefault) -> bool:
    """Whether a table is for the field's type. Two with no telling name must be neighbours."""
    topic, other = set(stated.topic), set(entry.topic)
    if posixpath.splitext(path)[1][:3] != posixpath.splitext(unit.path)[1][:3]:
        return False
    if topic or other:
        return topic == other or (bool(topic) and topic < other and path == unit.path)
    return posixpath.dirname(path) == posixpath.dirname(unit.path)


def contradicted(notes: Notes, earlier: Notes | None) -> Iterator[tuple[Unit, Mark]]:
    """A mark on each documented default that its tables all contradict.

    Given the `earlier` notes on the changed files, only what the change brought about counts.
    """
    documented = notes.on_units(StatedDefault)
    fresh = _facts(notes) - _facts(earlier) if earlier else None
    keys = {each.key for _, each in documented} if fresh is None else {key for key, *_ in fresh}
    others = notes.elsewhere(notes.run.after.holding([key.encode() for key in keys]))
    tabled: dict[str, list[tuple[str, TableEntry]]] = {}
    for path, entry in _tabled(notes) + _tabled(others):
        tabled.setdefault(entry.key, []).append((path, entry))
    for unit, stated in documented + (others.on_units(StatedDefault) if fresh else []):
        serving = [(p, e) for p, e in tabled.get(stated.key, ()) if _serves(p, e, unit, stated)]
        serving = [(path, entry) for path, entry in serving if path == unit.path] or serving
        if serving and all(literals.contradicts(stated.value, entry.value) for _, entry in serving):
            path, entry = serving[0]
            involved = {(stated.key, unit.path, stated.value), (entry.key, path, entry.value)}
            if fresh is None or involved & fresh:
                yield (
                    unit,
                    wrong_default(stated.index, entry.key, stated.value, entry.value, False, path),
                )
