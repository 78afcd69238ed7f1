"""A scan of one or more trees: its results, its problems, and what it left out."""

import os
import posixpath
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cache
from typing import TYPE_CHECKING

from commentree.config.governing import Config
from commentree.corpus import reading
from commentree.corpus.discovery import exclusions
from commentree.corpus.discovery.listing import Listing
from commentree.corpus.discovery.locating import locate, paths_under
from commentree.corpus.files import File, Problem
from commentree.corpus.inner_tests import choose_tests
from commentree.corpus.options import Options
from commentree.corpus.pipeline import Pipeline, Probing
from commentree.corpus.reader import Reader
from commentree.corpus.revision import Revision
from commentree.corpus.summary import Depth, Question
from commentree.errors import CommentreeError
from commentree.phrases import shown
from commentree.unit.model import Unit
from commentree.unit.rules import DEFAULT

if TYPE_CHECKING:
    from commentree.corpus.change import Change

_NOT_SOURCE = (exclusions.BINARY, exclusions.SPECIAL, exclusions.SYMLINK)
_PATHS_HELD = 100_000
"""Beyond so many, a batch lists each tree again when its turn comes, to bound its memory."""


class Scanner:
    """One scan. It lists the files at once; its counts fill as `files` or `units` is read."""

    def __init__(
        self,
        paths: Sequence[str],
        options: Options,
        config: Config | None = None,
        shares: Reader | None = None,
    ) -> None:
        """A `config` replaces each tree's own. With `shares`, it has that reader's workers."""
        self.options, self.reader = options, Reader(options, shares)
        self.problems: list[Problem] = []
        self.warnings: list[str] = []
        self.left_out: Counter[str] = Counter()
        self.files_listed = self.files_analysed = self.files_parsed = 0
        self.on_file: Callable[[File], None] = lambda file: None
        """Called for every file listed, whatever became of it."""
        self.change_of = cache(self._change_of)
        self.named: dict[Revision, list[str]] = {}
        """Each tree that could be listed, with the paths that were named in it."""
        self._held: dict[Revision, Listing] = {}
        self._unreadable: dict[tuple[Revision, str], str] = {}
        located = locate(paths, options.rev is not None)
        self.roots = [disk.root for disk in located]
        rules = []
        for disk, named in located.items():
            with self._failing_alone(disk):
                rules += self._add(Revision(disk.root, disk.repository, config=config), named)
        self.rule = ", ".join(dict.fromkeys(rules)) or options.rule or DEFAULT
        """The names of the unit rules."""

    def _add(self, disk: Revision, named: list[str]) -> list[str]:
        """List a tree, and return the names of its unit rules."""
        revision = disk.named(self.options.rev)
        listing = self._list(revision, named)
        rules = listing.rules() or [self.config_of(revision, named).rule(self.options.rule)]
        self.named[revision] = named
        self.warnings += revision.config.warnings
        if self.files_listed < _PATHS_HELD:
            self._held[revision] = listing
        else:
            revision.forget()
        self.files_listed += len(listing.paths)
        return [rule.name for rule in rules]

    def _list(self, revision: Revision, named: list[str]) -> Listing:
        paths, unreadable = paths_under(revision, named)
        if change := self.change_of(revision):
            paths &= change.paths
        self._unreadable |= {(revision, folder): why for folder, why in unreadable.items()}
        return Listing(revision, self.options, paths.union(unreadable), named)

    def _change_of(self, revision: Revision) -> "Change | None":
        """The change since the merge base. Before the first commit, all is new since HEAD."""
        if (since := self.options.since) is None:
            return None
        from commentree.corpus.change import Change

        repository = revision.need_git("--since")
        if since == "HEAD" and not repository.resolve(since):
            return None
        return Change(
            revision.at(repository.merge_base(since, revision.commit or "HEAD")), revision
        )

    def config_of(self, revision: Revision, named: Sequence[str] = ()) -> Config:
        """The config above all the paths that were named in a tree."""
        return revision.config.at(posixpath.commonpath(named or self.named[revision]))

    def _listings(self) -> Iterator[Listing]:
        for revision, named in self.named.items():
            with self._failing_alone(revision):
                yield self._held.get(revision) or self._list(revision, named)

    @contextmanager
    def _failing_alone(self, revision: Revision) -> Iterator[None]:
        """One of several trees that cannot be listed is a problem, and the others go on."""
        try:
            yield
        except CommentreeError as error:
            if len(self.roots) == 1:
                raise
            self.problems.append(Problem(".", "skipped", str(error), self.root_of(revision)))
        finally:
            revision.close()
            if revision not in self._held:
                revision.forget()

    def listed(self) -> dict[Revision, list[str]]:
        """The paths of each tree that could be listed."""
        return {listing.revision: listing.paths for listing in self._listings()}

    def root_of(self, revision: Revision) -> str | None:
        """The tree's name in results, which only a scan of several trees has."""
        return shown(revision.root) if len(self.roots) > 1 else None

    def openable(self, path: str, root: str | None) -> str:
        """A path from the results, in a form that opens from the current folder."""
        return shown(os.path.abspath(os.path.join(root or self.roots[0], path)))

    def _unread(self) -> Iterator[File]:
        for listing in self._listings():
            revision, root = listing.revision, self.root_of(listing.revision)
            # What is not on the disk is not scanned, so only a commit's files are looked up.
            files = list(listing) if revision.commit else listing
            if isinstance(files, list):
                reading.find_contents(files)
            for file in files:
                file.root = root
                if self._unreadable and (why := self._unreadable.get((revision, file.path))):
                    file.skipped = f"cannot read this folder: {why}"
                yield file

    def files(
        self, with_units: bool = False, probe: Probing = None, code: bool = False
    ) -> Iterator[File]:
        """Each analysed file, in order of tree and path. `probe` and `code` are as for a reader."""
        options = self.options
        depth: Depth = "symbols" if options.symbols or probe or code else "ids"
        depth = depth if with_units or probe or code else "counts"
        question = Question(
            interface=options.documented,
            tests=options.tests != "include",
            lines=depth == "counts",
            cross_check=options.cross_check,
            depth=depth,
            code="digests" if code else "none",
        )
        with self.reader as reader:
            pipeline = Pipeline(options, lambda: reader.pool, question, probe, len(self.roots) > 1)
            try:
                with closing(pipeline.run(self._unread())) as files:
                    for file in files:
                        if question.tests:
                            choose_tests(file, options.tests)
                        is_narrowed = options.languages or file.rule.languages
                        is_plain = file.summary.language and not (
                            file.left_out or file.summary.doubt
                        )
                        counts = (is_plain and not is_narrowed) or self._settle(file)
                        self.on_file(file)
                        if counts:
                            self.files_analysed += 1
                            yield file
            finally:
                for revision in self.named:
                    revision.close()
                self.files_parsed = pipeline.parsed
                self.warnings += filter(None, [pipeline.cache.trouble])

    def _settle(self, file: File) -> bool:
        """Count a file that is left out or has a problem, and say whether it was analysed."""
        if not file.unread and not self._has_wanted_language(file):
            file.left_out = exclusions.OTHER_LANGUAGE
        if file.left_out == exclusions.MISSING:
            file.left_out = exclusions.NOT_ON_DISK
        if file.named and file.left_out in _NOT_SOURCE:
            file.left_out, file.skipped = None, f"it is no text file ({file.left_out})"
        if file.left_out:
            self.left_out[file.left_out] += 1
            if file.named and file.left_out == exclusions.UNKNOWN:
                self.warnings.append(
                    f'{file.path} is in no known language; "languages" in the config can name one'
                )
            return False
        if problem := file.problem:
            self.problems.append(problem)
        return not file.skipped

    def _has_wanted_language(self, file: File) -> bool:
        present = {file.language, *(cell.language for cell in file.summary.cells)}
        choices = (self.options.languages, file.rule.languages)
        return not any(wanted and present.isdisjoint(wanted) for wanted in choices)

    def units(self) -> Generator[list[Unit], None, None]:
        """The units of each file that has any."""
        wants = self.options.wants
        for file in self.files(with_units=True):
            units = file.units
            if self.options.filters_units:
                units = [unit for unit in units if wants(unit.language, unit.kind, unit.placement)]
            if tests := file.summary.tests:
                is_only = self.options.tests == "only"
                units = [unit for unit in units if tests.holds(unit.start_line) == is_only]
            if units:
                yield units
