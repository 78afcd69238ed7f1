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
from commentree.corpus.discovery.locating import locate, paths_under, within
from commentree.corpus.files import File, Problem
from commentree.corpus.inner_tests import choose_tests
from commentree.corpus.options import Options
from commentree.corpus.pipeline import Pipeline, Probing
from commentree.corpus.reader import Reader
from commentree.corpus.revision import Revision
from commentree.corpus.summary import Depth, Question
from commentree.errors import CommentreeError
from commentree.git.history import short
from commentree.phrases import shown
from commentree.unit.model import Unit
from commentree.unit.rules import DEFAULT

if TYPE_CHECKING:
    from commentree.corpus.change import Change

_NOT_SOURCE = (exclusions.BINARY, exclusions.SPECIAL, exclusions.SYMLINK)
_PATHS_HELD = 100_000
"""Beyond so many, a batch lists each tree again when its turn comes, to bound its memory."""

Versions = Callable[[Revision, list[str]], list[Revision]]
"""From a tree's disk and the paths named in it, the revision to scan and any earlier ones."""


class Scanner:
    """One scan. It lists the files at once; its counts fill as `files` or `units` is read."""

    def __init__(
        self,
        paths: Sequence[str],
        options: Options,
        config: Config | None = None,
        shares: Reader | None = None,
        versions: Versions | None = None,
    ) -> None:
        """A `config` replaces each tree's own. With `shares`, it has that reader's workers.

        Of each earlier revision in `versions`, it reads what differs from the one before.
        """
        self._versions = versions or (lambda disk, named: [disk.named(options.rev)])
        self.options, self.reader = options, Reader(options, shares)
        self.problems: list[Problem] = []
        self.warnings: list[str] = []
        self.left_out: Counter[str] = Counter()
        self.files_listed = self.files_analysed = self.files_parsed = 0
        self.on_file: Callable[[File], None] = lambda file: None
        """Called for every file listed, whatever became of it."""
        self.narrow: Callable[[Listing], Listing] = lambda listing: listing
        """Called for every listing, to take out the files that need no scan."""
        self.change_of = cache(self._change_of)
        self.named: dict[Revision, list[str]] = {}
        """Each tree that could be listed, with the paths that were named in it."""
        self.earlier: dict[Revision, list[Revision]] = {}
        self._held: dict[Revision, list[Listing]] = {}
        self._troubled: set[tuple[str | None, str, str]] = set()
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
        revision, *earlier = self._versions(disk, named)
        self.earlier[revision] = earlier
        listings = self._list(revision, named)
        rules = listings[0].rules() or [self.config_of(revision, named).rule(self.options.rule)]
        self.named[revision] = named
        self.warnings += revision.config.warnings
        if self.files_listed < _PATHS_HELD:
            self._held[revision] = listings
        else:
            for listing in listings:
                listing.revision.forget()
        self.files_listed += sum(len(listing.paths) for listing in listings)
        return [rule.name for rule in rules]

    def _list(self, revision: Revision, named: list[str]) -> list[Listing]:
        paths, unreadable = paths_under(revision, named)
        if change := self.change_of(revision):
            paths &= change.paths
        self._unreadable |= {(revision, folder): why for folder, why in unreadable.items()}
        earlier, tests = self.earlier[revision], None
        if self.options.tests != "include" and (earlier or any(p.endswith(".rs") for p in paths)):
            from commentree.corpus.rust_modules import ModulesForTests

            tests = ModulesForTests(self.reader)
            tests.move_to(revision, revision.paths())

        def listing(version: Revision, paths: set[str]) -> Listing:
            return Listing(version, self.options, paths, named, None, tests.paths if tests else ())

        listings = [listing(revision, paths.union(unreadable))]
        if earlier:
            from commentree.corpus.steps import steps

            listings[0].rules()  # A step needs to know which configs have been read.
            for version, differing in steps([revision, *earlier]):
                differing |= tests.move_to(version, differing) if tests else set()
                paths = within(differing & change.paths if change else differing, named)
                listings.append(listing(version, paths))
                listings[-1].rules()
        return listings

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
                yield from self._held.get(revision) or self._list(revision, named)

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
        for listing in map(self.narrow, self._listings()):
            revision, root = listing.revision, self.root_of(listing.revision)
            # What is not on the disk is not scanned, so only a commit's files are looked up.
            files = list(listing) if revision.kind != "disk" else listing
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
        with closing(self.every_file(with_units, probe, code)) as files:
            yield from (file for file in files if not file.unread)

    def every_file(
        self, with_units: bool = False, probe: Probing = None, code: bool = False
    ) -> Generator[File, None, None]:
        """As `files`, and also those that are left out, skipped or missing."""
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
            is_batch = len(self.roots) > 1 or any(self.earlier.values())
            pipeline = Pipeline(options, lambda: reader.pool, question, probe, is_batch)
            try:
                with closing(pipeline.run(self._unread())) as files:
                    for file in files:
                        if question.tests:
                            choose_tests(file, options.tests)
                        is_narrowed = options.languages or file.rule.languages
                        is_plain = file.summary.language and not (
                            file.left_out or file.summary.doubt
                        )
                        if (is_plain and not is_narrowed) or self._settle(file):
                            self.files_analysed += file.revision in self.named
                        self.on_file(file)
                        yield file
            finally:
                for revision in self.named:
                    revision.close()
                self.files_parsed = pipeline.parsed
                self.warn(pipeline.cache.trouble)

    def warn(self, message: str | None) -> None:
        if message and message not in self.warnings:
            self.warnings.append(message)

    def _settle(self, file: File) -> bool:
        """Count a file that is left out or has a problem, and say whether it was analysed."""
        if not file.unread and not self._has_wanted_language(file):
            file.left_out = exclusions.OTHER_LANGUAGE
        if file.left_out == exclusions.MISSING:
            file.left_out = exclusions.NOT_ON_DISK
        if file.named and file.left_out in _NOT_SOURCE:
            file.left_out, file.skipped = None, f"it is no text file ({file.left_out})"
        if file.revision not in self.named:
            self._note_earlier_problem(file)
            return not file.unread
        if file.left_out:
            self.left_out[file.left_out] += 1
            if file.named and file.left_out == exclusions.UNKNOWN:
                self.warnings.append(
                    f'{file.path} is in no known language; "languages" in the config can name one'
                )
            return False
        if problem := file.problem:
            self.problems.append(problem)
            self._troubled.add((file.root, file.path, problem.status))
        return not file.skipped

    def _note_earlier_problem(self, file: File) -> None:
        """Name a file's problem at an earlier commit, unless it has been named at a later one."""
        problem = None if file.left_out else file.problem
        if problem and (key := (file.root, file.path, problem.status)) not in self._troubled:
            self._troubled.add(key)
            reason = f"at {short(file.revision.name)}, {problem.reason}"
            self.problems.append(Problem(file.path, problem.status, reason, file.root))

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
