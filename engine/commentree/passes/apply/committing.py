"""The `consolidation:` commit, with the record in either channel."""

import contextlib
import glob
import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Literal

from commentree.corpus.workspace import FOLDER
from commentree.git import changes, commits, history, worktree
from commentree.git.history import Commit
from commentree.passes import record as records
from commentree.passes.commits import mark_of
from commentree.passes.gates import authorization, scope_cross_check
from commentree.passes.gates.verdict import GateFinding, fail, note
from commentree.passes.intake.file import DEFAULT_PATH
from commentree.passes.record import storage
from commentree.passes.state import Pass
from commentree.phrases import plural

Channel = Literal["file", "message"]


def record_path(pass_: Pass) -> str:
    """The file in which the record is committed: its own, or else the usual one."""
    return pass_.stored.path or storage.path_for(pass_.baseline)


def choose_channel(pass_: Pass, asked: Channel | None) -> tuple[Channel, str | None]:
    """Where the record goes, by default where it is, and the reason if `asked` is overruled."""
    carried = storage.in_messages(step.commit for step in pass_.steps)
    if asked == "file" or not (asked or carried):
        return "file", None
    if pass_.at_tip.load(record_path(pass_)) is not None:
        why = "the record is committed as a file already, and stays one"
        return "file", why if asked else None
    if not (pass_.removals or carried):
        return "file", "a pass that removes nothing keeps its record in a file"
    return "message", None


def _carried_files(pass_: Pass) -> list[str]:
    return [record_path(pass_), storage.sibling(pass_.stored, storage.TARGETS)]


def _own_files(pass_: Pass, channel: Channel) -> set[str]:
    """The paths of what the pass stores, and of what `start --resume` deleted for it."""
    workspace, stem = pass_.workspace, storage.sibling(pass_.stored, ".")
    found = glob.glob(f"{glob.escape(stem)}*", root_dir=workspace.root)
    found = [path for path in found if not path.endswith(".lock")]  # Earlier releases left these.
    paths = {record_path(pass_), *(path.replace(os.sep, "/") for path in found)}
    paths -= set(_carried_files(pass_) if channel == "message" else ())
    paths |= {storage.IGNORE_FILE, storage.ATTRIBUTES_FILE} if paths else set()
    stems = tuple(storage.path_for(sha, ".") for sha in pass_.record.former_baselines)
    for path in pass_.repository.tree(pass_.tip, [FOLDER]):
        if path.endswith(storage.WAITING) or path.startswith(stems):
            paths.add(path)
    intake = workspace.inside(pass_.intake_path)
    if intake and pass_.intake_path != os.path.expanduser(DEFAULT_PATH):
        paths |= worktree.WorkingFiles(pass_.repository, [intake]).paths & {intake}
    return paths


def _message(pass_: Pass, channel: Channel, round_: int) -> bytes:
    record, removed = pass_.record, plural(len(pass_.removals), "comment")
    subject = f"remove {removed}" if pass_.removals else "remove nothing"
    if any(step.kind == "consolidation" for step in pass_.steps):
        subject = f"rework, round {round_}" if round_ else "update the record"
    text = (
        f"consolidation: {subject}\n\nJudged {plural(len(record.entries), 'unit')} in "
        f"{plural(len(record.paths), 'file')} at {history.short(pass_.baseline)}.\n"
    )
    if direction := record.extra.get(f"direction_{round_}"):
        text += f"\nDirection: {direction}\n"
    carried = b""
    if channel == "message":
        carried = b"\n" + storage.message_body(record, scope_cross_check.stored_targets(pass_))
    return text.encode(errors="backslashreplace") + carried


def _is_carried(pass_: Pass, by: Iterable[Commit]) -> bool:
    carried = storage.in_messages(by)
    found = records.render(records.inspect(carried[-1].data)[0]) if carried else None
    return found == records.render(pass_.record)


def commit(pass_: Pass, changed: Collection[str], channel: Channel, round_: int) -> str | None:
    """Commit the pass, and nothing else that is staged. Returns None if HEAD has it all."""
    own = _own_files(pass_, channel)
    paths = {*changed, *own.intersection(changes.uncommitted(pass_.repository, pass_.tip, own))}
    paths |= changes.staged(pass_.repository, pass_.tip).keys() & {*own, *pass_.files}
    if not paths and (channel == "file" or _is_carried(pass_, (s.commit for s in pass_.steps))):
        return None
    return commits.commit_only(pass_.repository, sorted(paths), _message(pass_, channel, round_))


def tidy(pass_: Pass, oid: str | None) -> Iterator[GateFinding]:
    """Remove the files that a commit's message now carries."""
    if oid and not _is_carried(pass_, [history.describe(pass_.repository, oid)]):
        remedy = "It is still on disk: run `commentree apply --commit --channel file`."
        yield fail("a hook changed the record in the commit's message", remedy)
        return
    full = pass_.workspace.full
    tracked = pass_.repository.tree(pass_.workspace.head(), [FOLDER])
    with contextlib.suppress(OSError):
        for path in _carried_files(pass_):
            if path.startswith(f"{FOLDER}/") and path not in tracked and os.path.exists(full(path)):
                os.unlink(full(path))
        if not tracked and os.listdir(full(FOLDER)) == [os.path.basename(storage.IGNORE_FILE)]:
            os.unlink(full(storage.IGNORE_FILE))
            os.rmdir(full(FOLDER))


def _altered(pass_: Pass, oid: str, contents: Mapping[str, bytes | None]) -> list[str]:
    committed = changes.committed(pass_.repository, pass_.tip, oid)
    found = []
    for path in sorted(committed.keys() | contents.keys()):
        change = committed.get(path)
        data = pass_.repository.read(change.new.oid) if change and change.new else None
        if path not in contents:
            if not (change and pass_.is_bookkeeping(path, change)):
                found.append(path)
        elif not change or data != contents[path]:
            found.append(path)
    return found


def inspect(pass_: Pass, oid: str, contents: Mapping[str, bytes | None]) -> Iterator[GateFinding]:
    """Check that the commit holds what was proven, since a hook or a filter may change it."""
    if mark_of(written := history.describe(pass_.repository, oid)) != "consolidation":
        remedy = "The gates need `consolidation:` first: exempt it, and run `git commit --amend`."
        yield fail(f"a hook changed the commit's subject to {written.subject!r}", remedy)
    if not (altered := _altered(pass_, oid, contents)):
        return
    commits.refresh_index(pass_.repository, [path for path in altered if path in contents])
    made = Pass(pass_.workspace, pass_.stored, pass_.record, oid, intake=pass_.intake_path)
    faults = [finding for finding in authorization.check(made) if finding.level == "fail"]
    for path in altered:
        message = "the commit does not hold what was proven: a hook or a filter stepped in"
        if faults:
            yield fail(message, f"`git reset {history.short(pass_.tip)}` takes it back.", path)
        else:
            yield note("a hook or a filter changed it in the commit, and the proof holds", path)
    yield from faults
