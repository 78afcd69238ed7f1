"""Checks that the record's scope is the target set, or is narrower for a stated reason."""

from collections.abc import Iterator

from commentree import __version__
from commentree.config.config_file import disk_reader
from commentree.corpus.discovery import exclusions
from commentree.git import history
from commentree.passes import selection, targets
from commentree.passes.gates.verdict import (
    OWN_CHOICE,
    GateFinding,
    advise,
    fail,
    fails,
    gate,
    missing,
    ok,
)
from commentree.passes.record import NARROWING_REASONS, Record, storage
from commentree.passes.state import Pass
from commentree.passes.targets import GIT, GRAPH, SELF_REPORT, Listed
from commentree.phrases import plural

_NAME = "scope-cross-check"
_START_AGAIN = "Begin again with `commentree start`; the selection decides what a pass may judge."
_NARROW = "Add it to the scope, or give a narrowing_reason: `{}` or `{}`.".format(
    *NARROWING_REASONS
)


@gate(_NAME)
def check(record: Record, listed: Listed) -> Iterator[GateFinding]:
    if listed.floor not in (None, record.floor):
        yield fail(
            f"the floors disagree: the record says {record.floor}, the target set {listed.floor}",
            "Copy the floor from the target set.",
        )
    for path in sorted(set(record.paths) - listed.paths):
        message = "the scope is broader than the target set, which lacks this file"
        yield fail(message, "Take it out of the scope.", path)
    if listed.selection or selection.KEY in record.extra:
        yield from _of_selection(record, listed)
        return
    narrowed = sorted(listed.paths - {item.path for item in record.scope if item.lines is None})
    for path in () if record.narrowing_reason else narrowed:
        yield fail("the scope is narrower than the target set, with no reason", _NARROW, path)
    match = f"the scope matches the target set of {plural(len(listed.paths), 'file')}"
    if narrowed:
        match = f"the scope narrows {plural(len(narrowed), 'file')}: {record.narrowing_reason}"
    if record.floor != SELF_REPORT and listed.floor:
        yield ok(match)
    elif record.floor != SELF_REPORT:
        message = "the list of files does not say how it was made"
        yield advise(message, "Make it with `commentree target-set`.")
    elif set(record.paths) <= listed.paths and (record.narrowing_reason or not narrowed):
        yield OWN_CHOICE


def _of_selection(record: Record, listed: Listed) -> Iterator[GateFinding]:
    """Compare the record's entries with the selected units."""
    if not listed.selection or listed.selection != selection.of_header(record.extra):
        yield fail("the record and the target set disagree on the selection", _START_AGAIN)
        return
    which, judged = listed.selection.description, {(e.file, e.start) for e in record.entries}
    for place in sorted(judged - listed.starts):
        yield fail(f"this unit is not among those {which}", _START_AGAIN, *place)
    lacking = sorted(listed.starts - judged)
    for place in () if record.narrowing_reason else lacking:
        yield fail(f"the record lacks this unit, one of those {which}", _NARROW, *place)
    match = f"the scope matches the {plural(len(listed.starts), 'unit')} {which}"
    if lacking:
        match = f"the scope leaves out {plural(len(lacking), 'unit')} {which}"
        match += f": {record.narrowing_reason}"
    if record.floor == SELF_REPORT:
        yield OWN_CHOICE
    yield ok(match)


def stored_targets(pass_: Pass) -> bytes | None:
    if pass_.target_set:
        return storage.from_file(pass_.workspace, pass_.target_set).data
    if pass_.stored.carrier and (carried := storage.targets_in_message(pass_.stored.carrier)):
        return carried
    path = storage.sibling(pass_.stored, storage.TARGETS)
    committed = pass_.repository.read_path(pass_.tip, path)
    on_disk = committed is None and pass_.is_live
    return disk_reader(pass_.workspace.root)(path) if on_disk else committed


@gate(_NAME)
def against_floor(pass_: Pass, run_graph: bool) -> Iterator[GateFinding]:
    """Check the scope against a recomputed floor if possible, and else the stored set."""
    record, data = pass_.record, stored_targets(pass_)
    listed = None if data is None else targets.parse(data)
    since = record.floor_since or (listed.since if listed else None)
    if selected := pass_.selected():
        yield from _against_selection(record, selected.as_listed(), listed)
    elif record.floor == GIT and since:
        yield from _against_git(pass_, since, listed)
    elif record.floor == GRAPH and run_graph:
        yield from check(record, _recomputed(pass_, None, listed))
    elif listed:
        yield from check(record, listed)
        if record.floor == GIT:
            message = "the list of files cannot be checked, since its first commit is not given"
            yield advise(message, "Add that commit to the record as floor_since.")
    elif record.floor == SELF_REPORT:
        yield OWN_CHOICE
    else:
        yield fail(
            f"there is no target set for the {record.floor} floor",
            f"Give --target-set, or commit {storage.sibling(pass_.stored, storage.TARGETS)}.",
        )


def _against_selection(record: Record, today: Listed, stored: Listed | None) -> list[GateFinding]:
    """Check the selection as it is today, unless another version's lanes made it."""
    findings = check(record, today)
    by_other_lanes = today.selection and today.selection.lanes and record.version != __version__
    if not (by_other_lanes and fails(findings)):
        return findings
    message = "another version's audit chose the units of this pass, and this one finds others"
    advisory = missing(message, "Check when you review that none was left out.")
    return [*(check(record, stored) if stored else ()), advisory]


def _against_git(pass_: Pass, since: str, listed: Listed | None) -> Iterator[GateFinding]:
    if (base := pass_.repository.resolve(since)) is None:
        message = f"floor_since {since!r} names no commit"
        yield fail(message, "Correct it; a shallow clone needs `git fetch --unshallow`.")
        return
    for finding in check(pass_.record, _recomputed(pass_, base, listed)):
        recomputed = f"{finding.message}, recomputed since {history.short(base)}"
        yield ok(recomputed) if finding.level == "ok" else finding


def _recomputed(pass_: Pass, since: str | None, listed: Listed | None) -> Listed:
    built = targets.build(pass_.workspace, pass_.config, pass_.rule, pass_.baseline, since=since)
    scope, author = set(pass_.record.paths), pass_.author
    # Whether a file had a language, or was generated, is for the program that made the list to say.
    new = {path for path, file in built.files.items() if not author.lists(file)} - scope
    dropped = pass_.parsed(scope & built.left_out.keys()).values()
    lost = {f.path for f in dropped if built.left_out[f.path] == exclusions.UNKNOWN and f.language}
    return Listed(
        (listed and listed.floor) or built.floor, frozenset(built.files.keys() - new | lost)
    )
