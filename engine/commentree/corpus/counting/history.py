"""Chooses the commits of a history: the last of each week or month, or those with a tag."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from itertools import chain, islice, pairwise
from typing import NamedTuple

from commentree.corpus.counting.results import Every
from commentree.corpus.discovery.locating import locate
from commentree.corpus.revision import Revision
from commentree.errors import CommentreeError
from commentree.git import Repository, history
from commentree.phrases import shown


class Milestone(NamedTuple):
    period: tuple[int, int]
    """Grows with time, and lines up the milestones of several repositories."""
    commit: str
    time: int
    tag: str | None = None


def _by_calendar(repository: Repository, tip: str, every: Every) -> Iterator[Milestone]:
    def milestone(commit: str, time: int) -> Milestone:
        day = datetime.fromtimestamp(time, UTC)
        year, week, _ = day.isocalendar()
        return Milestone((year, week) if every == "week" else (day.year, day.month), commit, time)

    line = (milestone(*dated) for dated in history.first_parents(repository, tip))
    yield (last := next(line))
    for own, parent in pairwise(chain(line, [None])):
        # A commit that seems older than its parent had a wrong clock, and would end the line.
        if own and own.period < last.period and not (parent and own.period < parent.period):
            yield (last := own)


def _by_tag(repository: Repository, tip: str) -> Iterator[Milestone]:
    tags, earliest = history.tags(repository), None
    for distance, (commit, time) in enumerate(history.first_parents(repository, tip)):
        if commit in tags:
            earliest = time if earliest is None else min(earliest, time)
            yield Milestone((earliest, -distance), commit, time, tags[commit])


class History:
    """The last `length` periods in which one of the repositories has a milestone."""

    def __init__(self, paths: Sequence[str], rev: str, length: int, every: Every) -> None:
        self._rev, self.length, self._every = rev, length, every
        self._found: dict[str, list[Milestone]] = {}
        for disk in locate(paths, in_commit=True):
            with suppress(CommentreeError):  # The scan asks again, and reports it.
                self._milestones(disk)
        periods = {each.period for found in self._found.values() for each in found}
        self.periods = sorted(periods)[-length:]

    def _milestones(self, disk: Revision) -> list[Milestone]:
        """A repository's last ones, the newest first."""
        if disk.root not in self._found:
            repository = disk.need_git("--history")
            tip = repository.commit(self._rev)
            if self._every == "tag":
                line = _by_tag(repository, tip)
            else:
                line = _by_calendar(repository, tip, self._every)
            if not (found := list(islice(line, self.length))):
                raise CommentreeError(
                    f"no commit on the first-parent line of {self._rev} in {shown(disk.root)} "
                    "has a tag",
                    "Name a release with --rev, run `git fetch --tags`, or count --every month.",
                )
            self._found[disk.root] = found
        disk.need_git().commit_times |= {each.commit: each.time for each in self._found[disk.root]}
        return self._found[disk.root]

    def of(self, disk: Revision) -> dict[int, Milestone]:
        """Where a repository stood at each point since its start, by index, the newest first."""
        found, standing = iter(self._milestones(disk)), {}
        milestone = next(found, None)
        for index, period in reversed(list(enumerate(self.periods))):
            while milestone and milestone.period > period:
                milestone = next(found, None)
            if milestone:
                standing[index] = milestone
        return standing
