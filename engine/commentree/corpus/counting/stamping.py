"""Takes the status of many files, in groups, and in a large tree on a second processor."""

import marshal
from collections.abc import Iterator
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any

from commentree.corpus import reading
from commentree.corpus.pipeline import ends_group
from commentree.corpus.revision import Revision
from commentree.git import Repository, worktree

if TYPE_CHECKING:
    from concurrent.futures import Future

Group = tuple[str, ...]

FEWEST_FOR_A_WORKER = 5000
_SECONDS = 60
_MARSHAL_VERSION = 2
"""The last in which equal values always give equal bytes."""


def _groups(paths: list[str]) -> Iterator[Group]:
    ends = [end for end, path in enumerate(paths, 1) if ends_group(path)]
    return (tuple(paths[a:b]) for a, b in zip([0, *ends], [*ends, len(paths)], strict=True))


def _stamp(root: str, group: Group) -> bytes:
    return marshal.dumps((group, reading.statuses(root, group)), _MARSHAL_VERSION)


def statuses_in(stamp: bytes) -> dict[str, reading.Status | None]:
    return dict(zip(*marshal.loads(stamp), strict=True))


class Stamper:
    """Makes each group's stamp: the path and the status of each of its files. End with `close`."""

    def __init__(self) -> None:
        self._worker = ExitStack()
        self._disk: Revision | None = None
        self._groups: list[Group] = []
        self._stamps: Future[list[Any]] | None = None

    def begin(self, disk: Revision) -> None:
        """List the first tree, and have its tracked files stamped while that goes on."""
        if not self._disk and (repository := disk.repository):
            self._disk = disk
            disk.working_files = worktree.WorkingFiles(
                repository, meanwhile=lambda: self._submit(repository)
            )

    def _submit(self, repository: Repository) -> None:
        if len(tracked := worktree.tracked(repository)) >= FEWEST_FOR_A_WORKER:
            from commentree.workers.pool import Pool
            from commentree.workers.worker import Task

            self._groups = list(_groups(sorted(tracked)))
            tasks = [Task(_stamp, (repository.root, group), _SECONDS) for group in self._groups]
            self._stamps = self._worker.enter_context(Pool(1)).submit(tasks)

    def stamps(self, disk: Revision, paths: list[str]) -> dict[Group, bytes]:
        """The stamp of each group of the paths, which are in order."""
        groups, ahead = list(_groups(paths)), {}
        if self._stamps and disk is self._disk:
            pairs = zip(self._groups, self._stamps.result(), strict=False)
            ahead = {group: stamp for group, stamp in pairs if isinstance(stamp, bytes)}
        self.close()
        return {group: ahead.get(group) or _stamp(disk.root, group) for group in groups}

    def close(self) -> None:
        self._groups, self._stamps = [], None
        self._worker.close()
