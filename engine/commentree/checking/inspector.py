"""A lane's access to files outside the audit: earlier versions, and the rest of the tree."""

import os
from collections.abc import Callable, Collection, Sequence
from functools import cache, cached_property

from msgspec import structs

from commentree.corpus import reading
from commentree.corpus.discovery.attributes import stated_languages
from commentree.corpus.discovery.listing import Listing, language_namer
from commentree.corpus.discovery.trees import Tree
from commentree.corpus.options import Options
from commentree.corpus.pipeline import Pipeline
from commentree.corpus.results import FileJob, FileResult
from commentree.corpus.summary import Probe, Question
from commentree.errors import CommentreeError
from commentree.git import SUBMODULE, SYMLINK, Blob, grep
from commentree.workers.pool import Pool

_EVERY_KIND = Options(all_files=True, rule="exact")


class Inspector:
    """One tree under audit, with its base and tip commits and the workers that read its files."""

    def __init__(
        self, tree: Tree, options: Options, pool: Pool, root: str | None, full_history: bool
    ) -> None:
        self.full_history = full_history
        self.tree, self.options, self.pool, self.root = tree, options, pool, root
        self.name_of = cache(language_namer(tree.config))

    @cached_property
    def tip(self) -> str | None:
        """The commit under audit, or HEAD for a working tree."""
        repository = self.tree.repository
        return self.tree.commit or (repository.resolve("HEAD") if repository else None)

    @cached_property
    def base(self) -> str | None:
        """Where the change that `--since` names began."""
        since = self.options.since
        return None if since is None else self.tree.base(since)

    @cached_property
    def changed(self) -> set[str]:
        """The paths that differ from `base`, or else from `tip`, anywhere in the repository."""
        if self.options.since is not None:
            return self.tree.changed_since(self.options.since)
        return self.tree.changed_since(self.tip) if self.tip else set()

    @cached_property
    def before(self) -> dict[str, Blob]:
        """What the `changed` paths held before the change."""
        repository, start = self.tree.repository, self.base or self.tip
        blobs = (
            repository.tree(start, sorted(self.changed))
            if repository and start and self.changed
            else {}
        )
        return {
            path: blob
            for path, blob in blobs.items()
            if path in self.changed and blob.mode not in (SYMLINK, SUBMODULE)
        }

    @cached_property
    def everything(self) -> list[FileJob]:
        """Every file of the repository, whatever the run was told to leave out."""
        whole = Tree(self.tree.root, self.tree.repository, self.tree.commit, [""], self.tree.config)
        return list(Listing(whole, _EVERY_KIND))

    def entries(self, paths: Collection[str], every_kind: bool = False) -> list[FileJob]:
        """The files at some paths. With `every_kind`, not even a generated one is left out."""
        whole = Tree(self.tree.root, self.tree.repository, None, [""], self.tree.config)
        whole.config_prefix = self.tree.config_prefix
        options = structs.replace(self.options, since=None)
        entries = list(Listing(whole, _EVERY_KIND if every_kind else options, among=paths))
        if self.tree.commit and entries:
            blobs = self.tree.need_git("--rev").tree(self.tree.commit, sorted(paths))
            for entry in entries:
                entry.blob = blobs.get(entry.path)
        return entries

    def holding(self, words: Collection[bytes]) -> list[FileJob]:
        """The files, of every kind, that may contain one of the words."""
        if not words or self.tree.repository is None:
            return self.everything if words else []
        found = grep.holding(self.tree.repository, words, self.tree.commit or "--untracked")
        return self.entries(found, every_kind=True)

    def in_reach(self, paths: set[str]) -> list[FileJob]:
        """The files among `paths` that the audit would read without `--since`."""
        if not paths:
            return []
        listing = Listing(self.tree, structs.replace(self.options, since=None))
        listing.paths = [path for path in listing.paths if path in paths]
        return [entry for entry in listing if not entry.left_out]

    @cached_property
    def paths(self) -> frozenset[str]:
        """The paths of all the repository's files that exist."""
        listed = frozenset(entry.path for entry in self.everything)
        if self.tree.commit:
            return listed
        return listed - {path for path in self.changed if not self.exists(path)}

    def exists(self, path: str) -> bool:
        if self.tree.commit:
            return path in self.paths
        return os.path.lexists(os.path.join(self.tree.root, path))

    def content(self, entry: FileJob) -> bytes | None:
        """A file's bytes: empty if it is not to be read, and None if it cannot be."""
        try:
            stamp = reading.inspect(entry, self.options.limits)
            return reading.read(entry, stamp)[0] if stamp else b""
        except (OSError, CommentreeError):
            return None

    def language_of(self, path: str) -> str | None:
        return self.name_of(path)[0]

    @cached_property
    def _name_of_changed(self) -> Callable[[str], tuple[str | None, str]]:
        """Both versions of a changed file are read in the language that it has now."""
        repository, commit = self.tree.repository, self.tree.commit
        stated = stated_languages(repository, sorted(self.changed), commit) if repository else {}
        return language_namer(self.tree.config, stated)

    def earlier(self, path: str, blob: Blob, keep: bool = False) -> FileJob:
        return FileJob(self.tree, path, *self._name_of_changed(path), keep=keep, blob=blob)

    def earlier_of(self, entry: FileJob) -> FileJob | None:
        """A changed file as it was before the change, if it was there."""
        blob = self.before.get(entry.path)
        return structs.replace(entry, blob=blob, data=None) if blob else None

    def look(
        self, entries: Sequence[FileJob], probe: Probe, definitions: bool = False
    ) -> list[FileResult]:
        """Run a probe on files. With `definitions` it also sees those that have no comment."""
        if not entries:
            return []
        config = self.tree.config
        rule = config.rule(self.options.rule)
        question = Question(rule, config.values.protect, definitions, False, probe=probe)
        return list(Pipeline(self.options, True, self.pool).run([(entries, question)]))
