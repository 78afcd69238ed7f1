"""A pass's writes.

Before the first, the journal notes a digest of every version to be written, so that a later run,
as after a kill, can tell the pass's own work from a person's.
"""

import contextlib
import os
from collections.abc import Sequence
from hashlib import sha256

import msgspec

from commentree import files
from commentree.corpus.workspace import FOLDER, Workspace
from commentree.proof.editing.writing import Write, Writer


def _digest(path: str, data: bytes | None) -> str:
    return sha256(os.fsencode(path) + (b"" if data is None else b"\0" + data)).hexdigest()


class Journal(Writer):
    """A working tree's journal. It lives in git's own folder until the next pass writes."""

    _DURING = "while the pass was being applied"
    _TO_FINISH = "one more `commentree apply` finishes"

    def __init__(self, workspace: Workspace, baseline: str) -> None:
        super().__init__(workspace)
        self._baseline, self._versions = baseline, set[str]()
        with contextlib.suppress(OSError, msgspec.MsgspecError), open(self._file, "rb") as file:
            noted = msgspec.json.decode(file.read(), type=dict[str, set[str]])
            self._versions = noted.get(baseline, set())

    def wrote(self, path: str, data: bytes | None) -> bool:
        return _digest(path, data) in self._versions

    def _begin(self, writes: Sequence[Write]) -> None:
        self._versions |= {_digest(write.path, write.after) for write in writes}
        files.replace(self._file, msgspec.json.encode({self._baseline: self._versions}))

    def _interrupted(self, done: list[Write]) -> None:
        """Leave the writes, since the commit may have been made. One more run finishes."""

    def _must_sync(self, path: str) -> bool:
        """Sync only the pass's own files: after a power cut, git can give back a source file."""
        return path.startswith(f"{FOLDER}/")

    def _undo(self, write: Write) -> bool:
        """Put the file back, and set aside any edit that something else made to it."""
        now = self._read(write.path)
        if now and now not in (write.before, write.after):
            self._set_aside(write.path, now)
        if now != write.before:
            self._put(Write(write.path, now, write.before))
        return True
