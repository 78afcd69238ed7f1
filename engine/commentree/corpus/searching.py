"""Searches a revision: git takes the files that it can see, and the others are read here."""

import os
from collections.abc import Collection, Iterator, Sequence
from fnmatch import translate

from commentree.corpus.revision import Revision
from commentree.git import partial
from commentree.git.grep import Grep
from commentree.regexes import compiled
from commentree.workers.limits import Limits

_HEAD = 8000
"""A NUL among so many bytes makes git take a file for binary."""


class Search:
    """The files of a revision that match `globs`, or those of them `among` some paths.

    A file over the size limit is not opened.
    """

    def __init__(
        self, revision: Revision, globs: Sequence[str] = (), among: Collection[str] | None = None
    ) -> None:
        self._revision, self._limits = revision, Limits()
        self._greps: list[tuple[Grep, Collection[str]]] = []
        """Each search by git, with the files for which it is right."""
        if among is not None or revision.repository is None:
            self._others = _matching(revision.paths() if among is None else among, globs)
            return
        repository, is_disk = revision.repository, revision.kind == "disk"
        blobs = {p: revision.all_blobs[p] for p in _matching(revision.all_blobs, globs)}
        blobs = partial.sized(repository, {p: blob for p, blob in blobs.items() if blob.is_file})
        unseen = revision.filtered(list(blobs)).union(revision.buffers)
        if blobs:
            big = [path for path, blob in blobs.items() if self._limits.excess(blob.size)]
            grep = Grep(
                repository, revision.commit, not revision.commit, revision.index, globs, big
            )
            self._greps.append((grep, blobs.keys() - unseen))
        if is_disk:
            files = revision.working_files
            unseen.update(files.untracked, files.unwatched - files.absent)
            tracked = _matching(files.paths, globs) - unseen - files.absent
            big = [path for path in tracked if self._is_too_big(path)]
            self._greps += [(Grep(repository, only=globs, without=big), tracked)] if tracked else []
        self._others = _matching(unseen, globs)

    def _is_too_big(self, path: str) -> bool:
        try:
            return bool(self._limits.excess(os.lstat(f"{self._revision.root}/{path}").st_size))
        except OSError:
            return False

    def _contents(self) -> Iterator[tuple[str, bytes]]:
        revision, paths = self._revision, sorted(self._others - self._revision.ignored_buffers)
        if revision.kind == "disk":
            paths = [path for path in paths if not os.path.islink(f"{revision.root}/{path}")]
        return revision.contents(paths)

    def holding(self, words: Sequence[bytes]) -> set[str]:
        found = {path for grep, seen in self._greps for path in grep.holding(words) if path in seen}
        return found | {path for path, data in self._contents() if any(w in data for w in words)}

    def lines(self, pattern: str) -> list[tuple[str, str]]:
        rows = [
            (p, line) for grep, seen in self._greps for p, line in grep.lines(pattern) if p in seen
        ]
        for path, data in self._contents():
            matches = compiled(pattern.encode()).search
            if b"\0" not in data[:_HEAD] and matches(data):
                rows += [(path, line) for line in data.split(b"\n") if matches(line)]
        return [(path, line.decode(errors="replace")) for path, line in rows]


def _matching(paths: Collection[str], globs: Sequence[str]) -> set[str]:
    if not globs:
        return set(paths)
    wanted = [translate(glob) for glob in globs if not glob.startswith(":!")]
    unwanted = [translate(glob[2:]) for glob in globs if glob.startswith(":!")]
    pattern = "".join(f"(?!{each})" for each in unwanted) + f"(?:{'|'.join(wanted)})"
    return set(filter(compiled(pattern).match, paths))
