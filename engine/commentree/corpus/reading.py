"""Reads a file's content, on disk or in git, and no more of it than is needed."""

import os
import stat
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from operator import attrgetter
from typing import TYPE_CHECKING

from commentree import git
from commentree.corpus.discovery import exclusions
from commentree.corpus.summary import OnDisk
from commentree.errors import CommentreeError
from commentree.git import partial
from commentree.git.repository import UNSIZED
from commentree.syntax.decoding import is_binary
from commentree.syntax.languages.detection import by_shebang
from commentree.workers.limits import Limits

if TYPE_CHECKING:
    from commentree.corpus.files import File
    from commentree.corpus.revision import Revision

Status = tuple[int, int, int, int]
_STATUS: Callable[[os.stat_result], Status] = attrgetter(
    "st_size", "st_mtime_ns", "st_ctime_ns", "st_ino"
)
_HEAD = 8192
_FINE_TICK_NS, _COARSE_TICK_NS = 20_000_000, 2_000_000_000
_NOT_PLAIN = {stat.S_IFLNK: exclusions.SYMLINK, stat.S_IFDIR: exclusions.NESTED}


def _full(file: "File") -> str:
    return f"{file.revision.root}/{file.path}"


def stamp_of(file: "File", status: Status) -> str:
    size, modified, changed, inode = status
    return f"{file.revision.root}/{file.path}\0{size} {modified} {changed} {inode}"


def statuses(root: str, paths: Sequence[str]) -> list[Status | None]:
    """The status of each file, or None where there is none to be had."""
    full = list(map(f"{root}/".__add__, paths))
    try:
        return list(map(_STATUS, map(os.lstat, full)))
    except OSError:
        return list(map(signature, full))


def signature(full: str) -> Status | None:
    """What changes whenever the file does, or None if there is no such file."""
    try:
        return _STATUS(os.lstat(full))
    except OSError:
        return None


def _may_be_source(file: "File", executable: bool) -> bool:
    return bool(file.implied) or file.named or executable or not file.extension


def find_contents(files: Sequence["File"]) -> None:
    """Note which of the files are in a buffer or in git. This asks git about all at once."""
    by_revision: dict[Revision, list[File]] = defaultdict(list)
    for file in files:
        if not file.unread and file.held is None:
            by_revision[file.revision].append(file)
    stored: dict[git.Repository, list[File]] = defaultdict(list)
    for revision, own in by_revision.items():
        revision.look_up(file.path for file in own if not file.blob)
        for file in own:
            if not file.blob:
                file.held, file.blob = revision.buffers.get(file.path), revision.blob(file.path)
            if file.blob and not file.blob.is_file:
                is_link = file.blob.mode == git.SYMLINK
                file.left_out = exclusions.SYMLINK if is_link else exclusions.NESTED
            elif file.blob and not _may_be_source(file, file.blob.mode == git.EXECUTABLE):
                file.left_out = exclusions.UNKNOWN
            elif not file.blob and not revision.exists(file.path):
                file.left_out = exclusions.MISSING
        if in_git := [file for file in own if file.blob and not file.left_out]:
            stored[revision.need_git()] += in_git
            filtered = revision.filtered([file.path for file in in_git])
            for file in in_git:
                file.is_filtered = file.path in filtered
    for repository, own in stored.items():
        unsized = {file: file.blob for file in own if file.blob and file.blob.size == UNSIZED}
        for file, blob in partial.sized(repository, unsized).items():
            file.blob = blob


def inspect(file: "File", limits: Limits) -> str | None:
    """The file's `stamp`, or None for one that is not to be read, which is then told why."""
    if file.left_out or file.skipped:
        return None
    if file.held is not None:
        file.size, stamp = len(file.held), ""
    elif file.blob:
        file.size, stamp = file.blob.size, "" if file.is_filtered else file.blob.oid
    else:
        try:
            status = os.lstat(_full(file))
        except (FileNotFoundError, NotADirectoryError):
            file.left_out = exclusions.MISSING
            return None
        except OSError as error:
            file.skipped = f"cannot read it: {error.strerror}"
            return None
        if not stat.S_ISREG(status.st_mode):
            file.left_out = _NOT_PLAIN.get(stat.S_IFMT(status.st_mode), exclusions.SPECIAL)
            return None
        if not (file.implied or _may_be_source(file, bool(status.st_mode & stat.S_IXUSR))):
            file.left_out = exclusions.UNKNOWN
            return None
        file.size, stamp = status.st_size, stamp_of(file, _STATUS(status))
    if excess := limits.excess(file.size):
        _settle_oversized(file, excess)
        return None
    file.stamp = stamp
    return stamp


def _settle_oversized(file: "File", excess: str) -> None:
    """Only source code is worth a problem: a video named `.ts` is just left out."""
    try:
        if file.held is not None:
            head = file.held[:_HEAD]
        elif file.blob:
            head = file.revision.need_git().read_start(file.blob.oid, _HEAD)
        else:
            with open(_full(file), "rb") as opened:
                head = opened.read(_HEAD)
    except OSError:
        head = b""
    if is_binary(head):
        file.left_out = exclusions.BINARY
    elif file.implied or by_shebang(head):
        file.skipped = excess
    else:
        file.left_out = exclusions.UNKNOWN


def on_disk(file: "File") -> OnDisk | None:
    """The inspected file for a worker to read, if it lies on disk and all of it is needed."""
    is_plain = file.implied and not file.blob and file.held is None
    return OnDisk(_full(file), file.size) if is_plain else None


def read(file: "File", whole: bool = False) -> bytes | None:
    """An inspected file's content, or only its start if it is in no language and not `whole`.

    Content that the stamp does not vouch for is held. With None, the file has been `skipped`.
    """
    try:
        if file.held is not None:
            return file.held
        if file.blob:
            return file.revision.read_blob(file.path, file.blob, file.is_filtered)
        started, whole = time.time_ns(), whole or bool(file.implied)
        with OnDisk(_full(file), file.size).open() as opened:
            data = b"" if whole else opened.read(_HEAD)
            if whole := whole or bool(by_shebang(data)):
                data += opened.readall()
            status = os.fstat(opened.fileno())
    except OSError as error:
        file.skipped = f"cannot read it: {error.strerror}"
    except CommentreeError as error:
        file.skipped = error.cause
    else:
        # A file written within the clock's last tick could change again and keep its times.
        changed = max(status.st_mtime_ns, status.st_ctime_ns)
        tick = _FINE_TICK_NS if changed % 10**9 else _COARSE_TICK_NS
        if changed + tick >= started or file.stamp != stamp_of(file, _STATUS(status)):
            file.stamp, file.held = "", data if whole else None
        return data
    file.stamp = None
    return None


def read_all(files: Sequence["File"]) -> dict["File", bytes]:
    """What `read` gives for each of a few files of one repository, but those that it skips."""
    found = {}
    if stored := {file: file.stamp for file in files if file.blob and file.stamp}:
        with suppress(CommentreeError):  # Read alone, the file that is to blame will say so.
            contents = files[0].revision.need_git().read_all(list(stored.values()))
            found = dict(zip(stored, contents, strict=True))
    rest = {file: read(file) for file in files if file not in found}
    return found | {file: data for file, data in rest.items() if data is not None}


def read_again(file: "File") -> bytes:
    """The content that a file had when it was inspected."""
    stamp, data = file.stamp, read(file, whole=True)
    status = signature(_full(file)) if stamp and not file.blob else None
    if data is None or (stamp and not file.blob and stamp != (status and stamp_of(file, status))):
        raise CommentreeError(f"{file.path} changed during the run", "Run it again.")
    return data
