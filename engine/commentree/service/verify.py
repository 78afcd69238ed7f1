"""`verify`: the proof for every file of a change, with no record."""

from collections import Counter
from collections.abc import Callable, Sequence

from msgspec import Struct, structs

from commentree.corpus.discovery.listing import excluder
from commentree.corpus.paths import inside, is_under
from commentree.corpus.revision import Revision
from commentree.corpus.workspace import FOLDER as FOLDER
from commentree.corpus.workspace import TARGETS_SUFFIX, Workspace
from commentree.errors import CommentreeError
from commentree.git import SUBMODULE, SYMLINK, changes, history, ranges, staging
from commentree.git.changes import Change, Changes
from commentree.proof.prover import Edit, Prover
from commentree.proof.result import Comparison, FaultKind, unproven
from commentree.syntax.languages import detection


class ProofProblem(Struct, frozen=True):
    kind: FaultKind
    message: str
    old_line: int | None
    new_line: int | None
    remedy: str


class Advisory(Struct, frozen=True):
    """A guarded unit that was removed, or whose guarded part was changed."""

    unit: str
    old_line: int
    message: str
    remedy: str


class VerifiedFile(Struct, frozen=True):
    path: str
    ok: bool
    comments: dict[str, int]
    """How many comments were removed, added, reworded and reflowed."""
    problems: list[ProofProblem]
    advisories: list[Advisory] = []


class Verification(Struct, frozen=True):
    ok: bool
    root: str
    old: str
    new: str
    """A commit, `index` or `working tree`."""
    files: list[VerifiedFile]
    left_out: list[str]
    """The files that a pass keeps for itself, which are no part of the program."""
    warnings: tuple[str, ...]
    excluded: list[str] = []
    """The changed files that the paths and patterns leave out, of which nothing is proven."""


def verify(
    old: str | None = None,
    new: str | None = None,
    staged: bool = False,
    folder: str = ".",
    strict: bool = False,
    since: str | None = None,
    paths: Sequence[str] = (),
    exclude: Sequence[str] = (),
) -> Verification:
    """Prove that a change touches only unprotected comments and layout.

    The config is the old version's, so a change cannot lift its own protection. With `strict`,
    an advisory fails its file. `old` may be `A...B`, or give way to `since`: either begins at a
    merge base. Only the files under `paths` count, less those that match `exclude`.
    """
    with Workspace(folder) as workspace:
        if staged and old and "..." in old:
            raise CommentreeError(f"{old} names both ends", "Use --since with --staged.")
        start, new = ranges.ends(workspace.repository, old, new, since)
        is_excluded = excluder(tuple(exclude), workspace.root, folder)
        result = _verify(workspace, start, new, staged, strict, paths, is_excluded)
        if old and start == old and (hint := _moved_on(workspace, result, old, new)):
            return structs.replace(result, warnings=(*result.warnings, hint))
        return result


def _moved_on(workspace: Workspace, result: Verification, old: str, new: str | None) -> str | None:
    """A warning if files fail that the old side has changed since the two parted."""
    repository, failed = workspace.repository, {f.path for f in result.files if not f.ok}
    tip = result.new if new else workspace.head()
    base = history.common_ancestor(repository, [result.old, tip]) if failed else None
    if not base or not (theirs := failed & changes.changed_paths(repository, base, result.old)):
        return None
    asked = f"{old}...{new}" if new else f"--since {old}"
    return (
        f"{old} has moved on, and itself changed {len(theirs):,} of the files that fail; "
        f"`commentree verify {asked}` leaves its changes out"
    )


def _verify(
    workspace: Workspace,
    old: str | None,
    new: str | None,
    staged: bool,
    strict: bool,
    paths: Sequence[str],
    is_excluded: Callable[[str], bool],
) -> Verification:
    repository = workspace.repository
    old = workspace.head() if old is None else repository.commit(old)
    if tip := None if new is None else repository.commit(new):
        new = tip
        changed = changes.committed(repository, old, new)
    elif staged:
        new, changed = "index", changes.staged(repository, old, staging.hook_index())
    else:
        new, changed = "working tree", changes.uncommitted(repository, old)
    before = workspace.at(old)
    left_out = sorted(filter(_is_bookkeeping, changed))
    wanted = {_known_path(workspace, typed, before, changed) for typed in paths} or {""}
    changed = {path: change for path, change in changed.items() if not _is_bookkeeping(path)}
    excluded = {path for path in changed if is_excluded(path) or not is_under(path, wanted)}
    changed = {path: change for path, change in changed.items() if path not in excluded}
    edits, comparisons = _compare_all(workspace, before, changed)
    files = [_summary(path, comparisons[path]) for path in sorted(comparisons)]
    if any(f.comments[fate] for f in files for fate in ("removed", "reworded", "reflowed")):
        advised = _advisories(workspace, edits, comparisons, before, tip)
        files = [
            structs.replace(f, advisories=advised[f.path], ok=f.ok and not strict)
            if f.path in advised
            else f
            for f in files
        ]
    ok = all(file.ok for file in files)
    warnings = before.config.warnings
    return Verification(ok, workspace.root, old, new, files, left_out, warnings, sorted(excluded))


def _known_path(workspace: Workspace, typed: str, before: Revision, changed: Changes) -> str:
    """A path from the root. A mistyped one must not pass for one that did not change."""
    path = inside(typed, workspace.full(workspace.folder), workspace.root)
    if before.has(path) or any(is_under(each, {path}) for each in changed):
        return path
    raise CommentreeError(f"{typed} is in neither version", "Check the path.")


def _is_bookkeeping(path: str) -> bool:
    folder, _, name = path.rpartition("/")
    return folder == FOLDER and (name.endswith(TARGETS_SUFFIX) or not detection.by_name(name))


def _compare_all(
    workspace: Workspace, before: Revision, changed: Changes
) -> tuple[dict[str, Edit], dict[str, Comparison]]:
    repository = workspace.repository
    files = {file.path: file for file in workspace.reader.listed(before, changed, every_kind=True)}
    comparisons, edits = {}, {}
    for path, change in changed.items():
        if obstacle := _obstacle(change):
            comparisons[path] = unproven(obstacle)
            continue
        assert change.old
        old, new = repository.read(change.old.oid), changes.content(repository, path, change)
        if old != new:
            name, extension = files[path].implied, files[path].extension
            known = (
                detection.by_content(name, extension, old) if name else detection.by_shebang(old)
            )
            edits[path] = Edit(old, new, known)
    prover = Prover(workspace, before.config.protecting, frees_prose=True)
    return edits, comparisons | prover.compare(edits)


def _advisories(
    workspace: Workspace,
    edits: dict[str, Edit],
    comparisons: dict[str, Comparison],
    before: Revision,
    tip: str | None,
) -> dict[str, list[Advisory]]:
    from commentree.proof.comments.guarded_changes import guarded_changes

    found = guarded_changes(workspace, edits, comparisons, before)
    excused = _unguarded(workspace, before.name, tip) if found else set()
    advised: dict[str, list[Advisory]] = {}
    for unit, is_removed, reason in found:
        if (unit.path, unit.fingerprint) not in excused:
            did = "removed" if is_removed else "changed"
            message = f"a comment was {did} that a program may read: {reason}"
            remedy = "See that none does, or put it back as it was"
            advised.setdefault(unit.path, []).append(
                Advisory(unit.id, unit.start_line, message, remedy)
            )
    return advised


def _unguarded(workspace: Workspace, old: str, new: str | None) -> set[tuple[str, str]]:
    """The path and fingerprint of each unit that a pass within the change unguards."""
    from commentree.passes import record as records
    from commentree.passes.record import storage

    earlier = {stored.data for stored in storage.in_files(workspace, old)}
    commits = history.between(workspace.repository, old, new or workspace.head())
    return {
        (entry.file, entry.fingerprint)
        for stored in storage.in_files(workspace, new) + storage.in_messages(commits)
        if stored.data not in earlier
        for entry in records.inspect(stored.data)[0].entries
        if entry.unguard and entry.fingerprint
    }


def _obstacle(change: Change) -> str | None:
    if change.old is None:
        return "the file is new"
    if change.new is None:
        return "the file was deleted or renamed"
    if change.old.mode != change.new.mode:
        return f"the file's mode changed from {change.old.mode} to {change.new.mode}"
    return {SYMLINK: "it is a symbolic link", SUBMODULE: "it is a submodule"}.get(change.old.mode)


def _summary(path: str, comparison: Comparison) -> VerifiedFile:
    fates: Counter[str] = Counter(outcome.fate for outcome in comparison.outcomes)
    fates["added"] = len(comparison.added)
    counts = {fate: fates[fate] for fate in ("removed", "added", "reworded", "reflowed")}
    problems = [
        ProofProblem(f.kind, f.reason, f.line, f.new_line, f.remedy) for f in comparison.faults
    ]
    return VerifiedFile(path, comparison.proven, counts, problems)
