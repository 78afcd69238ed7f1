"""Compares the defaults that fields document with the tables of defaults, in any file."""

import posixpath
from collections.abc import Iterator

from msgspec import msgpack

from commentree.checking import examining
from commentree.checking.detector import Mark, Survey
from commentree.checking.lanes.dead_reference.reference_filter import is_test
from commentree.checking.lanes.stale_value import literals
from commentree.checking.lanes.stale_value.marks import STATES_DEFAULT, TableEntry
from commentree.unit.model import Unit


def _documented(survey: Survey) -> list[tuple[Unit, Mark]]:
    return [each for each in survey.marked if each[1].message == STATES_DEFAULT]


def _tabled(survey: Survey) -> Iterator[tuple[str, TableEntry]]:
    for path, index in survey.indexes.items():
        if index and not is_test(path):
            yield from ((path, entry) for entry in msgpack.decode(index, type=list[TableEntry]))


def _facts(survey: Survey) -> set[tuple[str, str, str]]:
    """Each key, with a file that gives it a value and that value."""
    stated = {(m.claim, unit.path, str(m.details["stated"])) for unit, m in _documented(survey)}
    return stated | {(entry.key, path, entry.value) for path, entry in _tabled(survey)}


def _serves(path: str, entry: TableEntry, unit: Unit, mark: Mark) -> bool:
    """Whether a table is for the field's type. Two with no telling name must be neighbours."""
    topic, other = set(str(mark.details["topic"]).split()), set(entry.topic)
    if posixpath.splitext(path)[1][:3] != posixpath.splitext(unit.path)[1][:3]:
        return False
    if topic or other:
        return topic == other or (bool(topic) and topic < other and path == unit.path)
    return posixpath.dirname(path) == posixpath.dirname(unit.path)


def contradicted(
    survey: Survey, earlier: Survey | None
) -> Iterator[tuple[Unit, Mark, str, TableEntry]]:
    """Each documented default that its tables all contradict, with one of them and its path.

    Given an `earlier` survey of the changed files, only what the change brought about counts.
    """
    fresh = _facts(survey) - _facts(earlier) if earlier else None
    keys = {m.claim for _, m in _documented(survey)} if fresh is None else {f[0] for f in fresh}
    if not keys:
        return
    inspector, own = survey.inspector, {unit.path for unit, _ in survey.marked}
    holders = inspector.holding([key.encode() for key in keys])
    unread = [entry for entry in holders if entry.path not in survey.indexes]
    others = examining.survey_of(examining.run_again(survey, unread), survey)
    if fresh:
        own |= {
            entry.path for entry in inspector.in_reach({*survey.indexes, *others.indexes} - own)
        }
    tabled: dict[str, list[tuple[str, TableEntry]]] = {}
    for path, entry in [*_tabled(survey), *_tabled(others)]:
        tabled.setdefault(entry.key, []).append((path, entry))
    for unit, mark in _documented(survey) + _documented(others):
        stated = str(mark.details["stated"])
        serving = [each for each in tabled.get(mark.claim, ()) if _serves(*each, unit, mark)]
        serving = [each for each in serving if each[0] == unit.path] or serving
        if serving and all(literals.contradicts(stated, entry.value) for _, entry in serving):
            path, entry = serving[0]
            involved = {(mark.claim, unit.path, stated), (entry.key, path, entry.value)}
            if unit.path in own and (fresh is None or involved & fresh):
                yield unit, mark, path, entry
