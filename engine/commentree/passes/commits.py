"""The commits of a pass, and what kind each one is."""

import posixpath
from collections.abc import Collection, Sequence
from typing import Literal, Self

from msgspec import Struct

from commentree.corpus.workspace import FOLDER, Workspace
from commentree.git import changes, history
from commentree.git.changes import Change, Changes
from commentree.git.history import Commit
from commentree.passes import prose, script
from commentree.passes import record as records
from commentree.passes.intake import file as intakes
from commentree.passes.record import storage
from commentree.passes.record.storage import Stored
from commentree.passes.settings import WORKING_TREE, Settings, effective
from commentree.syntax.languages import detection

Kind = Literal["consolidation", "mechanical", "outputs", "functional", "merge"]
MARKED: tuple[Kind, ...] = ("consolidation", "mechanical")

_MOST_FOREIGN = 20


class Step(Struct, frozen=True):
    commit: Commit
    kind: Kind
    changes: Changes
    """The changes from its parent. Empty for a merge or a root commit."""

    @property
    def belongs(self) -> bool:
        """Whether the commit may be part of a pass."""
        return self.kind not in ("functional", "merge")

    @property
    def is_separator(self) -> bool:
        """Whether it is empty and unmarked, which parts a pass from what follows."""
        return self.kind == "outputs" and not self.changes


class TreeState(Struct, frozen=True):
    """A commit, the index or the working tree, as its differences from an earlier commit."""

    name: str
    changes: Changes

    def then(self, name: str, later: Changes) -> "TreeState":
        merged = dict(self.changes)
        for path, change in later.items():
            merged[path] = Change(merged.get(path, change).old, change.new)
        return TreeState(name, {path: c for path, c in merged.items() if c.old != c.new})


def mark_of(commit: Commit) -> Kind | None:
    """The kind that a commit's subject claims."""
    return next((kind for kind in MARKED if commit.subject.lower().startswith(f"{kind}:")), None)


class Outputs:
    """Tells the files that a pass writes for itself from those of the project."""

    def __init__(
        self,
        workspace: Workspace,
        settings: Settings,
        intake: str | None = None,
        named: Collection[str | None] = (),
        scope: Collection[str] = (),
    ) -> None:
        """`named` has the paths of the record and the target set, unless `scope` has them too."""
        self.workspace, self.settings, self._repository = workspace, settings, workspace.repository
        self.intake = workspace.inside(intakes.path_for(workspace, settings.config, intake))
        """The intake's path from the root, or None if it lies outside the repository."""
        self._named = {*named, self.intake}.difference(scope)
        self._adr_prefix = "" if settings.adr_dir == "." else f"{settings.adr_dir}/"

    @classmethod
    def at(
        cls,
        workspace: Workspace,
        commit: str,
        intake: str | None = None,
        later: Sequence[str | None] = (WORKING_TREE,),
    ) -> Self:
        """The outputs of any pass under a commit's settings, for a caller that has no record."""
        return cls(workspace, effective(workspace, commit, later=later), intake)

    def is_decision_record(self, path: str) -> bool:
        return path.startswith(self._adr_prefix) and prose.is_markup(path)

    def is_bookkeeping(self, path: str, change: Change) -> bool:
        if path.startswith(f"{FOLDER}/"):
            return True
        is_source = detection.by_name(posixpath.basename(path)) and not prose.is_markup(path)
        return (path in self._named and not is_source) or script.is_output(
            self.workspace, path, change
        )

    def records_in(self, step: Step) -> list[Stored]:
        """The records that a commit writes, in either channel."""
        found = storage.in_messages([step.commit])
        for path, change in step.changes.items():
            if path.startswith(f"{FOLDER}/"):
                wanted = change.new and path.endswith(storage.RECORD)
                data = changes.content(self._repository, path, change) if wanted else None
            else:
                data = script.record_in(self.workspace, path, change)
            if data is not None:
                found.append(Stored(data, path, path))
        return found

    def last_pass_in(self, steps: Sequence[Step]) -> tuple[int, Stored] | None:
        """The last record that these commits write, and the index of its pass's first commit."""
        written = [(i, stored) for i, step in enumerate(steps) for stored in self.records_in(step)]
        if not written:
            return None
        end, last = written[-1]
        own = {last.baseline_sha, *records.inspect(last.data)[0].former_baselines}
        after = min(max((i + 1 for i, s in written if s.baseline_sha not in own), default=0), end)
        first = min(i for i, _ in written if i >= after)
        return next(
            (i for i in range(after, first) if steps[i].kind == "consolidation"), first
        ), last

    def takes_away(self, step: Step) -> bool:
        """Whether a commit deletes a file, or a line of a decision record."""
        read = self._repository.read
        return any(
            not new
            or (
                self.is_decision_record(path)
                and prose.gained_lines(read(old.oid), read(new.oid)) is None
            )
            for path, (old, new) in step.changes.items()
            if old
        )

    def step(self, commit: Commit) -> Step:
        if len(commit.parents) != 1:
            return Step(commit, "merge" if commit.parents else "functional", {})
        changed = changes.committed(self._repository, commit.parents[0], commit.oid)
        if kind := mark_of(commit):
            return Step(commit, kind, changed)
        own = all(
            self.is_decision_record(path) or self.is_bookkeeping(path, change)
            for path, change in changed.items()
        )
        return Step(commit, "outputs" if own else "functional", changed)

    def steps(self, baseline: str, tip: str) -> list[Step]:
        """The commits after a baseline, oldest first, until many do not belong to a pass."""
        steps, foreign = [], 0
        for commit in history.between(self._repository, baseline, tip):
            steps.append(self.step(commit))
            foreign += not steps[-1].belongs
            if foreign == _MOST_FOREIGN:
                break
        return steps

    def run_ending_at(self, oid: str) -> list[Step]:
        """The unbroken run of a pass's commits that ends here, oldest first."""
        run = []
        while (step := self.step(history.describe(self._repository, oid))).belongs:
            run.append(step)
            oid = step.commit.parents[0]
        return run[::-1]
