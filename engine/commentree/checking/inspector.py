"""A lane's access to files outside the audit: earlier versions, and the rest of the tree."""

from collections.abc import Collection, Sequence
from functools import cached_property

from commentree.corpus import reading
from commentree.corpus.change import Change
from commentree.corpus.discovery.listing import Listing, implied_language
from commentree.corpus.files import File
from commentree.corpus.paths import is_under
from commentree.corpus.reader import Reader
from commentree.corpus.revision import Revision
from commentree.corpus.summary import Probe
from commentree.git import Blob, partial


class Inspector:
    """One tree under audit, with its base and tip commits and the workers that read its files."""

    def __init__(
        self,
        tree: Revision,
        reader: Reader,
        change: Change | None = None,
        named: Sequence[str] = ("",),
        root: str | None = None,
        full_history: bool = False,
    ) -> None:
        self.tree, self.reader, self.options, self.root = tree, reader, reader.options, root
        self.change, self._named, self.full_history = change, named, full_history
        self.base = change.before.commit if change else None

    @cached_property
    def tip(self) -> str | None:
        """The commit under audit, or HEAD for a working tree."""
        repository = self.tree.repository
        return self.tree.commit or (repository.resolve("HEAD") if repository else None)

    @cached_property
    def _change(self) -> Change | None:
        return self.change or (Change(self.tree.at(self.tip), self.tree) if self.tip else None)

    @cached_property
    def changed(self) -> set[str]:
        """The paths that differ from `base`, or else from `tip`, anywhere in the repository."""
        return self._change.paths if self._change else set()

    @cached_property
    def before(self) -> dict[str, Blob]:
        """What the `changed` paths held before the change."""
        if not (change := self._change):
            return {}
        repository, before = self.tree.need_git(), change.before
        blobs = {p: blob for p in change.paths if (blob := before.blob(p)) and blob.is_file}
        for path in change.paths & before.buffers.keys():
            if (data := before.buffers[path]) is not None:
                blobs[path] = Blob("100644", repository.store(data), len(data))
        return partial.sized(repository, blobs)

    @cached_property
    def everything(self) -> list[File]:
        """Every file of the repository, whatever the run was told to leave out."""
        return self.entries(self.paths, every_kind=True)

    def entries(self, paths: Collection[str], every_kind: bool = False) -> list[File]:
        """The files at some paths. With `every_kind`, not even a generated one is left out."""
        return self.reader.listed(self.tree, paths, every_kind)

    def holding(self, words: Collection[bytes]) -> list[File]:
        """The files, of every kind, that contain one of the words."""
        return self.entries(self.tree.holding(words), every_kind=True)

    def in_reach(self, paths: set[str]) -> list[File]:
        """The files among `paths` that the audit would read without `--since`."""
        named = set(self._named)
        listing = Listing(self.tree, self.options, (p for p in paths if is_under(p, named)), named)
        return [entry for entry in listing if not entry.left_out]

    @property
    def paths(self) -> frozenset[str]:
        return self.tree.paths()

    def exists(self, path: str) -> bool:
        return self.tree.exists(path)

    def content(self, entry: File) -> bytes | None:
        """A file's bytes: empty if it is not to be read, and None if it cannot be."""
        reading.find_contents([entry := entry.unparsed()])
        return b"" if reading.inspect(entry, self.options.limits) is None else reading.read(entry)

    def name_of(self, path: str) -> tuple[str | None, str]:
        return implied_language(self.tree.config.of(path), path)

    def language_of(self, path: str) -> str | None:
        return self.name_of(path)[0]

    def earlier(self, path: str, blob: Blob, keep: bool = False) -> File:
        (file,) = self.entries([path])
        file.keep = keep
        return file.in_(self.tree, blob=blob)

    def look(self, entries: Sequence[File], probe: Probe, definitions: bool = False) -> list[File]:
        """Run a probe on files. With `definitions` it also sees those that have no comment."""
        for entry in entries:
            entry.root = self.root
        return self.reader.read(entries, probe, definitions)
