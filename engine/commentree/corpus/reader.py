"""Reads the files of any revision, with the one pool of workers that a run has."""

from collections.abc import Generator, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Self, TypeVar

from msgspec import structs

from commentree.corpus import reading
from commentree.corpus.discovery import exclusions
from commentree.corpus.discovery.listing import Listing
from commentree.corpus.files import File
from commentree.corpus.options import Options
from commentree.corpus.pipeline import Pipeline, Probing
from commentree.corpus.revision import Revision
from commentree.corpus.summary import Question
from commentree.errors import CommentreeError
from commentree.unit.rules import Rule

if TYPE_CHECKING:
    from commentree.syntax.interface.model import Interface
    from commentree.unit.attachment import Attachment
    from commentree.workers.pool import Pool
    from commentree.workers.worker import Task

K = TypeVar("K")


class Reader:
    """Use it in a `with` block. The outermost one ends the workers, which start when needed."""

    def __init__(self, options: Options, shares: "Reader | None" = None) -> None:
        """With `shares`, it has that reader's workers."""
        self.options, self.shares = options, shares
        self._pool: Pool | None = None
        self._revisions: set[Revision] = set()
        self._depth = 0

    @property
    def pool(self) -> "Pool":
        # A run that finds everything in the cache never pays for these imports.
        options = self.options
        if self.shares:
            return self.shares.pool
        if self._pool is None and options.scheduler is not None:
            from commentree.workers.cluster import Cluster

            self._pool = Cluster(options.scheduler, options.jobs, options.limits)
        elif self._pool is None:
            from commentree.workers.pool import Pool

            self._pool = Pool(options.jobs, options.limits)
        return self._pool

    def run(self, tasks: Mapping[K, "Task"]) -> dict[K, Any]:
        """Each task's result or `Lost`, from worker processes."""
        results = self.pool.map(list(tasks.values())) if tasks else []
        return dict(zip(tasks, results, strict=True))

    def listed(
        self, revision: Revision, paths: Iterable[str], every_kind: bool = False
    ) -> list[File]:
        """The files at some paths, unread. With `every_kind`, no setting leaves one out."""
        options = Options(rule=self.options.rule, all_files=True) if every_kind else self.options
        return list(Listing(revision, options, paths))

    def files(
        self,
        revision: Revision,
        paths: Iterable[str],
        probe: Probing = None,
        code: bool = False,
        every_kind: bool = False,
    ) -> dict[str, File]:
        """A file for each path, read as `read` does."""
        listed = self.listed(revision, paths, every_kind)
        return {file.path: file for file in self.read(listed, probe, code)}

    def read(
        self,
        files: Iterable[File],
        probe: Probing = None,
        code: bool = False,
    ) -> list[File]:
        """A copy of each file with its units, or with the reason why it is `unread`.

        A `probe` runs on each. With `code`, each knows where its units' code is, and its digest.
        """
        detail = Question(lines=False, code="digests" if code else "none")
        return list(self._parse([file.unparsed() for file in files], detail, probe))

    def interfaces(self, revision: Revision, paths: Iterable[str]) -> "dict[str, Interface]":
        """The interface of the file at each path, whatever setting would leave it out."""
        files = self.listed(revision, paths, every_kind=True)
        question = Question(interface=True, depth="counts")
        return {file.path: file.interface() for file in self._parse(files, question)}

    def whole(
        self, revision: Revision, paths: Iterable[str], rule: Rule | None = None
    ) -> dict[str, File]:
        """The files that an edit or a proof rests on: none is left out, and each holds its bytes.

        A `rule` replaces each file's own.
        """
        named = list(dict.fromkeys(paths))
        options = Options(rule=self.options.rule, all_files=True)
        files = {file.path: file for file in Listing(revision, options, named, named, rule)}
        for file in files.values():
            file.left_out = None
        reading.find_contents(list(files.values()))
        for file in files.values():
            if revision.kind == "disk" and file.blob:
                file.left_out = exclusions.MISSING
            if reading.inspect(file, self.options.limits) is not None:
                file.held = reading.read(file, whole=True)
        return {f.path: f for f in self._parse([files[p] for p in named], Question(lines=False))}

    def read_as(self, languages: Iterable[tuple[File, str]], rule: Rule) -> dict[str, File]:
        """Each file again, in the language beside it, by path."""
        files = [
            structs.replace(file, implied=language, extension="", rule=rule, left_out=None)
            for file, language in languages
        ]
        return {file.path: file for file in self.read(files)}

    def code_of(self, files: Iterable[File]) -> "dict[str, Attachment]":
        """The code that each unit is attached to, with its text, by the unit's id."""
        again = [file.unparsed() for file in files if file.units]
        code: dict[str, Attachment] = {}
        for file in self._parse(again, Question(lines=False, code="text")):
            if file.skipped:
                raise CommentreeError(f"cannot analyse {file.path}: {file.skipped}", "Try again.")
            code |= {unit.id: file.code_of(unit) for unit in file.units}
        return code

    def _parse(
        self, files: Sequence[File], detail: Question, probe: Probing = None
    ) -> Generator[File, None, None]:
        if files:
            self._revisions.update(file.revision for file in files)
            reading.find_contents(files)
            yield from Pipeline(self.options, lambda: self.pool, detail, probe).run(files)

    def __enter__(self) -> Self:
        self._depth += 1
        return self

    def __exit__(self, *_: object) -> None:
        self._depth -= 1
        if self._depth:
            return
        while self._revisions:
            self._revisions.pop().close()
        if pool := self._pool:
            self._pool = None
            pool.close()
