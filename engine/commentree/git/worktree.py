"""The files of the working tree: which are tracked, ignored or absent, and their attributes."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cache, cached_property

from commentree.errors import CommentreeError
from commentree.git.repository import (
    Repository,
    is_work_tree,
    nul_separated,
    nul_terminated,
    pathspecs,
)

_UNREADABLE_FOLDER = re.compile(r"could not open directory '(.*)/': (.*)")
_UNUSUAL = re.compile(r"\0([?Ssh]) ([^\0]*)")


class WorkingFiles:
    """Tracked files, and untracked ones that are not ignored. It reads the index and no file.

    An untracked nested repository is listed with a final slash.
    """

    def __init__(
        self,
        repository: Repository,
        under: Sequence[str] = (),
        meanwhile: Callable[[], None] = lambda: None,
    ) -> None:
        """`meanwhile` is called while git searches the folders."""
        command = ("ls-files", "-zvco", "--exclude-standard", *pathspecs(under))
        done = repository.attempt(*command, meanwhile=meanwhile)
        if done.returncode:
            raise repository.failure(done.args, done.stderr)
        self._root, self._listed = repository.root, os.fsdecode(b"\0" + done.stdout)
        self.unreadable = dict(_UNREADABLE_FOLDER.findall(os.fsdecode(done.stderr)))
        """Why each folder could not be opened."""
        tagged = _UNUSUAL.findall(self._listed)
        self.untracked: list[str] = [path for tag, path in tagged if tag == "?"]
        self.skip_worktree = {path for tag, path in tagged if tag in "Ss"}
        self.unwatched = self.skip_worktree.union(path for tag, path in tagged if tag == "h")
        """The files that git assumes to be unchanged, and does not look at."""

    @cached_property
    def paths(self) -> set[str]:
        """All of them. A file whose folder has become a link is deleted, as it is for git."""
        return _not_behind_links(self._root, [row[2:] for row in self._listed.split("\0") if row])

    @cached_property
    def absent(self) -> set[str]:
        """The files that a sparse checkout keeps off the disk."""
        has = cache(lambda name: os.path.lexists(f"{self._root}/{name}"))
        return {p for p in self.skip_worktree if not (has(p.rpartition("/")[0]) and has(p))}


def _not_behind_links(root: str, paths: list[str]) -> set[str]:
    links = tuple(f"{name}/" for name in folders_of(paths) if os.path.islink(f"{root}/{name}"))
    return {path for path in paths if not path.startswith(links)} if links else set(paths)


def folders_of(paths: Iterable[str]) -> list[str]:
    """Each folder above one of the paths, in order, apart from the root."""
    folders, level = {""}, paths
    while level := {path.rpartition("/")[0] for path in level} - folders:
        folders |= level
    return sorted(folders)[1:]


def tracked(repository: Repository) -> list[str]:
    return nul_separated(repository.run("ls-files", "-z"))


def deleted(repository: Repository) -> list[str]:
    """The tracked files that were deleted from the disk."""
    return nul_separated(repository.run("ls-files", "-z", "--deleted"))


def ignored(repository: Repository, paths: Sequence[str], tracked_too: bool = True) -> set[str]:
    """The paths that git ignores. It gives none if one of them lies behind a link."""
    if repository.bare or not paths:
        return set()
    command = ("--no-literal-pathspecs", "check-ignore", "--no-index", "-z", "--stdin")
    try:
        listed = repository.attempt(*command, stdin=nul_terminated(paths, "./")).stdout
    except CommentreeError:
        return set()
    found = {path[2:] for path in nul_separated(listed)}
    if found and not tracked_too:
        tracked = repository.run("ls-files", "-z", *pathspecs(sorted(found)))
        found.difference_update(nul_separated(tracked))
    return found


def smudging_filters(repository: Repository) -> set[str]:
    """The filters that change a file as it is checked out, but Git LFS, which would download it."""
    asked = ("config", "-z", "--get-regexp", r"^filter\..*\.(smudge|process)$")
    rows = (row.partition("\n") for row in nul_separated(repository.attempt(*asked).stdout))
    keys = (key for key, _, command in rows if command not in ("", "cat"))
    return {key.removeprefix("filter.").rpartition(".")[0] for key in keys} - {"lfs"}


def attributes(
    repository: Repository, names: Sequence[str], paths: Sequence[str], commit: str | None = None
) -> dict[tuple[str, str], str]:
    """The value for each path and attribute name that has one, the user's own aside."""
    listed = nul_terminated(paths)
    command = ("-c", f"core.attributesFile={os.devnull}", "check-attr", "-z", "--stdin")
    if commit is None:
        output = repository.run(*command, *names, stdin=listed)
    else:
        with _index_of(repository, commit) as env:
            output = repository.run(*command, "--cached", *names, stdin=listed, env=env)
    fields = iter(nul_separated(output))
    triples = zip(fields, fields, fields, strict=True)
    return {(path, name): value for path, name, value in triples if value != "unspecified"}


@contextmanager
def _index_of(repository: Repository, commit: str) -> Iterator[dict[str, str]]:
    import tempfile

    with tempfile.TemporaryDirectory() as folder:
        env = {"GIT_INDEX_FILE": os.path.join(folder, "index")}
        repository.run(
            "-c", "core.splitIndex=false", "read-tree", "--no-sparse-checkout", commit, env=env
        )
        yield env


def linked_roots(repository: Repository) -> list[str]:
    """The top of each of the repository's working trees that exists, this one among them."""
    lines = os.fsdecode(repository.run("worktree", "list", "--porcelain")).split("\n")
    named = [line.removeprefix("worktree ") for line in lines if line.startswith("worktree ")]
    return [os.path.realpath(root) for root in named if is_work_tree(root)]


def is_tracked(repository: Repository, path: str) -> bool:
    return bool(repository.run("ls-files", "-z", "--", path))


def hide(repository: Repository, path: str) -> None:
    """Add a path to this clone's own list of ignored files, which is never committed."""
    listed = os.fsdecode(repository.run("rev-parse", "--git-path", "info/exclude")[:-1])
    full = os.path.join(repository.root, listed)
    os.makedirs(os.path.dirname(full), exist_ok=True)
    pattern = re.sub(r"[\r\n]", "?", re.sub(r"[\\*?\[ ]", r"\\\g<0>", path))
    with open(full, "ab") as file:
        file.write(os.fsencode(f"\n/{pattern}\n"))


def read_absent(file: str) -> bytes | None:
    """What git has for a file that a sparse checkout keeps off the disk."""
    repository = Repository.containing(os.path.dirname(file))
    if repository is None or repository.bare:
        return None
    path = os.path.relpath(os.path.realpath(file), repository.root).replace(os.sep, "/")
    with closing(repository):
        for row in nul_separated(repository.run("ls-files", "-z", "-t", "--stage", "--", path)):
            facts, _, name = row.partition("\t")
            if name == path and facts.startswith("S 100"):
                return repository.read(facts.split()[2])
    return None
