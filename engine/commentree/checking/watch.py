"""Detects files that change while an audit runs."""

from commentree.corpus import reading
from commentree.corpus.files import File
from commentree.corpus.revision import Revision
from commentree.corpus.scanner import Scanner
from commentree.syntax.languages import detection


def _head(tree: Revision) -> str | None:
    return tree.repository.resolve("HEAD") if tree.repository else None


class ChangeWatch:
    """Watches HEAD and the files of each working tree. A commit cannot change."""

    def __init__(self, scanner: Scanner) -> None:
        on_disk = {tree: paths for tree, paths in scanner.listed().items() if not tree.commit}
        self._heads = {tree: _head(tree) for tree in on_disk}
        self._before = {
            (tree.root, path): reading.signature(f"{tree.root}/{path}")
            for tree, paths in on_disk.items()
            for path in paths
        }
        self._read: set[tuple[str, str]] = set()

    def add(self, file: File) -> File:
        self._read.add((file.revision.root, file.path))
        return file

    def changed(self) -> list[str]:
        """The changed paths that the audit read, or that were source files and are now gone."""
        head_moved = any(_head(tree) != head for tree, head in self._heads.items())
        paths = [
            path
            for (root, path), before in self._before.items()
            if (now := reading.signature(f"{root}/{path}")) != before
            and (
                (root, path) in self._read
                or (now is None and detection.by_name(path.rpartition("/")[2]))
            )
        ]
        return ["HEAD", *paths] if head_moved else paths
