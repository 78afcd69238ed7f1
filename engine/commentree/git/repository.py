"""A repository: the one way to start git in it, and its revisions and objects."""

import os
import re
import subprocess
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import IO, NamedTuple

from commentree.errors import CommentreeError

_OPTIONS = (
    *("--no-pager", "--no-replace-objects", "--literal-pathspecs"),
    *("-c", "core.fsmonitor=false"),
    # Before git 2.42 this setting overrules the flag.
    *("-c", "core.useReplaceRefs=false", "-c", "advice.graftFileDeprecated=false"),
)
_FORCED = {"LC_ALL": "C", "GIT_OPTIONAL_LOCKS": "0", "GIT_GRAFT_FILE": os.devnull}
_REDIRECTING = (
    *("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_NAMESPACE"),
    *("GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS"),
)
_MOST_PATHSPECS = 100

SYMLINK, SUBMODULE, EXECUTABLE = "120000", "160000", "100755"
MOST_READ = 48
"""So many object ids fit into any system's pipe, so asking for them cannot wait on the answers."""
UNSIZED = -1
"""The size of a blob that was not asked for, or that a partial clone lacks. See `partial.sized`."""
OLDEST = (2, 25)
"""The oldest git that has every command and option that is used here."""


class Blob(NamedTuple):
    mode: str
    oid: str
    size: int = UNSIZED

    @property
    def is_file(self) -> bool:
        return self.mode not in (SYMLINK, SUBMODULE)


def nul_separated(output: bytes) -> list[str]:
    return os.fsdecode(output).split("\0")[:-1]


def nul_terminated(paths: Iterable[str], prefix: str = "") -> bytes:
    return os.fsencode("".join(f"{prefix}{path}\0" for path in paths))


def as_lines(requests: Iterable[str]) -> bytes:
    return "".join(f"{request}\n" for request in requests).encode()


def pathspecs(under: Sequence[str]) -> list[str]:
    """Arguments that narrow a command to some paths, if few. Callers still filter the result."""
    return [] if "" in under or len(under) > _MOST_PATHSPECS else ["--", *under]


def _is_git_folder(folder: str) -> bool:
    join = os.path.join
    return os.path.isfile(join(folder, "HEAD")) and os.path.isdir(join(folder, "objects"))


def is_work_tree(folder: str) -> bool:
    link = os.path.join(folder, ".git")
    return os.path.isfile(link) or _is_git_folder(link)


def is_repository(folder: str) -> bool:
    return is_work_tree(folder) or _is_git_folder(folder)


class Repository:
    def __init__(self, root: str, bare: bool = False) -> None:
        self.root, self.bare = root, bare
        self.known_commits: set[str] = set()
        """Full ids that need no second look."""
        self.commit_times: dict[str, int] = {}
        """Those that were seen on the way, in seconds since 1970."""
        self._sizes: dict[str, int] = {}
        self._cat_file: subprocess.Popen[bytes] | None = None

    @classmethod
    def containing(cls, path: str) -> "Repository | None":
        folder = os.path.realpath(path)
        while True:
            if is_work_tree(folder):
                return cls(folder)
            if _is_git_folder(folder):
                return cls(folder, bare=True)
            if folder == (folder := os.path.dirname(folder)):
                return None

    def _start(
        self, arguments: Sequence[str], env: dict[str, str] | None = None, guarded: bool = True
    ) -> "subprocess.Popen[bytes]":
        kept = {name: value for name, value in os.environ.items() if name not in _REDIRECTING}
        place = ("-c", "safe.bareRepository=all") if self.bare else (f"--work-tree={self.root}",)
        options, forced = ((*place, *_OPTIONS), _FORCED) if guarded else ((), {})
        try:
            return subprocess.Popen(
                ["git", "-C", self.root, *options, *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env=kept | forced | (env or {}),
            )
        except OSError as error:
            raise CommentreeError(
                f"cannot run git: {error.strerror}", "Install git and put it on the PATH."
            ) from error

    def attempt(
        self,
        *arguments: str,
        stdin: bytes = b"",
        env: dict[str, str] | None = None,
        meanwhile: Callable[[], None] = lambda: None,
    ) -> "subprocess.CompletedProcess[bytes]":
        """Run a git command whose exit status 1 is an answer, not a failure."""
        with self._start(arguments, env) as process:
            meanwhile()
            output, errors = process.communicate(stdin)
        if process.returncode not in (0, 1):
            raise self.failure(arguments, errors)
        return subprocess.CompletedProcess(arguments, process.returncode, output, errors)

    def run(self, *arguments: str, stdin: bytes = b"", env: dict[str, str] | None = None) -> bytes:
        done = self.attempt(*arguments, stdin=stdin, env=env)
        if done.returncode:
            raise self.failure(arguments, done.stderr)
        return done.stdout

    def as_user(self, *arguments: str, stdin: bytes, env: dict[str, str]) -> str | None:
        """Run git without the guards, which hooks would inherit. Returns a failure's output."""
        with self._start(arguments, env, guarded=False) as process:
            said = b" ".join(process.communicate(stdin)).decode(errors="replace")
        return " ".join(said.split())[-2000:] if process.returncode else None

    def private_path(self, name: str) -> str:
        """A place in git's own folder, which differs for each linked working tree."""
        return os.path.join(os.fsdecode(self.run("rev-parse", "--absolute-git-dir")[:-1]), name)

    @cached_property
    def shared_folder(self) -> str:
        """The folder of git's that all linked working trees have in common."""
        if _is_git_folder(usual := self.root if self.bare else os.path.join(self.root, ".git")):
            return usual
        return os.path.join(self.root, os.fsdecode(self.run("rev-parse", "--git-common-dir")[:-1]))

    @cached_property
    def is_partial(self) -> bool:
        """Whether git may have to fetch an object before it can read it."""
        packs = os.path.join(self.shared_folder, "objects", "pack")
        return os.path.isdir(packs) and any(n.endswith(".promisor") for n in os.listdir(packs))

    def present(self, oids: Iterable[str]) -> dict[str, int]:
        """The size of each of these blobs that is here. This fetches none."""
        wanted = set(oids)
        asked = as_lines(sorted(wanted - self._sizes.keys()))
        if asked and self.is_partial:
            options = ("--objects", "--no-object-names", "--ignore-missing", "--missing=allow-any")
            asked = self.run("rev-list", *options, "--stdin", stdin=asked)
        listed = self.run("cat-file", "--buffer", "--batch-check", stdin=asked) if asked else b""
        rows = (line.split() for line in listed.decode().splitlines())
        self._sizes |= {row[0]: int(row[2]) for row in rows if len(row) == 3}
        return {oid: self._sizes[oid] for oid in wanted & self._sizes.keys()}

    @cached_property
    def git_version(self) -> tuple[int, ...]:
        with self._start(["version"], guarded=False) as process:
            numbers = re.findall(rb"\d+", process.communicate()[0])
        return tuple(map(int, numbers[:2])) or OLDEST

    def failure(self, arguments: Sequence[str], errors: bytes) -> CommentreeError:
        if self.git_version < OLDEST:
            found, needed = (".".join(map(str, each)) for each in (self.git_version, OLDEST))
            return CommentreeError(f"git {found} is too old", f"Install git {needed} or later.")
        command = next(word for word in arguments if word[0] != "-" and "=" not in word)
        said = " ".join(errors.decode(errors="replace").split()).rstrip(".")
        return CommentreeError(
            f"git {command} failed in {self.root}: {said}", "See that `git status` works there."
        )

    def resolve(self, revision: str) -> str | None:
        """The commit that a revision names."""
        if not revision or revision[0] in "-^" or "\0" in revision:
            return None
        if revision in self.known_commits:
            return revision
        try:
            # In two steps, because `:/text^{commit}` would search for the suffix too.
            oid = self.run("rev-parse", "--verify", "--quiet", revision).decode().strip()
            if oid not in self.known_commits:
                peeled = self.run("rev-parse", "--verify", "--quiet", f"{oid}^{{commit}}")
                self.known_commits.add(oid := peeled.decode().strip())
            return oid
        except CommentreeError:
            self.run("rev-parse", "--git-dir")
            return None

    def commit(self, revision: str) -> str:
        if oid := self.resolve(revision):
            return oid
        raise CommentreeError(
            f"{revision!r} names no commit in {self.root}",
            "Name one commit, not a range."
            if ".." in revision
            else "Check it with `git log`; a shallow clone needs `git fetch --unshallow`.",
        )

    def merge_base(self, one: str, other: str) -> str:
        done = self.attempt("merge-base", self.commit(one), self.commit(other))
        if done.returncode:
            raise CommentreeError(
                f"{one} and {other} have no common ancestor",
                "A shallow clone needs `git fetch --unshallow`.",
            )
        return done.stdout.decode().strip()

    def tree(self, commit: str, under: Sequence[str] = ()) -> dict[str, Blob]:
        blobs, options = {}, "-rz" if self.is_partial else "-rzl"
        for line in nul_separated(self.run("ls-tree", options, commit, *pathspecs(under))):
            facts, _, path = line.partition("\t")
            mode, _, oid, size, *_ = f"{facts} -".split()
            blobs[path] = Blob(mode, oid, int(size) if size.isdigit() else 0)
        if self.is_partial:
            files = {path: blob for path, blob in blobs.items() if blob.mode != SUBMODULE}
            sizes = self.present(blob.oid for blob in files.values())
            blobs |= {p: b._replace(size=sizes.get(b.oid, UNSIZED)) for p, b in files.items()}
        return blobs

    def empty_tree(self) -> str:
        return self.run("hash-object", "-t", "tree", "--stdin").decode().strip()

    def store(self, data: bytes, path: str | None = None) -> str:
        """Write a blob as it is, or as `git add` would at a path, and return its id."""
        how = f"--path={path}" if path else "--no-filters"
        return self.run("hash-object", "-w", how, "--stdin", stdin=data).decode().strip()

    def read(self, oid: str) -> bytes:
        """An object's content, from one long-lived process: call `close` when done."""
        return self.read_all([oid])[0]

    def read_all(self, oids: Sequence[str]) -> list[bytes]:
        """As `read`, for at most `MOST_READ` objects, without waiting for each in turn."""
        process = self._cat_file = self._cat_file or self._start(["cat-file", "--batch"])
        requests: IO[bytes] = process.stdin  # type: ignore[assignment]
        answers: IO[bytes] = process.stdout  # type: ignore[assignment]
        requests.write(as_lines(oids))
        requests.flush()
        contents = []
        for oid in oids:
            header = answers.readline().split()
            contents.append(answers.read(int(header[2])) if len(header) == 3 else b"")
            if len(header) != 3 or answers.read(1) != b"\n":
                self.close()
                raise CommentreeError(
                    f"git has lost the object {oid}", "Run `git fsck`, or fetch again."
                )
        return contents

    def read_start(self, oid: str, size: int) -> bytes:
        with self._start(["cat-file", "blob", oid]) as process:
            data: bytes = process.stdout.read(size)  # type: ignore[union-attr]
            process.kill()
        return data

    def close(self) -> None:
        self._sizes.clear()
        if process := self._cat_file:
            self._cat_file = None
            process.kill()
            process.communicate()
