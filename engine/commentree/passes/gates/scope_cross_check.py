"""Checks that the record's scope is the target set, or is narrower for a stated reason."""

from collections.abc import Iterator

from commentree import __version__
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
_NARROW = f"Add it to the scope, or give a narrowing_reason: `{'` or `'.join(NARROWING_REASONS)}`."


@gate(_NAME)
def check(record: Record, listed: Listed) -> Iterator[GateFinding]:
    faults = list(_disagreements(record, listed))
    if listed.selection:
        noun, lacking = "unit", listed.starts - {(e.file, e.start) for e in record.entries}
        whole = f"the {plural(len(listed.starts), noun)} {listed.selection.description}"
    else:
        covered = {item.path for item in record.scope if item.lines is None}
        noun, lacking = "file", frozenset((path, 0) for path in listed.paths - covered)
        whole = f"the target set of {plural(len(listed.paths), noun)}"
    for path, line in () if record.narrowing_reason else sorted(lacking):
        message = f"the scope is narrower than {whole}, with no reason"
        faults.append(fail(message, _NARROW, path, line or None))
    if faults:
        yield from faults
    elif record.floor == SELF_REPORT:
        yield OWN_CHOICE
    elif not listed.floor:
        message = "the list of files does not say how it was made"
        yield advise(message, "Make it with `commentree target-set`.")
    elif lacking:
        yield ok(f"the scope narrows {plural(len(lacking), noun)}: {record.narrowing_reason}")
    else:
        yield ok(f"the scope matches {whole}")


def _disagreements(record: Record, listed: Listed) -> Iterator[GateFinding]:
    """What the record has that the target set has not."""
    if listed.floor not in (None, record.floor):
        yield fail(
            f"the floors disagree: the record says {record.floor}, the target set {listed.floor}",
            "Copy the floor from the target set.",
        )
    for path in sorted(set(record.paths) - listed.paths):
        message = "the scope is broader than the target set, which lacks this file"
        yield fail(message, "Take it out of the scope.", path)
    if listed.selection != selection.of_header(record.extra):
        yield fail("the record and the target set disagree on the selection", _START_AGAIN)
    elif listed.selection:
        message = f"this unit is not among those {listed.selection.description}"
        for place in sorted({(e.file, e.start) for e in record.entries} - listed.starts):
            yield fail(message, _START_AGAIN, *place)


def stored_targets(pass_: Pass) -> bytes | None:
    if pass_.target_set:
        return storage.from_file(pass_.workspace, pass_.target_set).data
    if pass_.stored.carrier and (carried := storage.targets_in_message(pass_.stored.carrier)):
        return carried
    path = storage.sibling(pass_.stored, storage.TARGETS)
    committed = pass_.at_tip.load(path)
    return pass_.on_disk.load(path) if committed is None and pass_.is_live else committed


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
        yield from _against_rebuilt(pass_, None, listed)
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
    for finding in _against_rebuilt(pass_, base, listed):
        recomputed = f"{finding.message}, recomputed since {history.short(base)}"
        yield ok(recomputed) if finding.level == "ok" else finding


def _against_rebuilt(
    pass_: Pass, since: str | None, listed: Listed | None
) -> Iterator[GateFinding]:
    """Check the scope against a list of files that is made again."""
    built = targets.build(pass_.workspace, pass_.config, pass_.rule, pass_.baseline, since=since)
    scope, author = set(pass_.record.paths), pass_.author
    # Whether a file had a language, or was generated, is for the program that made the list to say.
    new = {path for path, file in built.files.items() if not author.lists(file)} - scope
    dropped = pass_.parsed(scope & built.left_out.keys()).values()
    lost = {f.path for f in dropped if built.left_out[f.path] == exclusions.UNKNOWN and f.language}
    paths = frozenset(built.files.keys() - new | lost)
    yield from check(pass_.record, Listed((listed and listed.floor) or built.floor, paths))
    for path in sorted(new & pass_.record.languages.keys()):
        message = "the record says that this file was in no known language, but it is in one now"
        yield missing(message, "Judge it in a later pass.", path)
