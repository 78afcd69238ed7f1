"""Works out the writes that make the working tree hold what git should store."""

from collections.abc import Mapping
from difflib import SequenceMatcher

from commentree.git import changes, worktree
from commentree.git.changes import Change
from commentree.passes.apply.journal import Journal
from commentree.passes.state import Pass
from commentree.proof.editing.writing import Write
from commentree.proof.prover import is_edit


def _with_endings_of(model: bytes, data: bytes) -> bytes:
    """The data, with each line ending as it does in a model that may mix LF and CRLF."""
    if model.count(b"\r\n") == model.count(b"\n"):
        return data.replace(b"\n", b"\r\n")
    old, (*new, last) = model.split(b"\n")[:-1], data.split(b"\n")
    bare, sources = [line.removesuffix(b"\r") for line in old], list[int]()
    for tag, start, end, first, after in SequenceMatcher(None, bare, new).get_opcodes():
        if tag == "equal":
            sources += range(start, end)
        else:
            sources += (_likest(line, bare, range(start, end)) for line in new[first:after])
    ended = (line + old[n][len(bare[n]) :] for line, n in zip(new, sources, strict=True))
    return b"\n".join([*ended, last])


def _likest(line: bytes, lines: list[bytes], among: range) -> int:
    from rapidfuzz.distance import LCSseq

    def likeness(number: int) -> tuple[bool, bool, int]:
        other = lines[number]
        return other == line, other.startswith(line), LCSseq.similarity(line, other)

    return max(among, key=likeness, default=among.start - 1)


class WorkTree:
    def __init__(self, pass_: Pass, journal: Journal, contents: Mapping[str, bytes | None]) -> None:
        self._pass, self._journal, self._contents = pass_, journal, contents
        self._repository = pass_.repository
        attributes = worktree.attributes(self._repository, changes.TRANSFORMS, list(contents))
        self._transformed = {path for (path, _), value in attributes.items() if value != "unset"}
        self._staged = changes.staged(self._repository, pass_.tip)
        self._unsaved = changes.uncommitted(self._repository, pass_.tip, contents)
        self.writes: list[Write] = []
        self.foreign: list[str] = []
        """The files that hold an edit which is not the pass's."""
        for path in contents:
            self._plan(path)

    def _on_disk(self, path: str, data: bytes | None, now: bytes | None) -> bytes | None:
        """The data with the line endings and filters that the checked-out file has."""
        if data is None or now is None:
            return data
        if path in self._transformed:
            return changes.checked_out(self._repository, path, self._repository.store(data))
        converted = changes.as_stored(self._repository, path, now, data) != now
        return _with_endings_of(now, data) if converted else data

    def _is_ours(self, path: str, change: Change | None, now: bytes | None) -> bool:
        if change is None:
            return True
        if (
            change.old
            and change.new
            and (change.old.mode != change.new.mode or not is_edit(change))
        ):
            return False
        if change.new and change.new.oid:
            held = self._on_disk(path, self._repository.read(change.new.oid), now)
        else:
            held = now
        file = self._pass.files.get(path)
        known = (self._contents[path], *([file.data] if file else ()))
        return self._journal.wrote(path, held) or any(
            held == self._on_disk(path, data, now) for data in known
        )

    def _plan(self, path: str) -> None:
        now = self._pass.on_disk.load(path)
        if not all(self._is_ours(path, c.get(path), now) for c in (self._staged, self._unsaved)):
            self.foreign.append(path)
        elif path in self._unsaved or self.differs_from_head(path):
            after = self._on_disk(path, self._contents[path], now)
            if after != now:
                self.writes.append(Write(path, now, after))

    def differs_from_head(self, path: str) -> bool:
        pass_ = self._pass
        if path in pass_.files and (
            pass_.tip == pass_.baseline or path not in pass_.states[0].changes
        ):
            return self._contents[path] != pass_.files[path].data
        return self._contents[path] != pass_.at_tip.load(path)
