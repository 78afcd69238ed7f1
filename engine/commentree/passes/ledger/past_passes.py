"""The passes in a history, each by the last version of its record."""

from msgspec import Struct

from commentree.corpus.workspace import FOLDER, Workspace
from commentree.errors import CommentreeError
from commentree.git import history, partial, versions
from commentree.git.history import Commit
from commentree.passes import record as records
from commentree.passes.carrying import add_digests
from commentree.passes.record import Entry, Record, storage
from commentree.passes.record.storage import Stored
from commentree.passes.state import Pass


class PastPass(Struct, frozen=True):
    record: Record
    commit: Commit
    """The commit that last wrote the record."""
    baseline: str | None
    """The baseline commit, or None if a rebase or a squash has lost it."""

    @property
    def before(self) -> str | None:
        return self.baseline or next(iter(self.commit.parents), None)

    @property
    def judged(self) -> list[Entry]:
        return [e for e in self.record.entries if e.disposition and e.fingerprint and e.code_digest]


def _versions(workspace: Workspace, head: str) -> list[tuple[Commit, Stored]]:
    """Each version of each record, newest first. Within a second, a file wins over a message."""
    repository = workspace.repository
    written = versions.written_under(repository, head, FOLDER)
    files = [each for each in written if each.path.endswith(storage.RECORD)]
    partial.fetch(repository, (each.oid for each in files))
    found = [(each.commit, Stored(repository.read(each.oid), each.path)) for each in files]
    found += [
        (commit, Stored(data, f"the message of {history.short(commit.oid)}"))
        for commit in history.saying(repository, head, records.OPENER)
        for data in storage.all_in_message(commit.message)
    ]
    return sorted(found, key=lambda version: -version[0].time)


def in_history(workspace: Workspace, warnings: list[str]) -> list[PastPass]:
    """The passes, oldest first. A later version of a record supersedes the earlier ones."""
    head = workspace.repository.resolve("HEAD")
    if head and history.is_shallow(workspace.repository):
        warnings.append("this clone is shallow, so it may lack records; `git fetch --unshallow`")
    stored_versions = _versions(workspace, head) if head else []
    shas = (stored.baseline_sha.lower() for _, stored in stored_versions)
    oids = history.by_ids(workspace.repository, shas)
    seen: set[tuple[str, str]] = set()
    passes = []
    for commit, stored in stored_versions:
        name, (record, faults) = stored.name, records.inspect(stored.data, finished=False)
        baselines = [record.baseline_sha, *record.former_baselines]
        # Two branches may each make a pass from one baseline, so a scope's files are in the key.
        keys = [(history.short(sha), path) for sha in baselines for path in record.paths]
        superseded = {path for sha, path in seen.intersection(keys[: len(record.paths)])}
        seen.update(keys)
        record.entries = [entry for entry in record.entries if entry.file not in superseded]
        if faults and not superseded:
            warnings.append(f"{name}:{faults[0].line}: {faults[0].cause}, so it may earn no credit")
        baseline = oids.get(record.baseline_sha)
        try:
            if not record.has_digests:
                add_digests(Pass(workspace, stored, record, commit.oid))
        except CommentreeError as error:
            warnings.append(f"{name} has no digests, and earns no credit: {error.cause}")
        if record.entries:
            passes.append(PastPass(record, commit, baseline))
    return passes[::-1]
